"""Seeded edits and queries."""
from random import Random
from typing import Any

Body = dict[str, Any]


def point(random: Random, width: int, height: int) -> list[int]:
    return [random.randrange(width), random.randrange(height)]


def any_edit(random: Random, width: int, height: int, plain: bool = False) -> Body:
    """One item for /edits. A `plain` one leaves costs and opacity alone."""
    at = point(random, width, height)
    shapes: list[Body] = [
        {"center": at, "radius": random.randrange(9)},
        {"rect": [*at, random.randrange(1, 70), random.randrange(1, 4)]},
        {"rect": [*at, random.randrange(1, 4), random.randrange(1, 70)]},
        {"tiles": [point(random, width, height) for _ in range(random.randrange(1, 30))]},
    ]
    ops: list[Body] = [{"op": "fill"}, {"op": "fill"}, {"op": "carve"}]
    if not plain:
        ops += [{"op": "paint", "cost": random.choice([1, 3, 255])},
                {"op": "paint", "opaque": random.random() < 0.5}]
    return {**random.choice(ops), **random.choice(shapes)}


def any_query(random: Random, width: int, height: int) -> Body:
    """One item for /batch, often with a budget too small for it."""
    start, goal = point(random, width, height), point(random, width, height)
    trip = {"query": "path", "from": start, "to": goal}
    blocked = [point(random, width, height) for _ in range(20)]
    queries: list[Body] = [
        trip,
        trip,
        {**trip, "partial": True, "trace": True},
        {**trip, "smooth": True, "diagonal": random.choice(["loose", "always", "never"])},
        {**trip, "size": 2, "blocked": blocked, "partial": True},
        {**trip, "algorithm": random.choice(["astar", "dijkstra", "greedy", "bfs"])},
        {"query": "flood", "from": start},
        {"query": "field", "sources": [start, goal], "max_cost": 200},
        {"query": "verify", "path": [start, [start[0] + 1, start[1] + 1]]},
        {"query": "los", "from": start, "to": goal, "list": True},
        {"query": "fov", "from": start, "radius": 12, "walls": True},
        {"query": "overlap", "box": [*start, start[0] + 9, start[1] + 9]},
        {"query": "tile", "at": start},
        {"query": "crowd", "ticks": 5, "blocked": blocked,
         "units": [{"at": [start[0] + x, start[1]], "to": goal} for x in range(3)]},
    ]
    return {**random.choice(queries), "max_steps": random.choice([1, 3, 10, 40, 200, 4096, 4096])}


def alone(query: Body) -> tuple[str, Body]:
    """The route and the body that ask an item of a batch by itself."""
    return "/" + query["query"], {key: value for key, value in query.items() if key != "query"}
