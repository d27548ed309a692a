import json

import pytest

from tests.support import bingo
from tests.support.standin import DEAD, ELF, GNOME

ECHO = "def part1(text): return ascii(text)"
SAVED = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "more newlines": lambda text: (text + "\n\n").encode(),
}


@pytest.mark.parametrize("save", SAVED.values(), ids=SAVED)
def test_files_as_users_save_them(aoc, site, save):
    aoc.day(ECHO, text=None)
    text, seen = "\n  é \n\nb \n", ["'\\n  \\xe9 \\n\\nb '", None]
    aoc.write("in.txt", save(text))
    assert aoc.json("run 2019 1 --input in.txt").answers == seen
    assert aoc.json("run 2019 1 --input -", stdin=save(text)).answers == seen
    aoc.write("days/y2019/day01.toml", save(f"[[example]]\ninput = '''\n{text}'''\n"))
    assert aoc.json("run 2019 1 --example").answers == seen
    aoc.write(aoc.aocd / "token", save(f"{ELF}  \n"))
    assert aoc.json("run 2019 1").results[0]["input"] == {"kind": "account", "name": "github.elf.7"}


@pytest.mark.parametrize("data", [b"caf\xe9", b"1\x002", "12".encode("utf-16-le")])
def test_what_is_not_text_is_refused(aoc, data):
    aoc.write("in.txt", data)
    done = aoc.json("run 2021 4 --input in.txt")
    assert (done.code, done.statuses, done.error) == (1, ["error"] * 2, "in.txt is not plain text: save it as UTF-8.")


def test_too_much_input_is_refused(aoc):
    with open(aoc.folder / "big", "wb") as file:
        file.truncate(2**40)
    assert "64 MiB" in aoc.json("run 2021 4 --input big").error
    assert "64 MiB" in aoc.json("run 2021 4 --input -", stdin=b"1" * (2**26 + 1)).error


@pytest.mark.parametrize("name", ["absent.txt", "."])
def test_a_file_that_cannot_be_read(aoc, name):
    assert aoc.json("run 2021 4 --input", name).error.startswith(f"Cannot read {name}")


def test_the_first_source_that_applies_wins(aoc):
    def source(*more):
        return aoc.json("run 2021 4", *more).results[0]["input"]

    done = aoc("run 2021 4")
    assert "input: example 1" in done.out and "aoc login" in done.err
    aoc.cached(2021, 4, bingo.game())
    assert source() == {"kind": "account", "name": "github.elf.7"}
    aoc.write("aoc.toml")
    aoc.write("inputs/2021/04.txt", bingo.game(seed=2))
    assert source() == {"kind": "file", "name": "inputs/2021/04.txt"}
    assert source("--example") == {"kind": "example", "name": "example 1"}
    assert source("--user", "default")["kind"] == "account"


def test_known_answers_judge_only_the_same_text(aoc):
    aoc.day(text=None)
    aoc.cached(2019, 1, "2\n3\n", 5, 99)
    assert aoc.json("run 2019 1 --input -", stdin="2\r\n3").statuses == ["correct", "wrong"]
    assert aoc.json("run 2019 1 --input -", stdin="3\n2").statuses == ["unverified"] * 2


def test_a_dead_token_never_falls_back_to_the_example(aoc):
    done = aoc.json("run 2021 4", AOC_SESSION=DEAD)
    assert (done.code, done.answers) == (1, [None, None])
    assert "expired" in done.error and "AOC_SESSION" in done.error


def test_a_bad_token_file_matters_only_where_it_is_needed(aoc):
    aoc.write(aoc.aocd / "token", "¿qué?")
    assert aoc.json("run 2021 4 --input -", stdin=bingo.game()).code == 0
    assert "does not hold a session token" in aoc.json("run 2021 4").error


def test_an_empty_token_file_is_no_token(aoc):
    aoc.write(aoc.aocd / "token", "\n")
    assert aoc.json("run 2021 4").statuses == ["correct"] * 2


def test_an_empty_workspace_input_is_named(aoc):
    aoc.day(text="")
    assert aoc.json("run 2019 1").error.startswith("inputs/2019/01.txt is empty")


def test_all_users_covers_the_default_account_and_a_dead_token_fails_alone(aoc, site):
    aoc.day()
    aoc.log_in()
    aoc.write(aoc.aocd / "tokens.json", json.dumps({"old": DEAD, "work": GNOME, "me": ELF}))
    for player in site.players.values():
        player.stars[2019, 1] = 2
    done = aoc.json("run 2019 1 --all-users")
    assert [result["input"]["name"] for result in done.results] == ["github.elf.7", "old", "github.gnome.8"]
    assert done.statuses == ["correct", "correct", "error", "error", "correct", "correct"]
    assert "aoc login --user old" in done.error
    assert aoc.json("run 2019 1 --user work").answers == ["11", "30"]


@pytest.mark.parametrize("text", ["2\n3", "2  \n3\t\n \n", "2 \r\n3\r\n"])
def test_a_workspace_input_that_differs_in_trailing_space_is_the_accounts(aoc, text):
    aoc.day(text=text.encode())
    aoc.cached(2019, 1, "2 \n3\n", 5, 99)
    assert aoc.json("run 2019 1").statuses == ["correct", "wrong"]


@pytest.mark.parametrize("text", ["20\n", "20\n3"])
def test_one_that_is_cut_short_is_an_error(aoc, text):
    aoc.day(text=text)
    aoc.cached(2019, 1, "20\n30\n")
    done = aoc.json("run 2019 1")
    assert done.answers == [None, None] and "inputs/2019/01.txt is the input of github.elf.7 cut short" in done.error


def test_any_other_runs_and_the_report_says_whose_it_is_not(aoc):
    aoc.day(text="7\n")
    aoc.cached(2019, 1, "2\n3\n", 5, 6)
    done = aoc("run 2019 1")
    assert done.code == 0 and "it is not the input of github.elf.7" in done.out and "no answer is known" not in done.err
    assert "delete it to use your account's input" in aoc.json("run 2019 1").results[0]["note"]


@pytest.mark.parametrize("line", ["run 2019 1", "run 2019 1 --input inputs/2019/01.txt"])
@pytest.mark.parametrize(
    "reply",
    [
        "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n",
        "Please don't repeatedly request this endpoint before it unlocks!\n",
        "\n<!DOCTYPE html>\n<html></html>\n",
    ],
)
def test_a_reply_of_the_site_is_no_input(aoc, line, reply):
    aoc.day(text=reply)
    done = aoc(line)
    assert done.code == 1 and "01.txt holds no input" in done.out


def test_the_heading_names_an_empty_file(aoc):
    aoc.day(text="")
    assert "input: inputs/2019/01.txt " in aoc("run 2019 1").out
