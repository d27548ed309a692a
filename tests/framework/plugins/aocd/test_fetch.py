import json
import time

import pytest

from tests.support.standin import DROP, ELF, GNOME, STALL, TRICKLE, Raw
from tests.support.user import eventually

INPUT, PAGE = "GET /2019/day/1/input", "GET /2019/day/1"
SHORT_DEADLINE = """
import sys
if sys.orig_argv[-3:-2] in (["run"], ["fetch"]):
    from framework.plugins.aocd import client
    client.DEADLINE = 5
"""


@pytest.fixture(autouse=True)
def a_day(aoc):
    aoc.day(text=None)
    aoc.write(aoc.aocd / "token", ELF)


def test_the_first_run_fetches_and_no_later_one_does(aoc, site):
    site.elf.stars[2019, 1] = 2
    for _ in range(2):
        done = aoc.json("run 2019 1")
        assert (done.statuses, done.err) == (["correct"] * 2, "")
        assert site.requests == ["GET /settings", INPUT, PAGE]
    [agent] = site.agents
    assert "advent-of-code-data" in agent and "aoc-framework/" in agent
    assert (aoc.aocd / "token2id.json").stat().st_mode & 0o777 == 0o600


def test_fetch_picks_up_new_stars_and_refresh_fetches_everything(aoc, site):
    assert "2 fetched" in aoc("fetch 2019 1-2").out
    site.elf.stars[2019, 1] = 2
    for line, requests in [("fetch 2019 1", [PAGE]), ("fetch 2019 1", []), ("fetch 2019 1 --refresh", [INPUT, PAGE])]:
        site.requests.clear()
        assert "2 stars" in aoc(line).out and site.requests == requests


@pytest.mark.parametrize(
    ("reply", "message"),
    [
        (Raw(400, "Please log in"), "expired"),
        (Raw(302, headers={"Location": "/2019/day/1"}), "expired"),
        (Raw(404), "not open yet"),
        (Raw(503), "busy (HTTP 503)"),
        (Raw(429, headers={"Retry-After": "9999"}), "busy (HTTP 429)"),
        (Raw(body=""), "empty"),
        (Raw(body="\n<!doctype html><html>Wi-Fi login</html>"), "web page"),
        (Raw(body="<p>Sorry</p>", headers={"Content-Type": "text/html"}), "web page"),
        (Raw(body="Service temporarily unavailable\n", headers={"Content-Type": "text/html"}), "web page"),
        (Raw(body='{"error": "later"}\n', headers={"Content-Type": "application/json"}), "web page"),
        (Raw(body="1\n2\n", length=99), "cut off"),
        (Raw(body="1\n2", length=False), "cut off"),
        (DROP, "cut off"),
    ],
)
def test_a_bad_reply_has_its_own_message_and_never_reaches_the_cache(aoc, site, reply, message):
    site.faults[INPUT] = reply
    assert message in aoc.json("run 2019 1").error
    assert not list(aoc.cache.glob("*input*")) and site.requests.count(INPUT) <= 2


def test_a_bad_reply_does_not_replace_the_cached_input(aoc, site):
    site.faults[INPUT] = Raw(body="<html>Sign in to the network</html>")
    aoc.cached(2019, 1, "5\n")
    assert aoc("fetch 2019 1 --refresh").code == 1
    assert (aoc.cache / "2019_01_input.txt").read_text() == "5\n"


def test_inputs_that_only_look_odd_are_kept(aoc, site):
    texts = ["<<>><>\n", "<x=1, y=2>\n", "(()(", "<a></a>\n"]
    site.elf.inputs = {(2019, day): text for day, text in enumerate(texts, 1)}
    assert aoc("fetch 2019 1-4").code == 0
    assert [path.read_text() for path in sorted(aoc.cache.glob("*_input.txt"))] == texts


def test_a_run_with_refresh_fetches_each_day_once(aoc, site):
    aoc.cached(2019, 1, "5\n")
    aoc.day(day=2, text=site.elf.text)
    assert aoc.json("run 2019 --refresh").answers == ["10", "24"] * 2
    assert site.requests == [INPUT, PAGE, "GET /2019/day/2/input", "GET /2019/day/2"]


def test_a_failure_ends_the_fetching_but_cached_days_still_run(aoc, site):
    site.faults[INPUT] = Raw(429)
    aoc.day(day=2, text=None)
    aoc.day(day=3, text=None)
    aoc.cached(2019, 3, site.elf.text)
    assert aoc.json("run 2019").answers[-2:] == ["10", "24"] and site.requests == [INPUT]


def test_a_busy_settings_page_is_not_called_a_dead_token(aoc, site):
    site.faults["GET /settings"] = Raw(503)
    assert "busy" in aoc.json("run 2019 1").error


