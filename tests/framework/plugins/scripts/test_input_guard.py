"""An input file that a script's shell has changed is put back, and one that the user has saved is not."""

import json
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the commands are those of a POSIX shell")
SETTINGS = 'scripts = ["{year}/{day}/*.py", "{year}/{day}/*.ipynb"]\n'
NAMED = SETTINGS + 'inputs = "{year}/{day}/input.txt"'
MAIN = "2019/1/main.py"
SUM = "print('Part 1:', sum(map(int, open('input.txt'))))"


@pytest.mark.parametrize("settings", ["", 'inputs = "{year}/{day}/input.txt"'], ids=["known by its text", "named"])
def test_a_file_that_a_shell_has_changed_is_put_back(aoc, run_each, settings):
    changes = [
        "os.system('true > input.txt')",
        "os.system('rm input.txt')",
        "subprocess.run('echo 7 > input.txt', shell=True)",
        "subprocess.Popen('true > input.txt; echo; sleep 60', shell=True, stdout=subprocess.PIPE).stdout.readline()",
        "for n in range(20): os.system(f'echo {n} > input.txt')",
    ]
    for day in range(1, len(changes) + 1):
        aoc.cached(2019, day, "4\n6\n")
    scripts = [f"import os, subprocess\n{change}\n{SUM}" for change in changes]
    outcomes = run_each(scripts, text=None, beside={"input.txt": b"4\r\n6"}, settings=settings)
    outcomes.all_give("10", None)
    for day in range(1, len(changes) + 1):
        name = f"2019/{day:02}/input.txt"
        assert (aoc.folder / name).read_bytes() == b"4\r\n6" and f"{name} changed" in outcomes.done.err


def test_a_save_between_two_programs_survives(aoc):
    file = aoc.write("2019/1/input.txt", "4\n6\n")
    code = "import os, time\nos.system('true > input.txt')\nwhile not os.path.exists('saved'): time.sleep(0.02)"
    aoc.script(f"{code}\nos.system('true')", MAIN, NAMED)
    process = aoc.start("run 2019 1")
    assert any("put back" in line for line in process.stderr)
    file.write_text("50\n5\n")
    aoc.write("2019/1/saved")
    process.communicate()
    assert file.read_text() == "50\n5\n"


def test_it_is_put_back_after_a_timeout_and_the_other_text_is_kept(aoc):
    file = aoc.write("2019/1/input.txt", "4\n6\n")
    aoc.script("import os\nos.system('echo 7 > input.txt; sleep 60')", MAIN, NAMED)
    done = aoc("run 2019 1 --timeout 2")
    [other] = aoc.aocd.glob("aoc-framework/replaced/*")
    assert (file.read_text(), other.read_text()) == ("4\n6\n", "7\n") and str(other) in done.err


def test_a_notebooks_shell_line(aoc):
    file = aoc.write("2019/1/input.txt", "4\n6\n")
    cells = [{"cell_type": "code", "source": [source]} for source in ("!true > input.txt", SUM)]
    aoc.script(json.dumps({"cells": cells}), "2019/1/main.ipynb", NAMED)
    assert (aoc.json("run 2019 1").answers[0], file.read_text()) == ("10", "4\n6\n")


@pytest.mark.parametrize("wait", ["os.system('echo waiting; sleep 60')", "print('waiting'); time.sleep(60)"])
def test_under_watch_a_shell_is_no_save_and_a_save_survives(aoc, wait):
    file = aoc.write("2019/1/input.txt", "4\n6\n")
    code = (
        f"import os, time\nos.system('true > input.txt; sleep 0.1')\nif open('input.txt').read(1) == '4': {wait}\n{SUM}"
    )
    aoc.script(code, MAIN, NAMED)
    terminal = aoc.terminal("run 2019 1 --watch --part 1", NO_COLOR="1")
    terminal.expect_exact("waiting")
    file.write_text("50\n5\n")
    terminal.expect_exact("part 1   55")
    terminal.expect_exact("Watching")
    terminal.sendintr()
    terminal.read()
    assert (terminal.wait(), file.read_text()) == (130, "50\n5\n")


def test_a_task_beside_another_does_not_take_that_ones_write_for_the_input(aoc):
    file = aoc.write("2019/1/input.txt", "4\n6\n")
    until = "until [ -e {} ]; do sleep 0.02; done"
    first = f"echo 7 > input.txt; touch written; {until.format('started')}"
    second = f"touch started; {until.format('restored')}; echo 7 > input.txt"
    aoc.script(f"import os\nos.system({first!r})\nopen('restored', 'w')\n{SUM}", MAIN, NAMED)
    wait = "while not os.path.exists('written'): time.sleep(0.02)"
    aoc.write("2019/1/other.py", f"import os, time\n{wait}\nos.system({second!r})\n{SUM}")
    tables = [f"[[solvers]]\nfiles = '{{year}}/{{day}}/{name}.py'\nname = '{name}'" for name in ("main", "other")]
    aoc.write("aoc.toml", "\n".join([NAMED.removeprefix(SETTINGS), *tables]))
    done = aoc.json("run --all --all-solvers --jobs 2")
    assert (len(done.results), file.read_text()) == (2, "4\n6\n") and "timeout" not in done.statuses
