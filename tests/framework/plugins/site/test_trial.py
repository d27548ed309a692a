"""The build runs each day, and publishes or warns by what it sees."""

import re
import shutil
import zipfile

import pytest

EXAMPLE = "[[example]]\ninput = 'a'\n"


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
    return dict(line.partition("days/y2019/")[2].split(" ", 1) for line in lines)


def says(done, facts):
    """Return whether just these files have an obstacle, each with its fact."""
    found = obstacles(done)
    return found.keys() == facts.keys() and all(str(fact) in found[file] for file, fact in facts.items())


def page(aoc, day=1):
    return (aoc.folder / f"out/2019/{day}/index.html").read_text()


def warned(aoc):
    """The days whose pages warn their readers."""
    pages = (aoc.folder / "out/2019").glob("*/index.html")
    return sorted(int(path.parent.name) for path in pages if 'class="warning"' in path.read_text())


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
    assert obstacles(aoc("site out")) == {}
    assert " ".join(helpers(aoc)) == (
        "colours.py for_variant.py grid.py lib/__init__.py lib/deep/a.py lib/paths.py lib/steps.py"
    )
    # This computer has stored neither credential, so each is known by its form.
    aoc.write("lib/deep/a.py", f"SESSION = '53616c7465645f5f{'0f' * 56}'")
    aoc.write("colours.py", "BOARD = 'https://adventofcode.com/2019/leaderboard/private/view/7?view_key=0ddba115'")
    aoc.write("for_variant.py", "def link(key): return f'/view/7?view_key={key}'  # tokens start 53616c7465645f5f")
    err = aoc("site out --allow lib/deep/a.py").err
    assert "lib/deep/a.py holds a session token" in err and "colours.py holds the key" in err
    assert "for_variant.py" not in err


def test_a_withheld_example_is_run_and_a_personal_input_is_not(aoc):
    code = "def part1(text):\n    if SIZE == 11:\n        import small\nSIZE = 101"
    day_with_example(aoc, code, example=f"{EXAMPLE}source = 'page'\nparams = {{ SIZE = 11 }}")
    day_with_example(aoc, "def part1(text): __import__(text)", 2, "[[example]]\ninput = 'tinsel'\nsource = 'page'")
    aoc.day("import grid\ndef part1(text): import late", day=3)
    for name in ("small.py", "grid.py", "late.py"):
        aoc.write(name)
    done = aoc("site out")
    assert says(done, {"day02.py": "ModuleNotFoundError"}) and "tinsel" not in page(aoc, 2)
    assert re.search(r"no example.*\n  2019 day 3\n", done.out)
    assert helpers(aoc) == ["grid.py", "small.py"] and warned(aoc) == [2]


def test_data_and_code_that_is_not_the_workspaces_stay_private(aoc):
    outside = aoc.write(aoc.packages / "shared.py", "'stays-home'")
    for name in ("days/y2019/table.txt", "settings.py", ".private/hidden.py"):
        aoc.write(name, "'stays-home'")
    aoc.write("table.db")
    with zipfile.ZipFile(aoc.folder / "helpers.zip", "w") as archive:
        archive.writestr("grid.py", "")
    needs = {
        "from pathlib import Path\nPath(__file__).with_name('table.txt').read_text()": "days/y2019/table.txt",
        "import pkgutil\npkgutil.get_data(__name__, 'table.txt')": "days/y2019/table.txt",
        "open('settings.py').read()": "settings.py",
        "import sys\nsys.path.append('.private')\nimport hidden": aoc.folder / ".private/hidden.py",
        "import shared": outside,
        "import sqlite3\nsqlite3.connect('table.db')": "table.db",
        "import sys\nsys.path.append('helpers.zip')\nimport grid": "helpers.zip/grid.py",
    }
    for day, code in enumerate([*needs, "import sqlite3\nsqlite3.connect(':memory:')\nsqlite3.connect('')"], 1):
        aoc.day(code, day, text=None)
    assert says(aoc("site out"), {f"day0{day}.py": file for day, file in enumerate(needs.values(), 1)})
    assert "stays-home" not in str(archived(aoc)) and warned(aoc) == [1, 2, 3, 4, 5, 6, 7]
    assert not any(str(aoc.home.parent) in page(aoc, day) for day in warned(aoc))


def test_a_file_that_the_day_makes_is_neither_published_nor_missed(aoc):
    code = """
        import importlib, pathlib

        def part1(text):
            pathlib.Path("made.py").write_text(f"TEXT = {text!r}")
            importlib.invalidate_caches()
            return importlib.import_module("made").TEXT + open("made.py").read()
    """
    day_with_example(aoc, code)
    assert obstacles(aoc("site out")) == {} and helpers(aoc) == []


def test_the_packages_that_the_days_import_are_named(aoc):
    aoc.new_environment(z3="import own_dependency", own_dependency="")
    aoc.write("solver.py", "import z3")
    aoc.day("import solver, threading, aocd", text=None)
    assert aoc("site out").out.partition("Pyodide")[2].splitlines()[1:-1] == ["  z3"]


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
    for day, drawn in [(7, "1 / 0"), (8, "'<svg/>'")]:
        day_with_example(aoc, "def part1(text): return 1", day)
        aoc.write(f"days/y2019/pictures/day0{day}.py", f"def draw(data, frame): return {drawn}")
    done = aoc("site out")
    facts = {
        "day01.py": "imported (ModuleNotFoundError)",
        "day02.py": "imported",  # which error it is depends on the Python
        "day03.py": "imported",
        "day04.py": "example 1 (KeyError)",
        "day05.py": "example 1 (wrong)",
        "day06.py": "example 1 (KeyError)",
        "pictures/day07.py": "ZeroDivisionError",
        "pictures/day08.py": "DrawingError",
    }
    assert says(done, facts) and warned(aoc) == [1, 2, 3, 4, 5], done
    assert "stays-home" not in done.text + page(aoc, 4) and helpers(aoc) == ["grid.py"]


def test_a_day_that_hangs_is_ended_and_keeps_the_helpers_that_it_had_loaded(aoc):
    aoc.write("grid.py")
    aoc.day("import grid, time\ntime.sleep(600)", day=1, text=None)
    day_with_example(aoc, "import time\ndef part1(text): time.sleep(600)", day=25)
    assert says(aoc("site out --timeout 3"), {"day01.py": "imported (timeout)", "day25.py": "example 1 (timeout)"})
    assert (warned(aoc), helpers(aoc)) == ([1], ["grid.py"])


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
    assert says(aoc("site out"), {"day01.py": "table.txt"})
    assert helpers(aoc) == ["grid.py"]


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
    assert obstacles(aoc("site out", PYTHONPATH=str(aoc.folder / "src"))) == {}
    assert [file.read_text() for file in files] == ["mine"] * 5
    assert helpers(aoc) == ["src/saver.py"] and not list(aoc.folder.glob("[ds]*/**/__pycache__"))
