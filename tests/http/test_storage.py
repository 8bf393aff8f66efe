"""--data: restarts, failing disks, stores that must be refused, and backups."""
import resource
import shutil
import sqlite3
import subprocess
import sys
import unittest
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from durable import FIXTURES, DurableTest, all_maps, any_write, noise, sql
from harness import MAPS, PATIENCE, PROGRAM, Wire, eventually, request_bytes

MAP = "/v1/maps/a"


class Restarts(DurableTest):
    def stored_blocks(self):
        return set(sql(self.database, "SELECT id, tiles FROM blocks"))

    def test_maps_come_back_the_same_and_history_starts_there(self):
        self.start()
        body = {**noise(Random(1), 70, 65), "tile_size": 16, "origin": [-300, 7]}
        self.client.ok("PUT", MAP, body)
        edit = {"rect": [60, 60, 9, 9], "cost": 255, "opaque": True}
        self.client.ok("POST", MAP + "/paint", edit)
        asked = [MAP, MAP + "/tiles", MAP + "/changes?since=2", MAP + "/flood?from=1,1"]
        before = [self.client.ok("GET", url) for url in asked]
        self.stop()
        self.assertEqual([file.name for file in self.data.iterdir()], ["maps.db"])
        self.start("--max-tiles", "10")
        self.assertEqual([self.client.ok("GET", url) for url in asked], before)
        self.assertEqual(self.client.call("GET", MAP + "/changes?since=1").status, 410)
        edited = self.client.ok("POST", MAP + "/fill", {"rect": [0, 0, 9, 9]})
        self.assertEqual(edited["version"], 3)

    def test_idle_seconds_last_until_the_next_put(self):
        self.start()
        self.client.ok("PUT", MAP, {"width": 9, "height": 9, "idle_seconds": 31_536_000})
        self.client.ok("POST", MAP + "/fill", {"tiles": [[0, 0]]})
        self.client.ok("PUT", "/v1/maps/b", {"copy_of": "a", "idle_seconds": 900})
        self.client.ok("PUT", "/v1/maps/c", {"copy_of": "a", "idle_seconds": 900})
        self.client.ok("PUT", "/v1/maps/c", {"copy_of": "c"})
        self.assert_survives_crash()
        self.assertEqual([facts.get("idle_seconds") for facts in all_maps(self.client).values()],
                         [31_536_000, 900, None])

    def test_writers_that_contend_for_the_same_maps(self):
        def write(seed):
            random, client = Random(seed), self.connect()
            return {client.call(*any_write(random, ["a", "b", "c"])).status for _ in range(60)}

        self.start()
        for seed in range(3):
            with ThreadPoolExecutor(6) as pool:
                statuses = set().union(*pool.map(write, range(6 * seed, 6 * seed + 6)))
            self.assertLessEqual(statuses, {200, 201, 204, 404})
            self.assert_survives_crash()
        for name in all_maps(self.client):
            self.client.ok("DELETE", f"/v1/maps/{name}")
        for table in "maps", "placements", "blocks", "uses":
            self.assertEqual(sql(self.database, f"SELECT * FROM {table}"), [])

    def test_an_edit_stores_only_the_blocks_that_it_changed(self):
        self.start()
        self.client.ok("PUT", MAP, noise(Random(2), 512, 512))
        before = self.stored_blocks()
        self.client.ok("POST", MAP + "/carve", {"rect": [60, 10, 8, 8]})
        after = self.stored_blocks()
        self.assertEqual((len(before), len(after), len(after - before)), (64, 64, 2))

    def test_copies_share_blocks_on_disk_and_memory_after_a_restart(self):
        self.start()
        self.client.ok("PUT", MAP, noise(Random(3), 512, 512))
        self.client.ok("POST", MAP + "/fill", {"rect": [0, 0, 8, 8]})
        for n in range(40):
            self.client.ok("PUT", f"/v1/maps/copy{n}", {"copy_of": "a", "version": 1 + n % 2})
            self.client.ok("POST", f"/v1/maps/copy{n}/carve", {"rect": [n, n, 8, 8]})
        self.assertEqual(len(self.stored_blocks()), 64 + 40)
        self.client.ok("DELETE", MAP)
        before = all_maps(self.client)
        self.stop()
        self.start("--max-memory", "8")  # the costs alone of 40 separate maps take 10 MiB
        self.assertEqual(all_maps(self.client), before)
        self.client.ok("POST", "/v1/maps/copy7/fill", {"rect": [100, 100, 8, 8]})

    def test_a_map_can_go_back_to_an_earlier_version_of_itself(self):
        self.start()
        first = self.client.ok("PUT", MAP, {"width": 100, "height": 100})
        self.client.ok("POST", MAP + "/fill", {"center": [64, 64], "radius": 5})
        again = self.client.ok("PUT", MAP, {"copy_of": "a", "version": 1})
        self.assertEqual(again, {**first, "version": 3})
        self.assert_survives_crash()

    def test_copies_share_memory_whatever_became_of_their_sources(self):
        self.start("--history", "1")
        portals = [{"from": [n % 512, n // 512], "to": [9, 99]} for n in range(4096)]
        self.client.ok("PUT", MAP, {**noise(Random(5), 512, 512), "portals": portals,
                                    "profiles": {"foot": {"kinds": {"2": 0}}}})
        for n in range(30):
            url = f"/v1/maps/copy{n}"
            self.client.ok("PUT", "/v1/maps/step", {"copy_of": "a"})
            self.client.ok("PUT", url, {"copy_of": "step"})
            self.client.ok("DELETE", "/v1/maps/step")
            self.client.ok("POST", url + "/paint", {"rect": [16 * n, 70, 8, 8], "kind": 2})
            self.client.ok("PUT", url, {"copy_of": f"copy{n}", "version": 1 + n % 2})
        self.assertEqual(len(self.stored_blocks()), 64 + 2 + 30)
        before = self.client.metrics()[MAPS]
        self.assert_survives_crash()
        self.assertLess(self.client.metrics()[MAPS], 1.1 * before)

    def test_kinds_profiles_and_portals_come_back(self):
        self.start()
        portals = [{"from": [n % 300, n // 300], "to": [299, 69], "cost": n % 256}
                   for n in range(4096)]
        profiles = {f"p{n}".ljust(4 * n + 4, "x"): {"size": n + 1, "kinds": {"63": n}}
                    for n in range(16)}
        self.client.ok("PUT", MAP, {"width": 300, "height": 70, "portals": portals,
                                    "profiles": profiles})
        self.client.ok("POST", MAP + "/paint", {"rect": [60, 60, 9, 9], "kind": 63, "cost": 255})
        self.client.ok("POST", MAP + "/paint", {"tiles": [[200, 0]], "kind": 1})
        self.client.ok("PUT", "/v1/maps/b", {"copy_of": "a", "profiles": {}})
        self.client.ok("PUT", "/v1/maps/c", {"copy_of": "a", "version": 1})
        self.client.ok("POST", "/v1/maps/c/edits", {"edits": [
            {"op": "disconnect", "from": [299, 9], "to": [299, 69]},
            {"op": "connect", "from": [0, 0], "to": [299, 69], "cost": 7},
            {"op": "connect", "from": [0, 0], "to": [2, 0]}]})
        before = [self.client.ok("GET", f"/v1/maps/{name}/tiles") for name in "abc"]
        self.assert_survives_crash()
        self.assertEqual([self.client.ok("GET", f"/v1/maps/{name}/tiles") for name in "abc"],
                         before)

    def test_each_new_part_counts_as_memory_until_its_map_is_deleted(self):
        self.start()
        parts = [noise(Random(6), 256, 256), {"legend": {"2": {"cost": 2, "kind": 5}}},
                 {"profiles": {"boat": {"kinds": {"5": 0}}}},
                 {"portals": [{"from": [n, 0], "to": [n, 9]} for n in range(256)]}]
        body, sizes = {}, []
        for part in parts:
            body |= part
            self.client.ok("PUT", MAP, body)
            self.assert_survives_crash()
            sizes.append(self.client.metrics()[MAPS])
        self.assertEqual(sizes, sorted(set(sizes)))
        self.client.ok("DELETE", MAP)
        eventually(lambda: self.client.metrics()[MAPS] == 0)

    def test_a_backup_taken_during_writes_restores(self):
        self.start()
        hashes = {1: self.client.ok("PUT", MAP, {"width": 4096, "height": 70})["hash"]}
        backup = self.folder / "backup.db"
        with subprocess.Popen(["sqlite3", "-readonly", "-cmd", ".timeout 60000", self.database,
                               f"VACUUM INTO '{backup}'"]) as copying:
            while copying.poll() is None and len(hashes) < 4096:
                x = len(hashes)
                edited = self.client.ok("POST", MAP + "/fill", {"tiles": [[x, 0], [x, 69]]})
                hashes[edited["version"]] = edited["hash"]
        self.assertEqual(copying.returncode, 0)
        self.stop()
        shutil.move(backup, self.database)
        self.start()
        facts = self.client.ok("GET", MAP)
        self.assertEqual(facts["hash"], hashes[facts["version"]])


class FailingDisks(DurableTest):
    def setUp(self):
        super().setUp()
        self.start()
        self.facts = self.client.ok("PUT", MAP, {"width": 200, "height": 200})

    def limit_files(self, size):
        _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(self.server.process.pid, resource.RLIMIT_FSIZE,
                         (hard if size is None else size, hard))

    def assert_not_stored(self, reply):
        self.assertEqual((reply.status, reply.json["error"]["code"]), (507, "out_of_space"))
        self.assertIn("--data", reply.json["error"]["message"])

    @unittest.skipUnless(sys.platform == "linux", "needs prlimit")
    def test_a_full_disk_refuses_every_kind_of_write_until_there_is_room(self):
        writes = [("POST", MAP + "/fill", {"rect": [0, 0, 99, 99]}),
                  ("PUT", "/v1/maps/b", {"copy_of": "a"}),
                  ("PUT", MAP, {"width": 3, "height": 3}),
                  ("DELETE", MAP, None)]
        self.limit_files(0)
        for write in writes:
            self.assert_not_stored(self.client.call(*write))
            self.assertEqual(all_maps(self.client), {"a": self.facts})
            path = self.client.ok("GET", MAP + "/path?from=0,0&to=9,9")
            self.assertEqual(path["status"], "found")
        self.limit_files(None)
        self.assertEqual(self.client.ok(*writes[0])["version"], 2)
        self.assert_survives_crash()

    @unittest.skipUnless(sys.platform == "linux", "needs prlimit")
    def test_a_write_too_large_for_the_disk_leaves_room_for_small_ones(self):
        self.limit_files(200_000)
        self.assert_not_stored(self.client.call("PUT", MAP, noise(Random(4), 800, 800)))
        self.assertEqual(self.client.ok("POST", MAP + "/fill", {"tiles": [[1, 1]]})["version"], 2)
        self.assert_survives_crash()

    @unittest.skipUnless(sys.platform == "linux", "needs prlimit")
    def test_a_disk_that_keeps_filling_holds_just_the_acknowledged_edits(self):
        def fill_row(y):
            client, row = self.connect(), ""
            for x in range(100):
                reply = client.call("POST", MAP + "/fill", {"tiles": [[x, y]]})
                if reply.status != 200:
                    self.assert_not_stored(reply)
                row += "#" if reply.status == 200 else "."
            return row

        self.limit_files(70_000)
        with ThreadPoolExecutor(8) as pool:
            rows = list(pool.map(fill_row, range(8)))
        self.assertEqual(set("".join(rows)), {"#", "."})
        self.assert_survives_crash()
        stored = self.client.ok("GET", MAP + "/tiles")["rows"]
        self.assertEqual([row[:100] for row in stored[:8]], rows)
        self.assertEqual(self.client.ok("GET", MAP)["version"], 1 + "".join(rows).count("#"))

    @unittest.skipUnless(sys.platform == "linux", "needs prlimit")
    def test_refusals_do_not_wait_for_a_backup(self):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT count(*) FROM maps").fetchone()
            self.limit_files(0)
            # Were each to wait for the reader, the last reply would outlast the client's patience.
            fills = request_bytes("POST", MAP + "/fill", {"tiles": [[0, 0]]}) * PATIENCE
            with closing(Wire(self.server.port).send(fills)) as wire:
                replies = ThreadPoolExecutor(1).submit(
                    lambda: [wire.reply() for _ in range(PATIENCE)])
                for reply in replies.result(PATIENCE):
                    self.assert_not_stored(reply)
        self.limit_files(None)
        self.assertEqual(self.client.ok("POST", MAP + "/fill", {"tiles": [[1, 1]]})["version"], 2)
        self.assert_survives_crash()

    def test_no_answer_tells_of_a_write_that_the_disk_has_not_taken(self):
        with closing(sqlite3.connect(self.database, isolation_level=None)) as blocker:
            blocker.execute("BEGIN IMMEDIATE")
            fill = request_bytes("POST", MAP + "/fill", {"tiles": [[0, 0]]})
            # All but the first change nothing, if the first stands.
            wires = [Wire(self.server.port).send(fill) for _ in range(3)]
            for _ in range(20):
                self.assertFalse(self.client.ok("GET", MAP + "/tile?at=0,0")["solid"])
            for wire in wires:
                with closing(wire):
                    self.assert_not_stored(wire.reply())
        self.assertEqual(all_maps(self.client), {"a": self.facts})

    def test_writes_are_refused_once_the_store_is_removed(self):
        shutil.rmtree(self.data)
        self.assert_not_stored(self.client.call("POST", MAP + "/fill", {"tiles": [[0, 0]]}))


class Refusals(DurableTest):
    fixture = "format-2.db"

    def setUp(self):
        super().setUp()
        self.data.mkdir(parents=True)
        self.restore()

    def restore(self):
        shutil.copyfile(FIXTURES / self.fixture, self.database)

    def files(self):
        return {file.name: file.read_bytes() for file in self.data.iterdir()}

    def assert_refused(self, words, data=None):
        before = self.files()
        result = subprocess.run([PROGRAM, "serve", "--port", "0", "--data", data or self.data],
                                capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual((result.returncode, result.stdout), (1, ""), result.stderr)
        self.assertIn(words, result.stderr)
        self.assertEqual(len(result.stderr.splitlines()), 1, result.stderr)
        self.assertTrue(self.files() == before, "its files were changed")

    def test_in_use(self):
        self.start()
        self.assert_refused("in use by another server")
        self.client.ok("PUT", MAP, {"width": 1, "height": 1})

    def test_newer_format(self):
        self.start()
        self.stop()
        sql(self.database, "PRAGMA user_version = 3")
        self.assert_refused("format 3")

    def test_another_program_s_database(self):
        self.database.unlink()
        sql(self.database, "CREATE TABLE maps (name)")
        self.assert_refused("another program's database")

    def test_not_a_directory(self):
        self.assert_refused("Not a directory", self.database)

    def test_a_log_without_its_database(self):
        self.database.rename(self.data / "maps.db-wal")
        self.assert_refused("damaged")

    def test_damaged_files(self):
        whole = self.database.read_bytes()
        wiped = [whole[:at] + b"\xff" * 4096 + whole[at + 4096:]
                 for at in range(0, len(whole), 4096)]
        for number, damaged in enumerate([b"", whole[:50], whole[:4096], whole[:-4096], *wiped]):
            with self.subTest(number):
                self.database.write_bytes(damaged)
                self.assert_refused("damaged")

    def test_damaged_rows(self):
        for damage in ["UPDATE maps SET version = version + 1",
                       "UPDATE maps SET name = name || 'x'",
                       "UPDATE maps SET name = name || zeroblob(99)",
                       "UPDATE maps SET width = 5000",
                       "UPDATE maps SET tile_size = 3 WHERE name = 'cave'",
                       "UPDATE blocks SET tiles = x'00'",
                       "UPDATE blocks SET tiles = (SELECT min(tiles) FROM blocks)",
                       "UPDATE placements SET place = place + 1000",
                       "UPDATE uses SET count = 1",
                       "DELETE FROM blocks WHERE id = (SELECT max(id) FROM blocks)",
                       "DELETE FROM maps WHERE name = 'cave'",
                       "DROP TABLE uses"]:
            with self.subTest(damage):
                self.restore()
                sql(self.database, damage)
                self.assert_refused("damaged")

    def test_damaged_idle_seconds(self):
        for value in "1", "NULL", "-1", "idle_seconds + 4294967296", "'soon'":
            with self.subTest(value):
                shutil.copyfile(FIXTURES / "format-2.db", self.database)
                sql(self.database, f"UPDATE maps SET idle_seconds = {value} WHERE idle_seconds")
                self.assert_refused("damaged")

    def test_damage_beside_a_crashed_server_s_log(self):
        self.start()
        self.client.ok("PUT", MAP, {"width": 9, "height": 9})  # it has no blocks to log
        (page,), = sql(self.database, "SELECT rootpage FROM sqlite_master WHERE name = 'blocks'")
        self.crash()
        with self.database.open("r+b") as file:
            file.seek((page - 1) * 4096)
            file.write(bytes(4096))
        self.assertIn("maps.db-wal", self.files())
        self.assert_refused("damaged")


class RefusalsOfFormat1(Refusals):
    """A store that is refused is not migrated either."""

    fixture = "format-1.db"
