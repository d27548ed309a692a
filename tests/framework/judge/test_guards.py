"""What `aoc submit` holds back of a solver's answers."""

import os

import pexpect
import pytest

from tests.support.standin import GNOME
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


@pytest.mark.parametrize(("value", "why"), [(0, "unfinished"), (3, "the answer of example 1")])
def test_a_stubs_or_an_examples_answer_is_sent_only_by_hand(player, site, value, why):
    player.day(f"def part1(text): return {value}", text=None)
    player.write(EXAMPLES, "[[example]]\ninput = '1 2'\npart1 = 3")
    refused(player("submit --skip-examples"), site, why)
    player(f"submit 2019 1 --answer {value}")
    assert site.posts == [(1, str(value))]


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
    refused(player("submit"), site, "account is no longer" if what == "account" else "was saved after")


def test_so_is_a_save_during_a_cooldown(player, site):
    player.write(player.aocd / "aoc-framework/attempts/github.elf.7.json", '{"until": 2000000003.0, "wait": 60}')
    player.set_clock(2e9)
    with player.start("submit 2019 1 --wait") as process:
        assert any("Waiting" in line for line in process.stderr)
        os.utime(player.day(SUMS, text=None))
        assert "was saved after" in process.stderr.read() and site.posts == []


def test_a_guessed_example_that_never_ends_only_warns(player, site):
    player.day("def part1(text):\n    while text == '0': pass\n    return 10", text=None)
    player.write(EXAMPLES, "[[example]]\ninput = '0'\npart1 = 1\nguess = true")
    done = player("submit")
    assert (done.code, site.posts) == (0, [(1, "10")]) and "only a guess" in done.err


def test_submit_runs_the_day_again_after_a_run(player, site):
    helper = player.write("helper.py", "n = 9")
    player.day("import runpy\ndef part1(text): return runpy.run_path('helper.py')['n']", text=None)
    assert player.json("run").answers[0] == "9"
    helper.write_text("n = 10")
    assert (player("submit").code, site.posts) == (0, [(1, "10")])
