"""Maps that are alike cost little: after a restart, at the start of a recording, and in replay."""
import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

from durable import FIXTURES, DurableTest, all_maps, any_write, noise, sql
from harness import MAPS, Wire, eventually, request_bytes
from test_replay import replay

SIDE, COPIES = 320, 24
GAME = {"legend": {"2": {"cost": 2, "kind": 5}},
        "profiles": {"boat": {"kinds": {"5": 0}, "size": 2}},
        "portals": [{"from": [n, 0], "to": [n, 99]} for n in range(200)]}


class SharingTest(DurableTest):
    def put(self, name, body):
        return self.client.ok("PUT", f"/v1/maps/{name}", body)

    def edit(self, name, *edits):
        self.client.ok("POST", f"/v1/maps/{name}/edits", {"edits": edits})

    def dig(self, name, random):
        self.edit(name, *({"op": "carve", "radius": 5,
                           "center": [random.randrange(SIDE), random.randrange(SIDE)]}
                          for _ in range(2)))

    def make_edited_copies(self, extras=None):
        random = Random(1)
        self.put("source", {**noise(random, SIDE, SIDE), **(extras or {})})
        names = [f"copy{n}" for n in range(COPIES)]
        for name in names:
            self.put(name, {"copy_of": "source"})
            self.dig(name, random)
        return names


class Restarts(SharingTest):
    def setUp(self):
        super().setUp()
        self.start("--history", "1")

    def assert_no_more_after_a_restart(self):
        """A copy of itself ends a map's history, which a restart does not bring back."""
        for name in all_maps(self.client):
            self.put(name, {"copy_of": name})
        before = self.client.metrics()[MAPS]
        self.assert_survives_crash()
        self.assertLessEqual(self.client.metrics()[MAPS], before)

    def test_edited_copies(self):
        self.make_edited_copies()
        self.assert_no_more_after_a_restart()

    def test_edited_copies_of_a_deleted_source(self):
        self.make_edited_copies(GAME)
        self.client.ok("DELETE", "/v1/maps/source")
        self.assert_no_more_after_a_restart()

    def test_copies_rolled_back_to_a_past_version(self):
        for name in self.make_edited_copies(GAME):
            self.put(name, {"copy_of": name, "version": 1})
        self.assert_no_more_after_a_restart()

    def test_copies_of_a_past_version(self):
        self.put("source", {**noise(Random(2), SIDE, SIDE), **GAME})
        self.edit("source", {"op": "fill", "rect": [0, 0, SIDE, 200]},
                  {"op": "disconnect", "from": [0, 0], "to": [0, 99]})
        for n in range(6):
            self.put(f"copy{n}", {"copy_of": "source", "version": 1})
        self.assert_no_more_after_a_restart()

    def test_families_with_their_own_profiles_and_portals(self):
        random = Random(3)
        self.put("m0", {**noise(random, SIDE, SIDE), **GAME})
        for n in range(1, COPIES):
            profiles = {"profiles": {"mole": {"solid_factor": n}}} if n % 8 == 0 else {}
            self.put(f"m{n}", {"copy_of": f"m{random.choice([n - 1, n // 3])}", **profiles})
            self.dig(f"m{n}", random)
            if n % 5 == 0:
                self.edit(f"m{n}", {"op": "connect", "from": [n, 7], "to": [300, 300]})
        for n in range(0, COPIES, 2):
            self.client.ok("DELETE", f"/v1/maps/m{n}")
        self.assert_no_more_after_a_restart()

    def test_many_copies_of_the_largest_map_take_a_row_each(self):
        self.put("source", {"width": 4096, "height": 4096, "solid": True})
        placements = sql(self.database, "SELECT count(*) FROM placements")
        with closing(Wire(self.server.port)) as wire:
            wire.send(b"".join(request_bytes("PUT", f"/v1/maps/copy{n}", {"copy_of": "source"})
                               for n in range(200)))
            self.assertEqual({wire.reply().status for _ in range(200)}, {201})
        self.assertEqual(sql(self.database, "SELECT count(*) FROM placements"), placements)
        before = self.client.metrics()[MAPS]
        self.assert_survives_crash()
        self.assertLessEqual(self.client.metrics()[MAPS], before)

    def test_equal_maps_share_after_a_migration(self):
        self.stop()
        shutil.copyfile(FIXTURES / "format-1.db", self.database)
        self.start()
        self.put("twin", self.client.ok("GET", "/v1/maps/cave/tiles"))
        self.assert_survives_crash()
        with_twin = self.client.metrics()[MAPS]
        self.client.ok("DELETE", "/v1/maps/twin")
        self.assert_survives_crash()
        self.assertLess(with_twin - self.client.metrics()[MAPS], 1000)

    def test_deleted_maps_leave_nothing_and_their_pages_are_used_again(self):
        pages = []
        for _ in range(2):
            for name in ["source", *self.make_edited_copies(GAME)]:
                self.client.ok("DELETE", f"/v1/maps/{name}")
            eventually(lambda: self.client.metrics()[MAPS] == 0)
            with closing(sqlite3.connect(self.database)) as database:
                self.assertEqual([line for line in database.iterdump() if "INSERT" in line], [])
            pages += sql(self.database, "PRAGMA page_count")
        self.assertEqual(pages[1], pages[0])


