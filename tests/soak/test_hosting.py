"""A day of hosting: matches are copied, edited, followed, abandoned and expired, across a restart.
Memory and the store must end where they began, and the recordings must replay."""
import gzip
import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from harness import MAPS, REQUESTS, OwnServerTest, Wire, encode, eventually, request_bytes
from signing import KEY, claims, sign
from test_replay import replay

MATCHES = int(os.environ.get("SOAK_MATCHES", "60"))
SEED = os.environ.get("SOAK_SEED", "1")
HOST_TOKEN = "the-token-of-the-games-backend"
SIDE = 200
IDLE_SECONDS = 5
TURNS = 4
AT_ONCE = 16
MIB = 1 << 20
RESIDENT = "process_resident_memory_bytes"


def authorized(token, method, url, body=None, headers=""):
    return request_bytes(method, url, body, f"Authorization: Bearer {token}\r\n{headers}")


class Match:
    """A player who edits, and a spectator who follows. Each has a token for this map alone."""

    def __init__(self, test, number):
        self.test = test
        self.random = Random(f"{SEED}.{number}")
        self.url = f"/v1/maps/match-{number}"
        self.player_token = sign(claims(maps=[f"match-{number}"], may=["query", "edit", "read"]))
        self.spectator_token = sign(claims(maps=[f"match-{number}"], may=["read"]))
        self.version = 1

    def call(self, status, token, *request):
        reply = self.player.send(authorized(token, *request)).reply()
        self.test.assertEqual(reply.status, status, (request[:2], reply.body[:300]))
        return reply

    def begin(self):
        self.player = Wire(self.test.server.port)
        self.call(201, HOST_TOKEN, "PUT", self.url,
                  {"copy_of": "level", "idle_seconds": IDLE_SECONDS})
        self.spectator = Wire(self.test.server.port)
        self.follow()
        self.play()

    def rejoin(self):
        self.player, self.spectator = Wire(self.test.server.port), Wire(self.test.server.port)
        self.follow()

    def follow(self):
        self.spectator.send(authorized(self.spectator_token, "GET",
                                       f"{self.url}/changes?since={self.version}&wait=60"))

    def any_tile(self):
        return [self.random.randrange(SIDE - 20), self.random.randrange(SIDE - 20)]

    def play(self):
        for _ in range(TURNS):
            edit = encode({"rect": [*self.any_tile(), 20, 20], "cost": 1 + self.version})
            made = self.call(200, self.player_token, "POST", self.url + "/paint",
                             *self.random.choice([(edit,), (gzip.compress(edit),
                                                            "Content-Encoding: gzip\r\n")])).json
            self.version += 1
            seen = self.spectator.reply().json["changes"]
            self.test.assertEqual([(change["version"], change["hash"]) for change in seen],
                                  [(self.version, made["hash"])])
            self.follow()
            self.call(200, self.player_token, "POST", self.url + "/path",
                      {"from": self.any_tile(), "to": self.any_tile()})
        self.call(403, self.spectator_token, "POST", self.url + "/fill", {"tiles": [[0, 0]]})
        self.call(403, self.player_token, "GET", "/v1/maps/level/tiles")
        export = self.call(200, self.player_token, "GET", self.url + "/tiles", None,
                           "Accept-Encoding: gzip\r\n")
        self.test.assertGreater(len(gzip.decompress(export.body)), SIDE * SIDE)

    def abandon(self):
        """The spectator is in the middle of a wait."""
        self.player.close()
        self.spectator.close()

    def play_whole(self):
        self.begin()
        self.abandon()

    def play_on(self):
        self.play()
        self.abandon()


def all_do(action, matches):
    with ThreadPoolExecutor(AT_ONCE) as pool:
        list(pool.map(action, matches))


class Hosting(OwnServerTest):
    def serve(self, *flags):
        # ASan holds freed memory back, by default so much that it looks like growth.
        self.start("--threads", "2", "--data", str(self.folder / "data"), *flags,
                   "--token-file", self.file("token", HOST_TOKEN),
                   "--signing-key-file", self.file("key", KEY),
                   prefix=("env", "ASAN_OPTIONS=quarantine_size_mb=4"))

    def host(self, method, url, body=None):
        with closing(Wire(self.server.port)) as wire:
            reply = wire.send(authorized(HOST_TOKEN, method, url, body)).reply()
        self.assertLess(reply.status, 300, reply.body)
        return reply

    def metrics(self):
        lines = self.host("GET", "/metrics").body.decode().splitlines()
        return {name: float(value) for name, value in
                (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))}

    def stored_rows(self):
        (file,) = (self.folder / "data").glob("*.db")
        with closing(sqlite3.connect(file)) as store:
            tables = store.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
            return {table: set(store.execute(f"SELECT * FROM {table}")) for (table,) in tables}

    def test_a_day_of_matches(self):
        random = Random(SEED)
        self.serve()
        self.host("PUT", "/v1/maps/level",
                  {"rows": ["".join(random.choices("....#", k=SIDE)) for _ in range(SIDE)]})
        self.server.stop()
        stored = self.stored_rows()
        matches = [Match(self, number) for number in range(MATCHES)]
        early, late = matches[0:MATCHES // 2], matches[MATCHES * 3 // 5:]
        interrupted = matches[len(early):-len(late)]
        resumed = interrupted[::2]
        recordings = [self.folder / "before.jsonl", self.folder / "after.jsonl"]

        self.serve("--record", str(recordings[0]))
        first = self.metrics()
        all_do(Match.play_whole, early)
        all_do(Match.begin, interrupted)
        self.server.process.terminate()
        for match in interrupted:
            self.assertEqual(match.spectator.reply().json["changes"], [])
            match.abandon()
        self.server.wait()

        self.serve("--record", str(recordings[1]))
        all_do(Match.rejoin, resumed)
        all_do(Match.play_on, resumed)
        all_do(Match.play_whole, late)
        busiest = self.metrics()
        eventually(lambda: self.metrics()["tilepath_maps"] == 1)
        eventually(lambda: self.metrics()[MAPS] == first[MAPS])
        if not os.environ.get("SANITIZE"):  # whose allocators keep what they have had
            eventually(lambda: self.metrics()[RESIDENT] < first[RESIDENT] + 20 * MIB)
        last = self.metrics()
        self.assertEqual(last["tilepath_waiting_requests"], 0)
        self.assertLess(last[REQUESTS], 4 * MIB)  # each loop keeps a few spare buffers
        self.server.stop()
        self.assertEqual(self.stored_rows(), stored)

        expiries = sum(file.read_bytes().count(b'{"method":"DELETE"') for file in recordings)
        self.assertEqual(expiries, MATCHES)
        run = replay(*recordings)
        self.assertEqual(run.returncode, 0, run.stdout + run.stderr)
        if MATCHES >= 1000:
            print(f"{MATCHES} matches; replay: {run.stdout}MiB at first, after the last match "
                  "and at the end:", *(f"\n  {name}: " + ", ".join(
                      f"{each[name] / MIB:.2f}" for each in (first, busiest, last))
                                       for name in (MAPS, REQUESTS, RESIDENT)))
