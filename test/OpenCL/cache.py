# A cached build is used only while all that it came from is unchanged.
# RUN: %fresh && %opencl --simulate=gfx90a --cache-size=1 -- %python %s
import os
import signal
import subprocess
import sys
import unittest
from pathlib import Path

from Inputs.kernels import CL2, COLLECTIVE
from opencl import Case

CACHE = Path("cache/wavelower").absolute()
USES_VALUE = """#include "value.h"
kernel void k(global int *p) { *p = work_group_reduce_add(VALUE); }"""


def write(path, value):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(value if isinstance(value, str) else f"#define VALUE {value}\n")


class Cache(Case):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.makedirs(self.id(), exist_ok=True)
        os.chdir(self.id())

    def value(self, options="", code=USES_VALUE):
        return self.results(self.kernel(code, f"{CL2} {options}"), 1)[0]

    def entries(self):
        return {path.name: path.stat().st_ino for path in CACHE.glob("llvmcache-*")}

    def test_a_second_build_compiles_nothing(self):
        write("value.h", 41)
        self.value()
        before = self.entries()
        self.assertNotIn("(cached)", self.log())
        self.assertEqual(self.value(), 41)
        self.assertIn("(cached)", self.log())
        self.assertEqual(self.entries(), before)
        self.assertEqual(CACHE.stat().st_mode & 0o777, 0o700)

    def test_a_header_changes_but_not_its_size_or_time(self):
        for folder in ["plain", "with space #$'"]:
            write(f"{folder}/value.h", '#pragma clang system_header\n#include "inner.h"')
            for value in [1, 2]:
                write(f"{folder}/inner.h", value)
                os.utime(f"{folder}/inner.h", (0, 0))
                self.assertEqual(self.value(f'-I "{folder}"'), value)

    def test_a_new_header_is_found_first(self):
        for folder, value in [("late", 1), ("early", 2)]:
            write(f"{folder}/value.h", value)
            self.assertEqual(self.value("-Iearly -I./late/"), value)

    def test_the_current_folder_changes(self):
        for value in [1, 2]:
            write("down/value.h", value)
            os.chdir("down")
            self.assertEqual(self.value("-I."), value)

    def test_a_header_appears(self):
        self.assertNotEqual(self.try_build(self.source(USES_VALUE), CL2 + " -DAPPEARS"), 0)
        asks = '#if __has_include("value.h")\n#define HAS 1\n#else\n#define HAS 0\n#endif\n' \
               "kernel void k(global int *p) { *p = HAS; }"
        self.assertEqual(self.value(code=asks), 0)
        write("value.h", 2)
        self.assertEqual((self.value("-DAPPEARS"), self.value(code=asks)), (2, 1))

    def test_damaged_entries_are_replaced(self):
        write("value.h", 3)
        self.value()
        for damage in [lambda data: data[:len(data) // 2], lambda data: b"",
                       lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:]]:
            for name in self.entries():
                path = CACHE / name
                path.write_bytes(damage(path.read_bytes() or bytes(9)))
            self.log()
            self.assertEqual(self.value(), 3)
            self.assertRegex(self.log(), "built by WaveLower for gfx90a:")

    def test_the_size_is_limited(self):
        self.value(code=COLLECTIVE)
        write(CACHE / "notes", "someone else's")
        for value in range(3):
            table = ",".join(str(i * 2654435761 % 2**31 + value) for i in range(30000))
            code = f"constant int t[] = {{{table}}};" + COLLECTIVE.replace("(p[", "(t[*p] + p[")
            self.assertEqual(self.value(code=code), value)
        self.assertLessEqual(sum((CACHE / name).stat().st_size for name in self.entries()), 1 << 20)
        self.assertTrue((CACHE / "notes").exists())

    def test_several_processes_at_once(self):
        children = [subprocess.Popen([sys.executable, __file__, "Cache.in_a_child"],
                                     stderr=subprocess.DEVNULL) for _ in range(3)]
        self.assertEqual([child.wait() for child in children], [0] * 3)

    def in_a_child(self):
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        self.assertEqual(self.value(code="#define VALUE 77" + USES_VALUE.split('"')[2]), 77)

    def test_a_crash_is_survived_and_not_kept(self):
        before = self.entries()
        program = self.source("#pragma clang __debug crash" + COLLECTIVE)
        self.assertNotEqual(self.try_build(program, CL2), 0)
        self.assertIn("error: ", self.build_log(program))
        self.assertEqual(self.entries(), before)


unittest.main()
