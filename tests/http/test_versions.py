"""Maps by name: versions, history, the changes feed, export, copies and lists."""
from harness import ServerTest

SMALL = {"width": 40, "height": 8}
ZERO_HASH = "0" * 16


class MapTest(ServerTest):
    def fill(self, url, x, **conditions):
        return self.client.ok("POST", url + "/fill", {"tiles": [[x, 0]], **conditions})


class Versions(MapTest):
    flags = ("--threads", "2", "--history", "5")

    def test_life_of_a_name(self):
        made = self.client.call("PUT", "/v1/maps/life", {**SMALL, "tile_size": 4, "origin": [1, 2]})
        self.assertEqual(made.status, 201)
        self.assertRegex(made.json["hash"], "^[0-9a-f]{16}$")
        self.assertEqual(made.json, {"name": "life", **SMALL, "tile_size": 4, "origin": [1, 2],
                                     "version": 1, "hash": made.json["hash"]})
        self.assertEqual(self.client.call("GET", "/v1/maps/life").body, made.body)

        edited = self.fill("/v1/maps/life", 0)
        self.assertEqual((edited["changed"], edited["version"]), (1, 2))
        self.assertEqual(self.fill("/v1/maps/life", 0), {**edited, "changed": 0})

        replaced = self.client.call("PUT", "/v1/maps/life", SMALL)
        self.assertEqual((replaced.status, replaced.json["version"]), (200, 3))
        for rest in ("/tiles?version=2", "/changes?since=2"):
            self.assert_refused(self.client.call("GET", "/v1/maps/life" + rest), 410,
                                "version_gone")

        self.client.ok("DELETE", "/v1/maps/life")
        self.assertEqual(self.client.ok("GET", self.make_map(SMALL, "life"))["version"], 1)

    def test_if_none_match_only_creates(self):
        url, only_new = "/v1/maps/once", {"If-None-Match": "*"}
        made = self.client.call("PUT", url, SMALL, only_new)
        self.assertEqual(made.status, 201)
        self.assert_refused(self.client.call("PUT", url, {"rows": ["#"]}, only_new), 412,
                            "map_exists")
        self.assertEqual(self.client.call("GET", url).body, made.body)

    def test_preconditions_guard_every_write(self):
        tile = {"tiles": [[0, 0]]}
        writes = [("PUT", "", {"rows": ["#"]}), ("PUT", "", {"copy_of": "guarded"}),
                  ("POST", "/fill", tile), ("POST", "/carve", tile),
                  ("POST", "/paint", {**tile, "cost": 2}),
                  ("POST", "/edits", {"edits": [{"op": "fill", **tile}]}), ("DELETE", "", None)]
        for method, route, body in writes:
            with self.subTest(method=method, route=route):
                def write(url, headers):
                    return self.client.call(method, url + route, body, headers)

                url = self.make_map(SMALL, "guarded")
                facts = self.client.ok("GET", url)
                tag = '"%s"' % facts["hash"]
                for wrong in (f'"{ZERO_HASH}"', facts["hash"], "W/" + tag, ""):
                    self.assert_refused(write(url, {"If-Match": wrong}), 412, "precondition_failed")
                self.assert_refused(write("/v1/maps/absent", {"If-Match": "*"}), 412,
                                    "precondition_failed")
                self.assert_refused(write(url, {"If-None-Match": "*"}), 412, "map_exists")
                self.assertEqual(self.client.ok("GET", url), facts)
                for right in (tag, "*"):
                    self.client.call("PUT", url, SMALL)
                    self.assertIn(write(url, {"If-Match": right}).status, (200, 204))
                self.client.call("DELETE", url)

    def test_history_keeps_just_so_many(self):
        url = self.make_map(SMALL)
        hashes = {1: self.client.ok("GET", url)["hash"]}
        for newest in range(2, 21):
            hashes[newest] = self.fill(url, newest)["hash"]
            for version in range(1, newest + 1):
                reply = self.client.call("GET", f"{url}/flood?from=0,0&version={version}")
                if version < newest - 5:
                    self.assert_refused(reply, 410, "version_gone")
                else:
                    self.assertEqual([reply.json[key] for key in ("version", "hash", "count")],
                                     [version, hashes[version], 321 - version])
        for rest in ("/tile?at=0,0&version=21", "/tiles?version=21", "/changes?since=21"):
            self.assert_refused(self.client.call("GET", url + rest), 409, "version_ahead",
                                version=20, hash=hashes[20])

    def test_conditional_edits(self):
        url = self.make_map(SMALL)
        now = self.fill(url, 0, if_version=1)
        for condition, code in (({"if_version": 1}, "version_mismatch"),
                                ({"if_version": 3}, "version_mismatch"),
                                ({"if_hash": ZERO_HASH}, "hash_mismatch")):
            reply = self.client.call("POST", url + "/fill", {"tiles": [[1, 0]], **condition})
            self.assert_refused(reply, 409, code, version=2, hash=now["hash"])
        self.assertEqual(self.fill(url, 1, if_version=2, if_hash=now["hash"])["version"], 3)

    def test_if_hash_checks_the_version_asked(self):
        url = self.make_map(SMALL)
        first = self.client.ok("GET", url)["hash"]
        second = self.fill(url, 0)["hash"]
        for rest in ("/tile?at=0,0&version=1", "/changes?since=1"):
            self.client.ok("GET", f"{url}{rest}&if_hash={first}")
            self.assert_refused(self.client.call("GET", f"{url}{rest}&if_hash={second}"), 409,
                                "hash_mismatch", version=1, hash=first)

    def test_batch_on_a_past_version(self):
        url = self.make_map(SMALL)
        self.fill(url, 0)
        batch = {"queries": [{"query": "tile", "at": [0, 0]}], "version": 1}
        reply = self.client.ok("POST", url + "/batch", batch)
        self.assertEqual((reply["version"], reply["results"][0]["solid"]), (1, False))

    def test_a_copy_has_its_own_life(self):
        url = self.make_map(SMALL)
        past = self.fill(url, 0)["hash"]
        newest = self.fill(url, 1)["hash"]
        copy = self.make_map({"copy_of": url.split("/")[-1], "version": 2}, "copy")
        facts = self.client.ok("GET", copy)
        self.assertEqual((facts["version"], facts["hash"]), (1, past))
        self.fill(copy, 7)
        self.assertEqual(self.client.ok("GET", url)["hash"], newest)
        self.client.ok("DELETE", url)
        self.assertEqual(self.client.ok("GET", copy + "/flood?from=5,5")["count"], 318)

    def test_a_copy_of_itself_rolls_back(self):
        url = self.make_map(SMALL, "self")
        first = self.client.ok("GET", url)
        self.fill(url, 0)
        self.assertEqual(self.client.ok("PUT", url, {"copy_of": "self", "version": 1}),
                         {**first, "version": 3})

    def test_export_of_a_past_version(self):
        url = self.make_map({**SMALL, "tile_size": 3, "origin": [-7, 9]})
        paint = {"rect": [1, 1, 9, 3], "cost": 200, "opaque": True}
        past = self.client.ok("POST", url + "/paint", paint)["hash"]
        self.fill(url, 0)
        export = self.client.call("GET", url + "/tiles?version=2").body
        self.assertEqual(self.client.ok("GET", self.make_map(export, "imported"))["hash"], past)

    def test_moving_ai_file(self):
        url = self.make_map({"rows": [".#", "#."], "tile_size": 2})
        expected = self.client.ok("GET", url)["hash"]
        file = "type octile\r\nheight 2\r\nwidth 2\r\nmap\r\n.@\r\nTG\r\n"
        self.assertEqual(self.client.ok("PUT", url + "?format=movingai&tile_size=2", file)["hash"],
                         expected)


