import hashlib
import hmac
import re
from pathlib import Path

import pytest

from framework import AocError
from framework.plugins.record.answers_file import load
from tests.support.standin import DEAD, GNOME
from tests.support.user import SUMS

VERSION_1 = (Path(__file__).parent / "answers-version-1.toml").read_text()
BROKEN = SUMS.replace("math.prod(weights)", "987654")
LETTERS = ["#..#.###.", "#..#..#..", "####..#..", "#..#..#..", "#..#..#..", "#..#.###."]


def lines(aoc):
    return re.findall(r"(?m)^20.*", (aoc.folder / "answers.toml").read_text())


def script(aoc, code):
    aoc.write("inputs/2019/01.txt", "1\n2\n3\n4\n")
    aoc.script(f"open(0).read()\n{code}")


def recorded(aoc, first, second):
    script(aoc, f"print('Part 1:', {first!r}); print('Part 2:', {second!r})")
    assert aoc("record --all").code == 0


def test_with_no_account_it_records_what_solvers_give_and_runs_are_judged_by_it(aoc, site):
    aoc.day()
    assert aoc("run --all --strict").code == 1
    done = aoc("record --all")
    assert done.code == 0 and "2 new" in done.out and "may be wrong" in done.out
    assert aoc("run --all --strict").code == 0
    aoc.day(BROKEN)
    done = aoc.json("run --all")
    assert (done.code, done.statuses) == (1, ["correct", "wrong"]) and "answers.toml" in done.each("note")[1]
    assert aoc.json("bench --all --budget 0").statuses == ["correct", "wrong"]
    assert "1 failed, 1 passed" in aoc.python("-m", "pytest", "--aoc-inputs").out
    assert site.requests == []


def test_version_1_opens_and_is_what_is_written(aoc):
    aoc.day()
    aoc.day(day=2, text="1\n" * 200)
    aoc("record --all")
    assert lines(aoc) == re.findall(r"(?m)^20.*", VERSION_1)
    aoc.write("answers.toml", ("\ufeff" + VERSION_1.replace("\n", "\r\n")).encode())
    aoc.write("inputs/2019/01.txt", "\ufeff1 \r\n2\r\n3\r\n4\r\n\r\n".encode())
    assert aoc.json("run --all").statuses == ["correct"] * 4


def test_the_hashes_are_those_of_the_manual():
    short = hashlib.scrypt(b"1\n2\n3\n4", salt=b"aoc 2019 1", n=4096, r=8, p=1, dklen=32)
    long = hmac.digest(b"aoc 2019 2", b"\n".join([b"1"] * 200), "sha256")
    for day, key, answer in [("01", short, b"1\n10"), ("02", long, b"1\n200")]:
        digest, seal = (hmac.digest(key, text, "sha256").hex() for text in (b"input", answer))
        assert f'2019.{day}.{digest[:16]}.part1 = "{seal[:32]}"' in VERSION_1


def test_an_account_gives_its_earned_answers_and_no_open_part(aoc, site):
    aoc.log_in()
    aoc.day("def part1(text): return 5\ndef part2(text): return 6")
    site.elf.stars[2019, 1] = 1
    done = aoc("record 2019 1")
    assert done.code == 0 and len(lines(aoc)) == 1
    assert "part 2: it has no star yet. Send it with `aoc submit 2019 1`" in done.out
    assert "elf" not in (aoc.folder / "answers.toml").read_text() and "came from your solvers" not in done.out
    site.elf.stars[2019, 1] = 2  # in a browser
    aoc("record 2019 1")
    (aoc.aocd / "token").unlink()
    aoc.day()
    assert aoc.json("run 2019 1").statuses == ["correct", "correct"] and site.posts == []


def test_a_dead_token_is_no_reason_to_trust_the_solvers(aoc):
    aoc.log_in(DEAD)
    aoc.day()
    done = aoc("record --all")
    assert done.code == 1 and "refused the session token" in done.out and not (aoc.folder / "answers.toml").exists()


