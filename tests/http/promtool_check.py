"""Has Prometheus's own checker read /metrics."""
import subprocess

from harness import OwnServerTest


class Promtool(OwnServerTest):
    def check(self):
        result = subprocess.run(["promtool", "check", "metrics"], capture_output=True,
                                input=self.client.call("GET", "/metrics").body)
        self.assertEqual((result.returncode, result.stdout + result.stderr), (0, b""))

    def test_before_and_after_traffic(self):
        self.start()
        self.check()
        url = self.make_map({"width": 9, "height": 9})
        for target in ("/", '/"', url, url + "/path", url + "/path?from=0,0&to=8,8"):
            self.client.call("GET", target)
        self.check()
