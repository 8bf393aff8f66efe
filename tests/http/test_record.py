"""`tilepath serve --record`: whatever was served must replay with no difference."""
import json
import subprocess
import tempfile
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from random import Random

from durable import any_game_edit, any_profiles
from harness import PATIENCE, PROGRAM, Client, Server, Wire, request_bytes
from test_replay import replay
from workload import any_edit, any_query

SIDE = 130
NAMES = ["a", "b", "c"]
CAVE = "/v1/maps/cave"


def any_request(random):
    url = f"/v1/maps/{random.choice(NAMES)}"
    past = random.choice([1, 2, 3, 5])
    edit = ("POST", url + "/edits", {"edits": [any_edit(random, SIDE, SIDE)]})
    queries = [any_query(random, SIDE, SIDE) for _ in range(2)]
    # Large enough to go to a worker, and long enough that changes overtake it.
    slow = json.dumps({"queries": [{"query": "flood", "from": [0, 0], "list": False}] * 8})
    return request_bytes(*random.choice([
        edit, edit, edit, edit,
        ("POST", url + "/fill", {"center": [5, 5], "radius": 2, "if_version": past}),
        ("PUT", url, {"width": SIDE, "height": SIDE, "tile_size": random.randrange(1, 999)}),
        ("PUT", url, {"copy_of": random.choice(NAMES), "idle_seconds": 9000}),
        ("PUT", url, {"copy_of": random.choice(NAMES), "version": past}),
        ("PUT", url, {"copy_of": random.choice(NAMES)}, "If-None-Match: *\r\n"),
        ("PUT", url, {"copy_of": random.choice(NAMES), "profiles": any_profiles(random)}),
        ("POST", url + "/edits", {"edits": [any_game_edit(random)]}),
        ("DELETE", url),
        ("DELETE", url, None, "If-None-Match: *\r\n"),
        ("POST", url + "/carve", {"tiles": [[5, 5]]}, "If-Match: *\r\n"),
        ("GET", url),
        ("GET", "/v1/maps"),
        ("GET", f"{url}/changes?since={past}"),
        ("GET", f"{url}/tile?at=1,1&version={past}"),
        ("POST", url + "/batch", {"queries": queries}),
        ("POST", url + "/batch", slow + " " * 17_000),
    ]))


def send_load(port, seed):
    """Returns the statuses."""
    random = Random(seed)
    statuses = []
    with closing(Wire(port)) as wire:
        for _ in range(20):
            wire.send(b"".join(any_request(random) for _ in range(25)))
            statuses += [wire.reply().status for _ in range(25)]
    return statuses


