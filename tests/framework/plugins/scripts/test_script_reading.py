"""What a run shows and decides for a script that does not name its answers."""

import json

import pytest

from framework.model import Day, Input, Task
from framework.plugins.scripts.printed import Output
from framework.plugins.scripts.script_reading import ScriptReading

TOTAL = "n = sum(map(int, open(0)))\n"


@pytest.fixture
def won(aoc):
    aoc.cached(2019, 1, "4000\n71\n", 4071)
    return aoc


def test_the_line_of_a_known_answer_is_shown(won):
    won.script(TOTAL + "print('Part 1:', n, 'valid samples')")
    done = won("run 2019 1 --strict")
    assert done.code == 0 and "Found in: Part 1: 4071 valid samples" in done.out


def test_an_answer_that_is_written_in_the_code_proves_nothing(aoc, run_each):
    for day in (1, 2, 3):
        aoc.cached(2019, day, "4000\n71\n", 4071)
    scripts = [
        f"{TOTAL}{expected}\nprint('Got:', n // 99)"
        for expected in [
            "print('Expected: 4071')",
            "print('Expected:', 4_071)",
            "from mine import k; print('Expected:', k)",
        ]
    ]
    outcomes = run_each(scripts, text=None, beside={"mine.py": "k = 4071"})
    outcomes.all_give(None, None)
    assert all("written in its code" in each.error for each in outcomes.values())


@pytest.mark.parametrize("more", ["", "print('took 3 ms')"])
def test_a_script_that_asserts_its_answers_is_told_only_that(aoc, more):
    aoc.cached(2019, 1, "40\n", 40, 60)
    aoc.script(f"{TOTAL}assert (n, n + 20) == (40, 60)\nprint('Sum', n)\nprint('More', n + 20)\n{more}")
    out = aoc("run 2019 1").out
    assert "written in its code" in out and "is expected" not in out and "does not give" not in out


def test_comments_docstrings_and_a_notebooks_old_output_are_not_code(won):
    code = f'"""Gives 4071."""\n{TOTAL}print("Got:", n)  # 4071'
    won.script(code)
    assert won.json("run 2019 1").statuses[0] == "correct"
    cell = {"cell_type": "code", "source": [code], "outputs": [{"text": "Got: 4071"}]}
    won.script(json.dumps({"cells": [cell]}), "2019/1.ipynb", "scripts = '{year}/{day}.ipynb'")
    assert won.json("run 2019 1").statuses[0] == "correct"


def test_an_examples_answer_may_be_written_in_the_code(aoc):
    aoc.script(TOTAL + "assert n == 7 or n > 99\nprint('Got:', n)")
    aoc.write("2019/day01.toml", "[[example]]\ninput = '7'\npart1 = 7")
    assert aoc.json("run 2019 1 --example --part 1").statuses == ["correct"]


def test_an_offer_comes_with_the_lines_that_name_it_next_time(run_each, capsys):
    read = {
        "print('Level 1: 5\\nLevel 2: 7\\nTotal:', n)": [None, "10"],
        "print(f'total={n} in 3.5 ms')": ["10", None],
        "print('Day 1 part 1:', 3); print('Day 1 part 2:', n)": ["3", "10"],
        "print('answer_a:', 3); print('answer_b:', n)": ["3", "10"],
        "print(f'p1=3 p2={n}')": ["3", "10"],
        "print('The total is', 3); print('and multiplied:', n)": ["3", "10"],
        "print('Part 1 is', 3); print('For part 2:', n); print('took 5 ms')": ["3", "10"],
        "print('loading'); print('Sum', 3); print('Product', n)": ["3", "10"],
        "print(n)": ["10", None],
        "print('Part 1: 3'); print(n, '\"stars\" of {x}*')": ["3", "10"],
    }
    tables = []
    for day, code in enumerate(read, 1):
        exec(code, {"n": 10})
        task = Task(Day(2019, day, "", settings={"files": "{year}/{day}/main.py"}), Input("file", "", "4\n6"), (1, 2))
        reading = ScriptReading(Output(capsys.readouterr().out.splitlines(), (1, 2)), task, code=[], is_read=True)
        offered = next(part for part in (reading.part(1, None), reading.part(2, None)) if part.offer == "10")
        tables.append(offered.printed.explanation[offered.printed.explanation.rindex("[[solvers]]") :])
    outcomes = run_each(read, code_of=lambda code: TOTAL + code, settings="\n".join(tables))
    assert {code: each.answers for code, each in outcomes.items()} == read


def test_the_suggested_line_is_for_the_open_part_alone(won):
    won.script(TOTAL + "print('Sum', n)\nprint('Product', 5)")
    assert 'answers = ["Sum {answer}", "Product {answer}"]' in won("run 2019 1").out
    won.script(TOTAL + "print('Product', 5)")
    assert 'answers = ["", "Product {answer}"]' in won("run 2019 1").out


def test_an_offer_is_never_recorded_and_fails_a_strict_run(aoc):
    aoc.write("inputs/2019/01.txt", "4\n6\n")
    aoc.script(TOTAL + "print('Total:', n)")
    done = aoc("record --all")
    assert done.code == 1 and "names no answer" in done.out and not (aoc.folder / "answers.toml").exists()
    done = aoc("run --all --strict")
    assert done.code == 1 and "does not say which value is the answer" in done.err and "1 not recognised" in done.out


def test_an_example_whose_answer_is_missed_fails_under_pytest(aoc):
    aoc.script(TOTAL + "print('Sum:', n)\nprint('Product:', 11)")
    aoc.write("2019/day01.toml", "[[example]]\ninput = '7'\npart1 = 7\npart2 = 10")
    assert "1 failed, 1 passed" in aoc.python("-m", "pytest", "-q").out


def test_a_table_for_one_day_hides_a_later_table_for_that_day_alone(aoc):
    tables = [
        "files = 'odd.py'\nyear = 2019\nday = 1\nanswers = ['got {answer}']",
        "files = '{year}/b{day}.py'\nyear = 2019\nday = 2",
        "files = '{year}/a{day}.py'",
    ]
    aoc.write("aoc.toml", "".join(f"[[solvers]]\n{table}\n" for table in tables))
    aoc.write("odd.py", "input(); print('got odd')")
    for year, day in ((2019, 1), (2019, 2), (2019, 3), (2020, 2)):
        aoc.write(f"inputs/{year}/{day}.txt", "1")
        for letter in "ab":
            aoc.write(f"{year}/{letter}{day}.py", f"input(); print('Part 1: {letter}{day}')")
    assert aoc.json("run --all --part 1").answers == ["odd", "b2", "a3", "a2"]
    assert "Created: 2019/a4.py" in aoc("new 2019 4").out
