"""Our speed beside its baselines: `python -m tests.benchmarks [NAME ...]`. docs/performance.md has the figures."""

import itertools
import os
import select
import subprocess
import sys
import tempfile
import time
import tracemalloc
from pathlib import Path

from days.y2021 import day04
from framework.bench.baseline import machine
from framework.puzzle import year_of
from tests.benchmarks import obvious_day04
from tests.benchmarks.timing import medians, process, row
from tests.support import bingo
from tests.support.standin import document
from tests.support.user import AOC, User

AOCD = [sys.executable, "-c", "from aocd.runner import main; main()", "--no-submit"]
PUZZLES = [puzzle for year in range(2015, 2026) for puzzle in year_of(year)]
TRIVIAL = '"""Trivial"""\ndef parse(text): return int(text)\ndef part1(n): return n + 1\ndef part2(n): return n + 2\n'
STARTS = {"": {}, ", spawned": {"AOC_SPAWN": "1"}}


def cache(user, year, day, text, *answers):
    """All that either runner needs, so that neither asks the site."""
    user.cached(year, day, text, *answers)
    articles = f"<article><h2>--- Day {day}: A Title ---</h2>{'<p>Some <em>words</em> to read.</p>' * 20}</article>" * 2
    user.write(user.cache / f"{year}_{day:02}_prose.2.html", document("", None, articles))


def fill(user, puzzles, code=TRIVIAL):
    for year, day in puzzles:
        user.day(code, day, year, text=None)
        user.write(f"days/y{year}/day{day:02}.toml", "[[example]]\ninput = '1'\npart1 = 2\npart2 = 3\n")
        cache(user, year, day, "5\n", 6, 7)


def with_bingo(user):
    text = bingo.game()
    cache(user, 2021, 4, text, day04.part1(day04.parse(text)), day04.part2(day04.parse(text)))
    return user


def settle(user):
    """A folder that changed a moment ago is scanned for plugins again; a user's has seldom just changed."""
    os.utime(user.packages, (1e9, 1e9))


def one_day(new_user):
    ours, theirs = with_bingo(new_user()), with_bingo(new_user())
    solver = "from days.y2021.day04 import *\ndef run(year, day, data): g = parse(data); return part1(g), part2(g)"
    theirs.install("solver", solver, "adventofcode.user", "solver:run")
    runs = [process(ours, AOC, "run", "2021", "4", expect="✔", times=2, **env) for env in STARTS.values()]
    *times, baseline = medians(*runs, process(theirs, *AOCD, "-y", "2021", "-d", "4", expect="✔", times=2), rounds=20)
    for start, seconds in zip(STARTS, times):
        row(f"cached day, against aocd{start}", seconds, baseline, None if start else 5)


def large_workspace(new_user):
    small, large = with_bingo(new_user()), new_user()
    fill(large, PUZZLES[:260])
    for user in (small, with_bingo(large)):
        user.write("days/y2021/day04.py", Path(day04.__file__).read_bytes())
    for start, env in STARTS.items():
        runs = [process(user, AOC, "run", "2021", "4", expect="✔", times=2, **env) for user in (large, small)]
        row(f"among 260 days, against alone{start}", *medians(*runs, rounds=30), None if start else 1 / 1.1)


def many_days(new_user):
    ours, theirs = new_user(), new_user()
    for user in (ours, theirs):
        fill(user, PUZZLES[:100])
    theirs.install(
        "solver", "def run(year, day, data): return int(data) + 1, int(data) + 2", "adventofcode.user", "solver:run"
    )
    runs = [process(ours, AOC, "run", "--all", expect="✔", times=196, **env) for env in STARTS.values()]
    aocd = process(theirs, *AOCD, "-y", "2015", "2016", "2017", "2018", expect="✔", times=196)
    *times, baseline = medians(*runs, aocd, rounds=3)
    for start, seconds in zip(STARTS, times):
        row(f"100 days, against aocd{start}", seconds, baseline, None if start else 20)


