import json
import os
import signal
import threading
import time
import tomllib
from pathlib import Path

import pytest

from framework.plugins.aocd.attempts import Reply, understand
from tests.support import bingo
from tests.support.standin import DROP, DROP_AFTER, ELF, STALL, WRONG_LEVEL, Raw, answer_page
from tests.support.user import CHECKOUT, SUMS, eventually, refused

INPUT, PAGE, POST = "GET /2019/day/1/input", "GET /2019/day/1", "POST /2019/day/1/answer"
EXAMPLES = "days/y2019/day01.toml"


def test_a_whole_day(aoc, site):
    def step(line, code, said, *requests, **options):
        site.requests.clear()
        done = aoc(line, **options)
        assert (done.code, site.requests) == (code, list(requests)) and said in done.text, done

    step("login", 0, "github.elf.7", "GET /settings", stdin=ELF)
    step("new 2019 1", 0, "Created", INPUT, PAGE)
    step("read", 0, "Sleigh Sums", PAGE)
    aoc.day("def part1(text): return 99", text=None)
    step("submit", 1, "99 is too high", PAGE, POST)
    step("run", 1, "the site refused 99 as too high")
    aoc.day(SUMS, text=None)
    step("submit", 1, "cooldown has")
    aoc.set_clock(time.time() + 59)
    step("submit --wait", 0, "Right! Part 1", PAGE, POST, PAGE)
    step("read", 0, "Part Two")
    step(
        "submit --skip-examples",
        0,
        "Account: github.elf.7\nPuzzle:  2019 day 1, part 2\nSolver:  default\nAnswer:  24",
        PAGE,
        POST,
    )
    step("submit", 1, "already won")
    step("leaderboard 7 --year 2019", 0, "Leaderboard 7", "GET /2019/leaderboard/private/view/7.json")
    assert aoc.json("run").statuses == ["correct", "correct"]
    assert site.posts == [(1, "99"), (1, "10"), (2, "24")]


def test_the_accounts_input_is_used_and_never_a_file(player, site):
    player.write("inputs/2019/01.txt", "5\n")
    assert (player("submit --yes").code, site.posts) == (0, [(1, "10")])


@pytest.mark.parametrize("toml", ["[[example]]\ninput='1 2'\npart1=4", "[[example]]\ninput='x'\npart1=4", "oops"])
def test_a_failing_example_stops_it_unless_skipped(player, site, toml):
    player.write(EXAMPLES, toml)
    refused(player("submit"), site, "examples cannot be read" if toml == "oops" else "example 1 fails")
    assert player("submit --skip-examples").code == 0


def test_the_other_parts_example_does_not(player, site):
    player.write(EXAMPLES, "[[example]]\ninput='1 2'\npart1=3\npart2=99")
    assert (player("submit").code, site.posts) == (0, [(1, "10")])


@pytest.mark.parametrize(
    ("value", "why"),
    [
        ("None", "unsolved"),
        ("1 / 0", "failed"),
        ("True", "failed"),
        ("' '", "blank"),
        ("'a\\nb'", "several lines"),
        ("'#.\\n.#'", "picture"),
    ],
)
def test_what_is_no_answer_is_not_sent(player, site, value, why):
    player.day(f"def part1(text): return {value}", text=None)
    refused(player("submit"), site, why)


@pytest.mark.parametrize(("answer", "why"), [("", "blank"), ("1\n2", "several lines"), ("\x1b[A", "control")])
def test_nor_is_it_when_given_by_hand(player, site, answer, why):
    refused(player("submit 2019 1 --answer", answer), site, why)


def test_part_2_waits_for_part_1(player, site):
    refused(player("submit --part 2"), site, "part 1 is still open")


def test_a_star_won_in_a_browser_counts(player, site):
    site.elf.stars[2019, 1] = 1
    refused(player("submit --part 1"), site, "already won")
    assert (player("submit").code, site.posts) == (0, [(2, "24")])


def test_an_answer_meant_for_part_1_goes_to_part_2_only_by_name(player, site):
    site.elf.stars[2019, 1] = 1
    refused(player("submit 2019 1 --answer 10"), site, "10 has already won part 1")
    player.day(SUMS.replace("math.prod", "sum"), text=None)
    refused(player("submit"), site, "part 1's answer")
    assert "part 1's answer" not in player("submit --part 2").err  # but the page stresses 10
    player("submit 2019 1 --part 2 --answer 10")
    assert site.posts == [(2, "10")]


def test_earlier_replies_are_remembered(player, site):
    for minutes, answer in enumerate(["20", "5", "abc"]):
        player.set_clock(time.time() + 61 * minutes)
        assert "Wrong" in player("submit 2019 1 --answer", answer).out
    refused(player("submit"), site, "cooldown", posts=3)
    player.set_clock(time.time() + 1000)
    for answer, why in [("20", "refused 20"), ("21", "20 is too high"), ("-5", "5 is too low"), ("abc", "refused abc")]:
        refused(player("submit 2019 1 --answer", answer), site, why, posts=3)
    assert player("submit").code == 0


