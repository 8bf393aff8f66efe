"""Path searches in the library, beside Warthog's and those of release 1.0.0."""

import csv
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Callable, Optional, Sequence

from harness import (
    DEFAULT_STEPS,
    NOT_MEASURED,
    Bench,
    Rows,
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


def trips_solver(
    measure: Callable[..., Rows], file: Path, level: Level, trips: Sequence[Trip], *how: object
) -> Solver:
    def solve() -> list[Answer]:
        rows = measure("trips", level.file, level.write_scenario(file, trips), *how)
        return [Answer(status, int(steps), int(cost), int(ns)) for status, steps, cost, ns in rows]

    return solve


def ours(bench: Bench, level: Level, trips: Sequence[Trip], variant: str, passes: int) -> Solver:
    return trips_solver(bench.measure, bench.temporary / "ours.scen", level, trips, variant, passes)


def released(
    bench: Bench, level: Level, trips: Sequence[Trip], variant: str, passes: int
) -> Solver:
    """Release 1.0.0. It gives no answers if it was not built."""
    file = bench.temporary / "released.scen"
    return trips_solver(bench.measure_baseline, file, level, trips, variant, passes)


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


def mean_steps(answers: Sequence[Answer]) -> Optional[float]:
    return fmean(answer.steps for answer in answers) if answers else None


def fits(answer: Answer) -> bool:
    return answer.status != "exhausted" and answer.steps <= DEFAULT_STEPS


def within_budget(answers: Sequence[Answer]) -> str:
    return percent(sum(map(fits, answers)), len(answers))


def only_searched(*runs: Sequence[Answer]) -> list[list[Answer]]:
    """Each run, less the trips that the first refused before any search, which would flatter it."""
    return [[a for a, first in zip(run, runs[0]) if first.status != "refused"] for run in runs]


def check_costs(bench: Bench, mine: Sequence[Answer], old: Sequence[Answer]) -> str:
    """Holds our answers to those that release 1.0.0 finished."""
    verdicts = [
        (a.status, a.cost) == (b.status, b.cost)
        for a, b in zip(mine, old)
        if b.status != "exhausted"
    ]
    return count_verdicts(bench, verdicts)


def count_verdicts(bench: Bench, verdicts: list[bool]) -> str:
    bench.wrong_answers += verdicts.count(False)
    return f"{sum(verdicts)} of {len(verdicts)}" if verdicts else NOT_MEASURED


def agrees(trip: Trip, answer: Answer) -> bool:
    """A diagonal costs 14 here, and 10√2 in the published length, which is itself rounded."""
    slack = 0.1 + trip.length / 10000
    return answer.status == "found" and (
        9.8994 * trip.length - slack <= answer.cost <= 10 * trip.length + slack
    )


def check_lengths(bench: Bench, level: Level, answers: Sequence[Answer]) -> str:
    verdicts = [agrees(trip, answer) for trip, answer in zip(level.trips, answers) if trip.length]
    return count_verdicts(bench, verdicts)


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
            figure(mean_steps(every_row)),
            figure(time),
            *(figure(value, "×") for value in ratios),
        )
    time, *ratios = map(geometric_mean, zip(*table))
    print_row("Geometric mean", "", "", "", figure(time), *(figure(r, "×") for r in ratios))


def baseline(bench: Bench) -> None:
    start_table(
        "`shortest` on walls and floor. A row is lost if it fits 4096 steps only in 1.0.0",
        *("Map", "Costs equal 1.0.0's", "Within 4096 steps", "In 1.0.0", "Rows lost"),
        *("µs a query", "In 1.0.0", "Times as fast"),
    )
    gains = []
    for level in bench.levels:
        rows, old_rows = (
            each(bench, level, level.trips, "shortest", 1)() for each in (ours, released)
        )
        lost = sum(fits(old) and not fits(new) for new, old in zip(rows, old_rows))
        trips = timed_trips(level)
        solvers = (each(bench, level, trips, "shortest", PASSES) for each in (ours, released))
        time, old_time = map(mean_us, take_turns(bench, *solvers))
        gains.append(ratio(old_time, time))
        print_row(
            *(level.name, check_costs(bench, rows, old_rows)),
            *(within_budget(rows), within_budget(old_rows), lost if old_rows else NOT_MEASURED),
            *(figure(time), figure(old_time), figure(gains[-1], "×")),
        )
    print_row("Geometric mean", *[""] * 6, figure(geometric_mean(gains), "×"))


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
        *("Time, to plain", "In 1.0.0", "Times as fast as 1.0.0"),
    )
    solvers = [
        each(bench, level, trips, variant, PASSES)
        for variant in VARIANTS
        for each in (ours, released)
    ]
    runs = take_turns(bench, *solvers)
    for title, mine, old in zip(VARIANTS.values(), runs[::2], runs[1::2]):
        check_costs(bench, mine, old)
        mine, old, plain, old_plain = only_searched(mine, old, *runs[:2])
        time, old_time = mean_us(mine), mean_us(old)
        ratios = (time, mean_us(plain)), (old_time, mean_us(old_plain)), (old_time, time)
        print_row(
            *(title, len(mine), within_budget(mine), figure(mean_steps(mine)), figure(time)),
            *(figure(ratio(*pair), "×") for pair in ratios),
        )
