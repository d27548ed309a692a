"""Our speed beside its baselines: `python -m tests.benchmarks [NAME ...]`.

docs/internals/performance.md has the figures.
"""

import itertools
import os
import random
import re
import select
import shutil
import subprocess
import sys
import sysconfig
import tempfile
import time
import tracemalloc
from pathlib import Path

import pexpect

from days.y2021 import day04
from framework.plugins.bench.baseline import machine
from framework.puzzle import year_of
from tests.benchmarks import obvious_day04
from tests.benchmarks.timing import medians, process, row, samples_of
from tests.benchmarks.year import scripts
from tests.support import bingo
from tests.support.standin import document
from tests.support.user import AOC, User

AOCD = [sys.executable, "-c", "from aocd.runner import main; main()", "--no-submit"]
PUZZLES = [puzzle for year in range(2015, 2026) for puzzle in year_of(year)]
TRIVIAL = '"""Trivial"""\ndef parse(text): return int(text)\ndef part1(n): return n + 1\ndef part2(n): return n + 2\n'
HEAVY = """\
import sys
from collections import Counter

import networkx
import numpy
import sympy


def parse(text):
    return [int(word) for word in text.split()]


def part1(numbers):
    return int(numpy.array(numbers).sum()) + len(networkx.path_graph(Counter(numbers))) - 1 + 1


def part2(numbers):
    return int(sympy.Integer(sum(numbers))) + 2


if __name__ == "__main__":
    numbers = parse(sys.stdin.read())
    print("Part 1:", part1(numbers))
    print("Part 2:", part2(numbers))
"""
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


def with_environment(user):
    """A .venv of the user's own, which sees our libraries and none of our start-up files."""
    environment = user.new_environment()
    user.write(next(environment.glob("lib/*/site-packages")) / "libraries.pth", sysconfig.get_path("purelib"))
    return environment / "bin/python"


def by_hand(user, python, puzzles):
    """`python day.py`, for each in turn."""
    runs = [
        process(user, python, f"days/y{year}/day{day:02}.py", stdin="5\n", expect="Part 2: ") for year, day in puzzles
    ]
    return lambda: [run() for run in runs]


def heavy(new_user):
    for count, rounds, target in ((1, 15, 1), (20, 3, 10)):
        days, scripts = new_user(), new_user()
        for user in (days, scripts):
            python = with_environment(user)
            fill(user, PUZZLES[:count], HEAVY)
        (scripts.folder / "days").rename(scripts.folder / "old")
        scripts.write("aoc.toml", 'scripts = ["old/y{year}/day{day}.py"]')
        line = [AOC, "run", *(["2015", "1"] if count == 1 else ["--all"])]
        names = [f"{count} heavy {what}{start}" for what in ("days", "scripts") for start in STARTS]
        runs = [
            process(u, *line, expect="✔", times=2 * count, **env) for u in (days, scripts) for env in STARTS.values()
        ]
        *times, baseline = medians(*runs, by_hand(days, python, PUZZLES[:count]), rounds=rounds)
        for name, seconds in zip(names, times):
            row(f"{name}, against python", seconds, baseline, None if "spawned" in name else target)


def one_day(new_user):
    ours, theirs = with_bingo(new_user()), with_bingo(new_user())
    solver = "from days.y2021.day04 import *\ndef run(year, day, data): g = parse(data); return part1(g), part2(g)"
    theirs.install("solver", solver, "adventofcode.user", "solver:run")
    runs = [process(ours, AOC, "run", "2021", "4", expect="✔", times=2, **env) for env in STARTS.values()]
    *times, baseline = medians(*runs, process(theirs, *AOCD, "-y", "2021", "-d", "4", expect="✔", times=2), rounds=20)
    for start, seconds in zip(STARTS, times):
        row(f"cached day, against aocd{start}", seconds, baseline, None if start else 4)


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
    with_environment(ours)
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
    """The spawned path needs time between saves for its spares to load, so it is timed both ways."""
    for name, code, pause, env, target in [
        ("heavy day", HEAVY, 0.25, {}, 10),
        ("heavy day, spawned", HEAVY, 0.25, {"AOC_SPAWN": "1"}, None),
        ("heavy day, spawned, saves 5 s apart", HEAVY, 2.5, {"AOC_SPAWN": "1"}, None),
        ("trivial day", TRIVIAL + 'print("Part 2: ")', 0.25, {}, None),
    ]:
        user = new_user()
        python = with_environment(user)
        user.env |= env
        fill(user, [(2019, 1)], code)
        user.write("inputs/2019/01.txt", "1000\n")
        edits = itertools.count(3)
        with user.start("run 2019 1 --watch", stderr=subprocess.STDOUT) as watching:

            def save_to_answer(user=user, edits=edits, output=watching.stdout, code=code, pause=pause):
                """Until the real input's part 2, which comes after the example's parts and part 1."""
                n, seen = next(edits), b""
                time.sleep(pause * random.uniform(1.9, 2.1))
                begun = time.perf_counter()
                user.write("days/y2019/day01.py", code.replace("+ 2", f"+ {n}"))
                while f"part 2   {1000 + n}".encode() not in seen:
                    assert select.select([output], [], [], 30)[0], seen
                    seen += os.read(output.fileno(), 4096)
                return time.perf_counter() - begun

            [saving] = medians(save_to_answer, rounds=7 if env else 25)
            watching.terminate()
        row(f"save of a {name}", saving, *medians(by_hand(user, python, [(2019, 1)]), rounds=7), target)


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


