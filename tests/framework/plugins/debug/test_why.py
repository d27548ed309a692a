import pytest

DAY = """\
def weigh(number):
    if number < 0:
        number = -number
        number += 1
    if number == 99:
        return 0
    return number
def part1(text):
    return sum(weigh(int(line)) for line in text.split())
"""
EXAMPLE = "[[example]]\ninput = '''2\n5'''\npart1 = 7\n"


@pytest.fixture
def night(aoc, site):
    site.elf.text = "1\n-2\n3\n3\n"
    site.elf.answers = ("5", "6")
    aoc.log_in()
    aoc.write("days/y2019/day01.toml", EXAMPLE)
    aoc.day(DAY, text=None)
    return aoc


def lines(done):
    return [" ".join(line.split()) for line in done.out.splitlines()]


def test_a_wrong_verdict_leads_to_the_lines_the_differences_and_the_bounds(night, site):
    assert "`aoc why 2019 1`" in night("submit 2019 1").out
    done = night("why")
    assert (done.code, site.posts) == (0, [(1, "10")])
    assert lines(done)[1:] == [
        "Only the real input reached 2 lines:",
        "day01.py:3 number = -number",
        "day01.py:4 number += 1",
        "Unlike the examples, the real input has:",
        "negative numbers line 2: -2",
        "repeated values line 4 repeats line 3: 3",
        "Refused by the site (the answer is less than 10):",
        "10 (too high)",
    ]


@pytest.mark.parametrize(
    ("start", "settings"),
    [
        ("print('Part 1:', part1(open(0).read()))", 'scripts = ["{year}/day{day}.py"]'),
        ("", '[[solvers]]\nfiles = "{year}/day{day}.py"\npart1 = "part1(text)"'),
    ],
)
def test_it_traces_scripts_calls_and_their_helpers(aoc, start, settings):
    aoc.write("2019/helper.py", DAY)
    aoc.script(f"from helper import part1\nprint('noise')\n{start}", settings=settings)
    aoc.write("2019/day01.toml", EXAMPLE)
    aoc.write("inputs/2019/01.txt", "4\n99")
    done = aoc("why 2019 1")
    assert lines(done)[1:3] == ["Only the real input reached 1 line:", "helper.py:6 return 0"]
    assert "noise" not in done.text


def test_a_branch_that_shares_a_line_with_its_test_counts_by_itself(night, python):
    code = """\
        def part1(text):
            total = 0
            for n in map(int, text.split()):
                if n < 0: n = 0; total = 0 if total else 1
                if n > 0: total += n if n != 3 else -n
            return total
    """
    night.day(code, text=None)
    assert [line.partition(" in ")[0] for line in lines(night("why --python", python))[2:5]] == [
        "day01.py:4 n = 0; total = 0 if total else 1",
        "day01.py:5 -n",
        "Unlike the examples, the real input has:",
    ]


def test_a_day_that_never_ends_still_gives_its_lines_and_the_differences(night):
    night.day(DAY.replace("number += 1", "import time; time.sleep(99)"), text=None)
    shown = lines(night("why 2019 1 --timeout 1"))
    assert "--timeout" in shown[1] and "day01.py:4 import time; time.sleep(99)" in shown
    assert "negative numbers line 2: -2" in shown


def test_a_failing_example_comes_first(night):
    night.day("def part1(text): return 8", text=None)
    warning, code = lines(night("why"))[1:3]
    assert "example 1 gives 8" in warning and "7" in warning and "every line" in code


def test_with_no_example_it_says_where_to_write_one(night):
    (night.folder / "days/y2019/day01.toml").unlink()
    assert "days/y2019/day01.toml" in night("why").out


def test_it_fits_a_screen_however_much_there_is_and_the_input_stays_text(night, site):
    site.elf.text = "\x1b[2J -1 0 007 aB\n\n  12345\n12345\n12345\n\n" + "x" * 500
    branches = "".join(f"    if len(text) > 3:\n        a = {n}\n        b = '{'y' * 200}'\n" for n in range(40))
    night.day(f"def part1(text):\n{branches}    return 7", text=None)
    night("submit 2019 1 --answer 3")
    done = night("why")
    shown = done.out.splitlines()
    assert 20 < len(shown) <= 24 and max(map(len, shown)) <= 120 and "\x1b" not in done.out
    assert "a = 1" in done.out and "negative numbers" in done.out and shown[-1] == "  3 (too low)"


def test_it_looks_at_the_open_part(night):
    night.cached(2019, 1, "1\n-2", 5)
    assert "part 2" in lines(night("why 2019 1"))[0]


def test_it_refuses_a_public_log(night):
    done = night("why 2019 1", GITHUB_ACTIONS="true")
    assert (done.code, done.out) == (2, "") and "this log is public" in done.err


def test_lines_that_run_in_a_spawned_process_are_reached(night):
    in_pool = """\
def part1(text):
    import multiprocessing
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return sum(pool.map(weigh, map(int, text.split())))
"""
    night.day(DAY.partition("def part1")[0] + in_pool, text=None)
    assert lines(night("why --timeout 60"))[1:3] == [
        "Only the real input reached 2 lines:",
        "day01.py:3 number = -number",
    ]
