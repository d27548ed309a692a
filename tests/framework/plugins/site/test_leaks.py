import pytest

from framework import AocError
from framework.plugins.site.leaks import Secret, check
from tests.support import bingo
from tests.support.user import SUMS

GAME = bingo.game(5)
GRID = "".join(f"{number * 7919 % 4096:012b}\n" for number in range(40)).translate({48: ".", 49: "#"})
FLOORS = "(()))(()((" * 50
SPELLINGS = {
    "comments": lambda text: "".join(f"#{line}\n" for line in text.splitlines()),
    "comments after code": lambda text: "".join(f"pass  ##{line}\n" for line in text.splitlines()),
    "added": lambda text: "DATA = (" + "\n  + ".join(repr(text[at : at + 5]) for at in range(0, len(text), 5)) + ")",
    "appended": lambda text: "".join(f"data += b{line!r}  # it's more\n" for line in text.splitlines(keepends=True)),
    "bytes": lambda text: f"DATA = bytes({list(text.encode())})",
    "hexadecimal": lambda text: "DATA = [" + ",\n".join(map(hex, text.encode())) + "]",
    "escapes": lambda text: "DATA = '" + "".join(f"\\x{code:02x}" for code in text.encode()) + "'",
}


def test_an_input_is_found_however_it_is_spelt(aoc):
    aoc.day(text=None)
    leaks = []
    for day, text in enumerate([GAME, GRID, FLOORS, "abcdefg"], 1):
        aoc.cached(2019, day, text)
        for spelling, spell in SPELLINGS.items():
            name = f"days/y2019/{spelling}/day0{day}.py"
            aoc.write(name, spell(text))
            leaks.append(f"{name} holds your input for 2019 day {day}")
    done = aoc("site out")
    assert [leak for leak in leaks if leak not in done.err] == []
    assert done.code == 1 and not (aoc.folder / "out").exists()


def test_an_answer_is_found_wherever_it_is(aoc):
    written = {
        "days/y2019/day01.py": "1_234_567",
        "days/y2019/day01_hexadecimal.py": "0x12D687",
        "days/y2019/day01_commas.py": "'1,234,567'",
        "days/y2019/day02.py": "1234567",
        "days/y2019/test_day01.py": "4321",
        "days/y2019/test_day02.py": "4321",
        "days/tests/test_all.py": "4_321",
        "days/answers.py": "4321",
    }
    aoc.cached(2019, 1, "1\n", 1234567, 4321)
    for name, answer in written.items():
        aoc.write(name, f"def part1(text): assert text == {answer}")
    err = aoc("site out").err
    assert [name for name in written if f"{name} holds your answer" not in err] == []
    assert aoc("site out", *(f"--allow={name}" for name in written)).code == 0


def test_other_numbers_and_grids_are_no_leak(aoc):
    aoc.cached(2019, 1, GRID, 1234567, 4321)
    aoc.day(f"{SUMS}    LIMITS = 11_234_567, 0.4321, ['43', '21']\n    # {'.' * 200}\n    {'#' * 200}", text=None)
    aoc.day(f"{SUMS}    SIZE = 4321", day=2, text=None)
    assert aoc("site out").code == 0 and "11_234_567" in (aoc.folder / "out/2019/1/index.html").read_text()


def test_a_wrong_clock_hides_no_input(aoc):
    aoc.day(f"DATA = {GAME!r}", text=GAME)
    aoc.set_clock(1000)
    assert "holds your input" in aoc("site out").err


@pytest.mark.parametrize(
    "source",
    [
        "'1' + " * 50_000,
        "(" * 50_000,
        "[" + "49, " * 50_000,
        "9" * 50_000,
        "0x" + "f" * 50_000,
        "'''\0\\N{" + "x" * 50_000,
    ],
    ids=range(6),
)
def test_a_huge_or_broken_expression_is_read_to_its_end(source):
    with pytest.raises(AocError, match="holds it"):
        check({"days/big.py": f"{source}\nKEY = 'abc' + 'def'"}, [Secret("it", "abcdef")], set())
