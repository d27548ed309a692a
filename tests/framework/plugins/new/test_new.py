import ast
import subprocess
import time
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framework.plugins.new.scaffold import day_text
from framework.plugins.page_examples.page_file import Taken, table_text
from framework.puzzle import Puzzle
from tests.support.standin import Raw


def examples(aoc):
    return tomllib.loads((aoc.folder / "days/y2019/day03.page.toml").read_text())["example"]


def test_new_brings_the_title_the_input_and_a_guessed_example(aoc, site):
    aoc.log_in()
    site.example = "  /-\\  \n\n\\n <b> & \t"
    assert aoc("new 2030 1").code == 0 and site.requests == []
    aoc.set_clock(Puzzle(2030, 3).opens + 600)
    assert aoc("new").code == 0
    [example] = tomllib.loads((aoc.folder / "days/y2030/day03.page.toml").read_text())["example"]
    assert example == {"input": site.example + "\n", "part1": 7, "guess": True}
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
    assert "has no example yet" in aoc.json("run --example").error
    assert "*" in (aoc.folder / "inputs/.gitignore").read_text().split()


def test_new_overwrites_nothing(aoc):
    aoc.log_in()
    files = [aoc.write(name, "# mine") for name in ("days/y2019/day3.py", "days/y2019/day3.toml", "inputs/.gitignore")]
    assert aoc("new 2019 3").code == 0
    assert [path.read_text() for path in files] == ["# mine"] * 3
    assert [path.name for path in aoc.folder.glob("days/*/day*") if path not in files] == ["day03.page.toml"]


def test_a_day_that_was_started_early_gets_its_example_later(aoc):
    aoc("new 2019 3")
    aoc.log_in()
    aoc("new 2019 3")
    assert examples(aoc)[0]["input"] == "2\n5\n"
    assert [result["input"]["name"] for result in aoc.json("run --example").results] == ["example 1"]


def test_part_2s_example_is_added_and_the_users_changes_stay(aoc, site):
    aoc.log_in()
    aoc.set_clock(Puzzle(2030, 3).opens + 600)
    aoc("new")
    file = aoc.folder / "days/y2030/day03.page.toml"
    file.write_text(mine := file.read_text().replace("2\n5", "3\n4") + "params = { n = 2 }  # mine\n")
    aoc.day("def part1(text, n=0): return 10", day=3, year=2030, text=None)
    assert "Part 2's example" in aoc("submit --yes").out
    aoc("new")
    [_, second] = tomllib.loads(file.read_text())["example"]
    assert file.read_text().startswith(mine)
    assert second == {"input": "3\n4\n", "part2": 10, "params": {"n": 2}, "guess": True}


def test_the_pages_examples_reach_neither_git_nor_a_published_page(aoc, site):
    aoc.log_in()
    site.example, site.elf.text = "tinsel 2\nholly 5", "ivy 19\nfir 23\n"
    subprocess.run(["git", "init", "-q"], cwd=aoc.folder, check=True)
    aoc("new 2019 3")
    assert "tinsel" in examples(aoc)[0]["input"]
    seen = aoc.run(["git", "ls-files", "--others", "--exclude-standard"]).out.split()
    assert seen == ["days/y2019/day03.py", "days/y2019/day03.toml", "inputs/.gitignore"]
    built = aoc("site public", AOCD_DIR=str(aoc.home / "empty"))  # so that no cached page gives it away
    holders = [path.name for path in aoc.folder.rglob("*") if path.is_file() and b"tinsel" in path.read_bytes()]
    assert built.code == 0 and holders == ["day03.page.toml"] and list(aoc.folder.rglob("index.html"))


def test_a_puzzle_that_is_known_to_have_no_example_gets_none(aoc):
    aoc.log_in()
    assert aoc("new 2019 11").code == 0 and (aoc.cache / "2019_11_input.txt").exists()
    assert (aoc.folder / "days/y2019/day11.py").exists() and not list(aoc.folder.rglob("*.page.toml"))


@pytest.mark.parametrize("ours", [-2, 1], ids=["before midnight", "after it"])
def test_the_sites_date_corrects_a_fast_clock(aoc, site, ours):
    aoc.log_in()
    opens = Puzzle(2030, 1).opens
    site.keeps_calendar, site.ahead = True, opens - 4 - time.time()
    aoc.set_clock(opens + ours)
    assert aoc("new --wait").code == 0 and "Sleigh Sums" in (aoc.folder / "days/y2030/day01.py").read_text()
    early = site.requests[:-2]  # whichever came first has told the time
    assert len(early) <= 1 and site.requests[-2:] == ["GET /2030/day/1/input", "GET /2030/day/1"]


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
    [example] = tomllib.loads(table_text(1, Taken(text, text)))["example"]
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
    assert aoc.json("run 2019 3 --example").statuses == ["unsolved"] * 2


def test_a_new_day_follows_solutions_that_lie_outside_the_workspace(aoc):
    aoc.script("print(1)", "../old/2019/day01.py", 'scripts = ["../old/{year}/day{day}.py"]')
    assert aoc("new 2019 2").code == 0 and (aoc.folder.parent / "old/2019/day02.py").exists()
