import ast
import re
import sys

import pexpect
import pytest

from framework.plugins.profile.worker.checkpoints import add_checkpoints
from tests.support.user import CHECKOUT, eventually

# Each day works for a fixed time, so that a slow machine does not make the tests slow.
SEARCH = """\
import time
items = list(range(3000))

def is_missing(n):
    return -n not in items

def part1(text):
    end, missing = time.process_time() + 0.15, 0
    while time.process_time() < end:
        for n in range(1, 20):
            {}
                missing = 1
            missing += 0
    return missing
"""
ENDLESS = """\
def spin():
    total = 0
    while True: total += sum(range(1000))
open("started", "w").close()
def part1(text): return spin()
"""


def hottest(text):
    """Return the share, the place and the source of the first line of a profile."""
    share, place, source = re.search(r"samples?\r?\n +(\d+)%  (\S+(?: cell \S+)?) +(.*?)\r?\n", text).groups()
    return int(share), place, source


@pytest.mark.parametrize(
    ("line", "place", "function"),
    [("if -n not in items:", "day01.py:11", "part1"), ("if is_missing(n):", "day01.py:5", "is_missing")],
)
def test_the_line_that_takes_the_time_comes_first_even_if_it_calls_nothing(aoc, line, place, function):
    aoc.day(SEARCH.format(line))
    done = aoc.json("run 2019 1 --profile")
    share, found, source = hottest(done.err)
    assert done.answers == ["1", None] and found == place and share > 60 and "not in items" in source
    assert re.search(rf"function\n +\d+% +\d+%  {function} \(day01.py\)", done.err)


def test_the_day_runs_once_and_a_librarys_time_goes_to_the_line_that_called_it(aoc):
    aoc.new_environment(big="import time\ndef work():\n    time.sleep(0.4)")
    aoc.write("days/helper.py", "import big\ndef call():\n    big.work()")
    aoc.day("from days.helper import call\ndef part1(text):\n    print('ran')\n    return call() or 1")
    done = aoc("run 2019 1 --part 1 --profile")
    assert hottest(done.err)[1:] == ("helper.py:3", "big.work()") and done.err.count("ran\n") == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot look into a call into C")
def test_a_timeout_within_one_call_into_c(aoc):
    aoc.day("def part1(text):\n    return sum(range(10**15))")
    assert hottest(aoc("run 2019 1 --part 1 --profile --timeout 1").err)[1] == "day01.py:2"


def test_a_profile_comes_after_a_timeout(aoc, python):
    aoc.day(ENDLESS)
    if python == sys.executable:  # a day in PyPy, and here a script
        (aoc.folder / "days/y2019/day01.py").unlink()
        aoc.script(ENDLESS + "part1(input())")
    done = aoc.json("run 2019 1 --part 1 --profile --timeout 1 --python", python)
    assert done.statuses == ["timeout"] and hottest(done.err)[1] == "day01.py:3"
    assert "%  spin (day01.py)" in done.err and ("with calls" in done.err) == (python == sys.executable)


def test_a_profile_comes_after_ctrl_c(aoc):
    aoc.day(ENDLESS)
    terminal = aoc.terminal("run 2019 1 --profile")
    eventually((aoc.folder / "started").exists)
    terminal.expect(r"part 1   (0\.[6-9]|[1-9]\d*\.\d) s")
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    assert hottest(terminal.before)[1] == "day01.py:3" and terminal.wait() == 130


def test_many_days_show_only_the_slow_ones(aoc):
    aoc.day(day=1)
    aoc.day("import time\ndef part1(text):\n    time.sleep(1)", day=2)
    err = aoc("run 2019 --profile").err
    assert hottest(err)[1] == "day02.py:3" and err.count("Profile of") == 1


def test_memory_and_pstats_come_from_further_runs(aoc):
    aoc.day("""
        def hog(): return [str(n) for n in range(50_000)]
        def part1(text): return len(hog())
    """)
    done = aoc.json("run 2019 1 --part 1 --memory --profile-output out.prof")
    assert done.answers == ["50000"]
    assert re.search(r"a peak of [2-4]\.\d MiB.*\n +[2-4]\.\d MiB  days.y2019.day01.py:2 ", done.err)
    assert "(hog)" in aoc.python("-c", "import pstats; pstats.Stats('out.prof').print_stats()").out


def test_each_python_says_what_it_can_about_memory(aoc, python):
    aoc.day()
    done = aoc("run 2019 1 --part 1 --memory --profile-output out.prof --python", python)
    assert done.code == 0 and ("a peak of" if python == sys.executable else "PyPy has no tracemalloc") in done.err


def test_checkpoints_do_not_change_what_code_does():
    """A module of the standard library, with much of the grammar in it, is the subject."""
    import difflib

    tree = ast.parse(open(difflib.__file__, encoding="utf-8").read())  # noqa: SIM115
    add_checkpoints(tree)
    rewritten = {"__name__": "rewritten"}
    exec(compile(tree, "rewritten", "exec"), rewritten)
    one, other = ((CHECKOUT / f"days/y2021/day04{name}.py").read_text().splitlines() for name in ("", "_marking"))
    assert list(rewritten["ndiff"](one, other)) == list(difflib.ndiff(one, other))
    assert (rewritten["__doc__"], rewritten["ndiff"].__doc__) == (difflib.__doc__, difflib.ndiff.__doc__)
    assert ast.unparse(tree).count("isascii") > 200


@pytest.mark.parametrize(
    ("body", "line"),
    [("return -n not in items", 6), ("match n:\n        case n if -n in items: pass\n    n = 0\n    return True", 6)],
)
def test_a_decorated_function_and_a_match_keep_their_time(aoc, body, line):
    code = SEARCH.format("if is_missing(n):").replace("return -n not in items", body)
    aoc.day(code.replace("def is_missing", "@(lambda function: function)\ndef is_missing"))
    assert hottest(aoc("run 2019 1 --profile").err)[1] == f"day01.py:{line}"


def test_pstats_replace_only_an_earlier_profile(aoc):
    day = aoc.day()
    before = day.read_text()
    done = aoc("run --profile-output", day)
    assert done.code == 2 and "would overwrite" in done.err and day.read_text() == before
    assert aoc("run 2019 1 --part 1 --profile-output out.prof").code == 0
    aoc.day("import os\ndef part1(text): os._exit(0)")
    assert "was not written" in aoc("run 2019 1 --part 1 --profile-output out.prof").err
