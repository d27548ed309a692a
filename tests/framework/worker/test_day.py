"""The contract of a day, through the real command."""

import os
import re
import sys

import pytest

from tests.support.standin import ELF
from tests.support.user import CHECKOUT


@pytest.mark.parametrize(
    ("value", "answer"),
    [
        ("0", "0"),
        ("-10**30", str(-(10**30))),
        ("'a,b\\n'", "a,b"),
        ("4.0", "4"),
        ("2.0**53 - 1", str(2**53 - 1)),
        ("__import__('numpy').int64(7)", "7"),
        ("__import__('numpy').float32(7)", "7"),
        ("None", None),
    ],
)
def test_answers(aoc, value, answer):
    done = aoc.run_day(f"def part1(text): return {value}")
    assert (done.answers, done.code) == ([answer, None], 0)


@pytest.mark.parametrize(
    ("value", "named"),
    [
        ("[1]", "list"),
        ("True", "bool"),
        ("b'1'", "bytes"),
        ("1.5", "not a whole number"),
        ("float('nan')", "not a whole number"),
        ("2.0**53", "rounded"),
        ("10**5000", "bits"),
        ("__import__('numpy').float32(2**24)", "rounded"),
        ("__import__('numpy').True_", "bool"),
        ("__import__('numpy').arange(2)", "ndarray"),
    ],
)
def test_what_is_no_answer(aoc, value, named):
    done = aoc.run_day(f"def part1(text): return {value}\ndef part2(text): return 2")
    assert done.statuses == ["error", "unverified"] and named in done.error


def test_each_part_starts_afresh(aoc, either_start):
    code = """
        import os, string
        seen = []
        def parse(text): return text.split()
        def part1(words):
            words.clear(); seen.append(1); string.digits = ""; os.chdir("/")
            return 1
        def part2(words): return f"{len(words)} {seen} {len(string.digits)} {os.path.isdir('days')}"
    """
    assert aoc.run_day(code).answers[1:] == aoc.run_day(code, "--part", "2").answers == ["4 [] 10 True"]


@pytest.mark.parametrize(
    ("body", "answers", "statuses"),
    [
        ("yield 1; yield 2", ["1", "2"], ["unverified"] * 2),
        ("return 1, 2", ["1", "2"], ["unverified"] * 2),
        ("return 'AB'", ["AB", None], ["unverified", "unsolved"]),
        ("yield 1", ["1", None], ["unverified", "unsolved"]),
        ("yield 1; 1 / 0", ["1", None], ["unverified", "error"]),
        ("return 1, 2, 3", [None, None], ["error"] * 2),
    ],
)
def test_solve(aoc, body, answers, statuses):
    done = aoc.run_day(f"def solve(text): print('called'); {body}")
    assert (done.answers, done.statuses, done.err.count("called")) == (answers, statuses, 1)
    assert aoc.json("run 2019 1 --part 2").answers == answers[1:]


def test_beside_a_part_solve_is_only_a_helper(aoc):
    assert aoc.run_day("def solve(text, n): return n\ndef part1(text): return solve(text, 5)").answers == ["5", None]


def test_whatever_a_day_prints_goes_to_stderr(aoc, either_start):
    done = aoc.run_day("import os\nprint('a')\ndef part1(text): os.write(1, b'b'); os.system('echo c'); return 1")
    assert done.answers == ["1", None] and done.err.startswith("a\nbc\n")


def test_a_file_that_a_day_leaves_open_is_flushed(aoc, either_start):
    aoc.run_day("log = open('log', 'w')\ndef part1(text): return log.write('kept')")
    assert (aoc.folder / "log").read_text() == "kept"


def test_a_fault_shows_the_days_own_frames(aoc):
    error = aoc.run_day("import json\ndef load(): json.loads('x')\ndef part1(text): return load()").error
    frames = [line.strip() for line in error.split("\n") if line.lstrip().startswith("File")]
    assert frames == ['File "days/y2019/day01.py", line 3, in part1', 'File "days/y2019/day01.py", line 2, in load']


def test_a_rejected_input_shows_the_message_the_input_and_the_line(aoc):
    done = aoc.run_day("def parse(text):\n    raise ValueError('too short')\ndef part1(x): pass")
    message = "cannot parse inputs/2019/01.txt: too short\n  days/y2019/day01.py:2: raise ValueError('too short')"
    assert done.each("error") == [message] * 2


@pytest.mark.parametrize("inits", [[], ["days"], ["days", "days/y2019"]])
def test_helpers_import_with_or_without_init_files(aoc, either_start, inits):
    for folder in inits:
        aoc.write(f"{folder}/__init__.py")
    for name, value in [("days/grid.py", 1), ("days/y2019/intcode.py", 20), ("tools.py", 300)]:
        aoc.write(name, f"value = {value}")
    code = """
        import tools
        from days.grid import value
        from . import intcode
        def part1(text): return value + intcode.value + tools.value
        def part2(text): import days.y2021.day04
    """
    done = aoc.run_day(code)
    assert done.answers[0] == "321" and "No module named 'days.y2021'" in done.error


