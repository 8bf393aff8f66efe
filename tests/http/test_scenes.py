"""Plays every file of proto/scenes."""
import json

from harness import ROOT, ServerTest


def expected_part(want, got):
    """`got`, less the fields of its objects that `want` does not mention."""
    if isinstance(want, dict) and isinstance(got, dict):
        return {key: expected_part(value, got.get(key)) for key, value in want.items()}
    if isinstance(want, list) and isinstance(got, list) and len(want) == len(got):
        return [expected_part(a, b) for a, b in zip(want, got)]
    return got


class Scenes(ServerTest):
    def play(self, scene):
        for number, call in enumerate(scene["calls"]):
            reply = self.client.call(call["method"], call["url"], call.get("body"),
                                     call.get("headers"))
            where = f"call {number}: {call['url']} {str(call.get('body'))[:300]}"
            self.assertIn(reply.status, [call["status"]] if "status" in call else range(200, 300),
                          f"{where}: {reply.body[:300]}")
            want = call.get("expect", {})
            got = expected_part(want, reply.json if reply.body else {})
            # As text, because Python holds True equal to 1.
            self.assertEqual(json.dumps(got), json.dumps(want), where)

    def test_every_scene(self):
        files = sorted((ROOT / "proto" / "scenes").glob("*.jsonl"))
        self.assertTrue(files)
        for file in files:
            for line in file.read_text(encoding="utf-8").splitlines():
                scene = json.loads(line)
                with self.subTest(file=file.name, scene=scene["name"]):
                    self.play(scene)
                for url in {call["url"] for call in scene["calls"] if call["method"] == "PUT"}:
                    self.client.call("DELETE", url.split("?")[0])
