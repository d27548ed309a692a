"""Libraries are loaded once, and a day cannot tell."""

import subprocess
import sys
import sysconfig

import pytest

from tests.support.user import eventually, is_running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks")
BIG = "import os\nloaded_in = os.getpid()\nvalue = 1\nitems = []"


def answers(aoc, *days, one_by_one=False, **libraries):
    """Each day is its opening lines and an expression, which both its parts return."""
    aoc.new_environment(**libraries)
    for number, (opening, expression) in enumerate(days, 1):
        aoc.day(f"{opening}\ndef part1(text): return str({expression})\npart2 = part1", number)
    results = aoc.json("run --all --jobs 1").results
    if one_by_one:  # which loads a day's libraries in one step
        assert [aoc.json("run 2019", str(r["day"])).answers for r in results] == [
            [p["answer"] for p in r["parts"]] for r in results
        ]
    return [part["answer"] or part["error"].splitlines()[-1] for result in results for part in result["parts"]]


def test_one_import_serves_every_part_day_and_script(aoc):
    aoc.write("days/__init__.py", "from pathlib import Path\ndef top(): return Path(__file__).parent\nTOP = top()")
    aoc.write("days/grid.py", "import logging, sys\nimport big\nsys.setrecursionlimit(9999)\nlog = logging.getLogger()")
    aoc.script(
        "from collections import deque\nimport big\nprint(input() and big.loaded_in, big.loaded_in)", "2019/day09.py"
    )
    aoc.write("inputs/2019/09.txt", "1")
    openings = ["import big", "import re\nimport big", "from days.grid import big", "from ..grid import *"]
    found = answers(aoc, *((opening, "big.loaded_in") for opening in openings), big=BIG)
    assert len(found) == 10 and len(set(found)) == 1 and found[0].isdecimal()


def test_one_day_imports_each_library_once(aoc):
    aoc.new_environment(big=BIG, other=BIG)
    aoc.day("import big, other\npart1 = part2 = lambda text: f'{big.loaded_in} {other.loaded_in}'")
    assert len(set(" ".join(aoc.json("run 2019 1").answers).split())) == 1


def test_workers_are_forked_and_none_outlives_the_command(aoc):
    found = answers(aoc, *[("import big, os", "f'{big.loaded_in} {os.getppid()} {os.getpid()}'")] * 3, big=BIG)
    servers, parents, workers = map(set, zip(*map(str.split, found)))
    assert (len(servers), len(workers)) == (1, 6) and servers == parents
    assert not any(map(is_running, servers | workers))


def test_the_servers_die_with_a_killed_runner(aoc):
    aoc.new_environment(big=BIG)
    aoc.day("import big, time\ndef part1(text): print(big.loaded_in, flush=True); time.sleep(100)")
    with aoc.start("run 2019 1", stderr=subprocess.PIPE) as process:
        server = process.stderr.readline().strip()
        assert is_running(server)
        process.kill()
    eventually(lambda: not is_running(server))


def test_where_it_spawns_the_next_parts_worker_loads_ahead(aoc):
    aoc.new_environment(big="import sys; early = sys.argv == ['']")
    aoc.day("import big\npart1 = part2 = lambda text: str(big.early)")
    assert aoc.json("run 2019 1", AOC_SPAWN="1").answers == ["False", "True"]


def test_a_part_that_changes_a_librarys_state(aoc):
    assert answers(aoc, *[("import big", "big.items.append(1) or len(big.items)")] * 2, big=BIG) == ["1"] * 4


def test_a_library_that_patches_another(aoc):
    days = [
        ("import big, patcher", "big.value"),
        ("import big", "big.value"),
        ("from big import value\nimport patcher", "value"),
        ("import big\nbefore = len(big.items)\nimport adder", "before"),
        ("from math import tau\nimport patcher", "int(tau)"),
        ("import patcher\nfrom math import tau", "int(tau)"),
    ]
    patcher, adder = "import big, math\nbig.value, math.tau = 2, 9", "import big\nbig.items.append(1)"
    assert answers(aoc, *days, one_by_one=True, big=BIG, patcher=patcher, adder=adder)[::2] == [
        "2",
        "1",
        "1",
        "0",
        "6",
        "9",
    ]


