import os

from tests.support import bingo
from tests.support.user import CHECKOUT


def test_the_workspace_is_found_from_below_and_hides_a_shipped_day(aoc):
    aoc.write("days/y2021/day4.py", "def part1(text): return 1")
    done = aoc.json("run 2021 4 --all-solvers --input -", stdin=bingo.game(), cwd="days/y2021")
    assert [(r["solver"], r["origin"]) for r in done.results] == [("default", "workspace"), ("marking", "shipped")]
    assert (done.statuses, done.code) == (["wrong", "unsolved", "wrong", "unverified"], 1)
    assert done.each("note")[0] == "disagrees with marking"
    assert aoc.json("run 2021 4 --solver shipped").statuses == ["correct"] * 2


def test_the_report_says_when_a_solver_is_not_the_users(aoc):
    assert "shipped with aoc, not your own" in aoc("run 2021 4").out
    assert "not your own" not in aoc("run 2021 4", cwd=CHECKOUT).out


def test_two_spellings_of_one_day_are_refused(aoc):
    aoc.day()
    aoc.write("days/y2019/day1.py")
    assert "rename one" in aoc("run 2019 1").err


def test_many_days_in_a_workspace_are_its_own(aoc):
    aoc.day(year=2021)
    assert [r["day"] for r in aoc.json("run 2021").results] == [1]
    assert [r["day"] for r in aoc.json("run --all --solver marking").results] == [4]


def test_with_no_date_the_last_edited_solver_runs(aoc):
    paths = [aoc.day(day=1), aoc.day(day=2), aoc.write("days/y2019/day01_fast.py", "def part1(text): return 0")]
    for when, (path, chosen) in enumerate(zip(paths, [(1, "default"), (2, "default"), (1, "fast")]), 2 * 10**9):
        os.utime(path, (when, when))
        assert [(r["day"], r["solver"]) for r in aoc.json("run").results] == [chosen]


def test_finding_days_imports_none(aoc):
    aoc.day("open('imported', 'w')", day=2)
    aoc.day()
    assert "2019  2 of your own" in aoc("list").out and "2019 day 2" in aoc("plugins").out
    assert aoc.json("run 2019 1").answers == ["10", "24"]
    assert not (aoc.folder / "imported").exists()


def test_list_shows_solvers_inputs_and_stars(aoc, site):
    aoc.day(year=2021)
    aoc.cached(2021, 4, "1\n", 1, 2)
    lines = aoc("list 2021").out.splitlines()
    assert lines[0] == "2021  1 of your own, 2 inputs, 2 stars"
    assert lines[1].split() == ["1", "Si", "2", "3", "4", "si★★", "5"]
    assert "si**" in aoc("list 2021", PYTHONIOENCODING="ascii").out
    assert site.requests == []


def test_two_spellings_fail_that_day_alone(aoc):
    aoc.day()
    aoc.day(day=2)
    aoc.write("days/y2019/day1.py")
    done = aoc.json("run --all")
    assert done.answers == [None, None, "10", "24"] and "rename one" in done.error


def test_a_mistyped_solver_gets_a_suggestion(aoc):
    assert "Did you mean `--solver marking`?" in aoc("run 2021 4 --solver makring").err
    assert "It has: default, marking." in aoc("run 2021 4 --solver rust").err
