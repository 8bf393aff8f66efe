"""Signed tokens: their form, their claims on each route, and the key."""
import json
import time

from harness import ROOT, OwnServerTest, eventually, request_bytes, run
from signing import (ACTIONS, HS256, KEY, base64url, bearer, claims, sign, signed,
                     with_signature)

FULL, READ = "full-3f9a7c", "read-51d0be"
MAP = "/v1/maps/a"
OPEN = {"width": 4, "height": 4}
SHAPE = {"tiles": [[1, 1]]}
TRIP = {"from": [0, 0], "to": [2, 2]}
QUERIES = {"path": TRIP, "los": TRIP, "tile": {"at": [0, 0]}, "fov": {"from": [0, 0], "radius": 2},
           "flood": {"from": [0, 0]}, "field": {"sources": [[0, 0]]},
           "overlap": {"box": [0, 0, 1, 1]}, "verify": {"path": [[0, 0]]}}
# What each route of a map needs: the action, the method, the rest of the path, and a body.
ROUTES = [
    ("query", "GET", "", None),
    *(("query", "POST", f"/{name}", body) for name, body in QUERIES.items()),
    *(("query", "GET", f"/{name}?" + "&".join(
        key + "=" + json.dumps(value).strip("[]").replace(" ", "") for key, value in body.items()),
       None) for name, body in QUERIES.items()),
    ("query", "POST", "/crowd", {"units": [{"at": [0, 0], "to": [2, 2]}]}),
    ("query", "POST", "/batch", {"queries": [{"query": "path", **TRIP}]}),
    ("read", "GET", "/tiles", None),
    ("read", "GET", "/changes?since=1", None),
    ("edit", "POST", "/fill", SHAPE),
    ("edit", "POST", "/carve", SHAPE),
    ("edit", "POST", "/paint", {**SHAPE, "cost": 2}),
    ("edit", "POST", "/edits", {"edits": [{"op": "fill", **SHAPE}]}),
    ("read", "GET", "/changes?since=1&wait=60", None),  # after the edits, so it need not wait
    ("manage", "PUT", "", OPEN),
    ("manage", "PUT", "?format=text", ".."),
    ("manage", "DELETE", "", None),
]
HEADS = [(action, "HEAD", rest, None) for action, method, rest, _ in ROUTES
         if method == "GET" and "wait" not in rest]


class SigningTest(OwnServerTest):
    def start_with_key(self, *flags):
        self.start("--threads", "1", "--signing-key-file", self.file("key", KEY), *flags)
        self.assertEqual(self.client.call("PUT", MAP, OPEN, signed()).status, 201)

    def status(self, headers, url=MAP, method="GET", body=None):
        return self.client.call(method, url, body, headers).status


