import pytest


@pytest.fixture
def green(aoc):
    aoc.day()
    aoc.day("def part1(text): return 1", day=2)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput='2 3'\npart1=5\npart2=6")
    aoc("record --all")


def fails_only_strictly(aoc, why, selection="--all"):
    done = aoc(f"run {selection} --strict")
    return aoc(f"run {selection}").code == 0 and done.code == 1 and why in done.err


def test_a_part_with_no_solver_and_no_record_passes(aoc, green):
    done = aoc.json("run --all --strict")
    assert (done.code, done.statuses) == (0, ["correct", "correct", "correct", "unsolved"])


def test_an_answer_that_nothing_confirms_fails(aoc, green):
    aoc.day(day=3)
    assert fails_only_strictly(aoc, "2019 day 3, part 1: no answer is known")


def test_an_example_passes_only_when_it_is_asked_for(aoc, green):
    (aoc.folder / "inputs/2019/01.txt").unlink()
    assert fails_only_strictly(aoc, "2019 day 1: its input is missing from inputs/2019/01.txt")
    assert aoc("run 2019 1 --example --strict").code == 0


def test_a_recorded_part_that_is_gone_fails(aoc, green):
    aoc.day("def part1(text): return 10")
    assert fails_only_strictly(aoc, "2019 day 1, part 2: its answer is known, but the solver gave none")
    assert aoc("run --all --strict --part 1").code == 0
    assert "part 2 is in answers.toml" in aoc.python("-m", "pytest", "--aoc-inputs").out


def test_a_recorded_day_that_is_gone_fails(aoc, green):
    (aoc.folder / "days/y2019/day02.py").unlink()
    assert aoc("run --all").code == 0
    for selection in ("--all", "2019", "2019 1-2"):
        done = aoc(f"run {selection} --strict")
        assert done.code == 1 and "2019 day 2: answers.toml" in done.err
    assert aoc("run 2019 1 --strict").code == 0


def test_a_day_may_be_named_without_its_year_or_by_its_file(aoc):
    aoc.day()
    names = ("1", "days/y2019/day01.py")
    assert all(fails_only_strictly(aoc, "2019 day 1, part 1: no answer is known", name) for name in names)
    aoc("record --all")
    for name in names:
        done = aoc.json(f"run {name} --strict")
        assert (done.code, done.statuses) == (0, ["correct", "correct"])
