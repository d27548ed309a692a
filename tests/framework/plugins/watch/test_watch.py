import os
import sys

import pexpect
import pytest

from tests.support.user import eventually, is_running, screen


@pytest.fixture
def watch(aoc):
    started = []

    def start(line="run 2019 1 --watch --part 1"):
        started.append(aoc.terminal(line, NO_COLOR="1"))
        return started[-1]

    yield start
    for terminal in started:
        terminal.sendintr()
        terminal.read()
        assert terminal.wait() == 130


def shows(terminal, *texts):
    for text in (*texts, "Watching"):
        terminal.expect_exact(text)


def test_each_kind_of_save_runs_the_examples_and_then_the_input(aoc, watch):
    aoc.write("days/lib/step.py", "n = 100")
    code = "from days.lib.step import n\ndef part1(text): return int(text) + n"
    aoc.day(code, text="1")
    terminal = watch()
    shows(terminal, "part 1   101")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '5'\npart1 = 105")
    shows(terminal, "example 1", "part 1   105", "part 1   101")
    aoc.write("days/lib/step.py", "n = 200")
    shows(terminal, "part 1   205", "part 1   201")
    aoc.write("inputs/2019/01.txt", "2")
    shows(terminal, "part 1   202")
    aoc.write("days/y2019/day01.py", "def part1(:")
    shows(terminal, "SyntaxError")
    os.replace(aoc.write("days/y2019/.swap", code + " + 1"), aoc.folder / "days/y2019/day01.py")
    shows(terminal, "part 1   203")
    (aoc.folder / "days/y2019/day01.py").unlink()
    shows(terminal, "no solver")
    aoc.write("days/y2019/day01.py", "from days.new.thing import part1")
    shows(terminal, "ModuleNotFoundError")
    aoc.write("days/new/thing.py", "def part1(text): return 7")
    shows(terminal, "part 1   7")


def test_a_save_stops_a_run_that_is_still_going(aoc, watch):
    aoc.day("import os, time\ndef part1(text):\n    print('pid', os.getpid())\n    time.sleep(100)")
    terminal = watch()
    terminal.expect(r"pid (\d+)\s")
    pid = terminal.match[1]
    aoc.day("def part1(text): return 2", text=None)
    shows(terminal, "part 1   2")
    eventually(lambda: not is_running(pid))


def test_with_no_date_it_follows_the_day_being_edited_scripts_too(aoc, watch):
    aoc.write("aoc.toml", "scripts = ['{year}/{day}.py']")
    aoc.write("inputs/2020/02.txt", "8")
    aoc.write("2020/notes.txt")
    aoc.day()
    terminal = watch("run --watch")
    shows(terminal, "2019 day 1")
    aoc.write("2020/2.py", "print('Part 1:', input())")
    shows(terminal, "2020 day 2", "part 1   8")


def test_a_failed_fetch_is_not_repeated_on_each_save(aoc, site, watch):
    aoc.log_in("0" * 96)
    aoc.day(text=None)
    terminal = watch()
    shows(terminal, "expired")
    aoc.day("# edited", text=None)
    shows(terminal, "aoc fetch 2019 1")
    assert len(site.requests) == 1


def test_an_example_that_never_ends_does_not_keep_the_input_from_running(aoc, watch):
    aoc.day("def part1(text):\n    while text == '0': __import__('time').sleep(1)\n    return 5")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '0'\npart1 = 1\n" * 3)
    shows(watch(), "timeout", "the examples have 4 s between them", "inputs/2019/01.txt", "part 1   5")


def test_a_helper_from_elsewhere_is_watched_and_an_odd_name_does_no_harm(aoc, watch):
    aoc.write(aoc.packages / "far.py", "n = 1")
    aoc.day("import far\ndef part1(text): return 1 // far.n")
    terminal = watch()
    shows(terminal, "part 1   1")
    aoc.write(aoc.packages / "far.py", "n = 0")
    shows(terminal, "ZeroDivisionError")
    if sys.platform == "linux":  # macOS refuses such a name
        aoc.write(os.fsdecode(b"days/caf\xe9.py"))
        shows(terminal, "ZeroDivisionError")
    aoc.write(aoc.packages / "far.py", "n = -1")
    shows(terminal, "part 1   -1")


def test_a_package_that_is_upgraded_or_installed_is_seen(aoc, watch, either_start):
    aoc.write("aoc.toml", "preload = ['big', 'new']")
    aoc.new_environment(big="version = 1")
    aoc.day("import big\ndef part1(text): return big.version")
    terminal = watch()
    shows(terminal, "part 1   1")
    library = aoc.library("big", "version = 22")
    library.with_name("big-22.dist-info").mkdir()  # as an installer leaves one
    aoc.day("import big\ndef part1(text): return big.version + 0", text=None)
    shows(terminal, "part 1   22")
    aoc.day("import big, new\ndef part1(text): return big.version + new.n", text=None)
    shows(terminal, "ModuleNotFoundError")
    aoc.library("new", "n = 100")
    aoc.day("import big, new\ndef part1(text): return new.n + big.version", text=None)
    shows(terminal, "part 1   122")


def test_a_save_finds_its_libraries_loaded(aoc, watch, either_start):
    aoc.write("aoc.toml", "preload = ['big']")
    aoc.new_environment(big="import sys; early = sys.argv == ['']")
    code = "import big\ndef part1(text): return f'{big.early}N'"
    aoc.day(code.replace("N", "0"))
    terminal = watch()
    shows(terminal, "part 1   ")
    for number in "12":
        aoc.day(code.replace("N", number), text=None)
        shows(terminal, f"part 1   True{number}")


