import json

import pytest

ROW = "0110" * 32


def error_of(aoc, text, **env):
    aoc.day("def part1(text): raise ValueError(text)", text=text)
    return aoc.json("run 2019 1", **env).error


@pytest.mark.parametrize("row", [ROW, "9C0141080250320F1802104A08" * 5])
def test_a_row_of_a_binary_or_hex_input_stays_in_an_error(aoc, row):
    aoc.log_in()
    assert f"ValueError: {row}" in error_of(aoc, row)


@pytest.mark.parametrize("place", ["AOC_SESSION", "token", "tokens.json"])
def test_each_configured_token_is_hidden(aoc, place):
    saved = {"token": f"session={ROW}\n", "tokens.json": json.dumps({"work": ROW})}
    if place in saved:
        aoc.write(aoc.aocd / place, saved[place])
    env = {} if place in saved else {place: ROW}
    assert "ValueError: cookie <token>;" in error_of(aoc, f"cookie {ROW};", **env)


def test_so_is_text_that_starts_as_the_sites_tokens_do(aoc):
    assert error_of(aoc, "53616c7465645f5f" + ROW).endswith("ValueError: <token>")


def test_a_token_that_a_script_prints_is_no_offer(aoc):
    aoc.script("import os; input(); print('cookie', os.environ['AOC_SESSION'])")
    done = aoc.json("run 2019 1 --input -", stdin="1", AOC_SESSION=ROW)
    assert ROW[:40] not in done.out and "cookie <token>" in done.error
