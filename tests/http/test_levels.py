"""Levels that are read by rules, over HTTP and through `tilepath convert`."""
import json
import math
import random

from harness import OwnServerTest, ServerTest, run
from levels import ANCHORS, read_by_rules, xml_map, xml_tileset

URL = "/v1/maps/level"
SOLID = {"set": {"solid": True}}
VALUES = [True, False, 0, 3, "", "false", "true", "3", "stone"]
NAMES = ["Walls", "Walls 2", "Low Walls", "walls"]


def described(pick, **fields):
    properties = [{"name": name, "value": pick.choice(VALUES)}
                  for name in "pq" if pick.random() < 0.5]
    return {**fields, "type": pick.choice(["", "door", "tree"]), "properties": properties}


def random_object(pick):
    """On even pixels, so that edges often meet centres and grid lines."""
    def pixels(low, high):
        return pick.randrange(low, high, 2)

    corners = [{"x": pixels(-20, 20), "y": pixels(-20, 20)} for _ in range(pick.choice([4, 7]))]
    form = pick.choice([{}, {"ellipse": True}, {"polygon": corners}, {"polyline": corners},
                        {"point": True}, {"gid": pick.randint(1, 8) | pick.choice([0, 1 << 31])}])
    return described(pick, x=pixels(-4, 40), y=pixels(-4, 24), width=pixels(2, 30),
                     height=pixels(2, 20), rotation=pick.choice([0, 0, 90, 180, -90, 450]), **form)


