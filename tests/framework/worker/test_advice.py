"""What a beginner is told of a day that gives no answer."""

import pytest

from framework.solvers.days import PART, TEMPLATE

UNTOUCHED = TEMPLATE + PART.format(1) + PART.format(2)


@pytest.mark.parametrize(
    ("code", "facts"),
    [
        ("def show(n): print(n)\ndef part1(text): show(34)", ["printed", "part1", "`return`"]),
        ("def solve(text): print(34)", ["printed", "solve", "`return`"]),
        (f"{UNTOUCHED}print(34)", ["printed", "part1", "`return`"]),
        ("def part1(text): total = len(text)", ["part1", "None", "`return"]),
        ("def prat1(text): return 1\ndef part2(text): pass", ["part1", "prat1"]),
    ],
)
def test_a_part_with_no_answer_has_a_note(aoc, code, facts):
    done = aoc.run_day(code)
    assert (done.code, done.statuses, done.answers) == (0, ["unsolved"] * 2, [None, None])
    first, second = done.each("note")
    assert all(fact in first for fact in facts) and second is None


@pytest.mark.parametrize("line", ["run 2019 1", "run 2019"])
def test_the_report_shows_the_note(aoc, line):
    aoc.day("def part1(text): return 1\ndef part_2(text): return 2")
    assert "part_2" in aoc(line).out


def test_a_public_log_does_not_show_what_was_printed(aoc):
    aoc.day("def part1(text): print(777001)")
    assert "777001" not in aoc("run 2019 1", GITHUB_ACTIONS="true").text


@pytest.mark.parametrize(
    "code",
    [
        UNTOUCHED,
        UNTOUCHED.replace("    return text", "    print(text)\n    return text"),
        '"""Nothing yet"""\nimport re\nNUMBER = re.compile("1")',
        "print('debug')\ndef part1(text): print('debug'); return 1\ndef part2(text): return None",
        "def part1(text): return 1\nif __name__ == '__main__': print(part1(open('input.txt').read()))",
        "def part1(text): return 1\ndef walk(): pass\ndef step2(): pass\ndef part2_old(text): pass",
        "def solve(text): print('debug'); return 1, None",
        "def part1(text): ...\ndef part2(text):\n    'To do.'\n    pass\n    ...",
    ],
)
def test_a_part_that_is_not_written_yet_is_quietly_unsolved(aoc, code):
    done = aoc.run_day(code)
    assert (done.code, done.statuses[1]) == (0, "unsolved")
    assert done.each("note") == done.each("error") == [None, None]


@pytest.mark.parametrize(
    ("code", "fact"),
    [
        ("def part_one(text): pass\ndef part_two(text): pass", "part_one, part_two"),
        ("class Solution:\n    def part1(self): pass", "Solution"),
        ("def parse(text): text.split()\ndef part1(n): return len(n)", "parse returned None"),
        ("def part1(): return 1", "one argument"),
        ("part1 = 3\nprint(part1)", "def part1(data):"),
    ],
)
def test_an_error_states_what_the_day_has_and_what_aoc_needs(aoc, code, fact):
    done = aoc.run_day(code)
    assert (done.code, done.statuses[0]) == (1, "error") and fact in done.error


@pytest.mark.parametrize(
    "code",
    [
        "print(34)",
        "print(len(open('input.txt').read()))",
        "print(input())",
        "def main(): print(34)\nif __name__ == '__main__': main()",
        "def part1(text): return open('input.txt').read()",
    ],
)
def test_a_script_is_told_how_to_become_a_day(aoc, code):
    done = aoc.run_day(code)
    assert (done.code, done.statuses[0]) == (1, "error")
    assert "def part1(text):" in done.error and "`aoc init`" in done.error


def test_a_script_can_be_kept_as_the_advice_says(aoc):
    aoc("new 2019 1")
    aoc.day("print('Part 1:', len(open('input.txt').read().split()))").replace(aoc.write("2019/day01.py"))
    assert aoc("init").code == 0 and aoc.json("run 2019 1").answers[0] == "4"


@pytest.mark.parametrize("read", ["input()", "open(0).read()", "sys.stdin.read()", "list(sys.stdin)"])
def test_a_day_that_waits_on_the_keyboard_is_told_where_its_input_is(aoc, read):
    aoc.day(f"import sys\ndef part1(text): return len({read})")
    with aoc.terminal("run 2019 1") as terminal:
        terminal.expect_exact("reading stdin")
        terminal.expect_exact("one argument")


def test_only_the_first_input_with_no_prompt_is_warned(aoc):
    aoc.day("def part1(text):\n    breakpoint()\n    return input('Name? ') + input() + input()")
    with aoc.terminal("run 2019 1") as terminal:
        for prompt, reply in [("(Pdb) ", "c"), ("Name? ", "a"), ("reading stdin", "b\nc"), ("abc", "")]:
            terminal.expect_exact(prompt)
            assert "reading stdin" not in terminal.before
            terminal.sendline(reply)


def test_another_type_error_gets_no_advice(aoc):
    assert "one argument" not in aoc.run_day("import sys\ndef part1(text): sys.stdout.write(5)").error


def test_the_advice_survives_helpers_that_hide_the_standard_library(aoc):
    aoc.write("difflib.py")
    assert aoc.run_day("def part1(text): return 1\ndef other(): pass").statuses == ["unverified", "unsolved"]


def test_a_run_that_succeeds_imports_no_search_for_names(aoc):
    aoc.day(UNTOUCHED)
    done = aoc("run 2019 1", PYTHONPROFILEIMPORTTIME="1")
    assert done.code == 0 and "framework.inputs.plan" in done.err
    assert "suggestions" not in done.err and "difflib" not in done.err


def test_a_day_may_wrap_the_method_that_prints(aoc):
    code = """
        import sys
        def part1(text):
            write = sys.stdout.write
            sys.stdout.write = lambda text: write(text.upper())
            print("loud")
            return 1
    """
    done = aoc.run_day(code)
    assert done.answers[0] == "1" and "LOUD" in done.err