def test_a_differing_answer_is_replaced_only_when_asked(aoc):
    aoc.day()
    aoc("record --all")
    before = lines(aoc)
    aoc.day(BROKEN)
    done = aoc("record --all")
    assert done.code == 1 and "--replace" in done.out and lines(aoc) == before
    assert "1 replaced" in aoc("record --all --replace").out and aoc("run --all --strict").code == 0


def test_one_file_holds_several_peoples_inputs(aoc, site):
    aoc.log_in()
    aoc.write(aoc.aocd / "tokens.json", f'{{"gnome": "{GNOME}"}}')
    aoc.day(text=None)
    for player in site.players.values():
        player.stars[2019, 1] = 2
    aoc("record --all --all-users")
    assert len(lines(aoc)) == 4 and lines(aoc) == sorted(lines(aoc))
    assert aoc.json("run 2019 1 --input -", stdin="5\n6\n").statuses == ["correct"] * 2
    assert aoc.json("run 2019 1 --input -", stdin="5\n7\n").statuses == ["unverified"] * 2


def test_what_fails_disagrees_or_has_no_input_is_not_recorded(aoc):
    aoc.day()
    aoc.write("days/y2019/day01_other.py", BROKEN)
    aoc.day("def part1(text): raise KeyError", day=2)
    aoc.day(day=3, text=None)
    done = aoc("record --all --all-solvers")
    assert done.code == 1 and len(lines(aoc)) == 1
    assert all(why in done.out for why in ("disagree", "solver failed", "has no input"))


def test_the_site_outranks_the_record_which_never_blocks_a_submission(aoc, site):
    aoc.day("def part1(text): return 99")
    aoc("record --all")
    aoc.log_in()
    aoc.day()
    done = aoc("submit 2019 1")
    assert done.code == 0 and "in place of another answer" in done.err
    assert aoc("submit 2019 1 --answer 25").code == 1 and len(lines(aoc)) == 1
    won = lines(aoc)
    aoc.day("def part1(text): return 10\ndef part2(text): return 25")
    (aoc.aocd / "token").unlink()
    aoc("record --all")
    assert lines(aoc)[0] == won[0]
    aoc.log_in()
    assert aoc.json("run --all").statuses == ["correct", "wrong"]  # which the site has refused
    aoc.cached(2019, 1, "1\n2\n3\n4\n", 10, 24)
    aoc.day()
    assert aoc.json("run --all").statuses == ["correct", "correct"]


def test_a_submission_makes_no_file_and_survives_a_broken_one(aoc):
    aoc.log_in()
    aoc.day()
    assert aoc("submit 2019 1").code == 0 and not (aoc.folder / "answers.toml").exists()
    aoc.write("answers.toml", f"<<<<<<< HEAD\n{VERSION_1}")
    done = aoc("submit 2019 1")
    assert done.code == 0 and "was not updated" in done.err


def test_a_record_settles_what_a_known_answer_would(aoc):
    cases = {
        "print(1234)": ["1234", None],
        "print(56)": [None, "56"],
        "print('Part 1: 1,234'); print('Part 2: 56.0')": ["1234", "56"],
        "print('We saw', 2 * 617, 'fish'); print('and', 7 * 8, 'crabs')": ["1234", "56"],
    }
    for day in range(1, len(cases) + 1):
        aoc.write(f"inputs/2019/{day:02}.txt", "1\n")
        aoc.script("input(); print(1234, 56)", f"2019/day{day}.py")
    assert aoc("record --all").code == 0
    for day, code in enumerate(cases, 1):
        aoc.script(f"input()\n{code}", f"2019/day{day}.py")
    done = aoc.json("run --all")
    answers = [answer for pair in cases.values() for answer in pair]
    assert done.answers == answers and done.statuses == ["correct" if each else "unsolved" for each in answers]


