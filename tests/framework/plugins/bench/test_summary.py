"""A time is shown as what it is, in the README and on the published pages alike."""

import json
from hashlib import sha256
from pathlib import Path

from bs4 import BeautifulSoup

from tests.support.bingo import game

HERE = Path(__file__).parent
SAVE = "--budget 0 --save b"


def row(aoc):
    aoc("readme --timings b")
    return next(line for line in (aoc.folder / "README.md").read_text().split("\n") if line.startswith("| ["))


def bars(aoc):
    aoc("site out --timings b")
    return BeautifulSoup((aoc.folder / "out/index.html").read_text(), "html.parser").select(".chart tr")


def records(aoc):
    return json.loads((aoc.folder / "benchmarks/b.json").read_text())["records"]


def test_a_shipped_days_time_is_not_the_users(aoc):
    aoc.day("def part1(text): return 1", year=2021, day=4, text=game(3))
    aoc(f"bench 2021 4 --solver shipped --part 1 {SAVE}")
    assert row(aoc).endswith("day04.py) |")
    assert aoc.json(f"bench 2021 4 --part 1 --compare b {SAVE}").results[0]["caveat"] == "not in the baseline"
    assert row(aoc).endswith("s (part 1 only) |")
    assert [record["origin"] for record in records(aoc)] == ["shipped", "workspace"]


def test_version_1_counts_only_where_no_other_solver_has_the_name(aoc):
    old = (HERE / "baseline-version-1.json").read_text()
    aoc.day()
    aoc.write("benchmarks/b.json", old)
    assert row(aoc).endswith("| 250 ms (part 1 only) |")
    plugin = "from framework import *\n@hookimpl\ndef aoc_days(): return [Day(2019, 1, 'rival', 'default')]"
    aoc.install("rival", plugin)
    assert "250 ms" not in row(aoc)


def test_an_input_of_version_1_is_known_again(aoc):
    aoc.day()
    digest = sha256(b"1\n2\n3\n4").hexdigest()[:8]
    aoc.write("benchmarks/b.json", (HERE / "baseline-version-1.json").read_text().replace("0badcafe", digest))
    assert "input differs" not in aoc.json(f"bench 2019 1 --part 1 --compare b {SAVE}").results[0]["caveat"]
    assert [record["origin"] for record in records(aoc)] == ["workspace"]
    aoc("bench 2019 1 --budget 0 --part 1 --save new")
    assert digest not in (aoc.folder / "benchmarks/new.json").read_text()


def test_version_2_opens_whole(aoc):
    aoc.script("open(0).read(); print(1, 2)")
    aoc.write("inputs/2019/01.txt", "1")
    [old] = json.loads(aoc.write("benchmarks/b.json", (HERE / "baseline-version-2.json").read_text()).read_text())[
        "records"
    ]
    assert row(aoc).endswith(".py) | 250 ms (another input) |")
    aoc(f"bench 2019 1 {SAVE}")
    assert old in records(aoc) and row(aoc).endswith("s |")


def test_a_scripts_one_time_is_not_added_to_that_of_a_part(aoc):
    aoc.script("open(0).read(); print(1, 2)")
    aoc.write("inputs/2019/01.txt", "1")
    aoc(f"bench 2019 1 {SAVE}")
    aoc(f"bench 2019 1 --part 2 {SAVE}")
    assert row(aoc).endswith("s (part 2 only) |")


def test_an_example_or_a_stray_file_never_stands_for_the_input(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput='2 3'")
    aoc.write("tiny.txt", "7")
    aoc(f"bench 2019 1 --example {SAVE}")
    assert row(aoc).endswith("(example) |")
    aoc(f"bench 2019 1 {SAVE}")
    own = row(aoc)
    aoc(f"bench 2019 1 --input tiny.txt --part 1 {SAVE}")
    assert row(aoc) == own and own.endswith("s |")


def test_a_save_drops_the_time_of_a_deleted_example(aoc):
    first, second, third = (f"[[example]]\ninput = '{number}'\npart1 = {number}\n" for number in (1, 2, 3))
    for day in (1, 2):
        aoc.day("def part1(text): return text", day=day, text=None)
        aoc.write(f"days/y2019/day0{day}.toml", first + second + third)
    aoc(f"bench 2019 --example --part 1 {SAVE}")
    aoc.write("days/y2019/day01.toml", first + third)
    aoc(f"bench 2019 1 --example 1 {SAVE}")
    assert [record["input"] for record in records(aoc) if record["day"] == 1] == ["example 1"]
    aoc(f"bench 2019 1 --example 2 {SAVE}")
    one, two = bars(aoc)
    assert "2 examples" in one.text and "3 examples" in two.text
