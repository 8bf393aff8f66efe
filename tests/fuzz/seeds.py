"""Writes each fuzz target's first inputs and its dictionary into the folder given."""
import base64
import gzip
import hashlib
import json
import re
import struct
import sys
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

PROTO = Path(__file__).resolve().parents[2] / "proto"
LONGEST_SEED = 3000
SHARED_WORDS = ["\r\n", "\ufeff", "é", "-1", "4096", "1000000", "2147483647", "4294967295",
                "9007199254740991", "&tile_size=", "&origin=", "%00", "\\ud83d", "1e9", "null"]
HTTP_WORDS = ["Transfer-Encoding: chunked\r\n", "Expect: 100-continue\r\n", "If-None-Match: *\r\n",
              "Connection: close\r\n", "Content-Length: ?\r\n\r\n", "HTTP/1.0", "0\r\n\r\n"]
CELLS = [0, 1, 2, 0x80000001, 0, 2]


def request(method: str, url: str, body: Any = None) -> str:
    head = f"{method} {url} HTTP/1.1\r\nHost: localhost\r\n"
    if body is None:
        return head + "\r\n"
    text = body if isinstance(body, str) else json.dumps(body, separators=(",", ":"))
    return f"{head}Content-Length: ?\r\n\r\n{text}\r\n"


def scene_requests() -> Iterator[str]:
    """A scene's map and one of its calls, for each set of fields that the scenes use."""
    seen = set()
    for file in sorted(PROTO.glob("scenes/*.jsonl")):
        for line in file.read_text(encoding="utf-8").splitlines():
            first, *rest = (request(call["method"], call["url"], call.get("body"))
                            for call in json.loads(line)["calls"])
            for call in rest:
                kind = frozenset(re.findall(r'"\w+"|\w+(?= HTTP)', call))
                if kind not in seen and len(first + call) < LONGEST_SEED:
                    seen.add(kind)
                    yield first + call


def other_requests() -> Iterator[str]:
    url = "/v1/maps/m"
    edits = [{"op": "fill", "rect": [60, 2, 9, 68]}, {"op": "fill", "tiles": [[1, 1], [2, 3]]},
             {"op": "paint", "center": [9, 9], "radius": 4, "cost": 3, "space": "world"}]
    start = request("PUT", url, {"width": 130, "height": 70, "tile_size": 2, "origin": [-4, 0]})
    start += request("POST", url + "/edits", {"edits": edits, "if_version": 1})
    trip = {"from": [0, 0], "to": [129, 69]}
    for call in [
        request("GET", url + "/path?from=0,0&to=129,69&smooth=true&blocked=1,2,3,4&version=2"),
        request("GET", url + "/changes?since=1&limit=2") + request("HEAD", url + "/tiles"),
        request("PUT", "/v1/maps/n", {"copy_of": "m", "version": 1}) + request("DELETE", url),
        request("GET", "/v1/maps?after=a&limit=1") + request("GET", "http://localhost/v1"),
        request("POST", url + "/path", {**trip, "size": 2, "diagonal": "never", "partial": True}),
        request("POST", url + "/batch", {"blocked": [[5, 5]], "queries": [
            {"query": "path", **trip}, {"query": "los", **trip},
            {"query": "fov", "from": [63, 64], "radius": 9}]}),
        request("PUT", url, {"rows": [[0, -1] * 20, [7.0, 0] * 20],
                             "legend": {"0": {}, "-1": {"kind": 2}, "7": {"solid": True}}}),
        f"POST {url}/tile HTTP/1.1\r\nHost: localhost\r\nExpect: 100-continue\r\n"
        'Transfer-Encoding: chunked\r\n\r\n6;a=b\r\n{"at":\r\n6\r\n[1,1]}\r\n0\r\nA: b\r\n\r\n',
        "GET /healthz HTTP/1.0\r\nConnection: keep-alive\r\nOrigin: http://localhost\r\n\r\n",
    ]:
        yield start + call


