"""What the tests of --data share."""
import signal
import sqlite3
import tempfile
import unittest
from contextlib import closing
from pathlib import Path
from random import Random
from typing import Any

from harness import ROOT, Client, Server
from workload import any_edit

Write = tuple[str, str, Any]
WIDTH, HEIGHT = 200, 150
FIXTURES = ROOT / "tests" / "http" / "stores"


def sql(path: Path, statement: str) -> list[Any]:
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        return database.execute(statement).fetchall()


def noise(random: Random, width: int, height: int) -> dict[str, Any]:
    """A map that packs badly."""
    return {"rows": ["".join(random.choices(".#23456789", k=width)) for _ in range(height)]}


def any_profiles(random: Random) -> dict[str, Any]:
    return {name: {"kinds": {str(random.randrange(64)): random.randrange(256)},
                   "size": random.randrange(1, 4), "solid_factor": random.choice([0, 255])}
            for name in random.sample(["foot", "tank", "m" * 64], random.randrange(3))}


def any_game_edit(random: Random) -> dict[str, Any]:
    """The portals are few, so that one is often replaced or removed, and fit any_write's maps."""
    ends = dict(zip(("from", "to"), random.sample([[0, 0], [70, 0], [129, 0]], 2)))
    choices: list[dict[str, Any]] = [
        {"op": "connect", **ends, "cost": random.choice([0, 255])},
        {"op": "disconnect", **ends},
        {"op": "paint", "kind": random.choice([0, 2, 63]), "radius": 9,
         "center": [random.randrange(WIDTH), random.randrange(HEIGHT)]},
    ]
    return random.choice(choices)


def any_write(random: Random, names: list[str]) -> Write:
    """It may well be refused, for naming a map that is not there."""
    url = "/v1/maps/" + random.choice(names)
    roll = random.random()
    if roll < 0.04:
        return "DELETE", url, None
    if roll < 0.10:
        return "PUT", url, {"width": WIDTH, "height": random.choice([1, 64, HEIGHT]),
                            "solid": random.random() < 0.5, "origin": [random.randrange(-1, 1), 0]}
    if roll < 0.12:
        return "PUT", url, {**noise(random, 130, 70), "profiles": any_profiles(random)}
    if roll < 0.16:
        return "PUT", url, {"copy_of": random.choice(names), "profiles": any_profiles(random)}
    if roll < 0.24:
        return "PUT", url, {"copy_of": random.choice(names)}
    edits = [any_edit(random, WIDTH, HEIGHT) for _ in range(random.randrange(3))]
    edits += [any_game_edit(random) for _ in range(random.randrange(not edits, 3))]
    return "POST", url + "/edits", {"edits": edits}


def all_maps(client: Client) -> dict[str, Any]:
    return {facts["name"]: facts for facts in client.ok("GET", "/v1/maps?limit=1000")["maps"]}


class DurableTest(unittest.TestCase):
    """Each test has a data directory, not yet made, and starts its own server on it."""

    server: Server
    client: Client

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.data = self.folder / "some" / "file:data ?%"
        self.database = self.data / "maps.db"
        self.running = False
        self.addCleanup(self.stop)

    def start(self, *flags: str) -> None:
        self.server = Server("--threads", "2", "--data", str(self.data), *flags)
        self.client = Client(self.server.port)
        self.running = True

    def stop(self) -> None:
        if self.running:
            self.running = False
            self.client.close()
            self.server.stop()

    def crash(self) -> None:
        self.running = False
        self.server.process.kill()
        self.assertEqual(self.server.process.wait(), -signal.SIGKILL, "it had already ended")
        self.server.errors.close()
        self.client.close()

    def assert_survives_crash(self) -> None:
        before = all_maps(self.client)
        self.crash()
        self.start()
        self.assertEqual(all_maps(self.client), before)

    def connect(self) -> Client:
        client = Client(self.server.port)
        self.addCleanup(client.close)
        return client
