"""Holds proto/openapi.json against a real server."""
import json
import re
import tempfile
from pathlib import Path
from random import Random

from description import (DOCUMENT, JSON, check_body, check_reply, operation_of, operations,
                         validate_reply)
from harness import ROOT, Client, Reply, Server, ServerTest
from workload import any_edit, any_query

CAVE = "/v1/maps/cave"
TILED = {"format": "tiled", "file": """
    <map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" source="art/ground.tsx"/>
      <layer name="Ground" width="2" height="1"><data encoding="csv">1,0</data></layer>
      <objectgroup name="Doors">
        <object id="1" type="door" x="8" y="0" width="2" height="8"/>
        <object id="2" type="door" x="0" y="0"><point/></object>
      </objectgroup>
    </map>""", "tilesets": {"ground.tsx": """
    <tileset name="ground" tilewidth="8" tileheight="8" tilecount="1">
      <tile id="0"><properties><property name="depth" type="int" value="2"/></properties></tile>
    </tileset>"""}}
WALLS = {"__identifier": "Walls", "__type": "IntGrid", "__cWid": 2, "__cHei": 1, "__gridSize": 8,
         "layerDefUid": 1, "intGridCsv": [0, 1]}
LDTK = {"format": "ldtk", "file": json.dumps({
    "defs": {"layers": [{"uid": 1, "identifier": "Walls",
                         "intGridValues": [{"value": 1, "identifier": "rock"}]}]},
    "worlds": [{"identifier": name, "levels": [{"identifier": name, "layerInstances": [WALLS]}]}
               for name in ("One", "Two")]})}


def flattened(value):
    return ",".join(map(flattened, value)) if isinstance(value, list) else str(value)