def game_requests() -> Iterator[str]:
    url = "/v1/maps/m"
    ends: dict[str, Any] = {"from": [0, 0], "to": [5, 2]}
    start = request("PUT", url, {
        "rows": ["..~#..", ".2~#..", "..~#.."], "legend": {"~": {"kind": 2}}, "tile_size": 4,
        "profiles": {"a": {"kinds": {"2": 0}, "size": 2}, "b": {"solid_factor": 9}},
        "portals": [{**ends, "cost": 3}]})
    edits = [{"op": "connect", "from": [20, 0], "to": [1, 9], "space": "world", "cost": 1},
             {"op": "disconnect", **ends}, {"op": "paint", "rect": [0, 0, 2, 2], "kind": 63}]
    avoid = [{"center": [1, 1], "radius": 1, "add": 254}, {"rect": [4, 0, 1, 2], "add": 1}]
    for call in [
        request("POST", url + "/edits", {"edits": edits}) + request("GET", url + "/tiles")
        + request("GET", url + "/changes?since=1"),
        request("PUT", "/v1/maps/n", {"copy_of": "m", "profiles": {"c": {"kinds": {"0": 255}}}}),
        request("GET", url + "/field?sources=5,2,4,0&source_costs=0,9&only=0,0&encoding=runs"),
        request("POST", url + "/batch", {"avoid": avoid, "blocked": [[4, 1]], "queries": [
            {"query": "path", **ends, "profile": "b", "smooth": True, "max_cost": 99},
            {"query": "path", **ends, "within": 2, "in_sight": "fair", "flee": True},
            {"query": "flood", "from": [1, 1], "profile": "a", "space": "world"},
            {"query": "fov", "observers": [], "encoding": "runs"}]}),
        request("POST", url + "/crowd", {"ticks": 17, "avoid": avoid, "units": [
            {"at": [0, 0], "to": [5, 2], "profile": "a", "memory": 2 ** 53 - 1},
            {"at": [4, 0], "to": [0, 0], "within": 1, "size": 2}, {"at": [3, 2], "hold": True}]}),
        request("POST", url + "/batch", {"blocked": [[4, 1]], "queries": [
            {"query": "crowd", "space": "world", "diagonal": "never",
             "units": [{"at": [1, 1], "to": [20, 9]}, {"at": [20, 9]}]}]}),
    ]:
        yield start + call


def tiled_files() -> Iterator[str]:
    raw = struct.pack(f"<{len(CELLS)}I", *CELLS)
    packed = {"": raw, "zlib": zlib.compress(raw), "gzip": gzip.compress(raw, mtime=0),
              # A frame of one block that is stored as it is.
              "zstd": b"\x28\xb5\x2f\xfd\x20" + bytes([len(raw), len(raw) * 8 + 1, 0, 0]) + raw}
    encoded = {kind: base64.b64encode(data).decode() for kind, data in packed.items()}
    size = {"width": 3, "height": 2}

    xml = [('encoding="csv"', ",".join(map(str, CELLS))),
           ("", "".join(f'<tile gid="{cell}"/>' for cell in CELLS))]
    xml += [('encoding="base64"' + (kind and f' compression="{kind}"'), text)
            for kind, text in encoded.items()]
    for infinite in (False, True):
        for attributes, text in xml:
            data = f'<chunk x="-3" y="2" width="3" height="2">{text}</chunk>' if infinite else text
            yield ('<?xml version="1.0" encoding="UTF-8"?>\n<map orientation="orthogonal" width="3"'
                   f' height="2" infinite="{infinite:d}"><tileset firstgid="1" tilecount="2">'
                   '<tile id="0"><properties><property name="wall" type="bool" value="true"/>'
                   '</properties></tile></tileset><tileset firstgid="9" source="a.tsx"/>'
                   '<objectgroup name="things"/><group name="g"><layer name="walls" width="3"'
                   f' height="2"><data {attributes}>{data}</data></layer></group></map>')
        for kind, content in [(None, CELLS), *encoded.items()]:
            layer: dict[str, Any] = {"type": "tilelayer", "name": "walls", **size}
            if kind is not None:
                layer.update(encoding="base64", compression=kind)
            if infinite:
                layer["chunks"] = [{"x": -3, "y": 2, **size, "data": content}]
            else:
                layer["data"] = content
            tile = {"id": 0, "properties": [{"name": "wall", "type": "bool", "value": True}]}
            yield json.dumps({"type": "map", "orientation": "isometric", "infinite": infinite,
                              **size, "tilesets": [{"firstgid": 1, "tiles": [tile]}],
                              "layers": [{"type": "group", "name": "g", "layers": [layer]}]})


def object_files() -> Iterator[str]:
    """Each with its external tileset."""
    wall = '<properties><property name="wall" value="true"/></properties>'
    for orientation in ("orthogonal", "isometric"):
        yield (f'<map orientation="{orientation}" width="9" height="7" tilewidth="8" '
               'tileheight="6"><tileset firstgid="1" source="../a.tsx"/><group offsetx="2.5">'
               '<objectgroup name="walls" offsety="-1"><object x="9" y="4" width="20" height="9" '
               'rotation="30" class="door"/><object width="30" height="9"><ellipse/><properties>'
               '<property name="p" type="class">' + wall + '</property></properties></object>'
               '<object x="8" rotation="90"><polygon points="0,0 40,-9 3,30 22,22"/></object>'
               '<object gid="2" x="20" y="20"/><object width="9" height="30"><capsule/></object>'
               '</objectgroup><objectgroup><object template="b.tx"/></objectgroup></group></map>'
               '\f<tileset name="a" objectalignment="top" tilewidth="8" tileheight="8">'
               f'<tile id="1" type="door">{wall}<image width="9" height="20"/></tile></tileset>')
        objects = [{"x": 9, "width": 20, "height": 9, "rotation": 30, "ellipse": True},
                   {"polygon": [{"x": 0, "y": 0}, {"x": 40, "y": 9}, {"x": 3.5, "y": 30}]},
                   {"gid": 2, "y": 20, "properties": [{"name": "p", "value": {"wall": 1}}]}]
        tile = {"id": 1, "type": "door", "imagewidth": 9, "properties": {"wall": True}}
        yield json.dumps({
            "orientation": orientation, "width": 9, "height": 7, "tilewidth": 8, "tileheight": 6,
            "tilesets": [{"firstgid": 1, "source": "a.tsx"}],
            "layers": [{"type": "objectgroup", "name": "walls", "offsetx": 3, "objects": objects}],
        }) + "\f" + json.dumps({"name": "a", "tileheight": 8, "tiles": [tile]})


