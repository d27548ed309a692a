import re

import pexpect

from tests.support.user import screen


def test_the_text_report(aoc):
    aoc.day(text=None)
    aoc.cached(2019, 1, "2\n3\n", 5, 7)
    done = aoc("run 2019 1")
    lines = [re.sub(r"[\d.]+ [µm]s", "T", " ".join(line.split())) for line in done.out.splitlines()]
    assert lines == [
        "2019 day 1: Sleigh Sums input: github.elf.7 solver: default",
        "parse T",
        "part 1 5 T ✔",
        "part 2 6 T ✘ expected 7",
    ]
    assert done.code == 1
    assert aoc("run 2019 1", PYTHONIOENCODING="ascii").out.count(" us  ") == 2


def test_the_json_document(aoc):
    aoc.day(text=None)
    aoc.cached(2019, 1, "2\n3\n", 5)
    done = aoc.json("run 2019 1")
    [result] = done.results
    assert result.pop("parse_ns") > 0 and all(part.pop("ns") > 0 for part in result["parts"])
    assert [part.pop("offer") for part in result["parts"]] == [None, None]
    assert result == {
        "year": 2019,
        "day": 1,
        "title": "Sleigh Sums",
        "solver": "default",
        "origin": "workspace",
        "input": {"kind": "account", "name": "github.elf.7"},
        "note": None,
        "parts": [
            {"part": 1, "answer": "5", "expected": "5", "status": "correct", "error": None, "note": None},
            {"part": 2, "answer": "6", "expected": None, "status": "unverified", "error": None, "note": None},
        ],
    }
    assert "`aoc fetch 2019 1`" in done.err


def test_colour_is_for_terminals_that_want_it(aoc):
    assert "\x1b[32m✔" in aoc.terminal("run 2021 4").read()
    for plain in (aoc.terminal("run 2021", NO_COLOR="1").read(), aoc("run 2021 4").text):
        assert "✔" in plain and "\x1b" not in plain


def test_titles_answers_and_errors_stay_text(aoc):
    aoc.day('"""\\x1b[2Jtitle"""\ndef part1(t): return "\\x1b]0;x\\x07"\ndef part2(t): raise OSError("\\x9b1m")')
    out = aoc("run 2019 1").out
    assert "\\x1b[2Jtitle" in out and "\\x1b]0;x\\x07" in out and "\\x9b1m" in out
    assert all(line.isprintable() for line in out.split("\n"))


def test_a_slow_part_shows_its_time_and_leaves_no_trace(aoc):
    aoc.day("""
        import os, time
        def part1(text):
            while not os.path.exists("go"):
                time.sleep(0.01)
            print("half a line", end="")
            return 5
    """)
    terminal = aoc.terminal("run 2019 1 --part 1")
    terminal.expect(r"part 1   \d\.\d s")
    seen = terminal.before + terminal.after
    aoc.write("go")
    terminal.expect(pexpect.EOF)
    lines = screen(seen + terminal.before).split("\n")
    assert lines[0] == "half a line" and lines[1].startswith("2019 day 1") and lines[2].startswith("  part 1   5")
