"""Libraries are loaded once, and a day cannot tell."""

import subprocess
import sys
import sysconfig
from importlib.util import find_spec

import pytest

from framework.plugins.speed.preload import SAFE_LIBRARIES
from tests.support.user import eventually, is_running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
BIG = "import os\nloaded_in = os.getpid()\nvalue = 1\nitems = []"
IS_SHARED = "big.loaded_in != big.os.getpid()"


def install(aoc, settings="", **libraries):
    """Install these libraries, and name them all in `preload`."""
    aoc.new_environment(**libraries)
    aoc.write("aoc.toml", f"preload = {[name.replace('/', '.') for name in libraries]}\n{settings}")


def answers(aoc, *days):
    """Return each day's two answers. A day is its opening lines and an expression, which both its parts return."""
    for number, (opening, expression) in enumerate(days, 1):
        aoc.day(f"{opening}\ndef part1(text): return str({expression})\npart2 = part1", number)
    results = aoc.json("run --all --jobs 1").results
    return [part["answer"] or part["error"].splitlines()[-1] for result in results for part in result["parts"]]


@pytest.fixture
def our_libraries(aoc, own_python):
    aoc.env["PYTHONPATH"] = sysconfig.get_path("purelib")


def test_a_library_is_preloaded_only_if_it_is_known_or_named(aoc):
    aoc.new_environment(big=BIG, other=BIG, toolz=BIG)
    aoc.write("aoc.toml", 'preload = ["other"]')
    openings = ["import big", "import other as big", "import toolz as big", "import big as first, other as big"]
    found = answers(aoc, *((opening, IS_SHARED) for opening in openings))
    assert found[::2] == ["False", "True", "True", "False"]


def test_one_import_serves_every_part_day_and_script_and_no_process_outlives_the_command(aoc):
    install(aoc, 'scripts = ["{year}/day{day}.py"]', big=BIG)
    aoc.write("days/grid.py", '"""Grids."""\nimport logging\nSIZE = 7, 7\ndef cell(at=SIZE): pass\nimport big')
    aoc.write(
        "2019/day09.py", "import collections\nimport big\ninput()\nfor n in 1, 2: print(f'Part {n}:', big.loaded_in)"
    )
    aoc.write("inputs/2019/09.txt", "1")
    openings = [
        "import re, big",
        "from days.grid import big",
        "from ..grid import *",
        "from days import grid\nimport big",
    ]
    found = answers(aoc, *((opening, "big.loaded_in") for opening in openings), ("import big", "big.os.getpid()"))
    servers, workers = found[:8] + found[10:], found[8:10]
    assert len(servers) == 10 and len(set(servers)) == 1 and len({*servers, *workers}) == 3
    assert all(pid.isdecimal() and not is_running(pid) for pid in found)


def test_the_servers_die_with_a_killed_runner(aoc):
    install(aoc, big=BIG)
    aoc.day("import big, time\ndef part1(text): print(big.loaded_in, flush=True); time.sleep(100)")
    with aoc.start("run 2019 1", stderr=subprocess.PIPE) as process:
        server = process.stderr.readline().strip()
        assert is_running(server)
        process.kill()
    eventually(lambda: not is_running(server))


def test_where_it_spawns_the_next_parts_worker_loads_ahead(aoc):
    install(aoc, big="import sys; early = sys.argv == ['']")
    aoc.day("import big\npart1 = part2 = lambda text: str(big.early)")
    assert aoc.json("run 2019 1", AOC_SPAWN="1").answers == ["False", "True"]


def test_a_day_sees_nothing_of_another_part_or_day(aoc):
    install(aoc, patcher="import big\nbig.value = 2", **{"big/__init__": BIG, "big/extra": ""})
    days = {
        ("import big", "big.items.append(1) or len(big.items)"): "1",
        ("import big, patcher", "big.value"): "2",
        ("import big", "big.value"): "1",
        ("import big\nbefore = str(big.value)\nimport patcher", "before"): "1",
        ("import big.extra, xml.dom", "hasattr(big, 'extra') and hasattr(xml, 'dom')"): "True",
        ("import big, xml", "hasattr(big, 'extra') or hasattr(xml, 'dom')"): "False",
        ("import sys", "'big' in sys.modules"): "False",
    }
    found = answers(aoc, *days)
    assert found[::2] == found[1::2] == list(days.values())


def test_a_library_that_cannot_be_shared_is_imported_by_each_part(aoc):
    thread = "import threading\nthread = threading.Timer(99, print)\nthread.daemon = True\nthread.start()"
    install(aoc, timer=thread, broken="raise RuntimeError('no licence')", fatal="import os\nos._exit(3)")
    found = answers(aoc, ("import timer", "timer.thread.is_alive()"), ("import broken", "1"), ("import fatal", "1"))
    assert found[:4] == ["True"] * 2 + ["RuntimeError: no licence"] * 2
    assert all("status 3" in error for error in found[4:])


