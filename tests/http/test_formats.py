"""Stores of each format open, and the migration from format 1 is all or nothing."""
import json
import os
import shutil
import sqlite3
import subprocess
import time
from contextlib import closing
from random import Random

from durable import FIXTURES, DurableTest, all_maps, sql
from harness import PATIENCE, PROGRAM

ROUNDS = int(os.environ.get("CRASH_ROUNDS", "5"))
COPIES = 3000


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return [*database.execute("PRAGMA user_version"), *database.iterdump()]


def seal(name, version, content_hash):
    value = content_hash
    for part in (*name.encode(), version):
        value = (value * 257 + part) % 2**64
    return value - 2**64 * (value >= 2**63)


class Formats(DurableTest):
    def install(self, fixture):
        shutil.rmtree(self.data, ignore_errors=True)
        self.data.mkdir(parents=True)
        shutil.copyfile(fixture, self.database)

    def test_every_format_opens_and_becomes_the_newest(self):
        for number in 1, 2:
            fixture = FIXTURES / f"format-{number}.db"
            self.install(fixture)
            self.assertEqual(sql(self.database, "PRAGMA user_version"), [(number,)])
            self.start()
            wanted = json.loads(fixture.with_suffix(".json").read_text())
            self.assertEqual({name: {key: facts[key] for key in wanted[name]}
                              for name, facts in all_maps(self.client).items()}, wanted)
            self.client.ok("POST", "/v1/maps/cave/paint", {"rect": [0, 0, 70, 70], "kind": 9})
            self.assert_survives_crash()
            for name in wanted:
                self.client.ok("DELETE", f"/v1/maps/{name}")
            self.stop()
            # Release 1.0.0 refuses any number over 1.
            self.assertEqual(sql(self.database, "PRAGMA user_version"), [(2,)])
            for table in "maps", "placements", "blocks", "uses":
                self.assertEqual(sql(self.database, f"SELECT * FROM {table}"), [])

    def large_format_1(self, journal_mode):
        """The fixture, with copies of `cave` added as release 1.0.0 would store them."""
        path = self.folder / f"{journal_mode}.db"
        shutil.copyfile(FIXTURES / "format-1.db", path)
        with closing(sqlite3.connect(path)) as database:
            database.execute(f"PRAGMA journal_mode = {journal_mode}")
            source, content_hash = database.execute(
                "SELECT id, hash FROM maps WHERE name = 'cave'").fetchone()
            for name in (f"copy{n}" for n in range(COPIES)):
                copy = database.execute(
                    "INSERT INTO maps SELECT NULL, ?, width, height, tile_size, origin_x, origin_y,"
                    " id, 1, hash, ? FROM maps WHERE id = ?",
                    (name, seal(name, 1, content_hash), source)).lastrowid
                database.execute("INSERT INTO placements SELECT ?, place, block FROM placements"
                                 " WHERE map = ?", (copy, source))
            database.execute("UPDATE uses SET count ="
                             " (SELECT count(*) FROM placements WHERE block = uses.block)")
            database.commit()
        return path

    def dump_of_a_copy(self):
        """The server must meet the files as they were left, and reading them would mend them."""
        copy = self.folder / "copy"
        shutil.rmtree(copy, ignore_errors=True)
        shutil.copytree(self.data, copy)
        return dump(copy / "maps.db")

    def kill_while_migrating(self, log, delay):
        """SQLite makes the log or journal when the migration begins."""
        with subprocess.Popen([PROGRAM, "serve", "--port", "0", "--data", self.data],
                              stdout=subprocess.DEVNULL) as starting:
            deadline = time.monotonic() + 1
            while not (self.data / log).exists() and time.monotonic() < deadline:
                pass
            time.sleep(delay)
            starting.kill()

    def test_a_killed_migration_leaves_one_format_or_the_other(self):
        random = Random(1)
        # A server leaves the first kind of file, and a backup is the second.
        for journal_mode, log in ("wal", "maps.db-wal"), ("delete", "maps.db-journal"):
            old = self.large_format_1(journal_mode)
            self.install(old)
            before, began = dump(old), time.monotonic()
            self.start()
            took = time.monotonic() - began
            self.stop()
            after = dump(self.database)
            for turn in range(ROUNDS):
                self.install(old)
                self.kill_while_migrating(log, took * (turn + random.random()) / ROUNDS)
                self.assertTrue(self.dump_of_a_copy() in (before, after))
                self.start()
                self.stop()
                self.assertTrue(dump(self.database) == after)

    def test_a_migration_that_fills_the_disk_leaves_format_1(self):
        old = self.large_format_1("wal")
        self.install(old)
        result = subprocess.run(
            ["sh", "-c", 'ulimit -f 64; exec "$@"', "sh", PROGRAM, "serve", "--port", "0",
             "--data", self.data], capture_output=True, text=True, timeout=PATIENCE)
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("cannot use --data", result.stderr)
        self.assertTrue(self.dump_of_a_copy() == dump(old))
        self.start()
        self.client.ok("GET", f"/v1/maps/copy{COPIES - 1}")
