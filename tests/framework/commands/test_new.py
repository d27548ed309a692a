import ast
import tomllib

import pytest
from aocd.examples import Example
from hypothesis import given
from hypothesis import strategies as st

from framework.puzzle import Puzzle
from framework.workspace.scaffold import day_text, examples_text
from tests.support.standin import Raw


def examples(aoc):
    return tomllib.loads((aoc.folder / "days/y2019/day03.toml").read_text())["example"]


def test_new_brings_the_title_the_input_and_a_guessed_example(aoc, site):
    aoc.log_in()
    site.example = "  /-\\  \n\n\\n <b> & \t"
    assert aoc("new 2030 1").code == 0 and site.requests == []
    aoc.set_clock(Puzzle(2030, 3).opens + 600)
    assert aoc("new").code == 0
    [example] = tomllib.loads((aoc.folder / "days/y2030/day03.toml").read_text())["example"]
    assert example == {"input": site.example + "\n", "part1": 7, "source": "page", "guess": True}
    [result] = aoc.json("run").results
    assert (result["title"], result["input"]["kind"], result["parts"][0]["status"]) == (
        "Sleigh Sums",
        "account",
        "unsolved",
    )
    assert site.requests == ["GET /2030/day/3/input", "GET /2030/day/3"]


@pytest.mark.parametrize("token", [False, True])
def test_with_no_token_or_no_network_the_files_are_still_written(aoc, site, token):
    if token:
        aoc.log_in()
        site.close()
    assert aoc("new 2019 3").code == 0
    assert aoc.json("run --example").statuses == ["unsolved"] * 2
    assert "*" in (aoc.folder / "inputs/.gitignore").read_text().split()


def test_new_overwrites_nothing(aoc):
    aoc.log_in()
    files = [aoc.write(name, "# mine") for name in ("days/y2019/day3.py", "days/y2019/day3.toml", "inputs/.gitignore")]
    assert aoc("new 2019 3").code == 0
    assert {path: path.read_text() for path in aoc.folder.rglob("*") if path.is_file()} == dict.fromkeys(
        files, "# mine"
    )


def test_our_own_blank_examples_file_is_filled_in_later(aoc):
    aoc("new 2019 3")
    aoc.log_in()
    aoc("new 2019 3")
    assert examples(aoc)[0]["input"] == "2\n5\n"


def test_a_workspaces_own_template(aoc):
    aoc.write("days/template.py", '"""$title"""\n# $year/$day costs $$5 {day}\n')
    aoc("new 2019 3")
    assert (aoc.folder / "days/y2019/day03.py").read_text() == '"""Day 3"""\n# 2019/3 costs $$5 {day}\n'


def test_outside_the_event_new_needs_a_date(aoc):
    aoc.set_clock(Puzzle(2030, 12).opens + 86_401)
    done = aoc("new")
    assert done.code == 2 and "01 Dec 2031" in done.err


def test_wait_counts_down_and_allows_for_a_fast_clock(aoc, site):
    aoc.log_in()
    site.faults["GET /2030/day/1/input"] = [Raw(404)]
    aoc.set_clock(Puzzle(2030, 1).opens - 4)
    done = aoc("new --wait")
    assert site.requests == ["GET /settings", *["GET /2030/day/1/input"] * 2, "GET /2030/day/1"]
    assert "Waiting" in done.err and "Sleigh Sums" in (aoc.folder / "days/y2030/day01.py").read_text()


@given(st.text(st.sampled_from("'\"\\\n\t a\x7f\x1bé🎄#"), min_size=1))
def test_any_example_and_any_title_read_back_unchanged(text):
    [example] = tomllib.loads(examples_text([Example(text, text)]))["example"]
    assert example["input"].rstrip("\n") == example["part1"].rstrip("\n") == text.rstrip("\n")
    if text.isprintable():
        assert ast.get_docstring(ast.parse(day_text('"""$title"""', Puzzle(2019, 1), text)), clean=False) == text


@pytest.mark.parametrize(
    ("table", "earlier", "new"),
    [
        ('files = "{year}/day{day}.py"', "2018/day1.py", ["2019/day3.py"]),
        ('files = "{year}/{day}-*/p{part}.py"', "2019/01-a-b/pA.py", [f"2019/03-sleigh-sums/p{p}.py" for p in "AB"]),
        ('files = "{year}/Day {day}.ipynb"', "2019/Day 01.ipynb", ["2019/Day 03.ipynb"]),
        ('files = "{year}/{day}.py"\npart1 = "p1(file)"\npart2 = "Day(lines).b()"', "2019/01.py", ["2019/03.py"]),
    ],
)
def test_a_new_day_follows_the_repositorys_pattern(aoc, table, earlier, new):
    aoc.log_in()
    aoc.write("aoc.toml", f"[[solvers]]\n{table}")
    aoc.write(earlier)
    said = aoc("new 2019 3").out
    assert all(f"Created: {name}\n" in said for name in new) and not (aoc.folder / "days").exists()
    assert aoc.json("run 2019 3").statuses == aoc.json("run 2019 3 --example").statuses == ["unsolved"] * 2
