"""What `aoc submit` refuses of a solver's answers, and what it asks about."""

import json
import os
from pathlib import Path

import pexpect
import pytest

from tests.support.standin import DROP, GNOME
from tests.support.user import SUMS, refused

EXAMPLES = "days/y2019/day01.toml"


@pytest.mark.parametrize("text", ["inf", "None", "nan", "<Grid object at 0x7f00>", "[1, 2]", "10.5", "not done yet"])
def test_what_is_no_value_is_not_sent(player, site, text):
    player.day(f"def part1(text): return {text!r}", text=None)
    refused(player("submit"), site, "not a whole number or a word")
    refused(player("submit 2019 1 --answer", text), site, "not a whole number or a word")


@pytest.mark.parametrize(
    ("text", "sent"), [("np.int64(10)", "10"), ("10.0", "10"), ("4,6,3,5", "4,6,3,5"), ("007", "007")]
)
def test_the_plain_value_is(player, site, text, sent):
    player.day(f"def part1(text): return {text!r}", text=None)
    player("submit")
    assert site.posts == [(1, sent)]


TOTAL = "n = sum(map(int, open(0)))\n"
EXAMPLE = "[[example]]\ninput = '1'\npart1 = {}\n"
DOUBTS = {  # a script, the other files, the value and the doubt
    "a count before the answer": (TOTAL + "print(2)\nprint(n)", {}, "2", "does not name it"),
    "a lone number": (TOTAL + "print(n)", {}, "10", "does not name it"),
    "an example that is read in another way": (
        TOTAL + "print('Total:', n)\nif n > 1: print('Lines:', 4)\nif n > 1: print('Bytes:', 8)",
        {"2019/day01.toml": EXAMPLE.format(1)},
        "8",
        "does not name it",
    ),
    "a second label": (TOTAL + "print('Part 1: 6 (example)\\nPart 1 real:', n)", {}, "6", "Part 1 real: 10"),
    "a value that the page stresses": (TOTAL + "print('Part 1:', n - 3)", {}, "7", "page stresses"),
    "levels and a total": (TOTAL + "print('Level 1: 5\\nLevel 2: 7\\nTotal:', n)", {}, "10", "does not name it"),
    "a variable": (TOTAL + "print(f'total={n}')", {}, "10", "does not name it"),
    "a sentence": (TOTAL + "print('Part 1: loaded 1000 lines')", {}, "1000", "does not name it"),
    "a failed assert": (TOTAL + "print('Part 1:', n)\nassert n == 7", {}, "10", "ended in an error"),
    "a bare value and a failed assert": (TOTAL + "print(n)\nassert n == 7", {}, "10", "ended in an error"),
    "zero": (TOTAL + "print(n - n)", {}, "0", "it is zero"),
    "negative": (TOTAL + "print(-n)", {}, "-10", "it is negative"),
    "an overflow": (TOTAL + "import numpy\nprint(numpy.uint8(n) * numpy.uint8(30))", {}, "44", "an overflow"),
    "a word": (TOTAL + "print('Part 1: later')", {}, "later", "not a whole number"),
    "a failing example": (TOTAL + "print(n)", {"2019/day01.toml": EXAMPLE.format(2)}, "10", "example 1 fails"),
    "a page's example": (
        TOTAL + "print(n)",
        {"2019/day01.page.toml": EXAMPLE.format(2) + "guess = true"},
        "10",
        "a guess from the page, fails",
    ),
    "an example's answer": (TOTAL + "print(3)", {"2019/day01.toml": EXAMPLE.format(3)}, "3", "the answer of example 1"),
    "an edited input": (TOTAL + "print(n)", {"inputs/2019/01.txt": "1\n2\n3\n5\n"}, "10", "different input"),
    "a sample file": (
        "lines = open('input.txt')\nlines = open('sample.txt')\nprint(sum(map(int, lines)))",
        {"2019/sample.txt": "2\n"},
        "2",
        "2019/sample.txt",
    ),
}


def write_doubtful(aoc, case):
    code, files, value, doubt = DOUBTS[case]
    aoc.log_in()
    aoc.script(code)
    for name, text in files.items():
        aoc.write(name, text)
    return value, doubt


@pytest.mark.parametrize("case", DOUBTS)
def test_a_doubtful_answer_is_held_back(aoc, site, case):
    value, doubt = write_doubtful(aoc, case)
    done = aoc("submit")
    refused(done, site, f"{value} may be a mistake")
    assert doubt in done.err