def parallel(new_user):
    user = new_user()
    [seconds] = medians(lambda: sum(range(5_000_000)), rounds=5)
    fill(
        user, PUZZLES[:16], TRIVIAL.replace("return n +", f"sum(range({int(5_000_000 * 0.25 / seconds)})); return n +")
    )
    for start, env in STARTS.items():
        runs = [process(user, AOC, "run", "--all", "--jobs", jobs, expect="✔", times=32, **env) for jobs in "21"]
        row(f"16 days of 0.5 s, 2 jobs against 1{start}", *medians(*runs, rounds=1), None if start else 1.8)


def watch(new_user):
    for start, env in STARTS.items():
        user = new_user()
        user.env |= env
        fill(user, [(2019, 1)])
        user.write("inputs/2019/01.txt", "1000\n")
        edits = itertools.count(3)
        with user.start("run 2019 1 --watch", stderr=subprocess.STDOUT) as watching:

            def save_to_answer(user=user, edits=edits, output=watching.stdout):
                """Until the real input's part 2, which comes after the example's parts and part 1."""
                n, seen = next(edits), b""
                time.sleep(0.2)
                begun = time.perf_counter()
                user.write("days/y2019/day01.py", TRIVIAL.replace("+ 2", f"+ {n}"))
                while f"part 2   {1000 + n}".encode() not in seen:
                    assert select.select([output], [], [], 10)[0], seen
                    seen += os.read(output.fileno(), 4096)
                seconds = time.perf_counter() - begun
                time.sleep(0.2)
                return seconds

            times = medians(save_to_answer, process(user, AOC, "run", "2019", "1", expect="1001"), rounds=25)
            watching.terminate()
        row(f"save to answer, against a fresh run{start}", *times, None if start else 2)


def day_4(new_user):
    def both(solver, text):
        game = solver.parse(text)
        return solver.part1(game), solver.part2(game)

    def peak(text):
        tracemalloc.start()
        both(day04, text)
        size = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return size

    user = new_user()
    for name, solver in (("ours", day04), ("obvious", obvious_day04)):
        user.write(f"days/y2021/day04_{name}.py", Path(solver.__file__).read_bytes())
    for boards, rounds in ((100, 100), (50_000, 5)):
        text = bingo.game(boards, seed=boards)
        assert both(day04, text) == both(obvious_day04, text)
        works = [lambda solver=solver, text=text: both(solver, text) for solver in (day04, obvious_day04)]
        row(f"day 4, {boards} boards, against the obvious", *medians(*works, rounds=rounds), 1)
        user.write("inputs/2021/04.txt", text)
        runs = [process(user, AOC, "run", "2021", "4", "--solver", name) for name in ("ours", "obvious")]
        row("  as a whole process", *medians(*runs, rounds=rounds), 1)
    texts = [bingo.game(boards) for boards in (5_000, 50_000)]
    small, large = medians(*(lambda text=text: both(day04, text) for text in texts), rounds=5)
    print(f"  5,000 to 50,000 boards: {large / small:.1f}x the time, {peak(texts[1]) / peak(texts[0]):.1f}x the memory")


def commands(new_user):
    small, large = new_user(), new_user()
    fill(small, [(2021, 4)])
    fill(large, PUZZLES[:260])
    lines = ["--help", "run", "list", "plugins", "new 2021 4", "read 2021 4", "init", "site out"]
    pytest = [sys.executable, "-m", "pytest", "--collect-only", "-q"]
    for name, command in [
        *((f"aoc {line}", [AOC, *line.split()]) for line in lines),
        ("pytest --collect-only", pytest),
    ]:
        times = medians(process(small, *command), process(large, *command), rounds=5)
        print(f"{name:<24}{times[0] * 1000:>6.0f} ms with 1 day {times[1] * 1000:>6.0f} ms with 260", flush=True)


BENCHMARKS = {each.__name__: each for each in (one_day, large_workspace, many_days, parallel, watch, day_4, commands)}


def main():
    print(machine(), "Python", sys.version.split()[0])
    with tempfile.TemporaryDirectory() as scratch:
        numbers = itertools.count()

        def new_user():
            # Nothing listens on this port: a run that is not wholly cached fails.
            user = User(Path(scratch, str(next(numbers))), "http://127.0.0.1:9")
            settle(user)
            return user

        for name in sys.argv[1:] or BENCHMARKS:
            BENCHMARKS[name](new_user)


main()
