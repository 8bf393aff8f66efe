"""What was built for release 1.0.0 works with today's shared library, which LIBRARY names.

The folder 1.0.0 holds that release's header, and what game.c printed with its library."""
import os
import re
import shlex
import subprocess
import tempfile
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
RELEASED, TODAY = HERE / "1.0.0", HERE.parents[1] / "lib" / "include"
CC = shlex.split(os.environ.get("CC", "cc"))
SANITIZERS = [f"-fsanitize={os.environ['SANITIZE']}"] if os.environ.get("SANITIZE") else []
STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wconversion", "-Werror"]
HEADER = re.sub(r"/\*.*?\*/", "", (RELEASED / "tilepath.h").read_text(), flags=re.S)


def field_names(body):
    for declaration in body.split(";")[:-1]:
        if function := re.search(r"\(\*(\w+)\)", declaration):
            yield function[1]
        else:
            yield from re.findall(r"(\w+)(?:\[\w+\])?\s*(?:,|$)", declaration)


def layout_facts():
    """C expressions for all that the released header compiles into a program."""
    for body, name in re.findall(r"typedef struct \w+ \{(.*?)\} (\w+);", HEADER, re.S):
        yield from (f"sizeof({name})", f"_Alignof({name})")
        for field in field_names(body):
            if field != "reserved":
                yield from (f"offsetof({name}, {field})", f"sizeof((({name} *)0)->{field})")
    for body, name in re.findall(r"typedef enum \w+ \{(.*?)\} (\w+);", HEADER, re.S):
        yield from (f"sizeof({name})", *re.findall(r"TP_\w+", body))
    yield from re.findall(r"#define (TP_(?!ENGINE)\w+) \d", HEADER)
    yield from ("sizeof(tp_tile)", "TP_TILE(1, 1, 255)", "TP_TILE_COST(65535)")


class Released(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def output(self, *command):
        done = subprocess.run(command, cwd=self.folder, text=True, capture_output=True,
                              env={**os.environ, "LD_LIBRARY_PATH": str(self.folder)})
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def layout(self, include):
        facts = list(layout_facts())
        lines = "".join(f'printf("%lld\\n", (long long)({fact}));\n' for fact in facts)
        (self.folder / "layout.c").write_text(
            f"#include <stdio.h>\n#include <tilepath.h>\nint main(void) {{\n{lines}}}\n")
        self.output(*CC, "-std=c11", "-I", include, "layout.c")
        return dict(zip(facts, map(int, self.output("./a.out").split())))

    def test_its_program_prints_the_same(self):
        (self.folder / "libtilepath.so.1").symlink_to(os.environ["LIBRARY"])
        self.output(*CC, *SANITIZERS, "-std=c99", "-I", RELEASED, HERE / "game.c",
                    "libtilepath.so.1")
        self.assertEqual(self.output("./a.out"), (RELEASED / "game.txt").read_text())

    def test_the_program_makes_every_call(self):
        calls = set(re.findall(r"^TP_API [^(]*\b(tp_\w+)\(", HEADER, re.M))
        self.assertIn("tp_path", calls)
        self.assertLessEqual(calls, set(re.findall(r"tp_\w+", (HERE / "game.c").read_text())))

    def test_sizes_offsets_and_constants_are_the_same_but_limits_may_rise(self):
        old, new = self.layout(RELEASED), self.layout(TODAY)
        self.assertLessEqual({"offsetof(tp_box, max_y)", "offsetof(tp_allocator, release)",
                              "offsetof(tp_path_options, max_steps)", "TP_REASON_DIAGONAL"},
                             set(old))
        for fact, value in old.items():
            compare = self.assertGreaterEqual if "TP_LIMIT_" in fact else self.assertEqual
            compare(new[fact], value, fact)

    def test_its_source_still_compiles_cleanly(self):
        self.output(*CC, "-std=c99", *STRICT, "-fsyntax-only", "-I", TODAY, HERE / "game.c")

    def test_added_fields_work_in_c99_and_cpp11(self):
        (self.folder / "use").write_text(
            "#include <tilepath.h>\nint main(void) {\n"
            "tp_path_options path = tp_path_defaults(); tp_orders orders = tp_orders_defaults();\n"
            "tp_edit edit = tp_edit_defaults(); edit.kind = TP_PAINT_KIND(2); edit.to.x = 1;\n"
            "path.orders = &orders; return path.movement.extras ? edit.kind : 0;\n}\n")
        for compiler in ([*CC, "-xc", "-std=c99"], ["c++", "-xc++", "-std=c++11"]):
            self.output(*compiler, *STRICT, "-fsyntax-only", "-I", TODAY, "use")
