"""Each side of each size limit."""
from harness import ServerTest, encode, request_bytes, run

HEAD = 16 * 1024
MIB = 1024 * 1024
TILE = {"at": [0, 0]}
CHUNKED = "Transfer-Encoding: chunked\r\n"


def padded(body, size):
    return encode(body).ljust(size)


class Bytes(ServerTest):
    def setUp(self):
        super().setUp()
        self.map = self.make_map({"width": 8, "height": 8})

    def test_request_line(self):
        def ask(size):
            line = b"GET /healthz?_=".ljust(size - len(" HTTP/1.1"), b"x") + b" HTTP/1.1"
            return self.wire().send(line + b"\r\nHost: localhost\r\n\r\n").reply()

        self.assertEqual(ask(HEAD).status, 200)
        self.assert_refused(ask(HEAD + 1), 414, "too_large")
        self.assert_refused(self.wire().send(b"GET /" + b"x" * MIB).reply(), 414, "too_large")

    def test_headers(self):
        def ask(size):
            headers = b"Host: localhost\r\n" + b"A: b\r\n" * 1000 + b"C: "
            headers = headers.ljust(size - 2, b"x") + b"\r\n"
            return self.wire().send(b"GET /healthz HTTP/1.1\r\n" + headers + b"\r\n").reply()

        self.assertEqual(ask(HEAD).status, 200)
        self.assert_refused(ask(HEAD + 1), 431, "too_large")

    def test_trailers_and_chunk_extensions(self):
        head = request_bytes("POST", self.map + "/tile", headers=CHUNKED)
        self.assert_refused(self.wire().send(head + b"0\r\n" + b"A: b\r\n" * HEAD).reply(), 431,
                            "too_large")
        self.assert_refused(self.wire().send(head + b"1;" + b"x" * HEAD).reply(), 413, "too_large")

    def test_body(self):
        self.client.ok("POST", self.map + "/tile", padded(TILE, 4 * MIB))
        # This client sends it all before it reads, and must still get the refusal.
        reply = self.client.call("POST", self.map + "/tile", padded(TILE, 4 * MIB + 1))
        self.assertIn(str(4 * MIB), self.assert_refused(reply, 413, "too_large")["message"])

    def test_chunked_body(self):
        start = (request_bytes("POST", self.map + "/tile", headers=CHUNKED)
                 + b"%x\r\n%s\r\n" % (4 * MIB, padded(TILE, 4 * MIB)))
        self.assertEqual(self.wire().send(start + b"0\r\n\r\n").reply().status, 200)
        self.assert_refused(self.wire().send(start + b"1\r\n").reply(), 413, "too_large")

    def test_put_body(self):
        self.client.ok("PUT", self.map, padded({"width": 2, "height": 2}, 128 * MIB))
        for expect in ("", "Expect: 100-continue\r\n"):
            headers = f"{expect}Content-Length: {128 * MIB + 1}\r\n"
            wire = self.wire().send(request_bytes("PUT", self.map, headers=headers))
            self.assert_refused(wire.reply(), 413, "too_large")

    def test_json_values(self):
        def ask(values):
            return self.client.call("POST", self.map + "/tile", {"at": [0] * (values - 2)})

        self.assert_refused(ask(262144), 422, "invalid_field", field="at")
        self.assert_refused(ask(262145), 413, "too_large")

    def test_json_depth(self):
        def ask(depth):
            nest = "[" * (depth - 1) + "]" * (depth - 1)
            return self.client.call("POST", self.map + "/tile", '{"at":%s}' % nest)

        self.assert_refused(ask(16), 422, "invalid_field")
        self.assert_refused(ask(17), 413, "too_large")

    def test_reply(self):
        def ask(count):
            queries = [{"query": "overlap", "box": [-100064, -100064, -100000, -100000]}] * count
            return self.client.call("POST", self.map + "/batch", {"queries": queries})

        one = len(ask(1).body)
        each = len(ask(2).body) - one
        most = 1 + (32 * MIB - one) // each
        self.assertEqual(len(ask(most).body), one + (most - 1) * each)
        self.assert_refused(ask(most + 1), 422, "over_limit", limit=32 * MIB)


