import pytest


@pytest.mark.parametrize(
    ("line", "meant"),
    [
        ("rnu 2019 1", "aoc run 2019 1"),
        ("sub", "aoc submit"),
        ("sumbit", "aoc submit"),
        ("plya", "aoc play"),
        ("inputs", "aoc input"),
        ("start 2019 2", "aoc new 2019 2"),
        ("download 2019", "aoc fetch 2019"),
        ("run 2019 1 --part1", "--part 1"),
        ("--part2", "aoc run --part 2"),
        ("submit 2019 1 10", "aoc submit 2019 1 --answer 10"),
        ("submit 2019 1 34241", "aoc submit 2019 1 --answer 34241"),
        ("new 2 2019", "2019 2"),
        ("help nwe", "aoc new --help"),
        ("watch", "aoc run --watch"),
        ("version", "aoc --version"),
        ("--verison", "aoc --version"),
        ("2019 1 new", "aoc new 2019 1"),
        ("days/y2019/day01.py", "aoc run days/y2019/day01.py"),
        ("--part 1 run 2019 1", "aoc run 2019 1 --part 1"),
        ("--watch", "aoc run --watch"),
        ("run --exmaple", "--example"),
        ("run 2019 --exam 1", "--example"),
        ("run -w", "--watch"),
        ("run --tmieout=3", "--timeout"),
        ("run 2019 1 example", "--example"),
        ("submit --anwser 3", "--answer"),
        ("completion bsh", "bash"),
        ("run 2019 1 input.txt", "--input input.txt"),
        ("run 2019 1 absent.txt", "--input absent.txt"),
        ("run input.txt", "--input input.txt"),
        ("run 2019 1 --user wrok", "--user work"),
    ],
)
def test_a_slip_gets_a_suggestion_and_nothing_runs(aoc, site, line, meant):
    aoc.day()
    aoc.write("input.txt", "1")
    aoc.write(aoc.aocd / "tokens.json", '{"work": "abc"}')
    done = aoc(line)
    assert (done.code, done.out, site.requests) == (2, "", [])
    assert f"Did you mean `{meant}`?" in done.err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("xyzzy", "The commands are run, new"),
        ("create 2019 2", "The commands are run, new"),
        ("--xyzzy", "Start with a command"),
        ("run --xyzzy", "`aoc run --help` lists"),
        ("run --part 3", "--part must be 1 or 2, not 3."),
        ("run 2019 1 days/y2019/day01.py", "a solver's file by itself"),
    ],
)
def test_with_nothing_close_there_is_no_guess(aoc, line, message):
    aoc.day()
    done = aoc(line)
    assert done.code == 2 and message in done.err and "Did you mean" not in done.err


def test_the_help_of_a_command_for_one_day_speaks_of_one_day(aoc):
    run, submit, play = (" ".join(aoc(f"{command} --help").out.split()) for command in ("run", "submit", "play"))
    assert "several days run" in run and "several days" not in submit + play and "send this part" in submit
