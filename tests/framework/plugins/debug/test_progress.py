"""The progress line of a slow part."""

import math
import re
import sys

import pexpect
import pytest

from framework.plugins.debug.loops import Counter, loops_in
from framework.plugins.debug.progress import History, number, rough_time
from framework.plugins.debug.worker.formulas import value_in


def reading(body):
    """Return what is known of the outermost loop of this function, at the moment that it calls look()."""
    source = f"N = 10\ndef solve(look):\n {body}"
    counter = loops_in(source)[0].counter
    if counter is None:
        return None
    history = History(counter)

    def look():
        frames = [sys._getframe(1)]
        while frames[0].f_code.co_name != "solve":
            frames.insert(0, frames[0].f_back)
        history.add(0, *(value_in(frames, formula) for formula in counter.formulas))
        raise InterruptedError

    names = {}
    exec(source, names)
    with pytest.raises(InterruptedError):
        names["solve"](look)
    return history.text


@pytest.mark.parametrize(
    ("body", "text"),
    [
        ("for step in range(10**12):\n  if step == 2100: look()", "step = 2,100 of 10^12"),
        ("for i in range(N * 5, -1, -2):\n  look()", "i = 50 down to -1"),
        ("g = ['abc'] * 2\n for x in range(len(g[0])):\n  for y in g: look()", "x = 0 of 3"),
        ("for i, c in enumerate('a b c'.split()): look()", "i = 0 of 3"),
        ("for i, c in enumerate('abc', start=100): look()", "i = 100 of 103"),
        ("for k, v in zip('ab', [1, 2]):\n  look()", None),
        ("d = {'a': 1, 'b': 1}\n for k, v in d.items():\n  if k == 'b': look()", "(k, v) = item 2 of 2"),
        ("t = 'x y z'\n sum(row == 'y' and look() for row in t.split())", "row = item 2 of 3"),
        ("s = [7, 7]\n for x in s: look()", ""),  # either item
        ("n = 5\n for i in range(n):\n  n = 2\n  look()", "i = 0"),  # the bound is lost
        ("for _ in range(5):\n  for _ in range(9): look()", None),
        ("for _ in range(5):\n  [look() for _ in range(9)]", None),
        ("import itertools\n for t in itertools.count(4): look()", "t = 4"),
        ("i = 0\n while i < 1e9:\n  i += 1\n  look()", "i = 1 of 10^9"),
        ("n = 9\n while n:\n  n -= 1\n  look()", "n = 8 down to 0"),
        ("pc = 0\n while pc < N:\n  pc += 1\n  if look(): pc = 0", None),  # it jumps
        ("q = [1, 2]\n while q:\n  look()", "len(q) = 2"),
        ("class M: pass\n m = M()\n m.size = 3\n for i in range(m.size): look()", "i = 0 of 3"),
        ("class M: size = property(lambda _: 3)\n m = M()\n for i in range(m.size): look()", "i = 0"),  # not called
    ],
)
def test_a_loop_has_a_counter_and_perhaps_an_end(body, text):
    assert reading(body) == text


def history_of(value_at, end=10**9, seconds=4):
    history = History(Counter("i", ()))
    for quarter in range(3, 4 * seconds + 1):
        history.add(quarter / 4, int(value_at(quarter / 4)), 0, end)
    return history


def test_a_steady_loop_has_an_estimate():
    history = history_of(lambda time: 1000 * time, end=10_000)
    assert (history.is_moving, history.is_slowing(4), history.rate(), history.seconds_left()) == (True, False, 1000, 6)
    assert not history_of(lambda time: 1.5 * time).is_slowing(4.4)


def test_a_loop_that_stands_still_is_slowing_down():
    history = history_of(lambda time: 1000 * time, seconds=100)
    assert (history.is_slowing(100.5), history.is_slowing(102)) == (False, True)


@pytest.mark.parametrize("value_at", [lambda time: 130 + math.log(time, 1.09), lambda time: 10_000 * time**0.5])
def test_a_loop_whose_turns_grow_is_slowing_down(value_at):
    assert history_of(value_at).is_slowing(4)


def test_a_counter_that_starts_again_has_no_rate():
    assert not history_of(lambda time: 1000 * time % 1700).is_moving


def test_numbers_and_times_are_rough():
    assert [number(value) for value in (1000, 210_000_000, 10**12)] == ["1,000", "210,000,000", "10^12"]
    assert [rough_time(value) for value in (0.2, 100, 57_000, 4e9)] == ["1 s", "100 s", "16 hours", "130 years"]


def test_the_line_says_where_the_day_is_and_how_long_it_needs(aoc, python):
    code = "import time\ndef part1(text):\n    for step in range(10**7):\n        time.sleep(0.01)\n"
    aoc.write("inputs/2019/01.txt", "1")
    if python == sys.executable:  # a day in PyPy, and here a script
        aoc.script(code + "part1(input())")
    else:
        aoc.day(code)
    terminal = aoc.terminal(f"run 2019 1 --python {python}")
    terminal.expect(r"part 1   \d+\.\d s   day01.py:4   step = (\d+) of 10\^7   about (\d+) hours left   \d+/s")
    assert int(terminal.match[1]) > 10 and int(terminal.match[2]) >= 25  # 10^7 sleeps take 28 hours at least
    terminal.close(force=True)


@pytest.mark.parametrize(
    ("code", "env"),
    [
        ("while True:\n  for i in range(3): time.sleep(0.11)", {}),
        ("return sum(range(10**13))", {}),
        ("for i in range(10**13): time.sleep(0.01)", {"GITHUB_ACTIONS": "true"}),
    ],
)
def test_there_is_no_estimate_without_a_basis_and_no_counter_in_a_public_log(aoc, code, env):
    aoc.day(f"import time\ndef part1(text):\n {code}")
    terminal = aoc.terminal("run 2019 1 --part 1", **env)
    terminal.expect(r"part 1   \d+\.\d s   day01.py:\d *\r")
    terminal.close(force=True)
    assert " left" not in terminal.before


def test_watching_changes_no_answer(aoc, python):
    aoc.day("""
        import threading, time
        def part1(text):
            end, rounds, names = time.time() + 1.3, 0, locals()
            while time.time() < end:
                rounds += 1
                exec("new = rounds + 1", {"rounds": rounds}, names)
                time.sleep(0.001)
                new = names["new"]
                assert new == rounds + 1
            return threading.active_count()
    """)
    terminal = aoc.terminal(f"run 2019 1 --part 1 --python {python}", NO_COLOR="1")
    terminal.expect(r"part 1   \d+\.\d s")
    terminal.expect(pexpect.EOF)
    assert re.search(r"part 1   1 .* unverified", terminal.before)


def test_a_signal_that_comes_during_a_reply_does_not_disturb_the_day(aoc):
    aoc.day("""
        import os, signal, time
        def part1(text):
            if os.fork() == 0:
                while True: os.kill(os.getppid(), signal.SIGURG)
            end = time.time() + 1.3
            while time.time() < end: pass
            return 5
    """)
    assert re.search(r"part 1   5 ", aoc.terminal("run 2019 1 --part 1", NO_COLOR="1").read())
