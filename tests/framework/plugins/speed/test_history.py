import json
from pathlib import Path


def test_the_slowest_days_start_first_once_they_are_known(aoc):
    waits_for_day_4 = """
        import os, time
        while not os.path.exists("started"): time.sleep(0.01)
        def part1(text): print("quick", file=open("order", "a"), flush=True); return 1
    """
    for day in (1, 2, 3):
        aoc.day(waits_for_day_4, day)
    slow = """
        import time
        def part1(text):
            print("slow", file=open("order", "a"), flush=True)
            open("started", "w")
            time.sleep(0.5)
            return 1
    """
    aoc.day(slow, 4)
    started, times = aoc.write("started"), aoc.aocd / "aoc-framework/times.json"
    assert [result["day"] for result in aoc.json("run --all --jobs 2").results] == [1, 2, 3, 4]
    assert "slow" in (aoc.folder / "order").read_text().split()[2:4]  # no times are known yet
    fixture = Path(__file__).with_name("times-version-1.json").read_text().replace("WORKSPACE", str(aoc.folder))
    stored = json.loads(times.read_text())
    assert stored["version"] == 1 and stored["seconds"].keys() == json.loads(fixture)["seconds"].keys()

    aoc.write(times, fixture)
    started.unlink()  # in calendar order, days 1 and 2 would now wait until they time out
    done = aoc.json("run --all --jobs 2 --part 1 --timeout 20")
    assert [result["day"] for result in done.results] == [1, 2, 3, 4] and done.answers == ["1"] * 4
