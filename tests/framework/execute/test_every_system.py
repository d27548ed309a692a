"""The part of the suite that runs on Windows too, and under Wine."""

import subprocess
import sys

from tests.support.user import eventually, is_running

ENDLESS = """
    import os, subprocess, sys
    def part1(text): return 5
    def part2(text):
        child = subprocess.Popen([sys.executable, "-c", "while True: pass"])
        with open("new", "w") as file: file.write(f"{os.getpid()} {child.pid}")
        os.rename("new", "pids")
        while True: pass
"""


def pids(aoc):
    return eventually(lambda: (aoc.folder / "pids").exists() and (aoc.folder / "pids").read_text().split(), 90)


def test_days_scripts_and_calls_run_together(aoc):
    aoc.day()
    tables = 'scripts = "{year}/day{day}.py"\n[[solvers]]\nfiles = "{year}/f{day}.py"\npart1 = "count(lines)"'
    aoc.script(
        "import os\nassert os.path.exists('input.txt')\nprint(open('input.txt').read())", "2019/day02.py", tables
    )
    aoc.write("2019/f3.py", "count = len")
    aoc.day("import os\ndef part1(text): os._exit(3)", day=4)
    for day in (2, 3):
        aoc.write(f"inputs/2019/{day}.txt", b"7\r\n8\r\n")
    done = aoc.json("run --all")
    assert done.answers == ["10", "24", "7", "8", "2", None, None, None] and "status 3" in done.error


def test_a_timeout_ends_the_day_and_its_children(aoc):
    aoc.day(ENDLESS)
    seconds = "20" if "SYSTEMROOT" in aoc.env else "2"  # Wine is slow to start a process
    assert aoc.json("run 2019 1 --timeout", seconds).statuses == ["unverified", "timeout"]
    eventually(lambda: not any(map(is_running, pids(aoc))))


def test_so_does_the_runners_death(aoc):
    aoc.day(ENDLESS)
    with aoc.start("run 2019 1 --part 2") as process:
        running = pids(aoc)
        assert all(map(is_running, running))
        process.kill()
    eventually(lambda: not any(map(is_running, running)))


def test_a_closed_pipe_is_no_crash(aoc):
    with aoc.start("run 2021 4 --example") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == ("", 141)


def test_a_save_runs_it_again(aoc):
    aoc.day("def part1(text): return 1")
    with aoc.start("run 2019 1 --watch --part 1", stderr=subprocess.STDOUT, encoding="utf-8") as process:
        try:
            assert any("Watching" in line for line in process.stdout)
            aoc.day("def part1(text): return 22", text=None)
            assert any("part 1   22" in line for line in process.stdout)
        finally:
            process.kill()


def test_fetching_and_submitting(aoc, site):
    aoc.log_in()
    aoc.day(text=None)
    assert (aoc("submit 2019 1").code, site.posts) == (0, [(1, "10")])


SMALL_PIPES = """
    import _socket, fcntl, os, socket
    real_pipe = os.pipe
    def pipe():
        ends = real_pipe()
        fcntl.fcntl(ends[0], fcntl.F_SETPIPE_SZ, 4096)
        return ends
    def socketpair(real=_socket.socketpair):
        ends = real()
        for end in ends:
            end.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
        return ends
    os.pipe, _socket.socketpair = pipe, socketpair
"""


def test_many_jobs_at_once_with_the_small_pipes_of_windows(aoc, either_start):
    if sys.platform == "linux":
        aoc.write(aoc.packages / "sitecustomize.py", SMALL_PIPES)
    imports = "import collections, functools, heapq, itertools, json, math, operator, os, re, string, sys"
    for day in range(1, 25):
        aoc.script(f"{imports}\nprint('Part 1:', len(sys.stdin.read()))", f"2019/day{day:02}.py")
        aoc.write(f"inputs/2019/{day:02}.txt", "x" * 1000 * day + "\n")
    assert aoc.json("run --all --part 1 --jobs 24").answers == [str(1000 * day + 1) for day in range(1, 25)]


def test_a_timeout_says_where_the_day_is_and_why_says_what_the_example_lacks(aoc):
    aoc.day("SIZE = 70\ndef part1(text):\n    while '-' in text: pass\n    return SIZE", text="-4")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '4'\npart1 = 6\nparams = { SIZE = 6 }")
    assert aoc.json("run 2019 1 --part 1 --example").statuses == ["correct"]
    error = aoc.json("run 2019 1 --part 1 --timeout", "10" if sys.platform == "win32" else "2").error
    assert "line 3, in part1" in error and "where text = '-4'" in error
    assert "negative numbers" in aoc("why 2019 1 --part 1 --timeout 1").out
