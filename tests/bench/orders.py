"""What games ask for: profiles, danger, range, floors, group orders and fog."""

import json
import time
from contextlib import closing
from random import Random
from typing import Any

from harness import Bench, Rows, figure, geometric_mean, print_row, ratio, start_table
from paths import (
    PASSES,
    Answer,
    Solver,
    check_costs,
    mean_steps,
    mean_us,
    only_searched,
    take_turns,
    timed_trips,
    trips_solver,
    within_budget,
)
from processes import Server, ask, encode, tilepath
from terrain_maps import body_of
from workloads import Level, spread

ORDERS = {"size3": "a size-3 profile", "avoid": "40 `avoid`", "range": "`within` 24, `in_sight`"}
MOST_STEPS = 1048576
UNITS, OBSERVERS, SIGHT = 200, 250, 10
MAP = "/v1/maps/level"


def solver(bench: Bench, level: Level, variant: str, passes: int) -> Solver:
    def measure(_program: str, *arguments: object) -> Rows:
        return bench.measure("orders", *arguments)

    file = bench.temporary / "orders.scen"
    return trips_solver(measure, file, level, timed_trips(level), variant, passes)


def searched(bench: Bench, level: Level, variant: str) -> list[Answer]:
    return only_searched(solver(bench, level, variant, min(bench.rounds, PASSES))())[0]


def profiles(bench: Bench) -> None:
    start_table(
        "A profile that closes the lakes, against a map on which they are solid",
        *("Map", "Trips searched", "Costs equal", "µs a query", "With solid lakes", "Ratio"),
    )
    ratios = []
    for level in bench.levels + bench.terrain:
        runs = take_turns(bench, *(solver(bench, level, v, PASSES) for v in ("profile", "solid")))
        verdict = check_costs(bench, *runs)
        mine, solid = only_searched(*runs)
        ratios.append(ratio(mean_us(mine), mean_us(solid)))
        times = (figure(mean_us(run)) for run in (mine, solid))
        print_row(level.name, len(mine), verdict, *times, figure(ratios[-1], "×"))
    print_row("Geometric mean", *[""] * 4, figure(geometric_mean(ratios), "×"))


def print_budget(*titles: str, answers: list[Answer]) -> None:
    means = (figure(mean(answers)) for mean in (mean_steps, mean_us))
    print_row(*titles, len(answers), within_budget(answers), *means)


BUDGET_COLUMNS = ("Trips searched", "Within 4096 steps", "Mean steps", "µs a query")


def budgets(bench: Bench) -> None:
    start_table("Orders for a profile that closes the lakes", "Map", "Order", *BUDGET_COLUMNS)
    for level in bench.levels + bench.terrain:
        for variant, title in ORDERS.items():
            print_budget(level.name, title, answers=searched(bench, level, variant))


def floors(bench: Bench) -> None:
    start_table("Eight floors, with three stairs between each pair", "Floor", *BUDGET_COLUMNS)
    print_budget(bench.small_level.name, answers=searched(bench, bench.small_level, "floors"))


def upkeep(bench: Bench) -> None:
    start_table(
        "An edit, on a map with lakes",
        *("Map", "Profiles", "Portals", "Radius-4 `fill`, µs", "To neither", "`connect`, µs"),
    )
    levels = [bench.small_level] if bench.levels else []
    levels += [bench.largest_terrain] if bench.terrain else []
    for level in levels:
        plain = None
        for counts in ((0, 0), (2, 0), (16, 0), (0, 4096), (16, 4096)):
            fill, connect = map(int, bench.measure("upkeep", level.file, *counts, bench.rounds)[0])
            plain = plain or fill
            times = (figure(fill / 1000), figure(fill / plain, "×"), figure(connect / 1000))
            print_row(level.name, *counts, *times)


def load(bench: Bench, server: Server, level: Level) -> None:
    if level in bench.terrain:
        server.ask("PUT", MAP, encode(body_of(level)))
    else:
        server.load(level)


def time_query(bench: Bench, server: Server, query: str, fields: Any) -> tuple[bytes, float]:
    """The reply, and the best time in ms."""
    body, times = encode(fields), []
    with closing(server.connect()) as connection:
        for _ in range(1 + bench.rounds):
            began = time.perf_counter()
            reply = ask(connection, "POST", f"{MAP}/{query}", body)
            times.append(1000 * (time.perf_counter() - began))
    return reply, min(times)


def send_group(bench: Bench, server: Server, units: Any, goal: Any) -> list[str]:
    order = {"sources": [goal], "only": units, "max_steps": MOST_STEPS}
    field, field_ms = time_query(bench, server, "field", order)
    trips = [{"query": "path", "from": at, "to": goal, "max_steps": MOST_STEPS} for at in units]
    paths, paths_ms = time_query(bench, server, "batch", {"queries": trips})
    results = json.loads(paths)["results"]
    arrived = {tuple(at) for at, result in zip(units, results) if result["status"] == "found"}
    bench.wrong_answers += json.loads(field)["count"] != len(arrived)
    numbers = (len(field) / 1000, len(paths) / 1000, field_ms, paths_ms)
    return [*map(figure, numbers), figure(field_ms / paths_ms, "×")]


def group(bench: Bench) -> None:
    start_table(
        f"{UNITS} units sent to one place over HTTP: a `field` with `only`, or a batch of paths",
        *("Map", "Units", "Field, KB", "Paths, KB", "Field, ms", "Paths, ms", "Ratio"),
    )
    with tilepath(bench, "--max-steps", MOST_STEPS) as server:
        for level in bench.terrain:
            load(bench, server, level)
            (trip,) = spread(level.by_length(), 1)
            flood = encode({"from": trip.start})
            camp = json.loads(server.ask("POST", MAP + "/flood", flood))["tiles"]
            layouts = {
                "together": spread(camp, UNITS),
                "all over": [each.start for each in spread(level.trips, UNITS)],
            }
            for title, units in layouts.items():
                print_row(level.name, title, *send_group(bench, server, units, trip.goal))


def fog(bench: Bench) -> None:
    start_table(
        f"The fog of {OBSERVERS} observers of radius {SIGHT}, over HTTP",
        *("Map", "Tiles", "As `tiles`, KB", "As `runs`, KB", "Times smaller", "ms", "As `runs`"),
    )
    with tilepath(bench, "--max-steps", MOST_STEPS) as server:
        for level in bench.levels + bench.terrain:
            load(bench, server, level)
            places = [end for trip in level.trips for end in (trip.start, trip.goal)]
            posts = Random(0).sample(places, min(OBSERVERS, len(places)))
            observers = [{"from": at, "radius": SIGHT} for at in posts]
            view = {"observers": observers, "mode": "fair", "max_steps": MOST_STEPS}
            tiles, tiles_ms = time_query(bench, server, "fov", view)
            runs, runs_ms = time_query(bench, server, "fov", {**view, "encoding": "runs"})
            count = json.loads(tiles)["count"]
            bench.wrong_answers += count != sum(run[2] for run in json.loads(runs)["runs"])
            print_row(
                *(level.name, f"{count:,}", figure(len(tiles) / 1000), figure(len(runs) / 1000)),
                *(figure(len(tiles) / len(runs), "×"), figure(tiles_ms), figure(runs_ms)),
            )
