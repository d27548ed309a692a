import os

import pytest

from tests.support.user import eventually, is_running


@pytest.fixture
def watch(aoc):
    started = []

    def start(line="run 2019 1 --watch --part 1"):
        started.append(aoc.terminal(line, NO_COLOR="1"))
        return started[-1]

    yield start
    for terminal in started:
        terminal.sendintr()
        terminal.read()
        assert terminal.wait() == 130


def shows(terminal, *texts):
    for text in (*texts, "Watching"):
        terminal.expect_exact(text)


def test_each_kind_of_save_runs_the_examples_and_then_the_input(aoc, watch, either_start):
    aoc.write("days/lib/step.py", "n = 100")
    code = "from days.lib.step import n\ndef part1(text): return int(text) + n"
    aoc.day(code, text="1")
    terminal = watch()
    shows(terminal, "part 1   101")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '5'\npart1 = 105")
    shows(terminal, "example 1", "part 1   105", "part 1   101")
    aoc.write("days/lib/step.py", "n = 200")
    shows(terminal, "part 1   205", "part 1   201")
    aoc.write("inputs/2019/01.txt", "2")
    shows(terminal, "part 1   202")
    aoc.write("days/y2019/day01.py", "def part1(:")
    shows(terminal, "SyntaxError")
    os.replace(aoc.write("days/y2019/.swap", code + " + 1"), aoc.folder / "days/y2019/day01.py")
    shows(terminal, "part 1   203")
    (aoc.folder / "days/y2019/day01.py").unlink()
    shows(terminal, "no solver")
    aoc.write("days/y2019/day01.py", "from days.new.thing import part1")
    shows(terminal, "ModuleNotFoundError")
    aoc.write("days/new/thing.py", "def part1(text): return 7")
    shows(terminal, "part 1   7")


def test_a_save_stops_a_run_that_is_still_going(aoc, watch):
    aoc.day("import os, time\ndef part1(text):\n    print('pid', os.getpid())\n    time.sleep(100)")
    terminal = watch()
    terminal.expect(r"pid (\d+)\s")
    pid = terminal.match[1]
    aoc.day("def part1(text): return 2", text=None)
    shows(terminal, "part 1   2")
    eventually(lambda: not is_running(pid))


def test_with_no_date_it_follows_the_day_being_edited_scripts_too(aoc, watch):
    aoc.write("aoc.toml", "scripts = ['{year}/{day}.py']")
    aoc.write("inputs/2020/02.txt", "8")
    aoc.write("2020/notes.txt")
    aoc.day()
    terminal = watch("run --watch")
    shows(terminal, "2019 day 1")
    aoc.write("2020/2.py", "print(input())")
    shows(terminal, "2020 day 2", "part 1   8")


def test_a_failed_fetch_is_not_repeated_on_each_save(aoc, site, watch):
    aoc.log_in("0" * 96)
    aoc.day(text=None)
    terminal = watch()
    shows(terminal, "expired")
    aoc.day("# edited", text=None)
    shows(terminal, "aoc fetch 2019 1")
    assert len(site.requests) == 1
