"""Starts the real program, named by TILEPATH, and talks to it."""
import http.client
import json
import os
import random
import resource
import signal
import socket
import subprocess
import tempfile
import time
import unittest
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Callable, ClassVar

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = os.environ.get("TILEPATH", str(ROOT / "build" / "tilepath"))
# Only a fault waits this long, however slow the machine.
PATIENCE = 120
# Samples of /metrics.
MAPS = 'tilepath_memory_bytes{use="maps"}'
REQUESTS = 'tilepath_memory_bytes{use="requests"}'


@dataclass
class Reply:
    status: int
    headers: dict[str, str]  # by lower-case name
    body: bytes

    @property
    def json(self) -> Any:
        return json.loads(self.body)


def encode(body: Any) -> bytes:
    """Text and bytes go as they are, and anything else as JSON."""
    if isinstance(body, bytes):
        return body
    return (body if isinstance(body, str) else json.dumps(body, separators=(",", ":"))).encode()


def request_bytes(method: str, target: str, body: Any = None, headers: str = "") -> bytes:
    content = b"" if body is None else encode(body)
    length = "" if body is None else f"Content-Length: {len(content)}\r\n"
    head = f"{method} {target} HTTP/1.1\r\nHost: localhost\r\n{headers}{length}\r\n"
    return head.encode() + content


def noise(side: int) -> dict[str, Any]:
    """A PUT body with a third of its tiles solid, so that no two of its blocks are alike."""
    tiles = random.Random(side).randbytes(side * side).translate(b"..#" * 85 + b".").decode()
    return {"rows": [tiles[y * side:(y + 1) * side] for y in range(side)]}


class Client:
    """One keep-alive connection, through Python's own HTTP client."""

    def __init__(self, port: int) -> None:
        self.connection = http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)

    def call(self, method: str, url: str, body: Any = None,
             headers: dict[str, str] | None = None) -> Reply:
        self.connection.request(method, url, None if body is None else encode(body), headers or {})
        reply = self.connection.getresponse()
        return Reply(reply.status, {k.lower(): v for k, v in reply.getheaders()}, reply.read())

    def ok(self, method: str, url: str, body: Any = None) -> Any:
        """The JSON of a call that must succeed."""
        reply = self.call(method, url, body)
        if reply.status >= 300:
            raise AssertionError(f"{method} {url[:200]}: {reply.status} {reply.body[:500]!r}")
        return reply.json if reply.body else None

    def metrics(self) -> dict[str, float]:
        """Each sample of /metrics, by its name and labels as written."""
        lines = self.call("GET", "/metrics").body.decode().splitlines()
        samples = (line.rsplit(" ", 1) for line in lines if not line.startswith("#"))
        return {name: float(value) for name, value in samples}

    def close(self) -> None:
        self.connection.close()


class Wire:
    """One connection on which a test writes the bytes itself."""

    def __init__(self, port: int) -> None:
        self.socket = socket.create_connection(("127.0.0.1", port), timeout=PATIENCE)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.reader = self.socket.makefile("rb")

    def send(self, data: bytes) -> "Wire":
        self.socket.sendall(data)
        return self

    def reply(self, head_only: bool = False) -> Reply:
        line = self.reader.readline()
        if not line.startswith(b"HTTP/1.1 "):
            raise AssertionError(f"expected a status line, got {line[:200]!r}")
        headers = {k.lower(): v for k, v in http.client.parse_headers(self.reader).items()}
        length = 0 if head_only else int(headers.get("content-length", 0))
        return Reply(int(line.split()[1]), headers, self.reader.read(length))

    def rest(self) -> bytes:
        """All that comes before the server closes the connection."""
        return self.reader.read()

    def close(self) -> None:
        self.reader.close()
        self.socket.close()


class Server:
    """`tilepath serve` on a free port."""

    def __init__(self, *flags: str, prefix: tuple[str, ...] = ()) -> None:
        self.stderr = ""  # once it has exited
        self.errors = tempfile.TemporaryFile()
        self.process = subprocess.Popen([*prefix, PROGRAM, "serve", "--port", "0", *flags],
                                        stdout=subprocess.PIPE, stderr=self.errors, text=True)
        assert self.process.stdout
        with self.process.stdout as output:
            self.greeting = output.readline()
        if not self.greeting:
            self.wait()
        self.port = int(self.greeting.rsplit(":", 1)[1])

    def wait(self) -> None:
        """Requires a clean exit, which is also how a sanitizer's report fails a test."""
        try:
            status = self.process.wait(PATIENCE)
        finally:
            self.process.kill()
        if not self.errors.closed:
            with self.errors:
                self.errors.seek(0)
                self.stderr = self.errors.read().decode(errors="replace")
            if status != 0:
                raise AssertionError(f"the server exited with {status}:\n{self.stderr}")

    def stop(self) -> None:
        self.process.send_signal(signal.SIGTERM)
        self.wait()


def run(*arguments: str, **variables: str) -> "subprocess.CompletedProcess[str]":
    """Runs the program to its end."""
    return subprocess.run([PROGRAM, *arguments], capture_output=True, text=True, timeout=PATIENCE,
                          env={**os.environ, **variables})


def eventually(condition: Callable[[], Any]) -> None:
    deadline = time.monotonic() + PATIENCE
    while not condition():
        if time.monotonic() > deadline:
            raise AssertionError("the condition never came true")
        time.sleep(0.02)


class ServerTest(unittest.TestCase):
    """The tests of a class share a server that was started with `flags`."""

    flags: ClassVar[tuple[str, ...]] = ("--threads", "2")
    server: Server

    @classmethod
    def setUpClass(cls) -> None:
        cls.server = Server(*cls.flags)
        cls.addClassCleanup(cls.server.stop)

    def setUp(self) -> None:
        self.client = self.connect()

    def connect(self) -> Client:
        client = Client(self.server.port)
        self.addCleanup(client.close)
        return client

    def wire(self) -> Wire:
        wire = Wire(self.server.port)
        self.addCleanup(wire.close)
        return wire

    def allow_files(self, count: int) -> None:
        most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
        if most < count:
            self.skipTest(f"this system allows {most} open files")
        resource.setrlimit(resource.RLIMIT_NOFILE, (count, most))

    def make_map(self, body: Any, name: str | None = None) -> str:
        """Returns the URL of a map that lasts until the test ends."""
        url = f"/v1/maps/{name or self._testMethodName[:64]}"
        self.client.ok("PUT", url, body)
        self.addCleanup(self.client.call, "DELETE", url)
        return url

    def assert_refused(self, reply: Reply, status: int, code: str, **fields: Any) -> Any:
        """Returns the error."""
        self.assertEqual(reply.status, status, reply.body[:500])
        error = reply.json["error"]
        self.assertEqual({key: error.get(key) for key in ("code", *fields)},
                         {"code": code, **fields})
        self.assertTrue(error["message"])
        return error


class OwnServerTest(ServerTest):
    """Each test starts the servers that it needs, and has a folder for their files."""

    @classmethod
    def setUpClass(cls) -> None:
        pass

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def start(self, *flags: str, prefix: tuple[str, ...] = ()) -> None:
        self.server = Server(*flags, prefix=prefix)
        self.addCleanup(self.server.stop)
        self.client = self.connect()

    def file(self, name: str, content: Any) -> str:
        (self.folder / name).write_bytes(encode(content))
        return str(self.folder / name)
