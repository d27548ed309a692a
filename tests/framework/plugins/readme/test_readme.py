import shutil
from xml.etree import ElementTree

import pytest
from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

START, END = "<!-- aoc readme: start -->", "<!-- aoc readme: end -->"


def text(aoc):
    return (aoc.folder / "README.md").read_text(encoding="utf-8")


def rendered(aoc):
    return BeautifulSoup(MarkdownIt("commonmark").enable("table").render(text(aoc)), "html.parser")


def cells(aoc):
    return [[cell.text for cell in row.find_all(["th", "td"])] for row in rendered(aoc).find_all("tr")]


def test_stars_titles_links_times_and_a_chart(aoc, site):
    aoc.day()
    aoc.write("days/y2019/day01_fast.py", "def part1(text): return 10")
    aoc.script("open(0).read(); print(987654, 2)", "my (old)/2019/2.py", 'scripts = ["my (old)/{year}/{day}.py"]')
    aoc.write("inputs/2019/02.txt", "tinsel")
    aoc("record --all")
    aoc("bench --all --all-solvers --budget 0 --save main")
    assert aoc("readme --check").code == 1 and not (aoc.folder / "README.md").exists()
    assert aoc("readme").out == "Wrote README.md, benchmarks/chart-2019.svg.\n"
    page, (head, first, fast, second, total) = rendered(aoc), cells(aoc)
    assert page.h2.text == "2019: 4 of 50 stars"
    assert head == ["Day", "Title", "Stars", "Solver", "Parse", "Part 1", "Part 2", "Total"]
    assert first[:4] == ["1", "Sleigh Sums", "★★", "day01.py"] and all(cell.endswith("s") for cell in first[4:])
    assert fast[3] == "day01_fast.py" and fast[-1].endswith("(part 1 only)")
    assert second[4:7] == ["-"] * 3 and second[7].endswith("s") and total[0] == "Total"
    links = [link["href"] for link in page.find_all("a")]
    assert links[-2:] == ["https://adventofcode.com/2019/day/2", "my%20%28old%29/2019/2.py"]
    assert len(ElementTree.parse(aoc.folder / page.img["src"]).findall("{*}rect")) == 2
    assert not any(secret in text(aoc) for secret in ("987654", "tinsel", str(aoc.folder))) and site.requests == []

    assert aoc("readme --check", PYTHONIOENCODING="ascii").code == 0
    aoc.write("benchmarks/chart-2019.svg", "<svg/>")
    assert aoc("readme --check").out.startswith("Out of date: benchmarks/chart-2019.svg.")
    assert "without --check" in aoc("readme --check --no-timings").out
    aoc("readme --no-timings")
    assert len(cells(aoc)[0]) == 4 and not (aoc.folder / "benchmarks/chart-2019.svg").exists()
    assert aoc("readme --check").code == 0


def test_what_the_site_said_stays_text_and_is_kept_with_no_account(aoc, site):
    aoc.log_in()
    aoc.day(text=None)
    site.title = f"<b>a</b> | *b* `c` [d](e) &amp; \\ ---> {END} www.example.com"
    site.elf.stars[2019, 1] = site.elf.stars[2018, 1] = 1
    aoc("fetch 2019 1")
    aoc("fetch 2018 1")
    aoc("readme")
    assert cells(aoc)[1:] == [["1", site.title, "★", "day01.py"]] and "elf" not in text(aoc)
    assert rendered(aoc).text.strip().startswith("2019: 1 of 50 stars")
    shutil.rmtree(aoc.aocd)
    assert aoc("readme --check").code == 0
    aoc.day(day=2)
    assert aoc("readme --check").code == 1


def test_titles_are_fetched_only_when_asked_and_need_no_token(aoc, site):
    aoc.day("def part1(text): return 1")
    assert "--fetch" in aoc("readme").err and site.requests == []
    aoc("readme --fetch")
    aoc("readme --fetch")
    assert cells(aoc)[1][1] == "Sleigh Sums" and site.requests == ["GET /2019/day/1"]


def test_the_last_star_comes_with_all_the_others(aoc):
    aoc.day(year=2025)
    parts = [(day, part) for day in range(1, 13) for part in (1, 2)][:-1]
    lines = [f'2025.{day:02}.{"a" * 16}.part{part} = "{"b" * 32}"' for day, part in parts]
    for kept, stars in [(lines, 24), (lines[1:], 22)]:
        aoc.write("answers.toml", "\n".join(["version = 1", *kept]))
        aoc("readme")
        assert rendered(aoc).h2.text == f"2025: {stars} of 24 stars"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"\ufeff{START}\r\n", f"{END}\r\n\r\ncafé  \r\nmixed\nends"),
        (f"```\n{START}\n{END}\n```\n\x0c\u2028\n<div>\n{START}\n", f"{END}"),
    ],
)
def test_every_other_byte_is_kept(aoc, before, after):
    aoc.day()
    conflict = "<<<<<<< HEAD\nold\n=======\nolder\n>>>>>>> other\n".replace("\n", "\r\n" if "\r" in before else "\n")
    path = aoc.write("README.md", f"{before}{conflict}{after}".encode())
    aoc("readme")
    data = path.read_bytes()
    assert data.startswith(before.encode()) and data.endswith(after.encode()) and b"older" not in data
    assert (b"|\r\n" in data) == ("\r" in before) and aoc("readme --check").code == 0


def test_a_first_section_goes_at_the_end_of_the_file_as_it_is_named(aoc):
    aoc.day()
    path = aoc.write("Readme.md", "# Mine")
    aoc("readme")
    assert (
        path.read_text(encoding="utf-8").startswith(f"# Mine\n\n{START}\n") and len(list(aoc.folder.glob("*.md"))) == 1
    )


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (f"{START}\nmine\n".encode(), "must have the line"),
        (f"{END}\nmine\n{START}\n".encode(), "must have the line"),
        (f"<<<<<<< HEAD\n{START}\n=======\n>>>>>>> other\n{END}\n".encode(), "merge conflict"),
        (b"```\nopen", "code block"),
        ("# Mine".encode("utf-16"), "save it as UTF-8"),
    ],
)
def test_a_file_that_might_be_harmed_is_left_alone(aoc, data, cause):
    aoc.day()
    path = aoc.write("README.md", data)
    done = aoc("readme")
    assert done.code == 1 and cause in done.err and path.read_bytes() == data
