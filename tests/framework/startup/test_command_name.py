"""aocd's script named `aoc` must start us. tests/installers tries the same with each real installer."""

import sys
from pathlib import Path

import pytest

from framework import __version__
from tests.support.user import AOC, CHECKOUT

AOCDS_SCRIPT = "import sys\nfrom aocd.runner import main\nsys.exit(main())\n"
OURS = f"aoc {__version__}\n"


@pytest.fixture
def script(aoc):
    return aoc.write("bin/aoc", AOCDS_SCRIPT)


def without_start_up_files(aoc, *args):
    return aoc.python("-S", *args, "--version", PYTHONPATH=":".join([str(CHECKOUT), *sys.path]))


def test_one_start_mends_the_script_for_good(aoc, script):
    script.chmod(0o755)
    assert "aocd/runner.py" in without_start_up_files(aoc, script).err  # it stops, for want of a token
    assert aoc.python(script, "--version").out == OURS
    assert without_start_up_files(aoc, script).out == OURS and script.stat().st_mode & 0o777 == 0o755


def test_the_second_command_needs_no_start_up_file_and_mends_the_first(aoc, script):
    second = aoc.write("bin/aoc-framework", Path(AOC).with_name("aoc-framework").read_text())
    assert [without_start_up_files(aoc, each).out for each in (second, script)] == [OURS] * 2


@pytest.mark.parametrize(("name", "ours"), [("aoc", True), ("other", False)])
def test_the_start_file_acts_only_in_a_program_named_aoc(aoc, name, ours):
    entry = (CHECKOUT / "framework/startup/aoc_framework.start").read_text().strip()
    script = aoc.write(f"bin/{name}", f"import pkgutil\npkgutil.resolve_name({entry!r})()\n{AOCDS_SCRIPT}")
    assert (without_start_up_files(aoc, script).out == OURS) == ours
