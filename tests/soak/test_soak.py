"""All kinds of client at once must leave no wrong answer, no report and no memory behind."""
import os
import statistics
import time
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random

from harness import PATIENCE, Client, Server
from visitors import SHARED, SharedMap, Visitor

SECONDS = int(os.environ.get("SOAK_SECONDS", "3"))
SEED = os.environ.get("SOAK_SEED", "1")
# A shorter run ends before the allocator and the history have filled.
SECONDS_TO_JUDGE_RESIDENT_MEMORY = 120
MIB = 1 << 20

HABITS = [
    [Visitor.play_a_scene],
    [Visitor.move_the_door, Visitor.pipeline],
    [Visitor.pipeline, Visitor.play_a_scene, Visitor.move_the_door],
    [Visitor.send_malformed, Visitor.send_damaged],
    [Visitor.trickle, Visitor.read_late],
    [Visitor.stall],
    [Visitor.vanish],
    [Visitor.vanish, Visitor.send_damaged],
]


def keep_visiting(visitor, habits, end):
    visits = Counter()
    while not visits or time.monotonic() < end:
        for habit in habits:
            habit(visitor)
            visits[habit.__name__] += 1
    return visits


def metrics(client):
    lines = client.call("GET", "/metrics").body.decode().splitlines()
    return {name: float(value) for name, value in
            (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))}


class Soak(unittest.TestCase):
    def test_mixed_clients(self):
        # ASan holds freed memory back, by default so much that it looks like growth.
        server = Server("--threads", "2", "--history", "16", "--request-timeout", "3",
                        "--idle-timeout", str(PATIENCE),
                        prefix=("env", "ASAN_OPTIONS=quarantine_size_mb=32"))
        self.addCleanup(server.stop)
        shared = SharedMap(server.port, Random(SEED))
        client = Client(server.port)
        self.addCleanup(client.close)

        resident = []
        end = time.monotonic() + SECONDS
        with ThreadPoolExecutor(len(HABITS)) as pool:
            runs = [pool.submit(keep_visiting, Visitor(server.port, shared, f"v{n}", f"{SEED}.{n}"),
                                habits, end) for n, habits in enumerate(HABITS)]
            while wait(runs, timeout=1).not_done:
                resident.append(metrics(client)["process_resident_memory_bytes"] / MIB)
            visits = sum((run.result() for run in runs), Counter())

        self.assert_all_is_given_back(client)
        if SECONDS >= SECONDS_TO_JUDGE_RESIDENT_MEMORY:
            size = len(resident) // 5
            fifths = [statistics.median(resident[n * size:(n + 1) * size]) for n in range(5)]
            requests = sum(count for name, count in metrics(client).items()
                           if name.startswith("tilepath_requests_total"))
            print(f"{requests:.0f} requests in {dict(visits)}\n"
                  "resident MiB, by fifth of the run:", *(f"{each:.0f}" for each in fifths))
            self.assertLess(fifths[4], fifths[2] * 1.1 + 2)

    def assert_all_is_given_back(self, client):
        """A vanished client's last request may still be under way, so this waits for quiet."""
        end = time.monotonic() + PATIENCE
        while metrics(client)["tilepath_connections"] > 1:
            self.assertLess(time.monotonic(), end, "a connection was never closed")
            time.sleep(0.05)
        client.ok("DELETE", SHARED)
        client.call("DELETE", "/v1/maps/orphan")
        self.assertEqual(client.ok("GET", "/v1/maps")["maps"], [])
        while (left := metrics(client))['tilepath_memory_bytes{use="maps"}'] > 0:
            self.assertLess(time.monotonic(), end, "a map's memory was never freed")
            time.sleep(0.05)
        # Each loop keeps a few spare buffers.
        self.assertLess(left['tilepath_memory_bytes{use="requests"}'], 64 * MIB)
