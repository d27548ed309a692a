"""A workspace may have a package of its own named `framework`."""

import sys
from pathlib import Path

import pytest

from tests.support.user import AOC

PLUGIN = """
    from framework import hookimpl

    @hookimpl
    def aoc_days():
        open("plugin-ran", "w").close()
"""


@pytest.mark.parametrize(
    ("command", "module"),
    [
        ([sys.executable, "-m", "pytest"], "framework/__init__.py"),
        ([Path(AOC).with_name("pytest")], "checks/framework.py"),
    ],
    ids=["-m", "script"],
)
def test_the_examples_run_and_the_users_tests_get_their_own(aoc, command, module):
    aoc.install("extra", PLUGIN)
    aoc.day()
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput='2 3'\npart1=5\npart2=6")
    aoc.write(module, "theirs = True")
    folder = "checks/" if module.startswith("checks") else ""
    aoc.write(f"{folder}test_it.py", "import framework\ndef test_it(): assert framework.theirs")
    done = aoc.run(command)
    assert "3 passed" in done.out and (aoc.folder / "plugin-ran").exists(), done
