"""Sight, edits, worst cases and memory, in the library."""

from itertools import zip_longest

from harness import Bench, Rows, figure, geometric_mean, print_row, ratio, start_table

EDIT_LAYOUTS = ("256²", "4096², in one area", "4096², all over")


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
    start_table(
        "A radius-4 edit and a short path, on a map repeated",
        *("Map", "Repeated to", "µs", "To 256²", "To 1.0.0"),
    )
    levels = [bench.small_level] if bench.levels else []
    levels += [bench.largest_terrain] if bench.terrain else []
    for level in levels:
        mine, old = (
            [min(map(int, column)) for column in zip(*rows)]
            for rows in bench.measure_both("edits", level.file, 3)
        )
        for title, ns, old_ns in zip_longest(EDIT_LAYOUTS, mine, old):
            ratios = (figure(ratio(ns, other), "×") for other in (mine[0], old_ns))
            print_row(level.name, title, figure(ns / 1000), *ratios)


def worst_grounds(rows: Rows) -> dict[str, list[str]]:
    """Each case's row on its slowest ground, by its best time there. The slowest case is first."""
    best_runs = {(row[0], row[1]): row for row in sorted(rows, key=lambda row: -int(row[3]))}
    worst: dict[str, list[str]] = {}
    for row in sorted(best_runs.values(), key=lambda row: -int(row[3])):
        worst.setdefault(row[0], row)
    return worst


def slowest(bench: Bench) -> None:
    """Each line of the program is a case on a ground, and one case is the yardstick."""
    mine, old_rows = map(worst_grounds, bench.measure_both("slowest", 2))
    old = {case: int(row[3]) for case, row in old_rows.items()}
    unit = int(mine.pop("yardstick")[3])
    start_table(
        "The slowest requests within 4096 steps, or for each 4096 of a crowd's, "
        f"against {figure(unit / 1000)} µs for `astar`",
        *("Request", "Its worst ground", "Steps", "µs", "To `astar`", "To its worst in 1.0.0"),
    )
    table = [
        (case, ground, steps, int(ns), old.get(case)) for case, ground, steps, ns in mine.values()
    ]
    top = table[0][3]
    table.append(("The slowest of all", "", "", top, max(old.values(), default=None)))
    for *cells, ns, old_ns in table:
        ratios = (figure(ratio(ns, other), "×") for other in (unit, old_ns))
        print_row(*cells, figure(ns / 1000), *ratios)


def quickest_builds(rows: Rows) -> dict[str, list[int]]:
    """For each ground, its sizes and its best time."""
    return {
        ground: min(list(map(int, row[1:])) for row in rows if row[0] == ground)
        for ground, *_ in rows
    }


def memory(bench: Bench) -> None:
    start_table(
        "KB that a map holds",
        *("Ground", "256²", "1024²", "4096²", "Highest, to 1.0.0", "ms to make 4096²", "To 1.0.0"),
    )
    levels = [bench.large_level] if bench.levels else []
    levels += [bench.largest_terrain] if bench.terrain else []
    titles = {str(level.file): f"{level.name}, repeated" for level in levels}
    mine, old = map(quickest_builds, bench.measure_both("memory", *titles))
    for ground, (*sizes, ns) in mine.items():
        growth = [new / before for new, before in zip((*sizes, ns), old.get(ground, []))]
        print_row(
            titles.get(ground, ground),
            *(figure(size / 1000) for size in sizes),
            figure(max(growth[:-1], default=None), "×"),
            figure(ns / 1e6),
            figure(growth[-1] if growth else None, "×"),
        )