def test_a_damaged_log_stops_submit_but_not_run(player, site):
    player.write(player.cache / "2019_01_post.json", "[{")
    assert "delete it" in player("submit").err and site.posts == []
    assert player("run").code == 0


@pytest.mark.parametrize("where", [None, CHECKOUT])
def test_a_shipped_day_wins_no_star_unless_named(aoc, site, where):
    aoc.log_in()
    site.elf.text = bingo.game()
    refused(aoc("submit 2021 4", cwd=where), site, "no solver of your own")
    assert "Solver:  marking" in aoc("submit 2021 4 --solver marking", cwd=where).out and len(site.posts) == 1


def test_with_no_date_it_is_the_solver_that_run_chooses(player, site):
    os.utime(player.write("days/y2019/day01_fast.py", "def part1(text): return 10"), (2e9, 2e9))
    assert "Solver:  fast" in player("submit").out


def test_the_sites_own_cooldown_is_remembered_and_not_waited_out(player, site):
    site.faults[POST] = answer_page("You gave an answer too recently.  You have 2m 16s left to wait.")
    done = player("submit --wait")
    assert done.code == 1 and "2 min 16 s" in done.out
    refused(player("submit"), site, "cooldown has 2 min", posts=1)


@pytest.mark.parametrize(
    "reply",
    [
        DROP,
        Raw(503),
        Raw(307, headers={"Location": "/2019/day/1/answer"}),
        answer_page("Ho ho"),
        answer_page(WRONG_LEVEL),
    ],
)
def test_with_no_verdict_it_looks_at_the_page_and_the_answer_stays_open(player, site, reply):
    site.faults[POST] = [reply]
    done = player("submit")
    assert (done.code, site.requests) == (1, [INPUT, PAGE, POST, PAGE])
    assert "No verdict" in done.out and len(site.posts) == 1
    if reply != answer_page(WRONG_LEVEL):  # which says that the answer was not judged
        refused(player("submit"), site, "its verdict never arrived", posts=1)
    assert player("submit --yes").code == 0


def test_a_lost_reply_to_a_right_answer(player, site):
    site.faults[POST] = DROP_AFTER
    assert (player("submit").code, site.posts) == (0, [(1, "10")])
    assert player.json("run").statuses[0] == "correct"


def test_a_token_that_dies_at_the_post(player, site):
    site.faults[POST] = answer_page("Identify yourself.", None)
    done = player("submit")
    assert done.code == 1 and "expired" in done.err


def test_the_attempt_is_recorded_before_it_is_sent(player, site):
    site.faults[POST] = STALL
    with player.start("submit") as process:
        eventually(lambda: site.posts)
        process.kill()
    attempt = json.loads((player.aocd / "aoc-framework/attempts/github.elf.7.json").read_text())
    assert (attempt["puzzle"], attempt["answer"], attempt["verdict"]) == ([2019, 1], "10", "sent")


@pytest.mark.parametrize("answers", [["10", "10"], ["7", "8"]])
def test_terminals_that_race_post_once(player, site, answers):
    for process in [player.start(f"submit 2019 1 --answer {answer}") for answer in answers]:
        process.communicate()
    assert len(site.posts) == 1


def test_the_last_day(player, site):
    player.day(day=25, text=None)
    assert player("submit 2019 25").code == 0
    refused(player("submit 2019 25"), site, "already won", posts=1)
    assert site.requests[-1] == "POST /2019/day/25/answer"


@pytest.mark.parametrize(
    ("message", "reply"),
    [
        ("That's the  right\nanswer!", Reply("right")),
        ("That's not the right answer; your answer is too low. Please wait 5 minutes", Reply("wrong", "too low", 300)),
        (
            "That's not the right answer.  Curiously, it's the right answer for someone else",
            Reply("wrong", "", 60),
        ),
        ("You gave an answer too recently; You have 2s left to wait.", Reply("too soon", wait=2)),
        ("You gave an answer too recently.", Reply("too soon", wait=60)),
    ],
)
def test_replies(message, reply):
    assert understand(message) == reply


def test_another_players_answer_is_mentioned(player, site):
    reply = "That's not the right answer; your answer is too low. Curiously, it's the right answer for someone else."
    site.faults[POST] = [answer_page(reply)]
    verdict = player("submit 2019 1 --answer 9").out.partition("Wrong: ")[2]
    assert "9 is too low" in verdict and "someone else" in verdict


def test_bounds_do_not_apply_to_a_code_with_a_leading_zero(player, site):
    site.elf.answers = ("01029498", "24")
    site.faults[POST] = [answer_page("That's not the right answer; your answer is too low.")]
    player("submit 2019 1 --answer 52432133")
    player.set_clock(time.time() + 61)
    player.day("def part1(text): return '01029498'", text=None)
    assert player.json("run 2019 1").statuses[0] == "unverified"
    assert player("submit 2019 1").code == 0


@pytest.mark.parametrize(
    ("answers", "more"), [([98], "--part 1"), ([98], ""), ([98, 99], ""), ([98, 99], "--answer 10")]
)
def test_a_false_answer_file_blocks_nothing(player, site, answers, more):
    player.cached(2019, 1, site.elf.text, *answers)
    assert (player(f"submit 2019 1 {more}").code, site.posts) == (0, [(1, "10")])
    assert player.json("run 2019 1").statuses == ["correct", "unverified"]


