"""The servers that the benchmarks start on loopback, and how to ask and weigh them."""

import http.client
import json
import shutil
import socket
import subprocess
import time
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Iterator, Optional

from harness import Bench
from workloads import Level

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
NGINX_CONFIG = """
daemon off; master_process off; pid nginx.pid; error_log stderr;
events {}
http {
    access_log off; keepalive_requests 1000000000; default_type application/json;
    client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .;
    uwsgi_temp_path .; scgi_temp_path .;
    server { listen 127.0.0.1:%d; return 200 '%s'; }
}
"""


def encode(fields: Any) -> bytes:
    return json.dumps(fields, separators=(",", ":")).encode()


@dataclass(frozen=True)
class Server:
    pid: int
    port: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.port}"

    def connect(self) -> http.client.HTTPConnection:
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=120)

    def ask(self, method: str, target: str, body: Optional[bytes] = None) -> bytes:
        with closing(self.connect()) as connection:
            return ask(connection, method, target, body)

    def load(self, level: Level, name: str = "level", token: str = "") -> None:
        target = f"/v1/maps/{name}?format=movingai"
        with closing(self.connect()) as connection:
            ask(connection, "PUT", target, level.file.read_bytes(), token)

    def cpu_seconds(self) -> float:
        """Of all its threads, in user and kernel mode. The id is Linux's clock_getcpuclockid."""
        return time.clock_gettime(~self.pid << 3 | 2)

    def resident_bytes(self) -> int:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return 1024 * int(status.split("VmRSS:")[1].split()[0])


def ask(
    connection: http.client.HTTPConnection,
    method: str,
    target: str,
    body: Optional[bytes] = None,
    token: str = "",
) -> bytes:
    connection.request(method, target, body, {"Authorization": f"Bearer {token}"} if token else {})
    reply = connection.getresponse()
    content = reply.read()
    if reply.status >= 300:
        raise RuntimeError(f"{method} {target}: {reply.status} {content.decode()}")
    return content


@contextmanager
def running(*command: object) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def tilepath(bench: Bench, *flags: object) -> Iterator[Server]:
    with running(bench.build / "tilepath", "serve", "--port", 0, *flags) as process:
        assert process.stdout
        yield Server(process.pid, int(process.stdout.readline().rsplit(":", 1)[1]))


@contextmanager
def nginx(bench: Bench, constant: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    (bench.temporary / "nginx.conf").write_text(NGINX_CONFIG % (port, constant))
    with running(NGINX, "-p", bench.temporary, "-c", "nginx.conf") as process:
        # It writes this file once it is listening.
        while process.poll() is None and not (bench.temporary / "nginx.pid").exists():
            time.sleep(0.01)
        yield Server(process.pid, port)