class Claims(SigningTest):
    def test_the_table_holds_every_route_of_a_map(self):
        paths = json.loads((ROOT / "proto/openapi.json").read_text("utf-8"))["paths"]
        described = {(method.upper(), path.removeprefix("/v1/maps/{name}"))
                     for path, methods in paths.items() if "{name}" in path
                     for method in methods if method in ("get", "post", "put", "delete")}
        self.assertEqual({(method, rest.split("?")[0]) for _, method, rest, _ in ROUTES}, described)

    def test_each_claim_on_each_route(self):
        self.start_with_key()
        now = time.time()
        for action, method, rest, body in HEADS + ROUTES:
            others = [each for each in ACTIONS if each != action]
            refusals = [(403, signed(may=others)), (403, signed(may=[])),
                        (403, signed(maps=["b", "aa*", "A"])), (403, signed(maps=[])),
                        (401, signed(exp=now - 1)), (401, signed(nbf=now + 3000)),
                        (401, bearer(sign(claims(), key=KEY[::-1]))), (401, {})]
            with self.subTest(method=method, rest=rest):
                before = self.client.call("GET", MAP, None, signed()).json
                for status, headers in refusals:
                    for url in (MAP, "/v1/maps/absent"):
                        self.assertEqual(self.status(headers, url + rest, method, body), status)
                self.assertEqual(self.client.call("GET", MAP, None, signed()).json, before)
                enough = signed(may=[action], maps=["a"], nbf=now)
                self.assertIn(self.status(enough, MAP + rest, method, body), (200, 204))

    def test_routes_that_name_no_map(self):
        self.start_with_key()
        for url, statuses in (("/v1", [200, 200, 401]), ("/v1/maps", [200, 200, 401]),
                              ("/metrics", [403, 403, 401]), ("/healthz", [200, 200, 200]),
                              ("/openapi.json", [200, 200, 200]), ("/x", [404, 404, 401])):
            tokens = signed(), signed(may=[], maps=[]), signed(exp=1)
            for method in ("GET", "HEAD"):
                self.assertEqual([self.status(each, url, method) for each in tokens], statuses, url)

    def test_wrong_routes_and_methods(self):
        self.start_with_key()
        for method, rest, status in (("GET", "/nothing", 404), ("GET", "/../b", 404),
                                     ("PATCH", "", 405), ("GET", "/carve", 405),
                                     ("POST", "/tiles", 405), ("DELETE", "/path", 405)):
            self.assertEqual([self.status(signed(maps=[name]), MAP + rest, method)
                              for name in "ab"], [status, 403], (method, rest))

    def test_names_and_prefixes(self):
        self.start_with_key()
        long = "n" * 64
        for maps, own, other in (
            (["m1"], ["m1", "%6d%31"], ["m", "m10", "M1", "m1%00", "m1%2f..%2fa", "m1*", "m1%"]),
            (["m1*"], ["m1", "m10", "m1-x", "%6d1%2e"], ["m", "m2", "xm1", "%256d1"]),
            (["z", "m*", "b", "m1", "b", "m", "c*", "m1*"], ["b", "c", "m2", "z"], ["bb", "d"]),
            (["m*1", "*1", "m**", "", "m1 ", long + "n"], [], ["m1", "mx1", "m*1", "m*", long]),
            ([long], [long, "%6e" * 64], [long[1:], long + "n"]),
            ([long + "*"], [long], [long[1:]]),
        ):
            for name in own + other:
                self.assertEqual(self.status(signed(maps=maps), f"/v1/maps/{name}"),
                                 404 if name in own else 403, (maps, name))
        self.assertEqual(self.status(signed(maps=["b"]), f"http://localhost{MAP}?_=/b"), 403)
        self.assert_refused(self.client.call("GET", "/v1/maps/a%20b", None, signed()),
                            422, "invalid_field", field="name")

    def test_a_copy_needs_read_on_its_source(self):
        self.start_with_key()
        for source, status in (("a", 201), ("absent", 404), ("copy", 200)):
            def copy(**changes):
                return self.status(signed(**changes), "/v1/maps/copy", "PUT", {"copy_of": source})
            self.assertEqual(copy(may=["query", "edit", "manage"]), 403)
            self.assertEqual(copy(may=["read"]), 403)
            self.assertEqual(copy(maps=["copy"] if source != "copy" else ["a"]), 403)
            self.assertEqual(copy(maps=["copy", source], may=["manage", "read"]), status)
        # Preconditions and versions say nothing of the source either.
        headers = {**signed(maps=["copy"]), "If-None-Match": "*"}
        self.assertEqual(self.status(headers, "/v1/maps/copy", "PUT",
                                     {"copy_of": "a", "version": 9}), 403)

    def test_a_token_in_use_starts_and_ends_on_time(self):
        self.start_with_key()
        moment = time.time() + 0.4
        for headers, status in ((signed(nbf=moment), 200), (signed(exp=moment + 0.4), 401)):
            eventually(lambda: self.status(headers) == status)
            self.assertGreaterEqual(time.time(), moment)
            moment += 0.4

    def test_claims_serve_their_own_request_alone(self):
        self.start_with_key("--token-file", self.file("full", FULL),
                            "--read-token-file", self.file("read", READ))
        narrow = sign(claims(maps=["b"]))
        turns = [(narrow, 0), (FULL, 1), (narrow, 0), (READ, 1), (sign(claims()), 1), (narrow, 0)]
        wire = self.wire().send(b"".join(
            request_bytes("GET", "/v1/maps", headers=f"Authorization: Bearer {token}\r\n")
            for token, _ in turns) + request_bytes("GET", "/v1/maps"))
        self.assertEqual([len(wire.reply().json["maps"]) for _ in turns], [n for _, n in turns])
        self.assertEqual(wire.reply().status, 401)

    def test_a_large_body_is_judged_before_it_is_sent(self):
        self.start_with_key()
        for token, status in ((sign(claims(maps=["b"])), 403), (sign(claims(exp=1)), 401)):
            headers = f"Authorization: Bearer {token}\r\nContent-Length: 99999\r\n"
            wire = self.wire().send(request_bytes("PUT", MAP, headers=headers))
            self.assertEqual(wire.reply().status, status)
        self.assertEqual(self.status(signed(), MAP, "PUT", json.dumps(OPEN).ljust(99999)), 200)


