"""Which packages get installed, as seen by a mock of apt, and what make says without llhttp."""
import os
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from harness import ROOT

LLHTTP = "libllhttp-dev|node-llhttp?"
DEBIAN_12 = "gcc node-llhttp"
DEBIAN_13 = "gcc node-llhttp libllhttp-dev"
NO_LLHTTP = "gcc"

# The files `installed`, `lists` and `archive` each hold names.
MOCKS = {
    "id": 'echo "$USER_ID"',
    "dpkg-query": 'grep -qxF "$4" installed && echo installed',
    "apt-cache": """case $1 in
        policy) grep -qxF "$2" installed lists && echo '  Candidate: 1.0' ;;
        madison) grep -xF "$2" lists ;;
        esac""",
    "apt-get": """case $* in
        *update) cat archive >lists; echo update >>calls ;;
        *) shift 5; for name; do grep -qxF "$name" lists || exit 100; done; echo "$*" >>calls ;;
        esac""",
}


class Packages(unittest.TestCase):
    def install(self, wanted, archive, installed="", has_lists=True, root=True):
        """The exit status, and what apt-get was asked."""
        folder = Path(tempfile.mkdtemp())
        self.addCleanup(shutil.rmtree, folder)
        for name, script in MOCKS.items():
            (folder / name).write_text(f"#!/bin/sh\n{script}\n")
            (folder / name).chmod(0o755)
        for name in ("cat", "env", "grep", "sed", "sh", "tr"):
            (folder / name).symlink_to(shutil.which(name))
        for name, names in {"archive": archive, "lists": archive if has_lists else "",
                            "installed": installed, "calls": ""}.items():
            (folder / name).write_text(names.replace(" ", "\n"))
        done = subprocess.run(["sh", ROOT / ".ci" / "install-packages", *wanted.split()],
                              cwd=folder, capture_output=True, text=True,
                              env={"PATH": str(folder), "USER_ID": "0" if root else "1000"})
        self.said = done.stdout + done.stderr
        return done.returncode, (folder / "calls").read_text().splitlines()

    def test_takes_the_first_choice_that_is_offered(self):
        for archive, name in ((DEBIAN_12, "node-llhttp"), (DEBIAN_13, "libllhttp-dev")):
            self.assertEqual(self.install(f"gcc {LLHTTP}", archive, has_lists=False),
                             (0, ["update", f"gcc {name}"]))

    def test_a_later_choice_does_not_stand_in_for_one_that_is_offered(self):
        for has_lists in (True, False):
            self.assertEqual(self.install(LLHTTP, DEBIAN_13, "node-llhttp", has_lists),
                             (0, ["update", "libllhttp-dev"]))

    def test_does_nothing_when_all_is_there(self):
        self.assertEqual(self.install(f"gcc {LLHTTP}", DEBIAN_12, DEBIAN_12), (0, []))
        self.assertEqual(self.install(f"gcc {LLHTTP}", DEBIAN_13, DEBIAN_13, False), (0, []))
        self.assertEqual(self.install(LLHTTP, DEBIAN_12, DEBIAN_12, False, root=False), (0, []))

    def test_installs_the_rest_when_an_optional_package_is_not_offered(self):
        self.assertEqual(self.install(f"gcc {LLHTTP}", NO_LLHTTP), (0, ["update", "gcc"]))
        self.assertIn("offers no libllhttp-dev or node-llhttp.", self.said)
        self.assertEqual(self.install(LLHTTP, NO_LLHTTP), (0, ["update"]))

    def test_fails_when_a_required_package_is_not_offered(self):
        for wanted in ("clang", "promtool|prometheus"):
            self.assertEqual(self.install(wanted, DEBIAN_12), (100, ["update"]))

    def test_says_when_it_needs_root(self):
        self.assertEqual(self.install("gcc", DEBIAN_12, root=False), (1, []))
        self.assertIn("needs root", self.said)


class MissingLlhttp(unittest.TestCase):
    def test_make_gives_the_recipe_of_the_readme(self):
        with tempfile.TemporaryDirectory() as empty:
            done = subprocess.run(["make", f"BUILD={empty}/build", f"LLHTTP={empty}"], cwd=ROOT,
                                  env={"PATH": os.environ["PATH"]}, capture_output=True, text=True)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(f"there is no {empty}/src/api.c", done.stderr)
        recipe = [line.strip() for line in done.stderr.splitlines() if line.startswith("    ")]
        self.assertEqual(len(recipe), 2)
        self.assertIn("\n".join(recipe), (ROOT / "README.md").read_text("utf-8"))
