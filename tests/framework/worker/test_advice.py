"""What a beginner is told of a day that gives no answer."""

import subprocess

import pytest

from framework.solvers.days import PART, TEMPLATE

UNTOUCHED = TEMPLATE + PART.format(1) + PART.format(2)
SCRIPT = "days/y2019/day01.py is a script: it has no function part1."


@pytest.mark.parametrize(
    ("code", "note"),
    [
        ("def part1(text): print('working'); print(34)", "part1 printed `34`, but returned nothing."),
        ("def part1(text): return print(34, end='')", "part1 printed `34`, but returned nothing."),
        ("def show(n): print(n)\ndef part1(text): show(34)", "part1 printed `34`, but returned nothing."),
        ("def solve(text): print(34)", "solve printed `34`, but returned nothing."),
        ("def part1(text): print('x' * 9000)", f"part1 printed `{'x' * 40}...`, but returned nothing."),
        (f"{UNTOUCHED}print(34)", "The file printed `34`, but part1 returned nothing."),
    ],
)
def test_a_printed_answer_is_quoted(aoc, python, code, note):
    done = aoc.run_day(code.replace(" | None", ""), "--python", python)
    assert (done.code, done.statuses, done.answers) == (0, ["unsolved"] * 2, [None, None])
    first, second = done.each("note")
    assert first.startswith(note) and "return" in first.split("\n")[1] and second is None


@pytest.mark.parametrize("line", ["run 2019 1", "run 2019"])
def test_the_report_shows_the_advice(aoc, line):
    aoc.day("def part1(text): return 1\ndef part2(text): print(34)")
    assert "part2 printed `34`, but returned nothing.\n    To give an answer, use `return`" in aoc(line).out


def test_a_public_log_does_not_quote_it(aoc):
    aoc.day("def part1(text): print(777001)")
    assert "777001" not in aoc("run 2019 1", GITHUB_ACTIONS="true").text


@pytest.mark.parametrize(
    "code",
    [
        UNTOUCHED,
        UNTOUCHED.replace("    return text", "    print(text)\n    return text"),
        '"""Nothing yet"""\nimport re\nNUMBER = re.compile("1")',
        "def part1(text): print('debug'); return 1\ndef part2(text): return None",
        "print('debug')\ndef part1(text): return 1\ndef part2(text): return None",
        "def part1(text): return 1\nif __name__ == '__main__': print(part1(open('input.txt').read()))",
        "def path2(): return 1\ndef walk(): return [path2() for _ in 'a'][0]\ndef part1(text): return walk()",
        "def part1(text): return 1\ndef parts(): pass\ndef step2(): pass\ndef part2_old(text): pass",
        "def solve(text): print('debug'); return 1, None",
        "def part1(text): ...\ndef part2(text):\n    'To do.'\n    pass\n    ...",
        "def part1(text):\n    total = len(text)\n    return None",
    ],
)
def test_a_part_that_is_not_written_yet_is_quietly_unsolved(aoc, code):
    done = aoc.run_day(code)
    assert (done.code, done.statuses[1]) == (0, "unsolved")
    assert done.each("note") == done.each("error") == [None, None]


@pytest.mark.parametrize(
    ("code", "statuses", "message"),
    [
        ("def prat1(text): return 1", ["error", "unsolved"], "Rename prat1 to part1."),
        ("def partl(text): return 1\ndef part2(text): pass", ["error", "unsolved"], "Rename partl to part1."),
        ("def part1(text): return 1\ndef prt2(text): pass", ["unverified", "error"], "Rename prt2 to part2."),
        ("def part1(text): return 1\ndef solve_p2(text): pass", ["unverified", "error"], "Rename solve_p2 to part2."),
        ("def part1(t): return 1\ndef part_2(t): pass\ndef walk(): pass", ["unverified", "error"], "Found part_2, but"),
        ("def part_one(text): pass\ndef part_two(text): pass", ["error", "error"], "Rename part_one to part1."),
        ("class Solution:\n    def part1(self): pass", ["error", "error"], "Found Solution, but no part1 or part2."),
        ("def prase(text): return 1\ndef part1(n): return n + 1", ["error", "unsolved"], "Rename prase to parse."),
        ("def parse_input(text): return 1\ndef part1(n): return n + 1", ["error", "unsolved"], "Rename parse_input"),
        ("def parse(text): text.split()\ndef part1(n): return len(n)", ["error", "unsolved"], "parse returned nothing"),
        ("def part1(): return 1", ["error", "unsolved"], "takes one argument"),
        ("def part1(text): open('input.txt')", ["error", "unsolved"], "A day does not open its input."),
        (f"{UNTOUCHED}open('input.txt')", ["error", "error"], "A day does not open its input."),
        ("def part1(text): return input()", ["error", "unsolved"], "The input is not on stdin."),
        ("part1 = 3\nprint(part1)", ["error", "error"], "below `def part1(data):`"),
    ],
)
def test_a_mistake_is_named(aoc, code, statuses, message):
    done = aoc.run_day(code)
    assert (done.code, done.statuses) == (1, statuses) and message in done.error


@pytest.mark.parametrize(
    "code",
    [
        "print(34)",
        "print(len(open('input.txt').read()))",
        "part1 = 0\nfor line in open('input.txt'): part1 += 1\nprint(part1)",
        "print(input())",
        "def main(): print(34)\nif __name__ == '__main__': main()",
    ],
)
def test_a_script_is_told_how_to_become_a_day(aoc, code):
    done = aoc.run_day(code)
    assert (done.code, done.statuses) == (1, ["error", "error"])
    assert SCRIPT in done.error and "def part1(text):" in done.error


