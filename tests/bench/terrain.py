"""Searches on costed ground, in the library, beside release 1.0.0."""

from statistics import fmean

from harness import (
    NOT_MEASURED,
    Bench,
    figure,
    geometric_mean,
    percent,
    print_row,
    ratio,
    start_table,
)
from paths import (
    PASSES,
    check_costs,
    mean_steps,
    mean_us,
    only_searched,
    ours,
    released,
    take_turns,
    timed_trips,
    within_budget,
)
from workloads import spread

MEDIUM_TILES = 512 * 512
FIELDS = 3
NO_ROUTE = ("refused", "unreachable")
VARIANTS = {"size2": "`size` 2", "blocked500": "500 `blocked`", "never": "`diagonal` `never`"}


def shortest(bench: Bench) -> None:
    start_table(
        "`shortest` on costed ground",
        *("Map", "Costs equal 1.0.0's", "Within 4096 steps", "In 1.0.0", "Mean steps"),
        *("µs a query", "In 1.0.0", "Times as fast"),
    )
    table = []
    for level in bench.terrain:
        solvers = (each(bench, level, level.trips, "shortest", PASSES) for each in (ours, released))
        mine, old = take_turns(bench, *solvers)
        gain = ratio(mean_us(old), mean_us(mine))
        table.append((level.width * level.height, gain))
        print_row(
            *(level.name, check_costs(bench, mine, old), within_budget(mine), within_budget(old)),
            *map(figure, (mean_steps(mine), mean_us(mine), mean_us(old))),
            figure(gain, "×"),
        )
    medium = [gain for tiles, gain in table if tiles <= MEDIUM_TILES]
    for title, gains in (("up to 512²", medium), ("all", [gain for _, gain in table])):
        print_row(f"Geometric mean, {title}", *[""] * 6, figure(geometric_mean(gains), "×"))


def options(bench: Bench) -> None:
    start_table(
        "`shortest` with options on costed ground, against the plain query on the same trips",
        *("Map", "Option", "Trips searched", "Costs equal 1.0.0's", "Within 4096 steps"),
        *("Steps, to plain", "Time, to plain", "Times as fast as 1.0.0"),
    )
    for level in bench.terrain:
        trips = timed_trips(level)
        plain, *runs = take_turns(
            bench,
            ours(bench, level, trips, "shortest", PASSES),
            *(ours(bench, level, trips, variant, PASSES) for variant in VARIANTS),
            *(released(bench, level, trips, variant, PASSES) for variant in VARIANTS),
        )
        for title, mine, old in zip(VARIANTS.values(), runs, runs[len(VARIANTS) :]):
            verdict = check_costs(bench, mine, old)
            mine, old, same_trips = only_searched(mine, old, plain)
            print_row(
                *(level.name, title, len(mine), verdict, within_budget(mine)),
                figure(ratio(mean_steps(mine), mean_steps(same_trips)), "×"),
                figure(ratio(mean_us(mine), mean_us(same_trips)), "×"),
                figure(ratio(mean_us(old), mean_us(mine)), "×"),
            )


def field(bench: Bench) -> None:
    level = bench.largest_terrain
    start_table(
        f"A whole field of {level.name}",
        *("Source", "Positions", "Equals 1.0.0's", "ms", "In 1.0.0", "Times as fast"),
    )
    for trip in spread(level.trips, FIELDS):
        scenario = level.write_scenario(bench.temporary / "field.scen", [trip])
        mine, old = bench.measure_both("field", level.file, scenario, PASSES)
        agrees = all(row[:2] == mine[0][:2] for row in old)
        bench.wrong_answers += not agrees
        ms, old_ms = (min((int(r[2]) / 1e6 for r in rows), default=None) for rows in (mine, old))
        print_row(
            "{}, {}".format(*trip.goal),
            f"{int(mine[0][0]):,}",
            ("yes" if agrees else "no") if old else NOT_MEASURED,
            *(figure(ms), figure(old_ms), figure(ratio(old_ms, ms), "×")),
        )


def walker(bench: Bench) -> None:
    start_table(
        "A walker that asks with `partial` at the default budget, walks that path, and asks again",
        *("Map", "Trips with a route", "Arrive", "In 1.0.0", "Mean queries", "Most queries"),
    )
    for level in bench.terrain + bench.levels:
        trips = timed_trips(level)
        answers = ours(bench, level, trips, "shortest", 1)()
        trips = [trip for trip, answer in zip(trips, answers) if answer.status not in NO_ROUTE]
        scenario = level.write_scenario(bench.temporary / "walker.scen", trips)
        mine = bench.measure("walker", level.file, scenario)
        old = bench.measure_baseline("walker", level.file, scenario)
        shares = (percent(sum(r[0] == "arrived" for r in rows), len(rows)) for rows in (mine, old))
        queries = [int(count) for _, count in mine] or [0]
        print_row(level.name, len(trips), *shares, figure(fmean(queries)), max(queries))
