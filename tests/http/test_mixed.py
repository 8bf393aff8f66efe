"""Good, bad, slow and vanishing clients at once. MIXED_SECONDS makes it a long run."""
import os
import random
import socket
import struct
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

from harness import Client, OwnServerTest, Wire, encode, eventually, request_bytes
from test_http import MALFORMED
from test_memory import MAPS, MIB, REQUESTS, noise

SECONDS = float(os.environ.get("MIXED_SECONDS", 2))
STILL, CHURNED = "/v1/maps/still", "/v1/maps/churned"
OVERLOADED = (503, 507)


class Mixed(OwnServerTest):
    def ask(self, chance):
        with closing(Client(self.server.port)) as client:
            for url, body, answer in chance.sample(self.questions, 20):
                reply = client.call("POST", url, body)
                if reply.status not in OVERLOADED:
                    self.assertEqual(reply.body, answer)

    def edit(self, chance):
        cost, at = chance.randint(1, 9), [chance.randrange(200), chance.randrange(200)]
        with closing(Client(self.server.port)) as client:
            reply = client.call("POST", CHURNED + "/paint",
                                {"center": at, "radius": chance.randrange(200), "cost": cost})
            if reply.status not in OVERLOADED:
                tile = client.ok("POST", CHURNED + "/tile", {"at": at})
                self.assertEqual((tile["cost"], tile["hash"]), (cost, reply.json["hash"]))

    def garble(self, chance):
        url, body, _ = chance.choice(self.questions)
        data = bytearray(request_bytes("POST", url, body))
        data[chance.randrange(len(data))] = chance.randrange(256)
        with closing(Wire(self.server.port)) as wire:
            wire.send(data + chance.choice(list(MALFORMED.values())))
            wire.socket.shutdown(socket.SHUT_WR)
            self.assertTrue(wire.rest().startswith(b"HTTP/1.1 "))

    def dawdle(self, chance):
        data = chance.choice(self.heavy)
        wire = Wire(self.server.port).send(data[:chance.randint(1, 2 * len(data))])
        time.sleep(chance.random() * min(SECONDS / 10, 2))
        wire.close()

    def vanish(self, chance):
        data = b"".join(chance.choices(self.heavy, k=3))
        with closing(Wire(self.server.port)) as wire:
            wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            wire.socket.setblocking(False)
            with suppress(BlockingIOError):
                wire.send(data[:chance.randint(1, len(data))])
            time.sleep(chance.random() / 50)

    def repeat(self, act, end):
        chance = random.Random(act.__name__)
        while time.monotonic() < end:
            # Only a good client is owed a connection that lasts.
            with suppress(*(() if act in (self.ask, self.edit) else (ConnectionError,))):
                act(chance)

    def test_answers_stay_right_and_memory_comes_back(self):
        self.start("--threads", "2", "--max-memory", "8", "--access-log", os.devnull)
        self.client.ok("PUT", STILL, noise(200))
        self.client.ok("PUT", CHURNED, {"copy_of": "still"})
        chance = random.Random(1)
        trips = [{end: [chance.randrange(200), chance.randrange(200)] for end in ("from", "to")}
                 for _ in range(40)]
        batch = {"queries": [{"query": "path", **trip} for trip in trips]}
        asked = [(STILL + "/path", trip) for trip in trips] + [(STILL + "/batch", batch)]
        self.questions = [(*each, self.client.call("POST", *each).body) for each in asked]
        self.heavy = [request_bytes("GET", STILL + "/tiles") * 200,
                      request_bytes("POST", STILL + "/batch", batch),
                      request_bytes("PUT", "/v1/maps/spare", encode(noise(400))),
                      request_bytes("DELETE", "/v1/maps/spare")]

        acts = (self.ask, self.ask, self.edit, self.garble, self.dawdle, self.vanish)
        self.client.close()  # or it would idle out; it connects again when it is next used
        end = time.monotonic() + SECONDS
        with ThreadPoolExecutor(len(acts)) as pool:
            list(pool.map(self.repeat, acts, [end] * len(acts)))

        eventually(lambda: self.client.metrics()["tilepath_connections"] == 1)
        self.assertLessEqual(self.client.metrics()[MAPS], 8 * MIB)

        def all_is_back():
            for url in (STILL, CHURNED, "/v1/maps/spare"):
                self.client.call("DELETE", url)
            figures = self.client.metrics()
            return figures[MAPS] == 0 and figures[REQUESTS] < 65536

        eventually(all_is_back)
