"""Beyond the examples, which the pytest plugin runs: each day against the slow and obvious method."""

import random
from importlib import import_module

import pytest
from hypothesis import given
from hypothesis import strategies as st

from days.y2020 import day25
from days.y2022 import day05
from days.y2023 import day01 as trebuchet
from days.y2024 import day14
from days.y2025 import day01
from tests.support.user import CHECKOUT

MODULES = sorted(f"days.{path.parent.name}.{path.stem}" for path in CHECKOUT.glob("days/y*/day*.py"))


def test_the_list_of_shipped_days_is_whole():
    assert (CHECKOUT / "days/shipped.txt").read_text().split() == MODULES


@pytest.mark.parametrize("module", MODULES)
def test_an_empty_input_is_rejected(module):
    with pytest.raises(ValueError):
        import_module(module).parse("")


@pytest.mark.parametrize(
    ("day", "text", "message"),
    [
        (day25, "12\n3x", "line 2 is not a public key"),
        (day25, "0\n12", "line 1 is not a public key"),
        (day25, "1\n\n2\n3", "line 4 is a third key"),
        (day25, "12", "two public keys"),
        (
            day05,
            "[A] [C]\n 1   2\n\nmove 1 from 1 to 2\nmove 3 from 2 to 1",
            "line 5 moves 3 from stack 2, which holds 2",
        ),
        (day05, "[D]\n    [C]\n[A] [B]\n 1   2\n\nmove 1 from 1 to 2", "line 1: the crate D has nothing under it"),
        (day05, "[D]    \n[A] [B] [C]\n 1   2   3 \n\nmove 1 from 1 to 2", "line 1 is narrower"),
        (trebuchet, "a1\n\nabc", "line 3 has no digit"),
    ],
)
def test_parse_names_a_damaged_line(day, text, message):
    with pytest.raises(ValueError, match=message):
        day.parse(text)


def test_a_calibration_line_may_hold_spaces_or_only_words():
    assert trebuchet.part1(trebuchet.parse("1 a 2\n3")) == 12 + 33
    assert trebuchet.part2(trebuchet.parse("1\ntwone")) == 11 + 21
    with pytest.raises(ValueError, match="line 2 has only spelled digits"):
        trebuchet.part1(trebuchet.parse("1\ntwone"))


@pytest.mark.parametrize(("card", "door"), [(1, 2), (4495, 20_201_225), (19_999_999, 8)])
def test_the_shared_key(card, door):
    keys = pow(7, card, 20201227), pow(7, door, 20201227)
    assert day25.part1(keys) == pow(7, card * door, 20201227)


def test_stacks_survive_trimmed_lines_and_may_end_empty():
    assert day05.part1(day05.parse("    [B]\n[A] [C]\n 1   2\n\nmove 1 from 1 to 2")) == "A"


@pytest.mark.parametrize("step", [1, 5000, 10402])
def test_the_robots_picture_is_found_at_any_step(step):
    rng = random.Random(step)
    places = [(rng.randrange(10, 41), rng.randrange(60, 93)) for _ in range(350)]
    places += [(rng.randrange(101), rng.randrange(103)) for _ in range(150)]
    robots = [(x, y, rng.randint(-99, 99), rng.randint(-99, 99)) for x, y in places]
    text = "\n".join(f"p={(x - dx * step) % 101},{(y - dy * step) % 103} v={dx},{dy}" for x, y, dx, dy in robots)
    assert day14.part2(day14.parse(text)) == step


@given(st.lists(st.integers(-250, 250) | st.sampled_from([-100, -50, 0, 50, 100]), min_size=1, max_size=12))
def test_the_dial_click_by_click(turns):
    dial, stops, clicks = 50, 0, 0
    for turn in turns:
        for _ in range(abs(turn)):
            dial = (dial + (1 if turn > 0 else -1)) % 100
            clicks += dial == 0
        stops += dial == 0
    assert list(day01.solve(turns)) == [stops, clicks]
