"""Map files, through the real server."""
import base64
import gzip
import json
import random
import struct
import zlib

from harness import ServerTest

# More tiles than a request's JSON may have values.
WIDTH, HEIGHT = 600, 450
RANDOM = random.Random(1)
GRID = [RANDOM.choices([0, 1], k=WIDTH) for _ in range(HEIGHT)]
CELLS = [cell for row in GRID for cell in row]
ROWS = ["".join(".#"[cell] for cell in row) for row in GRID]
LAYER = "Murs élevés"
BY_LAYER = "format=tiled&solid_layer=Murs%20%C3%A9lev%C3%A9s"


def tmx(compression, compress):
    data = base64.encodebytes(compress(struct.pack(f"<{len(CELLS)}I", *CELLS))).decode()
    return (f'<map orientation="orthogonal" width="{WIDTH}" height="{HEIGHT}">\r\n'
            f'<layer name="{LAYER}"><data encoding="base64" compression="{compression}">\r\n'
            f"{data}</data></layer></map>\r\n")


def tmj():
    wall = {"id": 0, "properties": [{"name": "wall", "type": "bool", "value": True}]}
    return json.dumps({"orientation": "orthogonal", "width": WIDTH, "height": HEIGHT,
                       "layers": [{"type": "tilelayer", "name": LAYER, "data": CELLS}],
                       "tilesets": [{"firstgid": 1, "tiles": [wall]}]})


class Import(ServerTest):
    def test_every_format_gives_the_hash_of_the_same_rows(self):
        url = self.make_map({"rows": ROWS, "tile_size": 16, "origin": [-8, 8]})
        expected = self.client.ok("GET", url)["hash"]
        files = [
            ("format=text", "\ufeff" + "\r\n".join(ROWS) + "\r\n\r\n"),
            ("format=csv&open=0", ",\n".join(",".join(map(str, row)) for row in GRID)),
            (BY_LAYER, tmx("zlib", zlib.compress)),
            (BY_LAYER, tmx("gzip", gzip.compress)),
            (BY_LAYER, tmj()),
            ("format=tiled&solid_property=wall", tmj()),
        ]
        for query, file in files:
            with self.subTest(query):
                facts = self.client.ok("PUT", f"{url}?{query}&tile_size=16&origin=-8,8", file)
                self.assertEqual(facts["hash"], expected)

    def test_a_refused_file_leaves_the_map_that_was_there(self):
        url = self.make_map({"rows": [".#"]})
        before = self.client.ok("GET", url)
        files = [
            ("format=text", "..\n.\n", "line 2"),
            ("format=csv&solid=1", "0,1\n0,x\n", "line 2"),
            ("format=tiled&solid_layer=Walls", tmj(), f'the tile layers are "{LAYER}"'),
            (BY_LAYER, tmx("zlib", lambda data: zlib.compress(data)[:-9]), "damaged"),
        ]
        for query, file, cause in files:
            with self.subTest(query):
                reply = self.client.call("PUT", f"{url}?{query}", file)
                self.assertIn(cause, self.assert_refused(reply, 422, "bad_map_file")["message"])
                self.assertEqual(self.client.ok("GET", url), before)