@pytest.mark.parametrize(
    ("library", "expression", "expected"),
    [
        (
            "import threading\nthread = threading.Timer(99, print)\nthread.daemon = True\nthread.start()",
            "big.thread.is_alive()",
            "True",
        ),
        ("raise RuntimeError('no licence')", "1", "RuntimeError: no licence"),
        ("import os\nos._exit(3)", "1", "the day's process exited with status 3 before it gave an answer"),
        ("file = open(__file__, 'rb', 0)", "big.file.read(4)", "b'file'"),
        ("from aocd import data", "len(big.data)", "7"),
        ("import own\nvalue = own.value", "big.value", "5"),
        ("import random\nrandom.seed(1)", "big.random.randrange(1000)", "137"),
    ],
)
def test_a_library_that_cannot_be_shared(aoc, library, expression, expected):
    aoc.write(aoc.packages / "own.py", "value = 5")
    assert answers(aoc, *[("import big", expression)] * 2, one_by_one=True, big=library) == [expected] * 4


def test_a_library_that_prints_or_writes_does_so_for_each_part(aoc):
    aoc.new_environment(noisy="print('hello')", writer="open('log', 'a').write('x')")
    aoc.day("import noisy\npart1 = part2 = len")
    aoc.day("import writer\npart1 = part2 = len", 2)
    assert aoc("run --all").err.count("hello") == 2 and (aoc.folder / "log").read_text() == "xx"


@pytest.mark.parametrize(
    "opening",
    [
        "import os\nos.environ['MODE'] = 'set'",
        "from os import environ as env\n_ = env.setdefault('MODE', 'set')",
        "import os\ndef set_up(): os.environ.update(MODE='set')\nready = set_up()",
        "import days.mode",
        "from days.lazy import set_up\nset_up()",
        "import os\nclass Mode:\n    os.environ['MODE'] = 'set'",
        "if True:\n    import days.mode",
    ],
)
def test_a_variable_that_is_set_before_an_import(aoc, opening):
    aoc.write("days/mode.py", "import os\nos.environ['MODE'] = 'set'")
    aoc.write("days/lazy.py", "def set_up():\n    import os\n    os.environ['MODE'] = 'set'")
    days = [("import big", "big.mode"), (f"{opening}\nimport big", "big.mode")]
    assert answers(aoc, *days, big="import os\nmode = os.environ.get('MODE')")[::2] == ["None", "set"]


@pytest.mark.parametrize(
    ("helper", "library"),
    [
        ("import os\nos.chdir('days')", "import os\nvalue = os.getcwd().endswith('days')"),
        ("import math\nmath.tau = 9", "from math import tau\nvalue = tau == 9"),
        ("import sys\nsys.modules['fast'] = sys", "try: import fast\nexcept ImportError: fast = 0\nvalue = bool(fast)"),
        (
            "import warnings\nwarnings.simplefilter('error')",
            "import warnings\nvalue = warnings.filters[0][0] == 'error'",
        ),
        ("import config\nconfig.items.append(1)", "import config\nvalue = config.items == [1]"),
        (
            "size = 1\nif size:\n    import config\n    config.items.append(1)",
            "import config\nvalue = bool(config.items)",
        ),
    ],
)
def test_a_helper_that_prepares_for_a_library(aoc, helper, library):
    aoc.write("days/ready.py", helper)
    days = [("import big", "big.value"), ("import days.ready\nimport big", "big.value")]
    assert answers(aoc, *days, big=library, config="items = []") == ["False", "False", "True", "True"]


def test_a_default_argument_is_read_before_a_later_library_changes_it(aoc):
    days = [("import big\ndef first(value=big.value): return value\nimport patcher", "first()")]
    assert answers(aoc, *days, big=BIG, patcher="import big\nbig.value = 2") == ["1", "1"]


def test_a_helper_reads_a_standard_module_before_a_later_library_patches_it(aoc):
    aoc.write("days/circle.py", "import math\nturn = int(math.tau)")
    days = [("import days.circle\nimport patcher", "days.circle.turn")]
    assert answers(aoc, *days, patcher="import math\nmath.tau = 9") == ["6", "6"]


def test_a_submodule_that_its_package_hides_is_not_followed(aoc):
    aoc.write("tools/__init__.py", "size = 1")
    aoc.write("tools/size.py", "import patcher")
    days = [("from tools import size\nimport big", "big.value")]
    assert answers(aoc, *days, big=BIG, patcher="import big\nbig.value = 2") == ["1", "1"]