class Counts(ServerTest):
    def test_listed_tiles(self):
        url = self.make_map({"width": 256, "height": 256}) + "/edits"
        edits = [{"op": "fill", "tiles": [[x, y] for x in range(256)]} for y in range(256)]
        over = edits + [{"op": "carve", "tiles": [[0, 0]]}]
        self.assert_refused(self.client.call("POST", url, {"edits": over}), 422, "over_limit",
                            limit=65536)
        self.assertEqual(self.client.ok("POST", url, {"edits": edits})["changed"], 65536)

    def test_edited_area(self):
        url = self.make_map({"width": 1024, "height": 1024}) + "/edits"
        edits = [{"op": "fill", "rect": [-5, -5, 2000, 2000]}] * 64
        over = edits + [{"op": "carve", "rect": [0, 0, 1, 1]}]
        self.assert_refused(self.client.call("POST", url, {"edits": over}), 422, "over_limit",
                            limit=67108864)
        self.assertEqual(self.client.ok("POST", url, {"edits": edits})["version"], 2)

    def test_edits_and_queries_in_one_request(self):
        url = self.make_map({"width": 8, "height": 8})
        for route, field, item in (("/edits", "edits", {"op": "fill", "tiles": [[0, 0]]}),
                                   ("/batch", "queries", {"query": "tile", **TILE})):
            for count in (0, 1024):
                self.client.ok("POST", url + route, {field: [item] * count})
            self.assert_refused(self.client.call("POST", url + route, {field: [item] * 1025}),
                                422, "invalid_field", field=field)

    def test_each_range_of_a_query(self):
        url = self.make_map({"width": 8, "height": 8})
        start, trip = {"from": [0, 0]}, {"from": [0, 0], "to": [1, 1]}
        moves = [[x, y] for x in range(1, 12) for y in range(3)]

        def points(count):
            return [[1, 1]] * count

        for query, others, field, make, least, most in (
                ("path", start, "goals", points, 1, 1024),
                ("path", trip, "blocked", points, None, 4096),
                ("path", trip, "size", int, 1, 16),
                ("path", trip, "max_path", int, 1, 65536),
                ("path", {**trip, "algorithm": "astar"}, "weight_percent", int, 100, 10000),
                ("path", {**trip, "algorithm": "bfs"}, "moves", lambda n: moves[:n], 1, 32),
                ("path", {**trip, "algorithm": "bfs"}, "moves", lambda n: [[n, 1]], -16, 16),
                ("field", {}, "sources", points, 1, 1024),
                ("path", trip, "within", int, 1, 1024),
                ("path", trip, "avoid", lambda n: [{"rect": [0] * 4, "add": 1}] * n, None, 256),
                ("flood", start, "only", points, None, 4096),
                ("field", {"sources": [[0, 0]]}, "source_costs", lambda n: [n], 0, 1000000),
                ("verify", {}, "path", points, 1, 65536),
                ("fov", start, "radius", int, 0, 1024),
                ("fov", {}, "observers", lambda n: [{**start, "radius": 1}] * n, None, 1024)):
            for edge, beyond in ((most, 1), (least, -1))[:1 if least is None else 2]:
                with self.subTest(field=field, edge=edge):
                    self.client.ok("POST", f"{url}/{query}", {**others, field: make(edge)})
                    reply = self.client.call("POST", f"{url}/{query}",
                                             {**others, field: make(edge + beyond)})
                    self.assertIn(field, self.assert_refused(reply, 422, "invalid_field")["field"])

    def test_name_and_pages(self):
        url = self.make_map({"width": 8, "height": 8}, "n" * 64)
        self.assert_refused(self.client.call("GET", url + "n"), 422, "invalid_field", field="name")
        for page in ("/v1/maps?limit=", url + "/changes?since=1&limit="):
            self.assertEqual([self.client.call("GET", f"{page}{limit}").status
                              for limit in (0, 1, 1000, 1001)], [422, 200, 200, 422])

    def test_coordinates(self):
        url = self.make_map({"width": 8, "height": 8}) + "/tile"
        for space, limit in (("tiles", 10**6), ("world", 10**9)):
            self.client.ok("POST", url, {"at": [limit, -limit], "space": space})
            reply = self.client.call("POST", url, {"at": [0, -limit - 1], "space": space})
            self.assert_refused(reply, 422, "invalid_field")

    def test_side(self):
        url = self.make_map({"width": 4096, "height": 4096})
        self.assert_refused(self.client.call("PUT", url, {"width": 4097, "height": 1}), 422,
                            "invalid_field", field="width")