def test_one_bad_gateway_is_survived(aoc, site):
    site.faults[INPUT] = [Raw(502)]
    assert aoc.json("run 2019 1").answers == ["10", "24"]


def test_only_the_default_accounts_input_is_copied_to_the_workspace(aoc, site):
    (aoc.aocd / "token").unlink()
    aoc.write(aoc.aocd / "tokens.json", json.dumps({"work": GNOME, "default": ELF}))
    aoc.write("aoc.toml", 'inputs = "{year}/{day}.txt"')
    assert aoc("fetch 2019 1 --all-users").code == 0
    assert (aoc.folder / "2019/01.txt").read_text() == site.elf.text


def test_no_network(aoc, site):
    site.close()
    assert "Cannot reach" in aoc.json("run 2019 1").error


def test_a_stalled_reply_ends_every_run_that_waits_for_it(aoc, site):
    aoc.log_in()
    site.faults = {INPUT: STALL, "GET /2019/day/3/input": TRICKLE}
    aoc.day(day=2, text=None)
    aoc.write(aoc.packages / "sitecustomize.py", SHORT_DEADLINE)
    processes = [aoc.start(line) for line in ("run 2019 1-2", "run 2019 1-2", "fetch 2019 3")]
    assert ["".join(process.communicate(timeout=60)).count("stalled") for process in processes] == [2, 2, 1]
    assert sorted(site.requests) == [INPUT, "GET /2019/day/3/input"]


def test_a_run_that_has_its_input_survives_a_failed_page(aoc, site):
    site.faults[PAGE] = Raw(500)
    aoc.day(day=2, text=None)
    done = aoc.json("run 2019")
    assert (done.code, done.answers) == (0, ["10", "24"] * 2) and "were not fetched" in done.err
    assert site.requests[-2:] == [PAGE, "GET /2019/day/2/input"]


def test_answers_come_only_from_a_logged_in_page(aoc, site):
    site.elf.stars[2019, 1] = 2
    page = site.reply("GET", "/2019/day/1", site.elf, {}).body
    site.faults[PAGE] = Raw(body=page.replace('<div class="user">elf</div>', "<a>[Log In]</a>"))
    assert aoc.json("run 2019 1").statuses == ["unverified"] * 2


def test_runs_started_together_fetch_once(aoc, site):
    site.elf.stars[2019, 1] = 2
    processes = [aoc.start("run 2019 1") for _ in range(3)]
    assert [process.communicate()[0].count("✔") for process in processes] == [2] * 3
    assert site.requests == ["GET /settings", INPUT, PAGE]


def test_a_killed_run_leaves_no_lock(aoc, site):
    site.faults[INPUT] = [STALL]
    with aoc.start("run 2019 1") as process:
        eventually(lambda: INPUT in site.requests)
        process.kill()
    assert aoc.json("run 2019 1").answers == ["10", "24"]


def test_the_throttle_holds_across_processes(aoc, site):
    aoc.log_in()
    times = []
    site.on_request = lambda: times.append(time.time())
    start = time.time()
    processes = [aoc.start(line) for line in ("fetch 2019 1", "fetch 2019 2", "read 2019 3")]
    for process in processes:
        process.communicate()
    assert len(times) == 5 and times[4] >= start + 3


@pytest.mark.parametrize("stars", [0, 1])
def test_refresh_drops_the_answers_and_stars_that_the_page_does_not_show(aoc, site, stars):
    site.elf.stars[2019, 1], site.elf.answers = 2, ("98", "99")
    aoc("fetch 2019 1")
    site.elf.stars[2019, 1], site.elf.answers = stars, ("10", "24")
    assert f"{stars} star" in aoc("fetch 2019 1 --refresh").out
    assert aoc.json("run 2019 1").statuses == ["correct" if stars else "unverified", "unverified"]


def test_an_answer_won_while_the_page_was_on_its_way_stays(aoc, site):
    aoc.cached(2019, 1, site.elf.text)
    site.on_request = lambda: aoc.write(aoc.cache / "2019_01a_answer.txt", "10")
    aoc("fetch 2019 1")
    assert site.requests == [PAGE] and aoc.json("run 2019 1").statuses[0] == "correct"


def test_a_page_in_new_words_costs_no_answer(aoc, site):
    aoc.cached(2019, 1, site.elf.text, 10, 24)
    site.elf.stars[2019, 1] = 2
    site.faults[PAGE] = Raw(body=site.reply("GET", "/2019/day/1", site.elf, {}).body.replace("Your puzzle", "The"))
    assert aoc("fetch 2019 1 --refresh").code == 0 and aoc.json("run 2019 1").statuses == ["correct"] * 2


def test_a_system_with_no_time_zones(aoc):
    assert aoc.python("-m", "framework", "run", "2019", "1", "--json", PYTHONTZPATH="").answers == ["10", "24"]
