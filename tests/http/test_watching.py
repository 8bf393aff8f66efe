"""/metrics and the access log."""
import json
import os
from contextlib import closing
from datetime import datetime, timezone

from harness import Client, OwnServerTest, Server, eventually, request_bytes, run

MAP = "/v1/maps/secret-name"
FLOOD = {"from": [0, 0], "max_steps": 7}
TRIP = {"from": [0, 0], "to": [8, 3]}
BATCH = [{"query": "flood", **FLOOD}, {"query": "tile", "at": [0, 0]}, {"query": "los", **TRIP},
         {"query": "path", **TRIP, "algorithm": "astar", "trace": True},
         {"query": "field", "sources": [[1, 1]]}, {"query": "verify", "path": [[0, 0], [1, 1]]},
         {"query": "fov", "from": [1, 1], "radius": 3}, {"query": "overlap", "box": [0, 0, 5, 5]}]


class Metrics(OwnServerTest):
    def test_they_add_up_over_the_loops(self):
        self.start("--threads", "3", "--max-memory", "100")
        self.client.ok("PUT", MAP, {"width": 9, "height": 9})
        steps = 0
        for client in [self.connect() for _ in range(6)]:
            results = client.ok("POST", MAP + "/batch", {"queries": BATCH})["results"]
            results.append(client.ok("POST", MAP + "/flood", FLOOD))
            steps += sum(result["steps"] for result in results)
            client.call("GET", MAP + "/flood")
            client.call("PATCH", "/secret-path")
            client.call("GET", "/v1", None, {"Origin": "https://secret.example"})
        self.wire().send(b"secret nonsense\r\n").reply()

        figures = self.client.metrics()
        self.assertEqual(
            {name.partition("{")[2]: count for name, count in figures.items()
             if name.startswith("tilepath_requests_total")},
            {'route="/v1/maps/{name}",method="PUT",status="201"}': 1,
             'route="/v1/maps/{name}/batch",method="POST",status="200"}': 6,
             'route="/v1/maps/{name}/flood",method="POST",status="200"}': 6,
             'route="/v1/maps/{name}/flood",method="GET",status="422"}': 6,
             'route="/v1",method="GET",status="403"}': 6,
             'route="unknown",method="other",status="404"}': 6,
             'route="unknown",method="other",status="400"}': 1})
        duration = 'tilepath_request_duration_seconds_%s{route="/v1/maps/{name}/flood"%s}'
        for name, value in ((duration % ("count", ""), 12), ("tilepath_maps", 1),
                            (duration % ("bucket", ',le="+Inf"'), 12),
                            ("tilepath_query_steps_total", steps),
                            ("tilepath_queries_exhausted_total", 12), ("tilepath_connections", 8),
                            ("tilepath_memory_limit_bytes", 100 * 1024 * 1024)):
            self.assertEqual(figures[name], value, name)
        self.assertGreater(figures[duration % ("sum", "")], 0)
        reply = self.client.call("GET", "/metrics")
        self.assertTrue(reply.headers["content-type"].startswith("text/plain; version=0.0.4"))
        self.assertNotIn(b"secret", reply.body)


class AccessLog(OwnServerTest):
    def test_each_request_gets_a_line_after_those_already_there(self):
        log = self.file("log", '{"earlier": true}\n')
        began = datetime.now(timezone.utc).replace(microsecond=0)
        self.start("--access-log", log, "--threads", "1")
        self.client.ok("PUT", MAP, {"width": 9, "height": 9})
        flood = self.client.call("GET", MAP + "/flood?from=0,0&max_steps=7")
        self.wire().send(request_bytes("HEAD", '/a"},{\\%0A' + "x" * 999)).reply(head_only=True)
        self.wire().send(b"\x16\x03\x01").reply()
        self.server.stop()

        lines = [json.loads(line) for line in (self.folder / "log").read_text().splitlines()]
        self.assertEqual(lines.pop(0), {"earlier": True})
        for line in lines:
            time = datetime.strptime(line.pop("time"), "%Y-%m-%dT%H:%M:%S.%f%z")
            self.assertTrue(began <= time <= datetime.now(timezone.utc))
            self.assertGreaterEqual(line.pop("microseconds"), 0)
            self.assertEqual(line.pop("client"), "127.0.0.1")
        self.assertEqual([(line["method"], line["status"], line.get("error")) for line in lines],
                         [("PUT", 201, None), ("GET", 200, None), ("HEAD", 404, "no_such_route"),
                          ("", 400, "bad_request")])
        self.assertEqual(lines[1], {"method": "GET", "path": MAP + "/flood", "status": 200,
                                    "request_bytes": 0, "reply_bytes": len(flood.body), "steps": 7})
        self.assertEqual(lines[2]["path"], '/a"},{\\%0A'.ljust(256, "x"))

    def test_a_stuck_log_drops_lines_and_holds_up_nothing(self):
        os.mkfifo(self.folder / "pipe")
        self.addCleanup(os.close, os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK))
        self.start("--access-log", str(self.folder / "pipe"))
        wire = self.wire()
        request = request_bytes("GET", "/" + "\\" * 255)
        for _ in range(150):
            wire.send(request * 100)
            self.assertEqual({wire.reply().status for _ in range(100)}, {404})
        self.assertGreater(self.client.metrics()["tilepath_access_log_dropped_lines_total"], 0)

    def test_a_limit_on_file_size_costs_lines_but_not_the_service(self):
        server = Server("--access-log", str(self.folder / "log"),
                        prefix=("sh", "-c", 'ulimit -f 1; exec "$@"', "sh"))
        try:
            with closing(Client(server.port)) as client:
                for _ in range(50):
                    client.ok("GET", "/healthz")
                eventually(lambda: os.fstat(server.errors.fileno()).st_size)
                client.ok("GET", "/healthz")
        finally:
            server.stop()
        self.assertIn("the access log is losing lines", server.stderr)

    def test_a_log_that_cannot_be_opened_is_named(self):
        result = run("serve", "--port", "0", "--access-log", str(self.folder / "no" / "log"))
        self.assertEqual((result.returncode, result.stdout), (1, ""))
        self.assertIn("--access-log", result.stderr)
