"""The build runs each day, and publishes or warns by what it sees."""

import shutil
import zipfile

import pytest
from bs4 import BeautifulSoup

from tests.support.standin import ELF

EXAMPLE = "[[example]]\ninput = 'a'\n"
UNPUBLISHED = "This day is not expected to work here: it needs a file that is not published."
NOT_LOADED = "This day is not expected to work here: it could not be loaded when this page was built."


def day_with_example(aoc, code, day=1, example=EXAMPLE):
    aoc.day(code, day, text=None)
    aoc.write(f"days/y2019/day{day:02}.toml", example)


def archived(aoc):
    with zipfile.ZipFile(aoc.folder / "out/static/python.zip") as archive:
        names = [name for name in archive.namelist() if name.startswith("workspace/")]
        return {name.removeprefix("workspace/"): archive.read(name).decode() for name in names}


def helpers(aoc):
    return [name for name in archived(aoc) if not name.startswith("days/")]


def obstacles(done):
    assert done.code == 0, done
    lines = done.out.partition("May not run in a browser:\n")[2].splitlines()[:-1]
    return [line.partition("days/y2019/")[2] for line in lines]


def page(aoc, day=1):
    return (aoc.folder / f"out/2019/{day}/index.html").read_text()


def warnings(aoc, day=1):
    return [each.text for each in BeautifulSoup(page(aoc, day), "html.parser").select(".warning")]


def test_the_helpers_that_ran_go_in_and_are_checked(aoc):
    code = """
        import importlib.util, grid
        from lib import *
        importlib.util.find_spec("only_found")

        def part2(text):
            return grid.f(text)

        if __name__ == "__main__":
            import private
    """
    day_with_example(aoc, code)
    aoc.write("days/y2019/day01_other.py", "import for_variant")
    aoc.write("grid.py", "def f(text):\n    __import__(f'lib.deep.{text}')")
    aoc.write("lib/__init__.py", "__all__ = ['paths']")
    aoc.write("lib/paths.py", "from . import steps")
    aoc.write("days/y2019/pictures/day1.py", "def draw(data, frame):\n    import colours\n    return '', ''")
    for name in ("lib/steps", "lib/deep/a", "lib/unused", "colours", "private", "only_found", "for_variant"):
        aoc.write(f"{name}.py")
    assert obstacles(aoc("site out")) == []
    assert " ".join(helpers(aoc)) == (
        "colours.py for_variant.py grid.py lib/__init__.py lib/deep/a.py lib/paths.py lib/steps.py"
    )
    aoc.log_in()
    aoc.write("lib/deep/a.py", f"TOKEN = '{ELF}'")
    assert "lib/deep/a.py holds a session token" in aoc("site out").err


def test_an_example_that_is_withheld_is_evidence_too(aoc):
    code = "def part1(text):\n    if SIZE == 11:\n        import small\nSIZE = 101"
    day_with_example(aoc, code, example=f"{EXAMPLE}source = 'page'\nparams = {{ SIZE = 11 }}")
    aoc.write("small.py")
    assert obstacles(aoc("site out")) == [] and helpers(aoc) == ["small.py"]


def test_a_name_that_was_made_from_puzzle_text_stays_off_the_page(aoc):
    example = "[[example]]\ninput = 'tinsel'\nsource = 'page'"
    day_with_example(aoc, "def part1(text): __import__(text)", example=example)
    done = aoc("site out")
    assert obstacles(done) == ["day01.py fails with ModuleNotFoundError on example 1"]
    assert "tinsel" not in page(aoc)


def test_a_day_with_no_example_is_only_imported_and_never_given_a_personal_input(aoc):
    aoc.day("import grid\ndef part1(text):\n    open('ran', 'w')\n    import late")
    aoc.write("grid.py")
    aoc.write("late.py")
    done = aoc("site out")
    assert "no example, so the build could not run them to find all their helpers: 2019 day 1\n" in done.out
    assert helpers(aoc) == ["grid.py"] and warnings(aoc) == [] and not (aoc.folder / "ran").exists()


