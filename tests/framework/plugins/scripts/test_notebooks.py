"""Notebooks, with IPython and without it."""

import json
import sys

import pytest

from tests.support.user import eventually, is_running

READ = "rows = [int(row) for row in open('input.txt')]"


def notebook(aoc, *cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    aoc.write("inputs/2019/01.txt", "1\n2\n3\n4\n")
    aoc.script(json.dumps({"cells": code, "nbformat": 4}), "2019/day01.ipynb", 'scripts = "{year}/day{day}.ipynb"')


def run(aoc, *cells, options="", **env):
    notebook(aoc, *cells)
    return aoc.json(f"run 2019 1 {options}", **env)


@pytest.fixture(params=["ipython", "plain"])
def either_shell(request, aoc):
    if request.param == "plain":
        aoc.new_environment()


@pytest.mark.parametrize(
    "cells",
    [
        ["sum(rows)", "rows[-1] * 6"],
        ["f'Part 2: {rows[-1] * 6}'", "display(f'Part 1: {sum(rows)}')", "rows"],
        ["len(rows);", "print(sum(rows))", "None", "", "# a comment", "print(24)"],
        ["from __future__ import annotations", "total: Later = sum(rows)\ntotal", "24"],
        ["print(sum(map(int, open(0))), 24)\nexit(0)", "print(5)"],
        ["text = '''\n%time\n!ls'''\nlen(text)", "24"],
    ],
)
def test_a_cells_last_value_is_output(aoc, either_shell, cells):
    done = run(aoc, f'"""Sums"""\n{READ}', *cells)
    assert (done.answers, done.results[0]["title"], done.code) == (["10", "24"], "Sums", 0), done


@pytest.mark.parametrize(
    "cells",
    [
        ["words = !echo {sum(rows)}\nint(words[0])"],
        ["def show(n):\n    !echo $n\nshow(sum(rows))"],
        ["%%bash\necho $((5 + 5))"],
        ["timing = %timeit -n 1 -r 1 -o sum(rows)\ntiming.loops * 10"],
        ["total = 10", "%%timeit -n 2 -r 1\ntotal = 0", "total"],
        ["%%time\ntotal = sum(rows)\ntotal"],
        ["%time total = sum(rows)", "total"],
        ["%%capture\nprint(99)\ntotal = sum(rows)", "total"],
        ["import asyncio\nawait asyncio.sleep(0, sum(rows))"],
        ["%run helpers.py", "add(rows)"],
        ["%load_ext autoreload\n%autoreload 2", "from helpers import add\nadd(rows)"],
    ],
)
def test_ipythons_syntax_means_what_it_does_in_jupyter(aoc, cells):
    """The output is just two numbers, so no prompt and no timing is among it."""
    aoc.write("2019/helpers.py", "add = sum")
    done = run(aoc, READ, *cells, "24")
    assert (done.answers, done.code) == (["10", "24"], 0), done


def test_a_cell_can_use_an_earlier_value(aoc):
    assert run(aoc, READ, "sum(rows)", "_ + Out[2] + 4").answers == ["10", "24"]


@pytest.mark.parametrize("line", ["%time sum(rows)", "files = !ls", "await sum(rows)"])
def test_without_ipython_its_syntax_names_the_cell_and_the_package(aoc, python, line):
    environment = aoc.folder / "bare"
    assert aoc.run([python, "-m", "venv", "--without-pip", environment]).code == 0
    done = run(aoc, READ, "f'Part 1: {sum(rows)}'", f"pass\n{line}", options=f"--python {environment}/bin/python")
    assert done.answers == ["10", None]
    assert all(said in done.error for said in ("2019/day01.ipynb, cell 3, line 2", line, "package ipython", "bare"))


@pytest.mark.parametrize(
    ("cell", "place", "error"),
    [
        ("\n\nrows[7]", 'cell 3", line 3', "IndexError"),
        ("\n%%time\n\n!true\nrows[7]", 'cell 3", line 5', "IndexError"),
        ("pass\n%time rows[7]", 'cell 3", line 2', "%time rows[7]\n          ~~~~^^^"),
        ("%%capture\nrows[7]", 'cell 3", line 2', "IndexError"),
        ("%%time\npass\nrows[", 'cell 3", line 3', "SyntaxError"),
        ("\nif rows:\npass", 'cell 3", line 3', "IndentationError"),
        ("%nonsense", 'cell 3", line 1', "`%nonsense` not found"),
        ("%run helpers.py\nprint('Part 2: 5')", 'File "2019/helpers.py", line 1', "ZeroDivisionError"),
        ("exit(3)", 'cell 3", line 1', "SystemExit: 3"),
    ],
)
def test_an_error_names_its_cell_and_ends_the_notebook(aoc, own_python, cell, place, error):
    aoc.write("2019/helpers.py", "1 / 0")
    done = run(aoc, READ, "print('Part 1:', sum(rows))", cell, "print('Part 2: 5')")
    assert (done.answers, done.statuses[1]) == (["10", None], "error")
    assert place in done.error and error in done.error and "site-packages" not in done.text, done


def test_a_timeout_names_the_cell_and_ends_a_shell_command(aoc):
    notebook(aoc, READ, "pass\n!trap '' HUP; echo $$$$ > pid; exec sleep 1000")
    done = aoc.json("run 2019 1 --timeout 10")
    assert done.statuses[0] == "timeout" and 'cell 2", line 2' in done.error
    pid = int((aoc.folder / "2019/pid").read_text())
    assert eventually(lambda: not is_running(pid))


@pytest.mark.parametrize("first_line", ["pass", "%%time", "%env A=1"])
def test_the_progress_line_counts_a_cells_loop(aoc, first_line):
    notebook(aoc, "import time", f"{first_line}\nfor step in range(10**7):\n    time.sleep(0.01)")
    terminal = aoc.terminal("run 2019 1")
    assert terminal.expect(r"day01.ipynb, cell 2:3   step = \d+ of 10\^7") == 0
    terminal.close(force=True)


def test_params_replace_a_constant_within_a_magic(aoc):
    notebook(aoc, READ, "%%time\nSIZE = 71\nprint('Part 1:', SIZE)")
    aoc.write("2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 7\nparams = { SIZE = 7 }")
    assert aoc.json("run 2019 1 --example --part 1").statuses == ["correct"]


def test_a_crash_is_not_blamed_on_the_params_of_a_later_cell(aoc, either_shell):
    notebook(aoc, "1 / 0", "SIZE = 71")
    aoc.write("2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 7\nparams = { SIZE = 7 }")
    assert "ZeroDivisionError" in aoc.json("run 2019 1 --example").error


def test_why_names_the_lines_of_a_timed_cell(aoc):
    cell = "%%time\nfor row in rows:\n    if row == 3: odd = 1\n    if row == 4:\n        even = 1\nsum(rows)"
    notebook(aoc, READ, cell)
    aoc.write("2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 1")
    out = aoc("why 2019 1 --part 1 --timeout 60").out
    assert "reached 2 lines" in out and "cell 2:3  odd = 1" in out and "cell 2:5  even = 1" in out, out


def test_an_input_that_is_pasted_into_a_cell_counts_as_read(aoc, either_shell):
    assert run(aoc, "text = '''1\n2\n3\n4'''", "f'Part 1: {len(text)}'").answers[0] == "7"


def test_the_users_profile_and_other_environment_are_left_alone(aoc):
    startup = aoc.write(aoc.home / ".ipython/profile_default/startup/mine.py", "print(99)")
    other = aoc.new_environment("other", unwanted="")
    aoc.write("2019/pdb.py", "raise SystemExit('IPython must get the standard module')")
    cells = [READ, "%bookmark here\n%cd -q .\n%store rows", "'Part 1: 5'", "import unwanted"]
    done = run(aoc, *cells, options=f"--python {sys.executable}", VIRTUAL_ENV=str(other))
    assert done.answers[0] == "5" and "No module named 'unwanted'" in done.error
    assert [path for path in (aoc.home / ".ipython").rglob("*") if path.is_file()] == [startup]


def test_the_shells_own_files_are_not_the_input(aoc):
    assert "never saw the selected input" in run(aoc, "%bookmark here", "%cd -q here", "'Part 1: 5'").error


@pytest.mark.parametrize(
    "cell", ["!echo adventofcode.com", "a = !echo adventofcode.com", "%%sh\necho adventofcode.com"]
)
def test_no_shell_command_gets_the_sites_name(aoc, cell):
    assert "tried to reach adventofcode.com" in run(aoc, "%%markdown\nFrom adventofcode.com", cell).error
    assert run(aoc, "%%markdown\nFrom adventofcode.com", READ, "'Part 1: 5'").answers[0] == "5"


def test_a_script_that_a_cell_runs_is_the_solvers_code(aoc):
    aoc.cached(2019, 1, "1\n2\n3\n4\n", 4071)
    aoc.write("2019/helpers.py", "total = 4071")
    assert "written in its code" in run(aoc, READ, "%run helpers.py", "print('Got', total)").error


def test_a_plot_opens_no_window(aoc, either_start):
    """A fork has matplotlib preloaded, before IPython starts."""
    library = aoc.write("site-packages/matplotlib.py", "import os\nrcParams = {'backend': os.getenv('MPLBACKEND')}")
    check = "print('Part 1:', matplotlib.rcParams['backend'].rpartition('.')[2])"
    done = run(aoc, "import matplotlib", READ, check, PYTHONPATH=str(library.parent))
    assert done.answers[0] == "backend_inline"


def test_init_finds_and_tries_a_notebook(aoc):
    aoc.cached(2019, 1, "1\n2\n3\n4\n", 10, 24)
    notebook(aoc, READ, "%time sum(rows)", "rows[-1] * 6")
    (aoc.folder / "aoc.toml").unlink()
    assert "The known answers come out for 1 of 1" in aoc("init --try --timeout 60").text


def test_a_profile_names_the_cell_and_adds_nothing_to_the_output(aoc, either_shell):
    waits = "import time\nfor _ in range(30):\n    time.sleep(0.02)\ntotal = sum(rows) * len(rows)"
    done = run(aoc, READ, waits, "total - 1", "total + total", options="--profile")
    assert done.answers == ["39", "80"] and "day01.ipynb, cell 2:3  time.sleep(0.02)" in done.err


@pytest.mark.parametrize("has_file", [True, False], ids=["the file is there", "cat fails"])
@pytest.mark.parametrize("line", ["lines = !cat input.txt", "lines = !cat {name}"])
def test_a_shell_command_that_reads_the_input_is_named_and_the_advice_works(aoc, line, has_file):
    if has_file:
        aoc.write("2019/input.txt", "1\n2\n3\n4\n")
    total = "sum(map(int, lines))"
    error = run(aoc, "!echo hello", "name = 'input.txt'", line, total).error
    assert f"`{line}` does not get the selected input" in error and "!echo" not in error
    advised = error.rpartition("as in `")[2].removesuffix("`.")
    assert run(aoc, f"lines = {advised}", total, "24").answers == ["10", "24"]


def test_a_shell_command_is_not_blamed_for_another_failure(aoc):
    assert "`!` line" not in run(aoc, "!echo hello", "1 / 0").error
    assert "`!` line" not in run(aoc, READ, "!head input.txt", "1 / 0").error
