"""--max-memory, and what clients can make the server hold."""

from harness import MAPS, REQUESTS, OwnServerTest, encode, eventually, noise, request_bytes

MIB = 1024 * 1024
TINY = {"width": 2, "height": 2}
HEALTH = request_bytes("GET", "/healthz")


def announce(size):
    return request_bytes("PUT", "/v1/maps/upload",
                         headers=f"Expect: 100-continue\r\nContent-Length: {size}\r\n")


class Memory(OwnServerTest):
    def fill(self, prefix, body):
        """Makes maps until one is refused, and returns that one's URL."""
        body = encode(body)
        for count in range(20000):
            url = f"/v1/maps/{prefix}{count}"
            reply = self.client.call("PUT", url, body)
            if reply.status != 201:
                error = self.assert_refused(reply, 507, "out_of_space")
                self.assertIn("--max-memory", error["message"])
                self.assertEqual(self.client.call("GET", url).status, 404)
                return url
        self.fail("nothing was refused")

    def edit(self, url, times):
        for turn in range(times):
            self.client.ok("POST", url + "/paint", {"rect": [0, 0, 256, 256], "cost": 2 + turn % 7})

    def test_a_full_server_refuses_writes_and_goes_on_answering(self):
        self.start("--max-memory", "4", "--threads", "2")
        self.client.ok("PUT", "/v1/maps/a", noise(256))
        self.edit("/v1/maps/a", 3)
        self.client.ok("GET", "/v1/maps/a/tile?at=0,0&version=1")
        refused = self.fill("b", noise(300))
        self.assert_refused(self.client.call("GET", "/v1/maps/a/tile?at=0,0&version=3"), 410,
                            "version_gone")
        self.fill("c", TINY)
        self.fill("d", {"copy_of": "a"})
        self.assertAlmostEqual(self.client.metrics()[MAPS], 3.5 * MIB, delta=4096)

        before = self.client.ok("GET", "/v1/maps/a")
        self.assert_refused(self.client.call("POST", "/v1/maps/a/fill", {"rect": [0, 0, 9, 9]}),
                            507, "out_of_space")
        self.assertEqual(self.client.ok("GET", "/v1/maps/a"), before)
        queries = [{"query": "fov", "from": [9, 9], "radius": 9}] * 50
        self.assertEqual(len(self.client.ok("POST", "/v1/maps/a/batch",
                                            {"queries": queries})["results"]), 50)
        self.client.ok("POST", "/v1/maps/a/field", {"sources": [[x, 128] for x in range(9)]})
        self.assertEqual(self.client.call("DELETE", "/v1/maps/nothing").status, 404)
        for count in range(4):
            self.client.ok("DELETE", f"/v1/maps/b{count}")
        self.client.ok("PUT", refused, noise(300))

    def test_edits_go_on_for_ever_at_the_cost_of_history(self):
        self.start("--max-memory", "2", "--history", "1000")
        self.client.ok("PUT", "/v1/maps/a", noise(256))
        self.edit("/v1/maps/a", 200)
        self.assertLessEqual(self.client.metrics()[MAPS], 2 * MIB)
        self.assertEqual([self.client.call("GET", f"/v1/maps/a/tile?at=0,0&version={n}").status
                          for n in (1, 200)], [410, 200])

    def test_a_body_that_can_never_fit_is_refused_unsent_and_costs_no_history(self):
        self.start("--max-memory", "8")
        self.client.ok("PUT", "/v1/maps/a", noise(256))
        self.edit("/v1/maps/a", 1)
        self.assert_refused(self.wire().send(announce(8 * MIB)).reply(), 507, "out_of_space")
        self.client.ok("GET", "/v1/maps/a/tile?at=0,0&version=1")
        self.client.ok("PUT", "/v1/maps/b", encode(TINY).ljust(7 * MIB))

    def test_a_long_search_counts_as_its_requests_memory(self):
        self.start("--max-memory", "16", "--max-steps", "1048576")
        self.client.ok("PUT", "/v1/maps/a", {"width": 2048, "height": 2048})
        url = "/v1/maps/a/path?from=0,0&algorithm=dijkstra&max_steps=1048576&to="
        self.assert_refused(self.client.call("GET", url + "2047,2047"), 507, "out_of_space")
        self.assertEqual(self.client.ok("GET", url + "9,0")["cost"], 90)
        eventually(lambda: self.client.metrics()[REQUESTS] < MIB)

    def test_small_chunks_add_up(self):
        self.start("--max-memory", "2")
        head = request_bytes("PUT", "/v1/maps/a", headers="Transfer-Encoding: chunked\r\n")
        wire = self.wire().send(head + (b"400\r\n" + b" " * 1024 + b"\r\n") * 2048)
        self.assert_refused(wire.reply(), 507, "out_of_space")

    def test_uploads_wait_for_each_other_and_cannot_starve_queries(self):
        self.start("--max-memory", "16", "--request-timeout", "600")
        self.client.ok("PUT", "/v1/maps/a", TINY)
        holders = []
        for size in (4 * MIB, MIB, MIB // 4, MIB // 8):
            while (reply := (wire := self.wire()).send(announce(size)).reply()).status == 100:
                holders.append(wire)
                held = self.client.metrics()[REQUESTS]
                wire.send(b" " * (size - 1))
                eventually(lambda: self.client.metrics()[REQUESTS] >= held + size - 16384)
            self.assert_refused(reply, 503, "busy")
        self.assertLessEqual(self.client.metrics()[REQUESTS], 16 * MIB)
        self.client.ok("POST", "/v1/maps/a/path", {"from": [0, 0], "to": [1, 1]})
        self.client.ok("POST", "/v1/maps/a/fill", {"tiles": [[0, 0]]})
        for wire in holders:
            wire.close()
        eventually(lambda: self.client.metrics()[REQUESTS] < MIB)
        self.client.ok("PUT", "/v1/maps/b", encode(TINY).ljust(15 * MIB))

    def test_replies_that_nobody_reads_stay_within_the_limit_and_time_out(self):
        self.start("--max-memory", "24", "--idle-timeout", "2")
        self.client.ok("PUT", "/v1/maps/a", {"width": 2000, "height": 2000})
        wires = [self.wire().send(request_bytes("GET", "/v1/maps/a/tiles") * 2000)
                 for _ in range(12)]

        def all_are_dropped():
            figures = self.client.metrics()
            self.assertLessEqual(figures[REQUESTS] + figures[MAPS], 25 * MIB)
            return (figures["tilepath_connections_accepted_total"] > len(wires)
                    and figures["tilepath_connections"] == 1)

        eventually(all_are_dropped)
        self.client.ok("DELETE", "/v1/maps/a")
        eventually(lambda: (now := self.client.metrics())[MAPS] == 0 and now[REQUESTS] < 65536)

    def test_ten_thousand_idle_connections_hold_no_buffers(self):
        count = 10000
        self.allow_files(count + 100)
        self.start("--max-memory", "4", "--threads", "2")
        wires = [self.wire() for _ in range(count)]
        for _ in range(2):
            for wire in wires:
                wire.send(HEALTH)
            self.assertEqual({wire.reply().status for wire in wires}, {200})
        figures = self.client.metrics()
        self.assertEqual(figures["tilepath_connections"], count + 1)
        self.assertLess(figures[REQUESTS], MIB)
