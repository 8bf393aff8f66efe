"""Kinds, profiles and portals through copies, exports, past versions and the changes feed."""
import itertools

from harness import ServerTest

PROFILES = {"foot": {"kinds": {"2": 0}}, "mole": {"solid_factor": 20}}
GAME = {"rows": ["..#..", "..#.~"], "legend": {"~": {"kind": 2}}, "profiles": PROFILES,
        "portals": [{"from": [1, 0], "to": [3, 0], "cost": 2}]}


class Game(ServerTest):
    def test_a_copy_keeps_or_replaces_the_profiles(self):
        # The larger copy is too much work for an event loop.
        for rows in (GAME["rows"], [row * 60 for row in GAME["rows"]] * 150):
            self.make_map({**GAME, "rows": rows}, "source")
            for given in (None, {}, {"boat": {"kinds": {"0": 0}, "size": 2}}):
                profiles = PROFILES if given is None else given
                copy = self.make_map({"copy_of": "source", "profiles": given}, "copy")
                direct = self.make_map({**GAME, "rows": rows, "profiles": profiles}, "direct")
                facts = self.client.ok("GET", copy)
                self.assertEqual(facts.get("profiles", {}), profiles)
                self.assertEqual(facts["hash"], self.client.ok("GET", direct)["hash"])

    def test_the_feed_leads_a_copy_to_the_same_hash(self):
        url = self.make_map({**GAME, "tile_size": 10})
        copy = self.make_map(self.client.ok("GET", url + "/tiles"), "follower")
        for edit in [{"op": "paint", "tiles": [[4, 1]], "kind": 0},
                     {"op": "connect", "from": [49, 19], "to": [0, 0], "space": "world"},
                     {"op": "connect", "from": [4, 1], "to": [0, 0], "cost": 9},
                     {"op": "disconnect", "from": [1, 0], "to": [3, 0]}]:
            edited = self.client.ok("POST", url + "/edits", {"edits": [edit]})
            self.assertEqual(edited["changed"], 1)
        changes = self.client.ok("GET", url + "/changes?since=1")["changes"]
        self.assertEqual(len(changes), 4)
        for change in changes:
            edited = self.client.ok("POST", copy + "/edits", {"edits": change["edits"]})
            self.assertEqual(edited["hash"], change["hash"])
        trip = url + "/path?from=1,0&to=3,0"
        self.assertEqual(self.client.ok("GET", trip)["status"], "unreachable")
        self.assertEqual(self.client.ok("GET", trip + "&version=4")["cost"], 30)

    def test_the_fullest_map_is_exported_and_takes_no_more_portals(self):
        tiles = list(itertools.product((False, True), (False, True), range(1, 256), range(64)))
        legend = {chr(0x10000 + index): dict(zip(("solid", "opaque", "cost", "kind"), tile))
                  for index, tile in enumerate(tiles)}
        text = "".join(legend).ljust(16 * 4096, ".")
        names = [f"{number:x}" * 64 for number in range(16)]
        profile = {"kinds": {str(kind): 2 for kind in range(64)}, "size": 2, "solid_factor": 1}
        url = self.make_map({
            "rows": [text[at:at + 16] for at in range(0, len(text), 16)], "legend": legend,
            "profiles": dict.fromkeys(names, profile),
            "portals": [{"from": [0, y], "to": [9, y], "cost": 1} for y in range(4096)]})
        again = self.make_map(self.client.ok("GET", url + "/tiles"), "again")
        self.assertEqual(self.client.ok("GET", again)["hash"], self.client.ok("GET", url)["hash"])

        edits = [{"op": "connect", "from": [9, 0], "to": [0, 0]}]
        self.assert_refused(self.client.call("POST", url + "/edits", {"edits": edits}), 422,
                            "over_limit", limit=4096)
        error = self.assert_refused(self.client.call("GET", url + "/flood?from=0,0&profile=x"),
                                    422, "invalid_field", field="profile")
        self.assertIn(", ".join(names), error["message"])
