"""Runs the benchmarks and prints Markdown tables. docs/performance.md gives the methods."""

import argparse
import sys
import tempfile
from pathlib import Path

import library
import paths
import service
import stalls
from harness import Bench
from workloads import generate_levels, read_levels

SECTIONS = {
    "paths": paths.shortest,
    "astar": paths.astar,
    "options": paths.options,
    "fov": library.fov,
    "edits": library.edits,
    "slowest": library.slowest,
    "memory": library.memory,
    "copies": service.copies,
    "batch": service.batch,
    "http": service.http,
    "threads": service.threads,
    "stalls": stalls.stalls,
    "soak": service.soak,
    "k6": service.k6,
}


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default="build")
    parser.add_argument("--maps", help="a folder of Moving AI maps and scenarios")
    parser.add_argument("--map", type=names, help="only the maps of these names")
    parser.add_argument("--warthog", help="a folder that holds warthog and warthog-jps")
    parser.add_argument("--only", type=names, help=", ".join(SECTIONS))
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    sections = arguments.only or list(SECTIONS)
    if not set(sections) <= set(SECTIONS):
        sys.exit(f"ONLY takes any of: {', '.join(SECTIONS)}")
    if arguments.maps:
        levels = read_levels(Path(arguments.maps).expanduser())
    else:
        levels = generate_levels(arguments.build / "bench-maps")
    levels = [level for level in levels if not arguments.map or level.name in arguments.map]
    if not levels:
        sys.exit("No maps. MAPS must hold NAME.map with NAME.map.scen, and MAP takes such NAMEs.")

    warthog = Path(arguments.warthog).expanduser() if arguments.warthog else None
    with tempfile.TemporaryDirectory() as temporary:
        bench = Bench(arguments.build, Path(temporary), levels, warthog, arguments.rounds)
        for section in sections:
            SECTIONS[section](bench)
    if bench.wrong_answers:
        sys.exit(f"\n{bench.wrong_answers} answers were wrong.")


if __name__ == "__main__":
    main()
