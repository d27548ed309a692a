import json
import time

import pytest

from tests.support.standin import Raw, document

RANKED = """\
      <span>--------Part 1--------</span>   <span>--------Part 2--------</span>
Day   <span>    Time   Rank  Score</span>   <span>    Time   Rank  Score</span>
  4          -      -      -          -      -      -
  3       &gt;24h   7000      0          -      -      -
  2   23:00:00   9000      0       >24h   9500      0

  1   00:04:10    812      0   00:06:00     40     61
"""
UNRANKED = "Day   <span>-Part 1-</span>   <span>-Part 2-</span>\n  3  -  -\n  2   >24h   -\n  1   00:07:00   01:00:30\n"


def page(table):
    return f"<article><p>Your times.</p><pre>{table}</pre></article>"


@pytest.fixture
def serve(aoc, site):
    def serve(reply, year=2021):
        whole = Raw(body=document("Times", site.elf, reply)) if isinstance(reply, str) else reply
        site.faults[f"GET /{year}/leaderboard/self"] = whole

    aoc.log_in()
    return serve


def test_times_gaps_ranks_and_scores(aoc, serve):
    serve(page(RANKED))
    head, *rows = [" ".join(line.split()) for line in aoc("stats 2021").out.splitlines()]
    assert head.startswith("2021, github.elf.7: 5 stars, 61 points")
    assert rows == [
        "day part 1 rank score part 2 rank score gap",
        "1 00:04:10 812 0 00:06:00 40 61 00:01:50",
        "2 23:00:00 9000 0 >24h 9500 0 >01:00:00",
        "3 >24h 7000 0 - - - -",
    ]
    first, second, third = json.loads(aoc.json("stats 2021").out)["days"]
    assert (first["part2"], first["gap_seconds"]) == ({"seconds": 360, "rank": 40, "score": 61}, 110)
    assert (second["part2"]["seconds"], second["gap_seconds"], third["part2"]) == (None, None, None)


def test_the_latest_year_has_no_ranks(aoc, serve):
    aoc.set_clock(1767225600)  # 1 January 2026
    serve(page(UNRANKED), 2025)
    rows = [" ".join(line.split()) for line in aoc("stats").out.splitlines()[1:]]
    assert rows == ["day part 1 part 2 gap", "1 00:07:00 01:00:30 00:53:30", "2 >24h - -"]
    assert aoc("stats 2026").code == aoc("stats 1999").code == 2


def test_no_star_at_all(aoc, serve):
    serve("You haven't collected any stars... yet.")
    assert "0 stars" in aoc("stats 2021").out and json.loads(aoc.json("stats 2021").out)["days"] == []


def test_the_site_is_asked_again_only_after_a_while_or_a_star(aoc, site, serve):
    serve(page(RANKED))
    aoc("stats 2021")
    aoc("stats 2021")
    assert len(site.requests) == 1
    aoc.cached(2021, 4, "1\n", 10)
    aoc("stats 2021")
    assert len(site.requests) == 2
    aoc.set_clock(time.time() + 901)
    serve(Raw(500))
    done = aoc("stats 2021")
    assert len(site.requests) == 3 and done.code == 0 and "last copy" in done.err and "5 stars" in done.out


def test_a_finished_year_is_asked_for_once(aoc, site, serve):
    serve(page("".join(f"{day} >24h 1 0 >24h 1 0\n" for day in range(1, 26))))
    aoc("stats 2021")
    aoc.set_clock(time.time() + 9000)
    assert "50 stars" in aoc("stats 2021").out and len(site.requests) == 1


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Raw(302, headers={"Location": "/"}), "refused the session token"),
        (Raw(body=document("Times", None, "")), "refused the session token"),
        ("<p>Welcome to the hotel's network</p>", "cannot read"),
        (page("1 soon 5 0 later 6 0"), "cannot read"),
    ],
)
def test_a_bad_reply_is_named_and_not_kept(aoc, serve, reply, cause):
    serve(reply)
    done = aoc("stats 2021")
    assert done.code == 1 and cause in done.err
    serve(page(RANKED))
    assert "5 stars" in aoc("stats 2021").out
