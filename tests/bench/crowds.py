"""Crowds in the library, driven by requests of 16 ticks, beside LaCAM's first solution."""

import resource
import subprocess
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple, Optional

from harness import NOT_MEASURED, Bench, figure, percent, print_row, ratio, start_table
from workloads import Level, Trip, boxes, rooms, write_map

# The maps of MAPS that are used, and their units. Those of CROWDS get units by their size.
UNITS = {"den312d": 300, "den520d": 1000, "Aftershock": 500}
SMALL_SIDE, SMALL_UNITS, MOST_UNITS, FLOOR_A_UNIT = 32, 100, 1000, 8
PEER_SECONDS = 30
ROOM, CORRIDOR, SQUAD = 11, 12, 20
GATHERED, MIXED = 200, 300


class Run(NamedTuple):
    units: int
    arrived: int
    last_tick: int
    sum_of_ticks: int
    longest_lone_trip: int
    ns: int
    every_path_ns: int


class PeerRun(NamedTuple):
    sum_of_ticks: int
    ms: float


def scenario_file(bench: Bench) -> Path:
    return bench.temporary / "crowd.scen"


def drive(bench: Bench, work: str, level: Level, *units_and_seed: int) -> Run:
    row = bench.measure("crowd", work, level.file, scenario_file(bench), *units_and_seed)[0]
    return Run(*map(int, row))


def seeds(bench: Bench, each_round: int) -> range:
    return range(bench.seed, bench.seed + each_round * bench.rounds)


def children_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def ask_peer(bench: Bench, level: Level, units: int) -> Optional[PeerRun]:
    """For the trips of the last `random` run. None if there is no peer, or it found nothing."""
    if not bench.lacam:
        return None
    output = bench.temporary / "lacam.txt"
    command = [bench.lacam, "-m", level.file, "-i", scenario_file(bench), "-N", units]
    command += ["-t", PEER_SECONDS, "--no_dist_table_init", "-l", "-o", output]
    began = children_ms()
    subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL)
    facts = dict(line.split("=", 1) for line in output.read_text().splitlines() if "=" in line)
    # Its own figure is by the wall clock, which a busy machine inflates. Its CPU time has start-up.
    ms = min(float(facts["comp_time"]), children_ms() - began)
    return PeerRun(int(facts["soc"]), ms) if facts["solved"] == "1" else None


def small_levels(folder: Path) -> list[Level]:
    tiles = {
        "small-rooms": rooms(SMALL_SIDE, 4, 1, 2, Random(0)),
        "small-maze": rooms(SMALL_SIDE, 4, 2, 1, Random(0)),
        "small-rubble": boxes(SMALL_SIDE, 1, 0.1, Random(0)),
    }
    return [
        Level(write_map(folder, name, SMALL_SIDE, each.decode()), SMALL_SIDE, SMALL_SIDE, [])
        for name, each in tiles.items()
    ]


