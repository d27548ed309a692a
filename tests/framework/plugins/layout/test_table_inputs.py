"""`inputs` in a [[solvers]] table outranks the whole file's, for everything that uses an input file."""

import pytest

from framework.plugins.layout.places import input_path, input_paths
from framework.puzzle import Puzzle

SCRIPT = "print('Part 1:', sum(map(int, open(0))))"
TABLES = """
    [[solvers]]
    files = "2020/odd.py"
    year = 2020
    day = 3
    inputs = "2020/odd.txt"

    [[solvers]]
    files = "2020/{day}.py"
    year = 2020
    inputs = "data/{day}.in"

    [[solvers]]
    files = "{year}/day{day}.py"
"""


@pytest.fixture
def usual(request, aoc):
    """Lay the workspace out, and return the folder of the inputs that no table names."""
    folder = getattr(request, "param", "usual")
    line = '    inputs = "usual/{year}/{day}.txt"' if folder == "usual" else ""
    aoc.write("aoc.toml", line + TABLES)
    for name in ("2019/day01.py", "2020/01.py", "2020/odd.py"):
        aoc.write(name, SCRIPT)
    return folder


either_usual = pytest.mark.parametrize("usual", ["inputs", "usual"], indirect=True)


def git(aoc, *words):
    done = aoc.run(["git", *words])
    assert done.code == 0, done
    return done.out


def test_each_day_reads_the_file_of_its_table(aoc, usual):
    files = {f"{usual}/2019/01.txt": "1", f"{usual}/2020/01.txt": "0", "data/01.in": "2", "2020/odd.txt": "3"}
    for name, text in files.items():
        aoc.write(name, text)
    assert aoc.json("run --all --part 1").answers == ["1", "2", "3"]
    assert "2020  2 of your own, 2 inputs" in aoc("list").out


@either_usual
def test_which_puzzles_a_table_has(aoc, usual):
    aoc.write("2020/day05.py")
    aoc.write("days/y2020/day06.py")
    places = {2: "data/02.in", 5: f"{usual}/2020/05.txt", 6: f"{usual}/2020/06.txt"}
    for day, name in places.items():
        assert input_path(aoc.folder, Puzzle(2020, day)) == aoc.folder / name
    assert input_paths(aoc.folder, Puzzle(2020, 1)) == [aoc.folder / "data/01.in", aoc.folder / usual / "2020/01.txt"]


def test_a_pattern_with_no_year_serves_only_the_tables_year(aoc):
    aoc.write("aoc.toml", '[[solvers]]\nfiles = "{year}/{day}.py"\nyear = 2020\ninputs = "data/{day}.in"')
    aoc.write("2019/01.py")
    assert input_path(aoc.folder, Puzzle(2019, 1)) == aoc.folder / "inputs/2019/01.txt"


def test_a_table_for_one_day_keeps_the_inputs_of_the_table_that_it_hides(aoc):
    aoc.script(SCRIPT, "2020/01.py", '    [[solvers]]\n    files = "2020/01.py"\n    year = 2020\n    day = 1' + TABLES)
    aoc.write("data/01.in", "2")
    assert aoc.json("run 2020 1").answers[0] == "2"


def test_the_script_gets_the_selected_input_in_that_file(aoc, usual):
    aoc.write("2020/01.py", "print('Part 1:', open('../data/01.in').read())")
    aoc.write("data/01.in", "2")
    assert aoc.json("run 2020 1 --input -", stdin="7").answers[0] == "7"


@pytest.mark.parametrize("lines", [["run --all"], ["new 2020 1", "new 2020 3"]])
def test_a_fetched_input_is_copied_there_and_git_never_sees_it(aoc, usual, lines):
    git(aoc, "init", "-q")
    for year, day in [(2019, 1), (2020, 1), (2020, 3)]:
        aoc.cached(year, day, "4711\n")
    for line in lines:
        aoc(line)
    assert (aoc.folder / "data/01.in").read_text() == (aoc.folder / "2020/odd.txt").read_text() == "4711\n"
    git(aoc, "add", "-A")
    assert aoc.run(["git", "grep", "--cached", "4711"]).code == 1
    assert "2020/odd.py" in git(aoc, "ls-files")


@either_usual
def test_tracked_inputs_of_every_place_are_warned_of(aoc, usual):
    for name in (f"{usual}/2019/01.txt", "data/01.in", "2020/odd.txt"):
        aoc.write(name, "4711\n")
    git(aoc, "init", "-q")
    git(aoc, "add", "-A")
    said = aoc("init").out
    assert "3 inputs" in said
    [command] = [line for line in said.splitlines() if "git rm" in line]
    assert aoc.run(["sh", "-c", command]).code == 0 and "Git tracks" not in aoc("init").out


def test_that_file_is_private_data(aoc, usual):
    aoc.write("data/01.in", "4711")
    aoc.write(f"{usual}/2020/01.txt", "4712")  # which the table's file outranks
    private = aoc.python("-c", "import framework; print(framework.Session().private_data().inputs)").out
    assert "4711" in private and "4712" in private


def test_a_save_of_that_file_runs_the_day_again(aoc, usual):
    aoc.write("data/01.in", "1234")
    terminal = aoc.terminal("run 2020 1 --watch")
    terminal.expect_exact("Watching")
    aoc.write("data/01.in", "56789")
    terminal.expect_exact("56789")
    terminal.close(force=True)
