"""Path searches in the library, beside Warthog's."""

import csv
import subprocess
from dataclasses import dataclass
from statistics import fmean
from typing import Callable, Optional, Sequence

from harness import (
    DEFAULT_STEPS,
    NOT_MEASURED,
    Bench,
    figure,
    geometric_mean,
    percent,
    print_row,
    ratio,
    start_table,
)
from workloads import Level, Trip, spread

TIMED_TRIPS = 400
ASTAR_TRIPS = 40
# Passes over the trips in one process. The first warms it.
PASSES = 3


@dataclass
class Answer:
    status: str
    steps: int
    cost: float
    nanoseconds: int


Solver = Callable[[], list[Answer]]


def ours(bench: Bench, level: Level, trips: Sequence[Trip], variant: str, passes: int) -> Solver:
    def solve() -> list[Answer]:
        scenario = level.write_scenario(bench.temporary / "ours.scen", trips)
        rows = bench.measure("trips", level.file, scenario, variant, passes)
        return [Answer(status, int(steps), int(cost), int(ns)) for status, steps, cost, ns in rows]

    return solve


def warthog(bench: Bench, level: Level, trips: Sequence[Trip], algorithm: str) -> Solver:
    """Warthog times each row itself. Listing the rows several times over lets it run warm."""

    def solve() -> list[Answer]:
        name = "warthog" if algorithm == "astar" else "warthog-jps"
        matches = sorted(bench.warthog.rglob(name)) if bench.warthog else []
        program = next((path for path in matches if path.is_file()), None)
        if not program:
            return []
        scenario = level.write_scenario(bench.temporary / "peer.scen", list(trips) * PASSES)
        command = [program, "--alg", algorithm, "--map", level.file, "--scen", scenario]
        # A file, because a pipe would wake this process between its searches.
        with open(bench.temporary / "peer.tsv", "w+") as output:
            subprocess.run(
                list(map(str, command)), stdout=output, stderr=subprocess.DEVNULL, check=True
            )
            output.seek(0)
            answers = [
                Answer("", int(row["expanded"]), float(row["pcost"]), int(row["nanos"]))
                for row in csv.DictReader(output, delimiter="\t")
            ]
        return [fastest(answers[i :: len(trips)]) for i in range(len(trips))]

    return solve


def fastest(answers: Sequence[Answer]) -> Answer:
    return min(answers, key=lambda answer: answer.nanoseconds)


def take_turns(bench: Bench, *solvers: Solver) -> list[list[Answer]]:
    """Runs the solvers in turn, and keeps each one's best time for each trip."""
    rounds = [[solve() for solve in solvers] for _ in range(bench.rounds)]
    return [[fastest(tries) for tries in zip(*runs)] for runs in zip(*rounds)]


def mean_us(answers: Sequence[Answer]) -> Optional[float]:
    return fmean(answer.nanoseconds for answer in answers) / 1000 if answers else None


def within_budget(answers: Sequence[Answer]) -> str:
    fitting = sum(a.status != "exhausted" and a.steps <= DEFAULT_STEPS for a in answers)
    return percent(fitting, len(answers))


def agrees(trip: Trip, answer: Answer) -> bool:
    """A diagonal costs 14 here, and 10√2 in the published length, which is itself rounded."""
    slack = 0.1 + trip.length / 10000
    return answer.status == "found" and (
        9.8994 * trip.length - slack <= answer.cost <= 10 * trip.length + slack
    )


def check_lengths(bench: Bench, level: Level, answers: Sequence[Answer]) -> str:
    verdicts = [agrees(trip, answer) for trip, answer in zip(level.trips, answers) if trip.length]
    bench.wrong_answers += verdicts.count(False)
    return f"{sum(verdicts)} of {len(verdicts)}" if verdicts else NOT_MEASURED


def timed_trips(level: Level) -> list[Trip]:
    return spread(level.trips, TIMED_TRIPS)


def shortest(bench: Bench) -> None:
    start_table(
        "`shortest`, and how many times as fast it is as each other search",
        *("Map", "Agree with published", "Within 4096 steps", "Mean steps", "µs a query"),
        *("Our `astar`", "`jps2`", "`jps2+`"),
    )
    table = []
    for level in bench.levels:
        every_row = ours(bench, level, level.trips, "shortest", 1)()
        trips = timed_trips(level)
        mine, jps2, jps2_plus = take_turns(
            bench,
            ours(bench, level, trips, "shortest", PASSES),
            warthog(bench, level, trips, "jps2"),
            warthog(bench, level, trips, "jps2+"),
        )
        slow = ours(bench, level, spread(trips, ASTAR_TRIPS), "astar", PASSES)()
        fast = spread(mine, ASTAR_TRIPS)
        bench.wrong_answers += sum(
            a.status == "found" and (b.status, b.cost) != (a.status, a.cost)
            for a, b in zip(slow, fast)
        )
        time = mean_us(mine)
        ratios = [ratio(mean_us(slow), mean_us(fast))]
        ratios += [ratio(mean_us(peer), time) for peer in (jps2, jps2_plus)]
        table.append([time, *ratios])
        print_row(
            level.name,
            check_lengths(bench, level, every_row),
            within_budget(every_row),
            figure(fmean(answer.steps for answer in every_row)),
            figure(time),
            *(figure(value, "×") for value in ratios),
        )
    time, *ratios = map(geometric_mean, zip(*table))
    print_row("Geometric mean", "", "", "", figure(time), *(figure(r, "×") for r in ratios))


def ns_per_step(answers: Sequence[Answer]) -> Optional[float]:
    return ratio(sum(a.nanoseconds for a in answers), sum(a.steps for a in answers))


def astar(bench: Bench) -> None:
    start_table("`astar`, ns an expansion", "Map", "Ours", "Warthog's A*", "Ratio")
    table = []
    for level in bench.levels:
        trips = spread(level.trips, ASTAR_TRIPS // 2)
        solvers = ours(bench, level, trips, "astar", PASSES), warthog(bench, level, trips, "astar")
        mine, peer = map(ns_per_step, take_turns(bench, *solvers))
        table.append((mine, peer))
        print_row(level.name, figure(mine), figure(peer), figure(ratio(peer, mine), "×"))
    mine, peer = map(geometric_mean, zip(*table))
    print_row("Geometric mean", figure(mine), figure(peer), figure(ratio(peer, mine), "×"))


VARIANTS = {
    "shortest": "none",
    "blocked": "100 `blocked` tiles, anywhere",
    "crowd": "100 `blocked` tiles, along the route",
    "size2": "`size` 2",
    "never": "`diagonal` `never`",
    "wall": "`partial`, to a wall beside the goal",
    "rock": "`partial`, to any solid tile",
    "patches": "ten patches of cost 3",
}


def options(bench: Bench) -> None:
    level = bench.small_level
    trips = level.by_length()[len(level.trips) * 3 // 4 :]
    start_table(
        f"`shortest` with options, on the longest quarter of {level.name}'s trips",
        *("Option", "Trips searched", "Within 4096 steps", "Mean steps", "µs a query"),
    )
    for variant, title in VARIANTS.items():
        answers = ours(bench, level, trips, variant, PASSES * bench.rounds)()
        # A trip whose end is blocked takes no search, and would flatter the share.
        searched = [answer for answer in answers if answer.steps > 0]
        steps = ratio(sum(answer.steps for answer in searched), len(searched))
        print_row(
            title, len(searched), within_budget(searched), figure(steps), figure(mean_us(searched))
        )
