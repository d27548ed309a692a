"""Where a day stopped: at a crash, a timeout and Ctrl-C."""

import signal
import sys

import pytest

from tests.support.standin import ELF

TEXT = "1,2\n3,4\n-77,5\n\n8,x9\n6,6\n"
SPIN = """
    class Stubborn:
        def __repr__(self):
            while True: pass
    def spin(limit):
        huge, odd = [0] * 10**6, Stubborn()
        unsaid = ["spinning"]  # said from the loop's own line, so that whoever hears it finds the day there
        while True: limit += 0; unsaid and print(unsaid.pop())
    def part1(text):
        secret = text[:3]
        return spin(4321)
"""
SCRIPT = 'scripts = ["{year}/day{day}.py"]'
on_posix = pytest.mark.skipif(sys.platform == "win32", reason="it takes a signal")


def assert_shows_the_spin(text):
    assert text.index("line 11, in part1") < text.index("line 8, in spin") and "while True: limit += 0" in text
    for value in ("secret = '1,2'", "where limit = 4321", "odd = <Stubborn>", "0, ... 1,000,000 items]"):
        assert value in text


def test_a_timeout_shows_the_frames_and_their_variables(aoc):
    """In a day, a script, a script's thread and a call."""
    aoc.day(SPIN, text=TEXT)
    call = '[[solvers]]\nfiles = "{year}/call{day}.py"\npart1 = "part1(text)"'
    aoc.script(f"{SPIN}    part1(input())", "2019/day02.py", f"{SCRIPT}\n{call}")
    aoc.write("2019/day03.py", f"{SPIN}    import threading; threading.Thread(target=part1, args=[input()]).start()")
    aoc.write("2019/call04.py", SPIN)
    for day in (2, 3, 4):
        aoc.write(f"inputs/2019/0{day}.txt", TEXT)
    done = aoc.json("run 2019 --part 1 --timeout 2 --jobs 4")
    assert done.statuses == ["timeout"] * 4
    for error in done.each("error"):
        assert_shows_the_spin(error)


@on_posix
def test_so_does_ctrl_c(aoc, python, either_start):
    aoc.day(SPIN, text=TEXT)
    with aoc.start(f"run 2019 1 --python {python}") as process:
        assert process.stderr.readline() == "spinning\n"
        process.send_signal(signal.SIGINT)
        report = process.stdout.read()
    assert process.returncode == 130 and "interrupted" in report
    assert_shows_the_spin(report)


def test_so_does_a_crash(aoc, python):
    aoc.day(SPIN.replace("limit += 0", "limit += 0; {}[odd, 5]"), text=TEXT)
    error = aoc.json("run 2019 1 --part 1 --python", python).error
    assert_shows_the_spin(error)
    assert "KeyError: (<Stubborn>, 5)" in error


@on_posix
@pytest.mark.parametrize(("call", "what"), [("sum(range(10**13))", "no answer"), ("ctypes.string_at(0)", "SIGSEGV")])
def test_a_day_that_is_stuck_or_killed_in_c_shows_its_lines(aoc, own_python, call, what):
    aoc.day(f"import ctypes\ndef deep(): return {call}\ndef part1(text): return deep()")
    error = aoc.json("run 2019 1 --part 1 --timeout 1").error
    assert what in error and "line 3, in part1" in error
    assert error.endswith(f"line 2, in deep\n    def deep(): return {call}")


def errors_of(aoc, days):
    for day, code in enumerate(days, 1):
        aoc.day(code, day, text=TEXT)
    return aoc.json("run 2019 --part 1").each("error")


def test_a_crash_names_the_line_of_the_input_that_it_has_in_hand(aoc):
    bodies = {
        "for line in lines:\n  a, b = line.split(',')\n  1 / (int(a) + 77)": "line 3 of the input: -77,5",
        "for line in lines:\n  a, b = line.split(',')": "line 4 of the input: (blank)",
        "i = 2\n while i:\n  row = lines[i]\n  {}[row]": "line 3 of the input: -77,5",
        "list(map(int, text.replace(',', ' ').split()))": "line 5 of the input: 8,x9",
        "for a in lines:\n  for b in lines: int(a[0]) + int(b[0])": "line 3 of the input: -77,5",
        "for line in lines: pass\n 1 / 0": "ZeroDivisionError: division by zero",  # `line` is left over
    }
    errors = errors_of(aoc, [f"def part1(text):\n lines = text.split('\\n')\n {body}" for body in bodies])
    assert [error.splitlines()[-1] for error in errors] == list(bodies.values())


def test_a_crash_in_a_comprehension_shows_its_variable_and_its_line(aoc):
    days = [
        "def part1(text):\n return [1 / (int(row[:-2]) + 77) for row in text.split()]",
        "def part1(text):\n row = 'other'\n with open(__file__): {row: 1 / 0 for row in ['-77,5']}",
        "rows = ['1,2', '-77,5']\n{1 / (int(row[:-2]) + 77) for row in rows}\ndef part1(text): pass",
    ]
    for _, error in zip(days, errors_of(aoc, days), strict=True):
        assert "row = '-77,5'" in error and error.endswith("line 3 of the input: -77,5")


def test_an_exception_from_a_comprehension_can_be_pickled_and_keeps_nothing_alive(aoc):
    aoc.day("""
        import gc, pickle, weakref
        def part1(text):
            class Local: pass
            alive = weakref.WeakSet(items := [Local()])
            try:
                [1 / 0 for item in items]
            except ZeroDivisionError as error:
                name = type(pickle.loads(pickle.dumps(error))).__name__
            del items
            gc.collect()
            return f"{name}-{len(alive)}"
    """)
    assert aoc.json("run 2019 1 --part 1").answers == ["ZeroDivisionError-0"]


def test_a_failed_parse_names_the_line_too(aoc):
    aoc.day("def row(line): return int(line)\ndef parse(text): return list(map(row, text.split()))", text="1\nx\n3\nx")
    error = aoc.json("run 2019 1").error
    assert error.startswith("cannot parse") and "where line = 'x'" in error
    assert error.endswith("line 2 of the input (the first of 2 that are alike): x")


def test_an_answer_of_the_wrong_type_is_shown(aoc):
    aoc.day("def part1(text): return (3, 'up')")
    assert "(3, 'up')" in aoc.json("run 2019 1").error


@pytest.mark.parametrize("ending", ["1 / 0", "import time; time.sleep(99)"])
def test_a_token_in_a_variable_is_not_shown_and_an_escape_stays_text(aoc, ending):
    aoc.log_in()
    aoc.day(f"def part1(text):\n token = 'session={ELF}'\n for row in text.split():\n  {ending}", text="\x1b[2J\nb")
    done = aoc("run 2019 1 --part 1 --timeout 1")
    assert "token = 'session=e1f0" in done.out and ELF[:20] not in done.out and "\x1b" not in done.text


@pytest.mark.parametrize(
    ("command", "ending"),
    [
        ("run 2019 1 --part 1 --json", "import time; time.sleep(99)"),
        ("run 2019 1", "1 / 0"),
        ("submit 2019 1", "1 / 0"),
        ("bench 2019 1", "1 / 0"),
    ],
)
def test_a_public_log_has_no_variable_and_no_line_of_the_input(aoc, site, command, ending):
    site.elf.text = "tinsel\nholly\n"
    aoc.log_in()
    aoc.day(f"def part1(text):\n for row in text.split():\n  {ending}", text=None)
    done = aoc(f"{command} --timeout 1", GITHUB_ACTIONS="true")
    assert done.code == 1 and "day01.py" in done.text and "tinsel" not in done.text
