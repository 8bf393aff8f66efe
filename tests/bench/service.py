"""The real server's speed and memory, over loopback."""

import json
import os
import re
import shutil
import subprocess
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Optional, Sequence

import paths
from harness import NOT_MEASURED, Bench, figure, geometric_mean, print_row, ratio, start_table
from processes import NGINX, Server, ask, encode, nginx, running, tilepath
from workloads import Level, Trip, spread

HERE = Path(__file__).parent
HIGHEST_BUDGET = 1048576
WRK_SECONDS = 2
SOAK_SECONDS = 30
COPIES = 1000


def lacks(program: str, title: str) -> bool:
    missing = not shutil.which(program)
    if missing:
        print(f"\n{title}: {NOT_MEASURED}, as {program} is not installed.")
    return missing


def short_trips(level: Level) -> list[Trip]:
    """Those 5 to 20 tiles long. Where lengths are unknown, starts paired with near goals."""
    trips = level.trips
    if trips[0].length:
        return [trip for trip in trips if 5 <= trip.length <= 20] or level.by_length()[:32]
    goals = [trip.goal for trip in trips]
    return [
        Trip(start, sorted(goals, key=lambda g: abs(complex(*g) - complex(*start)))[1], 0)
        for start in (trip.start for trip in trips[:32])
    ]


def path_target(trip: Trip) -> str:
    return "/v1/maps/level/path?from={},{}&to={},{}".format(*trip.start, *trip.goal)


def request_line(method: str, trip: Trip) -> str:
    if method == "GET":
        return f"GET {path_target(trip)}"
    return "POST /v1/maps/level/path " + encode({"from": trip.start, "to": trip.goal}).decode()


def run_wrk(
    bench: Bench, server: Server, lines: Sequence[str], tokens: Sequence[str] = ()
) -> tuple[float, float]:
    """Requests a second, and requests a second of the server's CPU time."""
    folder = Path(tempfile.mkdtemp(dir=bench.temporary))  # two may run at once
    files = {folder / "requests": lines, folder / "tokens": tokens}
    for file, content in files.items():
        file.write_text("".join(line + "\n" for line in content))
    command = ["wrk", "-t1", "-c64", f"-d{WRK_SECONDS}s", "-s", str(HERE / "cycle.lua"), server.url]
    before = server.cpu_seconds()
    output = subprocess.check_output([*command, "--", *map(str, files)], text=True)
    used = server.cpu_seconds() - before
    requests, failures = map(int, output.splitlines()[-1].split())
    bench.wrong_answers += failures
    return requests / WRK_SECONDS, requests / used


def batch_us(bench: Bench, server: Server, trips: Sequence[Trip]) -> float:
    fields = {"query": "path", "max_path": 1, "max_steps": HIGHEST_BUDGET}
    body = encode({"queries": [{"from": t.start, "to": t.goal, **fields} for t in trips]})
    times = []
    with closing(server.connect()) as connection:
        for _ in range(paths.PASSES):
            before = server.cpu_seconds()
            reply = ask(connection, "POST", "/v1/maps/level/batch", body)
            # Another process's clock is only brought up to date when its threads sleep.
            time.sleep(0.01)
            times.append(server.cpu_seconds() - before)
    for trip, result in zip(trips, json.loads(reply)["results"]):
        answer = paths.Answer(result["status"], result["steps"], result.get("cost", 0), 0)
        bench.wrong_answers += bool(trip.length) and not paths.agrees(trip, answer)
    return min(times) * 1e6 / len(trips)


def batch(bench: Bench) -> None:
    start_table(
        "`shortest` through `/batch` with `max_path` 1, in server CPU time",
        *("Map", "µs a query", "Times as fast as `jps2`"),
    )
    table = []
    with tilepath(bench, "--threads", 1, "--max-steps", HIGHEST_BUDGET) as server:
        for level in bench.levels:
            server.load(level)
            trips = paths.timed_trips(level)
            mine, peer = [], []
            for _ in range(bench.rounds):
                mine.append(batch_us(bench, server, trips))
                peer.append(paths.warthog(bench, level, trips, "jps2")())
            peer_us = paths.mean_us([paths.fastest(tries) for tries in zip(*peer)])
            table.append((min(mine), ratio(peer_us, min(mine))))
            print_row(level.name, figure(table[-1][0]), figure(table[-1][1], "×"))
    microseconds, speedup = map(geometric_mean, zip(*table))
    print_row("Geometric mean", figure(microseconds), figure(speedup, "×"))


