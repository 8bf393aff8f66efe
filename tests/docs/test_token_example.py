"""Runs the manual's example of a backend, and uses the token that it makes."""
import re
import subprocess

from harness import PATIENCE, ROOT, OwnServerTest
from signing import KEY, bearer, signed

# The system's own, which sees the system's PyJWT.
PYTHON = "/usr/bin/python3"


class Backend(OwnServerTest):
    def test_its_token_reads_one_match(self):
        self.start("--signing-key-file", self.file("signing.key", f"\ufeff{KEY}\r\n"))
        page = (ROOT / "docs/access.md").read_text("utf-8")
        example = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
        token = subprocess.check_output([PYTHON, "-c", example], cwd=self.folder, text=True,
                                        timeout=PATIENCE).strip()
        for name, status in (("match-42", 200), ("match-42-cellar", 200), ("match-420", 403)):
            url = f"/v1/maps/{name}"
            self.client.call("PUT", url, {"width": 2, "height": 2}, signed())
            calls = ("GET", url), ("GET", url + "/tiles"), ("DELETE", url)
            self.assertEqual([self.client.call(*call, None, bearer(token)).status
                              for call in calls], [status, status, 403])