@pytest.mark.parametrize("ending", ["return made.n", "1 / 0"])
def test_what_a_run_writes_itself_is_no_save(aoc, watch, ending):
    made = aoc.write("made.py", "n = 1")
    aoc.day(
        f"import made, time\ndef part1(text):\n    open('made.py', 'a').write('#')\n    time.sleep(0.2)\n    {ending}"
    )
    terminal = watch()
    shows(terminal)
    assert terminal.expect_exact(["Run at", pexpect.TIMEOUT], timeout=1) == 1 and made.read_text() == "n = 1#"
    aoc.day("def part1(text): return 55")
    shows(terminal, "part 1   55")


def test_a_run_ends_with_a_summary_after_all_that_the_day_prints(aoc):
    aoc.day("def part1(text):\n    for n in range(2000): print(n)\n    return 12 // (len(text) or int(text))")
    examples = [("a", 12), ("bb", 3), ("", 5)]
    aoc.write("days/y2019/day01.toml", "".join(f"[[example]]\ninput = '{text}'\npart1 = {n}\n" for text, n in examples))
    terminal = aoc.terminal("run 2019 1 --watch --part 1")
    terminal.expect("Watching for saves")
    assert [" ".join(line.split()) for line in screen(terminal.before).splitlines()[-6:-1]] == [
        "Summary",
        "example 1 part 1 12 ✔ expected 12",
        "example 2 part 1 6 ✘ expected 3",
        "example 3 part 1 ✘ error, expected 5: ValueError: invalid literal for i...",
        "real input part 1 1 ? unverified",
    ]
    terminal.close(force=True)


def test_a_save_runs_only_the_days_that_it_affects(aoc, watch):
    def runs_after(name, text):
        log.write_text("")
        aoc.write(name, text)
        shows(terminal, "2019 day 1", "2019 day 2", "2019 day 3", "3 days")
        return "".join(sorted(log.read_text()))

    log = aoc.write("../log")
    code = "{}\ndef part1(text):\n    with open('../log', 'a') as log: log.write('{}')\n    return 1"
    aoc.write("days/shared.py")
    for day, imports in enumerate(["import days.shared", "import days.shared", ""], 1):
        aoc.day(code.format(imports, day), day=day)
    terminal = watch("run 2019 --watch --part 1")
    shows(terminal, "3 days")
    assert runs_after("days/y2019/day03.py", code.format("n = 1", 3)) == "3"
    assert runs_after("days/shared.py", "n = 1") == "12"  # which the last run did not read
    assert runs_after("inputs/2019/02.txt", "9") == "2"
    assert runs_after("days/y2019/day01.py", code.format("import days.later", 1)) == ""
    assert runs_after("days/y2019/day02.py", code.format("", 2)) == "2"
    assert runs_after("days/later.py", "") == "1"
    aoc.write("pasted.py")
    assert runs_after("days/y2019/day03.py", code.format("exec(open('pasted.py').read())", 3)) == "3"
    assert runs_after("pasted.py", "n = 2") == "3"
    child = "import subprocess, sys; subprocess.run([sys.executable, 'pasted.py'])"
    assert runs_after("days/y2019/day03.py", code.format(child, 3)) == "3"
    aoc.write("pasted.py", "n = 3")
    assert runs_after("inputs/2019/02.txt", "8") == "23"
    for name in ("text", "port"):  # a variable of each day, and a piece of `import`
        aoc.write(f"{name}.py")
    assert runs_after("inputs/2019/02.txt", "7") == "2"
    assert runs_after("aoc.toml", "final_newline = false") == "123"


@pytest.mark.parametrize(("kind", "days"), [("day", "2019"), ("script", "2019 1")])
def test_a_data_file_that_comes_or_changes_is_a_save(aoc, watch, kind, days):
    code = "import os\nstep = int(open('step.txt').read()) if os.path.exists('step.txt') else 100\n"
    aoc.write("inputs/2019/01.txt", "1")
    if kind == "day":
        aoc.day(code + "def part1(text): return int(text) + step", text=None)
    else:
        aoc.script(code + "print('Part 1:', int(input()) + step)")
    terminal = watch(f"run {days} --watch --part 1")
    shows(terminal, " 101 ")
    for step in (200, 300):
        draft = aoc.write("draft", str(step))
        draft.replace(aoc.folder / ("step.txt" if kind == "day" else "2019/step.txt"))
        shows(terminal, f" {step + 1} ")


def test_a_folder_that_the_day_makes_is_no_save(aoc, watch):
    aoc.day("import os\ndef part1(text):\n    if not os.path.exists('out'): os.mkdir('out')\n    return 7")
    terminal = watch()
    shows(terminal, "part 1   7")
    assert terminal.expect_exact(["Run at", pexpect.TIMEOUT], timeout=1) == 1


def test_a_verdict_is_not_kept_once_the_solver_that_disagreed_is_gone(aoc, watch):
    aoc.day("def part1(text): return 1")
    rival = aoc.write("days/y2019/day01_other.py", "def part1(text): return 2")
    terminal = watch("run 2019 --watch --part 1 --all-solvers")
    shows(terminal, "1 day, 2 parts: 2 wrong")
    rival.unlink()
    shows(terminal, "1 day, 1 part: 1 unverified")


def test_a_look_for_an_impossible_file_does_no_harm(aoc, watch):
    aoc.day("import os\ndef part1(text): return sum(map(os.path.exists, ['a\\0b', 'c' * 10**5, '\\ud800'])) + 7")
    done = aoc.json("run 2019 1 --part 1")
    assert done.answers == ["7"] and "Error" not in done.err
    shows(watch(), "part 1   7")
