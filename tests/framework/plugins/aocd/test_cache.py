"""Our reading of aocd's cache, held to the real aocd in both directions."""

import shutil

import pytest

from tests.support import bingo
from tests.support.standin import DEAD, ELF

PUZZLE = "from aocd.models import Puzzle; p = Puzzle(2019, 1); "


def test_we_read_what_aocd_writes(aoc, site):
    aoc.env["AOC_SESSION"] = ELF
    aoc.day("def part1(text): return sum(map(int, text.split()))\ndef part2(text): return 99", text=None)
    site.elf.stars[2019, 1] = 1
    assert aoc.python("-c", PUZZLE + "p.input_data; p.answer_a; p.answer_b = 50").code == 0
    site.requests.clear()
    done = aoc.json("run 2019 1")
    assert (done.statuses, done.each("note")[1]) == (["correct", "wrong"], "the site said that 50 is too high")
    assert "Part Two" in aoc("read 2019 1").out and site.requests == []


def test_aocd_reads_what_we_write(aoc, site):
    aoc("login", stdin=ELF)
    site.elf.stars[2019, 1] = 1
    aoc("fetch 2019 1")
    aoc("submit 2019 1 --answer 50")
    site.requests.clear()
    done = aoc.python("-c", PUZZLE + "print(p.input_data.split(), p.answer_a, p.title); p._submit(60, 2)")
    assert done.out.startswith("['1', '2', '3', '4'] 10 Sleigh Sums\naocd will not submit") and site.requests == []


def test_a_cached_run_needs_no_live_token_no_writing_and_no_network_library(aoc, site):
    aoc.cached(2021, 4, bingo.game())
    aoc.log_in(DEAD)
    shutil.rmtree(aoc.aocd / "aoc-framework")
    aoc.write(aoc.aocd / "aoc-framework", "a file in the way stops even root from writing here")
    done = aoc.json("run 2021 4", PYTHONPROFILEIMPORTTIME="1")
    imported = {line.rpartition("|")[2].strip() for line in done.err.splitlines()}
    assert done.code == 0 and site.requests == [] and "pluggy" in imported
    assert not imported & {"aocd", "urllib3", "http.client", "ssl", "bs4", "selectolax", "rich"}


@pytest.mark.parametrize(
    ("name", "damage"),
    [
        ("github.elf.7/2019_01_input.txt", b""),
        ("github.elf.7/2019_01_input.txt", b"\0\0\0"),
        ("github.elf.7/2019_01_input.txt", b"<!DOCTYPE html>\n<html>"),
        ("token2id.json", b'{"e1f'),
        ("token2id.json", b"[]"),
    ],
)
def test_a_damaged_cache_heals(aoc, name, damage):
    aoc.day(text=None)
    aoc.cached(2019, 1, "1\n2\n3\n4\n")
    aoc.write(aoc.aocd / name, damage)
    assert aoc.json("run 2019 1").answers == ["10", "24"]
    assert (aoc.aocd / name).read_bytes() != damage


def test_an_empty_answer_file_is_no_answer(aoc, site):
    aoc.day(text=None)
    aoc.cached(2019, 1, site.elf.text, "", 24)
    site.elf.stars[2019, 1] = 2
    assert aoc.json("run 2019 1").statuses == ["unverified", "correct"]
    aoc("fetch 2019 1")
    assert aoc.json("run 2019 1").statuses == ["correct", "correct"]
