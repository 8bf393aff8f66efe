"""Crowds over HTTP. No test here expects a move that the rules leave to the engine."""
from harness import ServerTest

# One lane, of which only the first unit wants the far end.
LINE = [{"at": [0, 0], "to": [1090, 0]}, *({"at": [x, 0]} for x in range(1, 1024))]


class Crowds(ServerTest):
    def assert_apart(self, units):
        for positions in zip(*(unit["path"] for unit in units), strict=True):
            self.assertEqual(len(set(map(tuple, positions))), len(units))

    def test_it_has_no_get_form(self):
        reply = self.client.call("GET", self.make_map({"rows": ["."]}) + "/crowd")
        self.assert_refused(reply, 405, "method_not_allowed")
        self.assertEqual(reply.headers["allow"], "POST")

    def test_two_squads_swap_rooms(self):
        wall = "." * 8 + "#" * 6 + "." * 8
        url = self.make_map({"rows": [wall] * 3 + ["." * 22] * 2 + [wall] * 3})
        units = [{"at": [x, y], "to": [21 - x, y]} for x in (0, 1, 20, 21) for y in range(2, 6)]
        for _ in range(20):
            moved = self.client.ok("POST", url + "/crowd", {"units": units, "ticks": 16})["units"]
            self.assert_apart(moved)
            for unit, result in zip(units, moved, strict=True):
                self.assertEqual((result["path"][0], len(result["path"])), (unit["at"], 17))
                unit.update(at=result["path"][-1], memory=result["memory"])
        self.assertEqual([unit["at"] for unit in units], [unit["to"] for unit in units])
        self.assertEqual({result["status"] for result in moved}, {"arrived"})

    def test_a_worker_pushes_the_longest_line(self):
        url = self.make_map({"width": 1100, "height": 1})
        crowd = {"units": LINE, "ticks": 16}
        alone = self.client.ok("POST", url + "/crowd", crowd)
        self.assert_apart(alone["units"])
        self.assertGreater(alone["units"][-1]["path"][-1][0], 1023)
        batch = self.client.ok("POST", url + "/batch", {"queries": [{"query": "crowd", **crowd}]})
        self.assertEqual({**batch.pop("results")[0], **batch}, alone)
        self.assert_refused(self.client.call("POST", url + "/crowd", {**crowd, "ticks": 17}),
                            422, "over_limit", field="max_steps", limit=1024 * 4096)

    def test_a_batch_goes_on_after_a_long_reply(self):
        url = self.make_map({"width": 200, "height": 9})
        crowd = {"units": [{"at": [x, 0], "to": [x, 8]} for x in range(200)], "ticks": 64,
                 "max_steps": 1000}
        alone = self.client.ok("POST", url + "/crowd", crowd)
        batch = self.client.ok("POST", url + "/batch",
                               {"queries": [{"query": "crowd", **crowd}] * 3})
        self.assertEqual([{**result, **batch} for result in batch.pop("results")], [alone] * 3)

    def test_metrics_count_its_steps_and_its_exhaustion_once(self):
        url = self.make_map({"rows": ["." * 300, *["." + "#." * 149 + "."] * 9, "." * 300]})
        units = [{"at": [x, 0], "to": [299, 10]} for x in range(3)]
        before = self.client.metrics()
        reply = self.client.ok("POST", url + "/crowd", {"units": units, "max_steps": 1})
        after = self.client.metrics()
        self.assertEqual({unit["status"] for unit in reply["units"]}, {"exhausted"})
        for name, added in (("tilepath_query_steps_total", reply["steps"]),
                            ("tilepath_queries_exhausted_total", 1)):
            self.assertEqual(after[name] - before[name], added)
        self.assertTrue(any("/v1/maps/{name}/crowd" in name for name in after))
