import json
import signal
import subprocess
import sys
import time
from pathlib import Path

import pexpect
import pytest

from tests.support.user import eventually, is_running, screen

BAD_DAYS = [
    ("def part1(t):\n    while True: pass", "timeout", "no answer in 1 s"),
    ("def part1(t):\n    while True: print('x' * 1000)", "timeout", "no answer in 1 s"),
    ("def part1(t):\n    try: input()\n    finally: __import__('time').sleep(60)", "timeout", "no answer in 1 s"),
    ("import os\ndef part1(t): os.abort()", "error", "SIGABRT"),
    ("import os\ndef part1(t): os._exit(0)", "error", "exited with status 0"),
    ("import sys\ndef part1(t): sys.exit(3)", "error", "SystemExit: 3"),
    ("def part1(t): return part1(t)", "error", "RecursionError"),
    ("import ctypes\ndef part1(t): ctypes.string_at(0)", "error", "SIGSEGV"),
    ("def part1(t): input()", "error", "EOFError"),
    ("import os, time\ndef part1(t): os.fork() and os.abort(); time.sleep(60)", "error", "SIGABRT"),
]
ENDLESS = """
    import os, signal, subprocess, sys, time
    def part1(text): return 5
    def part2(text):
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        signal.signal(signal.SIGIO, signal.SIG_IGN)
        child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(100)"])
        open("new", "w").write(f"{os.getpid()} {child.pid}")
        os.rename("new", "pids")
        time.sleep(100)
"""


def pids(aoc):
    return eventually(lambda: (aoc.folder / "pids").exists() and (aoc.folder / "pids").read_text().split())


def test_each_bad_day_fails_alone(aoc, either_start):
    for day, (code, _, _) in enumerate(BAD_DAYS, 1):
        aoc.day(f"{code}\ndef part2(t): return 2", day=day)
    aoc.day("def part1(:", day=20)
    aoc.day(day=21)
    done = aoc.json("run 2019 --timeout 1")
    for result, (_, status, message) in zip(done.results, BAD_DAYS):
        first, second = result["parts"]
        assert (first["status"], second["answer"]) == (status, "2") and message in first["error"]
    assert done.statuses[-4:] == ["error", "error", "unverified", "unverified"] and done.code == 1
    assert "SyntaxError" in done.each("error")[-3]


def test_days_run_side_by_side_and_report_in_order(aoc, either_start):
    aoc.day("import os\ndef part1(t):\n    while not os.path.exists('go'): pass\n    print('one')\n    return 1")
    aoc.day("def part1(t): print('two'); open('go', 'w'); return 2", day=2)
    done = aoc.json("run --all --jobs 2 --part 1")
    assert done.answers == ["1", "2"]
    assert done.err.startswith("2019 day 1 prints:\none\n2019 day 2 prints:\ntwo\n")


@pytest.mark.parametrize("method", ["fork", "spawn", "forkserver"])
def test_a_day_may_use_multiprocessing(aoc, either_start, method):
    aoc.write("days/__init__.py")
    aoc.write("days/maths.py", "def square(n): return n * n")
    code = f"""
        import multiprocessing
        from aocd import data
        from days.maths import square
        def work(n): return square(n) + len(data)
        def part1(text):
            with multiprocessing.get_context("{method}").Pool(2) as pool:
                return sum(pool.map(work, range(4)))
    """
    aoc.day(code, year=2021, day=4)  # which a shipped module of the same name must not shadow
    done = aoc.json("run 2021 4 --timeout 30")
    assert done.answers[0] == "42" and "Warning" not in done.err


@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143), (signal.SIGKILL, -9)])
def test_part_1_survives_and_no_process_is_left(aoc, either_start, number, status):
    if number == signal.SIGKILL and sys.platform != "linux":
        pytest.skip("only Linux tells a worker that its runner was killed")
    aoc.day(ENDLESS)
    with aoc.start("run 2019 1") as process:
        assert process.stdout.readline().startswith("2019 day 1") and "part 1   5" in process.stdout.readline()
        running = pids(aoc)
        process.send_signal(number)
        assert process.wait(20) == status
    eventually(lambda: not any(map(is_running, running)))


