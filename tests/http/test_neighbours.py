"""What one client does must not cost the others their history or their turn."""
import socket

from harness import REQUESTS, OwnServerTest, encode, eventually, noise, request_bytes

MIB = 1024 * 1024
STEPS = "tilepath_query_steps_total"
QUEUED = "tilepath_queued_requests"
URL = "/v1/maps/a"
# With this budget a full batch runs for most of a minute, so no test races the machine's speed.
ENDLESS = 1_000_000


def batches_with(figures, status):
    labels = f'route="/v1/maps/{{name}}/batch",method="POST",status="{status}"'
    return figures.get(f"tilepath_requests_total{{{labels}}}", 0)


def heavy_batch(count, steps):
    """Each of its queries uses all of its steps."""
    query = {"query": "path", "from": [0, 0], "to": [1023, 1023], "algorithm": "dijkstra",
             "max_steps": steps}
    return request_bytes("POST", URL + "/batch", {"queries": [query] * count})


class History(OwnServerTest):
    def start_full_of_history(self, limit):
        self.start("--max-memory", str(limit), "--history", "4096", "--threads", "2",
                   "--request-timeout", "600")
        self.client.ok("PUT", URL, noise(512))
        while self.has(1):
            for cost in (2, 3):
                self.newest = self.client.ok("POST", URL + "/paint",
                                             {"rect": [0, 0, 512, 512], "cost": cost})["version"]
        self.kept = self.versions()
        self.assertGreater(len(self.kept), 4)

    def has(self, version):
        return self.client.call("GET", f"{URL}/tile?at=0,0&version={version}").status == 200

    def versions(self):
        return [version for version in range(1, self.newest + 1) if self.has(version)]

    def assert_nobody_was_harmed(self):
        self.assertEqual(self.versions(), self.kept)
        self.client.ok("POST", URL + "/path", {"from": [0, 0], "to": [9, 9]})
        self.assertEqual(self.client.call("GET", "/metrics").status, 200)

    def test_bodies_that_are_announced_and_not_sent(self):
        self.allow_files(4700)
        self.start_full_of_history(16)
        for count, size in ((500, 4 * MIB), (4000, 16 * 1024)):
            head = request_bytes("POST", URL + "/path", headers=f"Content-Length: {size}\r\n")
            for _ in range(count):
                self.wire().send(head)
            self.assert_nobody_was_harmed()
        self.client.ok("POST", URL + "/path", encode({"from": [0, 0], "to": [9, 9]}).ljust(MIB))

    def test_bodies_that_stop_short(self):
        self.start_full_of_history(16)
        for size in (MIB, 64 * 1024, 16 * 1024):
            for _ in range(60):
                self.wire().send(request_bytes("POST", URL + "/path", b" " * size)[:-1])
            self.assert_nobody_was_harmed()

    def test_replies_that_nobody_reads(self):
        self.start_full_of_history(16)
        wires = [self.wire().send(request_bytes("GET", URL + "/tiles") * 200) for _ in range(40)]
        eventually(lambda: self.client.metrics()[REQUESTS] > MIB)
        self.assertLessEqual({wire.reply().status for wire in wires}, {200, 507})
        self.assert_nobody_was_harmed()

    def test_a_search_that_does_not_fit(self):
        self.start_full_of_history(16)
        self.client.ok("PUT", "/v1/maps/open", {"width": 2048, "height": 2048})
        self.kept = self.versions()
        url = "/v1/maps/open/path?from=0,0&to=2047,2047&algorithm=dijkstra&max_steps=262144"
        self.assert_refused(self.client.call("GET", url), 507, "out_of_space")
        self.assert_nobody_was_harmed()

    def test_a_put_that_is_refused(self):
        self.start_full_of_history(16)
        profiles = {f"p{n}": {"size": n + 1, "solid_factor": n % 2} for n in range(16)}
        for body in (*map(noise, range(2048, 1300, -100)), {**noise(1024), "profiles": profiles},
                     {"copy_of": "a", "profiles": profiles}):
            self.assert_refused(self.connect().call("PUT", "/v1/maps/b", body), 507, "out_of_space")
            self.assert_nobody_was_harmed()
        ragged = {"rows": noise(1024)["rows"] + ["."]}
        self.assert_refused(self.client.call("PUT", "/v1/maps/b", ragged), 422, "invalid_field")
        self.assert_nobody_was_harmed()

    def test_a_put_that_fits_in_place_of_history_is_made(self):
        self.start_full_of_history(32)
        self.client.ok("PUT", "/v1/maps/b", noise(1500))
        self.assertLess(len(self.versions()), len(self.kept))


class Turns(OwnServerTest):
    def setUp(self):
        super().setUp()
        self.start("--threads", "1", "--max-steps", str(ENDLESS))
        self.client.ok("PUT", URL, {"width": 1024, "height": 1024})

    def test_batches_whose_clients_have_gone_are_dropped(self):
        batch = heavy_batch(1024, ENDLESS)
        for _ in range(40):
            self.wire().send(batch).close()
        eventually(lambda: batches_with(now := self.client.metrics(), 499)
                   + batches_with(now, 200) == 40)
        figures = self.client.metrics()
        self.assertEqual(batches_with(figures, 499), 40)
        self.assertLess(figures[STEPS], 1024 * ENDLESS)

    def test_a_client_that_only_half_closes_gets_whole_replies(self):
        wire = self.wire().send(heavy_batch(64, 4096) * 2)
        wire.socket.shutdown(socket.SHUT_WR)
        for _ in range(2):
            self.assertEqual(len(wire.reply().json["results"]), 64)
        self.assertEqual(wire.rest(), b"")

    def test_long_writes_do_not_queue_behind_long_queries(self):
        wires = [self.wire().send(heavy_batch(1024, ENDLESS)) for _ in range(10)]
        eventually(lambda: self.client.metrics()[QUEUED] == 9)
        self.client.ok("PUT", "/v1/maps/b", noise(512))
        self.client.ok("POST", "/v1/maps/b/paint", {"rect": [0, 0, 512, 512], "cost": 2})
        self.assertEqual(self.client.metrics()[QUEUED], 9)
        for wire in wires:
            wire.close()

    def test_a_write_whose_client_has_gone_is_still_made(self):
        self.wire().send(request_bytes("PUT", "/v1/maps/b", noise(512))).close()
        eventually(lambda: self.client.call("GET", "/v1/maps/b").status == 200)
