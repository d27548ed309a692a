"""An example's params replace top-level assignments."""

import json

import pytest

from tests.support.pythons import installed_python

SCRIPT = 'scripts = ["{year}/day{day}.py"]'
CALL = '[[solvers]]\nfiles = "{year}/day{day}.py"\npart1 = "area(text)"'


def example(aoc, params, name="days/y2019/day01.toml"):
    aoc.write(name, f"[[example]]\ninput = '1'\nparams = {{ {params} }}\n")
    aoc.write("inputs/2019/01.txt", "1")


def test_a_param_replaces_a_constant_for_its_example_alone(aoc):
    cases = [
        ("SIZE = 71\nX = SIZE - 1", "SIZE = 7", "6", "70"),
        ("W, H = 101, 103\nX = W * H", "W = 11, H = 7", "77", "10403"),
        ("W, H = 101, 103\nX = W * H", "H = 1", "101", "10403"),
        ("W = H = 5\nX = W * 10 + H", "W = 2", "25", "55"),
        ("N: int = 7\nN = 71\nN = N + 1\nX = N", "N = 3", "4", "72"),
        ("if True:\n  X = 1\nelse:\n  X = 2", "X = 3", "3", "1"),
        ("END = (70, 70)\nX = {(6, 6): 'small', (70, 70): 'big'}[END]", "END = [6, 6]", "small", "big"),
        ("N = 9\ndef f(n=N):\n  N = 100\n  return n + N\nX = f()", "N = 1", "101", "109"),
        ("X = 'X'", "X = 'O'", "O", "X"),
        ("from aocd import extra\nX = extra.get('X', 50) + 1", "X = 5", "6", "51"),
    ]
    codes, params, on_examples, on_inputs = map(list, zip(*cases))
    sources = [f"{code}\ndef part1(text): return X\n" for code in codes]
    days = [aoc.day(source, day=day) for day, source in enumerate(sources, 1)]
    for day, each in zip(days, params):
        example(aoc, each, day.with_suffix(".toml"))
    options = ["", "--example", ""]  # the first leaves a .pyc
    assert [aoc.json(f"run --all --part 1 {each}").answers for each in options] == [on_inputs, on_examples, on_inputs]
    assert [day.read_text() for day in days] == sources


def test_a_name_may_be_a_keyword_and_a_constant(aoc, python):
    aoc.day("SIZE = 71\ndef part1(text, SIZE=0, steps=0): return SIZE + steps\ndef part2(text): return SIZE")
    example(aoc, "SIZE = 7, steps = 10")
    assert aoc.json("run 2019 1 --example --python", python).answers == ["17", "7"]


@pytest.mark.parametrize("settings", [SCRIPT, CALL])
def test_scripts_and_calls_have_constants_and_refuse_an_unknown_name(aoc, settings):
    code = "W, H = 101, 103\ndef area(text): return W * H\nif __name__ == '__main__': print('Part 1:', area(input()))"
    aoc.script(code, settings=settings)
    example(aoc, "W = 11, H = 7", "2019/day01.toml")
    assert aoc.json("run 2019 1 --example").answers[0] == "77"
    assert aoc.json("run 2019 1").answers[0] == "10403"
    example(aoc, "WIDTH = 11", "2019/day01.toml")
    done = aoc.json("run 2019 1 --example")
    assert done.answers[0] is None and "params set 'WIDTH'" in done.error


def test_a_notebook_has_constants(aoc):
    cells = [{"cell_type": "code", "source": code} for code in ("SIZE = 71", "input()\nprint('Part 1:', SIZE)")]
    aoc.script(json.dumps({"cells": cells}), "2019/day01.ipynb", 'scripts = ["{year}/day{day}.ipynb"]')
    example(aoc, "SIZE = 7", "2019/day01.toml")
    assert aoc.json("run 2019 1 --example").answers[0] == "7"


def test_a_name_that_only_a_function_or_a_loop_assigns_is_an_error(aoc):
    aoc.day("for i in range(2):\n  N = i\ndef part1(text):\n  N = 5\n  return N")
    example(aoc, "N = 7")
    assert "params set 'N'" in aoc.json("run 2019 1 --example").error


@pytest.mark.parametrize("is_script", [False, True])
def test_a_new_process_of_multiprocessing_sees_the_value(aoc, is_script):
    code = """
        import multiprocessing
        SIZE = 71
        def size(): return SIZE
        def part1(text):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                return pool.apply(size)
        if __name__ == "__main__": print("Part 1:", part1(input()))
    """
    solver = aoc.script(code) if is_script else aoc.day(code)
    example(aoc, "SIZE = 7", solver.with_suffix(".toml"))
    assert aoc.json("run 2019 1 --example").answers[0] == "7"


def test_a_traceback_keeps_its_line_numbers(aoc):
    aoc.day("A = 1\nB = 2\ndef part1(text):\n    return A // B")
    example(aoc, "B = 0")
    assert "line 4, in part1\n    return A // B" in aoc.json("run 2019 1 --example").error


def test_a_run_with_params_shares_no_numba_cache(aoc):
    pytest.importorskip("numba")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 7\nparams = { SIZE = 7 }")
    aoc.day("import numba\nSIZE = 70\n@numba.njit(cache=True)\ndef size(): return SIZE\ndef part1(text): return size()")
    answers = [aoc.json(f"run 2019 1 --part 1 {flag}").answers for flag in ("--example", "", "--example")]
    assert answers == [["7"], ["70"], ["7"]]


def test_params_leave_lazy_annotations_alone(aoc):
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 7\nparams = { size = 7 }")
    aoc.day("def part1(text: Undefined, size=70): return size")
    assert aoc.json("run 2019 1 --part 1 --example --python", installed_python("python3.14")).answers == ["7"]
