import pytest


def run(aoc, toml, *more):
    aoc.write("days/y2019/day01.toml", toml)
    return aoc.json("run 2019 1 --example", *more)


def test_each_example_runs_the_parts_that_it_has_answers_for(aoc):
    aoc.day()
    done = run(aoc, "[[example]]\ninput='2 3'\npart2=6\n[[example]]\ninput='4'\n[[example]]\ninput='4 4'\npart1='9'")
    assert [r["input"]["name"] for r in done.results] == ["example 1", "example 3"]
    assert (done.each("part"), done.statuses, done.code) == ([2, 1], ["correct", "wrong"], 1)


def test_a_part_with_no_answer_anywhere_runs_on_the_first_example(aoc):
    aoc.day()
    done = run(aoc, "[[example]]\ninput='2 3'\n[[example]]\ninput='4'\npart1=4")
    assert list(zip(done.answers, done.statuses)) == [("6", "unverified"), ("4", "correct")]


def test_a_guess_that_misses_blocks_nothing(aoc):
    aoc.day()
    done = run(aoc, "[[example]]\ninput='2 3'\npart1=5\npart2=7\nguess=true")
    assert (done.statuses, done.code) == (["correct", "unverified"], 0)


def test_params_go_to_each_function_that_declares_them(aoc):
    aoc.day("""
        def parse(text, base=10): return int(text, base)
        def part1(n): return n
        def part2(n, *, times=1, base=0): return n * times + base
    """)
    assert run(aoc, "[[example]]\ninput='11'\nparams={base=2, times=10}").answers == ["3", "32"]


@pytest.mark.parametrize(
    ("toml", "named"),
    [
        ("[[example]]\ninput='1'\npart_1=1", "example 1: unknown key 'part_1'"),
        ("[[examples]]\ninput='1'", "'examples'. Did you mean `example`?"),
        ("input='1'\npart1=1", "Put the line [[example]] above it"),
        ("[[example]]\ninput='1'\npart1=1\ninput='2'\npart1=2", "line 4"),
        ("[[example]]\ninput='1'\npart1=1\npart2 = abc # hm", "quotes"),
        ("[[example]]\ninput='1'\npart1 = 1,007", "line 3"),
        ("[example]\ninput='1'", "[[example]]"),
        ("[[example]]\npart1=1", "has no input"),
        ("[[example]]\ninput=1", "input must be a string"),
        ("[[example]]\ninput='1'\npart1=true", "part1 must be"),
        ("[[example]]\ninput='1'\nsource='Page'", "'Page'"),
        ("[[example]]\ninput='1'\nparams={widht=3}", "'widht'"),
        ("[[example]]\ninput='1'\nparams={weights=3}", "'weights'"),
        ("[[example]]\ninput='1'\nparams={on=2020-01-01}", "date"),
        ("[[example]]\ninput='1'\npart1=ABC", "line 3"),
        ("", "no example yet.\nWrite an example in days/y2019/day01.toml, like this:\n  [[example]]"),
        ("12\n14", "[[example]]"),
    ],
)
def test_a_mistake_is_named(aoc, toml, named):
    aoc.day()
    done = run(aoc, toml)
    assert done.code == 1 and named in done.error


def test_a_picture_matches_whatever_draws_it(aoc):
    aoc.day("def part1(text): return '█ █\\n █ \\n'")
    assert run(aoc, "[[example]]\ninput=''\npart1='''\n#.#.\n.#..\n'''", "--part", "1").statuses == ["correct"]
    assert run(aoc, "[[example]]\ninput=''\npart1='''\n#.#\n##.\n'''", "--part", "1").statuses == ["wrong"]