@pytest.mark.parametrize("case", ["a lone number", "a failed assert", "zero", "an edited input"])
def test_yes_sends_it_and_still_names_the_doubt(aoc, site, case):
    value, doubt = write_doubtful(aoc, case)
    assert doubt in aoc("submit --yes").err and site.posts == [(1, value)]


def test_in_a_terminal_it_asks(player, site):
    player.day("def part1(text): return -4", text=None)
    for reply, posts in (("", []), ("n", []), ("y", [(1, "-4")])):
        terminal = player.terminal("submit")
        terminal.expect_exact("it is negative")
        terminal.expect_exact("Send -4? [y/N]")
        terminal.sendline(reply)
        terminal.expect(pexpect.EOF)
        assert site.posts == posts


def test_a_y_that_is_typed_before_the_question_does_not_count(player, site):
    player.day("import time\ndef part1(text):\n    print('busy')\n    time.sleep(1)\n    return -4", text=None)
    terminal = player.terminal("submit")
    terminal.expect_exact("busy")
    terminal.sendline("y")
    terminal.expect_exact("Send -4? [y/N]")
    terminal.sendline("n")
    terminal.expect_exact("Nothing was sent")
    assert site.posts == []


def test_the_api_has_the_same_doubts(player, site):
    player.day("def part1(text): return 0", text=None)
    code = "from framework import Session\nSession().submit(2019, 1{})"
    player.write("send.py", f"try: exec({code.format('')!r})\nexcept Exception as error: print(error)")
    assert "it is zero" in player.python("send.py").out and site.posts == []
    player.python("-c", code.format(", yes=True"))
    assert site.posts == [(1, "0")]


def test_evidence_settles_a_doubt(aoc, site):
    aoc.log_in()
    site.elf.stars[2019, 1] = 1
    aoc.script(TOTAL + "print(n)\nprint(24)")
    aoc.write("inputs/2019/01.txt", "1 \n2\n3\n4")
    assert (aoc("submit").code, site.posts) == (0, [(2, "24")])
    aoc.script("print('Part 1:', 'x' * len(input()))", "2019/day02.py")
    aoc.write("2019/day02.toml", "[[example]]\ninput = '123'\npart1 = 'xxx'")
    aoc("submit 2019 2")
    assert site.posts[1:] == [(1, "x")]


@pytest.mark.parametrize(
    "code", ["print(n)", "print(n, 5)", "print('Total:', n)", "print('Part 1:', n, '\\nPart 1 took 3 ms')"]
)
def test_an_example_that_is_read_in_the_same_way_is_evidence(aoc, site, code):
    aoc.log_in()
    aoc.script(TOTAL + code)
    refused(aoc("submit"), site, "10 may be a mistake")
    aoc.write("2019/day01.toml", EXAMPLE.format(1))
    assert (aoc("submit").code, site.posts) == (0, [(1, "10")])


def test_the_second_of_two_values_is_sent_if_the_first_is_part_1s_answer(aoc, site):
    aoc.log_in()
    site.elf.stars[2019, 1] = 1
    for code in ("print(n + 1, 24)", "print('Sum', n, '\\ntook 3 ms')", "print('Sum', n, '\\nsaw 5\\nProduct 24')"):
        aoc.script(TOTAL + code)
        refused(aoc("submit"), site, "does not name it")
    aoc.script(TOTAL + "print('Sum', n, '\\nProduct 24')")
    assert (aoc("submit").code, site.posts) == (0, [(2, "24")])


def test_a_notebook_cells_value_is_asked_about(aoc, site):
    aoc.log_in()
    cell = {"cell_type": "code", "source": [TOTAL + "n"]}
    aoc.script(json.dumps({"cells": [cell]}), "2019/1.ipynb", "scripts = '{year}/{day}.ipynb'")
    refused(aoc("submit"), site, "does not name it")


def test_a_days_answer_that_the_page_stresses_is_asked_about(player, site):
    player.day("def part1(text): return 7", text=None)
    refused(player("submit"), site, "page stresses")


def test_a_float_that_is_nearly_whole_gets_no_advice_to_round_down(player):
    player.day("def part1(text): return 39.99999999999999", text=None)
    error = player.json("run").error
    assert "39.99999999999999, which is not a whole number" in error and "//" not in error


