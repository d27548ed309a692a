import io
import json
import time
import tomllib

import pexpect
import pytest

from framework.plugins.play.keyboard import HUSH
from framework.puzzle import Puzzle
from tests.support.standin import answer_page
from tests.support.user import SUMS, eventually, screen

PART1 = "def part1(text): return sum(map(int, text.split()))"
TOO_HIGH = PART1 + " + 5 * (len(text) > 3)"  # but right on the example


class Player:
    def __init__(self, terminal):
        self.terminal = terminal
        terminal.delaybeforesend = None
        terminal.logfile_read = self._log = io.StringIO()

    @property
    def screen(self):
        return screen(self._log.getvalue())

    def sees(self, *texts):
        for text in texts:
            self.terminal.expect_exact(text)

    def presses(self, key, *then):
        if key in ("s", "a"):
            time.sleep(HUSH)
        self.terminal.send(key)
        self.sees(*then)


@pytest.fixture
def play(aoc):
    aoc.log_in()
    started = []

    def start(line="play 2019 1", **env):
        started.append(aoc.terminal(line, NO_COLOR="1", **env))
        return Player(started[-1])

    yield start
    for terminal in started:
        terminal.close(force=True)


def shorten_cooldown(aoc, seconds):
    file = aoc.aocd / "aoc-framework/attempts/github.elf.7.json"
    attempt = json.loads(file.read_text())
    draft = aoc.write(file.with_name("draft"), json.dumps(attempt | {"until": attempt["until"] - 60 + seconds}))
    draft.replace(file)


def page_examples(aoc, year=2019):
    return tomllib.loads((aoc.folder / f"days/y{year}/day01.page.toml").read_text())["example"]


def test_a_night_from_the_countdown_to_the_second_star(aoc, site, play):
    aoc.set_clock(Puzzle(2030, 1).opens - 3)
    player = play("play")
    player.sees("Created: days/y2030/day01.py", "Add the weights up.", "unsolved", "Part 1 · 0:0")
    assert page_examples(aoc, 2030) == [{"input": "2\n5\n", "part1": 7, "guess": True}]

    aoc.day(TOO_HIGH, year=2030, text=None)
    player.sees("example 1", "part 1   7", "part 1   15", "s sends 15")
    assert page_examples(aoc, 2030) == [{"input": "2\n5\n", "part1": 7}]
    player.presses("s", "Wrong: 15 is too high", "cooldown", "15 was too high · must be less than 15")

    aoc.day(
        "def part1(text):\n    if len(text) > 3: breakpoint()\n    return 10 if len(text) > 3 else 7", 1, 2030, None
    )
    player.sees("(Pdb) ")
    player.presses("s\n", "(Pdb) ")
    player.presses("c\n", "s sends 10")
    player.presses("s", "Send 10? y/n")
    player.presses("\n", "Nothing was sent")

    aoc.day(PART1, year=2030, text=None)
    player.sees("s sends 10")
    player.presses("s", "10 is queued")
    player.presses("\x1b", "10 was not sent")
    player.presses("s", "10 is queued")
    aoc.day(PART1 + "\n", year=2030, text=None)
    player.sees("10 was not sent: a file was saved", "s sends 10")
    assert site.posts == [(1, "15")]
    shorten_cooldown(aoc, 0)
    player.presses("s", "Part 1 of 2030 day 1 is won", "Now multiply", "unsolved", "Part 2 · ")

    aoc.day(SUMS, year=2030, text=None)
    player.sees("part 2   10", "part 2   24", "part 1   10", "s sends 24")
    player.presses("s", "Part 2 of 2030 day 1 is won", "All won")
    player.presses("q")
    player.terminal.expect(pexpect.EOF)
    assert player.terminal.wait() == 0 and site.posts == [(1, "15"), (1, "10"), (2, "24")]
    assert page_examples(aoc, 2030)[1] == {"input": "2\n5\n", "part2": 10}


def test_a_cooldown_from_elsewhere_queues_the_answer_which_is_not_worked_out_again(aoc, site, play):
    site.faults["POST /2019/day/1/answer"] = [answer_page("You gave an answer too recently. You have 1s left to wait.")]
    aoc.day(f"open('runs', 'a').write('x')\n{PART1}", text=None)
    player = play()
    player.sees("s sends 10")
    runs = (aoc.folder / "runs").read_text()
    player.presses("s", "10 is queued")
    assert site.posts == [(1, "10")] and (aoc.folder / "runs").read_text() == runs
    player.sees("Part 1 of 2019 day 1 is won")
    assert site.posts == [(1, "10")] * 2


