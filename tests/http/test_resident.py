"""The process stays within a quarter over --max-memory, as the system counts it."""
import os
import random
import re
import sys
import unittest
from pathlib import Path

from harness import MAPS, REQUESTS, OwnServerTest, encode, eventually, noise, request_bytes

MIB = 1024 * 1024


@unittest.skipIf(os.environ.get("SANITIZE"), "a sanitizer holds memory of its own")
@unittest.skipUnless(sys.platform == "linux", "it reads /proc")
class Resident(OwnServerTest):
    def start_within(self, limit):
        self.start("--max-memory", str(limit), "--threads", "4")
        self.limit = limit * MIB

    def assert_peak_is_within_a_quarter(self):
        status = Path(f"/proc/{self.server.process.pid}/status").read_text()
        peak = int(re.search(r"VmHWM:\s*(\d+) kB", status)[1]) * 1024
        self.assertLessEqual(peak, self.limit * 5 // 4)

    def pipeline(self, requests):
        """Returns their statuses."""
        wire = self.wire().send(b"".join(requests))
        return {wire.reply().status for _ in requests}

    def fill_with_history(self):
        self.client.ok("PUT", "/v1/maps/level", noise(1024))
        chance = random.Random(1)
        for copy in range(400):
            url = f"/v1/maps/m{copy}"
            self.client.ok("PUT", url, {"copy_of": "level"})
            centers = [[chance.randrange(128), chance.randrange(128)] for _ in range(110)]
            self.assertEqual(self.pipeline([
                request_bytes("POST", url + "/carve", {"center": center, "radius": 2})
                for center in centers]), {200})
        self.assertGreater(self.client.metrics()[MAPS], self.limit * 3 // 4)

    def test_unread_exports_and_uploads_beside_history(self):
        self.start_within(512)
        self.client.ok("PUT", "/v1/maps/large", noise(4096))
        self.fill_with_history()
        wires = [self.wire().send(request_bytes("GET", "/v1/maps/large/tiles")) for _ in range(32)]
        self.assertEqual({wire.reply(head_only=True).status for wire in wires}, {200, 507})
        self.assert_peak_is_within_a_quarter()
        for wire in wires:
            wire.close()
        self.client.ok("DELETE", "/v1/maps/large")
        eventually(lambda: self.client.metrics()[REQUESTS] < MIB)
        body = encode(noise(2048))
        for count in range(20):
            self.connect().ok("PUT", f"/v1/maps/upload{count}", body)
        self.assert_peak_is_within_a_quarter()

    def test_uploads_that_are_decoded_beside_history(self):
        self.start_within(64)
        self.client.ok("PUT", "/v1/maps/a", noise(512))
        for turn in range(60):
            self.client.ok("POST", "/v1/maps/a/paint",
                           {"rect": [0, 0, 512, 512], "cost": 2 + turn % 2})
        statuses = [self.connect().call("PUT", "/v1/maps/b", noise(side)).status
                    for side in range(3000, 1700, -200)]
        self.assertEqual((statuses[0], statuses[-1]), (507, 200))
        self.assert_peak_is_within_a_quarter()

    def test_names_and_history_rings_count(self):
        self.start_within(64)
        self.client.ok("PUT", "/v1/maps/a", {"width": 64, "height": 64})
        for start in range(0, 1_000_000, 500):
            if self.pipeline([request_bytes("PUT", f"/v1/maps/m{start + n}", {"copy_of": "a"})
                              for n in range(500)]) != {201}:
                break
        self.assert_refused(self.client.call("PUT", "/v1/maps/b", {"copy_of": "a"}), 507,
                            "out_of_space")
        self.assert_peak_is_within_a_quarter()

    def test_freed_memory_goes_back_to_the_system(self):
        self.start_within(512)
        body = encode(noise(1024))
        for count in range(60):
            self.client.ok("PUT", f"/v1/maps/m{count}", body)
        full = self.client.metrics()["process_resident_memory_bytes"]
        for count in range(59):
            self.client.ok("DELETE", f"/v1/maps/m{count}")
        eventually(lambda: self.client.metrics()["process_resident_memory_bytes"] < full * 2 / 3)
