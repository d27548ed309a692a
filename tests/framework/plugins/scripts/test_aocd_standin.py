from framework.puzzle import Puzzle


def test_aocd_gives_the_selected_input(aoc, site):
    sources = [
        "from aocd import data",
        "import aocd; data = aocd.get_data()",
        "from aocd import get_data; data = get_data(day=<day>, year=2019)",
        "from aocd.models import Puzzle; data = Puzzle(2019, <day>).input_data",
        "from aocd import puzzle; data = puzzle.input_data",
        "from aocd import numbers; data = str(numbers)",
        "from aocd import *",
        "from aocd import puzzle; data = puzzle.input_data_path.read_text().strip()",
        "from aocd import puzzle; data = open(puzzle.input_data_fname).read().strip()",
    ]
    for day, source in enumerate(sources, 1):
        aoc.cached(2019, day, "7\n")
        aoc.day(f"{source.replace('<day>', str(day))}\ndef part1(text): return data", day=day, text="42\n")
    assert aoc.json("run --all --part 1").answers == ["42"] * len(sources)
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
    printed = done.err.partition("Unverified:")[0]
    assert (done.answers[0], printed.count("aoc submit"), site.posts) == ("10", 3, [])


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


def test_what_a_script_submits_is_its_answer(site, run_each):
    codes = [
        "submit(n); submit(n + 1)",
        "print(n); submit(n); print('debug', 5); submit(n + 1)",
        "submit(n + 1, part='b'); submit(n, part=1, day=<day>, year=2019); submit(5, 'a', 25, 2019)",
        "puzzle.answer_a = n; puzzle.answer_b = n + 1",
        "puzzle.answers = n, n + 1",
        "submit(str(n).encode()); submit(complex(n + 1))",
        "from decimal import Decimal; submit(Decimal(n).normalize()); submit(n + 1.0)",
    ]
    outcomes = run_each([f"from aocd import data, puzzle, submit\nn = int(data)\n{code}" for code in codes], text="40")
    outcomes.all_give("40", "41")
    assert site.requests == [] and "\x1b" not in outcomes.done.err


def test_a_day_has_the_examples_params_as_extra(aoc):
    aoc.day("import aocd\ndef part1(text): return aocd.extra.get('width', 101)")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 11\nparams = { width = 11 }")
    assert aoc.json("run 2019 1 --example --part 1").statuses == ["correct"]
    assert aoc.json("run 2019 1").answers[0] == "101"


CHECKS_ITS_EXAMPLES = """
    from aocd.examples import Example
    from aocd.models import Puzzle
    puzzle = Puzzle(year=2019, day=1)
    first: Example = puzzle.examples[0]
    assert first.input_data == first[0] == puzzle.example_data and first.answers == (first.answer_a, first.answer_b)
    assert puzzle.examples == {}, puzzle.examples
    puzzle.answer_a = sum(map(int, puzzle.input_data_path.read_text().split()))
"""


def test_examples_are_those_beside_the_solver(aoc, python):
    expected = '[Example("2\\n5", "7", "10"), Example("3", answer_b="3", extra={"width": 11})]'
    aoc.script(CHECKS_ITS_EXAMPLES.format(expected))
    aoc.write("2019/day01.toml", '[[example]]\ninput = ""\n[[example]]\ninput = "2\\n5"\npart1 = 7')
    page = '[[example]]\ninput = "2\\n5"\npart2 = 10\n[[example]]\ninput = "3"\npart2 = 3\nparams = { width = 11 }'
    aoc.write("2019/day01.page.toml", page)
    done = aoc.json(f"run 2019 1 --input - --python {python}", stdin="40 2")
    assert (done.answers[0], done.code) == ("42", 0), done


def test_without_such_files_examples_come_from_the_cached_page(aoc, site):
    aoc.set_clock(Puzzle(2030, 1).opens + 60)
    aoc.log_in()
    site.example = "2\n5"
    site.elf.stars[2030, 1] = 1
    aoc.script(CHECKS_ITS_EXAMPLES.replace("2019", "2030").format('[Example("2\\n5", "7", "10")]'), "2030/day01.py")
    assert "`aoc read 2030 1`" in aoc("run 2030 1 --input -", stdin="40 2").err
    assert site.requests == []
    aoc("read 2030 1")
    site.requests.clear()
    done = aoc.json("run 2030 1 --input -", stdin="40 2")
    assert (done.answers[0], site.requests) == ("42", []), done


def test_a_day_and_its_child_process_have_the_examples(aoc):
    code = """
        import aocd, subprocess, sys
        def part1(text): return aocd.puzzle.examples[0].answer_a
        def part2(text):
            return int(subprocess.check_output([sys.executable, "-c", "import aocd; print(aocd.puzzle.example_data)"]))
    """
    aoc.day(code)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '5'\npart1 = 11")
    assert aoc.json("run 2019 1").answers == ["11", "5"]


def test_a_damaged_examples_file_is_named(aoc):
    aoc.script("from aocd import puzzle\npuzzle.examples")
    aoc.write("2019/day01.toml", "[[example]]\npart1 = 11")
    assert "2019/day01.toml, example 1 has no input" in aoc.json("run 2019 1 --input -", stdin="1").error


def test_an_answer_that_may_be_the_examples_is_not_sent(aoc, site):
    aoc.log_in()
    aoc.write("2019/day01.toml", "[[example]]\ninput = '5'")
    aoc.script("from aocd import data, puzzle\ndata = puzzle.examples[0].input_data\nprint('Part 1:', data)")
    assert "aocd's example" in aoc("submit 2019 1").err and site.posts == []
    aoc.script("from aocd import puzzle\nprint('Part 1:', puzzle.examples[0].input_data)")
    assert "read aocd's example, which is not the selected input" in aoc.json("run 2019 1").error


def test_other_names_that_solutions_use(aoc):
    code = """
        import aocd
        from aocd.exceptions import UnknownUserError
        from aocd.types import AnswerValue
        puzzle = aocd.get_puzzle()
        puzzle.view()
        assert aocd.examples.Example("1").answers == (None, None) and list(puzzle.examples) == []
        assert puzzle.input_data_url.endswith("/2019/day/1/input") and puzzle.user.token == ""
        assert not hasattr(puzzle, "answer_a")
        def part1(text): return int(puzzle.unlock_time().timestamp())
    """
    aoc.day(code)
    assert aoc.json("run 2019 1").answers[0] == str(int(Puzzle(2019, 1).opens))


def test_a_name_that_is_left_out_says_so(run_each, python):
    codes = [
        "import aocd.runner",
        "from aocd import cookies",
        "from aocd.cookies import get_working_tokens",
        "from aocd.examples import Page",
        "import aocd; aocd.models.AOCD_DATA_DIR",
        "import aocd; aocd.utils.get_owner",
        "import aocd; aocd.puzzle.my_stats",
        "import aocd; aocd.models.default_user().get_stats()",
    ]
    for code, outcome in run_each(codes, f"--python {python}").items():
        assert "is not available under aoc" in outcome.error and "Install" not in outcome.error, code


def test_a_numpy_value_may_be_submitted(run_each):
    code = (
        "import numpy\nfrom aocd import data, puzzle\npuzzle.answers = numpy.array([[int(data)]]), numpy.complex64(41)"
    )
    run_each([code], text="40").all_give("40", "41")