class Record(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "served.jsonl"

    @contextmanager
    def serving(self, *flags, record=True):
        server = Server(*flags, *(("--record", str(self.file)) if record else ()))
        try:
            with closing(Client(server.port)) as client:
                yield server, client
        finally:
            server.stop()

    def calls(self):
        return [json.loads(line) for line in self.file.read_bytes().splitlines()[1:]]

    def assert_replays(self, calls):
        run = replay(self.file)
        self.assertEqual((run.stdout, run.returncode), (f"{calls} passed, 0 failed\n", 0))
        return run

    def check_concurrent_load(self, *flags):
        with self.serving("--threads", "4", "--history", "3", *flags) as (server, _):
            with ThreadPoolExecutor(8) as pool:
                statuses = sum(pool.map(lambda seed: send_load(server.port, seed), range(8)), [])
        self.assertLessEqual({200, 201, 204, 404, 409, 412}, set(statuses))
        self.assert_replays(sum(status not in (410, 503) for status in statuses))

    def test_concurrent_load(self):
        self.check_concurrent_load()

    def test_concurrent_load_on_disk(self):
        self.check_concurrent_load("--data", str(self.folder / "data"))

    def test_the_limits_of_the_server_go_with_it(self):
        with self.serving("--max-steps", "9000", "--max-tiles", "100") as (_, client):
            client.ok("PUT", CAVE, {"width": 10, "height": 10})
            client.ok("GET", CAVE + "/flood?from=0,0&max_steps=9000")
            client.call("GET", CAVE + "/flood?from=0,0&max_steps=9001")
            client.call("PUT", CAVE, {"width": 11, "height": 10})
            client.ok("GET", "/v1/maps")
        self.assertEqual([call["status"] for call in self.calls()], [201, 200, 422, 422, 200])
        self.assertEqual(self.calls()[-1]["expect"]["maps"][0]["name"], "cave")
        self.assert_replays(5)

    def test_the_sum_of_budgets_goes_with_it_whether_or_not_the_flag_is_given(self):
        query = {"query": "tile", "at": [0, 0], "max_steps": 262144}
        for flags, status in (((), 422), (("--max-steps", "262144"), 200)):
            with self.subTest(flags):
                self.file.unlink(missing_ok=True)
                with self.serving(*flags) as (_, client):
                    client.ok("PUT", CAVE, {"rows": ["."]})
                    for count in (16, 17):
                        client.call("POST", CAVE + "/batch", {"queries": [query] * count})
                self.assertEqual([call["status"] for call in self.calls()], [201, 200, status])
                self.assert_replays(3)

    def test_preconditions(self):
        with self.serving() as (_, client):
            tag = '"%s"' % client.ok("PUT", CAVE, {"rows": ["."]})["hash"]
            for value in ("", "\xff" * 9000, "\xff\t\\", "*" + " " * 30 + "x", tag):
                client.call("DELETE", CAVE, None, {"If-Match": value, "If-None-Match": "*"})
            client.call("DELETE", CAVE, None, {"If-Match": tag})
        self.assertEqual([call["status"] for call in self.calls()], [201] + [412] * 5 + [204])
        self.assert_replays(7)

    def test_any_bytes(self):
        bodies = [b"\xff\xfe{}", b'{"rows": ["."]}\0', '\ufeff{"rows": ["\\\\"]}\r\n'.encode()]
        with self.serving() as (_, client):
            for body in bodies:
                client.call("PUT", CAVE + '?_="\\', body)
        self.assertEqual([call["body"].encode() if "body" in call
                          else bytes.fromhex(call["body_hex"]) for call in self.calls()], bodies)
        self.assert_replays(3)

    def test_no_token_and_nothing_that_varies(self):
        (self.folder / "token").write_text("correct-horse-battery-staple\n")
        allowed = {"Authorization": "Bearer correct-horse-battery-staple"}
        with self.serving("--token-file", str(self.folder / "token")) as (_, client):
            statuses = [client.call(*call).status for call in [
                ("PUT", CAVE, {"rows": ["."]}, {"Authorization": "Bearer wrong-horse"}),
                ("PUT", CAVE, {"rows": ["."]}, {**allowed, "Origin": "http://example.com"}),
                ("PUT", CAVE, {"rows": ["."]}, allowed),
                ("GET", "/metrics", None, allowed),
                ("GET", "/v1", None, allowed),
            ]]
        self.assertEqual(statuses, [401, 403, 201, 200, 200])
        self.assertNotIn(b"horse", self.file.read_bytes())
        self.assert_replays(1)

    def test_maps_from_disk_come_first(self):
        flags = ("--data", str(self.folder / "data"))
        with self.serving(*flags, record=False) as (_, client):
            client.ok("PUT", CAVE, {"rows": ["..#", ".7."], "tile_size": 8, "origin": [-3, 4],
                                    "profiles": {"mole": {"solid_factor": 9, "kinds": {"4": 0}}},
                                    "portals": [{"from": [0, 1], "to": [2, 1], "cost": 3}]})
            client.ok("POST", CAVE + "/fill", {"tiles": [[0, 0]]})
            client.ok("POST", CAVE + "/paint", {"tiles": [[1, 0]], "opaque": True, "kind": 4})
        with self.serving(*flags) as (_, client):
            self.assertEqual(client.ok("POST", CAVE + "/carve", {"tiles": [[0, 0]]})["version"], 4)
            client.ok("GET", CAVE + "/changes?since=3")
            client.call("GET", CAVE + "/tiles?version=2")
        self.assertIn("as_version", self.calls()[0])
        self.assert_replays(len(self.calls()))

    def test_a_crash_leaves_what_came_before(self):
        server = Server("--record", str(self.file))
        with server.errors, server.process, closing(Client(server.port)) as client:
            try:
                client.ok("PUT", CAVE, {"rows": ["..."]})
                client.ok("GET", CAVE + "/flood?from=0,0")
            finally:
                server.process.kill()
        self.assert_replays(2)
        whole = self.file.read_bytes()
        for cut in (whole[:-2], whole[:-60], whole[:-60] + bytes(500)):
            self.file.write_bytes(cut)
            self.assertIn(":3: the recording is cut off", self.assert_replays(1).stderr)
        self.file.write_bytes(whole[:-60] + b"\n" + whole)
        self.assertEqual(replay(self.file).returncode, 2)

    def test_a_changed_answer_is_found_but_not_a_changed_message(self):
        with self.serving() as (_, client):
            client.call("GET", CAVE)
        whole = self.file.read_text()
        self.file.write_text(whole.replace("there is no map", "we have no map"))
        self.assert_replays(1)
        self.file.write_text(whole.replace("no_such_map", "no_such_route"))
        self.assertEqual(replay(self.file).returncode, 1)

    def test_a_full_disk_ends_the_recording_but_not_the_service(self):
        server = Server("--record", str(self.file),
                        prefix=("sh", "-c", 'ulimit -f 4; exec "$@"', "sh"))
        with self.assertRaisesRegex(AssertionError, r"exited with 1:\n.*recording .* ends here"):
            try:
                with closing(Client(server.port)) as client:
                    for _ in range(50):
                        client.ok("PUT", CAVE, {"rows": ["..."]})
            finally:
                server.stop()
        self.assertRegex(replay(self.file).stdout, r"^[1-9]\d? passed, 0 failed")

    def test_an_existing_file_is_left_alone(self):
        self.file.write_text("precious")
        run = subprocess.run([PROGRAM, "serve", "--port", "0", "--record", self.file],
                             capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual((run.returncode, run.stdout, self.file.read_text()), (1, "", "precious"))
        self.assertIn("already exists", run.stderr)
