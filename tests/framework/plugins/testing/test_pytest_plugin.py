import re

import pytest


def outcomes(aoc, *args):
    """Run pytest with no other plugin, as those are slow to load."""
    done = aoc.python("-m", "pytest", "-v", "-p", "aoc_pytest", *args, PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    return dict(re.findall(r"::(\S+) ([A-Z]+)", done.out.partition("=== FAILURES")[0])), done


def test_each_example_part_is_a_test(aoc, site):
    aoc.log_in()
    aoc.day("from days.maths import total\ndef part1(text): return total(text)\ndef part2(text): return 0", text=None)
    aoc.write("days/maths.py", "def total(text): return sum(map(int, text.split()))")
    aoc.write("days/y2019/day01_slow.py", "import os\ndef part1(text): os.abort()")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput='2 3'\npart1=5\n[[example]]\ninput='2'\npart2=9\nguess=true")
    found, done = outcomes(aoc)
    assert found == {
        "2019-01-example1-part1": "PASSED",
        "2019-01-example2-part2": "XFAIL",
        "2019-01-slow-example1-part1": "FAILED",
        "2019-01-slow-example2-part2": "SKIPPED",
    }
    assert "SIGABRT" in done.out and site.requests == []


def test_an_option_adds_cached_inputs_with_known_answers(aoc, site):
    for day in (1, 2, 3):
        aoc.day(day=day, text=None)
    aoc.cached(2019, 1, "2\n3\n", 5, 7)
    aoc.cached(2019, 2, "2\n3\n")
    assert outcomes(aoc)[0] == {}
    assert outcomes(aoc, "--aoc-inputs")[0] == {"2019-01-input-part1": "PASSED", "2019-01-input-part2": "FAILED"}
    assert site.requests == []


def test_a_bad_examples_file_fails(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml", "[[example]]\ninptu=''")
    done = outcomes(aoc)[1]
    assert done.code == 1 and "inptu" in done.out


EXAMPLE = "[[example]]\ninput='2 3'\npart1=5\npart2=6"
BOTH = ["2019-01-example1-part1", "2019-01-example1-part2"]
FAST = ["2019-01-fast-example1-part1", "2019-01-fast-example1-part2"]


def passed(aoc, line):
    """Return the id of each test that passes, as often as it runs."""
    done = outcomes(aoc, *line.split())[1]
    assert done.code == 0, done
    return sorted(re.findall(r"::(\S+) PASSED", done.out))


@pytest.mark.parametrize(
    ("line", "tests"),
    [
        ("days/y2019/day01_fast.py", FAST),
        ("days/y2019/day01.py::2019-01-example1-part2", BOTH[1:]),
        ("days", BOTH + FAST),
    ],
)
def test_a_days_file_runs_its_examples_once(aoc, line, tests):
    code = aoc.day().read_text()
    aoc.write("days/y2019/day01_fast.py", f"{code}from . import day01")
    aoc.write("days/y2019/day01.toml", EXAMPLE)
    assert passed(aoc, line) == tests


@pytest.mark.parametrize(("file", "tests"), [("day01.py", BOTH), ("day01_fast.py", FAST)])
def test_so_does_a_scripts_file_which_pytest_must_not_import(aoc, file, tests):
    code = "a, b = map(int, open('input.txt').read().split())\nprint('Part 1:', a + b)\nprint('Part 2:', a * b)"
    aoc.script(code)
    aoc.write("2019/day01_fast.py", code)
    aoc.write("2019/day01.toml", EXAMPLE)
    assert passed(aoc, f"2019/{file}") == tests


def test_a_file_for_one_part_runs_that_part(aoc):
    aoc.script("print(sum(map(int, input().split())))", "2019/1a.py", 'scripts = ["{year}/{day}{part}.py"]')
    aoc.write("2019/1b.py", "raise SystemExit(1)")
    aoc.write("2019/1a.toml", EXAMPLE)
    assert passed(aoc, "2019/1a.py") == BOTH[:1]


def test_a_days_own_tests_still_run(aoc):
    aoc.day(f"{aoc.day().read_text()}\ndef test_mine(): pass")
    aoc.write("days/y2019/day01.toml", EXAMPLE)
    assert passed(aoc, "days/y2019/day01.py") == [*BOTH, "test_mine"]


def test_other_projects_are_left_alone(aoc):
    aoc.write("day01.toml", "[[example]]\ninput=''")
    aoc.write("framework/__init__.py", "theirs = True")
    aoc.write("test_it.py", "import framework\ndef test_it(): assert framework.theirs")
    assert outcomes(aoc)[0] == {"test_it": "PASSED"}
