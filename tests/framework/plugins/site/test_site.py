import json
import re
import urllib.request
import zipfile

import pytest
from bs4 import BeautifulSoup

from framework import Puzzle
from framework.plugins.record.answers_file import key_of
from tests.support import bingo
from tests.support.standin import ELF, GNOME
from tests.support.user import CHECKOUT, SUMS

GAME = bingo.game(5)


def published(folder):
    """All the text of a site, with its archive unpacked."""
    with zipfile.ZipFile(folder / "static/python.zip") as archive:
        texts = [name.encode() + archive.read(name) for name in archive.namelist()]
    return b"\n".join(texts + [path.read_bytes() for path in folder.rglob("*") if path.is_file()]).decode(
        errors="ignore"
    )


def test_only_code_and_own_examples_go_in(aoc, site):
    aoc.log_in()
    site.elf.stars[2019, 1], site.elf.answers, site.example = 1, ("987654",), "pasted\nexample"
    aoc.day(text="987654\n")
    aoc("fetch 2019 1")
    toml = "[[example]]\ninput='marked-as-page'\nsource='page'\n[[example]]\ninput='''pasted\nexample'''\n"
    aoc.write("days/y2019/day01.toml", toml + "[[example]]\ninput='my-own'  # a remark")
    for name in ("days/y2019/notes.txt", "days/.hidden.py", "top.py"):
        aoc.write(name, "'stays-home'")
    aoc.write("days/grid.py", "'a-helper'")
    aoc("bench 2019 1 --budget 0 --save t")
    done = aoc("site out --timings t")
    assert done.out.split("\n")[1:4] == ["  days/grid.py", "  days/y2019/day01.py", "  days/y2019/day01.toml"]
    text = published(aoc.folder / "out")
    assert all(public in text for public in ("my-own", "a-helper", 'class="chart"'))
    private = [
        "marked-as-page",
        "pasted\\nexample",
        "a remark",
        "stays-home",
        "987654",
        "github.elf",
        ELF,
        str(aoc.home.parent),
    ]
    assert [each for each in private if each in text] == []


def test_a_pasted_token_or_input_stops_the_build(aoc):
    floors = "(()))(()((" * 50
    leaks = [
        ("days/token.py", f"TOKEN = '{ELF}'", "a session token"),
        ("days/joined.py", f"TOKEN = ('{GNOME[:64]}'\n    '{GNOME[64:]}')", "a session token"),
        ("days/indented.py", f"DATA = '''{GAME}'''".replace("\n", "\r\n    "), "your input for 2021 day 4"),
        ("days/escaped.py", f"DATA = {GAME!r}", "your input for 2021 day 4"),
        ("days/lines.py", f"DATA = {GAME.splitlines()[2:]}", "your input for 2021 day 4"),
        ("days/brackets.py", f"DATA = '{floors}'", "your input for 2015 day 1"),
        ("days/y2019/day01.toml", f"[[example]]\ninput = '''\n{GAME}'''", "your input for 2021 day 4"),
        ("days/y2019/day01.py", "KEY = 'abcdefg'", "your input for 2019 day 1"),
    ]
    aoc.cached(2021, 4, GAME)
    aoc.cached(2019, 1, "abcdefg\n")
    aoc.cached(2015, 1, floors)
    aoc.write(aoc.aocd / "tokens.json", json.dumps({"work": GNOME}))
    for name, text, _ in leaks:
        aoc.write(name, text)
    aoc.day(day=2, text=None)
    done = aoc("site out", *(f"--allow={name}" for name, _, _ in leaks))
    assert [name for name, _, what in leaks if f"{name} holds {what}" not in done.err] == []
    assert done.code == 1 and "day02.py" not in done.err and not (aoc.folder / "out").exists()


def test_a_token_in_a_comment_of_an_examples_file_stops_the_build(aoc):
    aoc.log_in()
    aoc.day(text=None)
    aoc.write("days/y2019/day01.toml", f"# {ELF}")
    assert "day01.toml holds a session token" in aoc("site out --allow days/y2019/day01.toml").err


