"""SIGKILL at random moments during writes. CRASH_ROUNDS=200 is the long run."""
import http.client
import os
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from random import Random

from durable import DurableTest, all_maps, any_write
from harness import PROGRAM, Client, Server

ROUNDS = int(os.environ.get("CRASH_ROUNDS", "5"))
OWNERS, SHARERS, SHARED_WIDTH, FAR = 3, 4, 4096, 100


def write_until_killed(port, writes):
    """The writes that were answered, with their replies, and the one that was not."""
    answered = []
    with closing(Client(port)) as client:
        for write in writes:
            try:
                answered.append((write, client.call(*write)))
            except (OSError, http.client.HTTPException):
                return answered, write
    return answered, None


def own_writes(seed, names):
    random = Random(seed)
    while True:
        yield any_write(random, names)


def shared_writes(row):
    """Each fills the next tile of two rows that lie in different blocks."""
    for x in range(SHARED_WIDTH):
        edits = [{"op": "fill", "tiles": [[x, y]]} for y in (row, row + FAR)]
        yield "POST", "/v1/maps/shared/edits", {"edits": edits}


class Crashes(DurableTest):
    def check_owner(self, model, names, answered, unanswered):
        """`model` is a server that never crashes."""
        def state(client):
            return {name: facts for name, facts in all_maps(client).items() if name in names}

        for write, reply in answered:
            wanted = model.call(*write)
            self.assertEqual((reply.status, reply.body), (wanted.status, wanted.body))
        if state(self.client) != state(model):
            model.call(*unanswered)
        self.assertEqual(state(self.client), state(model))

    def check_sharers(self, outcomes):
        rows = self.client.ok("GET", "/v1/maps/shared/tiles")["rows"]
        version = 1
        for row, (answered, _) in enumerate(outcomes):
            self.assertLessEqual({reply.status for _, reply in answered}, {200})
            filled = rows[row].count("#")
            self.assertIn(filled - len(answered), (0, 1))
            self.assertEqual(rows[row], ("#" * filled).ljust(SHARED_WIDTH, "."))
            self.assertEqual(rows[row + FAR], rows[row])
            version += filled
        self.assertEqual(self.client.ok("GET", "/v1/maps/shared")["version"], version)

    def crash_while_starting(self, random):
        with subprocess.Popen([PROGRAM, "serve", "--port", "0", "--data", self.data],
                              stdout=subprocess.DEVNULL) as starting:
            time.sleep(random.uniform(0, 0.02))
            starting.kill()

    def test_no_acknowledged_write_is_lost_and_none_is_half_applied(self):
        random = Random(1)
        reference = Server("--threads", "1")
        self.addCleanup(reference.stop)
        model = Client(reference.port)
        self.addCleanup(model.close)
        owned = [[f"map{owner}-{n}" for n in range(3)] for owner in range(OWNERS)]
        acknowledged = 0
        self.crash_while_starting(random)
        self.start()
        for _ in range(ROUNDS):
            self.client.ok("PUT", "/v1/maps/shared", {"width": 1, "height": 1})
            self.client.ok("DELETE", "/v1/maps/shared")
            self.client.ok("PUT", "/v1/maps/shared", {"width": SHARED_WIDTH, "height": 128})
            streams = [own_writes(random.random(), names) for names in owned]
            streams += [shared_writes(row) for row in range(SHARERS)]
            with ThreadPoolExecutor(len(streams)) as pool:
                runs = [pool.submit(write_until_killed, self.server.port, s) for s in streams]
                try:
                    while not runs[-1].done() and all_maps(self.client)["shared"]["version"] == 1:
                        time.sleep(0.001)
                    time.sleep(random.uniform(0, 0.25))
                    seen = all_maps(self.client)["shared"]["version"]
                finally:
                    self.crash()
            outcomes = [run.result() for run in runs]
            if random.random() < 0.3:
                self.crash_while_starting(random)
            self.start()
            self.assertGreaterEqual(all_maps(self.client)["shared"]["version"], seen)
            for names, outcome in zip(owned, outcomes):
                self.check_owner(model, names, *outcome)
            self.check_sharers(outcomes[OWNERS:])
            acknowledged += sum(len(answered) for answered, _ in outcomes)
        if "CRASH_ROUNDS" in os.environ:
            print(f"\n{ROUNDS} kills, {acknowledged} answered writes, none lost")
