import signal
from datetime import UTC, datetime

import pytest

from framework import Session, __version__
from framework.puzzle import YEARS, year_of
from tests.support.standin import ELF
from tests.support.user import AOC, CHECKOUT

NAMES = list(Session(CHECKOUT).plugins.commands)


def test_version(aoc):
    assert aoc("--version").out == aoc.python("-m", "framework", "--version").out == f"aoc {__version__}\n"


def test_help_lists_every_command(aoc):
    assert all(f"\n  {name} " in aoc("--help").out for name in NAMES)


@pytest.mark.parametrize("name", NAMES)
def test_each_command_has_help(aoc, name):
    done = aoc(f"{name} --help")
    assert (done.code, done.out.split()[:3]) == (0, ["usage:", "aoc", name])
    examples = [line for line in done.out.split("\n") if line.lstrip().startswith(f"aoc {name}")]
    assert (examples or name == "plugins") and all(line.startswith("  aoc") for line in examples)
    assert " < " not in done.out  # PowerShell has no such redirection


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("run 2014 1", "not in the calendar"),
        ("run 4 2021", "Put the year first"),
        ("run 2021 26", "days 1 to 25"),
        ("run 2021 0", "days 1 to 25"),
        ("run 2025 13", "days 1 to 12"),
        ("run 2021 four", "not a day"),
        ("run 2021 5-1", "not a day"),
        ("run 2021 5", "aoc new 2021 5"),
        ("run 2019", "no solver for 2019"),
        ("run 2021 4 --solver fast", "It has: default, marking"),
        ("run 2020 25 --part 2", "only part 1"),
        ("run 2021 --input x", "one year and one day"),
        ("run 2021 4 --input x --example", "not allowed with"),
        ("run 2021 --all", "not both"),
        ("run --all --jobs 0", "--jobs"),
        ("run --all --timeout -1", "--timeout"),
        ("run", "no day of yours"),
        ("run 2021 4 --user nobody", "no account named nobody"),
        ("fetch 2099", "still locked"),
        ("2021 4", "Did you mean `aoc run 2021 4`"),
        (f"run 2021 4 --user {ELF}", "<token>"),
    ],
)
def test_wrong_usage_gets_a_message_and_no_request(aoc, site, line, message):
    aoc.log_in()
    done = aoc(line)
    assert (done.code, done.out, site.requests) == (2, "", [])
    assert message in done.err


def test_a_locked_puzzle_says_when_it_opens_in_local_time(aoc, site):
    aoc.log_in()
    assert "opens on Mon 01 Dec 2098 at 14:00 JST" in aoc("run 2098 1", TZ="JST-9").err
    assert site.requests == []


@pytest.mark.parametrize("line", ["run 2021 04", "run 2021/4", "run 2021 --part 1 4", "run --part 1 2021 4"])
def test_ways_to_name_a_day(aoc, line):
    assert aoc.json(line).answers[0] == "7095"


def test_opening_times_match_the_standard_library():
    for puzzle in (puzzle for year in YEARS for puzzle in year_of(year)):
        assert puzzle.opens == datetime(puzzle.year, 12, puzzle.day, 5, tzinfo=UTC).timestamp()


def test_a_closed_pipe_is_no_crash(aoc):
    with aoc.start("run --all --example --solver shipped") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


CTRL_C_AT_IMPORT = """
import os, signal, site, sys, weakref
site.addsitedir({startup!r})  # the checkout's .pth file, which may be newer than the installed copy
class Finder:
    def find_spec(self, name, *_):
        if name == {module!r}:
            {press}
sys.meta_path.insert(0, Finder())
"""


@pytest.mark.parametrize(
    ("module", "press"),
    [
        ("framework", "signal.raise_signal(signal.SIGINT)"),
        ("framework.cli", "weakref.finalize(Finder(), signal.raise_signal, signal.SIGINT)"),  # as in importlib's locks
    ],
)
def test_ctrl_c_during_start_up_ends_the_command_in_silence(aoc, module, press):
    code = CTRL_C_AT_IMPORT.format(startup=str(CHECKOUT / "framework/startup"), module=module, press=press)
    aoc.write(aoc.packages / "sitecustomize.py", code)
    done = aoc("run 2021 4")
    assert done.code in (130, -signal.SIGINT) and done.text == ""


def test_a_runner_that_is_out_of_memory_says_so(aoc):
    aoc.write(aoc.packages / "sitecustomize.py", "import json\njson.dumps = lambda *args, **options: bytes(2**62)")
    done = aoc.json("run 2021 4")
    assert done.code == 1 and "out of memory" in done.err and "Traceback" not in done.err


@pytest.mark.parametrize("closed", [">&-", "2>&-", "<&- >&- 2>&-"])
def test_closed_streams_are_no_crash(aoc, closed):
    aoc.day("def part1(text): print('chatter'); open('ran', 'w'); return 1")
    done = aoc.run(["sh", "-c", f"{AOC} run 2019 1 {closed}"])
    assert done.code == 0 and "Traceback" not in done.text and (aoc.folder / "ran").exists()
