"""Each client holds the same conversation, and must be told the same."""
import json
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import PATIENCE, ServerTest, encode
from test_scenes import expected_part

CAVE = "/v1/maps/cave"
TRIP = {"from": [0, 0], "to": [2, 0]}
ROWS = ["." * 1200] * 1000  # over 1 MiB, at which curl asks before sending
CONVERSATION = [
    ("PUT", CAVE, {"rows": ROWS}, 201, {"width": 1200, "version": 1}),
    ("GET", CAVE + "/tiles", None, 200, {"rows": ROWS}),
    ("POST", CAVE + "/path", TRIP, 200, {"path": [[0, 0], [1, 0], [2, 0]]}),
    ("POST", CAVE + "/fill", {"tiles": [[1, 0]]}, 200, {"changed": 1}),
    ("GET", CAVE + "/los?from=0,0&to=2,0", None, 200, {"visible": False}),
    ("HEAD", CAVE, None, 200, None),
    ("POST", CAVE + "/path", {**TRIP, "to": 7}, 422, {"error": {"field": "to"}}),
    ("POST", CAVE + "/path", " " * (5 << 20), 413, {"error": {"code": "too_large"}}),
    ("DELETE", CAVE, None, 204, None),
    ("GET", CAVE, None, 404, {"error": {"code": "no_such_map"}}),
]

FETCH = """
import { readFileSync } from "node:fs";
const words = process.argv.slice(1);
while (words.length > 0) {
  const [method, url, file] = words.splice(0, 3);
  const reply = await fetch(url, { method, body: file ? readFileSync(file) : undefined });
  console.log(await reply.text(), reply.status);
}
"""


def needs(*programs):
    missing = [program for program in programs if not shutil.which(program)]
    return unittest.skipIf(missing, f"not installed: {missing}")


def run(*command):
    direct = {name: value for name, value in os.environ.items() if "proxy" not in name.lower()}
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, env=direct)
    if done.returncode != 0:
        raise AssertionError(f"{command[0]} exited with {done.returncode}: {done.stderr}")
    return done.stdout


class Clients(ServerTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(self.client.call, "DELETE", CAVE)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.base = f"http://127.0.0.1:{self.server.port}"

    def save(self, name, body):
        file = self.folder / str(name)
        file.write_bytes(encode(body))
        return str(file)

    def requests(self):
        """Each one's method, URL, and the file of its body or ""."""
        return [(method, self.base + url, self.save(number, body) if body else "")
                for number, (method, url, body, _, _) in enumerate(CONVERSATION)]

    def assert_told(self, output):
        """A line for each reply: its body, a space and its status."""
        replies = [line.rsplit(" ", 1) for line in output.splitlines()]
        self.assertEqual([int(status) for _, status in replies], [row[3] for row in CONVERSATION])
        for (body, _), (method, url, _, _, want) in zip(replies, CONVERSATION):
            got = expected_part(want, json.loads(body) if body else None)
            self.assertTrue(got == want, f"{method} {url}: {body[:300]}")

    def check_curl(self, *options):
        words = []
        for method, url, file in self.requests():
            words += ["--next", "-sS", "-w", r" %{http_code}\n", *options, url]
            words += ["--head", "-o", os.devnull] if method == "HEAD" else ["-X", method]
            words += ["--data-binary", "@" + file] if file else []
        self.assert_told(run("curl", *words[1:]))

    @needs("curl")
    def test_curl(self):
        self.check_curl()

    @needs("curl")
    def test_curl_offering_http2(self):
        if "HTTP2" not in run("curl", "--version"):
            self.skipTest("this curl has no HTTP/2")
        self.check_curl("--http2")

    @needs("curl")
    def test_curl_in_http_1_0(self):
        self.check_curl("--http1.0")

    @needs("node")
    def test_node_fetch(self):
        words = sum(self.requests(), ())
        self.assert_told(run("node", "--input-type=module", "-e", FETCH, *words))

    @needs("java", "javac")
    def test_java_http_client(self):
        words = sum(self.requests(), ())
        self.assert_told(run("java", Path(__file__).with_name("Send.java"), *words))

    def test_python_http_client(self):
        replies = [self.client.call(*row[:3]) for row in CONVERSATION]
        self.assert_told("".join(f"{each.body.decode()} {each.status}\n" for each in replies))

    @needs("ab")
    def test_ab(self):
        self.client.ok("PUT", CAVE, {"width": 9, "height": 9})
        size = len(self.client.call("POST", CAVE + "/path", TRIP).body)
        for options, kept_alive in [((), None), (("-k",), "500")]:
            output = run("ab", "-n", "500", "-c", "8", "-p", self.save("trip", TRIP), *options,
                         f"{self.base}{CAVE}/path")
            report = dict(re.findall(r"^([\w -]+): +(\d+)", output, re.MULTILINE))
            want = {"Complete requests": "500", "Failed requests": "0", "Non-2xx responses": None,
                    "Document Length": str(size), "Keep-Alive requests": kept_alive}
            self.assertEqual({key: report.get(key) for key in want}, want)
