"""`idle_seconds`: a map that nobody uses is deleted. A list names no map, so the tests watch with
that, and they assert only that nothing goes too soon and that it goes in the end."""
import json
import time

from harness import OwnServerTest, eventually, request_bytes
from signing import KEY, bearer, claims, sign, signed
from test_replay import replay

CAVE = "/v1/maps/cave"
SMALL = {"width": 8, "height": 8}
WALL = {"tiles": [[1, 1]]}
YEAR = 31_536_000
EXPIRED = "tilepath_maps_expired_total"


def lasting(seconds):
    return {**SMALL, "idle_seconds": seconds}


class Expiry(OwnServerTest):
    def names(self, headers=None):
        reply = self.client.call("GET", "/v1/maps", headers=headers)
        return {facts["name"] for facts in reply.json["maps"]}

    def assert_expire_after(self, soonest, headers=None):
        """`soonest` has the time before which each map must not go."""
        def all_gone():
            names, now = self.names(headers), time.monotonic()
            self.assertEqual([name for name, due in soonest.items()
                              if name not in names and now < due], [])
            return names.isdisjoint(soonest)
        eventually(all_gone)

    def test_it_is_in_the_facts_and_not_in_the_hash_the_export_or_a_copy(self):
        self.start()
        plain = self.client.ok("PUT", "/v1/maps/plain", SMALL)
        facts = self.client.ok("PUT", CAVE, lasting(YEAR))
        self.assertNotIn("idle_seconds", plain)
        self.assertEqual(facts, {**plain, "name": "cave", "idle_seconds": YEAR})
        self.assertEqual(self.client.ok("GET", "/v1/maps")["maps"][0]["idle_seconds"], YEAR)
        self.assertNotIn("idle_seconds", self.client.ok("GET", CAVE + "/tiles"))
        self.assertNotIn("idle_seconds", self.client.ok("PUT", "/v1/maps/b", {"copy_of": "cave"}))
        self.client.ok("POST", CAVE + "/fill", WALL)
        self.assertEqual(self.client.ok("GET", CAVE)["idle_seconds"], YEAR)

    def test_every_form_of_put_takes_it_and_a_later_put_decides_anew(self):
        self.start("--threads", "2")
        self.client.ok("PUT", CAVE, SMALL)
        for name, first, then in (("kept", lasting(1), SMALL),
                                  ("longer", lasting(1), lasting(YEAR)),
                                  ("shorter", lasting(YEAR), lasting(1))):
            self.client.ok("PUT", f"/v1/maps/{name}", first)
            self.client.ok("PUT", f"/v1/maps/{name}", then)
        forms = [("", {**body, "idle_seconds": 1}) for body in (
            SMALL, {"width": 1024, "height": 1024}, {"rows": [".#"]}, {"copy_of": "cave"},
            {"copy_of": "cave", "version": 1}, {"copy_of": "cave", "profiles": {}},
            self.client.ok("GET", CAVE + "/tiles"))]
        tiled = {"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
                 "orientation": "orthogonal", "tilesets": [], "layers": [
                     {"type": "tilelayer", "name": "w", "width": 2, "height": 1, "data": [0, 1]}]}
        forms += [(f"?idle_seconds=1&format={query}", file) for query, file in (
            ("text", ".#\n"), ("csv&solid=1", "0,1\n"), ("tiled&solid_layer=w", tiled))]
        soonest = {"shorter": 0}
        for number, (query, body) in enumerate(forms):
            soonest[f"m{number}"] = time.monotonic() + 1
            self.assertEqual(self.client.ok("PUT", f"/v1/maps/m{number}{query}",
                                            body)["idle_seconds"], 1)
        self.assert_expire_after(soonest)
        self.assertEqual(self.names(), {"cave", "kept", "longer"})
        self.assert_refused(self.client.call("GET", "/v1/maps/m0"), 404, "no_such_map")
        eventually(lambda: self.client.metrics()[EXPIRED] == len(soonest))

    def test_bad_values(self):
        self.start()
        for value in (0, -1, YEAR + 1, 2**32 + 1, 1.5, "5", True, [1]):
            for query, body in (("", lasting(value)), ("", {"copy_of": "a", "idle_seconds": value}),
                                (f"?format=text&idle_seconds={json.dumps(value)}", ".\n")):
                with self.subTest(query=query, body=body):
                    error = self.assert_refused(self.client.call("PUT", CAVE + query, body), 422,
                                                "invalid_field")
                    self.assertIn("idle_seconds", error["message"])
        self.assertEqual(self.names(), set())

    def test_each_admitted_request_renews(self):
        self.start("--threads", "2", "--signing-key-file", self.file("key", KEY))
        uses = [("GET", "{}", None, 200), ("HEAD", "{}", None, 200), ("GET", "{}/tiles", None, 200),
                ("GET", "{}/changes?since=1", None, 200), ("GET", "{}/tile?at=0,0", None, 200),
                ("POST", "{}/batch", {"queries": [{"query": "tile", "at": [0, 0]}]}, 200),
                ("POST", "{}/fill", WALL, 200), ("POST", "{}/fill", {**WALL, "if_version": 9}, 409),
                ("GET", "{}/path", None, 422), ("PUT", "{}", {"width": 0}, 422),
                ("PUT", "{}", {"copy_of": "absent"}, 404), ("PUT", "copy", {"copy_of": "m11"}, 201)]
        for number in range(len(uses)):
            self.client.call("PUT", f"/v1/maps/m{number}", lasting(3), signed())
        time.sleep(0.5)
        soonest = {}
        for number, (method, url, body, status) in enumerate(uses):
            soonest[f"m{number}"] = time.monotonic() + 3
            reply = self.client.call(method, "/v1/maps/" + url.format(f"m{number}"), body, signed())
            self.assertEqual(reply.status, status, url)
        self.assert_expire_after(soonest, signed())

    def test_a_refused_request_does_not_renew(self):
        self.start("--signing-key-file", self.file("key", KEY))
        refusals = [("GET", CAVE, None, {}, 401),
                    ("GET", CAVE, None, signed(exp=5), 401),
                    ("GET", CAVE, None, bearer(sign(claims(), key=KEY[::-1])), 401),
                    ("GET", CAVE, None, signed(maps=["other"]), 403),
                    ("GET", CAVE, None, {**signed(), "Origin": "https://game.example"}, 403),
                    ("POST", CAVE + "/fill", WALL, signed(may=["query"]), 403),
                    ("PUT", "/v1/maps/b", {"copy_of": "cave"}, signed(maps=["b"]), 403),
                    ("PUT", CAVE, {"copy_of": "b"}, signed(maps=["cave"]), 403)]
        self.assertEqual(self.client.call("PUT", CAVE, lasting(1), signed()).status, 201)

        def gone_despite_refusals():
            for *request, status in refusals:
                self.assertEqual(self.client.call(*request).status, status)
            return not self.names(signed())
        eventually(gone_despite_refusals)

    def test_a_map_is_in_use_for_as_long_as_someone_waits_on_it(self):
        self.start("--threads", "2")
        wires = {}
        began = time.monotonic()
        for name, seconds in (("answered", 2), ("left", 60)):
            url = f"/v1/maps/{name}"
            wires[name] = self.wire().send(
                request_bytes("PUT", url, lasting(1))
                + request_bytes("GET", f"{url}/changes?since=1&wait={seconds}"))
            self.assertEqual(wires[name].reply().status, 201)
        self.assertEqual(wires["answered"].reply().json.get("changes"), [])
        left = time.monotonic()
        wires["left"].close()
        self.assert_expire_after({"answered": began + 3, "left": left + 1})

    def test_a_restart_starts_the_clock_again_and_brings_nothing_back(self):
        flags = ("--data", str(self.folder / "data"))
        self.start(*flags)
        self.client.ok("PUT", "/v1/maps/kept", lasting(YEAR))
        self.client.ok("PUT", CAVE, lasting(2))
        self.client.ok("POST", CAVE + "/fill", WALL)
        self.server.stop()
        time.sleep(1)
        began = time.monotonic()
        self.start(*flags)
        self.assert_expire_after({"cave": began + 2})
        self.server.stop()
        self.start(*flags)
        self.assertEqual(self.names(), {"kept"})
        self.assertEqual(self.client.ok("GET", "/v1/maps/kept")["idle_seconds"], YEAR)

    def test_it_is_recorded_as_a_delete_and_replays(self):
        file = self.folder / "served.jsonl"
        self.start("--record", str(file))
        self.client.ok("PUT", CAVE, lasting(1))
        eventually(lambda: self.client.metrics()[EXPIRED] == 1)
        self.client.call("GET", CAVE)
        self.client.ok("PUT", CAVE, SMALL)
        self.server.stop()
        calls = [json.loads(line) for line in file.read_bytes().splitlines()[1:]]
        self.assertEqual([(call["method"], call["url"], call["status"]) for call in calls],
                         [("PUT", CAVE, 201), ("DELETE", CAVE, 204), ("GET", CAVE, 404),
                          ("PUT", CAVE, 201)])
        self.assertEqual(replay(file).stdout, "4 passed, 0 failed\n")
