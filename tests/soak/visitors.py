"""The ways in which a client behaves. Each method is one visit, and checks what it is told."""
import json
import socket
import struct
import time
from contextlib import closing, suppress
from random import Random
from typing import Any

from harness import ROOT, Client, Reply, Wire, request_bytes
from test_scenes import expected_part
from workload import any_query

SIDE = 300
SHARED = "/v1/maps/shared"
DOOR = {"rect": [SIDE // 2, 0, 3, SIDE - 20]}
HEAVY = {"queries": [{"query": "flood", "from": [1, 1]}] * 12}
SCENES = [line for file in sorted((ROOT / "proto" / "scenes").glob("*.jsonl"))
          for line in file.read_text(encoding="utf-8").splitlines()]

START = f"POST {SHARED}/path HTTP/1.1\r\nHost: localhost\r\n".encode()
MALFORMED = [
    (b"\x16\x03\x01\x02\x00\x01\r\n\r\n", 400),
    (START + b"Content-Length: 1\r\nContent-Length: 2\r\n\r\n{}", 400),
    (START + b"Content-Length: 2\r\nTransfer-Encoding: chunked\r\n\r\n{}", 400),
    (START + b"Transfer-Encoding: chunked\r\n\r\nzz\r\n", 400),
    (START + b"A: b\r\n folded\r\n\r\n", 400),
    (START + b"Content-Length: 99999999999\r\n\r\n" + bytes(100_000), 413),
    (START + b"A: " + b"b" * 20_000 + b"\r\n\r\n", 431),
    (b"GET /" + b"a" * 20_000 + b" HTTP/1.1\r\n\r\n", 414),
    (request_bytes("POST", SHARED + "/path", b'{"from": [\xff'), 400),
    (request_bytes("POST", SHARED + "/fill", '{"tiles":' + "[" * 50_000), 413),
    (request_bytes("POST", SHARED + "/fill", {"tiles": [[1, 1], "x"]}), 422),
    (request_bytes("PUT", SHARED + "?format=tiled&solid_layer=a", "<map><layer"), 422),
    (request_bytes("PUT", SHARED, {"rows": ["." * 999] * 99 + ["?"]}), 422),
]


def require(condition: bool, about: Any) -> None:
    if not condition:
        raise AssertionError(repr(about)[:1000])


def content(reply: Reply) -> tuple[str, bytes]:
    """A batch's hash and results. Only its version is left out."""
    require(reply.status == 200, reply)
    return reply.json["hash"], json.dumps(reply.json["results"]).encode()


class SharedMap:
    """A map whose door opens and shuts, and the answers that the quiet server gave either way."""

    def __init__(self, port: int, random: Random) -> None:
        bodies = [{"queries": [any_query(random, SIDE, SIDE) for _ in range(random.randint(1, 5))]}
                  for _ in range(40)]
        self.requests = [request_bytes("POST", SHARED + "/batch", body)
                         for body in (HEAVY, *bodies)]
        self.answers: dict[bytes, set[tuple[str, bytes]]] = {}
        self.hash_after: dict[str, str] = {}
        with closing(Client(port)) as client, closing(Wire(port)) as wire:
            client.ok("PUT", SHARED, {"width": SIDE, "height": SIDE})
            for op in ("fill", "carve"):
                self.hash_after[op] = client.ok("POST", f"{SHARED}/{op}", DOOR)["hash"]
                for request in self.requests:
                    self.answers.setdefault(request, set()).add(content(wire.send(request).reply()))

    def check(self, request: bytes, reply: Reply) -> None:
        require(content(reply) in self.answers[request], (request, reply))


class Visitor:
    def __init__(self, port: int, shared: SharedMap, name: str, seed: str) -> None:
        self.port, self.shared, self.name, self.random = port, shared, name, Random(seed)

    def any_request(self) -> bytes:
        return self.random.choice(self.shared.requests)

    def play_a_scene(self) -> None:
        calls = json.loads(self.random.choice(SCENES))["calls"]
        made = set()
        with closing(Client(self.port)) as client:
            for call in calls:
                url = call["url"].replace("/v1/maps/", f"/v1/maps/{self.name}.")
                reply = client.call(call["method"], url, call.get("body"))
                require(reply.status == call.get("status", min(reply.status, 299)), (call, reply))
                want = {key: value for key, value in call.get("expect", {}).items()
                        if key != "name"}
                require(expected_part(want, reply.json if reply.body else {}) == want,
                        (call, reply))
                if call["method"] == "PUT":
                    made.add(url.split("?")[0])
            for url in made:
                client.call("DELETE", url)

    def move_the_door(self) -> None:
        with closing(Client(self.port)) as client:
            for op in self.random.choices(["fill", "carve"], k=10):
                reply = client.ok("POST", f"{SHARED}/{op}", DOOR)
                require(reply["hash"] == self.shared.hash_after[op], reply)

    def pipeline(self) -> None:
        requests = [self.any_request() for _ in range(10)]
        with closing(Wire(self.port)) as wire:
            wire.send(b"".join(requests))
            for request in requests:
                self.shared.check(request, wire.reply())

    def send_malformed(self) -> None:
        request, status = self.random.choice(MALFORMED)
        before = self.any_request()
        with closing(Wire(self.port)) as wire:
            self.shared.check(before, wire.send(before + request).reply())
            reply = wire.reply()
            require(reply.status == status and reply.json["error"]["message"], (request, reply))

    def send_damaged(self) -> None:
        request = bytearray(self.any_request())
        for _ in range(self.random.randint(1, 4)):
            request[self.random.randrange(len(request))] = self.random.randrange(256)
        with closing(Wire(self.port)) as wire:
            wire.send(bytes(request)).socket.shutdown(socket.SHUT_WR)
            reply = wire.reply()
            require(reply.status < 500 and reply.json, (request, reply))

    def trickle(self) -> None:
        request = self.any_request()
        cuts = sorted(self.random.sample(range(len(request)), 12))
        with closing(Wire(self.port)) as wire:
            for start, end in zip([0, *cuts], [*cuts, len(request)]):
                wire.send(request[start:end])
                time.sleep(0.01)
            reply = wire.reply()
            if reply.status != 408:  # a busy machine can make any client too slow
                self.shared.check(request, reply)

    def stall(self) -> None:
        request = self.any_request()
        with closing(Wire(self.port)) as wire:
            reply = wire.send(request[:self.random.randrange(1, len(request))]).reply()
            require(reply.status == 408, reply)

    def read_late(self) -> None:
        heavy = self.shared.requests[0]
        with closing(Wire(self.port)) as wire:
            wire.send(heavy * 12)
            time.sleep(0.5)
            for _ in range(self.random.randint(0, 12)):
                self.shared.check(heavy, wire.reply())

    def vanish(self) -> None:
        """At any point of a request or its reply, with a reset or a close."""
        request = self.random.choice([
            self.any_request(),
            self.shared.requests[0] * 2,
            request_bytes("POST", SHARED + "/fill", DOOR) * 5,
            request_bytes("GET", SHARED + "/tiles"),
            request_bytes("PUT", "/v1/maps/orphan", {"rows": ["." * 600] * 600}),
        ])
        with closing(Wire(self.port)) as wire, suppress(ConnectionError):
            linger = struct.pack("ii", self.random.randrange(2), 0)
            wire.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, linger)
            wire.send(request[:self.random.choice([None, self.random.randrange(len(request))])])
            time.sleep(self.random.choice([0, 0.001, 0.02]))
