import json
import subprocess
import sys

import pexpect
import pytest

from tests.support.user import SUMS

OWN_FILE = "print('Part 1:', sum(map(int, open('input.txt'))))"


def script(aoc, code, *more, settings=""):
    aoc.write("aoc.toml", f'scripts = ["{{year}}/day{{day}}.py", "{{year}}/{{day}}/main.py"]\n{settings}')
    aoc.write("2019/1/main.py", code)
    return aoc.json("run 2019 1", *more, stdin="1\r\n2")


def test_a_script_runs_as_python_would_run_it(aoc):
    aoc.write("2019/1/random.py", "raise SystemExit('nothing imports this')")
    aoc.write("2019/1/helper.py", "n = 5")
    code = '''
        """Fuel"""
        import atexit, os, sys, threading, time, helper
        assert (sys.argv, __name__) == (["main.py"], "__main__") and os.path.samefile(__file__, "main.py")
        threading.Thread(target=lambda: (time.sleep(0.1), print("Part 1:", sys.stdin.buffer.read().hex()))).start()
        atexit.register(print, "Part 2:", helper.n)
        sys.exit()
    '''
    done = script(aoc, code, "--input", "-")
    assert (done.answers, done.results[0]["title"]) == ([b"1\n2\n".hex(), "5"], "Fuel")
    assert done.each("ns")[0] > 1e8 and done.each("ns")[1] is None


def test_ways_to_read_the_input(run_each):
    reads = [
        "open(0).read()",
        "input() + ' ' + input()",
        "open('/dev/stdin').read()",
        "__import__('aocd').data",
        "' '.join(__import__('fileinput').input())",
    ]
    run_each(f"print('Part 1:', sum(map(int, ({read}).split())))" for read in reads).all_give("10", None)


def test_part_1_survives(run_each):
    endings = {
        "1 / 0": 'File "2019/01/main.py", line 2',
        "import threading; threading.Thread(target=lambda: 1 / 0).start()": "ZeroDivisionError",
        "print('Part 2: 4'); exit(3)": "SystemExit: 3",
    }
    outcomes = run_each(endings, code_of=lambda ending: f"print('Part 1:', input())\n{ending}")
    outcomes.all_give("4", None)
    assert all(message in outcomes[ending].error for ending, message in endings.items())


def test_after_a_timeout_only_whole_lines_count(aoc):
    code = "import time\nprint('Part 1:', input())\nprint('Part 2: 3', end='', flush=True)\ntime.sleep(60)"
    done = script(aoc, code, "--input", "-", "--timeout", "2")
    assert (done.answers, done.statuses[1]) == (["1", None], "timeout")


def test_among_many_days_a_crashed_scripts_output_is_shown(aoc):
    script(aoc, "print('a clue'); 1 / 0", "--input", "-")
    aoc.write("inputs/2019/01.txt", "1")
    assert "a clue" in aoc("run --all").err


def test_a_missing_input_is_fetched_to_where_the_script_opens_it_and_git_ignores_it(aoc, site):
    aoc.log_in()
    site.elf.stars[2019, 1] = 1
    aoc.write(".gitignore", "*.pyc")
    done = script(aoc, OWN_FILE, settings='inputs = "{year}/{day}/input.txt"')
    assert (done.statuses, (aoc.folder / "2019/1/input.txt").read_text()) == (["correct", "unsolved"], site.elf.text)
    subprocess.run(["git", "init", "-q"], cwd=aoc.folder, check=True)
    assert (
        aoc.run(["git", "check-ignore", "2019/1/input.txt", "2019/1/main.py", "a.pyc"]).out
        == "2019/1/input.txt\na.pyc\n"
    )
    assert aoc.json("run 2019 1").results[0]["input"] == {"kind": "file", "name": "2019/1/input.txt"}


def test_a_script_left_on_its_sample_file_is_an_error(aoc):
    aoc.write("2019/1/input.txt", "4\n6\n")
    aoc.write("2019/1/sample.txt", "4\n")
    done = script(aoc, OWN_FILE.replace("input", "sample"), settings='inputs = "{year}/{day}/input.txt"')
    assert "read 2019/1/sample.txt" in done.error


def test_scripts_and_days_share_one_flow(aoc, site):
    aoc.log_in()
    script(aoc, "print('debug'); " + OWN_FILE, settings='inputs = "{year}/{day}/input.txt"')
    aoc.write("2019/day02.py", "print(input())")
    aoc.write("2019/day02.toml", "[[example]]\ninput = '7'\npart1 = 7")
    aoc.day(SUMS, day=3, text=None)
    done = aoc.json("run --all --part 1")
    assert done.answers == ["10", "1", "10"] and "debug" in done.err and "Part 1" not in done.err
    assert aoc.json("run 2019 2 --example --part 1").statuses == ["correct"]
    assert aoc("list 2019").out.startswith("2019  3 of your own")
    assert (aoc("submit 2019 1").code, site.posts) == (0, [(1, "10")])
    assert json.loads(aoc.json("bench 2019 1 --budget 0").out)["results"][0]["timings"]["part1"]["samples"] == 3


def test_the_debugger_has_the_keyboard_though_the_script_has_stdin(aoc):
    script(aoc, "n = int(input()) + 41\n1 / 0", "--input", "-")
    aoc.write("in.txt", "1")
    terminal = aoc.terminal("run 2019 1 --input in.txt --pdb")
    terminal.expect_exact("(Pdb) ")
    terminal.sendline("p n")
    terminal.expect_exact("42")
    terminal.sendline("c")
    terminal.expect(pexpect.EOF)
    assert terminal.wait() == 1


@pytest.mark.parametrize(
    "table",
    [f"files = '{{year}}/draw{{day}}.py'\ncommand = '{sys.executable} {{file}}'", "files = '{year}/start{day}.py'"],
    ids=["command", "child of a script"],
)
def test_another_python_reads_and_prints_utf8_in_any_locale(aoc, table):
    aoc.write("aoc.toml", f"[[solvers]]\n{table}")
    aoc.write("2019/draw1.py", "print('█')\nprint('Part 1:', len(input()))")
    aoc.write("2019/start1.py", "import subprocess, sys\nsubprocess.run([sys.executable, 'draw1.py'], check=True)")
    aoc.write("inputs/2019/01.txt", "éé")
    aoc.env.pop("PYTHONIOENCODING", None)
    done = aoc.json("run 2019 1", LC_ALL="C", PYTHONCOERCECLOCALE="0", PYTHONUTF8="0")
    assert done.answers[0] == "2"
