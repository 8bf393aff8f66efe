"""Recordings of other releases and engines. The fixture was recorded by release 1.0.0."""
import json
import re
import unittest

from harness import ROOT, run
from test_replay import MAKE, TRIP, replay

FIXTURE = ROOT / "tests" / "http" / "recordings" / "release-1.0.0.jsonl"


def this_build():
    release, engine = re.findall(r"\d[^\s)]*", run("--version").stdout)
    return {"release": release, "engine": int(engine)}


def results_of(calls):
    for call in calls:
        reply = call.get("expect", {})
        yield from (result for result in reply.get("results", [reply]) if "status" in result)


def shortest_results(calls, status):
    return [each for each in results_of(calls) if "engine" in each and each["status"] == status]


def refusal(call, status, code):
    return {**call, "status": status, "expect": {"error": {"code": code}}}


class OldRecordings(unittest.TestCase):
    def setUp(self):
        self.start, *self.calls = map(json.loads, FIXTURE.read_text().splitlines())
        self.same = this_build()
        self.other_engine = {**self.same, "engine": self.same["engine"] + 1}

    def play(self, calls, recorded):
        lines = [{**self.start, "recorded": recorded}, *calls]
        return replay("-", stdin="".join(json.dumps(line) + "\n" for line in lines))

    def assert_agrees(self, calls, recorded=None):
        played = self.play(calls, recorded or self.other_engine)
        self.assertEqual((played.stdout, played.returncode),
                         (f"{len(calls)} passed, 0 failed\n", 0))
        return played

    def assert_differs(self, calls, where, recorded=None):
        played = self.play(calls, recorded or self.other_engine)
        self.assertEqual(played.returncode, 1)
        self.assertIn(where + ": expected", played.stdout)

    def assert_compared(self, result, name):
        """Alters one field of the fixture, for one replay."""
        true = result[name]
        result[name] = "altered"
        self.assert_differs(self.calls, "." + name)
        result[name] = true

    def test_release_1_0_0_replays(self):
        played = replay(FIXTURE)
        self.assertEqual((played.stdout, played.returncode),
                         (f"{len(self.calls)} passed, 0 failed\n", 0))

    def test_a_precondition_that_1_0_0_ignored_stays_ignored(self):
        delete = {"method": "DELETE", "url": MAKE["url"], "headers": {"If-None-Match": "*"},
                  "status": 204}
        self.assert_agrees([MAKE, delete], self.start["recorded"])
        self.assert_differs([MAKE, delete], "status", self.same)

    def test_its_budgets_keep_their_limit(self):
        flood, = (call for call in self.calls if call["url"].endswith("/flood"))
        self.assertEqual(flood["expect"]["error"]["limit"], 4096)
        del self.start["flags"]
        self.assert_differs(self.calls, "status")

    def test_replies_may_gain_fields(self):
        for call in self.calls:
            reply = call["expect"]
            for part in (reply, *reply.get("results", []), *reply.get("maps", [])):
                for name in ("opaque", "truncated", "origin"):
                    part.pop(name, None)
        self.assert_agrees(self.calls)

    def test_another_engine_may_count_and_trace_differently(self):
        for result in shortest_results(self.calls, "found"):
            result.update(steps=result["steps"] + 7, trace=[], engine=self.other_engine["engine"])
        for result in shortest_results(self.calls, "exhausted"):
            result.update(path=[[0, 0]], cost=1)
        self.assertIn("recorded with engine", self.assert_agrees(self.calls).stderr)

    def test_the_budget_may_suffice_on_one_engine_only(self):
        for result in shortest_results(self.calls, "found"):
            result.update(status="exhausted", end=[0, 0])
        self.assert_agrees(self.calls)
        found = next(call for call in self.calls if call["expect"].get("truncated"))
        found["expect"]["status"] = "found"
        found["body"] = {**json.loads(found["body"]), "max_steps": 1}
        self.assert_agrees(self.calls)
        self.assert_compared(found["expect"], "hash")

    def test_the_same_engine_is_compared_in_full(self):
        for name, value in (("steps", 4000), ("status", "exhausted"), ("trace", [])):
            trip = {**TRIP, "expect": {"status": "found", "engine": self.same["engine"],
                                       name: value}}
            self.assert_differs([MAKE, trip], "." + name, {**self.same, "release": "0.9.0"})
            self.assert_agrees([MAKE, trip])

    def test_a_wrong_answer_of_shortest_is_reported(self):
        # A trip that nearly used up its budget need not fit on this engine.
        short = [each for each in shortest_results(self.calls, "found") if each["steps"] < 500]
        self.assertTrue(short)
        for result in short:
            for name in {"status", "path", "cost", "end", "waypoints", "hash"} & set(result):
                self.assert_compared(result, name)
        for result in shortest_results(self.calls, "unreachable"):
            for name in {"reason", "path", "cost"} & set(result):
                self.assert_compared(result, name)

    def test_an_answer_before_any_search_takes_no_steps_on_any_engine(self):
        for reason in ("start_blocked", "goal_blocked"):
            result = next(each for each in results_of(self.calls)
                          if each.get("reason") == reason and "path" not in each)
            self.assert_compared(result, "steps")
        result["status"] = "exhausted"
        del result["reason"]
        self.assert_differs(self.calls, ".status")

    def test_other_queries_are_compared_in_full(self):
        others = [result for result in results_of(self.calls) if "engine" not in result]
        self.assertEqual({each["status"] for each in others}, {"found", "exhausted", "complete"})
        for result in others:
            for name in {"steps", "trace", "path"} & set(result):
                self.assert_compared(result, name)

    def test_another_engine_may_move_a_crowd_differently(self):
        crowd = {"units": [{"at": [0, 0], "to": [2, 0]}]}
        result = {"status": "complete", "steps": 999999, "engine": self.same["engine"],
                  "units": [{"status": "stuck", "path": [[0, 0], [0, 1]], "memory": 1}]}
        for route, body, expect in (
                ("crowd", crowd, result),
                ("batch", {"queries": [{"query": "crowd", **crowd}]}, {"results": [result]})):
            call = {"method": "POST", "url": "/v1/maps/m/" + route, "body": body, "expect": expect}
            self.assert_agrees([MAKE, call])
            self.assert_differs([MAKE, call], ".steps", self.same)
            result["units"].append({})
            self.assert_differs([MAKE, call], ".units[1]")
            result["units"].pop()

    def test_a_batch_must_have_as_many_results(self):
        batch = next(call["expect"] for call in self.calls if "results" in call["expect"])
        batch["results"].append(batch["results"][0])
        self.assert_differs(self.calls, f".results[{len(batch['results']) - 1}]")

    def test_a_reply_of_shortest_may_be_too_long_on_one_engine_only(self):
        too_long = {"status": 422, "expect": {"error": {"code": "over_limit", "limit": 32 << 20}}}
        self.assert_agrees([MAKE, {**TRIP, **too_long}])
        self.assert_differs([MAKE, {**TRIP, **too_long}], "status", self.same)
        self.assert_differs([MAKE, {**TRIP, **too_long, "url": TRIP["url"] + "&algorithm=astar"}],
                            "status")

    def test_a_request_that_has_become_valid_is_not_carried_out(self):
        fill = {"method": "POST", "url": "/v1/maps/m/fill", "body": {"tiles": [[0, 0]]}}
        calls = [MAKE, refusal(fill, 422, "invalid_field"), refusal(MAKE, 422, "invalid_field"),
                 refusal(TRIP, 404, "no_such_route"), refusal(MAKE, 422, "bad_map_file"),
                 refusal(MAKE, 413, "too_large"),
                 {**TRIP, "expect": {"status": "found", "version": 1}}]
        for recorded in (self.other_engine, {**self.same, "release": "0.9.0"}):
            self.assertIn("-:3: this request was refused",
                          self.assert_agrees(calls, recorded).stderr)
        self.assert_differs(calls, "status", self.same)

    def test_other_refusals_are_compared(self):
        self.assert_differs([MAKE, refusal(TRIP, 409, "hash_mismatch")], "status")
        error = next(call["expect"]["error"] for call in self.calls
                     if call["expect"].get("error", {}).get("field") == "from")
        self.assert_compared(error, "field")
