import sys

import pytest

TWO = "[[example]]\ninput = '1'\npart1 = 1\n[[example]]\ninput = '2'\npart1 = 2"


def dates(done):
    return [(result["year"], result["day"]) for result in done.results]


def test_a_day_alone_takes_the_year_from_the_folder_the_settings_or_the_latest(aoc):
    assert aoc("run 4").code == 2
    for year in (2017, 2018, 2019):
        aoc.day(year=year, day=4)
    assert dates(aoc.json("run 4")) == [(2019, 4)]
    aoc.write("aoc.toml", "year = 2018")
    assert dates(aoc.json("run 3-4")) == [(2018, 4)]
    assert dates(aoc.json("run 4", cwd="days/y2017")) == [(2017, 4)]


def test_a_path_runs_that_file_from_anywhere(aoc):
    aoc.day()
    variant = aoc.write("days/y2019/day01_other.py", "def part1(text): return 5")
    assert aoc.json("run", variant, cwd=aoc.home).answers == ["5", None]
    assert aoc.json("run day01.py", cwd="days/y2019").answers == ["10", "24"]
    assert "not the solver of any puzzle" in aoc("run", aoc.write("days/grid.py")).err


def test_the_file_of_one_part_runs_that_part(aoc):
    for part in (1, 2):
        aoc.script(f"input(); print({part}1)", f"2019/1/p{part}.py", 'scripts = "{year}/{day}/p{part}.py"')
    aoc.write("inputs/2019/01.txt", "x")
    assert aoc.json("run 2019/1/p2.py").answers == ["21"]


@pytest.mark.parametrize(
    ("words", "names"),
    [("2019 1 --example 2", [2]), ("--example 2", [2]), ("--example 2019 1", [1, 2]), ("2019 --example 1", [1, 2])],
)
def test_one_example_by_its_number(aoc, words, names):
    aoc.day()
    aoc.write("days/y2019/day01.toml", TWO)
    assert [result["input"]["name"] for result in aoc.json(f"run {words}").results] == [f"example {n}" for n in names]


def test_an_example_that_is_not_there(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml", TWO)
    assert aoc.json("run --example 3").error == "There is no example 3: 2019 day 1 has 2 examples."


def test_input_is_exact_in_a_pipe_and_stays_text_on_a_terminal(aoc, site):
    aoc.log_in()
    site.elf.text = " a\x1b[2J \n\nb\n"
    assert aoc("input 2019 1").out == site.elf.text
    assert "\x1b" not in aoc.terminal("input 2019 1").read()


@pytest.mark.parametrize(
    ("value", "said"),
    [
        ("Fraction(80, 2)", "40"),
        ("Decimal('4.00E+1')", "40"),
        ("Fraction(1, 2)", "not a whole number"),
        ("Decimal('NaN')", "not a whole number"),
        ("Decimal(10**40) / 3", "may have been rounded"),
        ("sympy.Float(40)", "40"),
        ("sympy.Rational(80, 2)", "40"),
        ("sympy.Rational(1, 2)", "not a whole number"),
        ("sympy.Float(1e20, 15)", "may have been rounded"),
    ],
)
def test_whole_numbers_of_other_types(value, said):
    from decimal import Decimal
    from fractions import Fraction

    import sympy

    from framework.worker.answers import DayError, answer_text

    number = eval(value, {"Decimal": Decimal, "Fraction": Fraction, "sympy": sympy})
    if said.isdigit():
        assert answer_text(number) == said
    else:
        with pytest.raises(DayError, match=said):
            answer_text(number)


@pytest.mark.skipif((3, 12) <= sys.version_info < (3, 14), reason="these limit the depth of calls through C")
def test_a_raised_recursion_limit_gets_a_stack_to_match(aoc, either_start):
    aoc.day("""\
        import functools, sys
        sys.setrecursionlimit(10**6)
        down = functools.cache(lambda n: n and down(n - 1) + 1)
        def part1(text): return down(200_000)
    """)
    assert aoc.json("run --part 1").answers == ["200000"]


def test_an_unverified_day_is_told_how_to_send_its_answer(player):
    assert "Send yours with `aoc submit 2019 1`,\nor run `aoc fetch 2019 1` if" in player("run 2019 1").err
