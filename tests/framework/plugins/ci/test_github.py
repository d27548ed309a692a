import pytest

from tests.framework.report.test_public_log import ON, TELLING, annotations


@pytest.mark.parametrize("line", ["run --all", "pytest -n 2"])
def test_twelve_failing_days_fit_in_the_ten_errors_that_github_shows(aoc, line):
    for day in range(1, 13):
        aoc.day(TELLING, day=day, text=None)
        aoc.cached(2019, day, "tinsel\n", 777002, 777003)
    done = aoc.python("-m", *line.split(), "--aoc-inputs", **ON) if "pytest" in line else aoc(line, **ON)
    *marks, total = annotations(done)
    assert [mark.split("::")[1] for mark in marks] == [
        f"error file=days/y2019/day{day:02}.py,line=1,title=2019 day {day}" for day in range(1, 10)
    ]
    assert total.endswith("::12 days fail.%0AThese are only in the log: 2019 day 10, 2019 day 11, 2019 day 12.")


def test_a_days_only_failure_is_marked_on_its_line(aoc):
    for day in (1, 2):
        aoc.day("def part1(text): return 1\ndef part2(text): return 1 / 0", day=day)
    first, _, total = annotations(aoc("run --all", **ON))
    assert first.startswith("::error file=days/y2019/day01.py,line=2,title=2019 day 1%2C part 2::ZeroDivisionError")
    assert total == "::error title=aoc::2 days fail."
