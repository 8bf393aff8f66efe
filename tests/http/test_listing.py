"""The list of maps, by prefix and by a signed token's maps."""
import itertools
import random
from urllib.parse import urlencode

from harness import OwnServerTest
from signing import KEY, signed

# With the lowest and the highest character that a name may have.
WORDS = [first + "".join(rest) for first in "0az" for size in range(3)
         for rest in itertools.product("-az", repeat=size)] + ["z" * 63, "z" * 64]


def matches(entry, name):
    return name.startswith(entry[:-1]) if entry.endswith("*") else name == entry


class Listing(OwnServerTest):
    def page(self, headers, **parameters):
        reply = self.client.call("GET", "/v1/maps?" + urlencode(parameters), None, headers).json
        return [each["name"] for each in reply["maps"]], reply.get("next")

    def test_pages_agree_with_a_plain_filter(self):
        self.start("--threads", "1", "--signing-key-file", self.file("key", KEY),
                   "--token-file", self.file("full", "full"))
        full = {"Authorization": "Bearer full"}
        draw = random.Random(13)
        names = sorted(draw.sample(WORDS[:-2], 28) + WORDS[-2:])
        for name in names:
            self.client.call("PUT", f"/v1/maps/{name}", {"width": 1, "height": 1}, full)
        entries = WORDS + [word + "*" for word in ["", *WORDS]]
        odd = ["-", "a*", "a~", "é", "z" * 65]
        for case in range(600):
            # Enough patterns of no map move the call to a worker.
            maps = draw.sample(entries, draw.randrange(12)) + [f"b{i}" for i in range(case % 50)]
            maps, headers = (["*"], full) if case % 3 == 0 else (maps, signed(maps=maps))
            prefix = draw.choice(draw.choice([[""], "0az", WORDS, WORDS + odd * 4]))
            after = draw.choice(draw.choice([[""], WORDS + odd]))
            limit = draw.choice([1, 2, 5, 100])
            wanted = [name for name in names if name.startswith(prefix) and name > after
                      and any(matches(entry, name) for entry in maps)]
            self.assertEqual(self.page(headers, prefix=prefix, after=after, limit=limit),
                             (wanted[:limit], wanted[limit - 1] if wanted[limit:] else None),
                             (maps, prefix, after, limit))
