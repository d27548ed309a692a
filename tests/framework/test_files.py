import pytest

from tests.support.user import AOC


def with_full_disk(aoc, line, blocks=0):
    return aoc.run(["sh", "-c", f'ulimit -f {blocks}; exec "$0" {line}', AOC], PYTHONDONTWRITEBYTECODE="1")


def test_a_failed_new_leaves_no_empty_day(aoc):
    assert "Cannot write" in with_full_disk(aoc, "new 2019 1").err
    assert [path for path in aoc.folder.rglob("*") if path.is_file()] == []
    assert "Created: days/y2019/day01.py" in aoc("new 2019 1").out
    assert (aoc.folder / "days/y2019/day01.py").stat().st_mode == aoc.write("plain").stat().st_mode


def test_a_copy_of_an_input_is_whole_or_absent(aoc):
    aoc.cached(2019, 1, "1\n" * 5000)
    aoc.day(text=None)
    aoc.write("aoc.toml", 'inputs = "{year}/{day}.txt"')
    assert "Cannot write" in with_full_disk(aoc, "run 2019 1", blocks=4).text
    assert aoc.json("run 2019 1").answers == ["5000", "1"]


def test_a_file_system_with_no_hard_links(aoc):
    aoc.write(aoc.packages / "sitecustomize.py", "import os\ndef link(*paths): raise PermissionError\nos.link = link")
    assert aoc("new 2019 1").code == 0
    assert sorted(path.name for path in aoc.folder.glob("days/y2019/*")) == ["day01.py", "day01.toml"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("part1 = " + "9" * 5000, "too many digits"),
        ("params = { size = 0x" + "f" * 5000 + " }", "too many digits"),
        ("part1 = " + "[" * 5000 + "]" * 5000, "day01.toml"),
    ],
    ids=["decimal", "hexadecimal", "nested"],
)
def test_an_outsized_value_in_an_examples_file(aoc, line, message):
    aoc.day()
    aoc.write("days/y2019/day01.toml", f"[[example]]\ninput = '1'\n{line}")
    assert message in aoc.json("run 2019 1 --example").error


@pytest.mark.parametrize(("name", "option"), [("inputs/2019/01.txt", ""), ("days/y2019/day01.toml", "--example")])
def test_a_file_that_git_crypt_has_locked(aoc, name, option):
    aoc.day()
    aoc.write(name, b"\0GITCRYPT\0\x80\xfe")
    error = aoc.json(f"run 2019 1 {option}").error
    assert f"{name} is encrypted by git-crypt. Run `git-crypt unlock`" in error and "UTF-8" not in error


@pytest.mark.parametrize("name", ["2019/input.txt", "2019/helper.py"])
def test_a_locked_file_that_a_script_opens_for_itself(aoc, name):
    aoc.cached(2019, 1, "5\n")
    aoc.script("import helper\nprint('Part 1:', int(open('input.txt').read()))")
    aoc.write("2019/helper.py")
    aoc.write(name, b"\0GITCRYPT\0\x80\xfe")
    assert aoc.json("run 2019 1").error.startswith(f"{name} is encrypted by git-crypt. Run `git-crypt unlock`")
