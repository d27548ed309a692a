import pytest
from hypothesis import given
from hypothesis import strategies as st

from days.y2021 import day04, day04_marking
from tests.support.bingo import render

SOLVERS = pytest.mark.parametrize("solver", [day04, day04_marking])
A, B = [[1, 2], [3, 4]], [[1, 2], [7, 9]]
GAME = "3,1,2,9\n\n1 2\n3 4\n\n1 2\n7 9"


def answers(solver, text):
    return solver.part1(solver.parse(text)), solver.part2(solver.parse(text))


@SOLVERS
@pytest.mark.parametrize(
    ("draws", "boards", "expected"),
    [
        pytest.param([1, 2], [A], (14, 14), id="a row"),
        pytest.param([2, 4], [A], (16, 16), id="a column"),
        pytest.param([1, 4, 3], [A], (6, 6), id="a diagonal is no win"),
        pytest.param([1, 2], [A, B], (14, 32), id="a tie goes by input order"),
        pytest.param([3, 4], [B, A, B], (12, 12), id="boards that never win are left out"),
        pytest.param([1, 1, 2, 1], [A], (14, 14), id="a repeated draw"),
        pytest.param([5, 0], [[[0, 5], [6, 7]]], (0, 0), id="a win on 0"),
        pytest.param([8, 5], [[[5]], [[8]]], (0, 0), id="one cell"),
        pytest.param([5], [[[5, 5], [6, 7]]], (65, 65), id="a number twice on a board"),
    ],
)
def test_the_rules(solver, draws, boards, expected):
    assert answers(solver, render(draws, boards)) == expected


@SOLVERS
def test_no_winner_is_an_error(solver):
    with pytest.raises(ValueError, match="no board wins"):
        answers(solver, render([1, 4], [A]))


@pytest.mark.parametrize(
    "text",
    [
        GAME,
        GAME.replace(" ", "\t").replace(",", " , "),
        GAME.replace("\n\n", "\n"),
        "\n \n" + GAME.replace("\n\n", "\n  \n\n") + "\n  ",
        GAME.replace("\n1", "\n001").replace("\n", "  \n"),
    ],
)
def test_layout_does_not_matter(text):
    assert answers(day04, text) == (6, 32)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (" \n", "empty"),
        ("1,2", "line 1: no board"),
        ("1,x\n\n1 2\n3 4", "line 1: 'x'"),
        ("1,,2\n\n1 2\n3 4", "line 1: ''"),
        ("1 2\n3 4", "line 1: '1 2'"),
        ("1,2\n\n1 2\n3", "line 4: a row of 1"),
        ("1,2\n\n1\n3 4", "line 3: a row of 1"),
        ("1,2\n\n1 2\n4 5 6\n7 8 9", "line 3: a row of 2 numbers, but a board is 3 wide"),
        ("1,2\n\n1 2 0\n3 4\n\n5 6\n7 8", "line 3: a row of 3"),
        ("1,2\n\n1 2\n3 4 0\n\n5 6\n7 8", "line 4: a row of 3"),
        ("1,2\n\n1 2\n3 4x", "line 4: '4x'"),
        ("1,2\n\n1 2\n3 -4", "line 4: '-4'"),
        ("1,2\n\n1 2\n3 1_0", "line 4: '1_0'"),
        ("1,2\n\n1 2\n\n3 4", "line 4: a blank line"),
        ("1,2\n\n1 2\n3 4\n\n5 6", "line 6: the last board"),
        ("1,2\n\n1 2\n3 4\n\n1 2 3\n4 5 6\n7 8 9", "line 6: a row of 3"),
        ("1,2\n\n1 2\n3 4\n5 6\n\n7 8", "line 6: a blank line"),
    ],
)
def test_a_bad_input_names_its_line(text, message):
    with pytest.raises(ValueError, match=message):
        day04.parse(text)


@st.composite
def games(draw):
    size, number = draw(st.integers(1, 4)), st.integers(0, 12)
    board = st.lists(st.lists(number, min_size=size, max_size=size), min_size=size, max_size=size)
    boards = draw(st.lists(board, min_size=1, max_size=6))
    draws = draw(st.lists(number, max_size=20)) + draw(st.sampled_from(boards))[0]  # so that one wins
    return render(draws, boards)


@given(games())
def test_the_solvers_agree(text):
    assert answers(day04, text) == answers(day04_marking, text)
