"""HTTP as real clients speak it, and as broken ones do."""
import socket
import struct
import threading
import time
from email.utils import formatdate

from harness import ServerTest, encode, request_bytes

HEALTH = request_bytes("GET", "/healthz")
QUERY = {"from": [0, 0], "to": [3, 0]}
CHUNKED = "Transfer-Encoding: chunked\r\n"


def chunks(body, size, extension=b""):
    parts = [body[i:i + size] for i in range(0, len(body), size)]
    return b"".join(b"%x%s\r\n%s\r\n" % (len(part), extension, part) for part in parts) + b"0\r\n"


def undated(reply):
    return {name: value for name, value in reply.headers.items() if name != "date"}


class Speaking(ServerTest):
    def setUp(self):
        super().setUp()
        self.map = self.make_map({"width": 600, "height": 600})
        self.path = self.map + "/path"
        self.answer = self.client.call("POST", self.path, QUERY).body

    def test_headers_of_a_reply(self):
        reply = self.client.call("GET", self.path + "?from=0,0&to=3,0&_=17")
        self.assertEqual((reply.status, reply.body), (200, self.answer))
        self.assertEqual(undated(reply), {"cache-control": "no-store",
                                          "content-type": "application/json",
                                          "content-length": str(len(self.answer))})

    def test_every_reply_has_the_date(self):
        for request in (HEALTH, request_bytes("GET", "/nowhere"), b"no http\r\n"):
            before = time.time()
            date = self.wire().send(request).reply().headers["date"]
            seconds = range(int(before) - 1, int(time.time()) + 1)
            self.assertIn(date, [formatdate(second, usegmt=True) for second in seconds])

    def test_a_fragment_does_not_replace_a_map(self):
        before = self.client.ok("GET", self.map)
        fragment = request_bytes("PUT", self.map, {"rows": ["."]},
                                 "Content-Range: bytes 0-13/99\r\n")
        self.assert_refused(self.wire().send(fragment).reply(), 400, "bad_request")
        self.assertEqual(self.client.ok("GET", self.map), before)

    def test_content_type_is_ignored(self):
        headers = {"Content-Type": "application/x-www-form-urlencoded"}
        self.assertEqual(self.client.call("POST", self.path, QUERY, headers).body, self.answer)

    def test_head_has_the_length_and_no_body(self):
        wire = self.wire()
        for url in (self.map, self.map + "/tiles", "/nowhere"):
            whole = self.client.call("GET", url)
            head = wire.send(request_bytes("HEAD", url)).reply(head_only=True)
            self.assertEqual((head.status, undated(head)), (whole.status, undated(whole)))
        self.assertEqual(wire.send(HEALTH).reply().status, 200)

    def test_no_content_has_no_length(self):
        reply = self.client.call("DELETE", self.map)
        self.assertEqual((reply.status, undated(reply)), (204, {"cache-control": "no-store"}))

    def test_requests_split_at_every_byte(self):
        data = (request_bytes("POST", self.path, QUERY, "If-None-Match: *\r\n")
                + request_bytes("POST", self.path, headers=CHUNKED)
                + chunks(encode(QUERY), 11, b";a=b") + b"Trailer: x\r\n\r\n")
        wire = self.wire()
        for cut in range(1, len(data)):
            wire.send(data[:cut])
            time.sleep(0.001)
            wire.send(data[cut:])
            self.assertEqual([wire.reply().body, wire.reply().body], [self.answer] * 2, cut)
        for byte in data:
            wire.send(bytes([byte]))
            time.sleep(0.001)
        self.assertEqual([wire.reply().body, wire.reply().body], [self.answer] * 2)

    def test_large_chunked_body(self):
        body = encode({"rows": [".#" * 500] * 700})
        wire = self.wire().send(request_bytes("PUT", self.map, headers=CHUNKED))
        made = wire.send(chunks(body, 4099) + b"\r\n").reply().json
        self.assertEqual(made["hash"], self.client.ok("PUT", self.map, body)["hash"])

    def test_trailers_are_not_headers(self):
        wire = self.wire().send(request_bytes("PUT", self.map, headers=CHUNKED))
        wire.send(chunks(encode({"width": 2, "height": 2}), 9) + b"If-None-Match: *\r\n\r\n")
        self.assertEqual(wire.reply().status, 200)

    def test_expect_continue(self):
        data = request_bytes("POST", self.path, QUERY, "Expect: 100-Continue\r\n")
        head, body = data.split(b"\r\n\r\n")
        wire = self.wire().send(head + b"\r\n\r\n")
        self.assertEqual(wire.reply().status, 100)
        self.assertEqual(wire.send(body).reply().body, self.answer)
        wire.send(request_bytes("GET", "/healthz", headers="Expect: 100-continue\r\n"))
        self.assertEqual(wire.reply().status, 200)

    def test_pipelined_replies_keep_their_order_across_workers(self):
        requests, checks = [], []
        for turn in range(10):
            op = "carve" if turn % 2 else "fill"
            requests += [request_bytes("POST", f"{self.map}/{op}", {"rect": [0, 0, 600, 600]}),
                         request_bytes("GET", self.map + "/tile?at=5,5"),
                         request_bytes("GET", self.map + "/tiles"),
                         request_bytes("GET", "/nowhere")]
            checks += [("version", turn + 2), ("solid", op == "fill"), ("rows", None),
                       ("error", None)]
        wire = self.wire().send(b"".join(requests))
        for field, value in checks:
            reply = wire.reply().json
            self.assertIn(field, reply)
            if value is not None:
                self.assertEqual(reply[field], value)

    def test_long_pipeline(self):
        count = 5000
        data = b"".join(request_bytes("GET", f"{self.map}/tile?at={i},0") for i in range(count))
        wire = self.wire()
        sender = threading.Thread(target=wire.send, args=(data,))
        sender.start()
        self.assertEqual([wire.reply().json["tile"][0] for _ in range(count)], list(range(count)))
        sender.join()

    def test_a_client_that_does_not_read_is_not_read_from(self):
        # The replies before the edit far outweigh the sockets' buffers.
        count = 150
        wire = self.wire().send(request_bytes("GET", self.map + "/tiles") * count
                                + request_bytes("POST", self.map + "/fill", {"tiles": [[0, 0]]}))
        export = self.client.call("GET", self.map + "/tiles").body
        for _ in range(count):
            self.client.call("GET", self.map + "/tiles")
        self.assertEqual(self.client.ok("GET", self.map)["version"], 1)
        for _ in range(count):
            self.assertEqual(wire.reply().body, export)
        self.assertEqual(wire.reply().json["version"], 2)

    def test_half_closed_client_gets_its_replies(self):
        wire = self.wire().send(request_bytes("GET", self.map + "/tiles") + HEALTH)
        wire.socket.shutdown(socket.SHUT_WR)
        self.assertEqual([wire.reply().status, wire.reply().status, wire.rest()], [200, 200, b""])

    def test_clients_that_vanish_leave_the_map_usable(self):
        for turn in range(40):
            op = "carve" if turn % 2 else "fill"
            data = (request_bytes("POST", f"{self.map}/{op}", {"rect": [0, 1, 600, 600]})
                    + request_bytes("GET", self.map + "/tiles"))
            wire = self.wire().send(data[:len(data) - turn * 3])
            wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            wire.close()
        reply = self.client.ok("POST", self.map + "/fill", {"tiles": [[0, 0]]})
        self.assertEqual(reply["changed"], 1)

    def test_connection_close_ends_the_pipeline(self):
        wire = self.wire().send(request_bytes("GET", "/v1", headers="Connection: close\r\n")
                                + request_bytes("DELETE", self.map))
        self.assertEqual((wire.reply().headers["connection"], wire.rest()), ("close", b""))
        self.assertEqual(self.client.call("GET", self.map).status, 200)

    def test_http_1_0(self):
        wire = self.wire().send(b"GET /healthz HTTP/1.0\r\nConnection: Keep-Alive\r\n\r\n")
        self.assertEqual(wire.reply().headers["connection"], "keep-alive")
        wire.send(b"GET /healthz HTTP/1.0\r\n\r\n")
        self.assertEqual((wire.reply().status, wire.rest()), (200, b""))

    def test_upgrade_is_declined(self):
        offer = "Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMA\r\n"
        wire = self.wire().send(request_bytes("GET", "/healthz", headers=offer)
                                + request_bytes("POST", self.path, QUERY, offer) + HEALTH)
        self.assertEqual([wire.reply().status, wire.reply().body, wire.reply().status],
                         [200, self.answer, 200])

    def test_blank_lines_between_requests(self):
        query = request_bytes("POST", self.path, QUERY)
        wire = self.wire().send(b"\r\n" + query + b"\r\n" + HEALTH)
        self.assertEqual([wire.reply().body, wire.reply().status], [self.answer, 200])

    def test_absolute_target(self):
        wire = self.wire().send(request_bytes("POST", "http://localhost:80" + self.path, QUERY))
        self.assertEqual(wire.reply().body, self.answer)

    def test_many_connections(self):
        wires = [self.wire() for _ in range(200)]
        for wire in wires:
            wire.send(request_bytes("POST", self.path, QUERY))
        self.assertEqual({wire.reply().body for wire in wires}, {self.answer})


