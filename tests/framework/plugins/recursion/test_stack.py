import shutil
import sys

import pytest

from tests.support.user import COMMAND, Done

DAY = """
    import functools, sqlite3, sys, threading
    sys.setrecursionlimit(10**6)
    database = sqlite3.connect(":memory:")

    @functools.cache
    def down(n): return n and down(n - 1) + 1

    def thread(): return "main" if threading.current_thread() is threading.main_thread() else "other"
    def part1(text): return f"{down(60_000)}-{thread()}"
    def part2(text): return f"{database.execute('select 7').fetchone()[0]}-{thread()}"
"""
pytestmark = pytest.mark.skipif(
    (3, 12) <= sys.version_info < (3, 14), reason="these Pythons have a fixed limit on recursion through C"
)


def run_with_fixed_stack(aoc, line) -> Done:
    """Run `aoc` with a stack that cannot grow, as on macOS and Windows."""
    limit = [] if sys.platform != "linux" else ["sh", "-c", 'ulimit -s 8192; exec "$@"', "sh"]
    return aoc.run([*limit, *COMMAND, *line.split(), "--json"])


def test_only_a_part_that_overflows_leaves_the_main_thread(aoc):
    aoc.day(DAY)
    assert run_with_fixed_stack(aoc, "run 2019 1").answers == ["60000-other", "7-main"]


def test_a_script_that_overflows_runs_again(aoc):
    aoc.day("", day=2)
    aoc.write("inputs/2019/01.txt", "1")
    aoc.script(DAY + "    input()\n    print('Part 1:', down(10))\n    print('Part 2:', down(60_000))\n")
    assert run_with_fixed_stack(aoc, "run 2019 1").answers == ["10", "60000"]


@pytest.mark.skipif(sys.platform != "linux", reason="the message names a signal")
@pytest.mark.parametrize(("limit", "runs"), [("", 1), ("sys.setrecursionlimit(10**6)", 2)])
def test_another_crash_is_reported(aoc, own_python, limit, runs):
    aoc.day(f"import ctypes, sys\n{limit}\ndef part1(text): print('ran', flush=True); ctypes.string_at(0)")
    done = run_with_fixed_stack(aoc, "run 2019 1 --part 1")
    assert "SIGSEGV" in done.error and done.err.count("ran") == runs


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can give the main thread a large stack")
@pytest.mark.parametrize("name", [sys.executable, "python3.14"], ids=["ours", "3.14"])
def test_linux_always_stays_on_the_main_thread(aoc, name):
    aoc.day(DAY)
    python = shutil.which(name) or pytest.skip(f"{name} is not installed")
    assert aoc.json("run 2019 1 --python", python).answers == ["60000-main", "7-main"]
