"""Solutions that aoc does not know yet lead to `aoc init`, and no shipped or blank day passes for them."""

import re

import pytest

from framework.plugins.init import unknown

SCRIPT = "print('Part 1:', sum(map(int, open(0))))"


def answer(aoc, date="2019 1"):
    return aoc.json(f"run {date} --input -", stdin="4\n5").answers[0]


@pytest.mark.parametrize("workspace", [False, True])
@pytest.mark.parametrize(
    "line", ["run", "run 2019", "run 2019 1", "run 2019 1-3", "run --all", "run 2019/day01.py", "bench --all", "bench"]
)
def test_each_way_to_run_points_to_init(aoc, line, workspace):
    aoc.write("2019/day01.py", SCRIPT)
    if workspace:
        aoc.write("aoc.toml", 'scripts = ["{year}/{day}/main.py"]')
    done = aoc(line)
    assert (done.code, done.out) == (2, "") and "aoc new" not in done.err
    assert "2019/day01.py looks like your solution of 2019 day 1" in done.err and "`aoc init`" in done.err


def test_the_advice_works(aoc):
    aoc.script(SCRIPT, "2020/day01.py")
    aoc.write("2019/01/main.py", SCRIPT)
    assert "run `aoc init`." in aoc("record 2019 1").err and "run `aoc init`." in aoc("list").err
    assert f"run `aoc init` in {aoc.folder}." in aoc("run 2019 1", cwd="2020").err
    aoc("init")
    assert answer(aoc) == "9" and aoc("list").err == ""


def test_a_file_with_no_year_needs_one(aoc):
    aoc.write("day01.py", SCRIPT)
    assert "`aoc init --year 2019`" in aoc("run 2019 1").err and "`aoc init --year YEAR`" in aoc("run --all").err
    aoc("init --year 2019")
    aoc.write("day01_fast.py", SCRIPT)
    assert answer(aoc) == "9" and "aoc new 2020 1" in aoc("run 2020 1").err


@pytest.mark.parametrize(
    ("name", "cwd"),
    [("2021/day04.py", ""), ("day4.py", ""), ("code/aoc/2021/04/main.py", ""), ("2021/04/main.py", "2021/04")],
)
def test_a_shipped_day_does_not_pass_for_the_players(aoc, name, cwd):
    aoc.write(name, SCRIPT)
    done = aoc("run 2021 4", cwd=cwd)
    assert (done.code, done.out) == (2, "") and "`aoc init" in done.err and "--solver shipped" in done.err
    assert aoc.json("run 2021 4 --solver shipped", cwd=cwd).statuses == ["correct", "correct"]


@pytest.mark.parametrize(
    ("name", "code"),
    [
        ("2021/day05.py", SCRIPT),
        ("2020/day04.py", SCRIPT),
        ("2021/test_day04.py", SCRIPT),
        ("2021/day04.py", "LIMIT = 4"),
        ("tools/md4.py", SCRIPT),
        (".cache/2021/day04.py", SCRIPT),
        ("env/2021/day04.py", SCRIPT),
        ("other/2021/day04.py", SCRIPT),
    ],
)
def test_other_files_do_not_stop_a_shipped_day(aoc, name, code):
    aoc.write("env/pyvenv.cfg")
    aoc.write("other/aoc.toml")
    aoc.write(name, code)
    assert aoc.json("run 2021 4").statuses == ["correct", "correct"]


def test_shipped_days_are_called_so(aoc):
    done = aoc("run 2021")
    assert done.code == 0 and "the days that ship with aoc" in done.err


def test_a_plain_run_does_not_search(aoc):
    assert "solvers.unknown" not in aoc("run 2021 4", PYTHONPROFILEIMPORTTIME="1").err
    aoc.day()
    for line in ("run 2019 1", "run --all"):
        assert "solvers.unknown" not in aoc(line, PYTHONPROFILEIMPORTTIME="1").err


@pytest.mark.parametrize(
    ("settings", "blank"), [(None, "days/y2019/day01.py"), ('scripts = ["{year}/{day}.py"]', "2019/01.py")]
)
def test_a_blank_day_that_hides_a_script(aoc, settings, blank):
    if settings:
        aoc.write("aoc.toml", settings)
    aoc("new 2019 1")
    assert "hide" not in aoc("run 2019 1 --input -", stdin="1").err
    aoc.write("2019/day01.py", SCRIPT)
    said = aoc("run 2019 1").err
    assert "run `aoc init`" in said and f"Delete the blank {blank}" in said
    hiding = f"The blank {blank} hides your solution 2019/day01.py. Delete {blank}."
    assert hiding in aoc("init").out and hiding in aoc("run 2019 1 --input -", stdin="1").err
    (aoc.folder / blank).unlink()
    assert answer(aoc) == "9"