POST = b"POST /v1/maps/a/path HTTP/1.1\r\nHost: localhost\r\n"
MALFORMED = {
    "two lengths": POST + b"Content-Length: 2\r\nContent-Length: 3\r\n\r\n{}",
    "one length twice": POST + b"Content-Length: 2\r\nContent-Length: 2\r\n\r\n{}",
    "a list of lengths": POST + b"Content-Length: 2, 2\r\n\r\n{}",
    "a signed length": POST + b"Content-Length: +2\r\n\r\n{}",
    "an empty length": POST + b"Content-Length:\r\n\r\n",
    "a length past 64 bits": POST + b"Content-Length: 99999999999999999999999\r\n\r\n",
    "length, then chunks": POST + b"Content-Length: 5\r\n" + CHUNKED.encode() + b"\r\n0\r\n\r\n",
    "chunks, then length": POST + CHUNKED.encode() + b"Content-Length: 5\r\n\r\n0\r\n\r\n",
    "chunked twice": POST + CHUNKED.encode() * 2 + b"\r\n0\r\n\r\n",
    "another coding": POST + b"Transfer-Encoding: gzip, chunked\r\n\r\n0\r\n\r\n",
    "an empty coding": POST + b"Transfer-Encoding:\r\nContent-Length: 2\r\n\r\n{}",
    "chunks in HTTP/1.0": b"POST /v1 HTTP/1.0\r\n" + CHUNKED.encode() + b"\r\n0\r\n\r\n",
    "a bad chunk size": POST + CHUNKED.encode() + b"\r\nzz\r\n",
    "a chunk that overruns": POST + CHUNKED.encode() + b"\r\n1\r\n{}\r\n0\r\n\r\n",
    "LF after a chunk size": POST + CHUNKED.encode() + b"\r\n2\n{}\r\n0\r\n\r\n",
    "LF in a chunk extension": POST + CHUNKED.encode() + b"\r\n2;a\nb\r\n{}\r\n0\r\n\r\n",
    "a folded trailer": POST + CHUNKED.encode() + b"\r\n0\r\nA: b\r\n c\r\n\r\n",
    "a folded header": POST + b"A: b\r\n c\r\n\r\n",
    "a header folded by a tab": POST + b"A:\r\n\tc\r\n\r\n",
    "a header with no name": POST + b": b\r\n\r\n",
    "a header with no colon": POST + b"A\r\n\r\n",
    "space before a colon": POST + b"Content-Length : 2\r\n\r\n{}",
    "NUL in a header": POST + b"A: \0\r\n\r\n",
    "CR in a header": POST + b"A: b\rc\r\n\r\n",
    "no host": b"GET /healthz HTTP/1.1\r\n\r\n",
    "an unknown method": b"BREW /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n",
    "two hosts": POST + b"Host: other\r\n\r\n",
    "LF after the request line": b"GET /healthz HTTP/1.1\nHost: localhost\r\n\r\n",
    "LF after a header": POST + b"A: b\n\r\n",
    "LF after the headers": POST + b"\n",
    "no version": b"GET /healthz\r\n",
    "HTTP/2 as text": b"GET /healthz HTTP/2.0\r\n\r\n",
    "HTTP/2": b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n",
    "a space in the target": b"GET /v1/maps/a b HTTP/1.1\r\n\r\n",
    "TLS": b"\x16\x03\x01\x02\x00\x01\x00\x01\xfc\x03\x03",
}


