"""Sight, edits, worst cases and memory, in the library."""

from harness import Bench, figure, geometric_mean, print_row, ratio, start_table


def fov(bench: Bench) -> None:
    start_table(
        "Field of view, µs, as a geometric mean over the maps",
        *("Radius", "Ours, listed", "Ours, counted", "libtcod", "Ratio, listed", "Ratio, counted"),
    )
    for radius in (8, 16, 32):
        rows = [
            bench.measure("sight", level.file, radius, 3 * bench.rounds)[0]
            for level in bench.levels
        ]
        times = [geometric_mean(int(ns) / 1000 for ns in column) for column in zip(*rows)]
        ratios = [figure(ratio(times[2], mine), "×") for mine in times[:2]]
        print_row(radius, *map(figure, times), *ratios)


def edits(bench: Bench) -> None:
    level = bench.small_level
    start_table(f"A radius-4 edit and a short path, {level.name} repeated", "Map", "µs", "Ratio")
    times = [int(ns) for ns in bench.measure("edits", level.file, 3 * bench.rounds)[0]]
    for title, ns in zip(("256²", "4096², in one area", "4096², all over"), times):
        print_row(title, figure(ns / 1000), figure(ns / times[0], "×"))


def slowest(bench: Bench) -> None:
    """The program's first line is the yardstick, and each other is a case on a ground."""
    yardstick, *rows = bench.measure("slowest", bench.rounds)
    unit = int(yardstick[3])
    start_table(
        f"The slowest requests within 4096 steps, against {figure(unit / 1000)} µs for `astar`",
        *("Request", "Its worst ground", "Steps", "µs", "Ratio"),
    )
    worst: dict[str, list[str]] = {}
    for row in sorted(rows, key=lambda row: -int(row[3])):
        worst.setdefault(row[0], row)
    for case, ground, steps, ns in worst.values():
        print_row(case, ground, steps, figure(int(ns) / 1000), figure(int(ns) / unit, "×"))


def memory(bench: Bench) -> None:
    level = bench.large_level
    start_table(
        f"KB that a map holds; the level is {level.name}",
        *("Ground", "256²", "1024²", "4096²", "ms to make 4096²"),
    )
    for ground, *sizes, ns in bench.measure("memory", level.file):
        print_row(ground, *(figure(int(size) / 1000) for size in sizes), figure(int(ns) / 1e6))
