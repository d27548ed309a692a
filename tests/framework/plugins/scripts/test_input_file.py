"""A script finds the selected input where its owner keeps one, and nothing changes on disk."""

import sys

import pytest

from tests.support.pythons import installed_python

OWN = "100\n200\n"  # the account's input, where "4\n6" is the selected one


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def run(aoc, code, settings=""):
    aoc.cached(2019, 4, OWN)
    aoc.script(code, "2019/04/main.py", f'scripts = ["{{year}}/{{day}}/main.py"]\n{settings}')
    before = files_in(aoc.folder)
    done = aoc.json("run 2019 4 --input -", stdin="4\n6", PYTHONDONTWRITEBYTECODE="1")
    assert files_in(aoc.folder) == before
    return done


@pytest.fixture
def run_all(aoc, run_each):
    """Run these scripts on the workspace's input, and see that only they and the files `beside` them are left."""

    def run(codes, beside):
        for day in range(1, len(codes) + 1):
            aoc.cached(2019, day, OWN)
        outcomes = run_each(codes, beside=beside, PYTHONDONTWRITEBYTECODE="1")
        for day in range(1, len(codes) + 1):
            folder = aoc.folder / f"2019/{day:02}"
            left = {path: data for path, data in files_in(folder).items() if path.name != "main.py"}
            assert left == {folder / name: text.encode() for name, text in beside.items()}
        return outcomes

    return run


@pytest.mark.parametrize("beside", [{}, {"input.txt": OWN}], ids=["missing", "there"])
def test_ways_to_open_it(run_all, beside):
    reads = [
        "open('input.txt')",
        "open(file='input.txt', mode='r+')",
        "(pathlib.Path(__file__).parent / 'input.txt').read_text().split()",
        "fileinput.input('input.txt')",
        "os.read(os.open('input.txt', os.O_RDONLY), os.stat('input.txt').st_size).split()",
        "open('input.txt') if pathlib.Path('input.txt').exists() and os.path.getsize('input.txt') == 4 else None",
    ]
    codes = [f"import fileinput, os, pathlib\nprint(sum(map(int, {read})))" for read in reads]
    run_all(codes, beside).all_give("10", None)


@pytest.mark.parametrize("beside", [{}, {"input.txt": OWN}], ids=["missing", "there"])
def test_numpy_opens_it(run_all, beside):
    run_all(["import numpy\nprint(int(numpy.loadtxt('input.txt').sum()))"], beside).all_give("10", None)


def test_names_that_are_the_input(run_all):
    names = [
        "input",
        "<day>.in",
        "../inputs/day0<day>.txt",
        "data/2019_0<day>",
        "Day<day>Input.txt",
        "main.txt",
        "/gone/aoc/2019/d<day>.txt",
    ]
    run_all([f"print(sum(map(int, open({name!r}))))" for name in names], {}).all_give("10", None)


def test_other_files_are_left_alone(aoc):
    names = ["data.txt", "input.txt", "test.txt", "ex/4.txt", "../03/input.txt", "5.in", "font.txt", "answers/4.txt"]
    for name in names:
        aoc.write(f"2019/04/{name}", "100\n")
    code = f"print(sum(int(open(name).read()) for name in {names}) + sum(map(int, open(0))))"
    assert run(aoc, code).answers[0] == "810"


WRITES = {
    "saves aocd's data": "import aocd\npathlib.Path('input.txt').write_text(aocd.data)",
    "tidies it": "text = open('input.txt').read()\nwith open('input.txt', 'w') as f: f.write(text.strip())",
    "tidies it in place": "for line in fileinput.input('input.txt', inplace=True): print(line.strip())",
    "renames another over it": "shutil.copyfile('input.txt', 'new')\nos.replace('new', 'input.txt')",
    "deletes and saves it": "import aocd\nos.remove('input.txt')\npathlib.Path('input.txt').write_text(aocd.data)",
    "has a child save it": "subprocess.run([sys.executable, '-c',"
    ' \'import aocd; open("input.txt", "w").write(aocd.data)\'])',
}


