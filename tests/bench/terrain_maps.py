"""Maps with costs over most of their ground, and their trips: read from files, or generated.

Here a map is one byte a tile: its cost, or WALL. That is also how the C programs read it.
"""

import json
import random
import sys
from pathlib import Path
from typing import Any, Iterator, Sequence

from workloads import Level, Point, Trip, boxes

WALL, ROAD, GRASS, SCRUB, HILLS, SWAMP = 0, 1, 2, 3, 4, 8
TRIPS = 200

# The side of each generated map, the width of its features, and how much of it buildings cover.
GENERATED = {
    "island": (128, 16, 0.02),
    "marsh": (256, 16, 0.0),
    "plains": (512, 64, 0.02),
    "ruins": (512, 32, 0.15),
    "continent": (1024, 64, 0.05),
}


def write_level(folder: Path, name: str, width: int, costs: bytes, trips: list[Trip]) -> Level:
    height = len(costs) // width
    file = folder / f"{name}.costs"
    file.write_bytes(f"type costs\nheight {height}\nwidth {width}\nmap\n".encode() + costs)
    return Level(file, width, height, trips)


def costs_of(body: dict[str, Any]) -> bytes:
    """Of the `rows` and `legend` of a PUT body."""
    costs = {"#": WALL, ".": 1, **{str(cost): cost for cost in range(1, 10)}}
    for symbol, tile in body.get("legend", {}).items():
        costs[symbol] = WALL if tile.get("solid") else tile.get("cost", 1)
    return bytes(costs[symbol] for row in body["rows"] for symbol in row)


def body_of(level: Level) -> dict[str, Any]:
    """A PUT body for a level that write_level made."""
    costs = level.file.read_bytes()[-level.width * level.height :]
    symbols = {cost: chr(0x4E00 + cost) for cost in set(costs)}
    text = costs.decode("latin-1").translate(symbols)
    return {
        "rows": [text[at : at + level.width] for at in range(0, len(text), level.width)],
        "legend": {
            symbol: {"solid": True, "opaque": True} if cost == WALL else {"cost": cost}
            for cost, symbol in symbols.items()
        },
    }


def terrain_files(folder: Path) -> dict[str, Path]:
    """Each NAME.json under the folder that has a NAME.trips beside it, by name."""
    return {file.stem: file.with_suffix(".json") for file in sorted(folder.rglob("*.trips"))}


def read_terrain(file: Path, folder: Path) -> Level:
    try:
        body = json.loads(file.read_text(encoding="utf-8-sig"))
        lines = file.with_suffix(".trips").read_text(encoding="utf-8-sig").splitlines()
        rows = [map(int, line.split()) for line in lines if line.strip()]
        trips = [Trip((x, y), (goal_x, goal_y), 0) for x, y, goal_x, goal_y in rows]
        return write_level(folder, file.stem, len(body["rows"][0]), costs_of(body), trips)
    except (OSError, ValueError, LookupError) as cause:
        sys.exit(
            f"Cannot read {file} and its trips: {cause!r}. NAME.json must be a PUT body with "
            "rows, and each line of NAME.trips the x and y of a start and of a goal."
        )


def blend(first: Sequence[float], second: Sequence[float], share: float) -> list[float]:
    return [a + (b - a) * share for a, b in zip(first, second)]


def smooth_noise(side: int, cell: int, rng: random.Random) -> Iterator[float]:
    """For each tile, a value from 0 to 1, interpolated between random ones `cell` apart."""
    corners = side // cell + 1
    lines = []
    for _ in range(corners):
        row = [rng.random() for _ in range(corners)]
        lines.append([a + (b - a) * x / cell for a, b in zip(row, row[1:]) for x in range(cell)])
    for y in range(side):
        yield from blend(lines[y // cell], lines[y // cell + 1], y % cell / cell)


def ground_at(height: float) -> int:
    """Lakes lie lowest and peaks highest, and neither can be crossed."""
    for top, cost in ((0.2, WALL), (0.33, SWAMP), (0.55, GRASS), (0.66, SCRUB), (0.76, HILLS)):
        if height < top:
            return cost
    return WALL


def lay_road(costs: bytearray, side: int, start: Point, end: Point, rng: random.Random) -> None:
    """Two tiles wide, and wandering. It bridges or cuts through what is in its way."""
    x, y = start
    while (x, y) != end:
        for row in (y, y + 1):
            costs[row * side + x : row * side + x + 2] = bytes([ROAD, ROAD])
        dx, dy = end[0] - x, end[1] - y
        if rng.randrange(abs(dx) + abs(dy)) < abs(dx):
            x += 1 if dx > 0 else -1
        else:
            y += 1 if dy > 0 else -1


def joined_tiles(costs: bytearray, side: int, first: int) -> list[int]:
    waiting = bytearray(costs)
    waiting[first] = WALL
    joined = [first]
    for tile in joined:
        x = tile % side
        for near in (tile - side, tile + side, tile - (x > 0), tile + (x < side - 1)):
            if 0 <= near < len(waiting) and waiting[near] != WALL:
                waiting[near] = WALL
                joined.append(near)
    return joined


def generate_terrain(name: str, folder: Path) -> Level:
    side, feature, built = GENERATED[name]
    rng = random.Random(name)
    layers = smooth_noise(side, feature, rng), smooth_noise(side, feature // 4, rng)
    costs = bytearray(
        WALL if building != ord(".") else ground_at(0.75 * broad + 0.25 * fine)
        for building, broad, fine in zip(boxes(side, 12, built, rng), *layers)
    )
    towns = [(rng.randrange(side - 1), rng.randrange(side - 1)) for _ in range(4 + side // 32)]
    for count, town in enumerate(towns[1:], 1):
        nearest = min(towns[:count], key=lambda other: abs(complex(*other) - complex(*town)))
        lay_road(costs, side, nearest, town, rng)
    places = rng.sample(joined_tiles(costs, side, towns[0][1] * side + towns[0][0]), 2 * TRIPS)
    points = [(place % side, place // side) for place in places]
    trips = [Trip(start, goal, 0) for start, goal in zip(points[::2], points[1::2])]
    return write_level(folder, name, side, bytes(costs), trips)
