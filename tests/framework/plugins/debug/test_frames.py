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


def test_a_timeout_shows_the_frames_and_their_variables(aoc, python, either_start):
    aoc.day(SPIN, text=TEXT)
    done = aoc.json("run 2019 1 --timeout 2 --python", python)
    assert done.statuses[0] == "timeout" and done.error.startswith("no answer in 2 s")
    assert_shows_the_spin(done.error)


@pytest.mark.parametrize(
    ("start", "settings"),
    [
        ("part1(input())", SCRIPT),
        ("import threading; threading.Thread(target=part1, args=[input()]).start()", SCRIPT),
        ("", '[[solvers]]\nfiles = "{year}/day{day}.py"\npart1 = "part1(text)"'),
    ],
)
def test_so_does_that_of_a_script_or_a_call(aoc, start, settings):
    aoc.write("inputs/2019/01.txt", TEXT)
    aoc.script(f"{SPIN}    {start}", settings=settings)
    assert_shows_the_spin(aoc.json("run 2019 1 --timeout 2").error)


@on_posix
def test_so_does_ctrl_c(aoc, python):
    aoc.day(SPIN, text=TEXT)
    with aoc.start(f"run 2019 1 --python {python}") as process:
        assert process.stderr.readline() == "spinning\n"
        process.send_signal(signal.SIGINT)
        report = process.stdout.read()
    assert process.returncode == 130 and "interrupted" in report
    assert_shows_the_spin(report)


def test_so_does_a_crash(aoc, python):
    aoc.day(SPIN.replace("limit += 0", "limit += 0; 1 / 0"), text=TEXT)
    assert_shows_the_spin(aoc.json("run 2019 1 --python", python).error)


@on_posix
@pytest.mark.parametrize(("call", "what"), [("sum(range(10**13))", "no answer"), ("ctypes.string_at(0)", "SIGSEGV")])
def test_a_day_that_is_stuck_or_killed_in_c_shows_its_lines(aoc, own_python, call, what):
    aoc.day(f"import ctypes\ndef deep(): return {call}\ndef part1(text): return deep()")
    error = aoc.json("run 2019 1 --timeout 2").error
    assert what in error and "line 3, in part1" in error
    assert error.endswith(f"line 2, in deep\n    def deep(): return {call}")


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("for line in lines:\n  a, b = line.split(',')\n  1 / (int(a) + 77)", "line 3 of the input: -77,5"),
        ("for line in lines:\n  a, b = line.split(',')", "line 4 of the input: (blank)"),
        ("i = 2\n while i:\n  row = lines[i]\n  i -= 1\n  {}[i]", "line 3 of the input: -77,5"),
        ("list(map(int, text.replace(',', ' ').split()))", "line 5 of the input: 8,x9"),
        ("for pair in [(1, 2), (3, 4)]:\n  1 / (pair[1] - 4)", "line 2 of the input: 3,4"),
        ("for a in lines:\n  for b in lines: int(a[0]) + int(b[0])", "'-'\nline 3 of the input: -77,5"),
        ("for a, b in zip(lines, lines[1:]): 1 / 0", "line 1 of the input: 1,2\nline 2 of the input: 3,4"),
        ("for row in lines:\n  last = row or last\n  p = row.split(',')\n  p[1]", "line 4 of the input: (blank)"),
        ("for line in lines: pass\n 1 / 0", None),  # `line` is left over
        ("for pair in [(5, 5)]: 1 / 0", None),
    ],
)
def test_a_crash_names_the_line_of_the_input_that_it_has_in_hand(aoc, body, expected):
    aoc.day(f"def part1(text):\n lines = text.split('\\n')\n {body}", text=TEXT)
    error = aoc.json("run 2019 1").error
    assert "Traceback" in error
    assert error.endswith(expected) if expected else "of the input" not in error


@pytest.mark.parametrize(
    "code",
    [
        "def part1(text):\n return [1 / (int(row[:-2]) + 77) for row in text.split()]",
        "def part1(text):\n row = 'other'\n with open(__file__): {row: 1 / 0 for row in ['-77,5']}",
        "rows = ['1,2', '-77,5']\n{1 / (int(row[:-2]) + 77) for row in rows}\ndef part1(text): pass",
    ],
)
def test_a_crash_in_a_comprehension_shows_its_variable_and_its_line(aoc, code):
    aoc.day(code, text=TEXT)
    error = aoc.json("run 2019 1").error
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


def test_a_value_in_the_exception_is_shown_without_its_repr_too(aoc, python):
    aoc.day(SPIN.replace("while True: limit += 0", "{}[odd, 5]"))
    assert aoc.json("run 2019 1 --timeout 20 --python", python).error.endswith("KeyError: (<Stubborn>, 5)")


def test_a_failed_parse_names_the_line_too(aoc):
    aoc.day("def row(line): return int(line)\ndef parse(text): return list(map(row, text.split()))", text="1\nx\n3\nx")
    error = aoc.json("run 2019 1").error
    assert error.startswith("cannot parse") and "where line = 'x'" in error
    assert error.endswith("line 2 of the input (the first of 2 that are alike): x")


def test_an_answer_of_the_wrong_type_is_shown(aoc):
    aoc.day("def part1(text): return (3, 'up')")
    assert "the answer is (3, 'up'), which has the type tuple" in aoc.json("run 2019 1").error


@pytest.mark.parametrize("ending", ["1 / 0", "while True: pass"])
def test_a_token_in_a_variable_is_not_shown_and_an_escape_stays_text(aoc, ending):
    aoc.log_in()
    aoc.day(f"def part1(text):\n token = 'session={ELF}'\n for row in text.split():\n  {ending}", text="\x1b[2J\nb")
    done = aoc("run 2019 1 --timeout 2")
    assert "token = 'session=e1f0" in done.out and ELF[:20] not in done.out and "\x1b" not in done.text


@pytest.mark.parametrize("command", ["run 2019 1", "run 2019 1 --json", "submit 2019 1", "bench 2019 1"])
@pytest.mark.parametrize("ending", ["1 / 0", "while True: pass"])
def test_a_public_log_has_no_variable_and_no_line_of_the_input(aoc, site, command, ending):
    site.elf.text = "tinsel\nholly\n"
    aoc.log_in()
    aoc.day(f"def part1(text):\n for row in text.split():\n  {ending}", text=None)
    done = aoc(f"{command} --timeout 1", GITHUB_ACTIONS="true")
    assert done.code == 1 and "day01.py" in done.text and "tinsel" not in done.text
