"""Tokens, Origin and Host."""
import re

from harness import ROOT, OwnServerTest, request_bytes, run
from signing import bearer

FULL, READ = "full-3f9a7c", "read-51d0be"
MAP = "/v1/maps/a"
OPEN = {"width": 4, "height": 4}
SHAPE = {"tiles": [[1, 1]]}
WRITES = [("PUT", MAP, OPEN), ("PUT", "/v1/maps/b", {"copy_of": "a"}),
          ("PUT", "/v1/maps/c?format=text", ".."), ("POST", MAP + "/fill", SHAPE),
          ("POST", MAP + "/carve", SHAPE), ("POST", MAP + "/paint", {**SHAPE, "cost": 2}),
          ("POST", MAP + "/edits", {"edits": [{"op": "fill", **SHAPE}]}),
          ("POST", "http://localhost/v1/maps/%61/carve?_=/path", SHAPE), ("DELETE", MAP, None)]
READS = [("GET", url, None) for url in ("/v1", "/v1/maps", "/metrics", MAP, MAP + "/tiles",
                                        MAP + "/changes?since=1", MAP + "/los?from=0,0&to=1,1")]
READS += [("HEAD", MAP, None), ("POST", MAP + "/path", {"from": [0, 0], "to": [2, 2]}),
          ("POST", MAP + "/batch", {"queries": [{"query": "tile", "at": [0, 0]}]}),
          ("POST", MAP + "/tile", '{"at": [0, 0]}'.ljust(100000))]
GAME = "https://game.example"


class Tokens(OwnServerTest):
    def start_with_tokens(self, *flags):
        self.start("--token-file", self.file("full", FULL),
                   "--read-token-file", self.file("read", READ), *flags)
        self.assertEqual(self.client.call("PUT", MAP, OPEN, bearer(FULL)).status, 201)

    def test_who_may_do_what(self):
        self.start_with_tokens()
        for call in READS:
            with self.subTest(call[:2]):
                self.assertEqual([self.client.call(*call, headers).status
                                  for headers in ({}, bearer(READ), bearer(FULL))], [401, 200, 200])
        for call in WRITES:
            with self.subTest(call[:2]):
                self.assert_refused(self.client.call(*call), 401, "unauthorized")
                self.assert_refused(self.client.call(*call, bearer(READ)), 403, "forbidden")
        maps = self.client.call("GET", "/v1/maps", None, bearer(READ)).json["maps"]
        self.assertEqual([(each["name"], each["version"]) for each in maps], [("a", 1)])
        for call in WRITES:
            self.assertLess(self.client.call(*call, bearer(FULL)).status, 300, call)

    def test_only_the_exact_token_passes(self):
        self.start_with_tokens()
        for value in ("", "Bearer", "Bearer ", FULL, f"Basic {FULL}", f"Bearer{FULL}",
                      f"Bearer {FULL[:-1]}", f"Bearer {FULL}0", f"Bearer {FULL.upper()}",
                      f"Bearer x{FULL[1:]}", f"Bearer {FULL} {FULL}", "Bearer " + FULL * 1000):
            reply = self.client.call("GET", MAP, None, {"Authorization": value})
            self.assert_refused(reply, 401, "unauthorized")
            self.assertEqual(reply.headers["www-authenticate"], 'Bearer realm="tilepath"')
            self.assertNotIn(FULL[1:-1].encode(), reply.body)
        reply = self.client.call("GET", MAP, None, {"authorization": f"bearer   {FULL} "})
        self.assertEqual(reply.status, 200)

    def test_a_token_serves_its_own_request_alone(self):
        self.start_with_tokens()
        header = f"Authorization: Bearer {FULL}\r\n"
        wire = self.wire().send(
            request_bytes("GET", MAP, headers=header) + request_bytes("GET", MAP)
            + request_bytes("DELETE", MAP, headers="Transfer-Encoding: chunked\r\n")
            + f"0\r\n{header}\r\n".encode() + request_bytes("GET", MAP, headers=header * 2))
        self.assertEqual([wire.reply().status for _ in range(4)], [200, 401, 401, 400])

    def test_what_holds_no_user_data_is_open(self):
        self.start_with_tokens()
        for url, status in (("/healthz", 200), ("/", 200), ("/openapi.json", 200), ("/x", 401)):
            self.assertEqual(self.client.call("GET", url).status, status, url)

    def test_a_large_body_is_refused_before_it_is_sent(self):
        self.start_with_tokens()
        for method, url, token, status in (("PUT", MAP, "x", 401), ("PUT", MAP, READ, 403),
                                           ("GET", "/healthz", "x", 401)):
            for framing, start in (("Content-Length: 99999", b""),
                                   ("Content-Length: 99999\r\nExpect: 100-continue", b""),
                                   ("Transfer-Encoding: chunked", b"fffff\r\n")):
                headers = f"Authorization: Bearer {token}\r\n{framing}\r\n"
                wire = self.wire().send(request_bytes(method, url, headers=headers) + start)
                self.assertEqual(wire.reply().status, status)

    def test_tokens_are_never_written_down(self):
        self.start_with_tokens("--access-log", str(self.folder / "log"),
                               "--record", str(self.folder / "record"))
        for token in (FULL, READ, FULL + "0"):
            self.client.call("GET", MAP, None, bearer(token))
        self.client.call("GET", f"{MAP}?token={FULL}")
        self.server.stop()
        log = (self.folder / "log").read_text()
        self.assertEqual(log.count("\n"), 5)
        self.assertNotRegex(log + (self.folder / "record").read_text() + self.server.stderr,
                            f"{FULL}|{READ}")

    def test_files_as_people_save_them(self):
        for token, form in ((FULL, "{}\n"), (FULL, "\ufeff{}\r\n\r\n"), (FULL, "\n \n\t{} \n\n"),
                            (FULL, "\v{}\f"), ("x" * 4096, "{}\r\n")):
            self.start("--threads", "1", "--token-file", self.file("token", form.format(token)))
            self.assertEqual([self.client.call("GET", "/v1", None, bearer(each)).status
                              for each in (token, token[1:], "")], [200, 401, 401])

    def test_files_that_cannot_serve(self):
        good = self.file("good", FULL)
        cases = [(["--token-file", self.file(str(i), content)], cause)
                 for i, (content, cause) in enumerate((
                     ("", "empty"), ("\ufeff\r\n", "empty"), (f"{FULL}\n{READ}", "one line"),
                     (f"Bearer {FULL}", "without spaces"), (FULL.encode("utf-16"), "UTF-16"),
                     ("x" * 4097, "over 4096"), ("x" * 99999, "over 4096")))]
        cases += [(["--token-file", good + ".missing"], "No such file"),
                  (["--token-file", str(self.folder)], "directory"),
                  (["--read-token-file", good], "needs --token-file"),
                  (["--token-file", good, "--read-token-file", good], "the same token")]
        for flags, cause in cases:
            with self.subTest(cause):
                result = run("serve", "--port", "0", *flags)
                self.assertEqual((result.returncode, result.stdout), (1, ""))
                self.assertIn(cause, result.stderr)
                self.assertNotIn(FULL, result.stderr)