def test_a_day_that_has_been_started_is_not_blank(aoc):
    aoc.script(SCRIPT)
    aoc.day("def part1(text): print(text)")
    assert "Delete" not in aoc("run 2019 1").err + aoc("init").out


@pytest.mark.parametrize(("name", "table"), [("sonar.py", "day = DAY"), ("2019/old/day01.py", 'name = "other"')])
def test_a_file_that_init_would_not_add_gets_a_table(aoc, name, table):
    path = aoc.script(SCRIPT).parents[1] / "aoc.toml"
    aoc.write(name, SCRIPT)
    said = aoc("run", name).err
    assert table in said and "aoc init" not in said
    lines = said[said.index("[[solvers]]") :].replace("YEAR", "2019").replace("DAY", "5")
    path.write_text(f"{path.read_text()}\n{lines}")
    assert answer(aoc, name) == "9"


def test_the_search_is_bounded_and_starts_with_the_year(tmp_path, monkeypatch):
    for number in range(2 * unknown.MOST_FOLDERS):
        (tmp_path / "a" / f"folder{number:04}x").mkdir(parents=True)
    (tmp_path / "z/2019").mkdir(parents=True)
    (tmp_path / "z/2019/day01.py").write_text(SCRIPT)
    (tmp_path / "loop").symlink_to(tmp_path)
    listed, list_folder = [], unknown._list
    monkeypatch.setattr(unknown, "_list", lambda folder: listed.append(folder) or list_folder(folder))
    assert unknown.unknown_solution(tmp_path, {}, [unknown.Puzzle(2019, 2)]) is None
    assert len(listed) == unknown.MOST_FOLDERS
    assert unknown.unknown_solution(tmp_path, {}, [unknown.Puzzle(2019, 1)]).path.name == "day01.py"


@pytest.mark.parametrize("workspace", [False, True])
def test_a_new_day_never_hides_a_solution(aoc, workspace):
    aoc.write("2019/day01.py", SCRIPT)
    if workspace:
        aoc.day(day=2)
    done = aoc("new 2019 1")
    assert done.code == 2 and "2019/day01.py looks like your solution" in done.err and "`aoc init`" in done.err
    assert not (aoc.folder / "days/y2019/day01.py").exists()
    terminal = aoc.terminal("play 2019 1")
    terminal.expect_exact("No day was started.")
    assert aoc("new 2020 1").code == 0


def test_a_file_with_no_year_does_not_stop_a_new_day(aoc):
    aoc.write("day01.py", SCRIPT)
    done = aoc("new 2019 1")
    assert done.code == 0 and "aoc init --year 2019" in done.err


@pytest.mark.parametrize("name", ["day_08.py", "day08.py.txt", "8.py", "2019-08.py"])
def test_a_day_under_a_wrong_name_is_found(aoc, name):
    aoc.write(f"days/y2019/{name}", "def part1(text): return 1")
    assert f"Found days/y2019/{name}. If that is it, rename it to day08.py." in aoc("run 2019 8").err
    assert "Start one with `aoc new 2019 9`." in aoc("run 2019 9").err


def test_a_workspace_below_the_current_folder_is_found(aoc):
    aoc.write("advent/days/y2019/day01.py", "def part1(text): return 1")
    assert "The folder advent holds days of 2019." in aoc("run 2019 1").err


def test_an_examples_file_is_not_taken_for_a_new_solver(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml")
    assert "Did you mean `aoc run days/y2019/day01.py --example`?" in aoc("run days/y2019/day01.toml").err


def test_a_first_new_day_mentions_the_other_solutions(aoc):
    aoc.write("2019/day01.py", SCRIPT)
    done = aoc("new 2019 2")
    assert done.code == 0 and "2019/day01.py looks like your solution" in done.err and "`aoc init`" in done.err


def test_a_lone_file_for_part_2_gets_a_table_that_works(aoc):
    for day in (1, 2, 3, 4):
        aoc.write(f"day{day}.py", SCRIPT)
    aoc.write("day3b.py", "print(max(map(int, open(0))))")
    table = '[[solvers]]\nfiles = "day{day}{part}.py"\nyear = 2019\nday = 3\n'
    for said in (aoc("init --year 2019").out, aoc("run day3b.py").err):
        assert "If day3b.py solves part 2" in said and table in re.sub("(?m)^ +", "", said)
    aoc.write("aoc.toml", (aoc.folder / "aoc.toml").read_text() + table)
    assert aoc.json("run 2019 3 --input -", stdin="4\n5").answers == ["9", "5"]


def test_a_trial_with_nothing_to_judge_by_advises_a_login_only_to_those_who_lack_one(aoc):
    aoc.write("2019/day01.py", SCRIPT)
    assert "`aoc login`, and then `aoc fetch 2019`" in aoc("init --try").out
    aoc.log_in()
    assert "Run `aoc fetch 2019`" in aoc("init --try").out