def random_layer(pick, depth=0):
    kind = pick.choice(["tilelayer", "objectgroup", "objectgroup", "group"][:4 - depth // 2])
    layer = {"type": kind, "name": pick.choice(NAMES), "visible": False,
             "offsetx": pick.randint(-3, 3), "offsety": pick.choice([0, 2])}
    if kind == "tilelayer":
        return {**layer, "data": pick.choices([*range(9), 0, 0, 3 | 1 << 30], k=42)}
    if kind == "group":
        return {**layer, "layers": [random_layer(pick, depth + 1) for _ in range(2)]}
    return {**layer, "objects": [random_object(pick) for _ in range(2)]}


def random_level(pick):
    tilesets = [{"firstgid": first, "name": name, "tiles": [described(pick, id=i) for i in (0, 2)],
                 "objectalignment": pick.choice(["unspecified", *ANCHORS])}
                for first, name in ((1, "a"), (5, "b"))]
    return {"orientation": pick.choice(["orthogonal", "isometric", "oblique"]), "width": 7,
            "height": 6, "tilewidth": 6, "tileheight": 4, "tilesets": tilesets,
            "layers": [random_layer(pick) for _ in range(3)]}


def random_rule(pick):
    tests = [{"layer": pick.choice([*NAMES, "*alls", "W*", "*a*l*s*2", "Walls*s"])},
             {"values": [2, 0]}, {"other_than": [1]}, {"tileset": "b"}, {"class": "door"},
             {"property": "p"}, {"property": "q", "equals": pick.choice(VALUES)}]
    paints = [{"solid": True}, {"solid": False}, {"opaque": True}, {"cost": pick.randint(1, 255)},
              {"kind": pick.randint(0, 63)}, {"solid": True, "opaque": False, "cost": 2}]
    chosen = pick.sample(tests, pick.choice([0, 1, 1, 2]))
    return {**{key: value for test in chosen for key, value in test.items()},
            "touch": pick.random() < 0.4, "set": pick.choice(paints)}


def tmx(content, width=4, height=1, more=""):
    return (f'<map width="{width}" height="{height}" tilewidth="8" tileheight="8" {more}>'
            f"{content}</map>")


def tiles(name, cells):
    return f'<layer name="{name}"><data encoding="csv">{cells}</data></layer>'


def objects(content, name="Things"):
    return f'<objectgroup name="{name}">{content}</objectgroup>'


def tiled(file, *rules, **fields):
    return {"format": "tiled", "file": file, "rules": rules, **fields}


def ldtk_level(name, *layers):
    return {"identifier": name, "iid": name.lower() + "-id", "layerInstances": [
        {"__identifier": "Spawns", "__type": "Entities", "__cWid": 9, "__cHei": 9},
        *({"__identifier": title, "__type": "IntGrid", "__cWid": len(cells), "__cHei": 1,
           "__gridSize": 32 // len(cells), "layerDefUid": 7, "intGridCsv": cells}
          for title, cells in layers)]}


def ldtk(project, *rules, **fields):
    return {"format": "ldtk", "file": json.dumps(project, indent=1), "rules": rules, **fields}


CAVE = ldtk_level("Cave", ("Walls", [1, 0, 2, 1]), ("Fog", [1, 0]))
DEFS = {"layers": [{"uid": 7, "intGridValues": [{"value": 2, "identifier": "ladder"}]}]}
EXTERNAL = '<tileset firstgid="1" source="../art/ground.tsx"/>'
GROUND = ('<tileset name="ground" tilewidth="8" tileheight="8"><tile id="1" type="Rock">'
          '<properties><property name="hard" value="true"/></properties>'
          '<image width="16" height="8"/></tile></tileset>')
YARD = tmx(EXTERNAL + tiles("Floor", "1,2,0,2") + objects('<object gid="2" x="8" y="8"/>'))


class Levels(ServerTest):
    def rows(self, body):
        self.client.ok("PUT", URL, body)
        return self.client.ok("GET", URL + "/tiles")["rows"]

    def refusal(self, body, cause, code="bad_map_file", **fields):
        error = self.assert_refused(self.client.call("PUT", URL, body), 422, code, **fields)
        self.assertIn(cause, error["message"])
        return error

    def test_random_levels_agree_with_a_plain_reading(self):
        for seed in range(60):
            pick = random.Random(seed)
            level = random_level(pick)
            rules = [random_rule(pick) for _ in range(4)]
            cells, matched, skipped = read_by_rules(level, rules)
            rows = [list(range(y * 7, y * 7 + 7)) for y in range(6)]
            plain = self.client.ok("PUT", URL, {"rows": rows, "legend": dict(enumerate(cells))})
            first, second = level["tilesets"]
            level["tilesets"] = [first, {"firstgid": 5, "source": "..\\sets/b.ts"}]
            for write_map, write_tileset in ((xml_map, json.dumps), (json.dumps, xml_tileset)):
                body = tiled(write_map(level), *rules, tilesets={"b.ts": write_tileset(second)})
                with self.subTest(seed=seed):
                    if any(matched):
                        facts = self.client.ok("PUT", URL, body)
                        self.assertEqual((facts["hash"], facts["matched"], facts["skipped"]),
                                         (plain["hash"], matched, skipped))
                    else:
                        self.refusal(body, "no rule selects")

    def test_shapes_turn_by_any_angle(self):
        forms = {"": lambda x, y: 0 < x < 91 and 0 < y < 37,
                 "<ellipse/>": lambda x, y: math.hypot(x / 45.5 - 1, y / 18.5 - 1) < 1,
                 "<capsule/>": lambda x, y: math.hypot(max(abs(x - 45.5) - 27, 0), y - 18.5) < 18.5}
        for degrees in (17, 118.5, -44):
            cosine, sine = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
            for mark, is_inside in forms.items():
                file = tmx(objects(f'<object x="99" y="97" width="91" height="37" '
                                   f'rotation="{degrees}">{mark}</object>'), 26, 26)

                def under(points):
                    offsets = [(x * 8 - 99, y * 8 - 97) for x, y in points]
                    return any(is_inside(x * cosine + y * sine, y * cosine - x * sine)
                               for x, y in offsets)

                self.assertEqual(self.rows(tiled(file, SOLID)), [
                    "".join(".#"[under([(x + 0.5, y + 0.5)])] for x in range(26))
                    for y in range(26)])
                for y, row in enumerate(self.rows(tiled(file, {**SOLID, "touch": True}))):
                    for x, tile in enumerate(row):
                        # A touched cell is near the shape, and no other has a point in it.
                        steps = range(-1, 6) if tile == "#" else range(5)
                        self.assertEqual(under((x + i / 4, y + j / 4) for i in steps
                                               for j in steps), tile == "#")

    def test_a_polygon_may_be_as_wide_as_the_map(self):
        for width in (63, 64, 65, 128, 200):
            file = tmx(objects('<object><polygon points="16,0 9999,0 9999,16 496,16 496,8 16,8"/>'
                               "</object>"), width, 2)
            self.assertEqual(self.rows(tiled(file, SOLID)),
                             [".." + "#" * (width - 2), "." * 62 + "#" * (width - 62)])

    def test_objects_keep_their_places_on_an_infinite_map(self):
        chunk = '<chunk x="-2" y="-1" width="4" height="1">0,0,0,0</chunk>'
        file = tmx(tiles("a", chunk) + objects('<object x="-8" y="-8" width="16" height="8"/>'),
                   more='infinite="1"')
        self.assertEqual(self.rows(tiled(file, SOLID)), [".##."])
        self.assertEqual(self.client.ok("PUT", URL, tiled(file, SOLID, tile_size=8))["origin"],
                         [-16, -8])

    def test_a_tileset_is_needed_only_to_look_into(self):
        floor = {"layer": "Floor", **SOLID}
        self.assertEqual(self.rows(tiled(YARD, {**floor, "values": [0]},
                                         {**floor, "values": [9], "class": "Rock"})), ["#..."])
        for rule in ({**floor, "class": "Rock"}, {"layer": "Things", **SOLID}):
            error = self.refusal(tiled(YARD, rule), 'tileset "ground.tsx"')
            self.assertEqual(error["contents"]["tilesets"], [
                {"file": "ground.tsx", "source": "../art/ground.tsx", "given": False, "count": 4}])
        self.refusal(tiled(YARD, SOLID, tilesets={"ground.tsx": "\n<tileset>"}),
                     'in the tileset "ground.tsx": line 2')
        given = {"ground.tsx": "", "../art/ground.tsx": GROUND}
        self.assertEqual(self.rows(tiled(YARD, {"layer": "Things", **SOLID}, tilesets=given)),
                         [".##."])

    def test_a_template_is_refused_only_on_a_layer_that_is_read(self):
        file = tmx(tiles("Floor", "1,0,0,0") + objects('<object template="door.tx"/>'))
        self.refusal(tiled(file, {"class": "a", "layer": "T*", **SOLID}), '"door.tx"')
        self.assertEqual(self.rows(tiled(file, {"layer": "Floor", **SOLID})), ["#..."])

    def test_a_class_property_has_members(self):
        members = '<properties><property name="mass" value="2.50"/></properties>'
        as_xml = tmx(objects("".join(
            f'<object x="{x}" width="8" height="8"><properties><property name="body" '
            f'type="class">\n{inner}\n</property></properties></object>'
            for x, inner in ((0, ""), (8, members)))))
        as_json = json.dumps({"width": 4, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
            {"type": "objectgroup", "objects": [
                {"x": x, "width": 8, "height": 8, "properties": [{"name": "body", "value": value}]}
                for x, value in ((0, {}), (8, {"mass": 2.5}))]}]})
        for file in (as_xml, as_json):
            for test in ({"property": "body"}, {"property": "body.mass", "equals": 2.5}):
                self.assertEqual(self.rows(tiled(file, {**test, **SOLID})), [".#.."])

    def test_text_is_not_decoded_twice(self):
        file = '\ufeff<?xml version="1.0" encoding="ISO-8859-1"?>\r\n' + tmx(tiles("é", "1,0,0,0"))
        self.assertEqual(self.rows(tiled(file, {"layer": "é", **SOLID})), ["#..."])

    def test_contents_say_what_there_is_to_choose_from(self):
        for rules in ([], [{"layer": "floor", **SOLID}]):
            error = self.refusal(tiled(YARD, *rules, tilesets={"ground.tsx": GROUND}),
                                 'Layers: "Floor", "Things". Classes: "Rock". Properties: "hard"')
            self.assertEqual(error["contents"], {
                "levels": [], "truncated": False, "classes": [{"name": "Rock", "count": 3}],
                "tilesets": [{"name": "ground", "file": "ground.tsx", "given": True, "count": 4,
                              "source": "../art/ground.tsx"}],
                "properties": [
                    {"name": "hard", "count": 3, "values": [{"value": "true", "count": 3}]}],
                "layers": [{"name": "Floor", "type": "tiles", "count": 3, "values": [
                    {"value": 0, "tileset": "ground", "count": 1},
                    {"value": 1, "tileset": "ground", "count": 2}]},
                    {"name": "Things", "type": "objects", "count": 1, "values": []}]})

    def test_contents_are_bounded(self):
        tileset = f'<tileset firstgid="1" name="{"&quot;" * 256}"/>'
        cells = ",".join(map(str, range(300)))
        file = tmx(tileset + "".join(tiles(i, cells) for i in range(300)), 300)
        reply = self.client.call("PUT", URL, tiled(file))
        self.assertTrue(reply.json["error"]["contents"]["truncated"])
        self.assertLess(len(reply.body), 1 << 20)

    def test_ldtk_levels_are_found_in_any_world(self):
        walls = {"layer": "Walls", "values": [1], **SOLID}
        worlds = {"defs": DEFS, "levels": [], "worlds": [
            {"identifier": "Up", "levels": [CAVE, ldtk_level("Hall", ("Walls", [0, 1]))]},
            {"identifier": "Down", "levels": [ldtk_level("Hall", ("Walls", [1, 2]))]}]}
        for body in (ldtk(CAVE, walls), ldtk({"levels": [CAVE]}, walls),
                     ldtk(worlds, walls, level="Cave"), ldtk(worlds, walls, level="cave-id")):
            self.assertEqual(self.rows(body), ["#..#"])
        self.assertEqual(self.rows(ldtk(worlds, walls, level="Down/Hall")), ["#."])
        for level, cause in ((None, "give level"), ("cave", "no level"), ("Hall", "WORLD/NAME")):
            contents = self.refusal(ldtk(worlds, walls, level=level), cause)["contents"]
            self.assertEqual([(each["world"], each["name"]) for each in contents["levels"]],
                             [("Up", "Cave"), ("Up", "Hall"), ("Down", "Hall")])
        layers = self.refusal(ldtk(worlds, SOLID, level="Cave"), "differ")["contents"]["layers"]
        self.assertEqual([layer["type"] for layer in layers], ["entities", "intgrid", "intgrid"])
        self.assertEqual(layers[1]["values"],
                         [{"value": 1, "count": 2}, {"value": 2, "name": "ladder", "count": 1}])

    def test_every_csv_cell_is_a_tile(self):
        rules = [{"other_than": [-1], "set": {"cost": 3}}, {"values": [7], **SOLID},
                 {"values": [7], "set": {"cost": 1}}]
        self.assertEqual(self.rows({"format": "csv", "file": "0;-1\r\n7;2\r\n", "rules": rules}),
                         ["3.", "#3"])

    def test_more_values_than_are_remembered_are_all_counted(self):
        pick = random.Random(1)
        grid = [[pick.randrange(1 << 28) for _ in range(30)] for _ in range(15)] * 2
        file = "\n".join(",".join(map(str, row)) for row in grid)
        body = {"format": "csv", "file": file, "rules": [SOLID, {"values": grid[3], **SOLID}]}
        self.assertEqual(self.client.ok("PUT", URL, body)["matched"], [900, 60])

    def test_bad_fields_are_named(self):
        for field, body in {
            "file": {"format": "csv", "rules": []},
            "rules": {"format": "csv", "file": "1"},
            "format": {"file": "1", "rules": []},
            "rows": tiled(YARD, rows=["."]),
            "level": tiled(YARD, level="a"),
            "tilesets": ldtk(CAVE, tilesets={}),
            "tilesets.a": tiled(YARD, tilesets={"a": {}}),
            "rules[0].set": tiled(YARD, {"set": {}}),
            "rules[1].set.cost": tiled(YARD, SOLID, {"set": {"cost": 0}}),
            "rules[0].equals": tiled(YARD, {"equals": 1, **SOLID}),
            "rules[0].layers": tiled(YARD, {"layers": "a", **SOLID}),
            "rules[0].class": tiled(YARD, {"class": "a" * 257, **SOLID}),
            "rows[1]": {"rows": [[0], "."], "legend": {"0": {}}},
            "rows[2]": {"rows": [[0], [0], [1]], "legend": {"0": {}}},
            "rows[3]": {"rows": [[0], [0], [0], [0, 0]], "legend": {"0": {}}},
            "rows[0]": {"rows": [[0.5] * 40], "legend": {"0": {}}},
            "legend.#": {"rows": [[0]], "legend": {"#": {}}},
        }.items():
            self.refusal(body, "", "invalid_field", field=field)

    def test_short_forms_name_the_remedy(self):
        for query, file, remedy in (("tiled&solid_layer=Things", YARD, '"rules"'),
                                    ("tiled&solid_property=hard", YARD, '"tilesets"'),
                                    ("tiled&solid_layer=Walls", json.dumps(CAVE), "ldtk"),
                                    ("csv&open=-1", "-1,wall\n", '"name" property')):
            reply = self.client.call("PUT", f"{URL}?format={query}", file)
            self.assertIn(remedy, self.assert_refused(reply, 422, "bad_map_file")["message"])

    def test_limits(self):
        self.refusal(tiled(YARD, *[SOLID] * 256), "256", "over_limit", limit=255)
        self.refusal(tiled(tmx(objects("<object/>" * (2 ** 18 + 1)))), "objects", "over_limit",
                     limit=2 ** 18)
        polygon = f'<object><polygon points="{"0,0 8,9999 9,0 " * 2 ** 14}"/></object>'
        self.refusal(tiled(tmx(objects(polygon * 22))), "points", "over_limit", limit=2 ** 20)
        # Rules do not multiply the work of drawing, but rows and objects do.
        facts = self.client.ok("PUT", URL, tiled(tmx(objects(polygon), 1, 50), *[SOLID] * 255))
        self.assertEqual(facts["matched"], [1] * 255)
        self.refusal(tiled(tmx(objects(polygon), 1, 1250), SOLID), "steps", "over_limit")
        named = objects("", "a" * 2 ** 20)
        self.refusal(tiled(tmx(named), *[SOLID] * 255), "steps", "over_limit", limit=2 ** 27 + 64)

    def test_rows_of_integers_may_outnumber_json_values(self):
        pick = random.Random(1)
        grid = [pick.choices([0, -1, 70000], k=700) for _ in range(600)]
        legend = {0: {}, -1: {"solid": True}, 70000: {"cost": 3}}
        self.assertEqual(self.rows(json.dumps({"rows": grid, "legend": legend})),
                         ["".join({0: ".", -1: "#", 70000: "3"}[n] for n in row) for row in grid])
        self.assertEqual(self.rows({"rows": [[0.0, -1]], "legend": legend}), [".#"])


EXTRAS = {"tile_size": 8, "origin": [1, 2], "profiles": {"big": {"size": 2}},
          "portals": [{"from": [0, 0], "to": [3, 0]}]}
ROCKS = {"class": "Rock", "set": {"solid": True, "kind": 2}}


class OnDisk(OwnServerTest):
    def convert(self, level, rules, *flags):
        result = run("convert", level, "--rules", self.file("rules.json", rules), *flags)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def test_convert_makes_the_map_that_the_server_does(self):
        self.start()
        body = tiled(YARD, ROCKS, tilesets={"ground.tsx": GROUND}, **EXTRAS)
        expected = self.client.ok("PUT", URL, body)["hash"]
        for folder in ("maps", "art"):
            (self.folder / folder).mkdir()
        level = self.file("maps/yard.tmx", YARD)
        missing = run("convert", level, "--rules", self.file("rules.json", [ROCKS]))
        self.assertEqual((missing.returncode, missing.stdout), (1, ""))
        self.assertIn("../art/ground.tsx", missing.stderr)
        for place in ("maps/ground.tsx", "art/ground.tsx"):
            self.file("maps/ground.tsx", "not the one")
            self.file(place, GROUND)
            result = self.convert(level, {"rules": [ROCKS], **EXTRAS})
            self.assertEqual(self.client.ok("PUT", URL, result.stdout)["hash"], expected)
            self.assertEqual(result.stderr, f"hash {expected}, matched 3, skipped 0\n")
        listing = run("convert", level)
        self.assertEqual(listing.returncode, 0)
        for line in ('"Floor" (tiles) x3', '1 of "ground" x2', '"Rock" x3', '"hard" x3'):
            self.assertIn(line, listing.stdout)

    def test_only_convert_follows_a_project_to_its_levels(self):
        self.start()
        path = self.file("Cave.ldtkl", CAVE)
        project = {"levels": [ldtk_level("Hall"), {"identifier": "Cave", "externalRelPath": path}]}
        rule = {"layer": "Walls", **SOLID}
        file = self.file("game.ldtk", project)
        result = self.convert(file, "\ufeff" + json.dumps([rule]), "--level", "Cave")
        self.assertEqual(json.loads(result.stdout)["rows"], ["#.##"])
        self.assertEqual(run("convert", file).stdout, 'levels:\n  "Hall"\n  "Cave"\n')
        self.assertEqual(run("convert", file, "--level", "Nowhere").returncode, 1)
        reply = self.client.call("PUT", URL, ldtk(project, rule, level="Cave"))
        self.assertIn("Cave.ldtkl", self.assert_refused(reply, 422, "bad_map_file")["message"])

    def test_convert_needs_a_level_that_can_be_read(self):
        self.assertEqual(run("convert").returncode, 2)
        self.assertIn("cannot read", run("convert", str(self.folder)).stderr)

    def test_a_level_is_stored_and_recorded(self):
        data, recording = str(self.folder / "data"), str(self.folder / "calls.jsonl")
        self.start("--data", data, "--record", recording)
        body = tiled(YARD, ROCKS, tilesets={"ground.tsx": GROUND}, idle_seconds=999, **EXTRAS)
        facts = self.client.ok("PUT", URL, body)
        self.client.call("PUT", URL, tiled(YARD))
        self.client.ok("PUT", URL + "2", {"rows": [[5] * 99], "legend": {"5": {"kind": 1}}})
        self.server.stop()
        self.assertEqual(run("replay", recording).stdout, "3 passed, 0 failed\n")
        self.start("--data", data)
        self.assertEqual({**self.client.ok("GET", URL), "matched": [3], "skipped": 0}, facts)
