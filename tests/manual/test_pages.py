"""The README, each page of "Getting started" and each guide show what a reader who follows them gets."""

import random
import shutil

import pytest

from framework.puzzle import Puzzle
from tests.manual.reader import Command, Reader, matches, steps_of
from tests.support.standin import ELF
from tests.support.user import CHECKOUT, SUMS

WEIGHTS = "12\n7\n30\n101\n"
EXAMPLE = '[[example]]\ninput = "2\\n5"\npart1 = 7\npart2 = 10\n'
CTRL_C = "\x03"


@pytest.fixture
def read(aoc, site):
    """Open a page. By the end of the test, each of its steps must have been taken."""
    site.elf.text, site.elf.answers = WEIGHTS, ("150", "254520")
    readers = []

    def open_page(page):
        readers.append(Reader(aoc, page))
        return readers[-1]

    yield open_page
    assert [reader.steps for reader in readers] == [[]]


@pytest.fixture
def first_day(aoc):
    aoc.day(SUMS, text=WEIGHTS)
    aoc.write("days/y2019/day01.toml", EXAMPLE)


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_every_page_for_a_newcomer_has_a_test():
    pages = [*CHECKOUT.glob("docs/getting-started/*.md"), *CHECKOUT.glob("docs/guides/*.md")]
    with open(__file__, encoding="utf-8") as this_file:
        tests = this_file.read()
    assert pages and [page for page in pages if f'read("{page.relative_to(CHECKOUT)}")' not in tests] == []


@pytest.mark.parametrize("page", sorted(CHECKOUT.glob("docs/guides/*.md")), ids=lambda page: page.stem)
def test_a_guide_opens_with_a_command_and_its_output(page):
    text = page.read_text(encoding="utf-8")
    first_lines = [line for line in text.splitlines() if line and not line.startswith("#")]
    first_step = steps_of(text)[0]
    assert first_lines[0] == "```console" and isinstance(first_step, Command) and first_step.output


def test_only_times_and_spacing_may_differ():
    shown = "2021 day 4\n  part 1   7095   47.0 µs  ✔\n  part 2   1950   1.2 ms  ✔\n"
    assert matches("2021 day 4\npart 1 7095 3 ms ✔\n...\n", shown)
    assert not matches("2021 day 4\npart 1 7096 3 ms ✔\n...\n", shown)
    assert not matches("2021 day 4\npart 1 7095 3 ms ✔\n", shown)


def test_the_readme(aoc, read):
    shutil.copytree(CHECKOUT / "days", aoc.folder / "days")  # as in a clone
    read("README.md").follow()
    assert aoc.json("run 2019 1 --input -", stdin=WEIGHTS).answers == ["150", "101"]


def test_installing(read):
    read("docs/getting-started/installing.md").follow()


def test_a_first_day(read, site):
    read("docs/getting-started/first-day.md").follow()
    assert site.requests == []


def test_bringing_solutions(aoc, site, read):
    page = read("docs/getting-started/existing-solutions.md")
    start = 'weights = [int(line) for line in open("input.txt")]\n'
    scripts = {
        "2020/day01": 'print(f"The load weighs {sum(weights)} kg")\nprint("The heaviest is", max(weights))\n',
        "2021/day01": 'print("Part 1:", sum(weights))\nprint("Part 2:", max(weights))\n',
        "2021/day02": "print(min(weights))\nprint(len(weights))\n",
    }
    for folder, code in scripts.items():
        aoc.write(f"{folder}/main.py", start + code)
        aoc.write(f"{folder}/input.txt", WEIGHTS)
    page.follow(until="aoc fetch")

    aoc.folder = aoc.home / "functions"
    for day in (1, 2):
        code = """\
            import math
            def p1(data): return sum(map(int, data))
            def p2(data): return math.prod(map(int, data))
        """
        aoc.write(f"2021/day{day:02}.py", code)
        site.elf.stars[2021, day] = 2
    aoc.log_in()
    page.follow()


def test_logging_in(aoc, site, read):
    def paste_token(terminal):
        terminal.wait_for("hidden")
        terminal.press(f"{ELF}\n")

    page = read("docs/getting-started/logging-in.md")
    aoc.day(SUMS, text=None)
    site.elf.stars[2019, 1] = 1
    page.step(paste_token)
    page.follow(until="aoc fetch")
    site.elf.stars[2019, 1] = 2
    page.follow()


def test_a_nights_play(aoc, site, read):
    def win_part_1(terminal):
        terminal.wait_for(r"\? keys")
        page.step()
        terminal.wait_for("s sends 150")
        terminal.look()
        terminal.press("s")
        terminal.wait_for("Part Two", "expected 150", r"\? keys")  # a key during a run would be dropped
        terminal.press("q")

    page = read("docs/guides/play.md")
    aoc.log_in()
    aoc.set_clock(Puzzle(2030, 1).opens - 1)
    page.step(win_part_1)
    aoc.day(SUMS, year=2030, text=None)
    page.follow()
    assert site.posts == [(1, "150"), (2, "254520")]


