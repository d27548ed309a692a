"""Whatever `aoc init` advises works, and running it again adds what is new and loses nothing."""

import tomllib

import pytest

SCRIPT = "print('Part 1:', sum(map(int, open(0))))"
FUNCTIONS = "def p1(x): return sum(map(int, x.split()))\ndef p2(x): return 0\n"


def opening(name):
    return f"print('Part 1:', sum(map(int, open('{name}'))))"


def settings(aoc):
    return tomllib.loads((aoc.folder / "aoc.toml").read_text())


def first_answers(aoc):
    return aoc.json("run --all --part 1").answers


def is_settled(aoc):
    before = (aoc.folder / "aoc.toml").read_text()
    return "Nothing was added" in aoc("init").out and (aoc.folder / "aoc.toml").read_text() == before


@pytest.mark.parametrize("mine", [None, "# mine\nfinal_newline = false\nscripts = [\n]  # mine\n"])
def test_the_year_that_it_asks_for_can_be_given(aoc, mine):
    aoc.write("day01.py", SCRIPT)
    aoc.write("input01.txt", "4\n5\n")
    if mine:
        aoc.write("aoc.toml", mine)
    assert "aoc init --year YEAR" in aoc("init").out
    assert "aoc run 2019 1" in aoc("init --year 2019").out
    assert first_answers(aoc) == ["9"] and (mine or "") in (aoc.folder / "aoc.toml").read_text()
    assert is_settled(aoc)


def test_a_wrong_year_can_be_corrected(aoc):
    aoc.write("day01.py", SCRIPT)
    aoc("init --year 2019")
    assert "2020 day 1" in aoc("init --year 2020").out
    assert "year = 2020  # was 2019\n" in (aoc.folder / "aoc.toml").read_text()


def test_a_year_that_a_path_gives_is_not_corrected(aoc):
    aoc.write("2019/day01.py", SCRIPT)
    aoc.write("aoc.toml", 'year = 2019\nscripts = ["2019/day{day}.py"]')
    assert "2019 day 1" in aoc("init --year 2020").out and settings(aoc)["year"] == 2019


def test_another_year_is_only_for_new_files_and_gets_none_of_the_first_years_inputs(aoc):
    aoc.write("day01.py", SCRIPT)
    aoc.write("input01.txt", "4\n5\n")
    aoc("init --year 2019")
    aoc.write("next/day01.py", SCRIPT)
    assert "none found for 2020" in aoc("init --year 2020").out
    done = aoc.json("run --all --part 1")
    assert [result["year"] for result in done.results] == [2019, 2020] and done.answers == ["9", None]


def test_a_workspace_above_is_mentioned(aoc):
    aoc.script(SCRIPT)
    assert f"{aoc.folder} holds solutions too" in aoc("init", cwd="2019").err


@pytest.mark.parametrize(
    ("scripts", "code"),
    [('scripts = ["{year}/day{day}.py"]', FUNCTIONS), ("scripts = '{year}/day{day}.py'  # mine", SCRIPT)],
)
def test_a_new_layout_is_added_and_hides_nothing(aoc, scripts, code):
    aoc.script("print('Part 1:', input(), '(first)')", settings=f"# top\n{scripts}\n")
    aoc.write("inputs/2019/01.txt", "7\n")
    for name in ("2019/01/main.py", "2020/01/main.py"):
        aoc.write(name, code.replace("sum", "-sum"))
    assert "{year}/{day}/main.py" in aoc("init").out
    done = aoc.json("run --all --part 1")
    assert [result["year"] for result in done.results] == [2019, 2020] and done.answers[0] == "7"
    text = (aoc.folder / "aoc.toml").read_text()
    assert text.startswith("# top\n") and ("# mine" in text) == ("# mine" in scripts) and is_settled(aoc)


