"""Writes Tiled levels in both syntaxes from one description, and reads them by the rules, plainly
and in exact fractions."""
import json
import re
from fractions import Fraction
from xml.sax.saxutils import quoteattr

TURNS = {0: (1, 0), 90: (0, 1), 180: (-1, 0), 270: (0, -1)}
ANCHORS = {"topleft": (0, 0), "center": (1, 1), "right": (2, 1), "bottom": (1, 2)}


def element(tag, attributes, content=""):
    plain = {key: value for key, value in attributes.items() if not isinstance(value, (list, dict))}
    spelled = "".join(f" {key}={quoteattr(spell(value))}" for key, value in plain.items())
    return f"<{tag}{spelled}>{content}</{tag}>\n"


def spell(value):
    return value if isinstance(value, str) else json.dumps(value)


def xml_properties(owner):
    return element("properties", {}, "".join(
        element("property", each) for each in owner.get("properties", [])))


def xml_object(shape):
    inner = xml_properties(shape) + "".join(
        f"<{mark}/>" for mark in ("ellipse", "point") if shape.get(mark))
    for mark in {"polygon", "polyline"} & set(shape):
        inner += element(mark, {"points": " ".join(f"{p['x']},{p['y']}" for p in shape[mark])})
    return element("object", shape, inner)


def xml_layer(layer):
    if layer["type"] == "group":
        return element("group", layer, "".join(map(xml_layer, layer["layers"])))
    if layer["type"] == "objectgroup":
        return element("objectgroup", layer, "".join(map(xml_object, layer["objects"])))
    cells = ",".join(map(str, layer["data"]))
    return element("layer", layer, element("data", {"encoding": "csv"}, cells))


def xml_tileset(tileset):
    return element("tileset", tileset, "".join(
        element("tile", tile, xml_properties(tile)) for tile in tileset.get("tiles", [])))


def xml_map(level):
    parts = [*map(xml_tileset, level["tilesets"]), *map(xml_layer, level["layers"])]
    return element("map", level, "".join(parts))


def flattened(layers, x=0, y=0):
    for layer in layers:
        offset = x + layer.get("offsetx", 0), y + layer.get("offsety", 0)
        yield layer, offset
        yield from flattened(layer.get("layers", []), *offset)


def passes(rule, layer, tileset, tile_id, shape=None):
    tile = next((each for each in tileset.get("tiles", []) if each["id"] == tile_id), {})
    owners = [tile, shape or {}]
    properties = {p["name"]: spell(p["value"]) for o in owners for p in o.get("properties", [])}
    value = properties.get(rule.get("property"))
    tests = {
        "layer": lambda name: re.fullmatch(name.replace("*", ".*"), layer["name"]),
        "values": lambda values: not shape and tile_id in values,
        "other_than": lambda values: not shape and tile_id not in values,
        "tileset": lambda name: tileset.get("name") == name,
        "class": lambda name: (owners[1].get("type") or tile.get("type")) == name,
        "property": lambda _: "equals" in rule or value not in (None, "", "0", "false"),
        "equals": lambda wanted: value == spell(wanted),
    }
    return all(test(rule[name]) for name, test in tests.items() if name in rule)


def outline(shape, tileset, is_isometric):
    if "polygon" in shape:
        return [(point["x"], point["y"]) for point in shape["polygon"]]
    if "polyline" in shape or shape.get("point"):
        return []
    width, height = shape["width"], shape["height"]
    left = top = 0
    if "gid" in shape:
        across, down = ANCHORS.get(tileset.get("objectalignment"), (int(is_isometric), 2))
        left, top = Fraction(-across * width, 2), Fraction(-down * height, 2)
    return [(left, top), (left + width, top), (left + width, top + height), (left, top + height)]


def edges(points):
    return zip(points, points[1:] + points[:1])


def holds(points, x, y):
    return sum((ay <= y) != (by <= y) and ax + (y - ay) * Fraction(bx - ax) / (by - ay) <= x
               for (ax, ay), (bx, by) in edges(points)) % 2


def crosses(start, end, box):
    """Whether a segment passes through the inside of a box."""
    enter, leave = Fraction(0), Fraction(1)
    for a, b, (low, high) in zip(start, end, box):
        if a != b:
            near, far = sorted(Fraction(side - a) / (b - a) for side in (low, high))
            enter, leave = max(enter, near), min(leave, far)
        elif not low < a < high:
            return False
    return enter < leave


def covers(points, is_ellipse, box, touch):
    x, y = (Fraction(low + high, 2) for low, high in box)
    if is_ellipse:
        spans = [(min(axis), max(axis)) for axis in zip(*points)]
        nearest = [min(max(Fraction(a + b, 2), low), high)
                   for (a, b), (low, high) in zip(spans, box)] if touch else (x, y)
        reach = sum((Fraction(2 * at - a - b) / (b - a)) ** 2 for at, (a, b) in zip(nearest, spans))
        return reach < 1 or (reach == 1 and not touch and 2 * x < sum(spans[0]))
    return holds(points, x, y) or (touch and any(crosses(*edge, box) for edge in edges(points)))


def cells_under(level, shape, tileset, offset, touch):
    is_isometric = level["orientation"] == "isometric"
    cosine, sine = TURNS[shape["rotation"] % 360]
    points = [(shape["x"] + offset[0] + x * cosine - y * sine,
               shape["y"] + offset[1] + x * sine + y * cosine)
              for x, y in outline(shape, tileset, is_isometric)]
    tall = level["tileheight"]
    wide = tall if is_isometric else level["tilewidth"]
    return [y * level["width"] + x for y in range(level["height"]) for x in range(level["width"])
            if points and covers(points, shape.get("ellipse"),
                                 ((x * wide, x * wide + wide), (y * tall, y * tall + tall)), touch)]


def read_by_rules(level, rules):
    """The legend entry of each cell, then `matched` and `skipped`."""
    def tile_of(gid):
        gid &= 0x0FFFFFFF
        owners = [each for each in level["tilesets"] if each["firstgid"] <= gid]
        return (owners[-1], gid - owners[-1]["firstgid"]) if owners else ({}, None)

    cells = [{"solid": False, "opaque": False} for _ in range(level["width"] * level["height"])]
    matched, has_covered = [], {}
    for rule in rules:
        selected = []
        for layer, offset in flattened(level["layers"]):
            selected += [[index] for index, gid in enumerate(layer.get("data", []))
                         if gid and passes(rule, layer, *tile_of(gid))]
            for shape in layer.get("objects", []):
                tileset, tile_id = tile_of(shape.get("gid", 0))
                if passes(rule, layer, tileset, tile_id, shape):
                    selected.append(cells_under(level, shape, tileset, offset, rule.get("touch")))
                    has_covered[id(shape)] = has_covered.get(id(shape)) or selected[-1]
        matched.append(len(selected))
        paint = rule["set"]
        for index in (index for each in selected for index in each):
            cells[index].update({"opaque": paint["solid"]} if "solid" in paint else {}, **paint)
    return cells, matched, sum(not covered for covered in has_covered.values())
