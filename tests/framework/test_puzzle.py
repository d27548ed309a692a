import pytest


@pytest.mark.parametrize("line", ["list", "new", "new --wait", "leaderboard 7"])
def test_a_clock_in_1970_is_named(aoc, site, line):
    aoc.log_in()
    aoc.set_clock(1000)
    done = aoc(line)
    assert done.code == 1 and "clock says 1970" in done.err and site.requests == []