def test_what_may_be_a_coincidence_stops_it_unless_allowed(aoc, site):
    aoc.cached(2019, 1, "1\n", 987654)
    site.elf.stars[2019, 1], site.elf.answers = 1, ("987654",)
    site.prose = "The reindeer have been weighing the parcels all night long, " * 3
    aoc("read 2019 1")
    aoc.day(text=None)
    remarks = ["gives 987654", "by github.elf.7", f"see {aoc.home}/notes", site.prose]
    names = [f"days/y2019/day01_v{number}.py" for number in range(len(remarks))]
    for name, remark in zip(names, remarks):
        aoc.write(name, f"{SUMS}    # {remark}")
    err = aoc("site out").err
    assert [name for name in names if f"{name} holds" not in err] == []
    assert aoc("site out", *(f"--allow={name}" for name in names)).code == 0


def test_a_year_may_be_a_link(aoc):
    aoc.cached(2019, 1, "1\n", 987654)
    day = aoc.write(aoc.home / "elsewhere/day01.py", "# gives 987654")
    (aoc.folder / "days").mkdir()
    (aoc.folder / "days/y2019").symlink_to(day.parent)
    assert "days/y2019/day01.py holds your answer" in aoc("site out").err
    assert "Built 1 day" in aoc("site out --allow days/y2019/day01.py").out


def test_the_chart_says_what_each_time_is_of(aoc):
    def record(day, given, **steps):
        timings = {
            step: dict.fromkeys(["median", "min", "low", "high", "samples"], ms * 10**6) for step, ms in steps.items()
        }
        texts = dict.fromkeys(["digest", "machine", "python", "date"], "x")
        return {"year": 2019, "day": day, "solver": "default", "input": given, "timings": timings} | texts

    records = [
        *(record(1, "input", part1=ms, part2=ms) for ms in (9, 1)),
        record(1, "example 1", part1=7),
        record(2, "example 1", parse=1, part1=2),
        record(2, "example 2", parse=1, part2=4),
        record(3, "input", part2=3),
        record(4, "example 1", part1=4),
        record(5, "input", part1=5) | {"together": True},
        record(25, "input", part1=6),
    ]
    aoc.write("benchmarks/t.json", json.dumps({"version": 1, "records": records}))
    for day in (1, 2, 3, 4, 6, 25):
        aoc.day(day=day, text=None)
    aoc.day("def solve(text): return 1, 2", day=5, text=None)
    aoc("site out --timings t")
    rows = BeautifulSoup((aoc.folder / "out/index.html").read_text(), "html.parser").select(".chart tr")
    assert [" ".join(row.text.split()) for row in rows] == [
        "2019 day 1 2.00 ms",
        "2019 day 2 2 examples 8.00 ms",
        "2019 day 3 part 2 only 3.00 ms",
        "2019 day 4 example, part 1 only 4.00 ms",
        "2019 day 5 5.00 ms",
        "2019 day 25 6.00 ms",
    ]


def test_a_folder_that_is_not_ours_is_refused(aoc):
    path = aoc.write("out/index.html", "mine")
    done = aoc("site out")
    assert (done.code, list(path.parent.iterdir())) == (1, [path]) and "out is not empty" in done.err


def test_a_rebuild_removes_only_its_own_stale_files(aoc):
    aoc.day()
    gone = aoc.day(year=2020)
    aoc("site out")
    gone.unlink()
    mine = [aoc.write("out/CNAME"), aoc.write("outside")]
    manifest = json.loads((aoc.folder / "out/.aoc-site.json").read_text())
    aoc.write("out/.aoc-site.json", json.dumps({"files": [*manifest["files"], "../outside", str(mine[1])]}))
    assert aoc("site out").code == 0
    assert not (aoc.folder / "out/2020").exists() and all(path.exists() for path in mine)


