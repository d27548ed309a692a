import tomllib

import pytest

SCRIPT = "open('ran', 'w'); print(1)"


def init(aoc, files, code=SCRIPT, cwd=None):
    for name in files.split("|") if "|" in files else files.split():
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
def test_init_finds_the_patterns(aoc, files, scripts):
    toml, said = init(aoc, files)
    assert toml == {"scripts": scripts} and "2019 day" in said


@pytest.mark.parametrize(("folder", "readme"), [("advent-2019", ""), ("aoc19", ""), ("mine", "# Advent of Code 2019")])
def test_a_folder_of_one_year(aoc, folder, readme):
    aoc.write(f"{folder}/README.md", readme)
    assert init(aoc, f"{folder}/day04.py", "print('Part 1:', input())", cwd=folder)[0]["year"] == 2019
    assert aoc.json("run 2019 4 --input -", stdin="5", cwd=folder).answers[0] == "5"


def test_years_of_two_digits(aoc):
    assert init(aoc, "aoc19/day01.py aoc20/day01.py")[1].count(" day 1 ") == 2


def test_it_shows_each_year_and_what_it_left_out_and_why(aoc):
    files = "2019/day1.py 2019/day2.py 2019/day4.py 2020/day1.py 2019/day1_viz.py 2019/day2_slow.py 2019/day5.rs 5.py"
    assert init(aoc, f"{files} 2019/old/day4.py")[1].splitlines()[1:] == [
        "  2019 days 1-2 4           2019/day1.py, ...",
        "  2020 day 1                2020/day1.py",
        "Found 4 days.",
        "Inputs: none found. After `aoc login`, aoc fetches them and gives them to your code.",
        'If you keep them in this folder, say where, as in: aoc init --inputs "{year}/data/{day}.txt"',
        "Variants, which run with --all-solvers: 1 file (2019/day2_slow.py)",
        "Not added, as the path has no year: 1 file (5.py)",
        "  To add such files, run: aoc init --year YEAR",
        "Not added, as the name suggests a test, a helper or a picture: 1 file (2019/day1_viz.py)",
        "Not added, as the code is not Python: 1 file (2019/day5.rs)",
        "  If that is a solution, add a table to aoc.toml:",
        "    [[solvers]]",
        '    files = "2019/day5.rs"',
        "    year = 2019",
        "    day = 5",
        '    command = "YOUR_COMMAND {file}"',
        "Not added, as that day has a solution already: 1 file (2019/old/day4.py)",
        "Next: aoc run 2019 1, or aoc run --all",
    ]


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
def test_functions_get_a_table_for_the_user_to_finish(aoc, code, calls):
    toml, said = init(aoc, "2019/day01.py", code)
    assert toml == {"solvers": [{"files": "{year}/day{day}.py", **calls}]} and "aoc init --try" in said
    assert "aoc.toml: finish" in aoc.json("run 2019 1 --input -", stdin="1").error


def test_scripts_that_submit_come_last(aoc):
    for day in (1, 2):
        aoc.write(f"2019/live/day{day}.py", "from mine import submit_answer\nsubmit_answer(1, 5)")
    toml, said = init(aoc, "2019/clean/day1.py")
    assert (
        toml["scripts"] == ["{year}/clean/day{day}.py", "{year}/live/day{day}.py"]
        and "submits answers by itself" in said
    )


def test_init_keeps_a_file_that_is_there(aoc):
    path = aoc.write("aoc.toml", "# mine")
    done = aoc("init")
    assert (done.code, path.read_text()) == (0, "# mine") and "Nothing was added" in done.out