@pytest.mark.parametrize("beside", [{}, {"input.txt": OWN}], ids=["missing", "there"])
def test_writes_go_to_the_copy(run_all, beside):
    imports = "import fileinput, os, pathlib, shutil, subprocess, sys"
    codes = [f"{imports}\n{write}\nprint(sum(map(int, open('input.txt'))))" for write in WRITES.values()]
    run_all(codes, beside).all_give("10", None)


@pytest.mark.parametrize("text", [OWN, "an input that no account knows"])
def test_a_download_that_fails_empties_no_file(aoc, text):
    aoc.write("2019/04/input.txt", text)
    code = "import urllib.request as web\nopen('input.txt', 'wb').write(web.urlopen('https://adventofcode.com').read())"
    assert "tried to reach" in run(aoc, code).error


def test_a_file_that_is_renamed_over_the_input_file_is_not_lost(aoc):
    aoc.write("2019/04/download.txt", "my only copy")
    code = "import os\nn = sum(map(int, open(0)))\nos.replace('download.txt', 'input.txt')\nprint(n)"
    assert run(aoc, code).answers[0] == "10"


def test_a_copy_that_the_script_has_filled_with_something_else_is_not_the_input(aoc):
    done = run(aoc, "with open('input.txt', 'w') as f: f.write('1')\nprint(open('input.txt').read())")
    assert done.answers == [None, None] and "which is not the selected input" in done.error


def test_a_missing_file_is_not_taken_for_the_input_of_a_script_that_has_read_stdin(aoc):
    assert "FileNotFoundError" in run(aoc, "print(len(open(0).read()) + len(open('data.txt').read()))").error


def test_a_file_of_any_name_that_holds_the_days_input_is_the_input_file(aoc):
    aoc.write("2019/04/sonar sweep.log", OWN)
    assert run(aoc, "print(sum(map(int, open('sonar sweep.log'))))").answers[0] == "10"
    assert aoc.json("run 2019 4").answers[0] == "300"


def test_the_accounts_text_runs_in_place_of_a_file_whose_lines_were_trimmed(aoc):
    aoc.cached(2019, 1, "a  \nb \n", 6)
    aoc.day("def part1(text): return len(text)", text="a\nb\n")
    [result] = aoc.json("run 2019 1 --part 1").results
    assert (result["input"]["name"], result["parts"][0]["status"]) == ("inputs/2019/01.txt", "correct")


def test_aoc_toml_names_any_other_file(aoc):
    code = "print(sum(map(int, open('depths.txt'))))"
    aoc.write("2019/04/depths.txt", "1\n")
    assert "read 2019/04/depths.txt, which is not the selected input" in run(aoc, code).error
    assert run(aoc, code, 'inputs = "{year}/{day}/depths.txt"').answers[0] == "10"


@pytest.mark.parametrize(
    ("kept", "newlines"),
    [(b"100\n200", "0"), (b"\xef\xbb\xbf100 \r\n200\r\n", "1"), (b"100\n200\n\n", "2"), (None, "1")],
)
def test_it_ends_as_the_owners_file_does(aoc, kept, newlines):
    if kept:
        aoc.write("2019/04/input.txt", kept)
    assert run(aoc, "print(len(open('input.txt').read()) - 3)").answers[0] == newlines


def test_its_path_is_the_argument_of_a_script_that_needs_one(run_all):
    codes = [
        "import sys\nprint(sum(map(int, open(sys.argv[1]))))",
        "import sys\nfor path in sys.argv[1:]: print(f'{path}:'); print(sum(map(int, open(path))))",
        "import sys\nprint(sum(map(int, open(sys.argv[1] if sys.argv[1:] else 'test.txt'))))",
        "import sys\nprint(sum(map(int, open('test.txt' if sys.argv[1:] else 'input.txt'))))",
        "import argparse\np = argparse.ArgumentParser()\np.add_argument('f')\n"
        "print(sum(map(int, open(p.parse_args().f))))",
    ]
    run_all(codes, {"test.txt": "1\n"}).all_give("10", None)


