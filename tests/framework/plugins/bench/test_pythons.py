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
    aoc.day(SLOW_IN.format("pypy"), day=2)
    aoc.day("import sys\nassert sys.implementation.name == 'cpython'\ndef part1(text): return 1", day=3)
    done = bench(aoc)
    lines = done.out.splitlines()
    assert re.fullmatch(r" +cpython 3\.[\d.]+ +pypy 3\.[\d.]+", lines[0]) and "failed" in lines[3]
    assert done.code == 0 and "AssertionError" in done.out
    [advice] = [line for line in lines if "would gain" in line]
    assert advice.startswith("2019 day 1 ") and "Make this the first line of days/y2019/day01.py: #!" in advice

    aoc.day(advice.partition("day01.py: ")[2] + "\n" + SLOW_IN.format("cpython"), day=1)
    assert "python: pypy" in aoc("run 2019 1").out
    assert "No day would gain" in aoc("bench 2019 1 --budget 0", *BOTH).out


def test_a_script_is_sent_back_from_pypy_with_a_table_that_works(aoc):
    code = SLOW_IN.format("pypy") + "\nprint('Part 1:', part1(input()))"
    aoc.script(code, settings='python = "pypy3"\nscripts = ["{year}/day{day}.py"]')
    aoc.write("inputs/2019/01.txt", "1")
    table = bench(aoc).out.partition("in aoc.toml:\n")[2]
    aoc.write("aoc.toml", f'python = "pypy3"\n{table}')
    assert "python: cpython" in aoc("run 2019 1").out


@pytest.mark.parametrize(
    ("code", "why"),
    [(SLOW_IN.format("pypy"), "would gain"), ("import sys\nassert 'PyPy' not in sys.version\npart1 = len", "fails in")],
)
def test_a_day_is_sent_back_to_the_usual_python_by_its_first_line_alone(aoc, code, why):
    aoc.day(f"#!/usr/bin/env pypy3\n{code}")
    advice = bench(aoc).out.splitlines()[-1]
    assert advice.startswith(f"2019 day 1 {why} ") and advice.endswith("Take the #! line out of days/y2019/day01.py.")


def test_answers_must_agree(aoc):
    aoc.day("import sys\ndef part1(text): return sys.implementation.name")
    done = bench(aoc)
    assert done.code == 1 and "disagrees with pypy 3." in done.out and "would gain in" not in done.out


def test_json_markdown_and_the_readme_say_which_python_gave_a_time(aoc):
    aoc.day("#!/usr/bin/env pypy3\ndef part1(text): return 1", day=1)
    aoc.day("def part1(text): return 1", day=2)
    assert [result["python"].split()[0] for result in bench(aoc, "--json").results] == ["cpython", "pypy"] * 2
    assert bench(aoc, "--markdown").out.count("| pypy 3.") == 2
    aoc("bench 2019 --budget 0 --save main")
    aoc("readme --timings main")
    readme = (aoc.folder / "README.md").read_text()
    assert re.search(r"day01.py\) \| pypy 3\.", readme) and re.search(r"day02.py\) \| cpython 3\.", readme)
    assert "the Python differs" in aoc("bench 2019 2 --budget 0 --compare main --python pypy3").out


def test_a_day_that_python_does_not_apply_to_is_refused(aoc):
    done = aoc("bench 2021 4", *BOTH)
    assert done.code == 2 and "select days of your own" in done.err


def test_a_part_that_only_one_python_answers_is_a_disagreement(aoc):
    aoc.day("import sys\ndef part1(text): return 1\ndef part2(text): return 2 if 'PyPy' in sys.version else None")
    done = bench(aoc)
    assert done.code == 1 and "another Python answers this part" in done.out and "faster in" not in done.out
