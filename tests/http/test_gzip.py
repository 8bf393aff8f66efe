"""gzip, in replies and in request bodies."""
import gzip
import json
import zlib

from harness import OwnServerTest, ServerTest, encode, eventually, noise, request_bytes
from test_replay import replay

MIB = 1 << 20
PACKED = {"Content-Encoding": "gzip"}
ACCEPTING = {"Accept-Encoding": "gzip"}
SMALL = {"width": 8, "height": 8}
WALL = {"tiles": [[1, 1]]}


def pack(body, size=0):
    """Padded with blanks to `size` bytes first."""
    return gzip.compress(encode(body).ljust(size), 1)


class Replies(ServerTest):
    def test_negotiation(self):
        url = self.make_map(noise(128)) + "/tiles"
        plain = self.client.call("GET", url).body
        accepted = ["gzip", "GZip", "x-gzip", "*", "br, gzip", "gzip;q=0.001", "gzip ; q=1.0, br",
                    "identity;q=0, *;q=0.5", "*;q=0, gzip", ",, gzip,",
                    "br\r\nAccept-Encoding: gzip", "gzip\r\nAccept-Encoding: br"]
        refused = [None, "", "identity", "br, deflate", "gzip;q=0", "gzip; Q=0.000", "*;q=0",
                   "gzip;q=0, *", "*, gzip;q=0", "gzipped", "br;gzip",
                   "gzip;q=0\r\nAccept-Encoding: *", "*\r\nAccept-Encoding: gzip;q=0"]
        wire = self.wire()
        for value in accepted + refused:
            with self.subTest(value):
                header = "" if value is None else f"Accept-Encoding: {value}\r\n"
                reply = wire.send(request_bytes("GET", url, headers=header)).reply()
                self.assertEqual(reply.headers.get("content-encoding"),
                                 "gzip" if value in accepted else None)
                self.assertEqual(reply.headers["vary"], "Accept-Encoding")
                self.assertEqual(gzip.decompress(reply.body) if value in accepted else reply.body,
                                 plain)

    def test_large_replies_of_every_kind_unpack_to_the_plain_ones(self):
        requests = [("GET", self.make_map(noise(side), f"noise{side}") + "/tiles", None)
                    for side in (100, 200, 600, 1100)]
        url = self.make_map({"width": 200, "height": 200})
        self.client.ok("POST", url + "/paint",
                       {"tiles": [[x, y] for x in range(99) for y in range(40)], "cost": 2})
        requests += [("GET", url + "/changes?since=1", None),
                     ("POST", url + "/batch", {"queries": [{"query": "tile", "at": [0, 0]}] * 250}),
                     ("POST", url + "/flood", {"from": [0, 0]})]
        for request in requests:
            with self.subTest(request[1]):
                plain, packed = self.client.call(*request), self.client.call(*request, ACCEPTING)
                self.assertEqual((packed.status, packed.headers["content-type"]),
                                 (200, plain.headers["content-type"]))
                self.assertEqual(gzip.decompress(packed.body), plain.body)
                self.assertLess(len(packed.body), len(plain.body) / 2)

    def test_a_short_reply_is_not_packed(self):
        reply = self.client.call("GET", self.make_map(SMALL), headers=ACCEPTING)
        self.assertEqual(reply.json["width"], 8)
        self.assertEqual(reply.headers.keys() & {"content-encoding", "vary"}, set())

    def test_head_has_the_headers_of_get(self):
        url = self.make_map(noise(300)) + "/tiles"
        wire = self.wire().send(b"".join(
            request_bytes(method, url, headers="Accept-Encoding: gzip\r\n")
            for method in ("HEAD", "GET")))
        head, get = wire.reply(head_only=True), wire.reply()
        self.assertEqual(head.headers["content-encoding"], "gzip")
        self.assertEqual({**head.headers, "date": ""}, {**get.headers, "date": ""})


