import re
import shutil
import sys

import pytest

pytestmark = pytest.mark.skipif(not shutil.which("pypy3"), reason="pypy3 is not installed")
SLOW_IN = "import sys, time\nnap = 0.25 * (sys.implementation.name == {!r})\ndef part1(text): time.sleep(nap); return 1"
BOTH = ("--python", sys.executable, "--python", "pypy3")


def bench(aoc, *more):
    return aoc("bench 2019 --budget 0", *BOTH, *more)


def test_pythons_stand_side_by_side_and_the_advice_works(aoc):
    aoc.day(SLOW_IN.format("cpython"), day=1)
    aoc.day("#!/usr/bin/env pypy3\n" + SLOW_IN.format("pypy"), day=2)
    aoc.day("import sys\nassert sys.implementation.name == 'cpython'\ndef part1(text): return 1", day=3)
    done = bench(aoc, "--part", "1")
    lines = done.out.splitlines()
    assert re.fullmatch(r" +cpython 3\.[\d.]+ +pypy 3\.[\d.]+", lines[0]) and "failed" in lines[3]
    assert done.code == 0 and "AssertionError" in done.out
    advice, way_back = [line for line in lines if "would gain" in line]
    assert all(fact in way_back for fact in ("2019 day 2", "cpython", "#!", "days/y2019/day02.py"))
    assert advice.startswith("2019 day 1 ") and "Make this the first line of days/y2019/day01.py: #!" in advice

    aoc.day(advice.partition("day01.py: ")[2] + "\n" + SLOW_IN.format("cpython"), day=1)
    assert "python: pypy" in aoc("run 2019 1").out
    assert "No day would gain" in aoc("bench 2019 1 --budget 0 --part 1", *BOTH).out


@pytest.mark.parametrize("in_pypy", [2, None])
def test_every_python_must_give_the_same_answer(aoc, in_pypy):
    aoc.day(f"import sys\ndef part1(text): return {in_pypy} if 'PyPy' in sys.version else 1")
    done = bench(aoc, "--part", "1")
    assert done.code == 1 and re.search(r"cpython \S+ gave 1", done.out) and "faster in" not in done.out


def test_json_markdown_and_the_readme_say_which_python_gave_a_time(aoc):
    aoc.day("#!/usr/bin/env pypy3\ndef part1(text): return 1", day=1)
    aoc.day("def part1(text): return 1", day=2)
    both = ("bench 2019 2 --budget 0 --part 1", *BOTH)
    assert [result["python"].split()[0] for result in aoc.json(*both).results] == ["cpython", "pypy"]
    assert aoc(*both, "--markdown").out.count("| pypy 3.") == 1
    aoc("bench 2019 --budget 0 --part 1 --save main")
    aoc("readme --timings main")
    readme = (aoc.folder / "README.md").read_text()
    assert re.search(r"day01.py\) \| pypy 3\.", readme) and re.search(r"day02.py\) \| cpython 3\.", readme)
    assert "is from" in aoc("bench 2019 2 --budget 0 --part 1 --compare main --python pypy3").out


def test_a_day_that_python_does_not_apply_to_is_refused(aoc):
    done = aoc("bench 2021 4", *BOTH)
    assert done.code == 2 and "select days of your own" in done.err
