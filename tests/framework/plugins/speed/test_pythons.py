import shutil
import sys

import pytest

from framework.plugins.speed.pythons import pypy_in_first_line

NAME = "import sys\ndef part1(text): return sys.implementation.name"
WHERE = "import where\ninput()\nprint('Part 1:', where.name)"
needs_pypy = pytest.mark.skipif(not shutil.which("pypy3"), reason="pypy3 is not installed")


@pytest.mark.parametrize(
    ("start", "program"),
    [
        (b"#!/usr/bin/env pypy3\nx", "pypy3"),
        (b"\xef\xbb\xbf#! /usr/bin/env pypy3\r\nx", "pypy3"),
        (b"#!/usr/bin/env -S pypy3.10 -O", "pypy3.10"),
        (b"#!/opt/pypy/bin/pypy3\n", "/opt/pypy/bin/pypy3"),
        (rb'#!"C:\Program Files\pypy\pypy3.exe" -O', r"C:\Program Files\pypy\pypy3.exe"),
        (b"#!/usr/bin/env python3\n# pypy3 is faster", None),
        (b"#!/home/pypyfan/bin/python\n", None),
        (b"# pypy3\n", None),
        (b"", None),
    ],
)
def test_which_first_lines_name_pypy(tmp_path, start, program):
    (tmp_path / "day.py").write_bytes(start)
    assert pypy_in_first_line(str(tmp_path / "day.py")) == program


@needs_pypy
def test_each_day_runs_in_its_own_python_and_says_so(aoc):
    lines = ["#!/usr/bin/env pypy3", "#!/usr/bin/env python3", "#!/another/computer/pypy3", "#!C:\\pypy\\pypy.exe"]
    for day, line in enumerate(lines, 1):
        aoc.day(f"{line}\n{NAME}", day=day)
    done = aoc.json("run 2019 --part 1")
    assert done.answers == ["pypy", "cpython", "pypy", "pypy"]
    assert [result.get("python", "")[:7] for result in done.results] == ["pypy 3.", "", "pypy 3.", "pypy 3."]
    assert "python: pypy 3." in aoc("run 2019 1 --part 1").out and "python:" not in aoc("run 2019 2 --part 1").out
    assert aoc.json("run 2019 --part 1 --python", sys.executable).answers == ["cpython"] * 4


def test_a_missing_python_is_noted_once_and_the_usual_one_runs(aoc):
    for day in (1, 2):
        aoc.day(f"#!/usr/bin/env pypy3.99\n{NAME}", day=day)
    done = aoc.json("run 2019 --part 1")
    assert (done.code, done.answers) == (0, ["cpython"] * 2)
    assert done.err.count("pypy3.99") == 1
    assert aoc("bench 2019 --budget 0").err.count("asks for pypy3.99") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="it makes a shell script")
def test_a_shim_that_does_not_start_counts_as_missing(aoc, either_start):
    shim = aoc.write("../shims/pypy3", "#!/bin/sh\nexit 127\n")
    shim.chmod(0o755)
    for day in (1, 2):
        aoc.day(f"#!/usr/bin/env pypy3\n{NAME}", day=day)
    done = aoc.json("run 2019 --part 1", PATH=f"{shim.parent}:{aoc.env['PATH']}")
    assert (done.code, done.answers) == (0, ["cpython"] * 2) and done.err.count("pypy3 does not start") == 1
    assert not any("python" in result for result in done.results)
    assert "did not start as a working Python" in aoc.json("run 2019 1 --python", shim).error


@needs_pypy
def test_a_missing_package_is_traced_to_the_days_choice(aoc):
    aoc.day("#!/usr/bin/env pypy3\nimport no_such_package")
    error = aoc.json("run 2019 1 --part 1").error
    assert "#! line" in error and shutil.which("pypy3") in error


def test_a_table_names_the_python_of_its_files(aoc):
    for name in (".venv", "other", "named"):
        aoc.new_environment(name, where=f"name = {name.strip('.')!r}")
    table = '[[solvers]]\nfiles = "2019/day{day}.py"\nyear = 2019\n'
    for day in (1, 2):
        aoc.script(WHERE, f"2019/day0{day}.py", f'{table}day = 2\npython = "other"\n{table}')
        aoc.write(f"inputs/2019/0{day}.txt", "1")
    assert aoc.json("run 2019 --part 1", cwd="2019").answers == ["venv", "other"]
    assert aoc.json("run 2019 --part 1 --python named").answers == ["named", "named"]


@pytest.mark.skipif(sys.platform == "win32", reason="it makes a link")
def test_the_pypy_of_the_usual_environment_is_preferred(aoc):
    environment = aoc.new_environment(where="name = 'venv'")
    (environment / "bin/pypy3").symlink_to("python")
    aoc.script(f"#!/usr/bin/env pypy3\n{WHERE}")
    aoc.write("inputs/2019/01.txt", "1")
    assert aoc.json("run 2019 1 --part 1").answers == ["venv"]


@needs_pypy
def test_each_file_of_a_day_chooses_for_itself(aoc):
    code = "import sys\ninput()\nprint('Part {}:', sys.implementation.name)"
    settings = 'scripts = ["{year}/day{day}_{part}.py"]'
    aoc.script(code.format(1), "2019/day01_1.py", settings)
    aoc.script("#!/usr/bin/env pypy3\n" + code.format(2), "2019/day01_2.py", settings)
    aoc.write("inputs/2019/01.txt", "1")
    done = aoc.json("run 2019 1")
    assert done.answers == ["cpython", "pypy"] and " and pypy 3." in done.results[0]["python"]