def batch_of(*budgets):
    return {"queries": [{"query": "tile", "at": [0, 0], "max_steps": steps} for steps in budgets]}


class DefaultBudgets(ServerTest):
    def test_one_query(self):
        url = self.make_map({"width": 600, "height": 600}) + "/flood?from=0,0&list=false"
        self.assertEqual(self.client.ok("GET", url)["steps"], 4096)
        self.assertEqual(self.client.ok("GET", url + "&max_steps=262144")["steps"], 262144)
        self.assert_refused(self.client.call("GET", url + "&max_steps=262145"), 422, "over_limit",
                            field="max_steps", limit=262144)

    def test_their_sum(self):
        url = self.make_map({"width": 1, "height": 1}) + "/batch"
        for budgets in ([262144] * 16, [None] * 1024):
            self.assertEqual(len(self.client.ok("POST", url, batch_of(*budgets))["results"]),
                             len(budgets))
        for budgets in ([262144] * 16 + [1], [None] * 1023 + [4097]):
            error = self.assert_refused(self.client.call("POST", url, batch_of(*budgets)), 422,
                                        "over_limit", field="queries", limit=1024 * 4096)
            self.assertRegex(error["message"], "sum to 4194305 .* split .* --max-steps")

    def test_they_are_stated(self):
        limits = self.client.ok("GET", "/v1")["limits"]
        self.assertEqual((limits["max_steps"], limits["max_request_steps"]), (262144, 1024 * 4096))
        self.assertIn(f"(default: {limits['max_steps']})", run("serve", "--help").stdout)


class Flags(ServerTest):
    flags = ("--max-steps", "5000", "--max-tiles=10000")

    def test_max_tiles(self):
        url = self.make_map({"width": 100, "height": 100})
        for body in ({"width": 100, "height": 101}, {"rows": ["." * 101] * 100}):
            self.assert_refused(self.client.call("PUT", url, body), 422, "over_limit", limit=10000)

    def test_max_steps(self):
        url = self.make_map({"width": 100, "height": 100}) + "/flood?from=0,0&list=false"
        self.assertEqual(self.client.ok("GET", url)["steps"], 4096)
        self.assertEqual(self.client.ok("GET", url + "&max_steps=5000")["steps"], 5000)
        self.assert_refused(self.client.call("GET", url + "&max_steps=5001"), 422, "over_limit",
                            limit=5000)

    def test_a_batch_may_give_every_query_the_highest_budget(self):
        url = self.make_map({"width": 1, "height": 1}) + "/batch"
        reply = self.client.ok("POST", url, batch_of(*[5000] * 1024))
        self.assertEqual(len(reply["results"]), 1024)

    def test_they_are_stated(self):
        limits = self.client.ok("GET", "/v1")["limits"]
        self.assertEqual((limits["max_steps"], limits["max_tiles"]), (5000, 10000))
        self.assertEqual(limits["max_request_steps"], 1024 * 5000)