def test_an_edit_of_the_same_size_and_time_is_seen(aoc, either_start):
    for value in "12":
        for path in (
            aoc.write("days/grid.py", f"n = {value}"),
            aoc.day(f"from days.grid import n\npart1 = lambda t: {value}0 + n"),
        ):
            os.utime(path, (1e9, 1e9))
        if value == "1":
            aoc.python("-m", "compileall", "days")
        assert aoc.json("run 2019 1").answers[0] == value * 2


def test_the_calling_code_needs_only_the_standard_library(aoc):
    names = {path.stem for path in (CHECKOUT / "framework/worker").glob("[!_]*.py")}
    names -= {"boot", "ipython_shell"}  # the first starts a worker, and the second is imported only where IPython is
    code = f"import sys; sys.path.append({str(CHECKOUT / 'framework')!r}); from worker import {', '.join(names)}"
    assert aoc.run([sys.executable, "-S", "-I", "-c", code]).text == ""


def test_a_day_has_its_garbage_collected(aoc):
    assert aoc.run_day("import gc\ndef part1(text): return str(gc.isenabled())").answers[0] == "True"


def test_a_helper_may_have_the_name_of_one_of_our_modules(aoc):
    aoc.write("framework.py", "value = 5")
    assert aoc.run_day("from framework import value\ndef part1(text): return value").answers[0] == "5"


def test_a_token_in_a_days_error_is_hidden(aoc):
    aoc.day("import os\ndef part1(text): return int(os.environ['AOC_SESSION'])")
    assert "<token>" in aoc.json("run 2019 1", AOC_SESSION=ELF).error


@pytest.mark.parametrize("line", ["from parse import parse", "from parse import *", "from ast import parse"])
def test_a_librarys_parse_or_solve_is_not_the_days(aoc, line):
    aoc.new_environment(parse="def parse(pattern, text): pass\ndef solve(*constraints): pass")
    assert aoc.run_day(f"{line}\ndef part1(text): return len(text)").answers == ["7", None]


@pytest.mark.parametrize(
    "line", ["from days.lib import parse", "from days.lib import words as parse", "parse = str.split"]
)
def test_a_parser_from_a_helper_is(aoc, line):
    aoc.write("days/lib.py", "from shlex import split as words\ndef parse(text): return text.split()")
    assert aoc.run_day(f"{line}\ndef part1(words): return len(words)").answers == ["4", None]


@pytest.mark.parametrize("installed", ["by PYTHONPATH", "by a finder"])
def test_a_helper_from_elsewhere_runs_as_it_is_on_disk(aoc, installed):
    folder = aoc.packages if installed == "by PYTHONPATH" else aoc.home
    finder = f"""
        import importlib.util, sys
        class Editable:
            def find_spec(name, path=None, target=None):
                return importlib.util.spec_from_file_location(name, "{folder}/far.py") if name == "far" else None
        sys.meta_path.append(Editable)
    """
    aoc.new_environment(**({} if installed == "by PYTHONPATH" else {"sitecustomize": finder}))
    for value in "12":
        os.utime(aoc.write(folder / "far.py", f"n = {value}"), (1e9, 1e9))
        if value == "1":
            aoc.python("-m", "compileall", folder / "far.py")
        assert aoc.run_day("import far\ndef part1(text): return far.n").answers[0] == value


@pytest.mark.parametrize(("limit", "depth"), [("", 990), ("sys.setrecursionlimit(1500)", 1490)])
def test_recursion_goes_as_deep_as_in_plain_python(aoc, either_start, limit, depth):
    code = f"import sys\n{limit}\ndef down(n): return n and down(n - 1)\npart1 = lambda t: down({depth})"
    assert aoc.run_day(f"{code}\npart2 = lambda t: sys.getrecursionlimit()").answers == ["0", str(depth + 10)]


@pytest.mark.parametrize(
    "code", ["def part1(t): return part1(t)", "def part1(t): return other(t)\ndef other(t): return part1(t)"]
)
def test_endless_recursion_shows_how_deep_it_went(aoc, own_python, code):
    error = aoc.run_day(code).error
    assert 990 < int(re.search(r"(\d+) calls deep", error)[1]) < 1050 and error.count("File") < 10


def test_a_very_deep_traceback_is_counted_and_keeps_its_two_ends(aoc, own_python):
    code = """
        import sys
        sys.setrecursionlimit(200_000)
        def down(n): return down(n + 1)
        def part2(text): return part2(text)
        def part1(text):
            try: down(0)
            except RecursionError: raise KeyError("lost")
    """
    error, second = aoc.run_day(code).each("error")
    assert 199_000 < int(re.search(r"(\d+) calls deep", error)[1]) < 200_100
    assert error.count("in part1") == 2 and "RecursionError" in error and error.endswith("KeyError: 'lost'")
    assert "calls deep" in second


def test_the_sites_heading_gives_the_title(aoc):
    assert aoc.run_day('"""\n--- Day 1: Report Repair ---\nmore\n"""').results[0]["title"] == "Report Repair"
