import json
import re
import sys

import pytest

from framework import AocError, Session

SUM, PRODUCT = "sum(map(int, {}))", "__import__('math').prod(map(int, {}))"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(keepends=True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": ["# Title"]}, *code], "nbformat": 4})


KINDS = {
    "parts": (
        'files = "{year}/{day}_*/part{part}.py"',
        {
            "2019/01_sums/partA.py": f"print({SUM.format('open(0)')})",
            "2019/01_sums/partB.py": f"print({PRODUCT.format('open(0)')})",
        },
    ),
    "notebook": (
        'files = "{year}/Day {day}.ipynb"',
        {
            "2019/Day 01.ipynb": notebook(
                "!echo 7\nrows = list(open('input.txt'))",
                "from __future__ import annotations",
                f"%%time\nx: Later = 5 \\\n% 3\nprint('Part 1:', {SUM.format('rows')})",
                f"%time print('Part 2:', {PRODUCT.format('rows')})",
            )
        },
    ),
    "call": (
        'files = "py/{year}/d{day}.py"\npart1 = "p1(file)"\npart2 = "Solution().day{day:02}b(lines)"',
        {
            "py/2019/d1.py": f"def p1(f): return {SUM.format('f')}\n"
            f"class Solution:\n    def day01b(self, rows): return {PRODUCT.format('rows')}\n"
            "if __name__ == '__main__': 1 / 0"
        },
    ),
    "command": (
        f'files = "{{year}}/{{day}} x.txt"\ncommand = "{sys.executable} {{file}} {{part}} {{input}}"',
        {
            "2019/1 x.txt": "import sys\nrows = open(sys.argv[2])\n"
            f"print({SUM.format('rows')} if sys.argv[1] == '1' else {PRODUCT.format('rows')})"
        },
    ),
}


@pytest.fixture(params=KINDS)
def solver(request, aoc):
    table, files = KINDS[request.param]
    aoc.log_in()
    aoc.write("aoc.toml", f"[[solvers]]\n{table}")
    first, *_ = [aoc.write(name, code.encode()) for name, code in files.items()]
    aoc.write(first.with_suffix(".toml"), "[[example]]\ninput = '''\n2\n5'''\npart1 = 7\npart2 = 10")
    return first


def test_each_kind_works_with_every_command(aoc, site, solver):
    site.elf.stars[2019, 1] = 1
    assert aoc.json("run --all").answers == ["10", "24"]
    assert aoc.json("run --part 2 --input -", stdin="3\n5").answers == ["15"]
    assert aoc.json("bench 2019 1 --budget 0").results[0]["timings"]["part1"]["samples"] == 3
    assert "2 passed" in aoc.python("-m", "pytest", "-q").out
    assert (aoc("submit").code, site.posts) == (0, [(2, "24")])


def test_each_kind_is_watched(aoc, solver):
    terminal = aoc.terminal("run --watch --part 1", NO_COLOR="1")
    terminal.expect_exact("Watching")
    solver.write_text(solver.read_text().replace("sum(", "100 + sum("))
    terminal.expect_exact("part 1   110")
    terminal.close(force=True)


def run_tables(aoc, cases):
    """Run each pair of code and table as a day of its own, and return the parts of each."""
    tables = []
    for day, (code, table) in enumerate(cases, 1):
        aoc.write(f"2019/{day}.py", code)
        aoc.write(f"inputs/2019/{day}.txt", "4\n6\n")
        tables.append(f'[[solvers]]\nfiles = "2019/{day}.py"\nyear = 2019\nday = {day}\n{table}\n')
    aoc.write("aoc.toml", "".join(tables))
    return [result["parts"] for result in aoc.json("run --all").results]


def run(aoc, code, table):
    aoc.script(code, "2019/1.py", f'[[solvers]]\nfiles = "{{year}}/{{day}}.py"\n{table}')
    return aoc.json("run 2019 1 --input -", stdin="4\n6")


def test_one_call_for_both_parts(aoc):
    cases = [
        ("def main(text): return len(text), 6", "main(text)"),
        ("def main(path): yield len(open(path).read()) - 1; yield 6", "main(path)"),
        ("def main(t): print('Part 1: 0'); return 'Part 1: 3 | Part 2: 6'", "main(text)"),
        ("def main(year, day): open('input.txt'); print(3); print(year - 2017 + day); return 0", "main(year, day)"),
        ("text = lines = None\nk = 6", "len(text), max(int(n) for n in lines if int(n) <= k)"),
    ]
    results = run_tables(aoc, [(code, f'solve = "{call}"') for code, call in cases])
    assert [[part["answer"] for part in parts] for parts in results] == [["3", "6"]] * len(cases)


def test_a_part_may_print_its_answer_or_be_unsolved(aoc):
    code = "def one(text): print(len(text))\ndef two(text): pass"
    done = run(aoc, code, 'part1 = "one(text)"\npart2 = "two(text)"')
    assert (done.answers, done.statuses[1]) == (["3", None], "unsolved")


def test_a_command_that_never_takes_the_input_gives_no_answer(aoc):
    assert "echo did not read the selected input" in run(aoc, "", 'command = "echo 4"').error


def test_a_call_that_never_takes_the_input_gives_no_answer(aoc):
    assert "never saw the selected input" in run(aoc, "def one(): return 3", 'part1 = "one()"').error


def test_a_table_that_cannot_work_says_why(aoc):
    cases = [
        ('part1 = "one(...)"', "text, lines, path or file in place of each `...`"),
        ('part1 = "one(text"', "SyntaxError"),
        ('part1 = "absent(text)"', "NameError"),
        ('part1 = "1"\nsolve = "2"', "either solve, or part1 and part2"),
        ('command = "no-such-program"', "Cannot start no-such-program"),
        ('command = "cat < {input}"', "without a shell"),
        ('command = "false"', "false exited with status 1"),
    ]
    results = run_tables(aoc, [("", table) for table, _ in cases])
    for (table, fact), parts in zip(cases, results, strict=True):
        assert fact in parts[0]["error"], table


@pytest.mark.parametrize(
    ("toml", "message"),
    [
        ("[[solvers]]\nfiles = '{year}/{day}.py'\nprat1 = 'x'", "unknown key 'prat1'"),
        ("[[solvers]]\nfiles = '{year}/{day}.py'\npart1 = 'x'\ncommand = 'x'", "unknown key"),
        ("[[solvers]]\nfiles = '{year}/{day}.py'\nfinal_newline = false", "move it above"),
        ("[[solvers]]\nfiles = '{year}/{day}.rs'", "cannot run .rs files by itself"),
        ("[[solvers]]\npart1 = 'x'", "needs files"),
        ("[solvers]\nfiles = 'x'", "two brackets"),
        ("[[solvers]]\nfiles = 'a.py'\nday = 4", "needs a year"),
        ("[[solvers]]\nfiles = 'a.py'\nyear = 2025\nday = 13", "needs a year that has that day"),
        ("[[solvers]]\nfiles = '{year}/{day}.py'\nanswers = 'Total: *'", "needs {answer} once"),
        ("[[solvers]]\nfiles = '{year}/{day}.py'\nanswers = [1]", "needs {answer} once"),
        ("[[solvers]]\nfiles = '{year}/{day}.py'\nanswers = ['', '', '']", "more than two"),
        ("[[solvers]]\nfiles = '{year}/{day}.py'\nanswers = '{n}: {answer}'", "{n}: {answer}"),
        ("[[solvers]]\nfiles = 'a.py'\nyear = 2019", "a line such as `day = 4`"),
        ("scripts = ['**/{year}/{day}.py']", "** means nothing"),
        ("script = []", "'script'"),
        ("scripts = ['a.py']", "needs {day}"),
        ("scripts = ['{yr}/{day}.py']", "{yr}"),
        ("scripts = ['day{day}.py']", "year = 2021"),
        ("scripts = [", "not valid TOML"),
    ],
)
def test_a_mistake_in_aoc_toml_is_named(tmp_path, toml, message):
    (tmp_path / "aoc.toml").write_text(toml)
    with pytest.raises(AocError, match=re.escape(message)), Session(tmp_path) as session:
        session.own_solvers()


def test_such_a_mistake_fails_the_command(aoc):
    aoc.write("aoc.toml", "[[solvers]]\nfiles = '{year}/{day}.py'\nprat1 = 'x'")
    done = aoc("run --all")
    assert done.code and "prat1" in done.err


def test_a_repositorys_own_runner_gets_the_input_in_its_own_file(aoc):
    aoc.write("run.py", "import sys\nprint(*open(f'inputs/day{sys.argv[1]}.txt').read().split())")
    aoc.write("inputs/day01.txt", "1 2")
    aoc.cached(2019, 1, "1 2\n")
    assert run(aoc, "", f'command = "{sys.executable} run.py {{day:02}}"').answers == ["4", "6"]


def test_the_order_of_tables(aoc):
    tables = [("fast", "c"), ("", "b"), ("", "a")]
    toml = "".join(f"[[solvers]]\nname = '{name}'\nfiles = '{{year}}/{file}{{day}}.py'\n" for name, file in tables)
    aoc.write("aoc.toml", f"scripts = ['{{year}}/s{{day}}.py']\n{toml}")
    for name in ("a1", "b1", "c1", "s1", "s2"):
        aoc.write(f"2019/{name}.py", f"input(); print('Part 1: {name}')")
        aoc.write(f"inputs/2019/{name[1]}.txt", "1")
    assert aoc.json("run --all --part 1").answers == ["b1", "s2"]
    assert aoc.json("run 2019 1 --part 1 --all-solvers").answers == ["b1", "c1"]


def test_a_word_that_a_call_returns_is_its_files_answer(aoc):
    table = '[[solvers]]\nfiles = "{year}/{day}{part}.py"\nsolve = "main(text)"'
    aoc.script("def main(text): print(5); return text.upper()", "2019/1b.py", table)
    assert aoc.json("run 2019 1 --input -", stdin="cmz").answers == [None, "CMZ"]


def test_day_12_is_not_also_part_2_of_day_1(aoc):
    aoc.write("aoc.toml", "scripts = ['{year}/d{day}.py', '{year}/d{day}{part}.py']")
    for name in ("d1a", "d1b", "d11", "d12"):
        aoc.write(f"2019/{name}.py", f"input(); print('Part 1: {name}'); print('Part 2: {name}')")
    assert aoc.json("run 2019 1 --input -", stdin="1").answers == ["d1a", "d1b"]


def test_a_later_table_gives_part_1_of_a_day_that_has_only_a_part_2(aoc):
    aoc.script("print(input())", "2019/d1.py", "scripts = ['{year}/d{day}{part}.py', '{year}/d{day}.py']")
    aoc.write("2019/d1b.py", "print(input() * 2)")
    aoc.cached(2019, 1, "1", 99)
    assert aoc.json("run 2019 1 --input -", stdin="4").answers == ["4", "44"]
