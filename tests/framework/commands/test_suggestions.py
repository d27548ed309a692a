import pytest


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("rnu 2019 1", "aoc run 2019 1"),
        ("sub", "aoc submit"),
        ("new 2 2019", "2019 2"),
        ("help nwe", "aoc new --help"),
        ("version", "aoc --version"),
        ("2019 1", "aoc run 2019 1"),
        ("days/y2019/day01.py", "aoc run days/y2019/day01.py"),
        ("run 2019 1 --part1", "--part"),
        ("run 2019 --exam 1", "--example"),
        ("run -w", "--watch"),
        ("run --tmieout=3", "--timeout"),
        ("run 2019 1 input.txt", "--input input.txt"),
    ],
)
def test_a_slip_gets_a_suggestion_and_nothing_runs(aoc, site, line, meant):
    aoc.day()
    aoc.write("input.txt", "1")
    done = aoc(line)
    assert (done.code, done.out, site.requests) == (2, "", [])
    assert f"`{meant}`" in done.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("xyzzy", "run, site"),
        ("--part 1 run", "aoc --help"),
        ("run --xyzzy", "aoc run --help"),
        ("run --part 3", "1, 2"),
        ("run 2019 1 example", "'example'"),
        ("run input.txt", "--input"),
        ("submit 2019 1 34241", "--answer"),
    ],
)
def test_with_nothing_close_there_is_no_guess(aoc, line, message):
    aoc.day()
    aoc.write("input.txt", "1")
    done = aoc(line)
    assert done.code == 2 and message in done.err and "Did you mean" not in done.err


def test_the_help_of_a_command_for_one_day_speaks_of_one_day(aoc):
    run, submit, play = (" ".join(aoc(f"{command} --help").out.split()) for command in ("run", "submit", "play"))
    assert "several days run" in run and "several days" not in submit + play and "send this part" in submit