class Recordings(SharingTest):
    def setUp(self):
        super().setUp()
        self.start()

    def record(self, *flags):
        """Returns the lines of the start, once all that is asked afterwards has replayed."""
        file = self.folder / "served.jsonl"
        self.stop()
        self.start("--record", str(file), *flags)
        start = file.read_bytes().splitlines()[1:]
        for name, facts in all_maps(self.client).items():
            url = f"/v1/maps/{name}"
            self.client.ok("POST", url + "/paint", {"tiles": [[0, 0]], "kind": 61})
            self.client.ok("GET", f"{url}/changes?since={facts['version']}")
            self.client.ok("GET", f"{url}/tile?at=0,0&version={facts['version']}")
            self.client.ok("GET", url)
        self.stop()
        # A 410 is never recorded, but the replayed server must give it too.
        with file.open("a") as lines:
            for call in map(json.loads, start):
                if call.get("as_version", 1) > 1:
                    url = f"{call['url']}/changes?since={call['as_version'] - 1}"
                    print(json.dumps({"method": "GET", "url": url, "status": 410}), file=lines)
        run = replay(file)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        return start

    def test_copies_are_recorded_as_copies(self):
        self.make_edited_copies(GAME)
        random = Random(4)
        for level in range(3):
            self.put(f"level{level}", noise(random, SIDE, SIDE))
        for n in range(COPIES):
            self.put(f"match{n}", {"copy_of": f"level{random.randrange(3)}", "idle_seconds": 900})
            self.dig(f"match{n}", random)
        start = self.record("--max-tiles", "100")
        self.assertEqual(sum(b'"rows"' in line for line in start), 4)
        self.assertLess(sum(map(len, start)), 7 * SIDE * SIDE)

    def test_a_large_difference_takes_several_calls(self):
        random = Random(5)
        for name, x in ("a", 200), ("b", 300):
            portals = [{"from": [n % 99, n // 99], "to": [x, 0]} for n in range(4096)]
            self.put(name, {"width": 1400, "height": 1400, "portals": portals})
        for op in "fill", "carve", "fill":
            self.edit("b", {"op": op, "tiles": [[random.randrange(600), random.randrange(1400)]
                                                for _ in range(40000)]})
        start = self.record()
        self.assertEqual(sum(b'"rows"' in line for line in start), 1)
        self.assertGreater(sum(b"/edits" in line for line in start), 9)

    def test_any_store(self):
        random = Random(6)
        for _ in range(400):
            self.client.call(*any_write(random, list("abcdefghijkl")))
        self.assertTrue(any(b"/edits" in line for line in self.record()))
