import pytest


@pytest.mark.parametrize(
    "source",
    [
        "from aocd import data",
        "import aocd; data = aocd.get_data()",
        "from aocd import get_data; data = get_data(day=1, year=2019)",
        "from aocd.models import Puzzle; data = Puzzle(2019, 1).input_data",
        "from aocd import puzzle; data = puzzle.input_data",
        "from aocd import numbers; data = str(numbers)",
    ],
)
def test_aocd_gives_the_selected_input(aoc, site, source):
    aoc.log_in()
    aoc.day(f"{source}\ndef part1(text): return data")
    assert aoc.json("run 2019 1 --input -", stdin="42\n").answers[0] == "42"
    assert site.requests == []


def test_nothing_is_submitted_even_by_a_child_or_after_a_fetch(aoc, site, either_start):
    aoc.log_in()
    code = """
        import subprocess, sys
        from aocd import submit
        from aocd.models import Puzzle
        def part1(text):
            submit(10, part="a", day=1, year=2019)
            Puzzle(2019, 1).answer_a = 10
            subprocess.run([sys.executable, "-c", "import aocd; aocd.submit(10, day=1, year=2019)"])
            return 10
    """
    aoc.day(code, text=None)
    done = aoc.json("run 2019 1")
    assert (done.answers[0], done.err.count("aoc submit"), site.posts) == ("10", 3, [])


def test_another_puzzles_input_is_refused(aoc):
    aoc.day("import aocd\ndef part1(text): return aocd.get_data(day=2, year=2019)")
    assert "asks aocd for 2019 day 2" in aoc.json("run 2019 1").error


def test_an_aocd_solver_runs_unchanged(aoc, either_start):
    code = """
        def solve(year, day, data):
            import aocd
            assert open("input.txt").read() == data == aocd.data
            return f"{year}/{day}:{data}", ""
    """
    aoc.install("mine", code, "adventofcode.user", "mine:solve")
    scratch = aoc.home / "tmp"
    scratch.mkdir()
    done = aoc.json("run 2016 3 --input -", stdin="x\n", TMPDIR=str(scratch))
    assert (done.answers, done.results[0]["solver"]) == (["2016/3:x", None], "mine")
    assert done.each("ns")[0] > 0 and done.each("ns")[1] is None
    assert list(scratch.iterdir()) == []


@pytest.mark.parametrize(
    "code",
    [
        "submit(n); submit(n + 1)",
        "print(n); submit(n); print('debug', 5); submit(n + 1)",
        "submit(n + 1, part='b'); submit(n, part=1, day=1, year=2019); submit(5, 'a', 2, 2019)",
        "puzzle.answer_a = n; puzzle.answer_b = n + 1",
        "puzzle.answers = n, n + 1",
    ],
)
def test_what_a_script_submits_is_its_answer(aoc, site, code):
    aoc.log_in()
    aoc.script(f"from aocd import data, puzzle, submit\nn = int(data)\n{code}")
    done = aoc.json("run 2019 1 --input -", stdin="40")
    assert (done.answers, site.requests) == (["40", "41"], []) and "\x1b" not in done.err


def test_a_day_has_the_examples_params_as_extra(aoc):
    aoc.day("import aocd\ndef part1(text): return aocd.extra.get('width', 101)")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 11\nparams = { width = 11 }")
    assert aoc.json("run 2019 1 --example --part 1").statuses == ["correct"]
    assert aoc.json("run 2019 1").answers[0] == "101"