class Malformed(ServerTest):
    def test_each_is_refused_and_nothing_after_it_is_served(self):
        for name, data in MALFORMED.items():
            with self.subTest(name):
                wire = self.wire().send(HEALTH + data + HEALTH)
                self.assertEqual(wire.reply().status, 200)
                self.assert_refused(wire.reply(), 400, "bad_request")
                self.assertEqual(wire.rest(), b"")

    def test_each_is_refused_when_it_comes_a_byte_at_a_time(self):
        wires = {name: self.wire() for name in MALFORMED}
        for place in range(max(map(len, MALFORMED.values()))):
            for name, wire in wires.items():
                wire.send(MALFORMED[name][place:place + 1])
            time.sleep(0.001)
        for name, wire in wires.items():
            with self.subTest(name):
                self.assert_refused(wire.reply(), 400, "bad_request")

    def test_only_tls_is_told_about_tls(self):
        for name, remedy in (("TLS", "not TLS"), ("an unknown method", "PUT and DELETE")):
            message = self.wire().send(MALFORMED[name]).reply().json["error"]["message"]
            self.assertTrue(message.endswith(remedy), message)

    def test_a_body_cut_short_changes_nothing(self):
        wire = self.wire().send(request_bytes("PUT", "/v1/maps/a", '{"width":1,"height":1} ')[:-1])
        wire.socket.shutdown(socket.SHUT_WR)
        self.assert_refused(wire.reply(), 400, "bad_request")
        self.assertEqual(self.client.call("GET", "/v1/maps/a").status, 404)

    def test_connect_opens_no_tunnel(self):
        wire = self.wire().send(b"CONNECT test:80 HTTP/1.1\r\nHost: localhost\r\n\r\n" + HEALTH)
        self.assert_refused(wire.reply(), 404, "no_such_route")
        self.assertEqual(wire.rest(), b"")


class Timeouts(ServerTest):
    flags = ("--request-timeout", "1", "--idle-timeout", "2")

    def test_slow_clients_are_dropped(self):
        request = request_bytes("POST", "/v1/maps/a/path", " " * 10000)
        silent = self.wire()
        idle = self.wire().send(HEALTH + b"\r\n")
        slow_head = self.wire().send(request[:20])
        slow_body = self.wire().send(request[:-10])
        dripping = [self.wire().send(b"GET / HTTP/1.1\r\nA: "), self.wire().send(request[:100])]
        done = threading.Event()

        def drip():
            while not done.wait(0.05):
                for wire in dripping:
                    try:
                        wire.send(b"x")
                    except OSError:
                        pass  # it has been dropped, and its refusal can still be read

        dripper = threading.Thread(target=drip)
        dripper.start()
        try:
            for wire in (*dripping, slow_head, slow_body):
                self.assert_refused(wire.reply(), 408, "timeout")
        finally:
            done.set()
            dripper.join()
        self.assertEqual((idle.reply().status, idle.rest(), silent.rest()), (200, b"", b""))
