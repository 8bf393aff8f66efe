"""Equal content gives equal bytes, however and wherever it came to be."""
import re
from concurrent.futures import ThreadPoolExecutor
from random import Random

from harness import ServerTest
from workload import alone, any_edit, any_query


def unversioned(reply):
    assert reply.status == 200, reply.body
    return re.sub(rb'"version":\d+', b"", reply.body)


class Histories(ServerTest):
    def edit(self, url, edits):
        return self.client.ok("POST", url + "/edits", {"edits": edits})

    def ways_to_one_content(self, random, width, height, plain):
        """Each is a map's URL, and the fields that ask for the version with that content."""
        size = {"width": width, "height": height}
        edits = [any_edit(random, width, height, plain) for _ in range(60)]
        noise = [any_edit(random, width, height) for _ in range(40)]

        at_once = self.make_map(size, "at-once")
        self.edit(at_once, edits)

        one_by_one = self.make_map(size, "one-by-one")
        for edit in edits:
            self.edit(one_by_one, [edit])

        detour = self.make_map({**size, "solid": True}, "detour")
        for edit in noise:
            self.edit(detour, [edit])
        rows = list(range(0, height, 7))
        random.shuffle(rows)
        for y in rows:
            self.edit(detour, [{"op": "paint", "rect": [0, y, width, 7], "solid": False,
                                "opaque": False, "cost": 1}])
        for first in range(0, len(edits), 9):
            self.edit(detour, edits[first:first + 9])

        imported = self.make_map(self.client.call("GET", detour + "/tiles").body, "imported")
        copy = self.make_map({"copy_of": "one-by-one"}, "copy")

        past = self.make_map({"copy_of": "at-once"}, "past")
        version = self.client.ok("GET", past)["version"]
        self.edit(past, noise)
        past_copy = self.make_map({"copy_of": "past", "version": version}, "past-copy")

        return [(url, {}) for url in (at_once, one_by_one, detour, imported, copy, past_copy)] + [
            (past, {"version": version})]

    def test_every_way_gives_the_same_bytes(self):
        clients = [self.client, self.connect()]  # one for each loop
        for seed, (width, height) in enumerate([(64, 64), (65, 130), (200, 150), (300, 70)] * 2):
            random = Random(seed)
            ways = self.ways_to_one_content(random, width, height, plain=seed < 4)
            queries = [any_query(random, width, height) for _ in range(60)]
            for route, body in [*map(alone, queries), ("/batch", {"queries": queries})]:
                replies = {unversioned(random.choice(clients).call("POST", url + route,
                                                                   {**body, **fields}))
                           for url, fields in ways}
                self.assertEqual(len(replies), 1, f"seed {seed}: {route} {str(body)[:300]}")

    def test_a_batch_finished_by_a_worker_equals_its_queries_alone(self):
        random = Random(1)
        url = self.make_map({"width": 200, "height": 200})
        self.edit(url, [any_edit(random, 200, 200) for _ in range(80)])
        long = {"query": "path", "from": [0, 0], "to": [199, 199], "algorithm": "dijkstra",
                "allow_blocked_start": True, "allow_blocked_goal": True, "partial": True}
        queries = [long if i % 2 else any_query(random, 200, 200) for i in range(60)]
        batch = self.client.ok("POST", url + "/batch", {"queries": queries})
        stamp = {"version": batch["version"], "hash": batch["hash"]}
        self.assertEqual(len(batch["results"]), len(queries))
        for (route, body), result in zip(map(alone, queries), batch["results"]):
            self.assertEqual({**result, **stamp}, self.client.ok("POST", url + route, body))


class Threads(ServerTest):
    flags = ("--threads", "4", "--history", "1000")

    def together(self, *tasks):
        """Runs each with a connection and a random generator of its own."""
        with ThreadPoolExecutor(len(tasks)) as pool:
            runs = [pool.submit(task, self.connect(), Random(seed))
                    for seed, task in enumerate(tasks)]
            return [run.result() for run in runs]

    def test_each_reply_is_right_for_the_version_it_names(self):
        side = 320
        url = self.make_map({"width": side, "height": side})
        made, asked = [], []

        def edit(client, random):
            for turn in range(50):
                # Every tenth is large enough for a worker, and others queue behind it.
                edits = [any_edit(random, side, side) for _ in range(1 if turn % 10 else 30)]
                reply = client.ok("POST", url + "/edits", {"edits": edits})
                if reply["changed"]:
                    made.append((reply["version"], reply, edits))
                self.assertGreaterEqual(client.ok("GET", url)["version"], reply["version"])

        def ask(client, random):
            for turn in range(100):
                queries = [any_query(random, side, side) for _ in range(1 if turn % 20 else 40)]
                route, body = alone(queries[0]) if turn % 20 else ("/batch", {"queries": queries})
                reply = client.call("POST", url + route, body)
                asked.append((reply.json["version"], route, body, reply.body))

        self.together(*[edit] * 4, *[ask] * 4)

        # One client now makes the same edits in the order of their versions.
        replica = self.make_map({"width": side, "height": side}, "replica")
        for _, reply, edits in sorted(made, key=lambda entry: entry[0]):
            self.assertEqual(self.client.ok("POST", replica + "/edits", {"edits": edits}), reply)
        self.assertEqual(self.client.ok("GET", url)["version"], len(made) + 1)
        for version, route, body, reply in asked:
            again = self.client.call("POST", replica + route, {**body, "version": version})
            self.assertEqual(again.body, reply)

    def test_one_conditional_writer_wins_each_version(self):
        url = self.make_map({"width": 64, "height": 64})

        def claim(client, _):
            won = []
            for _ in range(60):
                version = client.ok("GET", url)["version"]
                reply = client.call("POST", url + "/fill", {"tiles": [divmod(version, 64)],
                                                            "if_version": version})
                if reply.status == 200:
                    won.append(version)
                else:
                    self.assert_refused(reply, 409, "version_mismatch")
            return won

        winners = sorted(sum(self.together(*[claim] * 6), []))
        self.assertEqual(winners, list(range(1, self.client.ok("GET", url)["version"])))

    def test_one_client_creates_a_name(self):
        def create(client, _):
            return [number for number in range(30)
                    if client.call("PUT", f"/v1/maps/new{number}", {"width": 300, "height": 300},
                                   {"If-None-Match": "*"}).status == 201]

        self.assertEqual(sorted(sum(self.together(*[create] * 4), [])), list(range(30)))

    def test_maps_come_and_go_under_their_readers(self):
        def churn(client, random):
            for _ in range(150):
                url = "/v1/maps/" + random.choice("ab")
                method, target, body = random.choice([
                    ("PUT", url, {"width": random.choice([30, 300]), "height": 300}),
                    ("PUT", url, {"copy_of": random.choice("ab")}),
                    ("DELETE", url, None),
                    ("POST", url + "/edits", {"edits": [any_edit(random, 30, 300)]}),
                    ("POST", url + "/fill", {"rect": [0, 9, 300, 300]}),
                    ("GET", url + "/flood?from=0,0&list=false", None),
                    ("GET", url + "/tiles", None),
                    ("GET", url + "/changes?since=1", None),
                    ("GET", "/v1/maps", None),
                ])
                self.assertIn(client.call(method, target, body).status, (200, 201, 204, 404, 410))

        self.together(*[churn] * 6)