class Origins(OwnServerTest):
    def ask(self, origin, method="GET", url="/v1", **headers):
        return self.client.call(method, url, None, {"Origin": origin, **headers})

    def test_by_default_only_the_servers_own_pages_may_call(self):
        self.start()
        own = f"127.0.0.1:{self.server.port}"
        for origin in (f"http://{own}", f"https://{own}"):
            self.assertEqual(self.ask(origin).status, 200)
        for origin in (GAME, "null", "", "http://127.0.0.1", f"http://{own}0", f"ftp://{own}"):
            for method in ("GET", "OPTIONS"):
                reply = self.ask(origin, method)
                self.assert_refused(reply, 403, "forbidden")
                self.assertNotIn("access-control-allow-origin", reply.headers)
        self.assertEqual(self.client.call("PUT", MAP, OPEN, {"Origin": GAME}).status, 403)
        self.assertEqual(self.client.call("GET", MAP).status, 404)

    def test_allowed_pages_may_read_replies_and_errors(self):
        self.start("--allow-origin", GAME, "--allow-origin", "https://Other.example:443/",
                   "--allow-origin=app://shell,null")
        for origin in (GAME, "https://other.example", "app://shell", "null"):
            for reply, status in ((self.ask(origin), 200), (self.ask(origin, url=MAP), 404)):
                self.assertEqual((reply.status, reply.headers["access-control-allow-origin"],
                                  reply.headers["vary"]), (status, origin, "Origin"))
        too_long = f"Origin: {GAME}\r\nContent-Length: 999999999\r\n"
        reply = self.wire().send(request_bytes("PUT", MAP, headers=too_long)).reply()
        self.assertEqual((reply.status, reply.headers["access-control-allow-origin"]), (413, GAME))
        for origin in (GAME + ".evil.example", GAME + ":8443", GAME[:-1], "http://game.example"):
            self.assert_refused(self.ask(origin), 403, "forbidden")
        self.assertNotIn("access-control-allow-origin", self.client.call("GET", "/v1").headers)

    def test_preflight_needs_no_token_and_the_request_still_does(self):
        self.start("--allow-origin", "*", "--token-file", self.file("token", FULL))
        reply = self.ask(GAME, "OPTIONS", MAP, **{"Access-Control-Request-Method": "PUT"})
        self.assertEqual((reply.status, reply.headers["access-control-allow-origin"]), (204, "*"))
        self.assertIn("PUT, DELETE", reply.headers["access-control-allow-methods"])
        self.assertIn("Authorization, Content-Type, If-None-Match",
                      reply.headers["access-control-allow-headers"])
        reply = self.ask(GAME)
        self.assertEqual((reply.status, reply.headers["access-control-allow-origin"]), (401, "*"))
        self.assertEqual(self.ask(GAME, **bearer(FULL)).status, 200)
        self.assertEqual(self.client.call("OPTIONS", MAP).status, 401)

    def test_what_is_no_origin_is_refused_at_the_start(self):
        for origin in ("game.example", GAME + "/play", "https://*.example", "https://", "/"):
            result = run("serve", "--port", "0", "--allow-origin", origin)
            self.assertEqual(result.returncode, 1)
            self.assertIn(f'got "{origin}"', result.stderr)