def http(bench: Bench) -> None:
    title = f"Short paths on {bench.small_level.name}, requests a second of server CPU"
    if lacks("wrk", title):
        return
    start_table(title, "Method", "Ours", "nginx, a constant", "Share")
    trips = short_trips(bench.small_level)
    with ExitStack() as stack:
        servers = [stack.enter_context(tilepath(bench, "--threads", 1))]
        servers[0].load(bench.small_level)
        replies = sorted((servers[0].ask("GET", path_target(trip)) for trip in trips), key=len)
        if NGINX:
            servers.append(stack.enter_context(nginx(bench, replies[len(replies) // 2].decode())))
        for method in ("GET", "POST"):
            lines = [request_line(method, trip) for trip in trips]
            rounds = [[run_wrk(bench, s, lines)[1] for s in servers] for _ in range(bench.rounds)]
            best = [max(rates) for rates in zip(*rounds)]
            peer: Optional[float] = best[1] if NGINX else None
            share = ratio(100 * best[0], peer)
            print_row(method, figure(best[0]), figure(peer), figure(share, "%"))


def threads(bench: Bench) -> None:
    level = bench.large_level
    cores = len(os.sched_getaffinity(0))
    title = f"Paths of every length on {level.name}, with wrk on the same {cores} cores"
    if lacks("wrk", title):
        return
    start_table(title, "`--threads`", "Requests a second", "A second of server CPU", "Growth")
    lines = [request_line("GET", trip) for trip in spread(level.trips, 1000)]
    alone = 0.0
    for count in sorted({min(2**power, cores) for power in range(8)}):
        with tilepath(bench, "--threads", count) as server:
            server.load(level)
            rate, per_cpu = max(run_wrk(bench, server, lines) for _ in range(bench.rounds))
        alone = alone or rate
        print_row(count, figure(rate), figure(per_cpu), figure(rate / alone, "×"))


def copies(bench: Bench) -> None:
    level = bench.large_level
    start_table(
        f"{COPIES} copies of {level.name}, each edited once and queried",
        *("Server's resident memory", "Before, MB", "After, MB", "KB a copy"),
    )
    with tilepath(bench) as server, closing(server.connect()) as connection:
        server.load(level)

        def add_copy(number: int) -> None:
            trip = level.trips[number * 7919 % len(level.trips)]
            name = f"/v1/maps/copy{number}"
            ask(connection, "PUT", name, encode({"copy_of": "level"}))
            ask(connection, "POST", f"{name}/fill", encode({"center": trip.goal, "radius": 4}))
            fields = {"from": trip.start, "to": trip.goal, "partial": True}
            ask(connection, "POST", f"{name}/path", encode(fields))

        # The first thousand may reuse memory that the import freed.
        for label, first in (("first thousand", 0), ("second thousand", COPIES)):
            before = server.resident_bytes()
            for number in range(first, first + COPIES):
                add_copy(number)
            after = server.resident_bytes()
            each = (after - before) / COPIES / 1000
            print_row(label, figure(before / 1e6), figure(after / 1e6), figure(each))


def soak(bench: Bench) -> None:
    level = bench.large_level
    title = f"The wrk kit on {level.name} for {SOAK_SECONDS} s, 32 connections"
    if lacks("wrk", title):
        return
    start_table(title, "Requests a second", "Median", "p99", "Failures", "Resident MB, each 5 s")
    with tilepath(bench) as server:
        server.load(level)
        command = ["wrk", "-t1", "-c32", f"-d{SOAK_SECONDS}s", "--latency"]
        command += ["-s", str(HERE / "load/game.lua"), server.url, "--", "level"]
        sizes = []
        with running(*command, level.width, level.height) as wrk:
            for _ in range(SOAK_SECONDS // 5):
                time.sleep(5)
                sizes.append(figure(server.resident_bytes() / 1e6))
            output = wrk.communicate()[0]
    if wrk.returncode:
        bench.wrong_answers += 1
        print(output)
    rate, *others = (
        re.findall(rf"{label}\s+(\S+)", output)[-1]
        for label in ("Requests/sec:", " 50%", " 99%", "Failures:")
    )
    print_row(figure(float(rate)), *others, ", ".join(sizes))


def k6(bench: Bench) -> None:
    level = bench.large_level
    title = f"The k6 kit on {level.name} for 10 s, 8 users"
    if lacks("k6", title):
        return
    start_table(title, "Requests a second", "Median, ms", "p99, ms", "Checks failed")
    summary = bench.temporary / "k6.json"
    with tilepath(bench) as server:
        server.load(level)
        command = ["k6", "run", "--quiet", "--no-usage-report", "--address=", "-u8", "-d10s"]
        command += ["-e", f"URL={server.url}", "-e", "MAP=level", f"--summary-export={summary}"]
        result = subprocess.run([*command, str(HERE / "load/game.js")], stdout=subprocess.DEVNULL)
    bench.wrong_answers += result.returncode != 0
    metrics = json.loads(summary.read_text())["metrics"]
    latency, checks = metrics["http_req_duration"], metrics["checks"]
    print_row(
        *map(figure, (metrics["http_reqs"]["rate"], latency["med"], latency["p(99)"])),
        f"{checks['fails']} of {checks['fails'] + checks['passes']}",
    )