class NoHistory(MapTest):
    flags = ("--history", "0")

    def test_only_the_newest_is_kept(self):
        url = self.make_map(SMALL)
        now = self.fill(url, 0)
        self.assertEqual(self.client.ok("GET", url + "/changes?since=2"),
                         {"version": 2, "hash": now["hash"], "changes": []})
        self.assert_refused(self.client.call("GET", url + "/changes?since=1"), 410, "version_gone")


class Changes(MapTest):
    def follow(self, url, replica, query=""):
        """Brings a replica up to date, and returns the size of each page."""
        pages = []
        while True:
            at = self.client.ok("GET", replica)
            page = self.client.ok(
                "GET", f"{url}/changes?since={at['version']}&if_hash={at['hash']}{query}")
            if not page["changes"]:
                self.assertEqual((page["version"], page["hash"]), (at["version"], at["hash"]))
                return pages
            pages.append(len(page["changes"]))
            for change in page["changes"]:
                made = self.client.ok("POST", replica + "/edits", {"edits": change["edits"]})
                self.assertEqual((made["version"], made["hash"]),
                                 (change["version"], change["hash"]))

    def test_a_replica_follows_every_kind_of_edit(self):
        body = {**SMALL, "tile_size": 10}
        url = self.make_map(body)
        for route, edit in (("fill", {"center": [5, 5], "radius": 3}),
                            ("carve", {"rect": [40, 40, 25, 25], "space": "world"}),
                            ("carve", {"tiles": [[30, 0]]}),  # changes nothing
                            ("paint", {"tiles": [[1, 1], [5, 3]], "cost": 9, "solid": False}),
                            ("edits", {"edits": [{"op": "fill", "rect": [20, 0, 5, 5]},
                                                 {"op": "paint", "rect": [21, 1, 2, 2],
                                                  "opaque": False}]})):
            self.client.ok("POST", f"{url}/{route}", edit)
        self.assertEqual(self.follow(url, self.make_map(body, "replica"), "&limit=3"), [3, 1])

    def test_default_page(self):
        body = {"width": 128, "height": 1}
        url = self.make_map(body)
        for x in range(128):
            self.fill(url, x)
        self.assertEqual(self.follow(url, self.make_map(body, "replica")), [100, 28])

    def test_large_pages_stop_early(self):
        body = {"width": 256, "height": 256}
        url = self.make_map(body)
        tiles = [[x, y] for x in range(256) for y in range(256)]
        for op in ("fill", "carve", "fill"):
            self.client.ok("POST", f"{url}/{op}", {"tiles": tiles})
        self.assertGreater(len(self.follow(url, self.make_map(body, "replica"))), 1)


