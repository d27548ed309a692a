import pytest
from hypothesis import given
from hypothesis import strategies as st

from framework.plugins.debug.differences import differences

GRID = ".....\n.##..\n...#.\n..#..\n#...."


def found(example, real):
    return [" ".join(line.split()) for line in differences([example], real)]


@pytest.mark.parametrize(
    ("example", "real", "difference"),
    [
        ("1,2\n3,4", "5,6\n-7,5", "negative numbers line 2: -7,5"),
        ("1\n2", "3\n0", "the number 0 line 2: 0"),
        ("U 1\nD 2", "U 3\nD 17", "longer numbers line 2: D 17"),
        ("1\n2\n3\n4", "4\n7\n5\n7", "repeated values line 4 repeats line 2: 7"),
        ("1 2 3", "4 5 4", "repeated values line 1 has 4 twice: 4 5 4"),
        ("#." * 40, "#." * 40 + "%", "the characters '%' line 1: ..." + ".#" * 15 + ".%"),
        ("U 1\nD 2", "U 1\nL 2", "the letters 'L' line 2: L 2"),
        (GRID, GRID.replace("\n", ".\n") + ".", "a grid that is not square line 1 begins 5 rows of 6: ......"),
        ("1,2\n3,4", "5,6\n7,8,9", "another shape of line line 2: 7,8,9"),
        ("1", "1\n2", "more than one line line 2: 2"),
        ("1\n2\n3", "1\n\n2", "more blank lines line 2: (blank)"),
        ("on 1\nno 2", "on 1\nnoo 1", "the words noo line 2: noo 1"),
    ],
)
def test_a_difference_has_one_instance_and_its_line(example, real, difference):
    assert found(example, real) == [difference]


@pytest.mark.parametrize(
    ("example", "real"),
    [
        ("30\n11\n25", "\n".join(str(10 + 37 * n % 90) for n in range(90))),
        ("2-4,6-8", "1-3,5-9"),
        ("11 12 13", " ".join(map(str, range(10, 99)))),
        ("ab -> cd\ncd -> ef", "\n".join(f"{c}x -> y{c}" for c in "abcdefghijklmnopqrstuvwxyz")),
    ],
)
def test_that_the_input_is_bigger_is_no_news(example, real):
    assert found(example, real) == []


@given(st.text("ab1209-, .#\n", max_size=200), st.text("abX1209-, .#\n", max_size=200))
def test_a_text_differs_in_no_way_from_itself_whatever_other_examples_there_are(other, text):
    assert differences([other, text], text) == []
    assert all(" line " in each for each in differences([other], text))