@pytest.mark.parametrize("error", [600, 5 * 3600])
def test_a_cooldown_does_not_outlast_a_corrected_clock(player, site, error):
    player.set_clock(time.time() + error)
    assert "Wrong" in player("submit 2019 1 --answer 9").out
    player.set_clock(time.time())
    assert player("submit 2019 1").code == 0


@pytest.mark.parametrize("version", [1, 2, 3])
def test_each_version_of_the_attempt_is_read(player, site, version):
    text = (Path(__file__).parent / f"attempt-version-{version}.json").read_text()
    player.write(player.aocd / "aoc-framework/attempts/github.elf.7.json", text)
    player.set_clock(json.loads(text)["until"] - 50)
    refused(player("submit 2019 1"), site, "cooldown has")
    player.set_clock(json.loads(text)["until"] - 5 * 3600)
    assert player("submit 2019 1").code == 0


def hold_the_post(site):
    """The site takes the POST, and replies only once the second event is set."""
    arrived, go_on = threading.Event(), threading.Event()
    judge = site.judge
    site.judge = lambda *what: (arrived.set(), go_on.wait(30), judge(*what))[-1]
    return arrived, go_on


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_stop_during_the_post_waits_for_the_verdict(player, site, number):
    arrived, go_on = hold_the_post(site)
    with player.start("submit 2019 1 --answer 99") as process:
        assert arrived.wait(30)
        process.send_signal(number)
        go_on.set()
        assert "too high" in process.communicate()[1] and process.returncode == 128 + number
    player.set_clock(time.time() + 61)
    refused(player("submit 2019 1 --answer 99"), site, "refused 99 as too high", posts=1)


def test_a_second_ctrl_c_does_not_wait(player, site):
    site.faults[POST] = STALL
    with player.start("submit 2019 1 --answer 99") as process:
        eventually(lambda: site.posts)
        process.send_signal(signal.SIGINT)
        assert "Ctrl-C again" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert (process.stderr.read(), process.wait()) == ("Stopped.\n", 130)


def test_nothing_is_sent_whose_verdict_could_not_be_stored(player, site):
    player.write(player.cache, "a file in the way stops even root from writing here")
    refused(player("submit 2019 1 --answer 99"), site, "nowhere to store")


def test_a_verdict_survives_a_cache_that_fails_during_the_post(player, site):
    arrived, go_on = hold_the_post(site)
    with player.start("submit 2019 1 --answer 99") as process:
        assert arrived.wait(30)
        (player.cache / "2019_01_post.json").mkdir(parents=True)
        go_on.set()
        out, err = process.communicate()
    assert "99 is too high" in out and "not fully stored" in err
    (player.cache / "2019_01_post.json").rmdir()
    player.set_clock(time.time() + 61)
    refused(player("submit 2019 1 --answer 99"), site, "refused 99", posts=1)


SUBMIT = """
import signal, sys
from concurrent.futures import ThreadPoolExecutor
from framework.console import listener
from framework.errors import RefusedError
from framework.plugins.aocd.accounts import require_account
from framework.plugins.submit.post import submit
from framework.puzzle import Puzzle

def send(last_check=lambda: None):
    return submit(require_account(), Puzzle(2019, 1), 1, "10", wait=True, last_check=last_check)
"""


def test_the_last_check_comes_after_every_wait_and_can_refuse(player, site):
    player.write(player.aocd / "aoc-framework/throttle.json", str(time.time() + 100))
    code = """
class Listener:
    note = status = print
def refuse():
    raise RefusedError("it changed.")
listener.set(Listener())
try:
    send(last_check=refuse)
except RefusedError as error:
    print(error)
"""
    waiting, refusal = player.python("-c", SUBMIT + code).out.splitlines()
    assert "spaces out its requests" in waiting and refusal == "Nothing was sent: it changed."
    assert site.requests == [] and not (player.aocd / "aoc-framework/attempts").exists()


@pytest.mark.parametrize("call", ["send()", "ThreadPoolExecutor().submit(send).result()"])
def test_any_thread_can_submit_and_the_signal_handlers_stay(player, call):
    code = f"print({call}.right, signal.getsignal(signal.SIGINT) is signal.default_int_handler)"
    assert player.python("-c", SUBMIT + code).out == "True True\n"


@pytest.mark.parametrize("day", [1, 2])
def test_a_wait_that_aocd_was_given_is_honoured(player, site, day):
    code = f"from aocd.models import Puzzle; Puzzle(2019, {day}).answer_a = 9"
    assert "not the right answer" in player.python("-c", code).out
    player.write(player.cache / "2019_03_post.json", "[{")
    refused(player("submit 2019 1"), site, "cooldown has", posts=1)
    player.set_clock(time.time() + 61)
    player("submit 2019 1")
    assert site.posts == [(1, "9"), (1, "10")]


def test_only_the_aocd_whose_client_we_know_is_accepted():
    project = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())["project"]
    assert "advent-of-code-data>=2.2,<2.3" in project["dependencies"]
