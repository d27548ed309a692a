import pytest

from framework.errors import AocError
from framework.judge.printed import Printed


def answers(text, finished=True):
    printed = Printed()
    for byte in text.encode():  # however the pipe happens to cut it
        printed.add(bytes([byte]))
    return printed.answers(finished)


@pytest.mark.parametrize(
    "text",
    [
        "12\nAB\n",
        "\n 12 \r\n\r\nAB",
        "Part 1: 12\nPart 2: AB",
        "loading\npart two = AB\nPART ONE: 12\nbye",
        "part1 12\npart_2=AB",
        "Part A: 12\nPart B: AB",
        "Part I: 12\nPart II: AB",
        "P1: 12\np2 -> AB",
        "answer_a: 12\nanswer_b: AB",
        "Answer 1: 12\nSolution part 2: AB",
        "The answer to part 1 is 12\nPart 2 answer: AB",
        "Day 4, part 1 - 12\n[Part 2] => AB",
        "Part 1:\n12\n--- Part 2 ---\nAB",
        "Part 1: 12 (0.3 ms)\nPart 1 took 3s\nPart 1: 0.003s\nPart 2: AB\nPart 2 done",
        "Part 1: \x1b[1m12\x1b[0m\n50%\rPart 2: AB",
        "Part 1: 12.0\nPart 1: 12.0\nPart 2: AB",
    ],
)
def test_the_usual_spellings(text):
    assert answers(text) == {1: "12", 2: "AB"}


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("-5", {1: "-5"}),
        ("part 1 -5", {1: "-5"}),
        ("Part 2: 3,4", {2: "3,4"}),
        ("Part 1: 0\nPart 2: None", {1: "0", 2: None}),
        ("Part 1: 1\nPart 2:\n #.\n.#\nbye", {1: "1", 2: " #.\n.#"}),
    ],
)
def test_other_clear_outputs(text, read):
    assert answers(text) == read


@pytest.mark.parametrize(
    "text",
    [
        "",
        "1\n2\n3",
        "12 34",
        "the total is 12",
        "loading...\n12",
        "12\n0.3s",
        "12\n0.00123",
        "(12,34)",
        "Part 1: 7\nPart 1: 12",
        "Part 1: the total is 12",
        "Part 1:\n7\n12",
        "Part 12: 5",
        "#.\n.#",
        "Part 1: 1.2345678901234567e+20",
        "1" * 20_000,
    ],
)
def test_answers_are_never_guessed(text):
    with pytest.raises(AocError):
        answers(text)


def test_of_an_unfinished_script_only_whole_labelled_lines_count():
    assert answers("Part 1: 12\nPart 2: 3", finished=False) == {1: "12"}
    assert answers("12\n", finished=False) == {}