def test_a_new_year_of_functions_in_the_old_layout_leads_to_try(aoc):
    aoc.script(SCRIPT)
    aoc.write("2020/day01.py", FUNCTIONS)
    aoc.cached(2020, 1, "4\n5\n", 9)
    assert "Next: aoc init --try" in aoc("init").out
    assert aoc("init --try").code == 0 and "Next: aoc run" in aoc("init").out


@pytest.mark.parametrize("other_year", [False, True])
def test_inputs_with_no_evidence_can_be_named(aoc, other_year):
    aoc.write("2024/day01.py", SCRIPT)
    aoc.write("2024/testdata/01.in", "4\n5\n")
    if other_year:
        aoc.write("2023/day01.py", SCRIPT)
        aoc.write("2023/input01.txt", "1\n")
    assert "--inputs" in aoc("init").out
    assert aoc("init --inputs {year}/testdata/{day}.in").code == 0
    assert first_answers(aoc) == (["1", "9"] if other_year else ["9"])


def test_named_inputs_replace_those_that_were_found(aoc):
    aoc.write("2024/day01.py", SCRIPT)
    for folder, text in [("inputs", "1"), ("a", "2"), ("b", "3")]:
        aoc.write(f"2024/{folder}/01.txt", text)
    aoc("init")
    for pattern, answer in [("{year}/a/{day}.txt", "2"), ("{year}/b/{day}.txt", "3"), ("2024/inputs/{day}.txt", "1")]:
        assert aoc("init --inputs", pattern).code == 0 and first_answers(aoc) == [answer]
    assert '# was "{year}/a/{day}.txt"' in (aoc.folder / "aoc.toml").read_text()


@pytest.mark.parametrize(("pattern", "message"), [("{year}/x/{day}", "No file fits"), ("{day}.txt", "give --year")])
def test_a_pattern_that_cannot_work_is_refused(aoc, pattern, message):
    done = aoc("init --inputs", pattern)
    assert done.code == 2 and message in done.err and not (aoc.folder / "aoc.toml").exists()


@pytest.mark.parametrize(("later", "at_once"), [("2020/day{:02}.py", True), ("2020/{:02}/main.py", False)])
def test_years_that_keep_their_inputs_apart_all_run(aoc, later, at_once):
    for day in (1, 2):
        aoc.write(f"2019/day{day:02}.py", opening(f"input{day}.txt"))
        aoc.write(f"2019/input{day}.txt", f"{day}\n")
    if not at_once:
        aoc("init")
    aoc.write(later.format(1), opening("data/2020/1.in"))
    aoc.write("data/2020/1.in", "30\n")
    assert "1 file at data/{year}/{day}.in" in aoc("init").out
    assert settings(aoc)["inputs"] == "{year}/input{day}.txt"
    assert [table["inputs"] for table in settings(aoc)["solvers"] if "inputs" in table] == ["data/{year}/{day}.in"]
    assert first_answers(aoc) == ["1", "2", "30"] and is_settled(aoc)


def test_try_keeps_the_inputs_of_a_table_that_it_finishes(aoc):
    for year, inputs in [(2019, "2019/inputs/{}.txt"), (2020, "2020/{}.in")]:
        for day in (1, 2):
            aoc.write(f"{year}/day{day}.py", FUNCTIONS)
            aoc.write(inputs.format(day), f"{year}\n{day}\n")
            aoc.write(f"{year}/day{day}.toml", "[[example]]\ninput = '2 5'\npart1 = 7")
    assert "4 of 4 days" in aoc("init --try").out
    assert first_answers(aoc) == ["2020", "2021", "2021", "2022"] and is_settled(aoc)


def test_modules_keep_their_inputs_when_scripts_are_added(aoc):
    aoc.day()
    for day in (1, 2):
        aoc.write(f"2020/day{day}.py", SCRIPT)
        aoc.write(f"2020/input{day}.txt", "5\n")
    aoc("init")
    assert first_answers(aoc) == ["10", "5", "5"]