def test_a_library_that_prints_does_so_for_each_part(aoc, either_start):
    install(aoc, noisy="print('hello')")
    aoc.day("import noisy\npart1 = part2 = len")
    assert aoc("run 2019 1").err.count("hello") == 2


def test_a_variable_that_is_set_before_an_import(aoc):
    install(aoc, big="import os\nmode = os.environ.get('MODE')")
    aoc.write("days/mode.py", "import os\nos.environ['MODE'] = 'set'")
    aoc.write("days/lazy.py", "def set_up():\n    import os\n    os.environ['MODE'] = 'set'")
    aoc.write("tools/__init__.py", "__all__ = ['mode']")
    aoc.write("tools/mode.py", "import days.mode")
    openings = [
        "import os\nos.environ['MODE'] = 'set'",
        "from os import environ as env\n_ = env.setdefault('MODE', 'set')",
        "import os\ndef unused(mode=os.environ.setdefault('MODE', 'set')): pass",
        "import days.mode",
        "from days import mode",
        "from tools import *",
        "from days.lazy import set_up\nset_up()",
        "import os\nclass Mode:\n    os.environ['MODE'] = 'set'",
        "if True:\n    import days.mode",
    ]
    found = answers(aoc, *((f"{opening}\nimport big", "big.mode") for opening in ["", *openings]))
    assert found == ["None"] * 2 + ["set"] * 2 * len(openings)


def test_a_helpers_own_code_stops_preloading_only_if_it_could_change_an_import(aoc):
    install(aoc, big=BIG, other="")
    aoc.write("mine/big.py", "import os\nloaded_in, value = os.getpid(), 2")
    helpers = {
        "import logging, pathlib, sys\nlog = logging.getLogger(sys.platform)\nclass Grid: pass": "(True, 1)",
        "import other\nclass Grid: pass": "(False, 1)",
        "import os\nos.chdir('mine')": "(False, 1)",
        "import sys as system\nsystem.path.insert(0, 'mine')": "(False, 2)",
    }
    for number, code in enumerate(helpers):
        aoc.write(f"days/helper{number}.py", code)
    days = [(f"import days.helper{number}, big", f"({IS_SHARED}, big.value)") for number in range(len(helpers))]
    assert answers(aoc, *days)[::2] == list(helpers.values())


def test_a_file_with_the_name_of_a_library_or_a_standard_module(aoc):
    big = "import colorsys, heapq, inner\nvalue = max(getattr(each, 'value', 0) for each in (colorsys, heapq, inner))"
    install(aoc, "scripts = '{year}/{day}/main.py'", big=big, inner="value = 1")
    for day, name in enumerate(["none", "big", "inner", "colorsys", "heapq"], 1):
        aoc.write(f"2019/{day}/main.py", "import big\nprint('Part 1:', input() and big.value)")
        aoc.write(f"2019/{day}/{name}.py", f"value = {day}")
        aoc.write(f"inputs/2019/{day}.txt", "1")
    assert aoc.json("run --all --part 1 --jobs 1").answers == ["1", "2", "3", "4", "5"]


RANDOM = """
    import multiprocessing, random, numpy.random, sympy.core.random
    def draw(): return [random.random(), numpy.random.random(), sympy.core.random.random()]
    def part1(text):
        numbers = draw()
        numpy.random.seed(1)
        sympy.core.random.seed(1)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            in_child = pool.apply(draw)
        return " ".join(map(str, [*numbers, in_child[1:] == draw()[1:]]))
    part2 = part1
"""


def test_each_part_has_random_numbers_of_its_own_and_its_children_keep_its_seed(aoc, our_libraries, either_start):
    aoc.day(RANDOM)
    first, second = (answer.split() for answer in aoc.json("run 2019 1").answers)
    assert first.pop() == second.pop() == "True" and len({*first, *second}) == 6


def test_the_safe_libraries_are_shared_and_numpys_threads_still_work(aoc, our_libraries):
    installed = [name for name in SAFE_LIBRARIES if find_spec(name)]
    install(aoc, big=BIG)
    product = "int((numpy.ones((400, 400)) @ numpy.ones((400, 400)))[0, 0])"
    assert answers(aoc, (f"import {', '.join(installed)}, big", f"({IS_SHARED}) and {product}")) == ["400"] * 2


def test_a_library_that_hangs_is_a_timeout(aoc):
    install(aoc, big="import time\ntime.sleep(100)")
    aoc.day("import big")
    assert aoc.json("run --all --part 1 --timeout 0.3").statuses == ["timeout"]


def test_a_day_that_kills_its_server_fails_no_other(aoc):
    install(aoc, big=BIG)
    killer = "import big, os", "big.loaded_in == os.getppid() and os.kill(big.loaded_in, 9)"
    assert answers(aoc, killer, ("import big", "big.value"))[2:] == ["1", "1"]