def test_data_and_code_that_is_not_the_workspaces_stay_private(aoc):
    outside = aoc.write(aoc.packages / "shared.py", "'stays-home'")
    for name in ("days/y2019/table.txt", "settings.py", ".private/hidden.py"):
        aoc.write(name, "'stays-home'")
    codes = [
        "from pathlib import Path\nPath(__file__).with_name('table.txt').read_text()",
        "import pkgutil\npkgutil.get_data(__name__, 'table.txt')",
        "open('settings.py').read()",
        "import sys\nsys.path.append('.private')\nimport hidden",
        "import shared",
    ]
    for day, code in enumerate(codes, 1):
        day_with_example(aoc, code, day)
    assert obstacles(aoc("site out")) == [
        "day01.py reads days/y2019/table.txt, which is not published",
        "day02.py reads days/y2019/table.txt, which is not published",
        "day03.py reads settings.py, which is not published",
        f"day04.py loads {aoc.folder / '.private/hidden.py'}, which is hidden, or outside the workspace",
        f"day05.py loads {outside}, which is hidden, or outside the workspace",
    ]
    assert "stays-home" not in str(archived(aoc))
    for day in range(1, 6):
        assert warnings(aoc, day) == [UNPUBLISHED] and str(aoc.home.parent) not in page(aoc, day)


def test_a_database_and_a_zipped_helper_are_missed(aoc):
    aoc.write("table.db")
    with zipfile.ZipFile(aoc.folder / "helpers.zip", "w") as archive:
        archive.writestr("grid.py", "")
    day_with_example(aoc, "import sqlite3\nsqlite3.connect('table.db')", day=1)
    day_with_example(aoc, "import sys\nsys.path.append('helpers.zip')\nimport grid", day=2)
    day_with_example(aoc, "import sqlite3\nsqlite3.connect(':memory:')\nsqlite3.connect('')", day=3)
    assert obstacles(aoc("site out")) == [
        "day01.py reads table.db, which is not published",
        "day02.py loads helpers.zip/grid.py, which is not published",
    ]
    assert [warnings(aoc, day) for day in (1, 2, 3)] == [[UNPUBLISHED], [UNPUBLISHED], []]


def test_a_credential_that_this_computer_has_not_stored_is_known_by_its_form(aoc):
    day_with_example(aoc, "import config")
    aoc.write("config.py", f"SESSION = '53616c7465645f5f{'0f' * 56}'")
    assert "config.py holds a session token" in aoc("site out --allow config.py").err
    aoc.write("config.py", "BOARD = 'https://adventofcode.com/2019/leaderboard/private/view/7?view_key=0ddba115'")
    assert "config.py holds the key of a read-only leaderboard" in aoc("site out").err
    assert not (aoc.folder / "out").exists()
    aoc.write("config.py", "def link(key): return f'/view/7?view_key={key}'  # tokens start 53616c7465645f5f")
    assert aoc("site out").code == 0


def test_a_file_that_the_day_makes_is_neither_published_nor_missed(aoc):
    code = """
        import importlib, pathlib

        def part1(text):
            pathlib.Path("made.py").write_text(f"TEXT = {text!r}")
            importlib.invalidate_caches()
            return importlib.import_module("made").TEXT + open("made.py").read()
    """
    day_with_example(aoc, code)
    assert obstacles(aoc("site out")) == [] and helpers(aoc) == []


def test_what_a_browser_lacks_is_named_to_the_author_and_on_the_page(aoc):
    aoc.new_environment(z3="import own_dependency", own_dependency="", numpy="import os; os.system('true')")
    aoc.write("solver.py", "import z3")
    codes = [
        "import solver",
        "def part2(text): open(0).read()",
        "input()",
        "import subprocess; subprocess.run('true')",
        "from concurrent.futures import ThreadPoolExecutor\ndef part1(text): ThreadPoolExecutor().submit(int)",
        "import resource",
        "import numpy, threading, multiprocessing, aocd\nif __name__ == '__main__':\n    open('input.txt')",
    ]
    for day, code in enumerate(codes, 1):
        day_with_example(aoc, code, day)
    assert obstacles(aoc("site out")) == [
        "day01.py imports z3, which Pyodide is not known to ship",
        "day02.py reads stdin",
        "day03.py reads stdin",
        "day04.py starts a process",
        "day05.py starts a thread",
        "day06.py imports resource, which does not work in a browser",
    ]
    assert warnings(aoc, 1) == ["This day is not expected to work here: it imports z3, which this page may lack."]
    assert warnings(aoc, 2) == ["Part 2 is not expected to work here: it reads stdin, which a page cannot do."]
    assert warnings(aoc, 7) == []


