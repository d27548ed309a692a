import pytest
from hypothesis import given
from hypothesis import strategies as st

from framework.plugins.debug.differences import differences

GRID = ".....\n.12..\n...*.\n..3..\n....."


def found(example, real):
    return [" ".join(line.split()) for line in differences([example], real)]


@pytest.mark.parametrize(
    ("example", "real", "difference"),
    [
        ("1,2\n3,4", "5,6\n-7,5", "negative numbers line 2: -7,5"),
        ("1\n2", "3\n0", "the number 0 line 2: 0"),
        ("U 1\nD 2", "U 3\nD 17", "longer numbers line 2: D 17"),
        ("1\n2\n3", "4\n7\n5\n7", "repeated values line 4 repeats line 2: 7"),
        ("1 2 3", "4 5 4", "repeated values line 1 has 4 twice: 4 5 4"),
        ("a: 1\nb: 2", "a: 1\nb: 2\na: 3", "repeated values line 3 starts as line 1 does: a: 3"),
        (GRID, GRID.replace("*", "%"), "the characters '%' line 3: ...%."),
        (GRID, GRID.replace(".12..", "...12"), "digits at the end of a row line 2: ...12"),
        (GRID, GRID.replace("\n", ".\n") + ".", "a grid that is not square line 1 begins 5 rows of 6: ......"),
        ("1,2\n3,4", "5,6\n7,8,9", "another shape of line line 2: 7,8,9"),
        ("abc", "abc\ncab", "more than one line line 2: cab"),
        ("1\n2", "1\n\n2", "more blocks of lines line 3 begins block 2: 2"),
        ("1\n2\n3\n4\n5", "1\n2\n4\n3\n5", "lines out of order line 4: 3"),
        ("on 1\non 1\nno 2", "on 1\n" * 9 + "noo 1", "the words noo line 10: noo 1"),
    ],
)
def test_a_difference_has_one_instance_and_its_line(example, real, difference):
    assert found(example, real) == [difference]


@pytest.mark.parametrize(
    ("example", "real"),
    [
        ("30\n11\n25", "\n".join(str(10 + 37 * n % 90) for n in range(90))),
        ("2-4,6-8", "1-3,5-9"),
        ("1 2 3 4", "9 8 7 6 5 4 3 2 1"),
        ("Game 1: 7\nGame 2: 2", "\n".join(f"Game {n}: 5" for n in range(1, 101))),
    ],
)
def test_that_the_input_is_bigger_is_no_news(example, real):
    assert found(example, real) == []


@given(st.text("ab1209-, .#\n", max_size=200), st.text("abX1209-, .#\n", max_size=200))
def test_a_text_differs_in_no_way_from_itself_whatever_other_examples_there_are(other, text):
    assert differences([other, text], text) == []
    assert all(" line " in each for each in differences([other], text))
