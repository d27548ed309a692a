"""A solver behaves as it would in a new interpreter, whether or not we watch it."""

import re
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="it takes a terminal or a signal")


def watched(aoc):
    """Run part 1 under the progress line, and return what the terminal was sent."""
    return aoc.terminal("run 2019 1 --part 1 --timeout 20", NO_COLOR="1").read()


def test_a_look_keeps_no_value_alive(aoc, own_python):
    aoc.day("""
        import time, weakref
        class Node: pass
        def part1(text):
            alive, most, end = weakref.WeakSet(), 0, time.time() + 2.5
            for step in range(10**6):
                node = Node()
                alive.add(node)
                most = max(most, len(alive))
                time.sleep(0.001)
                if time.time() > end: return most
    """)
    seen = watched(aoc)
    assert "step = " in seen and re.search(r"part 1   1 .* unverified", seen)


@pytest.mark.parametrize(
    ("before", "turn"),
    [
        ("pass", "assert eval('time.sleep(0.01) or step') == step"),
        ("sys._getframe().f_trace = slow_tracer; sys.settrace(slow_tracer)", "pass"),
    ],
    ids=["eval", "tracer"],
)
def test_a_look_takes_no_variable_from_code_that_is_using_them(aoc, before, turn):
    aoc.day(f"""
        import sys, time
        def slow_tracer(*event):
            time.sleep(0.01)
            return slow_tracer
        def part1(text):
            answer, end = 5, time.time() + 1.3
            {before}
            for step in range(10**6):
                {turn}
                if time.time() > end: return answer
    """)
    assert re.search(r"part 1   5 .* unverified", watched(aoc))


def test_only_the_days_own_signal_ends_its_pause(aoc, python):
    aoc.day("""
        import signal
        def part1(text):
            rung = []
            signal.signal(signal.SIGALRM, lambda *_: rung.append(1))
            signal.setitimer(signal.ITIMER_REAL, 0.6)
            signal.pause()
            return 10 + len(rung)
    """)
    assert aoc.json("run 2019 1 --part 1 --profile --python", python).answers == ["11"]


def test_the_day_gets_each_exception_of_its_own_signal_handler(aoc, python):
    aoc.day("""
        import itertools, signal, threading, time
        errors = itertools.cycle([TimeoutError, ValueError])
        def ring(*_): raise next(errors)
        def wait(depth):  # a deep stack makes each look long
            if depth: return wait(depth - 1)
            try:
                signal.setitimer(signal.ITIMER_REAL, 0.002)
                while True: pass
            except (TimeoutError, ValueError):
                return 1
        def part1(text):
            threading.Thread(target=time.sleep, args=[60], daemon=True).start()
            signal.signal(signal.SIGALRM, ring)
            return sum(wait(500) for _ in range(400))
    """)
    assert aoc.json("run 2019 1 --part 1 --profile --timeout 20 --python", python).answers == ["400"]


def test_a_look_imports_nothing(aoc):
    """Before 3.12, an import in a signal handler can break the import that the handler has interrupted."""
    code = """
        import builtins, time
        def part1(text):
            imported, real, end = [], builtins.__import__, time.monotonic() + 0.3
            builtins.__import__ = lambda name, *rest, **more: imported.append(name) or real(name, *rest, **more)
            while time.monotonic() < end:
                pass
            return len(imported)
    """
    done = aoc.run_day(code, "--profile")
    assert done.answers[0] == "0" and " samples" in done.err