class Lists(ServerTest):
    def test_pages_are_in_byte_order(self):
        self.assertEqual(self.client.ok("GET", "/v1/maps"), {"maps": []})
        names = sorted(f"{first}{number}" for first in ("a", "B", "9", "a-", "a_")
                       for number in range(24))
        for name in reversed(names):
            self.make_map(SMALL, name)
        first = self.client.ok("GET", "/v1/maps")
        self.assertEqual((len(first["maps"]), first["next"]), (100, names[99]))
        self.assertEqual(first["maps"][0], self.client.ok("GET", "/v1/maps/" + names[0]))

        for limit in (1, 7, 60, 1000):
            pages = [self.client.ok("GET", f"/v1/maps?limit={limit}")]
            while "next" in pages[-1]:
                pages.append(self.client.ok("GET",
                                            f"/v1/maps?limit={limit}&after={pages[-1]['next']}"))
            self.assertEqual([facts["name"] for page in pages for facts in page["maps"]], names)
            self.assertTrue(pages[-1]["maps"])

        self.assertEqual(self.client.ok("GET", "/v1/maps?after=C&limit=1")["maps"][0]["name"],
                         "a-0")
        self.assert_refused(self.client.call("GET", "/v1/maps?limit=1001"), 422, "invalid_field",
                            field="limit")
