import json
from pathlib import Path

import pytest

REUSED = "the answer of the last run"
DAY = """\
    import os, sys, library
    from days.helper import n
    def part1(text):
        print("working")
        extra = int(open("extra.txt").read()) + os.path.exists("flag") + int(os.environ.get("MORE", 0))
        return sum(map(int, text.split())) + n + library.n + extra
"""


@pytest.fixture
def ran(aoc):
    aoc.cached(2019, 1, "1\n2\n3\n4\n")
    aoc.write(aoc.packages / "site-packages/library.py", "n = 0")
    aoc.env["PYTHONPATH"] = str(aoc.packages / "site-packages")
    aoc.write("days/helper.py", "n = 0")
    aoc.write("extra.txt", "0")
    aoc.day(DAY, text=None)
    assert "working" in aoc("run").text


def test_submit_sends_the_last_runs_answer(aoc, site, ran):
    aoc.write("notes.md", "no part of it")
    done = aoc("submit", TMUX_PANE="%2")
    assert REUSED in done.err and "working" not in done.text and site.posts == [(1, "10")]


@pytest.mark.parametrize(
    "change",
    [
        lambda aoc: aoc.day(DAY.replace("+ extra", "+ 1"), text=None),
        lambda aoc: aoc.write("days/helper.py", "n = 1"),
        lambda aoc: aoc.write("extra.txt", "1"),
        lambda aoc: aoc.write("flag"),
        lambda aoc: aoc.write(aoc.packages / "site-packages/library.py", "n = 1 "),
        lambda aoc: aoc.env.update(MORE="1"),
        lambda aoc: aoc.cached(2019, 1, "1\n2\n3\n5\n"),
    ],
    ids=["solver", "helper", "data", "a file that was missing", "library", "environment", "input"],
)
def test_any_change_runs_it_again(aoc, site, ran, change):
    change(aoc)
    assert REUSED not in aoc("submit").err and site.posts == [(1, "11")]


def test_another_interpreter_runs_it_again(aoc, ran):
    aoc.new_environment()
    assert "working" in aoc("submit").text


@pytest.mark.parametrize(
    ("table", "more", "reused"),
    [("", "", True), ("", "import os; os.system('exit')", False), ('command = "python3 {file}"', "", False)],
)
def test_what_another_process_has_read_is_not_known(aoc, site, table, more, reused):
    aoc.cached(2019, 1, "1\n2\n3\n4\n")
    code = f"{more}\nprint('Part 1:', sum(map(int, open(0))))"
    aoc.script(code, settings=f'[[solvers]]\nfiles = "{{year}}/day{{day}}.py"\n{table}')
    aoc("run")
    assert (REUSED in aoc("submit").err) == reused and site.posts == [(1, "10")]


@pytest.mark.parametrize(("version", "sent"), [(1, "4242"), (2, "10")])
def test_a_stored_record_is_read_only_in_a_version_that_we_know(aoc, site, ran, version, sent):
    file = aoc.aocd / "aoc-framework/runs/2019_01.json"
    now, stored = (json.loads(path.read_text()) for path in (file, Path(__file__).with_name("run-version-1.json")))
    assert now.keys() == stored.keys()
    file.write_text(json.dumps(stored | {"version": version, "setting": now["setting"]}))
    aoc("submit")
    assert site.posts == [(1, sent)]


def test_a_run_whose_answers_are_known_stores_nothing(aoc):
    aoc.cached(2019, 1, "1\n2\n3\n4\n", 10, 24)
    aoc.day(text=None)
    assert aoc("run").code == 0 and not (aoc.aocd / "aoc-framework/runs").exists()


def test_an_edit_deep_in_a_package_runs_it_again(aoc, site):
    aoc.cached(2019, 1, "1\n")
    aoc.new_environment(**{"big/__init__": "from .deep import n", "big/deep": "n = 9"})
    aoc.day("import big\ndef part1(text): return big.n", text=None)
    assert aoc.json("run").answers[0] == "9"
    aoc.library("big/deep", "n = 10")
    assert REUSED not in aoc("submit").err and site.posts == [(1, "10")]
