"""Runs the benchmarks and prints Markdown tables. docs/performance.md gives the methods."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Callable

import crowds
import library
import orders
import paths
import service
import stalls
import terrain
import tokens
from harness import NOT_MEASURED, Bench
from terrain_maps import GENERATED, generate_terrain, read_terrain, terrain_files
from workloads import Level, generate_levels, read_levels, read_map

SECTIONS = {
    "paths": paths.shortest,
    "baseline": paths.baseline,
    "astar": paths.astar,
    "options": paths.options,
    "terrain": terrain.shortest,
    "terrain-options": terrain.options,
    "field": terrain.field,
    "walker": terrain.walker,
    "profiles": orders.profiles,
    "orders": orders.budgets,
    "floors": orders.floors,
    "group": orders.group,
    "fog": orders.fog,
    "upkeep": orders.upkeep,
    "crowds": crowds.random_trips,
    "corridors": crowds.corridors,
    "gathering": crowds.gathering,
    "crowd-sizes": crowds.sizes,
    "crowd-buildings": crowds.buildings,
    "fov": library.fov,
    "edits": library.edits,
    "slowest": library.slowest,
    "memory": library.memory,
    "copies": service.copies,
    "batch": service.batch,
    "http": service.http,
    "tokens": tokens.tokens,
    "threads": service.threads,
    "stalls": stalls.stalls,
    "soak": service.soak,
    "k6": service.k6,
}
# The other sections need a map of walls and floor.
NEED_TERRAIN = {"terrain", "terrain-options", "field", "group", "crowd-buildings"}
TAKE_EITHER = {"walker", "edits", "memory", "slowest", "profiles", "orders", "fog", "upkeep"}


def names(text: str) -> list[str]:
    return text.replace(",", " ").split()


def load_levels(arguments: argparse.Namespace) -> list[Level]:
    if not arguments.maps:
        return generate_levels(arguments.build / "bench-maps")
    levels = read_levels(Path(arguments.maps).expanduser())
    return levels or sys.exit("No maps. MAPS must hold NAME.map with NAME.map.scen.")


def load_crowd_levels(arguments: argparse.Namespace) -> list[Level]:
    if not arguments.crowds:
        return []
    files = sorted(Path(arguments.crowds).expanduser().rglob("*.map"))
    return [read_map(file, []) for file in files] or sys.exit("No maps. CROWDS must hold NAME.map.")


def terrain_loaders(arguments: argparse.Namespace) -> dict[str, Callable[[Path], Level]]:
    """By name. Each writes its map to the folder that it is given, which may take seconds."""
    if not arguments.terrain:
        return {name: partial(generate_terrain, name) for name in GENERATED}
    files = terrain_files(Path(arguments.terrain).expanduser())
    if not files:
        sys.exit("No costed maps. TERRAIN must hold NAME.json with NAME.trips.")
    return {name: partial(read_terrain, file) for name, file in files.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default="build")
    parser.add_argument("--maps", help="a folder of Moving AI maps and scenarios")
    parser.add_argument("--terrain", help="a folder of costed maps and their trips")
    parser.add_argument("--map", type=names, help="only the maps of these names")
    parser.add_argument("--warthog", help="a folder that holds warthog and warthog-jps")
    parser.add_argument("--crowds", help="a folder of Moving AI maps for crowds")
    parser.add_argument("--lacam", help="the program of lacam0")
    parser.add_argument("--seed", type=int, default=1000, help="the first seed for crowds")
    parser.add_argument("--only", type=names, help=", ".join(SECTIONS))
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()

    sections = arguments.only or list(SECTIONS)
    if not set(sections) <= set(SECTIONS):
        sys.exit(f"ONLY takes any of: {', '.join(SECTIONS)}")
    levels, loaders = load_levels(arguments), terrain_loaders(arguments)
    known = [level.name for level in levels] + list(loaders)
    chosen = arguments.map or known
    if not set(chosen) <= set(known):
        sys.exit(f"MAP takes any of: {', '.join(known)}")
    levels = [level for level in levels if level.name in chosen]
    if not set(sections) & (NEED_TERRAIN | TAKE_EITHER):
        loaders = {}

    warthog = Path(arguments.warthog).expanduser() if arguments.warthog else None
    lacam = Path(arguments.lacam).expanduser().resolve() if arguments.lacam else None
    if lacam and not lacam.is_file():
        sys.exit(f"LACAM must be the program of lacam0, and {lacam} is no file.")
    for_crowds = load_crowd_levels(arguments), lacam, arguments.seed
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        costed = [load(folder) for name, load in loaders.items() if name in chosen]
        bench = Bench(
            arguments.build, folder, levels, costed, warthog, arguments.rounds, *for_crowds
        )
        for section in sections:
            if section in TAKE_EITHER or (costed if section in NEED_TERRAIN else levels):
                SECTIONS[section](bench)
            else:
                print(f"\n`{section}`: {NOT_MEASURED}, as MAP names no map of its kind")
    if bench.wrong_answers:
        sys.exit(f"\n{bench.wrong_answers} answers were wrong.")


if __name__ == "__main__":
    main()
