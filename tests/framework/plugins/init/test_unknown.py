"""Solutions that aoc does not know yet lead to `aoc init`, and no shipped or new day passes for them."""

import pytest

from framework.plugins.init import unknown
from framework.puzzle import Puzzle

SCRIPT = "print('Part 1:', sum(map(int, open(0))))"


@pytest.mark.parametrize(
    ("line", "workspace"),
    [("run", False), ("run 2019 1", False), ("run --all", False), ("run 2019 1-3", True), ("bench --all", True)],
)
def test_each_way_to_run_points_to_init(aoc, line, workspace):
    aoc.write("2019/day01.py", SCRIPT)
    if workspace:
        aoc.write("aoc.toml", 'scripts = ["{year}/{day}/main.py"]')
    done = aoc(line)
    assert (done.code, done.out) == (2, "") and "aoc new" not in done.err
    assert "2019/day01.py" in done.err and "`aoc init`" in done.err


def test_the_advice_works(aoc):
    aoc.script(SCRIPT, "2020/day01.py")
    aoc.write("2019/01/main.py", SCRIPT)
    assert f"`aoc init` in {aoc.folder}" in aoc("list", cwd="2020").err
    aoc("init")
    assert aoc.json("run 2019 1 --input -", stdin="4\n5").answers[0] == "9" and aoc("list").err == ""


def test_a_shipped_day_does_not_pass_for_the_players(aoc):
    aoc.write("2021/day04.py", SCRIPT)
    done = aoc("run 2021 4")
    assert (done.code, done.out) == (2, "") and "`aoc init`" in done.err and "--solver shipped" in done.err
    assert aoc.json("run 2021 4 --solver shipped").statuses == ["correct", "correct"]


def advice(folder, files, cwd=""):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return unknown.unknown_solution(folder / cwd, {}, [Puzzle(2021, 4)])


@pytest.mark.parametrize(
    ("name", "cwd"),
    [("day4.py", ""), ("04.py", ""), ("aoc21/4.py", ""), ("code/aoc/2021/04/main.py", ""), ("2021/04/a.py", "2021/04")],
)
def test_a_file_that_may_be_the_solution_is_named(tmp_path, name, cwd):
    assert name.removeprefix(f"{cwd}/") in advice(tmp_path, {name: SCRIPT}, cwd)


def test_other_files_are_passed_over(tmp_path):
    names = "2021/day05.py 2020/day04.py 2021/test_day04.py tools/md4.py .cache/2021/day04.py"
    files = dict.fromkeys([*names.split(), "env/2021/day04.py", "other/2021/day04.py"], SCRIPT)
    assert advice(tmp_path, files | {"2021/day04.py": "LIMIT = 4", "env/pyvenv.cfg": "", "other/aoc.toml": ""}) is None


def test_a_file_that_a_table_gives_to_another_year_is_passed_over_with_its_variants(tmp_path):
    table = '[[solvers]]\nfiles = "day{day}.py"\nyear = 2019'
    assert advice(tmp_path, {"aoc.toml": table, "day04.py": SCRIPT, "day04_fast.py": SCRIPT}) is None


def test_shipped_days_are_called_so(aoc):
    done = aoc("run 2021")
    assert done.code == 0 and "ship with aoc" in done.err


def test_a_plain_run_does_not_search(aoc):
    assert unknown.__name__ not in aoc("run 2021 4", PYTHONPROFILEIMPORTTIME="1").err
    aoc.day()
    assert unknown.__name__ not in aoc("run --all", PYTHONPROFILEIMPORTTIME="1").err
    assert unknown.__name__ in aoc("run 2019 2", PYTHONPROFILEIMPORTTIME="1").err


def test_the_search_is_bounded_and_starts_with_the_year(tmp_path, monkeypatch):
    for number in range(2 * unknown.MOST_FOLDERS):
        (tmp_path / "a" / f"folder{number:04}x").mkdir(parents=True)
    (tmp_path / "z/2019").mkdir(parents=True)
    (tmp_path / "z/2019/day01.py").write_text(SCRIPT)
    (tmp_path / "loop").symlink_to(tmp_path)
    listed, list_folder = [], unknown._list
    monkeypatch.setattr(unknown, "_list", lambda folder: listed.append(folder) or list_folder(folder))
    assert unknown.unknown_solution(tmp_path, {}, [Puzzle(2019, 2)]) is None
    assert len(listed) == unknown.MOST_FOLDERS
    assert "z/2019/day01.py" in unknown.unknown_solution(tmp_path, {}, [Puzzle(2019, 1)])


def test_a_new_day_never_hides_a_solution(aoc):
    aoc.write("2019/day01.py", SCRIPT)
    done = aoc("new 2019 1")
    assert done.code == 2 and "2019/day01.py" in done.err and "`aoc init`" in done.err
    assert aoc("new 2020 1").code == 0  # which makes the folder a workspace
    aoc.terminal("play 2019 1").expect_exact("2019/day01.py")
    assert not (aoc.folder / "days/y2019").exists()


def test_a_file_with_no_year_does_not_stop_a_new_day(aoc):
    aoc.write("day01.py", SCRIPT)
    done = aoc("new 2019 1")
    assert done.code == 0 and "day01.py" in done.err and "`aoc init`" in done.err