class Bodies(ServerTest):
    def test_every_route_with_a_body_takes_it_packed(self):
        twins = [self.make_map(SMALL, name) for name in ("plain", "packed")]
        requests = [("PUT", "?format=text", ".#\n..\n"), ("PUT", "", noise(300)),
                    ("PUT", "", SMALL), ("POST", "/fill", WALL), ("POST", "/carve", WALL),
                    ("POST", "/paint", {**WALL, "cost": 3}),
                    ("POST", "/edits", {"edits": [{"op": "fill", **WALL}]}),
                    ("POST", "/path", {"from": [0, 0], "to": [7, 7]}),
                    ("POST", "/batch", {"queries": [{"query": "tile", "at": [1, 1]}]})]
        for method, rest, body in requests:
            for size in (0,) if isinstance(body, str) else (0, 16_384, 16_385, 100_000):
                with self.subTest(method=method, rest=rest, size=size):
                    plain = self.client.ok(method, twins[0] + rest, body)
                    packed = self.client.call(method, twins[1] + rest, pack(body, size), PACKED)
                    self.assertEqual({**packed.json, "name": ""}, {**plain, "name": ""})

    def test_spellings_chunks_and_joined_files(self):
        url = self.make_map(SMALL) + "/tile"
        body = encode({"at": [1, 1]})
        expected = self.client.ok("POST", url, body)
        for coding, sent in (("GZIP", pack(body)), ("x-gzip", pack(body)), ("identity", body),
                             ("identity, gzip", pack(body)), ("", body),
                             ("gzip", pack(body[:4]) + pack(b"") + pack(body[4:]))):
            reply = self.client.call("POST", url, sent, {"Content-Encoding": coding})
            self.assertEqual(reply.json, expected, coding)
        head = request_bytes("POST", url,
                             headers="Content-Encoding: gzip\r\nTransfer-Encoding: chunked\r\n")
        chunks = b"".join(b"1\r\n%c\r\n" % byte for byte in pack(body)) + b"0\r\n\r\n"
        self.assertEqual(self.wire().send(head + chunks).reply().json, expected)

    def test_limits_apply_after_unpacking(self):
        url = self.make_map(SMALL)
        for method, rest, body, limit in (("POST", "/tile", {"at": [1, 1]}, 4),
                                          ("POST", "/fill", WALL, 4), ("PUT", "", SMALL, 128)):
            with self.subTest(rest):
                allowed = pack(body, min(limit, 5) * MIB)
                self.assertEqual(self.client.call(method, url + rest, allowed, PACKED).status, 200)
                over = pack(body, MIB + 1) + pack(b"", MIB) * (limit - 1)
                error = self.assert_refused(self.client.call(method, url + rest, over, PACKED), 413,
                                            "too_large")
                self.assertIn(str(limit * MIB), error["message"])
        self.assertEqual(self.client.ok("GET", url)["version"], 3)

    def test_damaged_gzip_changes_nothing(self):
        url = self.make_map(SMALL)
        for whole in (pack(WALL), pack(WALL, 100_000)):
            damaged = [whole[:length] for length in range(0, len(whole), 1 + len(whole) // 50)]
            damaged += [whole[:-1], whole + b"x", whole + whole[:12], encode(WALL),
                        zlib.compress(encode(WALL))]
            damaged += [whole[:at] + bytes([whole[at] ^ 255]) + whole[at + 1:]
                        for at in (0, 2, 12, len(whole) - 6, len(whole) - 2)]
            for body in damaged:
                reply = self.client.call("POST", url + "/fill", body, PACKED)
                self.assertIn("gzip", self.assert_refused(reply, 400, "bad_request")["message"])
        self.assertEqual(self.client.ok("GET", url)["version"], 1)

    def test_any_other_encoding_is_refused(self):
        url = self.make_map(SMALL)
        for coding in ("br", "deflate", "zstd", "gzip, gzip", "gzip, br", "gzip;q=1", "*"):
            for method, rest in (("PUT", ""), ("POST", "/fill"), ("POST", "/path")):
                reply = self.client.call(method, url + rest, pack(WALL),
                                         {"Content-Encoding": coding})
                self.assert_refused(reply, 415, "unsupported_encoding")
                self.assertEqual(reply.headers["accept-encoding"], "gzip")


class OwnServer(OwnServerTest):
    def test_what_is_unpacked_counts_against_the_memory_limit(self):
        self.start("--max-memory", "8")
        reply = self.client.call("PUT", "/v1/maps/a", pack(SMALL, 16 * MIB), PACKED)
        self.assert_refused(reply, 507, "out_of_space")
        eventually(lambda: self.client.metrics()['tilepath_memory_bytes{use="requests"}'] < MIB)
        self.assertEqual(self.client.call("PUT", "/v1/maps/a", pack(SMALL), PACKED).status, 201)

    def test_a_recording_holds_them_unpacked_and_replays(self):
        file = self.folder / "served.jsonl"
        self.start("--record", str(file))
        url = "/v1/maps/cave"
        statuses = [self.client.call(*request).status for request in (
            ("PUT", url, pack(noise(300)), PACKED),
            ("POST", url + "/fill", pack(WALL), PACKED),
            ("POST", url + "/fill", pack(b"\xff{"), PACKED),
            ("POST", url + "/fill", pack(WALL)[:-1], PACKED),
            ("POST", url + "/fill", pack(WALL, 5 * MIB), PACKED),
            ("POST", url + "/fill", WALL, {"Content-Encoding": "br"}),
            ("GET", url + "/tiles", None, ACCEPTING))]
        self.assertEqual(statuses, [201, 200, 400, 400, 413, 415, 200])
        self.server.stop()
        calls = [json.loads(line) for line in file.read_bytes().splitlines()[1:]]
        self.assertEqual(json.loads(calls[1]["body"]), WALL)
        self.assertEqual(len(calls[-1]["expect"]["rows"]), 300)
        self.assertEqual(replay(file).stdout, "4 passed, 0 failed\n")