class Described(ServerTest):
    flags = ("--history", "2")

    def setUp(self):
        super().setUp()
        self.make_map({"rows": ["..#..", "..#..", "..#.."]}, "cave")

    def call(self, method, url, body=None, headers=None):
        """The reply must fit the document, and so must a JSON body that the server accepts."""
        reply = self.client.call(method, url, body, headers)
        operation = operation_of(method, url)
        with self.subTest(f"{method} {url} {str(body)[:200]}"):
            check_reply(operation, reply)
            if reply.status < 300 and isinstance(body, dict):
                check_body(operation, body)
        return reply

    def test_the_document_is_served(self):
        self.assertEqual(self.call("GET", "/openapi.json").json, DOCUMENT)

    def test_every_operation_succeeds_with_its_example(self):
        examples = {key: operation["requestBody"]["content"][JSON]["example"]
                    for key, operation in operations().items() if "requestBody" in operation}
        for method, path in sorted(operations(), key=lambda key: key[0] == "DELETE"):
            fields = examples.get(("POST", path), {}) if method == "GET" else {}
            if path.endswith("/changes"):
                fields = {"since": self.client.ok("GET", CAVE)["version"]}
            query = "&".join(f"{name}={flattened(value)}" for name, value in fields.items())
            url = path.format(name="cave") + (query and "?" + query)
            self.assertLess(self.call(method, url, examples.get((method, path))).status, 300, url)

    def test_every_route_and_method_is_described(self):
        routes = {"/", "/openapi.json", "/v1/maps/{name}"}
        for base in ("", "/v1/maps/{name}"):
            error = self.call("GET", base.format(name="cave") + "/nothing").json["error"]
            named = re.search(r"the routes are((?: /\S+)+)", error["message"])[1]
            routes |= {base + route for route in named.split()}
        served = set()
        for path in routes:
            allowed = self.call("PATCH", path.format(name="cave")).headers["allow"].split(", ")
            served |= {(method, path) for method in allowed if method != "HEAD"}
        self.assertEqual(served, set(operations()))

    def test_scenes(self):
        files = sorted((ROOT / "proto" / "scenes").glob("*.jsonl"))
        self.assertTrue(files)
        for file in files:
            for line in file.read_text("utf-8").splitlines()[:12]:
                for call in json.loads(line)["calls"]:
                    self.call(call["method"], call["url"], call.get("body"), call.get("headers"))

    def test_edits_and_batches(self):
        random = Random(1)
        url = self.make_map({"width": 24, "height": 16, "tile_size": 3, "origin": {"x": 1, "y": 2}})
        for _ in range(6):
            since = self.call("GET", url).json["version"]
            self.call("POST", url + "/edits", {"edits": [any_edit(random, 24, 16)] * 2})
            self.assertEqual(self.call("GET", f"{url}/changes?since={since}").status, 200)
            queries = [any_query(random, 24, 16) for _ in range(15)]
            results = self.call("POST", url + "/batch", {"queries": queries}).json["results"]
            for query, result in zip(queries, results):
                name = query["query"].capitalize() + "Result"
                validate_reply(result, DOCUMENT["components"]["schemas"][name])

    def test_maps(self):
        self.make_map({"width": 1, "height": 1}, "other")
        self.assertIn("next", self.call("GET", "/v1/maps?limit=1").json)
        self.call("PUT", CAVE, {"rows": ["~."], "legend": {"~": {"solid": True, "cost": 30}}})
        self.assertIn("legend", self.call("GET", CAVE + "/tiles").json)
        self.assertEqual(self.call("PUT", CAVE, {"copy_of": "other", "version": 1}).status, 200)
        for url, file in [("?format=text&origin=1,2", ".#\n"), ("?format=csv&solid=1,2", "0,1\n")]:
            self.assertEqual(self.call("PUT", CAVE + url, file).status, 200)

    def test_rows_of_integers(self):
        body = {"rows": [[0, 7]], "legend": {"0": {}, "7": {"solid": True}}}
        self.assertEqual(self.call("PUT", CAVE, body).json["width"], 2)

    def test_levels(self):
        rules = [{"layer": "G*", "tileset": "ground", "property": "depth", "equals": 2,
                  "values": [0], "other_than": [1], "set": {"kind": 2}},
                 {"class": "door", "touch": True, "set": {"solid": True}}]
        made = self.call("PUT", CAVE, {**TILED, "rules": rules, "tile_size": 8}).json
        self.assertEqual((made["matched"], made["skipped"]), ([1, 2], 1))

    def test_what_a_level_holds(self):
        for level, listed in [(TILED, "classes"), (TILED, "properties"),
                              ({**TILED, "tilesets": {}}, "tilesets"),
                              (LDTK, "levels"), ({**LDTK, "level": "Two"}, "layers"),
                              ({"format": "csv", "file": "0,1"}, "layers")]:
            error = self.call("PUT", CAVE, {**level, "rules": []}).json["error"]
            self.assertTrue(error["contents"][listed], error)

    def test_expiry_prefixes_and_waiting(self):
        made = self.call("PUT", "/v1/maps/match-1", {"copy_of": "cave", "idle_seconds": 600}).json
        self.assertEqual(made["idle_seconds"], 600)
        self.assertEqual(self.call("GET", "/v1/maps?prefix=match-").json["maps"], [made])
        self.call("POST", "/v1/maps/match-1/fill", {"tiles": [[0, 0]]}, {"If-Match": "*"})
        self.assertTrue(self.call("GET", "/v1/maps/match-1/changes?since=1&wait=9").json["changes"])

    def test_kinds_profiles_and_portals(self):
        self.call("PUT", CAVE, {"rows": [".#~"], "legend": {"~": {"kind": 2}},
                                "profiles": {"boat": {"kinds": {"2": 3}, "solid_factor": 9}}})
        ends = {"from": [0, 0], "to": [2, 0]}
        self.call("POST", CAVE + "/edits", {"edits": [
            {"op": "disconnect", **ends}, {"op": "connect", **ends, "cost": 1},
            {"op": "paint", "tiles": [[0, 0]], "kind": 1}]})
        for route, field in [("", "profiles"), ("/tiles", "portals"),
                             ("/changes?since=2", "changes"),
                             ("/field?sources=2,0&encoding=runs", "exits"),
                             ("/path?from=0,0&goals=2,0&smooth=true", "hops")]:
            self.assertTrue(self.call("GET", CAVE + route).json[field])

    def test_errors(self):
        for x in range(5):
            self.call("POST", CAVE + "/paint", {"tiles": [[x, 0]], "cost": 2})
        replies = [
            self.call("POST", CAVE + "/path", "{"),
            self.call("POST", CAVE + "/path", {"from": "3,4"}),
            self.call("POST", CAVE + "/path", '{"from":' + "[" * 20 + "]" * 20 + "}"),
            self.call("GET", CAVE + "/flood?from=0,0&max_steps=262145"),
            self.call("GET", CAVE + "/flood?from=0,0&version=1"),
            self.call("GET", CAVE + "/tiles?version=99"),
            self.call("GET", CAVE + "/changes?since=6&if_hash=0000000000000000"),
            self.call("POST", CAVE + "/fill", {"tiles": [], "if_version": 1}),
            self.call("PUT", CAVE, {"width": 1, "height": 1}, {"If-None-Match": "*"}),
            self.call("DELETE", CAVE, None, {"If-Match": '"0000000000000000"'}),
            self.call("PUT", CAVE + "?format=movingai", "no map"),
            self.call("DELETE", "/v1/maps/absent"),
            self.call("POST", CAVE + "/path", "{}", {"Content-Encoding": "br"}),
            self.call("GET", "/nothing"),
            self.call("GET", CAVE + "/carve"),
            self.call("GET", CAVE, headers={"Origin": "https://example.org"}),
            self.wire().send(b"GET /v1 HTTP/1.1\r\nno colon\r\n\r\n").reply(),
        ]
        check_reply(operation_of("GET", "/v1"), replies[-1])
        codes = set(DOCUMENT["components"]["schemas"]["ErrorCode"]["enum"])
        self.assertEqual(codes - {reply.json["error"]["code"] for reply in replies},
                         {"unauthorized", "timeout", "busy", "out_of_space"})

    def test_which_operations_need_the_token(self):
        with tempfile.TemporaryDirectory() as folder:
            (Path(folder) / "token").write_text("a-token-for-this-test")
            server = Server("--token-file", f"{folder}/token")
        self.addCleanup(server.stop)
        for (method, path), operation in operations().items():
            self.client = Client(server.port)
            self.addCleanup(self.client.close)
            status = self.call(method, path.format(name="cave")).status
            self.assertEqual(status, 200 if operation.get("security") == [] else 401, path)

    def test_both_refuse_the_fields_of_another_request(self):
        for route, body in [
            ("/path", {"from": [0, 0], "to": [1, 1], "radius": 1}),
            ("/flood", {"from": [0, 0], "avoid": []}),
            ("/edits", {"edits": [{"op": "disconnect", "from": [0, 0], "to": [4, 0], "cost": 1}]}),
            ("/crowd", {"units": [], "size": 2}),
            ("/edits", {"edits": [{"op": "fill", "tiles": [], "cost": 2}]}),
            ("/edits", {"edits": [{"op": "dig", "tiles": []}]}),
            ("/batch", {"queries": [{"query": "tile", "at": [0, 0], "version": 1}]}),
            ("/batch", {"queries": [{"query": "tile"}]}),
        ]:
            with self.subTest(route=route, body=body):
                self.assertEqual(self.call("POST", CAVE + route, body).status, 422)
                with self.assertRaises(AssertionError):
                    check_body(operation_of("POST", CAVE + route), body)

    def test_an_altered_reply_is_caught(self):
        url = CAVE + "/path?from=0,0&to=1,1&trace=true&algorithm=astar"
        good = self.call("GET", url)
        for change in [{"status": "done"}, {"steps": "1"}, {"extra": 1},
                       {"trace": [{**good.json["trace"][0], "extra": 1}]}]:
            altered = Reply(200, good.headers, json.dumps({**good.json, **change}).encode())
            with self.subTest(change), self.assertRaises(AssertionError):
                check_reply(operation_of("GET", url), altered)