ROOTS = """\
    from math import isqrt


    def part1(text):
        total = 0
        for line in text.splitlines():
            distance, weight = map(int, line.split(","))
            total += isqrt(distance) * weight
        return total
"""
LONG_LOOP = """\
    def part1(text):
        total = 0
        for step in range(10**12):
            total += step % 7
        return total
"""
CHATTY = """\
    def part1(text):
        weights = [int(line) for line in text.splitlines()]
        for weight in weights:
            print("weight is", weight)
        return sum(weights[1:])
"""


def test_a_wrong_or_slow_day(aoc, site, read):
    def wait_for_the_estimate(terminal):
        terminal.wait_for(r"left +[\d,]+/s")
        terminal.look()
        terminal.press(CTRL_C)

    def wait_for_the_summary(terminal):
        terminal.wait_for("Watching")
        terminal.press(CTRL_C)

    page = read("docs/guides/wrong-or-slow.md")
    page.volatile.insert(0, r"day02.py:\d +step = [\d,]+ of 10\^12 +about [\d.]+ \w+ left +[\d,]+/s")
    aoc.log_in()
    site.elf.inputs[2019, 1] = "40,5\n23,7\n-77,5\n21,2\n"
    day = aoc.day(ROOTS, text=None)
    aoc.write("days/y2019/day01.toml", '[[example]]\ninput = "16,2\\n9,1"\npart1 = 11\n')
    page.follow(until="aoc why")

    edit(day, "        total +=", "        if distance < 0:\n            distance = 0\n        total +=")
    assert "too low" in aoc("submit").text
    page.step()

    aoc.day(LONG_LOOP, day=2, text=None)
    page.step(wait_for_the_estimate)

    aoc.day(CHATTY, day=3, text=None)
    aoc.write("days/y2019/day03.toml", '[[example]]\ninput = "2\\n5"\npart1 = 7\n')
    page.step(wait_for_the_summary)


YEAR = {
    "01.py": """\
        import sys

        numbers = [int(line) for line in sys.stdin]
        print(len(numbers))
        print(max(numbers))
    """,
    "02.py": """\
        import sys


        def count_new(places):
            seen = list()
            for place in places:
                if place not in seen:
                    seen.append(place)
            return len(seen)


        places = [int(line) for line in sys.stdin]
        print(count_new(places))
        print(min(places))
    """,
    "03.py": """\
        import sys


        def scramble(number):
            for _ in range(500):
                number = number * 48271 % 2147483647
            return number % 100


        results = [scramble(int(line)) for line in sys.stdin]
        print(sum(results))
        print(max(results))
    """,
}


@pytest.mark.skipif(not shutil.which("pypy3"), reason="pypy3 is not installed")
def test_tuning_a_year(aoc, read):
    page = read("docs/guides/tuning.md")
    comparison = r"(?m:^(?:2024 day \d|3 days) .*(?:noise|faster|slower|same).*)"  # its verdict depends on the machine
    page.volatile.insert(0, comparison)
    for step in page.steps:
        if step.line.startswith("aoc bench"):
            step.line += " --budget 0.01"  # the fewest samples are enough here
    aoc.write("aoc.toml", 'scripts = ["{year}/{day}.py"]')
    numbers = random.Random(1).choices(range(1000, 100_000), k=4000)
    for name, code in YEAR.items():
        aoc.write(f"2024/{name}", code)
        aoc.write(f"inputs/2024/{name.replace('.py', '.txt')}", "\n".join(map(str, numbers)))
    assert aoc("record 2024").code == 0
    for words in ("init -q", "add aoc.toml 2024", "-c user.name=test -c user.email=test@example.com commit -qm Solve"):
        assert aoc.run(["git", *words.split()]).code == 0
    page.follow(until="aoc bench 2024 2")

    copy = shutil.copy(aoc.folder / "2024/02.py", aoc.folder / "2024/02_set.py")
    edit(copy, "list()", "set()")
    edit(copy, "append", "add")
    page.follow(until="aoc bench 2024 --against")

    day = aoc.folder / "2024/03.py"
    day.write_text("#!/usr/bin/env pypy3\n" + day.read_text())
    page.follow()


def test_pytest(aoc, read, first_day):
    aoc.env["COLUMNS"] = "80"
    page = read("docs/guides/pytest.md")
    page.volatile.append("={3,}")
    page.follow()


def test_an_editor(read, first_day):
    read("docs/guides/editor.md").follow()


def test_checking_every_push(aoc, read, first_day):
    page = read("docs/guides/ci.md")
    page.follow(until="aoc run 2019 1")
    edit(aoc.folder / "days/y2019/day01.py", "sum(weights)", "sum(weights) + 1")
    page.step()
    aoc.day(SUMS, text=WEIGHTS)
    page.follow()
    assert aoc("readme --check").code == 0


def test_publishing(read, first_day):
    read("docs/guides/publishing.md").follow()


def test_a_plugin(read):
    page = read("docs/guides/plugin.md")
    page.steps.insert(2, page.steps.pop(0))  # the page opens with what its first two files lead to
    page.follow()


def test_the_reference_of_commands(aoc):
    page = Reader(aoc, "docs/reference/commands.md")
    assert page.steps
    page.follow()
