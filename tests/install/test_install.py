"""Installs the last commit in empty folders, from the tarball and from a clone, and uses it."""
import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import harness
from harness import ROOT

# The outer make's options would reach the inner ones through the environment.
ENVIRONMENT = {"PATH": os.environ["PATH"], "HOME": os.environ.get("HOME", "/"), "LC_ALL": "C"}
MAKE = f"make -j{os.cpu_count()} CFLAGS=-O0"
STRICT = "-Wall -Wextra -Wpedantic -Wconversion -Werror"


def shell(script, folder, **variables):
    done = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=folder, text=True,
                          env={**ENVIRONMENT, **variables}, capture_output=True)
    if done.returncode != 0:
        raise AssertionError(f"{script}\nfailed:\n{done.stdout[-2000:]}{done.stderr}")
    return done.stdout


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@unittest.skipUnless((ROOT / ".git").exists(), "both ways to install start from a commit")
class Installed(unittest.TestCase):
    @classmethod
    def empty_folder(cls):
        folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, folder)
        return folder

    @classmethod
    def setUpClass(cls):
        packed, unpacked, cls.prefix, no_git = (cls.empty_folder() for _ in range(4))
        shell(f"make dist BUILD={packed}", ROOT)
        shell(f"tar -xf {packed}/tilepath-*.tar.gz", unpacked)
        (cls.source,) = unpacked.iterdir()
        cls.release = cls.source.name.removeprefix("tilepath-")
        cls.soname = "libtilepath.so." + cls.release.split(".")[0]
        (no_git / "git").symlink_to(shutil.which("false") or "/bin/false")
        shell(f"PATH={no_git}:$PATH {MAKE} install PREFIX={cls.prefix}", cls.source)

    def use_library(self, script, **files):
        folder = self.empty_folder()
        for name, text in files.items():
            (folder / name.replace("_", ".")).write_text(text)
        return shell(script, folder, PKG_CONFIG_PATH=f"{self.prefix}/lib/pkgconfig",
                     LD_LIBRARY_PATH=f"{self.prefix}/lib")

    def example(self):
        """The manual's program, the commands that build and run it, and what they print."""
        page = (self.source / "docs" / "library.md").read_text("utf-8")
        return re.findall(r"```c\n(.*?)```.*?```sh\n(.*?)```.*?```text\n(.*?)```", page, re.S)[0]

    def assert_serves(self, prefix):
        with mock.patch.object(harness, "PROGRAM", str(prefix / "bin" / "tilepath")):
            server = harness.Server()
        self.addCleanup(server.stop)
        client = harness.Client(server.port)
        self.addCleanup(client.close)
        client.ok("PUT", "/v1/maps/cave", {"rows": [".#.", "..."]})
        self.assertEqual(client.ok("GET", "/v1/maps/cave/path?from=0,0&to=2,0")["path"],
                         [[0, 0], [0, 1], [1, 1], [2, 1], [2, 0]])
        self.assertEqual(client.ok("GET", "/v1")["release"], self.release)
        self.assertEqual(client.ok("GET", "/openapi.json")["info"]["version"], self.release)

    def test_server_from_the_tarball(self):
        self.assertFalse((self.source / ".git").exists())
        self.assert_serves(self.prefix)

    def test_server_from_a_clone(self):
        folder = self.empty_folder()
        shell(f"git clone {ROOT.as_uri()} source\n"
              f"{MAKE} -C source install-program PREFIX={folder}\nrm -rf source", folder)
        self.assert_serves(folder)

    def test_example_in_the_manual(self):
        program, commands, output = self.example()
        self.assertEqual(self.use_library(commands, example_c=program), output)
        self.assertIn(f"[{self.soname}]", self.use_library(f"{commands}readelf -d example",
                                                           example_c=program))

    def test_example_linked_statically(self):
        program, _, output = self.example()
        script = (f"cc -std=c99 {STRICT} -static example.c "
                  "$(pkg-config --static --cflags --libs tilepath) && ./a.out")
        self.assertEqual(self.use_library(script, example_c=program), output)

    def test_example_as_cpp(self):
        program, _, output = self.example()
        script = (f"c++ -std=c++11 {STRICT} example.cpp $(pkg-config --cflags --libs tilepath)"
                  " && ./a.out")
        self.assertEqual(self.use_library(script, example_cpp=program), output)

    def test_static_library_fits_into_a_plug_in(self):
        script = f"cc -shared -Wl,-z,defs,-z,text,-u,tp_path {self.prefix}/lib/libtilepath.a"
        self.assertIn(" T tp_path\n", self.use_library(script + " && nm -D a.out"))

    def test_libraries_export_the_header_and_nothing_else(self):
        header = (self.prefix / "include" / "tilepath.h").read_text("utf-8")
        declared = sorted(re.findall(r"^TP_API [^(]*\b(tp_\w+)\(", header, re.MULTILINE))
        self.assertIn("tp_path", declared)
        for listing in ("nm --dynamic libtilepath.so", "nm --extern-only libtilepath.a"):
            with self.subTest(listing):
                symbols = shell(listing + " --defined-only", self.prefix / "lib")
                self.assertEqual(sorted(re.findall(r"^\w+ \w (\S+)", symbols, re.M)), declared)

    def test_shared_library_needs_only_libc(self):
        facts = shell("readelf -d libtilepath.so", self.prefix / "lib")
        self.assertEqual(re.findall(r"NEEDED.*\[(\w+)", facts), ["libc"])

    def test_staging_and_uninstalling(self):
        stage = self.empty_folder() / "a stage"
        staged = stage / "opt" / "my games"
        places = f"DESTDIR='{stage}' PREFIX='/opt/my games'"
        shell(f"umask 077; {MAKE} install {places}", self.source)
        self.assertEqual(files_in(staged), {
            "bin/tilepath", "include/tilepath.h", "lib/libtilepath.a", "lib/libtilepath.so",
            f"lib/{self.soname}", f"lib/libtilepath.so.{self.release}",
            "lib/pkgconfig/tilepath.pc"})
        self.assertEqual([path for path in staged.rglob("*") if not path.stat().st_mode & 4], [])
        told = shell("pkg-config --modversion tilepath; pkg-config --cflags --libs tilepath",
                     stage, PKG_CONFIG_PATH=f"{staged}/lib/pkgconfig")
        self.assertEqual(told.rstrip(), f"{self.release}\n"
                         r"-I/opt/my\ games/include -L/opt/my\ games/lib -ltilepath")

        (staged / "lib" / "libother.so").touch()
        shell(f"make uninstall {places}", self.source)
        self.assertEqual(files_in(stage), {"opt/my games/lib/libother.so"})

    def test_relative_prefix_is_refused(self):
        with self.assertRaisesRegex(AssertionError, "absolute paths"):
            shell(f"{MAKE} install PREFIX=here", self.source)
        self.assertFalse((self.source / "here").exists())