def test_a_script_that_waits_on_a_pipe_is_stopped(aoc):
    aoc.day("print(len(open(0).read()))")
    with aoc.start("run 2019 1", stdin=subprocess.PIPE) as process:
        assert process.wait(20) == 1 and SCRIPT in process.stdout.read()


@pytest.mark.parametrize("read", ["input()", "open(0).read()"])
def test_a_script_that_waits_on_the_keyboard_is_stopped(aoc, read):
    aoc.day(f"print({read})")
    with aoc.terminal("run 2019 1") as terminal:
        terminal.expect_exact(SCRIPT)


@pytest.mark.parametrize("read", ["input()", "sys.stdin.read()", "list(sys.stdin)", "sys.stdin.readlines()"])
def test_a_part_that_reads_all_of_the_keyboard_is_warned(aoc, read):
    aoc.day(f"import sys\ndef part1(text): return len({read})")
    with aoc.terminal("run 2019 1") as terminal:
        terminal.expect_exact("The puzzle's input is not on stdin")


def test_another_type_error_gets_no_advice(aoc):
    assert "argument, as in" not in aoc.run_day("import sys\ndef part1(text): sys.stdout.write(5)").error


def test_a_day_that_is_slow_to_import_is_no_script(aoc):
    aoc.write("days/lib.py", "def solve(text): return 1, 2")
    assert aoc.run_day("import time\nfrom days.lib import *\ntime.sleep(0.7)").answers == ["1", "2"]


def test_the_advice_survives_helpers_that_hide_the_standard_library(aoc):
    aoc.write("difflib.py")
    assert aoc.run_day("def part1(text): return 1\ndef other(): pass").statuses == ["unverified", "unsolved"]


def test_a_script_can_be_kept_as_the_advice_says(aoc):
    aoc("new 2019 1")
    aoc.day("print('Part 1:', len(open('input.txt').read().split()))")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '5 6'\npart1 = 2")
    aoc.write("days/y2019/day01.page.toml")  # which git would see in another folder
    advice = "move it to 2019/day01.py, beside the folder days/.\nMove day01.toml with it. Then run `aoc init`."
    assert advice in aoc.json("run 2019 1").error
    for name in ("day01.py", "day01.toml"):
        (aoc.folder / "days/y2019" / name).replace(aoc.write(f"2019/{name}"))
    assert aoc("init").code == 0 and aoc.json("run 2019 1").answers[0] == "4"
    assert aoc.json("run 2019 1 --example").statuses[0] == "correct"


@pytest.mark.parametrize(
    "code",
    [
        "import sys\ndef part1(text): return 1\ndef part2(text): return str([*sys.modules])",
        "def parse_input(text): return 1\ndef part1(text): return parse_input(text)\ndef part2(text): return None",
        UNTOUCHED,
    ],
)
def test_a_run_that_succeeds_imports_none_of_this(aoc, code):
    aoc.day(code)
    done = aoc("run 2019 1", PYTHONPROFILEIMPORTTIME="1")
    assert done.code == 0 and "framework.inputs.plan" in done.err
    assert not any(name in done.text for name in ("mistakes", "inputs.missing", "suggestions", "difflib"))


@pytest.mark.parametrize("body", ["total = len(text)", "text * 2", "def size(): return len(text)\n    size()"])
def test_a_part_with_no_return_is_told_so(aoc, python, body):
    done = aoc.run_day(f"def part1(text):\n    {body}", "--python", python)
    assert (done.code, done.statuses[0]) == (0, "unsolved") and "part1 has no `return`" in done.each("note")[0]


@pytest.mark.parametrize("line", ["run 2019 1", "run 2019"])
@pytest.mark.parametrize(("parser", "part"), [("parse_input", "part1"), ("prase", "part1"), ("read_input", "solve")])
def test_an_unused_parser_is_named_beside_the_answer(aoc, line, parser, part):
    aoc.day(f"def {parser}(text): return text.split()\ndef {part}(lines): return len(lines)")
    done = aoc(line)
    assert done.code == 0 and f"Rename {parser} to parse." in done.out


@pytest.mark.parametrize(
    "code",
    [
        "def parse_line(line): pass\ndef part1(text): return 1",
        "def parse_all(text): return 1\ndef size(text): return parse_all(text)\ndef part1(text): return size(text)",
        "def parse_all(text): return 1\nclass A:\n    def f(self): parse_all('')\ndef part1(text): return 1",
        "def read_input(name): return open(name).read()\ndef part1(text): return 1",
        "def parse_input(text): pass\ndef part1(text): return 10",
    ],
)
def test_a_helper_or_a_right_answer_gets_no_advice_on_parse(aoc, code):
    aoc.day(code, text=None)
    aoc.cached(2019, 1, "1\n", 10)
    assert "Rename" not in aoc("run 2019 1").out


def test_only_the_first_input_with_no_prompt_is_warned(aoc):
    aoc.day("def part1(text):\n    breakpoint()\n    return input('Name? ') + input() + input()")
    with aoc.terminal("run 2019 1") as terminal:
        for prompt, reply in [("(Pdb) ", "c"), ("Name? ", "a"), ("reading stdin", "b\nc"), ("abc", "")]:
            terminal.expect_exact(prompt)
            assert "reading stdin" not in terminal.before
            terminal.sendline(reply)
