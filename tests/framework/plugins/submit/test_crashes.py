"""A sum that lacks the share of a crashed thread, task or child process is not sent without a question."""

import sys
import textwrap

import pytest

from tests.support.user import refused

HELPERS = """\
import asyncio, concurrent.futures, multiprocessing, os, subprocess, sys, threading
def work(divisor): return 1 // divisor
async def work_later(divisor): work(divisor)
async def wait_for(divisor):
    global task
    task = asyncio.create_task(work_later(divisor))
    await asyncio.wait([task])
def die(divisor): divisor or os.kill(os.getpid(), 9)
def in_thread(divisor): finish(threading.Thread(target=work, args=[divisor]))
def finish(job): job.start(); job.join()
"""
WAYS = {
    "thread": "in_thread(divisor)",
    "asyncio": "asyncio.run(wait_for(divisor))",
    "executor": "with concurrent.futures.ThreadPoolExecutor() as pool: pool.submit(work, divisor)",
    "pool": "with multiprocessing.Pool(1) as pool: pool.apply_async(work, [divisor]).wait()",
    "process": "finish(multiprocessing.Process(target=work, args=[divisor]))",
    "killed process": "finish(multiprocessing.Process(target=die, args=[divisor]))",
    "thread of a new Python": "finish(multiprocessing.get_context('spawn').Process(target=in_thread, args=[divisor]))",
    "program": "subprocess.run([sys.executable, '-c', f'1 / {divisor}'])",
    "shell": "os.system(f'exit {1 - divisor}')",
}


def write(aoc, kind, lines, divisor):
    body = textwrap.indent("\n".join([f"divisor = {divisor}", *lines, "return 10"]), "    ")
    code = f"{HELPERS}def part1(text):\n{body}\n"
    aoc.log_in()
    if kind == "day":
        aoc.day(code, text=None)
    else:
        aoc.script(code + "if __name__ == '__main__': print('Part 1:', part1(input()))")


@pytest.mark.parametrize(("kind", "way"), [*(("day", way) for way in WAYS), ("script", "thread of a new Python")])
def test_a_crash_is_a_doubt(aoc, site, kind, way):
    write(aoc, kind, [WAYS[way]], divisor=0)
    refused(aoc("submit 2019 1"), site, "ended in an error")


@pytest.mark.parametrize("kind", ["day", "script"])
def test_work_that_ends_well_is_no_doubt(aoc, site, kind, python):
    write(aoc, kind, WAYS.values(), divisor=1)
    done = aoc("submit 2019 1 --python", python)
    assert site.posts == [(1, "10")], done


@pytest.mark.skipif(sys.platform == "win32", reason="it has no fork")
def test_a_fork_that_fails_is_a_doubt(aoc, site):
    write(aoc, "day", ["if os.fork() == 0: os._exit(1)", "os.wait()"], divisor=0)
    refused(aoc("submit 2019 1"), site, "a child process of its run ended in an error")
