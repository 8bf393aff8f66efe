"""What each section of the benchmark is given, and how it prints."""

import statistics
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Iterable, Optional

from workloads import Level

NOT_MEASURED = "not measured"
DEFAULT_STEPS = 4096

Rows = list[list[str]]


@dataclass
class Bench:
    build: Path
    temporary: Path
    levels: list[Level]  # of walls and floor
    terrain: list[Level]  # with costs
    warthog: Optional[Path]
    rounds: int
    crowd_levels: list[Level]  # with no trips
    lacam: Optional[Path]
    seed: int  # the first of those that crowds are drawn from
    wrong_answers: int = 0

    def level(self, name: str, side: int) -> Level:
        """The level of that name, or else the one nearest its size."""
        return min(self.levels, key=lambda level: (level.name != name, abs(level.width - side)))

    @property
    def small_level(self) -> Level:
        return self.level("den520d", 256)

    @property
    def large_level(self) -> Level:
        return self.level("Berlin_0_1024", 1024)

    @property
    def largest_terrain(self) -> Level:
        return max(self.terrain, key=lambda level: level.width * level.height)

    def measure(self, program: str, *arguments: object) -> Rows:
        """Runs one of the C programs, and splits what it prints."""
        return run_program(self.build / "tests/bench" / program, *arguments)

    def measure_baseline(self, program: str, *arguments: object) -> Rows:
        """The same with the library of release 1.0.0, or no rows if that was not built."""
        file = self.build / "baseline/tests/bench" / program
        return run_program(file, *arguments) if file.exists() else []

    def measure_both(self, program: str, *arguments: object) -> tuple[Rows, Rows]:
        """Ours and the baseline take turns. Each one's rows of all rounds are put together."""
        mine: Rows = []
        old: Rows = []
        for _ in range(self.rounds):
            mine += self.measure(program, *arguments)
            old += self.measure_baseline(program, *arguments)
        return mine, old


def run_program(*command: object) -> Rows:
    output = subprocess.check_output(list(map(str, command)), text=True)
    return [line.split("\t") for line in output.splitlines()]


def figure(value: Optional[float], unit: str = "") -> str:
    """Three significant digits, or the whole part if that has more."""
    if value is None:
        return NOT_MEASURED
    decimals = 0 if value >= 100 else 1 if value >= 10 else 2
    return f"{value:,.{decimals}f}{unit}"


def ratio(top: Optional[float], bottom: Optional[float]) -> Optional[float]:
    return top / bottom if top and bottom else None


def percent(part: int, whole: int) -> str:
    """Rounded down, so that 100% means all."""
    return f"{1000 * part // whole / 10:g}%" if whole else NOT_MEASURED


def geometric_mean(values: Iterable[Optional[float]]) -> Optional[float]:
    known = [value for value in values if value]
    return statistics.geometric_mean(known) if known else None


def print_row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def start_table(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    print_row(*columns)
    print("|---" + "|--:" * (len(columns) - 1) + "|", flush=True)
