"""A page has the helpers that its day loaded in the build, and warns when the day misses anything else."""

from playwright.sync_api import expect

from tests.browser.reader import WARNED, error, run

EXAMPLE = "[[example]]\ninput = 'plain'"


def test_helpers_work_however_they_are_loaded(aoc, visit):
    code = """
        import importlib, importlib.util, pathlib, runpy, sys
        ROOT = pathlib.Path(__file__).resolve().parents[2]
        sys.path.append(str(ROOT / "extra"))
        from lib import *
        from rules import RULES
        import installed
        try:
            from far import N
        except ImportError:
            N = 0

        def part1(text):
            computed = importlib.import_module("ops." + text)
            relative = importlib.import_module(".near", "ops")
            return str([grid.N, N, computed.N, relative.N, installed.N, RULES])

        def part2(text):
            spec = importlib.util.spec_from_file_location("any", ROOT / "by-path.py")
            spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
            return module.N + runpy.run_path(str(ROOT / "run.py"))["N"]
    """
    aoc.day(code, text=None)
    aoc.write("days/y2019/day01.toml", EXAMPLE)
    aoc.write("lib/__init__.py", "__all__ = ['grid']")
    listing = "[importlib.import_module(f'rules.{each.name}').N for each in pkgutil.iter_modules(__path__)]"
    aoc.write("rules/__init__.py", f"import importlib, pkgutil\nRULES = {listing}")
    names = ["lib/grid", "extra/far", "ops/plain", "ops/near", "src/installed/__init__", "rules/a", "by-path", "run"]
    for number, name in enumerate(names, 1):
        aoc.write(f"{name}.py", f"N = {number}")
    aoc.env["PYTHONPATH"] = str(aoc.folder / "src")
    page = visit("2019/1/")
    assert run(page, status=WARNED) == aoc.json("run 2019 1 --example").answers == ["[1, 2, 3, 4, 5, [6]]", "15"]
    expect(page.get_by_role("note")).to_contain_text(["looked for the files in rules/"])
    expect(page.get_by_text("extra/far.py")).to_be_visible()


def test_what_no_example_reached_never_gives_a_silent_answer(aoc, visit):
    code = """
        import contextlib, glob, importlib.util, os, pathlib, pkgutil, runpy, tempfile

        def part1(text):
            if text == "unguarded":
                import rare
            if text != "plain":
                with contextlib.suppress(ImportError, OSError):
                    exec(text)
            return 1
    """
    aoc.day(code, day=25)
    aoc.write("days/y2019/day25.toml", EXAMPLE)
    aoc.write("rare.py")
    aoc.write("table.txt")
    page = visit("2019/25/")
    for look, missed in [
        ("import rare", "the module rare"),
        ("import optional_speedup", "the module optional_speedup"),
        ("importlib.util.find_spec('rare')", "the module rare"),
        ("open('table.txt')", "the file table.txt"),
        ("os.path.exists('table.txt')", "the file table.txt"),
        ("pathlib.Path('table.txt').is_file()", "the file table.txt"),
        ("pkgutil.get_data('days.y2019.day25', 'table.txt')", "the file days/y2019/table.txt"),
        ("runpy.run_path('rare.py')", "the file rare.py"),
        ("list(os.walk('days'))", "the files in days/"),
        ("os.listdir()", "the files in ./"),
        ("glob.glob('*.txt')", "the files in ./"),
        ("list(pathlib.Path('days').glob('*.txt'))", "the files in days/"),
    ]:
        assert run(page, look, WARNED) == ["1"]
        assert page.inner_text("#caveat").startswith(f"This day looked for {missed},")
    run(page, "import copy, decimal; open('new', 'w').close(); open('new').read(); tempfile.TemporaryFile().close()")
    expect(page.locator("#caveat")).to_be_hidden()
    run(page, "1 / os.path.exists('table.txt')", "Failed.")
    assert "it also missed a module or a file" in error(page)[0]
    run(page, "unguarded", "Failed.")
    assert error(page)[0].startswith("Your input is not the cause: this day needs a module")


def test_a_day_that_does_without_its_data_file_is_warned_of_twice(aoc, visit):
    aoc.day("import os\ndef part1(text): return open('t.txt').read() if os.path.exists('t.txt') else 0", day=25)
    aoc.write("days/y2019/day25.toml", EXAMPLE)
    aoc.write("t.txt", "7")
    page = visit("2019/25/")
    expect(page.get_by_role("note")).to_contain_text("a file that is not published")
    assert run(page, "mine", WARNED) == ["0"]