def test_a_paste_or_what_is_typed_during_a_run_sends_nothing(aoc, site, play):
    wait = "import os, time\nprint('busy')\nwhile not os.path.exists('go'): time.sleep(0.01)\n"
    aoc.day(wait + PART1, text=None)
    player = play()
    player.sees("busy")
    player.presses("s", "s")
    aoc.write("go")
    player.sees("s sends 10")
    for pasted in ("\x1b[200~s\x1b[201~", "sum(xs)\n", "s\n"):
        time.sleep(HUSH)
        player.presses(pasted)
    time.sleep(HUSH)
    player.presses("?", "cancel an answer")
    assert site.posts == []


def test_the_key_meets_the_doubts_of_submit(aoc, site, play):
    aoc.day("def part1(text): return 0", text="5\n5")
    player = play()
    player.sees("s sends 0")
    player.presses("s", "it is zero", "inputs/2019/01.txt holds a different input", "Send 0? y/n")
    player.presses("n", "Nothing was sent")
    aoc.day(PART1, text=None)
    player.sees("input: github.elf.7", "s sends 10")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 2")
    player.sees("expected 2", "s sends 10")
    player.presses("s", "example 1 fails", "Send 10? y/n")
    assert site.posts == []
    player.presses("y", "Right!")
    assert site.posts == [(1, "10")]


def test_an_offer_is_sent_after_a_y(aoc, site, play):
    aoc.script("print('Total:', sum(map(int, open(0))))")
    player = play()
    player.sees("s offers 10")
    player.presses("s", "does not name it", "Send 10? y/n")
    player.presses("y", "Right!")


def test_a_module_that_the_day_writes_and_imports_is_no_save(aoc, site, play):
    code = """
        import pathlib
        def part1(text):
            pathlib.Path("made.py").write_text(f"n = {sum(map(int, text.split()))}")
            import made
            return made.n
    """
    aoc.day(code, text=None)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 1")
    player = play("play 2019 1 --skip-examples")
    player.sees("s sends 10")
    player.presses("s", "Right!")
    assert "Run at" not in player.terminal.before


@pytest.mark.parametrize("key", ["\r", ""], ids=["on Enter", "unasked"])
def test_a_star_won_in_a_browser_brings_part_2(aoc, site, play, key):
    aoc.day(SUMS, year=2030, text=None)
    aoc.set_clock(Puzzle(2030, 1).opens + 7200)
    player = play("play")
    player.sees("Part 1 · 2:00:", "s sends 10")
    site.elf.stars[2030, 1] = 1
    player.presses(key, "won elsewhere", "Now multiply", "part 2   10", "s sends 24")
    assert site.posts == []


MOVABLE_CLOCKS = """
    import os, time
    def moved(clock): return lambda: clock() + 3600 * os.path.getsize(os.environ["HOURS"])
    time.time, time.monotonic = moved(time.time), moved(time.monotonic)
"""


@pytest.mark.parametrize("sign_of_life", ["key", "save"])
def test_the_site_is_left_alone_until_the_player_is_back(aoc, site, play, sign_of_life):
    hours = aoc.write(aoc.home / "hours")
    aoc.write(aoc.packages / "sitecustomize.py", MOVABLE_CLOCKS)
    aoc.day("def part1(text): return None", text=None)
    player = play(HOURS=str(hours))
    player.sees("? keys")
    asked = list(site.requests)
    for hour in range(1, 4):
        with hours.open("a") as file:
            file.write("h")
        player.sees(f"Part 1 · {hour}:")
    assert site.requests == asked

    site.elf.stars[2019, 1] = 1
    if sign_of_life == "key":
        player.presses("?")
    else:
        aoc.day("def part1(text): return None  # yet", text=None)
    player.sees("Part 1 was won elsewhere")


@pytest.mark.parametrize("table", ['part1 = "one(text)"', 'command = "python3 {file}"'])
def test_other_kinds_of_solver(aoc, site, play, table):
    code = f"{PART1}\none = part1\nif __name__ == '__main__': print('Part 1:', one(open(0).read()))"
    aoc.script(code, settings=f'[[solvers]]\nfiles = "{{year}}/day{{day}}.py"\n{table}')
    player = play()
    player.sees("s sends 10")
    player.presses("s", "is won", "Now multiply")
    assert site.posts == [(1, "10")]


def test_choosing_another_example(aoc, site, play):
    site.prose = "For example:</p><pre><code>8\n1</code></pre><p>That is <code>9</code>. Or try:"
    aoc.set_clock(Puzzle(2030, 1).opens + 60)
    player = play("play")
    player.sees("? keys")
    player.presses("e", "8 / 1", "2 / 5", "1) 7   2) 9", "Input a, answer 7")
    player.presses("2", "Input a, answer 9")
    player.presses("\r", "Run at", "? keys")
    assert page_examples(aoc, 2030) == [{"input": "8\n1\n", "part1": 9}]
    player.presses("e", "Input a")
    player.presses("-", "Run at", "? keys")
    assert "[[example]]" not in (aoc.folder / "days/y2030/day01.page.toml").read_text()


