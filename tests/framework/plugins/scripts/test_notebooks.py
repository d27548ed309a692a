"""Notebooks, with IPython and without it."""

import json
import sys

import pytest

from tests.support.user import eventually, is_running

READ = "rows = [int(row) for row in open('input.txt')]"


def notebook_text(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": code, "nbformat": 4})


def notebook(aoc, *cells):
    aoc.write("inputs/2019/01.txt", "1\n2\n3\n4\n")
    aoc.script(notebook_text(*cells), "2019/day01.ipynb", 'scripts = "{year}/day{day}.ipynb"')


@pytest.fixture
def run_all(run_each):
    """Run a notebook for each list of cells, between the cells `first` and `last`."""

    def run(cases, first=(), last=(), options="", helpers=""):
        return run_each(
            map(tuple, cases),
            options,
            text="1\n2\n3\n4\n",
            code_of=lambda cells: notebook_text(*first, *cells, *last),
            beside={"helpers.py": helpers},
            file="main.ipynb",
        )

    return run


def run(aoc, *cells, options="", **env):
    notebook(aoc, *cells)
    return aoc.json(f"run 2019 1 {options}", **env)


@pytest.fixture(params=["ipython", "plain"])
def either_shell(request, aoc):
    if request.param == "plain":
        aoc.new_environment()


def test_a_cells_last_value_is_output(run_all, either_shell):
    cases = [
        ["sum(rows)", "rows[-1] * 6"],
        ["f'Part 2: {rows[-1] * 6}'", "display(f'Part 1: {sum(rows)}')", "rows"],
        ["len(rows);", "print(sum(rows))", "None", "", "# a comment", "print(24)"],
        ["from __future__ import annotations", "total: Later = sum(rows)\ntotal", "24"],
        ["print(sum(map(int, open(0))), 24)\nexit(0)", "print(5)"],
        ["text = '''\n%time\n!ls'''\nlen(text)", "24"],
    ]
    outcomes = run_all(cases, first=[f'"""Sums"""\n{READ}'])
    outcomes.all_give("10", "24")
    assert {each.title for each in outcomes.values()} == {"Sums"}


def test_ipythons_syntax_means_what_it_does_in_jupyter(run_all):
    """The output is just two numbers, so no prompt and no timing is among it."""
    cases = [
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
    ]
    run_all(cases, first=[READ], last=["24"], helpers="add = sum").all_give("10", "24")


def test_a_cell_can_use_an_earlier_value(aoc):
    assert run(aoc, READ, "sum(rows)", "_ + Out[2] + 4").answers == ["10", "24"]


def test_without_ipython_its_syntax_names_the_cell_and_the_package(aoc, run_all, python):
    environment = aoc.folder / "bare"
    assert aoc.run([python, "-m", "venv", "--without-pip", environment]).code == 0
    cases = [[f"pass\n{line}"] for line in ["%time sum(rows)", "files = !ls", "await sum(rows)"]]
    outcomes = run_all(cases, first=[READ, "f'Part 1: {sum(rows)}'"], options=f"--python {environment}/bin/python")
    outcomes.all_give("10", None)
    for (cell,), outcome in outcomes.items():
        facts = ("main.ipynb, cell 3, line 2", cell.removeprefix("pass\n"), "package ipython", "bare")
        assert all(fact in outcome.error for fact in facts), outcome


def test_an_error_names_its_cell_and_ends_the_notebook(run_all, own_python):
    cases = [
        ("\n\nrows[7]", 'cell 3", line 3', "IndexError"),
        ("\n%%time\n\n!true\nrows[7]", 'cell 3", line 5', "IndexError"),
        ("pass\n%time rows[7]", 'cell 3", line 2', "%time rows[7]"),
        ("%%capture\nrows[7]", 'cell 3", line 2', "IndexError"),
        ("%%time\npass\nrows[", 'cell 3", line 3', "SyntaxError"),
        ("\nif rows:\npass", 'cell 3", line 3', "IndentationError"),
        ("%nonsense", 'cell 3", line 1', "`%nonsense` not found"),
        ("%run helpers.py\nprint('Part 2: 5')", '/helpers.py", line 1', "ZeroDivisionError"),
        ("exit(3)", 'cell 3", line 1', "SystemExit: 3"),
    ]
    first, last = [READ, "print('Part 1:', sum(rows))"], ["print('Part 2: 5')"]
    outcomes = run_all([[cell] for cell, _, _ in cases], first, last, helpers="1 / 0")
    outcomes.all_give("10", None)
    for cell, place, error in cases:
        assert place in outcomes[cell,].error and error in outcomes[cell,].error, cell
    assert "site-packages" not in outcomes.done.text


def test_ctrl_c_names_the_cell_and_ends_a_shell_command(aoc):
    notebook(aoc, READ, "pass\n!trap '' HUP INT; echo $$$$ > draft; mv draft pid; exec sleep 1000")
    terminal = aoc.terminal("run 2019 1", NO_COLOR="1")
    eventually((aoc.folder / "2019/pid").exists)
    terminal.sendintr()
    assert 'cell 2", line 2' in terminal.read()
    pid = int((aoc.folder / "2019/pid").read_text())
    assert eventually(lambda: not is_running(pid))


@pytest.mark.parametrize("first_line", ["%%time", "%env A=1"])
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


def test_no_shell_command_gets_the_sites_name(run_all):
    cases = [[cell] for cell in ["!echo adventofcode.com", "a = !echo adventofcode.com", "%%sh\necho adventofcode.com"]]
    *blocked, harmless = run_all([*cases, [READ, "'Part 1: 5'"]], first=["%%markdown\nFrom adventofcode.com"]).values()
    assert all("tried to reach adventofcode.com" in each.error for each in blocked) and harmless.answers[0] == "5"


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


def test_a_shell_command_does_not_read_the_selected_input(aoc):
    aoc.write("2019/input.txt", "5\n")
    done = run(aoc, "lines = !cat input.txt", "sum(map(int, lines))")
    assert done.answers == [None, None] and "never saw the selected input" in done.error and "in Python" in done.error
