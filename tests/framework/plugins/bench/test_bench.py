import json
from pathlib import Path

import pytest

from framework.plugins.bench.baseline import Record, compare
from framework.plugins.bench.sampling import Timing

SLEEPS = "import time\ndef part1(text): time.sleep({}); return 1"
VERSION_1 = (Path(__file__).parent / "baseline-version-1.json").read_text()


def bench(aoc, *more):
    return aoc.json("bench 2019 --budget 0", *more)


def bench_part_1(aoc, *more):
    return bench(aoc, "--part", "1", *more)


def test_every_sample_is_a_first_call(aoc):
    code = """
        import functools, time
        table = []
        def parse(text): return [0.02]
        @functools.cache
        def slow(): time.sleep(0.02)
        def part1(naps):
            slow()
            if not table: table.append(time.sleep(0.02))
            while naps: time.sleep(naps.pop())
            return 1
    """
    aoc.day(code)
    timings = bench(aoc).results[0]["timings"]
    assert list(timings) == ["parse", "part1"]
    assert timings["part1"]["min"] >= 60e6 and timings["part1"]["samples"] == 3


@pytest.mark.parametrize("code", ["def part1(text): return 6", "import os\ndef part2(text): return os.getpid()"])
def test_a_wrong_or_changing_answer_is_a_failure_and_never_a_timing(aoc, code):
    aoc.day(code, text=None)
    aoc.cached(2019, 1, "1\n", 5)
    done = bench(aoc, "--save", "x")
    assert (done.code, done.results[0]["timings"], "wrong" in done.statuses) == (1, {}, True)
    assert not (aoc.folder / "benchmarks").exists()


def test_solvers_are_ranked(aoc):
    aoc.day(SLEEPS.format(0.2))
    aoc.write("days/y2019/day01_fast.py", SLEEPS.format(0))
    assert [result["solver"] for result in bench_part_1(aoc, "--all-solvers").results] == ["fast", "default"]
    assert "1. fast" in aoc("bench 2019 1 --all-solvers --budget 0 --part 1").out
    aoc.write("days/y2019/day01_fast.py", "def part1(text): return 2")
    assert [result["timings"] for result in bench_part_1(aoc, "--all-solvers").results] == [{}, {}]


def test_markdown_is_fit_to_publish(aoc):
    aoc.day('"""A | <b>"""\ndef part1(text): return 987654', text=None)
    aoc.cached(2019, 1, "1\n")
    out = aoc("bench 2019 1 --budget 0 --markdown").out
    assert "| 2019 day 1 | A \\| \\<b\\> | default |" in out and "elf" not in out and "987654" not in out


def test_compare_fails_on_a_regression_and_says_when_the_input_differs(aoc):
    aoc.day(SLEEPS.format(0))
    aoc.day(SLEEPS.format(0), day=2)
    bench_part_1(aoc, "--save", "main")
    aoc("bench 2019 2 --budget 0 --part 1 --save main")  # which must keep day 1
    aoc.day(SLEEPS.format(0.1))
    done = aoc("bench 2019 1 --budget 0 --part 1 --compare main")
    assert done.code == 1 and "slower" in done.out
    aoc.write("inputs/2019/01.txt", "9")
    done = aoc("bench 2019 1 --budget 0 --part 1 --compare main")
    assert done.code == 0 and "the input differs" in done.out


def test_a_version_1_baseline_opens_whole(aoc):
    aoc.day(SLEEPS.format(0))
    path = aoc.write("benchmarks/old.json", VERSION_1)
    [result] = bench(aoc, "--compare", "old").results
    assert result["changes"]["part1"]["before"] == 250_000_000 and "the baseline is from" in result["caveat"]
    bench(aoc, "--save", "old")
    assert json.loads(VERSION_1)["records"][0] in json.loads(path.read_text())["records"]


@pytest.mark.parametrize(
    ("text", "message"), [("{", "damaged"), ('{"version": 1}', "damaged"), ('{"version": 3}', "newer")]
)
def test_a_baseline_that_cannot_be_read_is_never_overwritten(aoc, text, message):
    aoc.day()
    path = aoc.write("benchmarks/x.json", text)
    assert message in bench(aoc, "--save", "x").err and path.read_text() == text


def test_a_baselines_name_is_no_path(aoc):
    aoc.day()
    assert bench(aoc, "--save", "../x").code == 2


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [
        ((1000, 990, 995, 1005), (1200, 1190, 1195, 1205), "slower"),
        ((1200, 1190, 1195, 1205), (1000, 990, 995, 1005), "faster"),
        pytest.param((10, 9, 9, 11), (50, 49, 49, 51), "noise", id="under the floor"),
        pytest.param((1000, 990, 995, 1005), (1080, 1070, 1075, 1085), "noise", id="small"),
        pytest.param((1000, 990, 995, 1005), (1500, 1000, 1300, 1800), "noise", id="a busy machine"),
        pytest.param((1000, 800, 900, 1400), (1300, 1000, 1200, 1500), "noise", id="overlapping"),
    ],
)
def test_change_is_told_from_noise(old, new, verdict):
    def record(microseconds):
        return Record(2019, 1, "a", "input", "", "", "", "", {"part1": Timing(*(1000 * n for n in microseconds), 9)})

    assert compare(record(new), [record(old)]).changes["part1"].verdict == verdict