def test_a_timeout_ends_the_days_children(aoc):
    aoc.day(ENDLESS)
    assert aoc.json("run 2019 1 --timeout 1.5").statuses == ["unverified", "timeout"]
    eventually(lambda: not any(map(is_running, pids(aoc))))


def test_ctrl_c_still_gives_the_json_so_far(aoc):
    aoc.day(ENDLESS)
    with aoc.start("run 2019 1 --json") as process:
        pids(aoc)
        process.send_signal(signal.SIGINT)
        parts = json.loads(process.stdout.read())["results"][0]["parts"]
    assert [part["answer"] for part in parts] == ["5", None] and parts[0]["error"] is None
    assert parts[1]["error"].startswith("interrupted\n") and "in part2" in parts[1]["error"]


@pytest.mark.parametrize("read", ["input()", "sys.stdin.readline().strip()"])
def test_input_works_with_no_progress_drawn_over_it(aoc, either_start, read):
    aoc.day(f"import sys\ndef part1(text): return {read} + input('name? ')")
    terminal = aoc.terminal("run 2019 1 --part 1")
    assert terminal.expect([r"part 1  \d", pexpect.TIMEOUT], timeout=1.5) == 1
    terminal.sendline("a")
    terminal.expect_exact("name? ")
    assert terminal.expect([r"part 1  \d", pexpect.TIMEOUT], timeout=0.5) == 1
    terminal.sendline("b")
    assert "part 1   ab " in screen(terminal.read())


@pytest.mark.parametrize(("statement", "option"), [("breakpoint()", ""), ("__import__('json').loads('x')", "--pdb")])
def test_the_debugger_opens_in_the_days_frame(aoc, either_start, statement, option):
    aoc.day(f"def part1(text):\n    secret = 6 * 7\n    {statement}\n    return 1")
    terminal = aoc.terminal(f"run 2019 1 {option}")
    terminal.expect_exact("(Pdb) ")
    terminal.sendline("p secret + 1")
    terminal.expect_exact("43")
    terminal.sendintr()
    terminal.expect(pexpect.EOF)
    assert terminal.getecho() and terminal.wait() == 130


def test_ctrl_c_lets_finally_run_and_gives_the_terminal_back(aoc, either_start):
    code = """
        import time
        def part1(text):
            try:
                print("\\x1b[?1049h\\x1b[?25lbusy", flush=True)
                time.sleep(100)
            finally:
                print("tidied")
    """
    aoc.day(code)
    terminal = aoc.terminal("run 2019 1")
    terminal.expect_exact("busy")
    terminal.sendintr()
    after = terminal.read()
    assert all(text in after for text in ("tidied", "\x1b[?25h", "\x1b[?1049l")) and "Traceback" not in after
    assert terminal.wait() == 130


@pytest.mark.skipif(sys.platform != "linux", reason="it reads /proc")
def test_ctrl_z_stops_the_day_and_its_clock(aoc, either_start):
    def state(pid):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]

    aoc.day(ENDLESS.replace("time.sleep(100)\n", "while not os.path.exists('go'): pass\n        return 6\n"))
    with aoc.start("run 2019 1 --timeout 2 --json", process_group=0) as process:
        running = [process.pid, *pids(aoc)]
        process.send_signal(signal.SIGTSTP)
        eventually(lambda: all(state(pid) == "T" for pid in running))
        time.sleep(2.2)
        aoc.write("go")
        process.send_signal(signal.SIGCONT)
        assert [part["answer"] for part in json.loads(process.stdout.read())["results"][0]["parts"]] == ["5", "6"]


def test_a_slow_reader_does_not_make_a_day_time_out(aoc):
    aoc.day("def part1(text):\n    for _ in range(3000): print('x' * 200)\n    return 5")
    with aoc.start("run 2019 1 --timeout 1.5", stderr=subprocess.STDOUT) as process:
        process.stdout.read(1)
        time.sleep(2)
        assert "part 1   5" in process.stdout.read() and process.wait() == 0