class Form(SigningTest):
    def test_tokens_that_are_refused(self):
        self.start_with_key()
        good = sign(claims())
        self.assertEqual(self.status(bearer(good)), 200)  # so that it is remembered
        head, payload, signature = good.split(".")
        text = json.dumps(claims()).encode()
        cases = [
            (f"{base64url({'alg': 'none'})}.{payload}.", "HS256"),
            (sign(claims(), {"alg": "HS512"}, digest="sha512"), "HS256"),
            *((sign(claims(), {"alg": alg}), "HS256") for alg in ("none", "RS256", "hs256", 1)),
            (sign(claims(), {"ALG": "HS256"}), "HS256"),
            (sign(claims(), {**HS256, "crit": ["b64"]}), "crit"),
            (sign(claims(), b'{"alg":"HS256","alg":"none"}'), "twice"),
            (sign(claims(), []), "header"),
            (f"{head}.{base64url(claims(sub=1))}.{signature}", "key"),
            (f"{base64url({'alg': 'HS256'})}.{payload}.{signature}", "key"),
            (good[:-1] + chr(ord(good[-1]) + 1), "key"),  # the same bytes, with a spare bit set
            (good + "=", "padding"), (good[:-1], "HS256"),
            *((each, "not this server's") for each in (signature, good + ".", f"{head}.{payload}")),
            (with_signature(f"{head}.{payload}=="), "payload"),
            *((sign(each), "payload") for each in (b"", [], text[:-1], text + b"x",
                                                   claims(maps=["a\0b"]))),
            *((sign({k: v for k, v in claims().items() if k != name}), name)
              for name in ("exp", "maps", "may")),
            *((sign(claims(**{name: value})), name) for name, value in (
                ("exp", "99999999999"), ("exp", None), ("exp", 0), ("exp", -1e300), ("nbf", "0"),
                ("nbf", 1e300), ("maps", "*"), ("maps", ["a", 1]), ("maps", {"a": "a"}),
                ("may", "query"), ("may", ["query", "write"]), ("may", ["*"]), ("may", [None]))),
            *((sign(text[:-1] + extra), "twice") for extra in (
                b',"exp":1}', b',"m\\u0061ps":[]}', b',"may":[]}', b',"nbf":1,"nbf":1}')),
        ]
        for token, cause in cases * 2:
            with self.subTest(token):
                reply = self.client.call("GET", MAP, None, bearer(token))
                self.assertIn(cause, self.assert_refused(reply, 401, "unauthorized")["message"])
                self.assertIn("Bearer", reply.headers["www-authenticate"])

    def test_tokens_as_libraries_write_them(self):
        self.start_with_key()
        for token in (
            sign(claims(), {"kid": "2", "alg": "HS256"}),
            sign(claims(sub="Zoë", aud=["x"], iat=1e12, EXP=0, game={"exp": 0, "may": []})),
            sign(claims(exp=time.time() + 999.5, nbf=-0.5, may=["query", "query"])),
            sign(json.dumps(claims(), indent=2).replace("\n", "\r\n").encode()),
            sign(b'{"exp":1e999,"maps":["\\u0061"],"may":["query"]}'),
            sign(claims(maps=[f"m{i}" for i in range(1200)] + ["a"])),
        ):
            self.assertEqual(self.status(bearer(token)), 200, token)


