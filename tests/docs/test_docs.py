"""Holds the manual to the product.

In a `console` block, a command starts with "$ " and goes on over indented lines; the other lines
are its output. Each page's commands run in order, in one shell, against a new server.
"""

import os
import re
import subprocess
import tempfile
import unittest

from harness import PATIENCE, ROOT, Server

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LINKED_PAGES = [*PAGES, *sorted(ROOT.glob("proto/*.md")), *sorted(ROOT.glob("proto/*/README.md"))]
BLOCK = re.compile(r"(?<=```console\n).*?(?=^```)", re.DOTALL | re.MULTILINE)
COMMAND = re.compile(r"^\$ (.*\n(?:  .*\n)*)", re.MULTILINE)


def run_commands(commands):
    script = "".join(command + "printf '\\0'\n" for command in commands)
    server = Server()
    try:
        script = script.replace("localhost:8080", f"localhost:{server.port}")
        with tempfile.TemporaryDirectory() as folder:
            shell = subprocess.run(
                ["bash", "-euo", "pipefail", "-c", script],
                cwd=folder,
                env={"PATH": os.environ["PATH"]},
                capture_output=True,
                text=True,
                timeout=PATIENCE,
            )
    finally:
        server.stop()
    outputs = shell.stdout.split("\0")[:-1]
    if shell.returncode != 0:
        raise AssertionError(f"{commands[len(outputs)]}failed: {shell.stderr}")
    return [output.rstrip("\n") + "\n" if output else "" for output in outputs]


def with_real_output(text):
    commands = [command for block in BLOCK.findall(text) for command in COMMAND.findall(block)]
    outputs = iter(run_commands(commands))
    return BLOCK.sub(
        lambda block: "".join(f"$ {c}{next(outputs)}" for c in COMMAND.findall(block[0])), text
    )


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    maxDiff = None

    def test_commands_print_what_is_shown(self):
        pages = [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))]
        self.assertLessEqual({"README.md", "guide.md"}, {page.name for page in pages})
        for page in pages:
            with self.subTest(page.name):
                shown = page.read_text("utf-8")
                real = with_real_output(shown)
                if os.environ.get("UPDATE_DOCS"):
                    page.write_text(real, "utf-8")
                else:
                    self.assertEqual(shown, real, "if the new output is right: make update-docs")

    def test_links_lead_somewhere(self):
        for page in LINKED_PAGES:
            for file, anchor in re.findall(r"\]\(([^):#]*)#?([^):]*)\)", page.read_text("utf-8")):
                with self.subTest(page=page.name, link=file, anchor=anchor):
                    target = page.parent / file if file else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))