def test_a_typed_answer_has_no_doubt_and_yes_overrides_no_refusal(player, site):
    player.write(EXAMPLES, EXAMPLE.format(0))
    player.write("inputs/2019/01.txt", "5\n")
    player("submit 2019 1 --answer 0")
    assert site.posts == [(1, "0")]
    refused(player("submit --yes"), site, "cooldown", posts=1)


def test_an_answer_whose_verdict_never_came_is_remembered_past_other_attempts(player, site):
    site.faults["POST /2019/day/1/answer"] = [DROP]
    player("submit 2019 1 --answer 12")
    assert player("submit 2019 2 --answer 10").code == 0
    refused(player("submit 2019 1 --answer 12"), site, "its verdict never arrived", posts=2)


def test_so_is_one_in_a_stored_record_of_version_3(player, site):
    fixture = Path(__file__).parent / "attempt-version-3.json"
    player.write(player.aocd / "aoc-framework/attempts/github.elf.7.json", fixture.read_text())
    refused(player("submit 2019 1 --answer 12"), site, "its verdict never arrived")


def test_the_file_of_a_won_part_sends_nothing(aoc, site):
    aoc.log_in()
    site.elf.stars[2019, 1] = 1
    aoc.script(TOTAL + "print(n)", "2019/day1/part1.py", "scripts = '{year}/day{day}/part{part}.py'")
    aoc.write("2019/day1/part2.py", TOTAL + "print('Part 2:', 24)")
    refused(aoc("submit 2019/day1/part1.py --yes"), site, "part 1 of 2019 day 1 is already won")
    assert "is for part 1" in aoc("submit 2019/day1/part1.py --part 2").err
    assert (aoc("submit 2019/day1/part2.py").code, site.posts) == (0, [(2, "24")])


def test_an_answer_with_no_date_is_asked_about_or_refused(player, site):
    done = player("submit --answer 10")
    assert (done.code, site.requests) == (2, []) and "aoc submit 2019 1 --answer" in done.err
    for reply, posts in (("", []), ("y", [(1, "10")])):
        terminal = player.terminal("submit --answer 10")
        terminal.expect_exact("Send 10 to 2019 day 1? [y/N]")
        terminal.sendline(reply)
        terminal.expect(pexpect.EOF)
        assert site.posts == posts


@pytest.mark.parametrize("when", ["1 2", "1\n2\n3\n4"], ids=["example", "input"])
@pytest.mark.parametrize("what", ["day", "helper", "account"])
def test_a_change_between_the_example_and_the_sending_is_noticed(player, site, when, what):
    files = {"day": player.folder / "days/y2019/day01.py", "helper": player.write("days/lib.py", "n = 1")}
    change = f"open({str(files.get(what, player.aocd / 'token'))!r}, {'w' if what == 'account' else 'a'!r})"
    change += f".write({GNOME if what == 'account' else ' '!r})"
    player.day(
        f"import days.lib\ndef part1(t):\n    if t == {when!r}: {change}\n    return sum(map(int, t.split()))",
        text=None,
    )
    player.write(EXAMPLES, "[[example]]\ninput = '1 2'\npart1 = 3")
    refused(player("submit"), site, "no longer logged in" if what == "account" else "was saved after")


def test_so_is_a_save_during_a_cooldown(player, site):
    player.write(player.aocd / "aoc-framework/attempts/github.elf.7.json", '{"until": 2000000003.0, "wait": 60}')
    player.set_clock(2e9)
    with player.start("submit 2019 1 --wait") as process:
        assert any("Waiting" in line for line in process.stderr)
        os.utime(player.day(SUMS, text=None))
        assert "was saved after" in process.stderr.read() and site.posts == []


def test_a_guessed_example_that_never_ends_is_a_doubt(player, site):
    player.day("def part1(text):\n    if text == '0': __import__('time').sleep(60)\n    return 10", text=None)
    player.write(EXAMPLES, "[[example]]\ninput = '0'\npart1 = 1\nguess = true")
    refused(player("submit"), site, "did not finish")


def test_submit_runs_the_day_again_after_a_run(player, site):
    helper = player.write("helper.py", "n = 9")
    player.day("import runpy\ndef part1(text): return runpy.run_path('helper.py')['n']", text=None)
    assert player.json("run").answers[0] == "9"
    helper.write_text("n = 10")
    assert (player("submit").code, site.posts) == (0, [(1, "10")])