def test_a_record_settles_an_answer_in_doubt(aoc):
    recorded(aoc, 1234, 56)
    aoc.script("print('Part 1:', 2 * 617); print('Part 2: 57')")  # its input is typed into the code
    assert aoc.json("run --all").statuses == ["correct", "error"]


def test_a_picture_is_the_same_however_it_is_drawn(aoc):
    shape, letters = "#.#\n.#.", "\n".join(LETTERS)
    aoc.day(f"def solve(text): return {shape!r}, 'HI'")
    aoc("record --all")
    aoc.day(f"def solve(text): return {shape.replace('#', '█').replace('.', ' ')!r}, {letters!r}")
    assert aoc.json("run --all").statuses == ["correct", "correct"]
    aoc.day("def solve(text): return '#.#\\n##.', 'HO'")
    assert aoc.json("run --all").statuses == ["wrong", "wrong"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"<<<<<<< HEAD\n{VERSION_1}=======\n>>>>>>> other\n", "merge conflict"),
        (VERSION_1 + VERSION_1.splitlines()[-1], "one line for each input and part"),
        (VERSION_1.replace("version = 1", "version = 2"), "newer aoc"),
        (VERSION_1.replace("part2", "part3"), "part3 is damaged"),
        (VERSION_1.replace("version = 1", ""), "version = 1"),
    ],
    ids=range(5),
)
def test_what_is_wrong_with_a_file_is_named(tmp_path, text, cause):
    (tmp_path / "answers.toml").write_text(text)
    with pytest.raises(AocError, match=cause):
        load(tmp_path)


def test_a_file_that_cannot_be_read_is_kept(aoc):
    aoc.day()
    text = VERSION_1.replace("part2", "part3")
    path = aoc.write("answers.toml", text)
    for done in (aoc("run --all"), aoc("record --all --replace")):
        assert done.code == 1 and "part3" in done.err
    assert path.read_text() == text


def test_the_owners_own_file_of_that_name_is_left_alone(aoc):
    aoc.day()
    path = aoc.write("answers.toml", "[2019]\nday1 = 10")
    assert aoc.json("run --all").statuses == ["unverified"] * 2
    assert "Rename that file" in aoc("record --all").err and path.read_text() == "[2019]\nday1 = 10"


def test_records_at_once_lose_nothing(aoc):
    aoc.write(aoc.packages / "sitecustomize.py", "import os, time\nos.fsync = lambda fd: time.sleep(0.3)")
    for day in (1, 2, 3):
        aoc.day(day=day)
    for process in [aoc.start(f"record 2019 {day}") for day in (1, 2, 3)]:
        process.communicate()
    assert len(lines(aoc)) == 6


def test_a_day_with_no_input_is_told_once_where_to_save_one(aoc):
    aoc.day(text=None)
    done = aoc("record 2019 1")
    assert done.code == 1 and "Not recorded: 2019 day 1: it has no input." in done.out
    assert done.text.count("inputs/2019/01.txt") == 1 and done.text.count("`aoc login`") == 1
    aoc.write("inputs/2019/01.txt", "1\n2\n")
    assert aoc("record 2019 1").code == 0


@pytest.mark.parametrize("options", ["", " --input other.txt"])
def test_a_run_says_once_how_to_replace_a_record(aoc, options):
    aoc.day()
    aoc.write("other.txt", "5 6")
    aoc(f"record 2019 1{options}")
    aoc.day("def part1(text): return 1\ndef part2(text): return 2")
    command = f"record 2019 1{options} --replace"
    assert aoc(f"run 2019 1{options}").err.count("`aoc record 2019 1 --replace`") == 1
    assert (aoc(command).code, aoc(f"run 2019 1{options}").code) == (0, 0)


def test_a_run_does_not_offer_to_replace_the_record_of_an_accounts_input(aoc):
    aoc.day()
    aoc("record 2019 1")
    aoc.day("def part1(text): return 1")
    aoc.cached(2019, 1, "1\n2\n3\n4\n")
    done = aoc("run 2019 1")
    assert "not the answer in answers.toml" in done.out and "--replace" not in done.text
