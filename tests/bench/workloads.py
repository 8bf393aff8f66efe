"""Maps and their trips: read from Moving AI files, or generated in that format."""

import random
from dataclasses import dataclass
from pathlib import Path
from typing import Callable, Sequence, TypeVar

Item = TypeVar("Item")
Point = tuple[int, int]


@dataclass(frozen=True)
class Trip:
    start: Point
    goal: Point
    length: float  # as published, with diagonals of √2; 0 if unknown


@dataclass(frozen=True)
class Level:
    file: Path
    width: int
    height: int
    trips: list[Trip]

    @property
    def name(self) -> str:
        return self.file.stem

    def write_scenario(self, file: Path, trips: Sequence[Trip]) -> Path:
        lines = ["version 1"]
        for trip in trips:
            row = (0, self.file.name, self.width, self.height, *trip.start, *trip.goal, trip.length)
            lines.append("\t".join(map(str, row)))
        file.write_text("\n".join(lines) + "\n")
        return file

    def by_length(self) -> list[Trip]:
        def length(trip: Trip) -> float:
            return trip.length or abs(complex(*trip.start) - complex(*trip.goal))

        return sorted(self.trips, key=length)


def spread(items: Sequence[Item], count: int) -> list[Item]:
    """At most `count` of the items, evenly spaced."""
    count = min(count, len(items))
    return [items[(2 * i + 1) * len(items) // (2 * count)] for i in range(count)]


def read_level(scenario: Path) -> Level:
    lines = scenario.read_text(encoding="utf-8-sig").splitlines()[1:]
    rows = [line.split()[-7:] for line in lines if line.strip()]
    trips = [Trip((int(r[2]), int(r[3])), (int(r[4]), int(r[5])), float(r[6])) for r in rows]
    return read_map(scenario.with_suffix("").with_suffix(".map"), trips)


def read_map(file: Path, trips: list[Trip]) -> Level:
    header = file.read_text().split(maxsplit=6)
    return Level(file, int(header[5]), int(header[3]), trips)


def read_levels(folder: Path) -> list[Level]:
    """Each NAME.map.scen or NAME.scen under the folder, with the NAME.map beside it."""
    return [read_level(scenario) for scenario in sorted(folder.rglob("*.scen"))]


def boxes(side: int, largest: int, cover: float, rng: random.Random) -> bytearray:
    tiles = bytearray(b"." * side * side)
    for _ in range(int(cover * side * side / ((largest + 1) / 2) ** 2)):
        width, height = rng.randint(1, largest), rng.randint(1, largest)
        left, top = rng.randint(0, side - width), rng.randint(0, side - height)
        for y in range(top, top + height):
            tiles[y * side + left : y * side + left + width] = b"@" * width
    return tiles


def rooms(side: int, room: int, door: int, doors: int, rng: random.Random) -> bytearray:
    """With one door from each room to the room above or to its left, this is a maze."""
    tiles = bytearray(
        ord("." if x % room and y % room else "@") for y in range(side) for x in range(side)
    )
    for top in range(0, side, room):
        for left in range(0, side, room):
            strides = [1] * (top > 0) + [side] * (left > 0)
            for stride in rng.sample(strides, min(doors, len(strides))):
                first = top * side + left + stride * rng.randint(1, room - door)
                tiles[first : first + door * stride : stride] = b"." * door
    return tiles


GENERATORS: dict[str, tuple[int, Callable[[int, random.Random], bytearray]]] = {
    "town": (256, lambda side, rng: boxes(side, 20, 0.3, rng)),
    "city": (1024, lambda side, rng: boxes(side, 80, 0.3, rng)),
    "rooms": (256, lambda side, rng: rooms(side, 16, 2, 2, rng)),
    "maze": (256, lambda side, rng: rooms(side, 8, 7, 1, rng)),
    "rubble": (256, lambda side, rng: boxes(side, 1, 0.1, rng)),
}


def write_map(folder: Path, name: str, width: int, tiles: str) -> Path:
    rows = "".join(tiles[at : at + width] + "\n" for at in range(0, len(tiles), width))
    file = folder / f"{name}.map"
    file.write_text(f"type octile\nheight {len(tiles) // width}\nwidth {width}\nmap\n{rows}")
    return file


def generate_levels(folder: Path) -> list[Level]:
    folder.mkdir(parents=True, exist_ok=True)
    levels = []
    for name, (side, generate) in GENERATORS.items():
        rng = random.Random(name)
        tiles = generate(side, rng).decode()
        file = write_map(folder, name, side, tiles)
        places = rng.sample([i for i, tile in enumerate(tiles) if tile == "."], 1000)
        points = [(i % side, i // side) for i in places]
        trips = [Trip(start, goal, 0) for start, goal in zip(points[::2], points[1::2])]
        levels.append(Level(file, side, side, trips))
    return levels