def test_outside_a_workspace_it_builds_the_shipped_days_and_serves_them_on_loopback(aoc):
    with aoc.start("site out --serve --port 0") as process:
        url = next(found[0] for line in process.stdout if (found := re.search(r"http://127.0.0.1:\d+/", line)))
        page = urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url + "2021/4/").read()
        process.terminate()
    assert b"Giant Squid" in page and b"https://cdn.jsdelivr.net/pyodide/v" in page
    assert 'href="2021/4/"' in (aoc.folder / "out/index.html").read_text()
    assert len(list(aoc.folder.glob("out/20*/*/index.html"))) == 8
    assert str(CHECKOUT) not in published(aoc.folder / "out")


@pytest.mark.parametrize("has_repository", [True, False])
def test_what_git_ignores_or_encrypts_is_left_out_unless_allowed(aoc, has_repository):
    if has_repository:
        aoc.run(["git", "init"])
    aoc.day("import settings", text=None)
    code = ["days/config.py", "settings.py", "days/y2019/day02.py", "days/y2019/pictures/day01.py"]
    for name in code:
        aoc.write(name, "'stays-home'")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = 'stays-home'")
    hidden = [*code, "days/y2019/day01.toml"]
    ignored, encrypted = (hidden[::2], hidden[1::2]) if has_repository else (hidden[1::2], hidden[::2])
    aoc.write(".gitignore", "\n".join(ignored))
    aoc.write(".gitattributes", "".join(f"{name} filter=git-crypt\n" for name in encrypted))
    (aoc.folder / "days/link.py").symlink_to("config.py")
    done = aoc("site out")
    assert sorted(re.findall(r"(\S+), because git", done.out)) == sorted([*hidden, "days/link.py"])
    assert "needs settings.py" in done.out and "Built 1 day" in done.out
    assert "stays-home" not in published(aoc.folder / "out")
    done = aoc("site out", *(f"--allow={name}" for name in hidden))
    assert "Left out" not in done.out and "Built 2 days" in done.out and "stays-home" in published(aoc.folder / "out")


def test_a_day_that_git_tracks_goes_in_despite_a_rule(aoc):
    aoc.day(text=None)
    aoc.write(".gitignore", "days/")
    aoc.run(["git", "init"])
    assert "days/y2019/day01.py, because git ignores it" in aoc("site out").err
    aoc.run(["git", "add", "--force", "days/y2019/day01.py"])
    assert "git could not be asked" in aoc("site out", PATH="").err
    assert "Built 1 day" in aoc("site out").out


def test_a_recorded_answer_is_found_with_no_token(aoc):
    written = {"987654": "987_654", "-4,5,6": "-4,5,6.", "ab cd": "'ab cd'", "123456": "123457"}
    lines = ["version = 1"]
    for day, answer in enumerate(written, 1):
        key = key_of(Puzzle(2019, day), "1\n2\n3\n4")
        lines.append(f'2019.0{day}.{key.digest}.part1 = "{key.seal(1, answer)}"')
        aoc.day(f"# gives {written[answer]}", day)
    aoc.write("answers.toml", "\n".join(lines))
    found = re.findall(r"day0(\d).py holds your answer (.*) to 2019 day \1", aoc("site out").err)
    assert found == [("1", "987654"), ("2", "-4,5,6"), ("3", "ab cd")]
    assert aoc("site out", *(f"--allow=days/y2019/day0{day}.py" for day in (1, 2, 3))).code == 0


def test_a_workspaces_pages_are_not_replaced_from_outside_it(aoc):
    aoc.write("ws/days/y2019/day01.py", SUMS)
    aoc.write("other/days/y2020/day01.py", SUMS)
    assert aoc("site out", cwd="ws").code == 0
    before = published(aoc.folder / "ws/out")
    for done in (aoc("site ws/out"), aoc("site ws/new"), aoc("site ../ws/out", cwd="other")):
        assert done.code == 2 and str(aoc.folder / "ws") in done.err
    assert published(aoc.folder / "ws/out") == before and not (aoc.folder / "ws/new").exists()