def test_reading_the_input_the_browser_and_stopping_a_run(aoc, site, play):
    site.elf.text = "a\x1b[2Jb\nc\n"
    aoc.day("def part1(text):\n    print('hello', input('name? '))\n    while True: pass", text=None)
    browser = aoc.write("browser", "#!/bin/sh\necho $1 > opened")
    browser.chmod(0o755)
    player = play(BROWSER=str(browser))
    player.sees("name? ")
    player.presses("sq\n", "hello sq")
    player.presses("\x03", "Stopped", "? keys")
    player.presses("i", "2 lines, 8 characters", r"a\x1b[2Jb", "? keys")
    player.presses("r", "Add the weights up.", "? keys")
    player.presses("o", "Opened")
    assert eventually((aoc.folder / "opened").read_text) == "https://adventofcode.com/2019/day/1\n"


def test_the_won_part_runs_last_and_holds_no_key_up(aoc, site, play):
    site.elf.stars[2019, 1] = 1
    aoc.day(
        "import time\ndef part1(text): time.sleep(100 * (len(text) > 3)); return 7\npart2 = lambda t: 24", text=None
    )
    aoc.write("days/y2019/day01.page.toml", "# From part 1\n# From part 2")
    player = play()
    player.sees("Now multiply", "s sends 24")
    player.presses("s", "All won")
    assert site.posts == [(2, "24")]


def test_the_error_of_the_won_part_is_shown(aoc, site, play):
    site.elf.stars[2019, 1] = 1
    aoc.day("def part1(text): return 1 // 0\npart2 = lambda t: 24", text=None)
    aoc.write("days/y2019/day01.page.toml", "# From part 1\n# From part 2")
    play().sees("part 2   24", "1 // 0", "Summary", "s sends 24")


def test_a_debugger_in_the_won_part_gets_the_keys(aoc, site, play):
    site.elf.stars[2019, 1] = 1
    aoc.day("def part1(text):\n    breakpoint()\n    return 10\npart2 = lambda t: 24", text=None)
    aoc.write("days/y2019/day01.page.toml", "# From part 1\n# From part 2")
    player = play()
    player.sees("part 2   24", "\x1b[?2004l", "(Pdb) ")
    player.presses("s\n", "(Pdb) ")
    player.presses("c\n", "part 1   10", "s sends 24")
    assert site.posts == []


def test_with_no_token_it_says_where_the_input_goes_and_runs_it_once_pasted(aoc, site, play):
    (aoc.aocd / "token").unlink()
    aoc.day(text=None)
    player = play()
    player.sees("Paste your input into inputs/2019/01.txt", "aoc login", "? keys")
    aoc.write("inputs/2019/01.txt", "5\n7\n")
    player.sees("part 2   35", "? keys")
    player.presses("s", "not logged in")
    assert site.requests == ["GET /2019/day/1"]


def test_it_needs_a_terminal(aoc):
    done = aoc("play 2019 1")
    assert done.code == 2 and "needs a terminal" in done.err and not list(aoc.folder.iterdir())


def test_a_plugins_report_shows_the_runs(aoc, site, play):
    code = """
        from framework import Report, hookimpl
        class Brief(Report):
            def result(self, result): print("brief", result.input.kind, result.parts[-1].answer)
        @hookimpl
        def aoc_run_options(parser): parser.add_argument("--brief", action="store_true")
        @hookimpl
        def aoc_report(args): return Brief() if args.brief else None
    """
    aoc.install("brief", code)
    aoc.day(text=None)
    player = play("play 2019 1 --brief")
    player.sees("brief account 10", "s sends 10")
    player.presses("s", "Right!", "brief account 24", "brief account 10")
    assert site.posts == [(1, "10")]


NOISY = """
    def part1(text):
        for n in range(2000): print("real" if len(text) > 3 else "small", n)
        return sum(map(int, text.split())) + (len(text) == 3)
"""


def test_the_summary_ends_a_noisy_run_and_m_mutes_only_the_real_input(aoc, play):
    aoc.day(NOISY, text=None)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '''2\n5'''\npart1 = 7")
    player = play()
    player.sees("real 1999", "examples do not pass · s sends 10")
    summary = [" ".join(line.split()) for line in player.screen.splitlines()[-4:-1]]
    assert summary == ["Summary", "example 1 part 1 8 ✘ expected 7", "real input part 1 10 ? unverified"]
    player.presses("m", "muted")
    player.presses("\r", "small 1999", "Summary")
    assert "real 0" not in player.terminal.before
    player.sees("muted")
    player.presses("m", "s sends 10 · ? keys")
    player.presses("\r", "real 1999")