def ldtk_files() -> Iterator[str]:
    layer: dict[str, Any] = {
        "__identifier": "walls", "__type": "IntGrid", "__cWid": 3, "__cHei": 2, "__gridSize": 8,
        "layerDefUid": 1, "intGridCsv": [0, 1, 2, 0, 0, 1]}
    level = {"identifier": "A", "iid": "i",
             "layerInstances": [layer, {"__type": "Entities"}, {**layer, "__identifier": "b"}]}
    apart = {"identifier": "B", "layerInstances": None, "externalRelPath": "B.ldtkl"}
    defs = {"layers": [{"uid": 1, "intGridValues": [{"value": 1, "identifier": "rock"}]}]}
    yield from map(json.dumps, [level, {"defs": defs, "levels": [level, apart]},
                                {"worlds": [{"identifier": "W", "levels": [level]}]}])


def with_rules(files: list[str], **fields: str) -> list[str]:
    choices: list[list[dict[str, Any]]] = [
        [],
        [{"layer": "w*s", "set": {"solid": True}},
         {"layer": "walls", "touch": True, "set": {"kind": 1}}],
        [{"values": [0, 1], "set": {"cost": 3}}, {"other_than": [1], "set": {"opaque": True}}],
        [{"layer": "walls", "property": "wall", "equals": True, "set": {"solid": True}},
         {"layer": "walls", "class": "door", "tileset": "a", "set": {"kind": 2}}],
    ]
    return [json.dumps({**fields, "rules": rules})[1:-1] + "\n" + file
            for rules in choices for file in files]


def tokens() -> Iterator[str]:
    """Each as JSON, and encoded. The target signs them."""
    for header, claims in [
        ({"alg": "HS256"}, {"exp": 1, "maps": ["*"], "may": []}),
        ({"alg": "HS256", "typ": "JWT"},
         {"exp": 2e9, "nbf": 0.5, "maps": ["m1", "m*", "a", "ab*", "b"], "sub": {"exp": None},
          "may": ["query", "read", "edit", "manage"]}),
        ({"alg": "none", "crit": ["b64"]}, {"exp": -1, "maps": ["n" * 64 + "*"], "may": ["edit"]}),
    ]:
        parts = json.dumps(header), json.dumps(claims)
        yield "\n".join(parts)
        yield ".".join(base64.urlsafe_b64encode(p.encode()).decode().rstrip("=") for p in parts)


def words_in(text: str) -> list[str]:
    return sorted(set(re.findall(r'"?[A-Za-z_]{3,20}(?:"?[:=]|")?', text)))


def write_target(folder: Path, seeds: list[str], words: list[str]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for seed in map(str.encode, seeds):
        (folder / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    escaped = ("".join(f"\\x{byte:02x}" for byte in word.encode())
               for word in words + SHARED_WORDS)
    folder.with_suffix(".dict").write_text("".join(f'"{word}"\n' for word in escaped))


def main(corpus: Path) -> None:
    contract = (PROTO / "api.md").read_text(encoding="utf-8")
    names = [f'"{name}"' for name in sorted(set(re.findall(r"`([a-z_]+)`", contract)))]
    # The first byte says where the rest is cut.
    texts = [*scene_requests(), *other_requests(), *game_requests()]
    requests = [chr(number % 128) + text for number, text in enumerate(texts)]
    write_target(corpus / "request", requests, names + HTTP_WORDS)
    files = {
        "movingai": ["\ntype octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n",
                     "tile_size=8\n\ufefftype octile\r\nwidth 1\r\nheight 1\r\nmap\r\n.\r\n\r\n"],
        "text": ["\n..#\n19.\n", "origin=-3,4\n\ufeff#.\r\n.5\r\n\r\n"],
        "csv": ["solid=1,2\n0,1,2,\n-1,0,3\n", 'open=0\n\ufeff0;"1"\r\n1; 0\r\n', "open=-1\n1\t-1"],
        "tiled": [f"{choice}\n{file}" for file in tiled_files()
                  for choice in ("solid_layer=walls", "solid_property=wall")],
        "tiled_rules": with_rules([*object_files(), *list(tiled_files())[::3]]),
        "ldtk_rules": with_rules(list(ldtk_files()), level="A") + with_rules(list(ldtk_files())),
        "csv_rules": with_rules(["0,1,2,\n-1,0,2147483649\n", 'sep=;\r\n0;"1"\r\n1; 0\r\n']),
        "token": list(tokens()),
    }
    for name, seeds in files.items():
        write_target(corpus / name, seeds, words_in("\n".join(seeds)))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
