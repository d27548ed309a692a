import json
import shutil

# Makes each save slow between its reading and its writing, so that saves without a lock overlap.
SLOW_DISK = "import os, time\nos.fsync = lambda fd: time.sleep(0.5)"


def saved(aoc):
    records = json.loads((aoc.folder / "benchmarks/b.json").read_text())["records"]
    return {record["day"]: list(record["timings"]) for record in records}


def test_saves_at_once_lose_nothing(aoc):
    aoc.write(aoc.packages / "sitecustomize.py", SLOW_DISK)
    for day in (1, 2, 3):
        aoc.day(day=day)
    for process in [aoc.start(f"bench 2019 {day} --budget 0 --part 1 --save b") for day in (1, 2, 3)]:
        process.communicate()
    assert list(saved(aoc)) == [1, 2, 3]


def test_a_step_that_is_gone_goes_and_a_part_left_out_stays(aoc):
    aoc.day()
    aoc("bench 2019 1 --budget 0 --save b")
    aoc.day("def part1(text): return 1")
    aoc("bench 2019 1 --budget 0 --save b --part 1")
    assert saved(aoc) == {1: ["part1", "part2"]}
    aoc("bench 2019 1 --budget 0 --save b")
    assert saved(aoc) == {1: ["part1"]}


def test_a_read_only_home_does_not_stop_a_save(aoc):
    aoc.day()
    shutil.rmtree(aoc.aocd / "aoc-framework")
    aoc.write(aoc.aocd / "aoc-framework", "a file in the way stops even root from writing here")
    assert aoc("bench 2019 1 --budget 0 --save b").code == 0 and list(saved(aoc)) == [1]
