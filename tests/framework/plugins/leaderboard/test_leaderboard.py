import hashlib
import json
import time

import pytest
from rich.cells import cell_len

from framework.puzzle import Puzzle
from tests.support.standin import DEAD, DROP, ELF, Raw
from tests.support.user import CHECKOUT

URL = "GET /2021/leaderboard/private/view/7.json"
LINK = "https://adventofcode.com/2021/leaderboard/private/view/7"


def member(number, name, score, *seconds):
    stars = {
        str(part): {"get_star_ts": Puzzle(2021, 4).opens + s, "star_index": 0} for part, s in enumerate(seconds, 1)
    }
    fields = {"id": number, "name": name, "local_score": score, "stars": len(stars), "last_star_ts": 0}
    return str(number), fields | {"completion_day_level": {"4": stars} if stars else {}}


@pytest.fixture(autouse=True)
def board(aoc, site):
    aoc.log_in()
    people = [(1, None, 5, 30), (2, "雪だるま", 9, 60, 90_000), (3, "\x1b[2J[b]x\u202e\n", 9, 100, 160), (4, "idle", 0)]
    site.board["members"] = dict(member(*person) for person in people)


def test_standings_line_up_and_names_stay_text(aoc):
    lines = aoc("leaderboard 7 --year 2021").out.split("\n")[2:-1]
    assert [line.split()[:2] for line in lines] == [
        ["1", "雪だるま"],
        ["1", "\\x1b[2J[b]x\\u202e\\n"],
        ["3", "(anonymous"],
        ["4", "idle"],
    ]
    assert len({cell_len(line) for line in lines}) == 1


def test_one_days_times(aoc):
    rows = json.loads(aoc.json("leaderboard 7 --year 2021 --day 4").out)["members"]
    assert [(r["id"], r["part1_seconds"], r["gap_seconds"]) for r in rows] == [
        (3, 100, 60),
        (2, 60, 89_940),
        (1, 30, None),
    ]
    assert "00:01:00  1d 01:00:00  1d 00:59:00" in aoc("leaderboard --year 2021 --day 4").out


def test_the_site_is_asked_once_in_15_minutes(aoc, site):
    assert aoc("leaderboard").code == 2
    processes = [aoc.start("leaderboard 7 --year 2021") for _ in range(2)]
    assert all("idle" in process.communicate()[0] for process in processes)
    aoc.set_clock(time.time() + 850)
    assert aoc("leaderboard --year 2021").code == 0 and site.requests == [URL]
    aoc.set_clock(time.time() + 901)
    site.faults[URL] = Raw(503)
    done = aoc("leaderboard --year 2021")
    assert "idle" in done.out and "last copy" in done.err and site.requests == [URL] * 2


@pytest.mark.parametrize("reply", [Raw(302, headers={"Location": "/"}), Raw(400), Raw(body="<html>"), Raw(body="{}")])
def test_a_failure_counts_as_asking(aoc, site, reply):
    site.faults[URL] = reply
    assert [aoc("leaderboard 7 --year 2021").code for _ in range(2)] == [1, 1] and site.requests == [URL]


def test_a_new_login_does_not_wait_for_the_dead_token(aoc, site):
    aoc.log_in(DEAD)
    assert [aoc("leaderboard 7 --year 2021").code for _ in range(2)] == [1, 1]
    aoc("login", stdin=ELF)
    assert all("idle" in aoc("leaderboard 7 --year 2021").out for _ in range(2))
    assert site.requests.count(URL) == 2


def test_two_refused_tokens_ask_once_each(aoc, site):
    site.faults[URL] = Raw(400)
    for token in (ELF, DEAD) * 2:
        aoc.log_in(token)
        assert aoc("leaderboard 7 --year 2021").code == 1
    assert site.requests == [URL] * 2


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_the_stored_board_is_read(aoc, site, version):
    text = (CHECKOUT / f"tests/framework/plugins/leaderboard/leaderboard-version-{version}.json").read_text()
    aoc.write(aoc.aocd / "aoc-framework/leaderboards/github.elf.7-2021-7.json", text)
    aoc.set_clock(json.loads(text)["asked"] + 60)
    assert "stored" in aoc("leaderboard 7 --year 2021").out and site.requests == []


@pytest.mark.parametrize("link", [LINK, f"{LINK}.json", f"{LINK}?order=stars#top", LINK.removeprefix("https://")])
def test_a_link_gives_the_id_and_the_year(aoc, site, link):
    assert "Leaderboard 7, 2021" in aoc("leaderboard", link).out and site.requests == [URL]
    assert "Leaderboard 7, 2021" in aoc("leaderboard --year 2021").out
    assert "Leaderboard 7, 2020" in aoc("leaderboard --year 2020", link).out


@pytest.mark.parametrize("has_token", [True, False])
def test_a_read_only_link_sends_no_token_and_is_not_remembered(aoc, site, has_token):
    if not has_token:
        (aoc.aocd / "token").unlink()
    for query in ("?view_key=", ".json?order=stars&view_key="):
        assert "idle" in aoc("leaderboard", LINK + query + site.view_key).out
    assert (site.requests, site.cookies) == ([f"{URL}?view_key={site.view_key}"], [None])
    assert "Give the leaderboard's link" in aoc("leaderboard").err


def test_a_refused_key_asks_once_and_the_right_one_need_not_wait(aoc, site):
    for _ in range(2):
        assert "refused the read-only link" in aoc("leaderboard", f"{LINK}?view_key=0ld").err
    assert "idle" in aoc("leaderboard", f"{LINK}?view_key={site.view_key}").out and len(site.requests) == 2


@pytest.mark.parametrize(
    ("line", "reply", "status"),
    [
        ("leaderboard {link}", None, 0),
        ("leaderboard {link} --json", None, 0),
        ("leaderboard {link}", Raw(400), 1),
        ("leaderboard {link}", Raw(500), 1),
        ("leaderboard {link}", Raw(body="<html>"), 1),
        ("leaderboard {link}", DROP, 1),
        ("leaderboard {link}%0d%0a\x01雪", None, 1),
        ("leaderboard https://example.com/?view_key={key}", None, 2),
        ("leaderboard 7?view_key={key}", None, 2),
        ("leaderboard 7 {link}", None, 2),
        ("leaderboard --year {link}", None, 2),
        ("leaderboard 7 --view-key={key}", None, 2),
        ("leaderboard 7 --view_key {key}", None, 2),
        ("leaderbored {link}", None, 2),
        ("run {link}", None, 2),
        ("{link}", None, 2),
    ],
)
def test_the_key_is_neither_shown_nor_stored(aoc, site, line, reply, status):
    key = site.view_key
    site.board["view_key"] = key
    site.faults[f"{URL}?view_key={key}"] = reply
    done = aoc(line.format(link=f"{LINK}?view_key={key}", key=key))
    files = [path for path in aoc.home.rglob("*") if path.is_file()]
    everything = done.text + "".join(path.name + path.read_text() for path in files)
    assert done.code == status and key not in everything
    assert hashlib.sha256(key.encode()).hexdigest()[:8] not in everything  # which a search of all keys would reverse
