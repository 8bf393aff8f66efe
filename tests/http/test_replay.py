"""`tilepath replay` on files of scenes."""
import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import PATIENCE, PROGRAM, ROOT

MAKE = {"method": "PUT", "url": "/v1/maps/m", "body": {"rows": ["...", ".#."]}, "status": 201}
TRIP = {"method": "GET", "url": "/v1/maps/m/path?from=0,0&to=2,0"}


def replay(*files, stdin=None):
    return subprocess.run([PROGRAM, "replay", *files], input=stdin, capture_output=True,
                          encoding="utf-8", timeout=PATIENCE)


def scene(*calls, **fields):
    return json.dumps({"name": "trip", "calls": calls, **fields}) + "\n"


class Replay(unittest.TestCase):
    def play(self, text):
        return replay("-", stdin=text)

    def assert_agrees(self, text, calls):
        run = self.play(text)
        self.assertEqual((run.returncode, run.stdout, run.stderr),
                         (0, f"{calls} passed, 0 failed\n", ""))

    def test_every_scene_agrees(self):
        files = sorted((ROOT / "proto" / "scenes").glob("*.jsonl"))
        calls = sum(len(json.loads(line)["calls"])
                    for file in files for line in file.read_bytes().splitlines())
        run = replay(*files)
        self.assertEqual((run.returncode, run.stdout), (0, f"{calls} passed, 0 failed\n"))

    def test_one_altered_value_is_found(self):
        lines = (ROOT / "proto" / "scenes" / "core.jsonl").read_bytes().splitlines()
        scenes = [json.loads(line) for line in lines]
        number, call = next((number, call) for number, call in enumerate(scenes[2]["calls"])
                            if "count" in call.get("expect", {}))
        count = call["expect"]["count"]
        call["expect"]["count"] += 1
        run = self.play("\n".join(map(json.dumps, scenes)))
        self.assertEqual(run.returncode, 1)
        where, difference, tally = run.stdout.splitlines()
        self.assertIn(f'-:3: scene "{scenes[2]["name"]}", call {number}: POST {call["url"]}', where)
        self.assertEqual(difference, f"  reply.count: expected {count + 1}, got {count}")
        self.assertTrue(tally.endswith(" passed, 1 failed"))

    def test_each_kind_of_difference(self):
        for call, difference in [
            ({"expect": {"path": [[0, 0], [1, 1], [2, 0]]}}, "reply.path[1][1]: expected 1, got 0"),
            ({"expect": {"path": [[0, 0]]}}, "reply.path[1]: expected nothing, got [1,0]"),
            ({"expect": {"end": [2, 0, 7]}}, "reply.end[2]: expected 7, got nothing"),
            ({"expect": {"reason": "x"}}, 'reply.reason: expected "x", got nothing'),
            ({"expect": {"truncated": 0}}, "reply.truncated: expected 0, got false"),
            ({"expect": {"version": True}}, "reply.version: expected true, got 1"),
            ({"expect": {"version": None}}, "reply.version: expected null, got 1"),
            ({"expect": {"end": {}}}, "reply.end: expected {}, got [2,0]"),
            ({"method": "HEAD", "expect": {"version": 1}}, 'reply: expected {"version":1}, got no'),
            ({"status": 404}, 'status: expected 404, got 200 {"'),
            ({"url": "/v1/maps/x"}, 'status: expected 2xx, got 404 {"error":{"code":"no_such_map"'),
        ]:
            with self.subTest(difference):
                run = self.play(scene(MAKE, {**TRIP, **call}))
                self.assertEqual(run.returncode, 1)
                self.assertIn("\n  " + difference, run.stdout)

    def test_a_file_as_people_save_it(self):
        text = "\ufeff" + scene(MAKE, TRIP) + " \n" + scene(MAKE) + "\n\n"
        self.assert_agrees(text.replace("\n", "\r\n"), 3)
        self.assert_agrees(text.rstrip(), 3)

    def test_a_call_on_its_own_line_continues_the_scene(self):
        self.assert_agrees(scene(MAKE) + json.dumps({**TRIP, "expect": {"reason": None}}), 2)

    def test_headers_and_bodies_are_sent_as_given(self):
        carve = {"method": "POST", "url": "/v1/maps/m/carve"}
        self.assert_agrees(scene(
            {**MAKE, "body": '{"width": 2, "height": 2}'},
            {**MAKE, "headers": {"if-none-match": "*"}, "status": 412},
            {**MAKE, "headers": {"Content-Length": "999"}, "status": 400},
            {**carve, "body": {"tiles": [[0, 0]], "if_version": 2**53 - 1}, "status": 409},
            {**carve, "body": {"tiles": [[0, 0]], "if_version": 2**53}, "status": 422},
            {**carve, "body": " " * (4 << 20) + "{}", "status": 413},
            {**carve, "body_hex": b'{"tiles": [[0, 0]]}'.hex(), "expect": {"changed": 0}},
        ), 7)

    def test_flags_hold_for_their_scene_alone(self):
        far = {**TRIP, "url": TRIP["url"] + "&max_steps=5000"}
        self.assert_agrees(scene(MAKE, {**far, "status": 422}, flags={"max_steps": 4096})
                           + scene(MAKE, far), 4)

    def test_the_sum_of_budgets_follows_max_steps_unless_it_is_given(self):
        batch = {"method": "POST", "url": "/v1/maps/m/batch",
                 "body": {"queries": [{"query": "tile", "at": [0, 0], "max_steps": 5000}] * 1024}}
        refused = {**batch, "status": 422}
        self.assert_agrees(
            scene(MAKE, refused) + scene(MAKE, batch, flags={"max_steps": 5000})
            + scene(MAKE, refused, flags={"max_steps": 5000, "max_request_steps": 5119999}), 6)

    def test_a_bad_line_is_named(self):
        for line, cause in [
            (scene(MAKE)[:-9], "not JSON"),
            (scene(MAKE).strip() + " x\n", "not JSON"),
            ("[]\n", "must be a scene"),
            ('{"calls": []}\n', '"name"'),
            (scene(MAKE, 7), '"method" and "url", each one line of text (call 1)'),
            (scene({**TRIP, "url": "/v1\r\nA: b"}), '"url"'),
            (scene({**TRIP, "status": "200"}), '"status"'),
            (scene({**TRIP, "expect": [1]}), '"expect"'),
            (scene({**TRIP, "headers": {"A": 1}}), '"headers"'),
            (scene({**TRIP, "body_hex": "abc"}), '"body_hex"'),
            (scene({**TRIP, "as_version": 2}), '"as_version"'),
            (scene({**MAKE, "body": "{}\0x"}), "\\u0000"),
            (scene(flags={"history": -1}), '"history"'),
        ]:
            with self.subTest(cause):
                run = self.play(scene(MAKE) + "\n" + line)
                self.assertEqual(run.returncode, 2)
                self.assertIn("tilepath: -:3: ", run.stderr)
                self.assertIn(cause, run.stderr)

    def test_a_file_that_cannot_be_read_outweighs_a_difference(self):
        with tempfile.TemporaryDirectory() as folder:
            empty = Path(folder, "empty")
            empty.touch()
            for file in (empty, Path(folder, "missing"), Path(folder)):
                run = replay(file, "-", stdin=scene(TRIP))
                self.assertEqual(run.returncode, 2)
                self.assertIn(str(file), run.stderr)
                self.assertIn("0 passed, 1 failed", run.stdout)

    @unittest.skipIf(os.environ.get("SANITIZE"), "a sanitizer needs more memory than the limit")
    def test_a_scene_far_larger_than_memory(self):
        edits = "".join(json.dumps({"method": "POST", "url": f"/v1/maps/m/{op}",
                                    "body": '{"tiles": [[0, 0]]}' + " " * 1000,
                                    "expect": {"changed": 1}}) + "\n" for op in ("fill", "carve"))
        run = subprocess.run(["sh", "-c", 'ulimit -d 8192; exec "$0" replay -', PROGRAM],
                             input=scene(MAKE) + edits * 20_000, capture_output=True, text=True,
                             timeout=PATIENCE)
        self.assertEqual((run.stdout, run.stderr), ("40001 passed, 0 failed\n", ""))

    def test_usage(self):
        self.assertEqual([replay(*flags).returncode for flags in ([], ["--x"], ["--help"])],
                         [2, 2, 0])