def test_the_summary_also_follows_what_the_won_part_prints(aoc, site, play):
    aoc.day(NOISY + "    def part2(text): return 10 if len(text) == 3 else 24", text=None)
    assert aoc("submit 2019 1 --answer 10").code == 0
    player = play()
    player.sees("Summary", "real 1999", "Summary", "s sends 24")
    rows = [line.split()[:5] for line in player.screen.splitlines()[-3:-1]]
    assert rows == [["real", "input", "part", "2", "24"], ["real", "input", "part", "1", "10"]]


def test_x_stops_a_slow_real_input_and_runs_the_examples_alone_until_it_is_pressed_again(aoc, site, play):
    aoc.day(f"import time\n{PART1} + (len(text) > 3 and (print('busy') or time.sleep(600)))", text=None)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '2 5'\npart1 = 7")
    player = play()
    player.sees("busy")
    player.presses("x", "Summary", "examples pass · examples only")
    player.presses("s", "Nothing was sent")
    aoc.day(PART1, text=None)
    player.sees("Summary", "examples only")
    assert "real input" not in player.terminal.before
    player.presses("x", "real input", "s sends 10")
    assert site.posts == []


def test_a_day_that_asks_late_in_a_run_gets_its_line_with_an_x_in_it(aoc, play):
    aoc.day("import time\ndef part1(t): return 7 if len(t) == 3 else time.sleep(1.5) or input('word? ')", text=None)
    player = play()
    player.sees("word? ")
    for key in "xmz\x7f\r":
        time.sleep(0.2)
        player.presses(key)
    player.sees("s sends xm ")


def test_a_sends_a_typed_answer_through_the_checks_and_w_explains(aoc, site, play):
    aoc.day(PART1, text=None)
    player = play()
    player.sees("s sends 10")
    player.presses("a", "Answer to part 1")
    player.presses("5\x1b", "s sends 10")
    player.presses("a", "Answer to part 1")
    player.presses("\x1b[200~15\n\x1b[201~", "15")  # a paste presses no Enter
    player.presses("\x7f2", "2")
    assert site.posts == []
    player.presses("\r", "12 is too high", "Press w", "cooldown")
    player.presses("w", "Refused by the site (the answer is less than 12)", "cooldown")
    player.presses("a", "Answer to part 1")
    player.presses("13\r", "13 cannot be right")
    player.presses("a", "Answer to part 1")
    player.presses("oc\r", "Send oc? y/n")  # `aoc`, typed into the wrong terminal
    player.presses("n", "Nothing was sent")
    shorten_cooldown(aoc, 0)
    player.presses("a", "Answer to part 1")
    player.presses("10\r", "Part 1 of 2019 day 1 is won")
    assert site.posts == [(1, "12"), (1, "10")]


def test_a_typed_answer_can_be_edited(aoc, site, play):
    aoc.day(PART1, text=None)
    player = play()
    player.sees("s sends 10")
    player.presses("a", "Answer to part 1")
    ctrl_u, ctrl_w, ctrl_o, left, ctrl_a = "\x15", "\x17", "\x0f", "\x1b[D", "\x01"
    player.presses(f"99{ctrl_u}7 88{ctrl_w}\x7f{ctrl_o}0{left}5{ctrl_a}1\r", "too high")
    assert site.posts == [(1, "1750")]


def test_neither_pasted_lines_nor_keys_after_esc_reach_the_site(aoc, site, play):
    aoc.day(PART1, text=None)
    player = play("play 2019 1 --solver default")  # which must not stand in the way of a typed answer
    player.sees("s sends 10")
    player.presses("a", "Answer to part 1")
    player.presses("15\r16\r", "15 16")
    player.presses("\x1b77", "s sends 10")
    player.presses("a", "Answer to part 1")
    player.presses("10", "10")
    player.presses("\n", "is won")
    assert site.posts == [(1, "10")]


def test_with_no_token_it_shows_the_puzzle_and_starts_the_day(aoc, play):
    (aoc.aocd / "token").unlink()
    aoc.set_clock(Puzzle(2030, 1).opens + 60)
    play("play 2030 1").sees("Add the weights up.", "2030 day 1: Sleigh Sums", "examples do not pass")


def test_with_no_token_and_no_site_it_still_runs(aoc, site, play):
    (aoc.aocd / "token").unlink()
    site.faults["GET /2019/day/1"] = answer_page("Down for maintenance.")
    play().sees("The puzzle's text was not fetched.", "2019 day 1    input:", "? keys")