class Secrecy(SigningTest):
    def test_tokens_are_never_written_down(self):
        self.start_with_key("--token-file", self.file("full", FULL),
                            "--read-token-file", self.file("read", READ),
                            "--access-log", str(self.folder / "log"),
                            "--record", str(self.folder / "record"),
                            "--data", str(self.folder / "data"))
        tokens = [FULL, READ, "wrong-8c27e4", *map(sign, (
            claims(), claims(exp=1), claims(maps=["secret"]), claims(may=["secret"]),
            b'{"exp":secret}'))]
        calls = [(method, MAP + rest, body) for _, method, rest, body in ROUTES]
        calls += [("PUT", MAP, OPEN), ("POST", MAP + "/fill", SHAPE), ("GET", "/v1/maps", None),
                  ("GET", "/metrics", None)]
        told = b"".join(self.client.call(*call, bearer(token)).body
                        for token in tokens for call in calls)
        self.server.stop()
        files = [self.folder / "log", self.folder / "record", *(self.folder / "data").iterdir()]
        for file in files[:2]:
            self.assertIn(f"{MAP}/carve", file.read_text())
        told += self.server.stderr.encode() + b"".join(file.read_bytes() for file in files)
        for secret in (KEY, "secret", *".".join(tokens).split(".")):
            self.assertNotIn(secret.encode(), told)
        replayed = run("replay", str(files[1]))
        self.assertEqual(replayed.returncode, 0, replayed.stdout)


class Key(SigningTest):
    def test_files_as_people_save_them(self):
        for key, form in ((KEY, "\ufeff{}\r\n\r\n"), ("k" * 4096, "{}\n"),
                          (f"a phrasé, then\n{KEY}", " {}\n")):
            self.start("--threads", "1", "--signing-key-file", self.file("key", form.format(key)))
            self.assertEqual([self.status(bearer(sign(claims(), key=each)), "/v1")
                              for each in (key, key + "\n")], [200, 401])

    def test_files_that_cannot_serve(self):
        short, good = KEY[:31], self.file("good", KEY)
        cases = [([self.file(str(i), content)], cause) for i, (content, cause) in enumerate((
            ("", "32 bytes"), (f"\ufeff{short}\r\n", "32 bytes"), (KEY.encode("utf-16"), "UTF-16"),
            ("k" * 4097, "over 4096")))]
        cases += [([good + ".missing"], "No such file"),
                  ([good, "--read-token-file", good], "let readers edit")]
        for flags, cause in cases:
            result = run("serve", "--port", "0", "--signing-key-file", *flags)
            self.assertEqual((result.returncode, result.stdout), (1, ""))
            self.assertRegex(result.stderr, f"--signing-key-file.*{cause}")
            self.assertNotIn(short, result.stderr)

    def test_a_key_alone_closes_the_server(self):
        self.start_with_key()
        self.assertEqual([self.status(each) for each in ({}, bearer(KEY), bearer(""))], [401] * 3)
        self.assertEqual(self.status({**signed(), "Host": "paths.example"}), 200)

    def test_a_read_token_beside_a_key(self):
        self.start_with_key("--read-token-file", self.file("read", READ))
        self.assertEqual(self.status(bearer(READ), "/metrics"), 200)
        self.assertEqual(self.status(bearer(READ), MAP, "DELETE"), 403)

    def test_without_a_key_no_token_is_signed(self):
        self.start("--threads", "1", "--token-file", self.file("full", KEY))
        for key in (KEY, ""):
            self.assertEqual(self.status(bearer(sign(claims(), key=key))), 401)
