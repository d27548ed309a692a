"""A beginner who is not logged in."""

import subprocess

import pytest

from tests.support.user import SUMS

PASTE = "into inputs/2019/01.txt"


def test_the_first_day(aoc, site):
    started = aoc("new 2019 1")
    assert PASTE in started.out and "aoc play" not in started.out and "token" not in started.text
    assert (aoc.folder / "inputs/2019").is_dir()
    examples = aoc.folder / "days/y2019/day01.toml"
    assert ".page.toml" not in examples.read_text()

    aoc.day(SUMS, text=None)
    for more in ("--example", "--example 1", ""):
        done = aoc.json(f"run 2019 1 {more}")
        assert (done.code, done.answers) == (1, [None, None])
        assert "no example yet" in done.error and "Write an example in days/y2019/day01.toml" in done.error
    assert PASTE in done.error and "aoc login" in done.error

    examples.write_text(examples.read_text().replace("input = '''\n", "input = '''\n2\n5\n"))
    assert "example 1 has no answer to compare with" in aoc("run 2019 1 --example").err
    examples.write_text(examples.read_text().replace("# part1 = 0", "part1 = 7"))
    done = aoc.json("run 2019 1")
    assert done.statuses == ["correct", "unverified"] and "runs on the example" in done.err and PASTE in done.err

    aoc.write("inputs/2019/01.txt")
    assert "Paste your input into it" in (error := aoc.json("run").error) and "account" not in error
    aoc.write("inputs/2019/01.txt", "3\n4\n")
    done = aoc.json("run 2019 1")
    assert done.answers == ["7", "12"] and "`aoc record 2019 1`" in done.err and "aoc fetch" not in done.err
    assert aoc("record 2019 1").code == 0 and aoc.json("run").statuses == ["correct"] * 2
    assert PASTE not in aoc("new 2019 1").out and site.requests == []


def test_a_user_who_is_logged_in_is_told_to_play_and_to_fetch(aoc):
    aoc.log_in()
    assert "Next: aoc play 2019 1" in aoc("new 2019 1").out and not (aoc.folder / "inputs/2019").exists()
    aoc.day(text=None)
    said = aoc("run 2019 1").err
    assert "`aoc fetch 2019 1`" in said and "aoc login" not in said


@pytest.mark.parametrize("command", ["new", "run", "input", "why", "record", "bench"])
def test_each_command_gives_the_path_that_aoc_toml_sets(aoc, command):
    aoc.write("aoc.toml", 'inputs = "data/{year}-{day}.in"')
    aoc.day(text=None)
    said = aoc(f"{command} 2019 1").text
    assert "Paste your input into data/2019-01.in." in said and "aoc login" in said


def test_an_input_that_is_pasted_there_stays_out_of_git(aoc):
    subprocess.run(["git", "init", "-q"], cwd=aoc.folder, check=True)
    aoc.write("aoc.toml", 'inputs = "data/{year}/{day}.in"')
    aoc("new 2019 1")
    (aoc.folder / "data/2019/01.in").write_text("1\n")
    assert aoc.run(["git", "check-ignore", "data/2019/01.in"]).code == 0


def test_where_no_path_is_set_for_that_year_the_option_is_given(aoc):
    aoc.write("aoc.toml", 'year = 2020\ninputs = "data/{day}.txt"')
    assert "`aoc run 2019 1 --input FILE`" in aoc("new 2019 1").out


def test_outside_a_workspace(aoc):
    assert "`aoc run 2019 1 --input FILE`" in aoc("input 2019 1").err
    assert "`aoc run 2021 4 --input FILE`" in aoc("run 2021 4").err


def test_no_other_file_is_used_and_the_path_works_from_the_current_folder(aoc):
    aoc.day(text=None)
    for name in ("input.txt", "inputs/day01.txt", "inputs/2019/01.txt.txt", "days/y2019/input.txt"):
        aoc.write(name, "5\n")
    done = aoc.json("run 2019 1", cwd="days/y2019")
    assert done.answers == [None, None] and str(aoc.folder / "inputs/2019/01.txt") in done.error


def test_a_blank_example_does_not_run_beside_a_real_one(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput=''\n[[example]]\ninput='2 3'\npart1=5")
    assert aoc.json("run 2019 1 --example").answers == ["5", "6"]
    assert "Example 1 is still blank" in aoc.json("run 2019 1 --example 1").error


def test_an_answer_with_no_input_is_blamed_on_the_example(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput=''\npart1=5")
    assert "expected 5, but the example's input is still empty" in aoc("run 2019 1 --example").out


def test_a_place_that_git_would_track_comes_with_a_warning(aoc):
    aoc.day(text=None)
    assert ".gitignore" not in aoc("input 2019 1").err
    subprocess.run(["git", "init", "-q"], cwd=aoc.folder, check=True)
    assert "Add that file to your .gitignore first" in aoc("input 2019 1").err
    aoc("new 2019 2")
    assert PASTE in (advice := aoc("input 2019 1").err) and ".gitignore" not in advice