def test_a_library_that_puts_its_own_folder_first(aoc):
    aoc.write("shared.py", "value = 'own'")
    aoc.write("vendor/shared.py", "value = 'vendored'")
    big = f"import sys\nsys.path.insert(0, {str(aoc.folder / 'vendor')!r})"
    assert answers(aoc, ("import big\nimport shared", "shared.value"), big=big) == ["vendored"] * 2


def test_a_script_whose_helper_prints_and_sets_a_variable(aoc):
    aoc.script("import mode\nimport big\nprint(input() and big.mode)\nprint(7)")
    aoc.write("2019/mode.py", "import os\nprint(5)\nos.environ['MODE'] = '6'")
    aoc.write("inputs/2019/01.txt", "1")
    aoc.new_environment(big="import os\nmode = os.environ.get('MODE')")
    assert aoc.json("run --all").answers == aoc.json("run 2019 1").answers == ["6", "7"]


def test_a_file_with_a_librarys_name(aoc):
    for day, name in ((1, "none"), (2, "big"), (3, "inner"), (4, "optional")):
        aoc.script(
            "import big\nprint('Part 1:', input() and big.value)",
            f"2019/{day}/main.py",
            "scripts = '{year}/{day}/main.py'",
        )
        aoc.write(f"2019/{day}/{name}.py", f"value = {day}")
        aoc.write(f"inputs/2019/{day}.txt", "1")
    big = "from inner import value\ntry:\n    from optional import value\nexcept ImportError: pass"
    assert answers_of_scripts(aoc, big=big, inner="value = 1") == ["1", "2", "3", "4"]


def answers_of_scripts(aoc, **libraries):
    aoc.new_environment(**libraries)
    return aoc.json("run --all --part 1 --jobs 1").answers


@pytest.mark.parametrize(
    "library", ["value = open('input.txt').read()", "value = input()", "import os\nvalue = os.getcwd()[-1]"]
)
def test_a_library_that_looks_at_the_scripts_surroundings(aoc, library):
    for day in "12":
        aoc.script(
            "import big\nopen(0).read()\nprint('Part 1:', big.value)",
            f"2019/{day}/main.py",
            "scripts = '{year}/{day}/main.py'",
        )
        aoc.write(f"inputs/2019/{day}.txt", day)
        aoc.write(f"2019/{day}/input.txt", day)
    assert answers_of_scripts(aoc, big=library) == ["1", "2"]


def test_a_submodule_that_only_another_day_imported(aoc):
    days = [
        ("import big.extra, xml.dom", "hasattr(big, 'extra') and hasattr(xml, 'dom')"),
        ("import big, xml", "hasattr(big, 'extra') or hasattr(xml, 'dom')"),
        ("import sys", "'big' in sys.modules"),
    ]
    assert answers(aoc, *days, **{"big/__init__": "", "big/extra": ""})[::2] == ["True", "False", "False"]


@pytest.mark.parametrize(
    ("library", "draw"),
    [
        ("import random", "big.random.random()"),
        ("import random\nown = random.Random()", "big.own.random()"),
        ("import os\nsalt = os.urandom(8)", "big.salt"),
        ("import numpy.random", "big.numpy.random.random()"),
        ("import numpy.random\nown = numpy.random.default_rng()", "big.own.random()"),
    ],
)
def test_each_part_has_random_numbers_of_its_own(aoc, library, draw):
    aoc.env["PYTHONPATH"] = sysconfig.get_path("purelib")
    assert len(set(answers(aoc, *[("import big", draw)] * 2, big=library))) == 4


def test_numpy_is_shared_and_its_threads_still_work(aoc):
    aoc.env["PYTHONPATH"] = sysconfig.get_path("purelib")
    expression = "f'{big.loaded_in}-{int((big.numpy.ones((400, 400)) @ big.numpy.ones((400, 400)))[0, 0])}'"
    [only] = set(answers(aoc, *[("import big", expression)] * 2, big=f"import numpy.random\n{BIG}"))
    assert only.endswith("-400")


def test_a_library_that_hangs_is_a_timeout(aoc):
    aoc.new_environment(big="import time\ntime.sleep(100)")
    aoc.day("import big")
    aoc.day(day=2)
    assert aoc.json("run --all --part 1 --timeout 1").statuses == ["timeout", "unverified"]


def test_a_day_that_kills_its_server_fails_no_other(aoc):
    days = [
        ("import big, os", "big.loaded_in == os.getppid() and os.kill(big.loaded_in, 9)"),
        ("import big", "big.value"),
    ]
    assert answers(aoc, *days, big=BIG)[2:] == ["1", "1"]
