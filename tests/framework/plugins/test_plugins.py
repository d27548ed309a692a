import os
import shutil

import pytest

from tests.support.user import CHECKOUT, eventually

EXAMPLE = CHECKOUT / "docs/example-plugin"


def settle(aoc):
    """Backdate the packages, so that the runner trusts what it finds there and remembers it."""
    os.utime(aoc.packages, (1e9, 1e9))
    # Our own environment may have been installed a moment ago too.
    eventually(lambda: aoc("plugins") and list(aoc.aocd.glob("aoc-framework/entry-points-*")))


def test_the_documented_plugin_is_found_when_installed_and_gone_when_removed(aoc):
    settle(aoc)
    source = shutil.copytree(EXAMPLE, aoc.home / "source")
    pip = ["-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--target", aoc.packages]
    assert aoc.python(*pip, source).code == 0
    done = aoc.json("run 2019 1 --example")
    assert (done.results[0]["solver"], done.statuses) == ("fuel", ["correct", "correct"])
    aoc.write("shelf/2019-1.txt", "30\n")
    done = aoc.json("run 2019 1", FUEL_SHELF="shelf", FUEL_LOG="log")
    assert (done.results[0]["input"]["kind"], done.answers) == ("shelf", ["8", "8"])
    assert aoc("slowest", FUEL_LOG="log").out.endswith(" ns  2019 day 1\n")
    assert "1 solver: 2019 day 1" in aoc("plugins").out and "slowest" in aoc("--help").out
    settle(aoc)
    for folder in aoc.packages.iterdir():
        shutil.rmtree(folder)
    done = aoc("run 2019 1")
    assert (done.code, done.err) == (2, "There is no solver for 2019 day 1. Start one with `aoc new 2019 1`.\n")


@pytest.mark.parametrize("name", ["pyproject.toml", "aoc_fuel/plugin.py", "aoc_fuel/slowest.py"])
def test_the_docs_show_that_very_plugin(name):
    assert (EXAMPLE / name).read_text() in (CHECKOUT / "docs/plugins.md").read_text()


@pytest.mark.parametrize(
    "code",
    [
        "import absent",
        "raise SystemExit",
        "@hookimpl\ndef aoc_days(): raise KeyError",
        "@hookimpl\ndef aoc_days(): yield 1 / 0",
        "@hookimpl\ndef aoc_days(): return ['2019']",
        "@hookimpl\ndef aoc_days(): return [Day(2019, 31, 'm')]",
        "@hookimpl\ndef aoc_days(): return [Day(2019, 1, None)]",
        "@hookimpl\ndef aoc_days(unknown): pass",
        "@hookimpl\ndef aoc_dayz(): pass",
        "@hookimpl\ndef aoc_input(): return 'text'",
        "@hookimpl\ndef aoc_result(result): print('noise'); 1 / 0",
        "@hookimpl\ndef aoc_commands(): return 5",
        "@hookimpl(wrapper=True)\ndef aoc_days(): yield; 1 / 0",
        "@hookimpl(wrapper=True)\ndef aoc_result(): 1 / 0; yield",
    ],
)
def test_a_broken_plugin_is_named_and_stops_no_other(aoc, code):
    aoc.install("bad", f"from framework import Day, hookimpl\n{code}")
    aoc.install("good", "from framework import hookimpl\n@hookimpl\ndef aoc_result(result): print('saw', result.day)")
    done = aoc.json("run 2021 4")
    assert (done.code, done.statuses) == (0, ["correct", "correct"])
    assert done.err.count("The plugin bad is broken") == 1 and "saw 4" in done.err


def test_a_wrapper_can_change_what_the_others_found(aoc):
    aoc.install(
        "picky",
        """
        from framework import hookimpl
        @hookimpl(wrapper=True)
        def aoc_days():
            return [[day for day in days if day.name != "default"] for days in (yield)]
        """,
    )
    assert aoc.json("run 2021 4").results[0]["solver"] == "marking"


def test_solvers_come_in_the_contracts_order(aoc):
    aoc.day("def part1(text): return 'own'", year=2021, day=4)
    aoc.install("old", "def solve(year, day, data): return 'aocd', None", "adventofcode.user", "old:solve")
    aoc.install(
        "new",
        """
        from framework import Day, hookimpl
        @hookimpl
        def aoc_days(): return [Day(year=2021, day=4, module="new")]
        def part1(text): return "plugin"
        """,
    )
    done = aoc.json("run 2021 4 --all-solvers --part 1")
    assert [result["solver"] for result in done.results] == ["default", "new", "old", "marking"]
    assert aoc.json("run 2021 4 --solver new --part 1").answers == ["plugin"]
    assert "from the plugin new, not your own" in aoc("run 2021 4 --solver new").out
