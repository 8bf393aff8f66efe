"""The command line, starting, overload and stopping."""
import re
import signal
import socket
import time
import unittest

from harness import PATIENCE, ROOT, OwnServerTest, Wire, request_bytes, run

HEALTH = request_bytes("GET", "/healthz")


class CommandLine(unittest.TestCase):
    def test_help_and_version(self):
        for arguments, text in ((["--help"], "serve"), (["serve", "--help"], "--max-steps N"),
                                (["--version"], "tilepath 1."), (["serve", "--version"], "engine")):
            with self.subTest(arguments):
                result = run(*arguments)
                self.assertEqual((result.returncode, result.stderr), (0, ""))
                self.assertIn(text, result.stdout)

    def test_the_manual_has_every_flag(self):
        flags = re.findall(r"^  (--\S+) [A-Z]", run("serve", "--help").stdout, re.MULTILINE)
        manual = (ROOT / "docs/operations.md").read_text("utf-8")
        self.assertEqual(re.findall(r"^\| `(--[a-z-]+)` \|", manual, re.MULTILINE), flags)

    def test_mistakes_are_named(self):
        for arguments, text in (([], "Usage"), (["sevre"], '"sevre"'),
                                (["serve", "--prot", "1"], '"--prot"'),
                                (["serve", "8080"], '"8080"'),
                                (["serve", "--port"], "--port needs a value"),
                                (["serve", "--port="], "--port needs a value"),
                                (["serve", "--port", "65536"], "0 to 65535"),
                                (["serve", "--port", "-1"], "0 to 65535"),
                                (["serve", "--port", "80x"], '"80x"'),
                                (["serve", "--threads", "0"], "--threads"),
                                (["serve", "--max-steps", "4095"], "4096 to 1048576"),
                                (["serve", "--max-steps", "1048577"], "4096 to 1048576"),
                                (["serve", "--max-tiles", "16777217"], "--max-tiles"),
                                (["serve", "--history", "9" * 30], "--history")):
            with self.subTest(arguments):
                result = run(*arguments)
                self.assertEqual((result.returncode, result.stdout), (2, ""))
                self.assertIn(text, result.stderr)


class Variables(OwnServerTest):
    def test_they_stand_in_for_flags(self):
        self.start("--max-tiles", "77", prefix=(
            "env", "TILEPATH_MAX_STEPS=5000", "TILEPATH_MAX_TILES=99", "TILEPATH_HISTORY=",
            "TILEPATH_PORT=tcp://not-read-as-the-flag-is-given",
            "TILEPATH_ALLOW_ORIGIN=https://a.example, https://b.example"))
        limits = self.client.ok("GET", "/v1")["limits"]
        self.assertEqual((limits["max_steps"], limits["max_tiles"]), (5000, 77))
        self.assertEqual(limits["max_request_steps"], 1024 * 5000)
        self.assertEqual([self.client.call("GET", "/v1", None, {"Origin": f"https://{x}.example"})
                          .status for x in "abc"], [200, 200, 403])

    def test_a_bad_one_is_named(self):
        result = run("serve", "--port", "0", TILEPATH_MAX_MEMORY="2G")
        self.assertEqual(result.returncode, 2)
        self.assertIn("TILEPATH_MAX_MEMORY must be a whole number", result.stderr)


class Process(OwnServerTest):
    def signal_and_wait_until_it_stops_listening(self, number):
        self.server.process.send_signal(number)
        while True:
            try:
                socket.create_connection(("127.0.0.1", self.server.port)).close()
            except ConnectionError:
                return
            time.sleep(0.01)

    def test_greeting(self):
        self.start()
        self.assertEqual(self.server.greeting,
                         f"listening on http://127.0.0.1:{self.server.port}\n")

    def test_a_used_port_is_refused(self):
        self.start()
        result = run("serve", "--port", str(self.server.port), "--threads", "3")
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn(f"port {self.server.port}: address already in use", result.stderr)

    def test_a_signal_lets_requests_in_flight_finish(self):
        for number in (signal.SIGTERM, signal.SIGINT):
            with self.subTest(number.name):
                self.start("--threads", "2", "--request-timeout", str(PATIENCE))
                self.client.ok("PUT", "/v1/maps/a", {"width": 3000, "height": 3000})
                export = self.client.call("GET", "/v1/maps/a/tiles").body
                idle = self.wire()
                request = request_bytes("PUT", "/v1/maps/b", {"width": 900, "height": 900})
                halfway = self.wire().send(request[:-5])
                unread = self.wire().send(request_bytes("GET", "/v1/maps/a/tiles") + HEALTH)

                self.signal_and_wait_until_it_stops_listening(number)
                self.assertEqual(idle.rest(), b"")
                reply = halfway.send(request[-5:]).reply()
                self.assertEqual((reply.status, reply.headers["connection"]), (201, "close"))
                self.assertEqual((unread.reply().body, unread.reply().status), (export, 200))
                halfway.close()
                unread.close()
                self.server.wait()

    def test_a_stalled_client_does_not_keep_it_running(self):
        self.start("--request-timeout", "1")
        self.client.ok("PUT", "/v1/maps/a", {"width": 3000, "height": 3000})
        self.wire().send(request_bytes("GET", "/v1/maps/a/tiles") * 10)
        stalled = self.wire().send(HEALTH[:10])
        self.server.stop()
        self.assertEqual(stalled.reply().status, 408)

    def test_a_full_queue_is_busy_and_short_requests_go_on(self):
        self.start("--threads", "1", "--max-steps", "1048576")
        self.client.ok("PUT", "/v1/maps/a", {"width": 1024, "height": 1024})
        flood = {"query": "flood", "from": [0, 0], "max_steps": 1048576, "list": False}
        long_enough = request_bytes("GET", "/v1/maps/a/flood?from=0,0&max_steps=200000&list=false")
        long, *wires = [self.wire() for _ in range(300)]
        self.assertEqual(wires[-1].send(HEALTH).reply().status, 200)  # all are accepted by now
        # A batch occupies the worker. If it ends before the queue is full, try a longer one.
        for length in (4, 32, 256):
            long.send(request_bytes("POST", "/v1/maps/a/batch", {"queries": [flood] * length}))
            self.client.ok("GET", "/healthz")  # the one loop has now read the batch
            for wire in wires:
                wire.send(long_enough)
            self.assertEqual(self.client.ok("GET", "/v1/maps/a/path?from=0,0&to=2,0")["cost"], 20)
            refusals = [reply for reply in map(Wire.reply, [*wires, long]) if reply.status >= 300]
            if refusals:
                break
        self.assertEqual({(reply.status, reply.json["error"]["code"], reply.headers["retry-after"])
                          for reply in refusals}, {(503, "busy", "1")})
        self.assertEqual(wires[-1].send(long_enough).reply().status, 200)

    def test_running_out_of_descriptors_only_delays_clients(self):
        self.start("--threads", "2", prefix=("sh", "-c", 'ulimit -n 40 && exec "$@"', "sh"))
        wires = [self.wire().send(HEALTH) for _ in range(60)]
        for wire in wires:
            self.assertEqual(wire.reply().status, 200)
            wire.close()
