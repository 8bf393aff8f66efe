"""What a token adds to a short path over HTTP, beside release 1.0.0 without one."""

import base64
import hmac
import os
import secrets
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from typing import Optional

from harness import Bench, figure, print_row, start_table
from processes import Server, encode, tilepath
from service import lacks, request_line, run_wrk, short_trips


def player_token(key: str, player: int) -> str:
    claims = {"sub": f"player-{player}", "exp": int(time.time()) + 86400}
    claims |= {"maps": ["level", f"match-{player // 8}-*"], "may": ["query", "read"]}
    parts = [encode({"alg": "HS256", "typ": "JWT"}), encode(claims)]
    text = b".".join(base64.urlsafe_b64encode(part).rstrip(b"=") for part in parts)
    signature = base64.urlsafe_b64encode(hmac.digest(key.encode(), text, "sha256"))
    return (text + b"." + signature.rstrip(b"=")).decode()


def side_by_side(
    bench: Bench, lines: list[str], server: Server, bearers: list[str], baseline: Optional[Server]
) -> tuple[float, Optional[float]]:
    """The µs a request of each. They share a core, so that other programs slow both alike."""
    with ThreadPoolExecutor() as pool:
        theirs = pool.submit(run_wrk, bench, baseline, lines) if baseline else None
        ours = run_wrk(bench, server, lines, bearers)
        return 1e6 / ours[1], 1e6 / theirs.result()[1] if theirs else None


def tokens(bench: Bench) -> None:
    level = bench.small_level
    title = f"Short paths on {level.name} by `GET`, in server CPU time"
    if lacks("wrk", title):
        return
    start_table(title, "Token", "µs a request", "To 1.0.0 with none", "Lowest", "Highest")
    lines = [request_line("GET", trip) for trip in short_trips(level)]
    key, full = secrets.token_hex(32), secrets.token_hex(32)
    (bench.temporary / "key").write_text(key)
    (bench.temporary / "full").write_text(full)
    players = [player_token(key, player) for player in range(50000)]
    old = replace(bench, build=bench.build / "baseline")

    with ExitStack() as stack:
        def start(source: Bench, *flags: object) -> Server:
            server = stack.enter_context(tilepath(source, "--threads", 1, *flags))
            server.load(level, token=full)
            return server

        # The servers inherit one core, and wrk the others.
        cores = sorted(os.sched_getaffinity(0))
        stack.callback(os.sched_setaffinity, 0, cores)
        os.sched_setaffinity(0, cores[:1])
        guarded = start(bench, "--signing-key-file", bench.temporary / "key",
                        "--token-file", bench.temporary / "full")
        cases: dict[str, tuple[Server, list[str]]] = {
            "none": (start(bench), []),
            "the full token": (guarded, [full]),
            "one signed token": (guarded, players[:1]),
            "5,000 signed tokens in turn": (guarded, players[:5000]),
            "50,000 in turn, each verified anew": (guarded, players),
        }
        baseline = start(old) if (old.build / "tilepath").exists() else None
        os.sched_setaffinity(0, cores[1:] or cores)
        for name, (server, bearers) in cases.items():
            rounds = [side_by_side(bench, lines, server, bearers, baseline)
                      for _ in range(bench.rounds)]
            ratios = [ours / theirs for ours, theirs in rounds if theirs]
            spread: list[Optional[float]] = [None] * 3
            if ratios:
                spread = [statistics.median(ratios), min(ratios), max(ratios)]
            print_row(name, figure(statistics.median(ours for ours, _ in rounds)),
                      *(figure(each, "×") for each in spread))
