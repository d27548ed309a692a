import tomllib

import pytest

from framework.plugins.init.survey import survey, year_of_repository

SCRIPT = "open('ran', 'w'); print(1)"


def tables(folder, files, code=SCRIPT):
    for name in files.split("|") if "|" in files else files.split():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(code)
    return survey(folder, None).tables


def init(aoc, files, code=SCRIPT, cwd=None):
    for name in files.split():
        aoc.write(name, code if name.endswith(".py") else "5\n")
    done = aoc("init", cwd=cwd)
    assert done.code == 0 and not list(aoc.folder.rglob("ran"))
    return tomllib.loads((aoc.folder / (cwd or "") / "aoc.toml").read_text()), done.out


@pytest.mark.parametrize(
    ("files", "scripts"),
    [
        ("2019/day1.py 2020/day02.py 2020/utils.py 2020/test_day02.py", ["{year}/day{day}.py"]),
        (
            "2019/01/main.py 2019/01/grid.py 2020/day3.py .venv/2019/5.py",
            ["{year}/day{day}.py", "{year}/{day}/main.py"],
        ),
        ("aoc2019/day_7/day_7.py", ["aoc{year}/day_{day}/day_{day}.py"]),
        ("2019/1.py 2019/2.py 2019/10.py", ["{year}/{day}.py"]),
        ("2019/1/1.py 2019/2/2.py 2019/3/3.py", ["{year}/{day}/{day}.py"]),
        ("2019/day1/part1.py 2019/day1/part2.py", ["{year}/day{day}/part{part}.py"]),
        ("2019/day02p1.py 2019/day02p2.py", ["{year}/day{day}p{part}.py"]),
        ("2019/1/1.py 2019/1/2.py 2019/2/1.py 2019/2/2.py", ["{year}/{day}/{part}.py"]),
        ("2019/2/part1-2.py 2019/3/part1-2.py", ["{year}/{day}/part1-2.py"]),
        ("2019/1/task01.py 2019/1/task02.py 2019/2/task01.py 2019/2/task02.py", ["{year}/{day}/task{part}.py"]),
        ("2019/01/01.py 2019/02/02.py", ["{year}/{day}/{day}.py"]),
        ("2019/01A.py 2019/01B.py 2019/02A.py", ["{year}/{day}{part}.py"]),
        ("2019/d1.py 2019/d1b.py 2019/d2.py 2019/d2b.py", ["{year}/d{day}{part}.py", "{year}/d{day}.py"]),
        (
            "2019/d1.py 2019/d1b.py 2019/d2.py 2019/d2b.py 2019/d3a.py 2019/d3b.py 2019/d4.py",
            ["{year}/d{day}{part}.py", "{year}/d{day}.py"],
        ),
        ("2019/01_fuel/aoc201901.py 2019/02_1202_alarm/aoc201902.py", ["{year}/{day}_*/aoc{year}{day}.py"]),
        ("2019/Day 1 - Fuel.py|2019/Day 2 - Red Alarm.py", ["{year}/Day {day} - *.py"]),
        ("2019/01/fuel.py 2019/01/test_fuel.py 2019/02/alarm.py", ["{year}/{day}/*.py"]),
        ("2019/week1/day1.py 2019/week2/day8.py", ["{year}/week*/day{day}.py"]),
        ("2019/day1.py 2019/old/day1.py 2019/old/day2.py", ["{year}/day{day}.py", "{year}/old/day{day}.py"]),
    ],
)
def test_the_patterns_are_found(tmp_path, files, scripts):
    assert [table.guess.pattern for table in tables(tmp_path, files)] == scripts


@pytest.mark.parametrize(("folder", "readme"), [("advent-2019", ""), ("aoc19", ""), ("mine", "# Advent of Code 2019")])
def test_the_year_of_a_folder(tmp_path, folder, readme):
    (tmp_path / folder).mkdir()
    (tmp_path / folder / "README.md").write_text(readme)
    assert year_of_repository(tmp_path / folder) == 2019


def test_a_folder_of_one_year(aoc):
    assert init(aoc, "aoc19/day04.py", "print('Part 1:', input())", cwd="aoc19")[0]["year"] == 2019
    assert aoc.json("run 2019 4 --input -", stdin="5", cwd="aoc19").answers[0] == "5"


def test_years_of_two_digits(aoc):
    toml, said = init(aoc, "aoc19/day01.py aoc20/day01.py")
    assert [table["year"] for table in toml["solvers"]] == [2019, 2020] and said.count(" day 1 ") == 2


def test_it_shows_each_year_and_what_it_left_out(aoc):
    files = "2019/day1.py 2019/day2.py 2019/day4.py 2020/day1.py 2019/day2_slow.py 2019/utils.py 5.py 2019/old/day4.py"
    toml, said = init(aoc, files)
    assert toml == {"scripts": ["{year}/day{day}.py"]}
    for fact in ("2019 days 1-2 4", "2020/day1.py", "4 days", "--inputs", "aoc run 2019 1"):
        assert fact in said
    assert "2 files (5.py, 2019/old/day4.py)" in said


@pytest.mark.parametrize(
    ("files", "code", "inputs"),
    [
        ("Makefile notes.txt example.txt", SCRIPT, None),
        ("Makefile input.txt input_test.txt", SCRIPT, "input.txt"),
        ("depths.txt words.txt", "print(open('depths.txt'))", "depths.txt"),
        ("sample.txt", "print(open('sample.txt'))", None),
    ],
)
def test_inputs_are_chosen_on_evidence(aoc, files, code, inputs):
    names = " ".join(f"2019/day{day}/{name}" for day in (1, 2) for name in ["main.py", *files.split()])
    assert init(aoc, names, code)[0].get("inputs") == (inputs and f"{{year}}/day{{day}}/{inputs}")


def test_the_cached_input_is_the_best_evidence(aoc):
    aoc.cached(2019, 1, "8 9\n")
    aoc.write("2019/1/mine.txt", "8 9")
    assert init(aoc, "2019/1/main.py 2019/1/input.txt")[0]["inputs"] == "{year}/{day}/mine.txt"


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        ("def p1(f): pass\ndef p2(f, n=1): pass", {"part1": "p1(...)", "part2": "p2(...)"}),
        (
            "class Day01:\n  def __init__(self, x): pass\n  def partOne(self): pass\n  def partTwo(self): pass",
            {"part1": "Day{day:02}(...).partOne()", "part2": "Day{day:02}(...).partTwo()"},
        ),
        ("import sys\nsys.setrecursionlimit(9999)\ndef solve(data): pass", {"solve": "solve(...)"}),
    ],
)
def test_the_calls_of_functions_are_drafted(tmp_path, code, calls):
    assert [table.calls for table in tables(tmp_path, "2019/day01.py", code)] == [calls]


def test_functions_get_a_table_for_the_user_to_finish(aoc):
    toml, said = init(aoc, "2019/day01.py", "def solve(data): pass")
    assert toml == {"solvers": [{"files": "{year}/day{day}.py", "solve": "solve(...)"}]} and "aoc init --try" in said
    assert "solve(...)" in aoc.json("run 2019 1 --input -", stdin="1").error


def test_init_keeps_a_file_that_is_there(aoc):
    path = aoc.write("aoc.toml", "# mine")
    done = aoc("init")
    assert (done.code, path.read_text()) == (0, "# mine") and "Nothing was added" in done.out
