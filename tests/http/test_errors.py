"""Bad requests get the contract's error and change nothing."""
from harness import ServerTest


class Errors(ServerTest):
    def setUp(self):
        super().setUp()
        self.map = self.make_map({"width": 8, "height": 8})

    def test_unknown_routes(self):
        for url in ("/v2/maps", "/v1/", "/v1/maps/", "/healthz/x", self.map + "/",
                    self.map + "/path/x", '/"\\' + "x" * 5000):
            with self.subTest(url[:30]):
                self.assert_refused(self.client.call("GET", url), 404, "no_such_route")
        error = self.assert_refused(self.client.call("POST", self.map + "/pth"), 404,
                                    "no_such_route")
        self.assertIn("/path", error["message"])

    def test_wrong_methods_are_told_the_right_ones(self):
        for method, url, allow in (("POST", "/healthz", "GET, HEAD"),
                                   ("DELETE", "/v1/maps", "GET, HEAD"),
                                   ("POST", self.map, "GET, HEAD, PUT, DELETE"),
                                   ("PATCH", self.map, "GET, HEAD, PUT, DELETE"),
                                   ("GET", self.map + "/carve", "POST"),
                                   ("GET", self.map + "/batch", "POST"),
                                   ("PUT", self.map + "/path", "GET, HEAD, POST")):
            with self.subTest(method=method, url=url):
                reply = self.client.call(method, url)
                self.assert_refused(reply, 405, "method_not_allowed")
                self.assertEqual(reply.headers["allow"], allow)

    def test_a_missing_map_on_every_route(self):
        shape = {"tiles": [[0, 0]]}
        for method, rest, body in (("GET", "", None), ("DELETE", "", None), ("GET", "/tiles", None),
                                   ("GET", "/changes?since=1", None), ("GET", "/tile?at=0,0", None),
                                   ("POST", "/carve", shape), ("POST", "/fill", shape),
                                   ("POST", "/paint", {**shape, "cost": 2}),
                                   ("POST", "/edits", {"edits": [{"op": "fill", **shape}]}),
                                   ("POST", "/flood", {"from": [0, 0]}),
                                   ("PUT", "", {"copy_of": "absent"})):
            with self.subTest(method=method, rest=rest):
                reply = self.client.call(method, "/v1/maps/absent" + rest, body)
                self.assertIn("absent", self.assert_refused(reply, 404, "no_such_map")["message"])
        self.assertEqual(len(self.client.ok("GET", "/v1/maps")["maps"]), 1)

    def test_names(self):
        size = {"width": 1, "height": 1}
        for name in ("a" * 64, "0", "A.b-c_d"):
            self.assertEqual(self.client.ok("GET", self.make_map(size, name))["name"], name)
        self.assertEqual(self.client.ok("GET", "/v1/maps/A%2Eb-c_d")["name"], "A.b-c_d")
        for name in ("a" * 65, "_a", "..", "a%20b", "a%2Fb", "a%00", "%C3%A9", "a%FF"):
            with self.subTest(name):
                self.assert_refused(self.client.call("PUT", "/v1/maps/" + name, size), 422,
                                    "invalid_field", field="name")

    def test_bad_json(self):
        for body in ("", "{", '{"from":[0,0]} x', b'{"\xff":1}'):
            with self.subTest(body):
                self.assert_refused(self.client.call("POST", self.map + "/flood", body), 400,
                                    "bad_json")

    def test_a_misspelt_field_is_told_the_real_one(self):
        for reply in (self.client.call("POST", self.map + "/flood", {"from": [0, 0], "sise": 1}),
                      self.client.call("GET", self.map + "/flood?from=0,0&sise=1")):
            error = self.assert_refused(reply, 422, "invalid_field", field="sise")
            self.assertIn("size", error["message"])

    def test_only_the_cache_buster_is_ignored(self):
        for url in ("/healthz", "/v1", "/v1/maps", self.map, self.map + "/tiles"):
            with self.subTest(url):
                self.assertEqual(self.client.call("GET", url + "?_=1").status, 200)
                self.assert_refused(self.client.call("GET", url + "?x=1"), 422, "invalid_field",
                                    field="x")
        self.assertEqual(self.client.call("DELETE", self.map + "?if_version=9").status, 422)
        self.assertEqual(self.client.call("DELETE", self.map + "?_=1").status, 204)

    def test_refused_writes_change_nothing(self):
        before = self.client.ok("GET", self.map)
        edits = [{"op": "fill", "rect": [0, 0, 4, 4]}, {"op": "fill", "center": [0, 0]}]
        self.assert_refused(self.client.call("POST", self.map + "/edits", {"edits": edits}), 422,
                            "invalid_field")
        self.assertEqual(self.client.call("PUT", self.map, {"rows": ["..", "."]}).status, 422)
        self.assert_refused(self.client.call("PUT", self.map + "?format=movingai", "type octile\n"),
                            422, "bad_map_file")
        self.assertEqual(self.client.ok("GET", self.map), before)

    def test_one_bad_query_refuses_the_batch(self):
        queries = [{"query": "tile", "at": [0, 0]}, {"query": "flood", "from": "3,4"}]
        self.assert_refused(self.client.call("POST", self.map + "/batch", {"queries": queries}),
                            422, "invalid_field", field="queries[1].from")