def test_an_argument_that_is_no_path_gives_no_answer(aoc):
    done = run(aoc, "import sys\npart = sys.argv[1]\nprint(len(open('input.txt').read()) if part == '1' else 2)")
    assert done.answers == [None, None] and "IndexError" in done.error


def test_what_the_owner_reaches_from_further_up(aoc, run_each):
    openings = [
        "from top import n",
        "from lib.grid import n",
        "from ..year import n",
        "from .near import n",
        "n = int(open('data/n.txt').read())",
        "import sys; sys.path.append('../../other')\nfrom twice import n",
    ]
    for name in ("top.py", "src/lib/grid.py", "2019/year.py", "other/twice.py"):
        aoc.write(name, "n = 5")
    aoc.write("twice.py", "n = 0")
    aoc.write("data/n.txt", "5")
    codes = [f"{opening}\nprint('Part 1:', n + int(input()))" for opening in openings]
    run_each(codes, beside={"near.py": "n = 5"}).all_give("9", None)


def test_aoc_toml_can_say_that_there_is_no_final_newline(aoc):
    code = "print(len(open('input.txt').read()), len(open(0).read()))"
    assert run(aoc, code, "final_newline = false").answers == ["3", "3"]


def test_a_cache_that_the_script_rewrites_is_no_save(aoc, site):
    aoc.log_in()
    aoc.write("2019/memo.json", "1")
    aoc.script(
        "seen = open('memo.json').read()\nopen('memo.json', 'w').write(seen + '1')\nprint('Part 1:', int(input()) + 9)"
    )
    assert (aoc("submit 2019 1").code, site.posts) == (0, [(1, "10")])


@pytest.mark.parametrize("name", ["python3.9", "python3.10", "pypy3"])
def test_pathlib_that_was_imported_at_start_up_uses_the_copy(aoc, name):
    python = installed_python(name)
    aoc.run([python, "-m", "venv", "--without-pip", ".venv"])
    (next(aoc.folder.glob(".venv/[Ll]ib/**/site-packages")) / "editable.pth").write_text("import pathlib\n")
    aoc.write("2019/04/input.txt", OWN)
    code = "import pathlib\nfile = pathlib.Path('input.txt')\nprint(sum(map(int, file.open())))\nfile.write_text('')"
    assert run(aoc, code).answers[0] == "10"


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link needs a privilege")
def test_the_temporary_folder_may_be_a_symbolic_link(aoc):
    (aoc.home / "real").mkdir()
    (aoc.home / "link").symlink_to("real")
    aoc.env["TMPDIR"] = str(aoc.home / "link")
    code = "import pathlib, sys\nprint(sum(map(int, pathlib.Path(sys.argv[1]).resolve().open())))"
    assert run(aoc, code).answers[0] == "10"


@pytest.mark.parametrize(("kept", "given"), [(b"100\n200", b"4\n6"), (b"100\r\n200\r\n", b"4\r\n6\r\n")])
def test_stdin_and_the_copy_have_the_line_ends_of_the_owners_file(aoc, kept, given):
    aoc.write("2019/04/input.txt", kept)
    code = (
        "import sys\nprint('Part 1:', open('input.txt', 'rb').read().hex(), '| Part 2:', sys.stdin.buffer.read().hex())"
    )
    assert run(aoc, code, 'inputs = "{year}/{day}/input.txt"').answers == [given.hex()] * 2


def test_stdin_is_read_as_python_reads_the_given_file(aoc):
    script = aoc.script("import sys\nprint('Part 1:', sys.stdin.read().encode().hex())")
    aoc.write("mine.txt", b"4\r\n6")
    [answer, _] = aoc.json("run 2019 1 --input mine.txt").answers
    assert aoc.python(script, stdin=b"4\r\n6").out == f"Part 1: {answer}\n"


@pytest.mark.parametrize("file", ["framework/grid.py", "2019/04/framework/grid.py", "other/framework/grid.py"])
def test_a_scripts_own_package_may_be_named_framework(aoc, file):
    aoc.write(file, "n = 5")
    code = "import sys\nsys.path.append('../../other')\nfrom framework.grid import n\nprint(n + int(input()))"
    assert run(aoc, code).answers[0] == "9"