class Hosts(OwnServerTest):
    def ask(self, host, **headers):
        return self.client.call("GET", "/v1", None, {"Host": host, **headers})

    def test_a_rebound_name_is_refused_on_loopback(self):
        self.start("--allow-origin", GAME)
        for host in ("localhost", "LOCALHOST.:80", "game.localhost:1", "127.0.0.1:9", "[::1]:80",
                     "game.example:8080"):
            self.assertEqual(self.ask(host).status, 200, host)
        for host in ("evil.example", "localhost.evil.example", "127.0.0.1.evil.example:80",
                     "notlocalhost", "1e100.net"):
            self.assert_refused(self.ask(host), 403, "forbidden")
            self.assert_refused(self.ask(host, Origin=f"http://{host}"), 403, "forbidden")
        self.server.stop()
        self.assertEqual(self.server.stderr, "")

    def test_with_a_token_any_name_will_do(self):
        self.start("--host", "0.0.0.0", "--token-file", self.file("token", FULL))
        self.assertEqual(self.ask("maps.example", **bearer(FULL)).status, 200)
        self.server.stop()
        self.assertEqual(self.server.stderr, "")

    def test_beyond_loopback_without_a_token_it_warns(self):
        self.start("--host", "0.0.0.0")
        self.assertEqual(self.ask("maps.example").status, 200)
        self.server.stop()
        self.assertRegex(self.server.stderr, "warning: .*--token-file")


class BuiltInFiles(OwnServerTest):
    def test_each_is_served_as_it_is_with_its_type_and_a_strict_policy(self):
        self.start()
        types = {".html": "text/html", ".json": "application/json", ".js": "text/javascript",
                 ".css": "text/css", ".svg": "image/svg+xml"}
        files = {f"/lab/{file.name}": file for file in (ROOT / "server/lab").iterdir()
                 if file.suffix in (".js", ".css", ".svg")}
        files |= {"/?scene=1": ROOT / "server/lab/index.html",
                  "/openapi.json": ROOT / "proto/openapi.json"}
        for url, file in files.items():
            with self.subTest(url):
                reply = self.client.call("GET", url)
                self.assertEqual(reply.body, file.read_bytes())
                self.assertEqual(reply.headers["content-type"].split(";")[0], types[file.suffix])
                self.assertEqual(reply.headers["x-content-type-options"], "nosniff")
                policy = reply.headers["content-security-policy"]
                self.assertIn("default-src 'self';", policy)
                self.assertIsNone(re.search(r"unsafe|\*|http", policy))
        for url in ("/lab/", "/lab/index.html", "/lab/../openapi.json", "/lab/%2e%2e/main.c"):
            self.assert_refused(self.client.call("GET", url), 404, "no_such_route")
        self.assert_refused(self.client.call("POST", "/", {}), 405, "method_not_allowed")