def test_a_day_that_fails_keeps_its_page_and_its_error_is_not_quoted(aoc):
    aoc.write("notes.txt", "stays-home")
    aoc.write("grid.py")
    codes = [
        "import grid, not_installed",
        "x = " + "-" * 200_000 + "1",
        "import os; os._exit(3)",
        "def part1(text): raise KeyError('stays' + '-home')",
        "def part1(text): return 2",
    ]
    for day, code in enumerate(codes, 1):
        day_with_example(aoc, code, day, f"{EXAMPLE}part1 = 1")
    day_with_example(aoc, codes[3], 6, f"{EXAMPLE}guess = true")
    done = aoc("site out")
    lines = obstacles(done)
    assert lines.pop(1).startswith("day02.py fails with ")  # which error it is depends on the Python
    assert lines == [
        "day01.py cannot find the module not_installed when it is imported",
        "day03.py fails when it is imported",
        "day04.py fails with KeyError on example 1",
        "day05.py gives a wrong answer on example 1",
        "day06.py fails with KeyError on example 1",
    ]
    assert [warnings(aoc, day) for day in range(1, 7)] == [
        *[[NOT_LOADED]] * 3,
        ["Part 1 is not expected to work here: it failed on an example when this page was built."],
        ["Part 1 is not expected to work here: it gave a wrong answer on an example when this page was built."],
        [],
    ]
    assert "stays-home" not in done.text + page(aoc, 4) and helpers(aoc) == ["grid.py"]


def test_a_day_that_hangs_is_ended_and_keeps_the_helpers_that_it_had_loaded(aoc):
    aoc.write("grid.py")
    aoc.day("import grid, time\ntime.sleep(600)", day=1, text=None)
    day_with_example(aoc, "import time\ndef part1(text): time.sleep(600)", day=25)
    assert obstacles(aoc("site out --timeout 5")) == [
        "day01.py runs out of time (see --timeout) when it is imported",
        "day25.py runs out of time (see --timeout) on example 1",
    ]
    assert (warnings(aoc, 1), warnings(aoc, 25), helpers(aoc)) == ([NOT_LOADED], [], ["grid.py"])


def test_a_pictures_trouble_is_told_only_to_the_author(aoc):
    day_with_example(aoc, "def part1(text): return 1")
    aoc.write("days/y2019/pictures/day01.py", "def draw(data, frame): return 1 / 0")
    assert obstacles(aoc("site out")) == ["pictures/day01.py fails with ZeroDivisionError on example 1"]
    assert warnings(aoc) == []


@pytest.mark.parametrize("python", ["spawned", "pypy3"])
def test_other_workers_give_the_same_evidence(aoc, python):
    if python == "spawned":
        aoc.env["AOC_SPAWN"] = "1"
    elif shutil.which(python):
        aoc.write("aoc.toml", f"python = '{python}'")
    else:
        pytest.skip(f"needs {python}")
    day_with_example(aoc, "def part1(text):\n    import grid\n    return open('table.txt').read()")
    aoc.write("grid.py")
    aoc.write("table.txt", "1")
    assert obstacles(aoc("site out")) == ["day01.py reads table.txt, which is not published"]
    assert helpers(aoc) == ["grid.py"]


def test_a_picture_that_returns_no_caption_is_told_what_to_return(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml", '[[example]]\ninput = "2"\npart1 = 2')
    aoc.write("days/y2019/pictures/day01.py", "def draw(data, frame): return '<svg/>'")
    assert obstacles(aoc("site out")) == ["pictures/day01.py does not return `caption, svg` from draw on example 1"]


def test_examples_run_on_a_copy_of_the_workspace(aoc):
    code = """
        import pathlib, saver

        def part1(text):
            for path in ("out.txt", "link.txt", "linked/out.txt", pathlib.Path(__file__).with_name("out.txt")):
                pathlib.Path(path).write_text(text)
            saver.save(text)
    """
    day_with_example(aoc, code)
    aoc.write("src/saver.py", "def save(text): open(__file__ + '.txt', 'w').write(text)")
    names = ("out.txt", "days/y2019/out.txt", "src/saver.py.txt", aoc.home / "far.txt", aoc.home / "far/out.txt")
    files = [aoc.write(name, "mine") for name in names]
    for name, target in {"link.txt": files[3], "linked": files[4].parent, "loop": ".", "up": "..", "gone": "x"}.items():
        (aoc.folder / name).symlink_to(target)
    assert obstacles(aoc("site out", PYTHONPATH=str(aoc.folder / "src"))) == []
    assert [file.read_text() for file in files] == ["mine"] * 5
    assert helpers(aoc) == ["src/saver.py"] and not list(aoc.folder.glob("[ds]*/**/__pycache__"))
