"""docker/haproxy.cfg as it is, in front of real servers on loopback."""
import json
import os
import socket
import subprocess
import tempfile
import unittest
from collections import Counter
from pathlib import Path

import test_scenes
from durable import all_maps
from harness import PATIENCE, ROOT, Client, Server

DOCKER = ROOT / "docker"
CONFIG = (DOCKER / "haproxy.cfg").read_text()
NAMES = [f"match-{n}" for n in range(90)]
THIRD_SERVER = '    server shard3 "$SHARD3" id 3\n'
WITH_FOURTH = CONFIG.replace(THIRD_SERVER, THIRD_SERVER + '    server shard4 "$SHARD4" id 4\n')


def maps_in(scene):
    """The names that a scene uses, or None if it lists them, which asks one server alone."""
    names = set()
    for call in scene["calls"]:
        parts = call["url"].split("?")[0].split("/")
        if parts[1:] == ["v1", "maps"]:
            return None
        names.update(parts[3:4])
        if isinstance(call.get("body"), dict) and "copy_of" in call["body"]:
            names.add(str(call["body"]["copy_of"]))
    return names


class Shards(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.shards = {}
        for name in "shard1", "shard2", "shard3":
            self.start_shard(name)
        self.start_proxy(CONFIG)

    def connect(self, port):
        client = Client(port)
        self.addCleanup(client.close)
        return client

    def start_shard(self, name, *flags):
        self.shards[name] = Server("--threads", "1", "--data", str(self.folder / name), *flags)
        self.addCleanup(self.shards[name].stop)

    def start_proxy(self, config):
        path = self.folder / "haproxy.cfg"
        path.write_text(config)
        with socket.create_server(("127.0.0.1", 0)) as door:
            addresses = {name.upper(): f"127.0.0.1:{shard.port}"
                         for name, shard in self.shards.items()}
            proxy = subprocess.Popen(
                ["haproxy", "-db", "-q", "-n", "100", "-f", path], pass_fds=[door.fileno()],
                env={"PATH": os.environ["PATH"] + ":/usr/sbin", "LISTEN": f"fd@{door.fileno()}",
                     **addresses})
            self.addCleanup(proxy.wait)
            self.addCleanup(proxy.kill)
            self.port = door.getsockname()[1]
        self.client = self.connect(self.port)
        self.client.ok("GET", "/healthz")

    def make_maps(self):
        for width, name in enumerate(NAMES, 2):
            self.client.ok("PUT", f"/v1/maps/{name}", {"width": width, "height": 2})
            self.client.ok("POST", f"/v1/maps/{name}/paint", {"tiles": [[1, 1]], "cost": 200})
        return self.homes()

    def homes(self):
        return {name: self.client.call("GET", f"/v1/maps/{name}").headers["tilepath-shard"]
                for name in NAMES}

    def hashes(self):
        return {name: self.client.ok("GET", f"/v1/maps/{name}")["hash"] for name in NAMES}

    def holders(self):
        return sorted((name, shard) for shard, server in self.shards.items()
                      for name in all_maps(self.connect(server.port)))

    def move_maps(self, shard, called=None):
        return subprocess.run(
            [DOCKER / "move-maps.sh", f"http://127.0.0.1:{self.port}", called or shard,
             f"http://127.0.0.1:{self.shards[shard].port}"],
            env={"PATH": os.environ["PATH"]}, capture_output=True, text=True, timeout=PATIENCE)

    def test_the_scenes_that_use_one_map(self):
        played = 0
        for file in sorted((ROOT / "proto" / "scenes").glob("*.jsonl")):
            for scene in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
                names = maps_in(scene)
                if names is not None and len(names) <= 1:
                    with self.subTest(file=file.name, scene=scene["name"]):
                        test_scenes.Scenes.play(self, scene)
                    for name in names:
                        self.client.call("DELETE", f"/v1/maps/{name}")
                    played += 1
        self.assertGreater(played, 20)

    def test_names_spread_evenly_and_each_has_one_home_however_it_is_written(self):
        homes = self.make_maps()
        self.assertEqual(self.holders(), sorted(homes.items()))
        shares = Counter(homes.values())
        self.assertTrue(all(20 <= shares[shard] <= 40 for shard in self.shards), shares)
        for name in NAMES:
            escaped = "".join(f"%{ord(letter):02x}" for letter in name)
            for target in escaped, name.replace("-", "%2D") + "/tiles", name + "?_=1/2":
                self.client.ok("GET", f"/v1/maps/{target}")

    def test_a_template_on_every_server_can_be_copied_to_any_name(self):
        self.client.ok("PUT", "/v1/maps/template", {"width": 3, "height": 3})
        copy = {"copy_of": "template"}
        statuses = {self.client.call("PUT", f"/v1/maps/{name}", copy).status for name in NAMES[:20]}
        self.assertEqual(statuses, {201, 404})
        for server in self.shards.values():
            self.connect(server.port).ok("PUT", "/v1/maps/template", {"width": 3, "height": 3})
        for name in NAMES[:20]:
            self.client.ok("PUT", f"/v1/maps/{name}", copy)

    def test_the_largest_request_head_gets_through(self):
        self.client.ok("PUT", "/v1/maps/a", {"width": 1, "height": 1})
        reply = self.client.call("GET", "/v1/maps/a?_=" + "x" * 16300, None, {"X": "x" * 16250})
        self.assertEqual(reply.status, 200)

    def test_health_needs_only_one_server(self):
        for name in "shard1", "shard2":
            self.shards[name].stop()
        for _ in range(5):
            reply = self.client.call("GET", "/healthz")
            self.assertEqual((reply.status, reply.headers["tilepath-shard"]), (200, "shard3"))

    def test_a_stopped_server_takes_only_its_own_maps_away_and_brings_them_back(self):
        homes = self.make_maps()
        hashes = self.hashes()
        stopped = self.shards["shard1"]
        stopped.stop()
        self.client.ok("GET", "/healthz")
        self.assertEqual(self.client.call("GET", "/v1").headers["tilepath-shard"], "shard2")
        lost = [name for name in NAMES if homes[name] == "shard1"]
        for name in set(NAMES) - set(lost):
            path = self.client.ok("GET", f"/v1/maps/{name}/path?from=0,0&to=1,0")
            self.assertEqual(path["status"], "found")
        for method, body in ("GET", None), ("PUT", {"width": 1, "height": 1}):
            reply = self.client.call(method, f"/v1/maps/{lost[0]}", body)
            self.assertEqual((reply.status, reply.json["error"]["code"]), (503, "busy"))
        self.start_shard("shard1")
        self.start_proxy(CONFIG)
        self.assertEqual(self.hashes(), hashes)

    def test_adding_a_server_and_retiring_it(self):
        before = self.make_maps()
        hashes = self.hashes()
        self.start_shard("shard4")
        self.start_proxy(WITH_FOURTH)
        after = self.homes()
        moving = [name for name in NAMES if after[name] != before[name]]
        self.assertEqual({after[name] for name in moving}, {"shard4"})
        self.assertLess(len(moving), len(NAMES) * 0.4)
        for shard in "shard1", "shard2", "shard3":
            result = self.move_maps(shard)
            self.assertEqual(result.returncode, 0, result.stderr)
        self.assertEqual(self.hashes(), hashes)
        self.assertEqual(self.holders(), sorted(after.items()))
        self.start_proxy(CONFIG)
        self.assertEqual(self.move_maps("shard4").returncode, 0)
        self.assertEqual(self.hashes(), hashes)
        self.assertEqual(self.holders(), sorted(before.items()))

    def test_a_moved_map_still_expires(self):
        for name in NAMES[:12]:
            self.connect(self.shards["shard1"].port).ok(
                "PUT", f"/v1/maps/{name}", {"width": 1, "height": 1, "idle_seconds": 900})
        self.assertIn("moved", self.move_maps("shard1").stdout)
        for name in NAMES[:12]:
            self.assertEqual(self.client.ok("GET", f"/v1/maps/{name}")["idle_seconds"], 900)

    def test_moving_never_deletes_a_map_that_it_has_not_copied(self):
        self.client.ok("PUT", "/v1/maps/a", {"width": 1, "height": 1})
        for server in self.shards.values():
            self.connect(server.port).ok("PUT", "/v1/maps/a", {"width": 2, "height": 2})
        for shard in self.shards:
            result = self.move_maps(shard, called="misnamed")
            self.assertEqual(result.returncode, 1)
            self.assertIn("left a", result.stderr)
        self.assertEqual(len(self.holders()), 3)
