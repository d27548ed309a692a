import re
import shutil

import pexpect
import pytest

from tests.support.user import screen

SLOW = "import time\ndef part1(text): time.sleep(0.5); return 1"
WAITS = "import os, time\ndef part1(text):\n    while not os.path.exists('go'): time.sleep(0.01)\n    return 1"


def without_times(text):
    return [re.sub(r"[\d.]+ [µm]?s\b", "T", " ".join(line.split())) for line in text.splitlines()]


def test_each_day_has_one_row_and_failures_come_beneath(aoc):
    aoc.day(day=1, text=None)
    aoc.cached(2019, 1, "2\n3\n", 5, 7)
    aoc.day(SLOW, day=2)
    aoc.day("def part1(text): return 1 / 0", day=3)
    done = aoc("run 2019 1-3 9")
    lines = without_times(done.out)
    assert lines[:5] == [
        "part 1 part 2 total",
        "2019 day 1 ✔ 5 T ✘ 6 T T",
        "2019 day 2 ? 1 T - unsolved T",
        "2019 day 3 ✘ error - unsolved",
        "",
    ]
    assert "part 2 6 T ✘ expected 7" in lines[5:] and "ZeroDivisionError: division by zero" in lines[5:]
    assert "3 days, 6 parts: 2 unsolved, 1 correct, 1 wrong, 1 unverified, 1 error" in lines
    assert re.search(r"Slowest, with their shares: 2019 day 2 \((100|9\d)%\)", done.out)
    assert lines[-1] == "Failed: 2019 day 1, 2019 day 3" and "no solver: day 9" in done.err
    assert done.code == 1


def test_rows_appear_as_they_finish_and_end_in_order_with_their_shares(aoc):
    aoc.day(WAITS, day=1)
    aoc.day(day=2)
    terminal = aoc.terminal("run 2019 --jobs 2")
    terminal.expect(r"2019 day 2 +\S*\?.*\n")
    seen = terminal.before + terminal.after
    terminal.expect(r"day 1 part 1")  # the status line, once that day is slow
    seen += terminal.before + terminal.after
    aoc.write("go")
    terminal.expect(pexpect.EOF)
    lines = without_times(screen(seen + terminal.before))
    assert lines[0] == "part 1 part 2 total share"
    assert re.fullmatch(r"2019 day 2 \? 10 T \? 24 T T \d+%", lines[2])
    assert re.fullmatch(r"2019 day 1 \? 1 T - unsolved T \d+%", lines[1]) and lines[3] == ""


@pytest.mark.parametrize("printer", ["day", "plugin"])
def test_the_table_is_repeated_and_nothing_is_erased_if_others_have_printed(aoc, printer):
    aoc.day(day=1)
    aoc.day("def part1(text): print('keep me')" if printer == "day" else "", day=2)
    if printer == "plugin":
        code = "from framework import hookimpl\n@hookimpl\ndef aoc_result(result): print('keep me' * (result.day == 1))"
        aoc.install("noisy", code)
    shown = screen(aoc.terminal("run 2019 --jobs 1").read())
    assert "keep me" in shown and shown.count("2019 day 1 ") == 2 and "%" in shown


def test_a_heading_names_each_day_that_prints(aoc):
    aoc.day("def part1(text): print('one', end='')\ndef part2(text): print(' more', end='')", day=1)
    aoc.day("def part1(text): pass", day=2)
    aoc.day("def part1(text): print('three')", day=3)
    assert aoc("run 2019").err.splitlines() == ["2019 day 1 prints:", "one more", "2019 day 3 prints:", "three"]
    assert aoc("run 2019 3").err.splitlines() == ["three"]
    assert "prints" not in aoc("run 2019", GITHUB_ACTIONS="true").text


@pytest.mark.skipif(not shutil.which("pypy3"), reason="pypy3 is not installed")
def test_a_row_names_what_sets_it_apart(aoc):
    code = "def part1(text): return 1"
    aoc.day(f"#!/usr/bin/env pypy3\n{code}", day=1)
    aoc.day(code, day=2)
    aoc.write("days/y2019/day02_fast.py", code)
    aoc.day(code, day=3, text=None)
    aoc.write("days/y2019/day03.toml", "[[example]]\ninput = '1'\npart1 = 1")
    out = aoc("run 2019 --all-solvers --part 1").out
    ends = [line.rpartition("T")[2].strip() for line in without_times(out)[1:5]]
    assert ends[0].startswith("pypy 3.") and ends[1:] == ["", "fast", "example 1"]


def test_an_answer_that_is_not_known_is_never_cut(aoc):
    for day in (1, 2):
        aoc.day("def part1(text): return 'long' * 9 + '\\x1b[2J'", day=day)
    assert "long" * 9 + "\\x1b[2J" in screen(aoc.terminal("run 2019").read())
