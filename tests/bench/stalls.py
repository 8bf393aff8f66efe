"""The latency of short paths while other clients send the heaviest requests allowed."""

import itertools
import multiprocessing
import random
import socket
import time
from contextlib import ExitStack, closing
from typing import Any, Iterator, Sequence

from harness import Bench, figure, print_row, start_table
from processes import Server, ask, encode, tilepath
from service import path_target, short_trips

SIDE = 4096
SECONDS = 5
INTERVAL = 0.001
# Enough that every event loop holds one.
CONNECTIONS = 16

Request = tuple[str, str, bytes]


def rubble_file() -> bytes:
    symbols = bytes(ord("@" if byte < 51 else ".") for byte in range(256))
    rng = random.Random(1)
    rows = (rng.randbytes(SIDE).translate(symbols) for _ in range(SIDE))
    return b"type octile\nheight %d\nwidth %d\nmap\n" % (SIDE, SIDE) + b"\n".join(rows)


def heavy_batches() -> list[Request]:
    """1024 searches that use their whole budget; and floods whose reply is near its limit."""
    search: dict[str, Any] = {"query": "path", "to": [0, 0], "algorithm": "dijkstra"}
    searches = [{**search, "from": [2000, 1000 + i]} for i in range(1024)]
    floods = [{"query": "flood", "from": [2000, 1000 + i]} for i in range(640)]
    return [("POST", "/v1/maps/big/batch", encode({"queries": q})) for q in (searches, floods)]


def heavy_edits() -> list[Request]:
    """Four times the whole map, and the most listed tiles, scattered over it."""
    rng = random.Random(2)
    whole: dict[str, Any] = {"op": "paint", "rect": [0, 0, SIDE, SIDE]}
    requests = []
    for op, cost in (("fill", 2), ("carve", 6)):
        tiles = [[rng.randrange(SIDE), rng.randrange(SIDE)] for _ in range(65536)]
        edits = [{**whole, "cost": cost + i} for i in range(4)] + [{"op": op, "tiles": tiles}]
        requests.append(("POST", "/v1/maps/edited/edits", encode({"edits": edits})))
    return requests


def send_for(seconds: float, server: Server, requests: list[Request], sent: Any) -> None:
    deadline = time.monotonic() + seconds
    with closing(server.connect()) as connection:
        for request in itertools.takewhile(
            lambda _: time.monotonic() < deadline, itertools.cycle(requests)
        ):
            ask(connection, *request)
            with sent.get_lock():
                sent.value += 1


def probe(server: Server, targets: Sequence[str]) -> Iterator[float]:
    """Milliseconds for each of a steady stream of requests. One that waits for the one before
    it is timed from when it was due, so that a stall counts against every request it holds up."""
    requests = [f"GET {target} HTTP/1.1\r\nHost: localhost\r\n\r\n".encode() for target in targets]
    with ExitStack() as stack:
        address = ("127.0.0.1", server.port)
        links = [stack.enter_context(socket.create_connection(address)) for _ in range(CONNECTIONS)]
        due = time.monotonic()
        for turn in range(int(SECONDS / INTERVAL)):
            due += INTERVAL
            if (early := due - time.monotonic()) > 0:
                time.sleep(early)
                due = time.monotonic()
            link = links[turn % CONNECTIONS]
            link.sendall(requests[turn % len(requests)])
            reply = b""
            while not reply.rstrip().endswith(b"}"):
                if not (more := link.recv(65536)):
                    raise ConnectionError("the server closed the connection")
                reply += more
            yield 1000 * (time.monotonic() - due)
            if not reply.startswith(b"HTTP/1.1 200"):
                raise RuntimeError(reply.decode())


def stalls(bench: Bench) -> None:
    start_table(
        f"Short paths, 1000 a second, while other clients work on {SIDE}² maps",
        *("Other clients send", "How many", "Median, ms", "p99, ms", "Worst, ms", "p99 to quiet"),
    )
    big_map = rubble_file()
    clients = {
        "batches": heavy_batches(),
        "imports": [("PUT", "/v1/maps/imported?format=movingai", big_map)],
        "edits": heavy_edits(),
    }
    loads: dict[str, list[list[Request]]] = {"nothing": []}
    loads.update({name: [client] for name, client in clients.items()})
    loads["all three"] = list(clients.values())
    targets = [path_target(trip) for trip in short_trips(bench.small_level)]
    quiet = 0.0
    with tilepath(bench) as server:
        server.load(bench.small_level)
        server.ask("PUT", "/v1/maps/big", encode({"width": SIDE, "height": SIDE}))
        server.ask("PUT", "/v1/maps/edited?format=movingai", big_map)
        for name, load in loads.items():
            sent: Any = multiprocessing.Value("i", 0)
            senders = [
                multiprocessing.Process(target=send_for, args=(SECONDS + 1, server, client, sent))
                for client in load
            ]
            for sender in senders:
                sender.start()
            times = sorted(probe(server, targets))
            for sender in senders:
                sender.join()
                bench.wrong_answers += sender.exitcode != 0
            p99 = times[len(times) * 99 // 100]
            quiet = quiet or p99
            figures = map(figure, (times[len(times) // 2], p99, times[-1]))
            print_row(name, sent.value, *figures, figure(p99 / quiet, "×"))