def much_output(new_user):
    """A script prints a million lines, and its answers are named or only known."""
    endings = {
        "named": "print('Part 1:', n + 1)\nprint('Part 2:', n + 2)",
        "known": "print('a', n + 1)\nprint('b', n + 2)",
    }
    for name, ending in endings.items():
        user = new_user()
        cache(user, 2015, 1, "5000000\n", 5000001, 5000002)
        user.script(f"n = int(input())\nfor i in range(10**6): print('step', i)\n{ending}", "2015/day01.py")
        ours = process(user, AOC, "run", "2015", "1", expect="✔", times=2)
        plain = process(user, sys.executable, "-u", "2015/day01.py", stdin="5000000\n", expect="5000002")
        row(f"a million lines, {name}", *medians(ours, plain, rounds=5))


def endless_recursion(new_user):
    user = new_user()
    code = "import sys\nsys.setrecursionlimit(10**6)\ndef part1(text): return part1(text)\n"
    user.day(code + "if __name__ == '__main__': part1('')")
    ours = process(user, AOC, "run", "2019", "1", "--part", "1", expect="RecursionError", code=1)
    plain = process(user, sys.executable, "days/y2019/day01.py", expect="RecursionError", code=1)
    row("endless recursion, against python", *medians(ours, plain, rounds=7), 1 / 2)


def progress(new_user):
    """A slow day in a terminal, where its progress is followed, and in a pipe, where it is not."""
    loops = {
        "a tight loop": ("total = 0\n    for step in range({}):\n        total += step % 7", 10**8, 2 * 10**9),
        "a loop over a list": ("total = sum(work({}) for row in ROWS)", 4000, 35_000),
    }
    start = "ROWS = [(n, n) for n in range(50_000)]\ndef work(n): return sum(i % 7 for i in range(n // 2))\n"
    for python in filter(shutil.which, (sys.executable, "pypy3")):
        for name, (loop, *sizes) in loops.items():
            user = new_user()
            user.day(f"{start}def part1(text):\n    {loop.format(sizes[python == 'pypy3'])}\n    return total")
            words = ["run", "2019", "1", "--part", "1", "--python", python]

            def followed(user=user, words=words):
                shown = pexpect.run(" ".join([AOC, *words]), cwd=user.folder, env=user.env, timeout=120).decode()
                assert "day01.py:" in shown and "unverified" in shown, shown

            times = medians(followed, process(user, AOC, *words, expect="unverified"), rounds=3)
            row(f"{name}, followed, in {Path(python).name}", *times, 1 / 1.05)


def whole_year(new_user):
    """A year of scripts against the player's own loop, before and after taking the advice of `aoc bench`."""
    user, loop = new_user(), []
    for day, code, text in scripts():
        user.script(code, f"2024/{day:02}.py", 'scripts = ["{year}/{day}.py"]')
        cache(user, 2024, day, text, *user.python(f"2024/{day:02}.py", stdin=text).out.split())
        loop.append(process(user, sys.executable, f"2024/{day:02}.py", stdin=text, expect="\n", times=2))
    ours = process(user, AOC, "run", "2024", expect="46 correct")
    [untuned] = medians(ours, rounds=2)
    words = [AOC, "bench", "2024", "--budget", "0", "--python", sys.executable, "--python", "pypy3"]
    advice = subprocess.run(words, cwd=user.folder, env=user.env, capture_output=True, text=True, check=True).stdout
    for name, line in re.findall(r"Make this the first line of (\S+): (.*)", advice):
        user.write(name, f"{line}\n{(user.folder / name).read_text()}")
    tuned, baseline = medians(ours, lambda: [run() for run in loop], rounds=2)
    row("a year in one Python, against a loop", untuned, baseline)
    row("a year with PyPy where it helps", tuned, baseline, 3)


def profile(new_user):
    """`--profile` against a plain run. The sizes are for CPython and PyPy.

    The slowest rounds are compared, since a sample can upset PyPy's compiler in some runs and not in others.
    """
    start = "class Point:\n    def __init__(self, x): self.x = x\ndef step(n): return n * n % 7\n"
    start += "def down(n): return n and down(n - 1) + 1\nimport sys; sys.setrecursionlimit(10**5)\n"
    works = {
        "a quick day": ("total = 1", 0, 0),
        "small calls and objects": ("total = len([Point(step(n)) for n in range({})])", 10**6, 10**7),
        "a tight loop": ("total = 0\n    for n in range({}):\n        x = n & 3\n        total += x", 2 * 10**7, 10**9),
        "deep recursion": ("total = sum(down(10_000) for _ in range({}))", 1000, 3000),
    }
    for python in filter(shutil.which, (sys.executable, "pypy3")):
        for name, (work, *sizes) in works.items():
            user = new_user()
            user.day(f"{start}def part1(text):\n    {work.format(sizes[python == 'pypy3'])}\n    return total")
            plain = [AOC, "run", "2019", "1", "--part", "1", "--python", python]
            runs = process(user, *plain, "--profile", expect="Profile of"), process(user, *plain, expect="unverified")
            row(f"{name}, profiled, in {Path(python).name}", *map(max, samples_of(*runs, rounds=7)), 1 / 1.5)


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


EVERY = (
    heavy,
    one_day,
    large_workspace,
    many_days,
    parallel,
    watch,
    day_4,
    much_output,
    endless_recursion,
    progress,
    profile,
    whole_year,
    commands,
)
BENCHMARKS = {each.__name__: each for each in EVERY}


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
