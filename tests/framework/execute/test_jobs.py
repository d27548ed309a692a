import shutil
import sys

import pytest

CODE = "import where\ndef part1(text): return where.name"


def test_the_order_of_interpreters(aoc):
    aoc.day(CODE)
    assert f"This ran in {sys.prefix}/bin/python" in aoc.json("run 2019 1", VIRTUAL_ENV=sys.prefix).error
    local, active, named = (
        aoc.new_environment(name, where=f"name = {name!r}") for name in (".venv", "active", "named")
    )
    assert aoc.json("run 2019 1").answers[0] == ".venv"
    assert aoc.json("run 2019 1", VIRTUAL_ENV=str(active)).answers[0] == "active"
    for python in ("named", named / "bin/python"):
        assert aoc.json("run 2019 1 --python", python, VIRTUAL_ENV=str(active)).answers[0] == "named"
    aoc.day("import pluggy")
    assert f"This ran in {local}/bin/python" in aoc.json("run 2019 1").error


def test_a_shipped_day_ignores_the_workspaces_environment(aoc):
    aoc.write("aoc.toml")
    aoc.write(".venv/broken")
    assert aoc.json("run 2021 4").statuses == ["correct"] * 2


def test_an_interpreter_that_is_too_old(aoc):
    aoc.day()
    old = aoc.new_environment(sitecustomize="import sys; sys.version_info = (3, 8, 0)")
    assert aoc.json("run 2019 1").error.startswith(f"{old}/bin/python is too old")


@pytest.mark.parametrize(
    ("python", "message"), [("absent", "not a program"), (".", "no working Python"), ("false", "did not start")]
)
def test_what_is_no_python(aoc, python, message):
    aoc.day()
    done = aoc("run 2019 1 --python", python)
    assert done.code and message in done.text


def test_aoc_toml_names_an_interpreter(aoc):
    aoc.day(CODE)
    active = aoc.new_environment("active", where="name = 'active'")
    aoc.new_environment("envs/set", where="name = 'set'")
    aoc.write("aoc.toml", 'python = "envs/set"')
    assert aoc.json("run 2019 1", cwd="days", VIRTUAL_ENV=str(active)).answers[0] == "set"
    assert aoc.json("run 2019 1 --python active").answers[0] == "active"


@pytest.mark.skipif(not shutil.which("pypy3"), reason="pypy3 is not installed")
def test_pypy_runs_days_and_scripts(aoc, either_start):
    aoc.day("import collections, random, sys\ndef part1(text): return sys.implementation.name\ndef part2(text): 1 / 0")
    aoc.write("inputs/2019/02.txt", "4")
    aoc.script(
        "import pathlib\nprint('Part 1: 2')\nprint('Part 1:', pathlib.Path('in.txt').read_text())", "2019/day02.py"
    )
    done = aoc.json("run --all --python pypy3")
    assert done.answers == ["pypy", None, "4", None] and "ZeroDivisionError" in done.error


def test_a_workspace_with_no_environment_is_told_how_to_make_one(aoc):
    aoc.day(CODE)
    error = aoc.json("run 2019 1").error
    assert f"in {aoc.folder}." in error and "`uv venv` and then `uv pip install where`" in error
    assert "  python3 -m venv .venv\n  .venv/bin/python -m pip install where\n" in error
    assert "venv .venv" not in aoc.json("run 2019 1 --python", sys.executable).error
    aoc.new_environment(where="name = 'found'")
    assert aoc.json("run 2019 1").answers[0] == "found"


def test_a_misspelt_helper_is_no_package_to_install(aoc):
    aoc.day("import days.hlepers")
    error = aoc.json("run 2019 1").error
    assert "days was found, but it has no module hlepers" in error and "install" not in error


@pytest.mark.parametrize("module", ["absent", "absent.day01", "json.day01"])
def test_a_plugins_misspelt_module_is_named_with_no_command_to_install_it(aoc, module):
    hook = f"@hookimpl\ndef aoc_days(): return [Day(2019, 1, {module!r})]"
    aoc.install("fuel", f"from framework import Day, hookimpl\n{hook}")
    done = aoc("run 2019 1 --input -", stdin="1")
    assert done.code == 1 and f"No module named '{module.partition('.')[0]}" in done.out and "pip" not in done.out