def units_for(level: Level) -> int:
    most = SMALL_UNITS if level.width * level.height <= SMALL_SIDE**2 else MOST_UNITS
    floor = level.file.read_text().count(".")
    return UNITS.get(level.name, min(most, max(SMALL_UNITS, floor // FLOOR_A_UNIT), floor // 2))


def seeds_for(bench: Bench, level: Level) -> range:
    area = level.width * level.height
    if area > 128**2:
        return seeds(bench, 1)[:2]  # the peer takes seconds for each
    return seeds(bench, 10 if area <= SMALL_SIDE**2 else 3)


def arrivals(runs: list[Run]) -> tuple[str, str]:
    """The share of the units that arrived, and of the instances in which all did."""
    finished = sum(run.arrived == run.units for run in runs)
    arrived = percent(sum(run.arrived for run in runs), sum(run.units for run in runs))
    return arrived, f"{finished} of {len(runs)}"


def mean_ms(runs: list[Run]) -> float:
    return fmean(run.ns for run in runs) / 1e6


def compare(pairs: list[tuple[Run, Optional[PeerRun]]]) -> tuple[str, str, str]:
    """Arrival times are compared where both finished, and CPU time wherever the peer did."""
    solved = [(run, peer) for run, peer in pairs if peer]
    both = [(run, peer) for run, peer in solved if run.arrived == run.units]
    if not solved:
        return NOT_MEASURED, NOT_MEASURED, NOT_MEASURED
    ticks = ratio(sum(run.sum_of_ticks for run, _ in both), sum(p.sum_of_ticks for _, p in both))
    peer_ms = fmean(peer.ms for _, peer in solved)
    cpu = ratio(mean_ms([run for run, _ in solved]), peer_ms)
    return figure(peer_ms), figure(cpu, "×"), figure(ticks, "×")


def random_trips(bench: Bench) -> None:
    start_table(
        "Crowds on random 4-way trips",
        *("Map", "Units", "Arrived", "Instances finished", "CPU ms", "LaCAM's", "Ratio"),
        "Sum of arrival times, to LaCAM's",
    )
    named = [level for level in bench.levels if level.name in UNITS]
    levels = bench.crowd_levels or small_levels(bench.temporary)
    everything = []
    for level in levels + (named or [bench.small_level]):
        units = units_for(level)
        pairs = [
            (drive(bench, "random", level, units, seed), ask_peer(bench, level, units))
            for seed in seeds_for(bench, level)
        ]
        runs = [run for run, _ in pairs]
        everything += runs
        print_row(level.name, units, *arrivals(runs), figure(mean_ms(runs)), *compare(pairs))
    print_row("All", "", *arrivals(everything), *[""] * 4)


def corridor_level(folder: Path, breadth: int) -> Level:
    top = (ROOM - breadth) // 2
    tiles = "".join(
        "." * ROOM + ("." if top <= y < top + breadth else "@") * CORRIDOR + "." * ROOM
        for y in range(ROOM)
    )
    width = 2 * ROOM + CORRIDOR
    return Level(write_map(folder, "corridor", width, tiles), width, ROOM, [])


def squads(level: Level, rng: Random) -> list[Trip]:
    """Each from random tiles of its room to random tiles of the other."""
    west = [(x, y) for x in range(ROOM) for y in range(ROOM)]
    east = [(level.width - 1 - x, y) for x, y in west]
    return [
        Trip(start, goal, 0)
        for here, there in ((west, east), (east, west))
        for start, goal in zip(rng.sample(here, SQUAD), rng.sample(there, SQUAD))
    ]


def corridors(bench: Bench) -> None:
    start_table(
        f"Two squads of {SQUAD} swap rooms of {ROOM}×{ROOM} through a corridor {CORRIDOR} long",
        *("Its width", "Arrived", "Instances finished", "Mean ticks until all rest", "Most"),
    )
    for breadth in (1, 2, 3):
        level = corridor_level(bench.temporary, breadth)
        runs = []
        for seed in seeds(bench, 10):
            level.write_scenario(scenario_file(bench), squads(level, Random(seed)))
            runs.append(drive(bench, "given", level))
        ticks = [run.last_tick for run in runs]
        print_row(breadth, *arrivals(runs), figure(fmean(ticks)), max(ticks))


def gathering(bench: Bench) -> None:
    start_table(
        f"{GATHERED} units with one `to`",
        *("Map", "Arrived", "Instances finished", "Mean ticks past the longest lone trip"),
        *("Most", "CPU ms"),
    )
    levels = (bench.level("den312d", 64), bench.small_level, bench.level("Aftershock", 512))
    for level in {level.name: level for level in levels}.values():
        runs = [drive(bench, "gathering", level, GATHERED, seed) for seed in seeds(bench, 2)]
        late = [run.last_tick - run.longest_lone_trip for run in runs]
        cells = f"{fmean(late):.1f}", max(late), figure(mean_ms(runs))
        print_row(level.name, *arrivals(runs), *cells)


def sizes(bench: Bench) -> None:
    start_table(f"{MIXED} units of sizes 1 to 3", "Map", "Arrived", "Instances finished", "CPU ms")
    level = bench.level("Aftershock", 512)
    runs = [drive(bench, "sizes", level, MIXED, seed) for seed in seeds(bench, 1)]
    print_row(level.name, *arrivals(runs), figure(mean_ms(runs)))


def buildings(bench: Bench) -> None:
    start_table(
        f"{MIXED} units of sizes 1 to 3 and two profiles, while buildings go up and come down",
        *("Map", "Arrived", "Instances finished", "CPU ms", "Every path on every tick", "Ratio"),
    )
    level = min(bench.terrain, key=lambda one: (one.name != "aftershock512", abs(one.width - 512)))
    runs = [drive(bench, "buildings", level, MIXED, seed) for seed in seeds(bench, 1)]
    times = mean_ms(runs), fmean(run.every_path_ns for run in runs) / 1e6
    print_row(level.name, *arrivals(runs), *map(figure, times), figure(ratio(*times), "×"))
