import pytest
from aococr.resources import read_resource
from hypothesis import given
from hypothesis import strategies as st

from framework.judge.block_letters import read

FONTS = [dict(read_resource(fontsize=size)) for size in [(6, 4), (10, 6)]]


def picture(font, word, gap="."):
    return "\n".join(gap.join(map("".join, row)) for row in zip(*(font[letter] for letter in word)))


@pytest.mark.parametrize("font", FONTS)
@given(data=st.data())
def test_any_word_is_read_in_both_fonts(font, data):
    word = data.draw(st.text(sorted(font), min_size=1, max_size=8))
    drawn = picture(font, word)
    assert read(drawn) == word
    blocks = drawn.replace("#", "█").replace(".", " ")
    assert read("\n".join(["", *("  " + row.rstrip() for row in blocks.split("\n")), "   "])) == word


@pytest.mark.parametrize(
    "spoil", [lambda row: row + "..#", lambda row: "#." + row, lambda row: row[:9] + "#" + row[10:]]
)
def test_a_reading_must_account_for_every_pixel(spoil):
    drawn = "\n".join(map(spoil, picture(FONTS[0], "ABC").split("\n")))
    assert read(drawn) == drawn


@pytest.mark.parametrize("text", ["#.#\n.#.", "two\nlines", "..\n..", "#"])
def test_anything_else_stays_as_it_is(text):
    assert read(text) == text
