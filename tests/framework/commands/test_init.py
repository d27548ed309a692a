import tomllib

import pytest


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("2019/day1.py 2020/day02.py 2020/utils.py 2020/test_day02.py", {"scripts": ["{year}/day{day}.py"]}),
        (
            "2019/01/main.py 2019/01/grid.py 2019/01/input.txt 2019/01/example.txt 2020/day3.py .venv/2019/5.py",
            {"scripts": ["{year}/day{day}.py", "{year}/{day}/main.py"], "inputs": "{year}/{day}/input.txt"},
        ),
        ("aoc2019/day_7/day_7.py", {"scripts": ["aoc{year}/day_{day}/day_{day}.py"]}),
        ("2019/1.py 2019/2.py 2019/10.py", {"scripts": ["{year}/{day}.py"]}),
        (
            "2019/day1/part1.py 2019/day1/part2.py 2019/day2a.py 2019/day2b.py",
            {"scripts": ["{year}/day{day}{part}.py", "{year}/day{day}/part{part}.py"]},
        ),
    ],
)
def test_init_finds_the_patterns(aoc, files, expected):
    for name in files.split():
        aoc.write(name, "open('ran', 'w')")
    done = aoc("init")
    assert tomllib.loads((aoc.folder / "aoc.toml").read_text()) == expected
    assert files.split()[0] in done.text and not list(aoc.folder.rglob("ran"))


def test_a_folder_of_one_year(aoc):
    aoc.write("advent-2019/day04.py", "print(input())")
    assert "2019 day 4" in aoc("init", cwd="advent-2019").out
    assert aoc.json("run 2019 4 --input -", stdin="5", cwd="advent-2019").answers[0] == "5"


def test_init_keeps_a_file_that_is_there(aoc):
    path = aoc.write("aoc.toml", "# mine")
    assert aoc("init").code == 0 and path.read_text() == "# mine"
