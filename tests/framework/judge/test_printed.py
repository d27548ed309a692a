import pytest
from hypothesis import given
from hypothesis import strategies as st

from framework.judge import printed
from framework.judge.claims import UNLABELLED, Unclear
from framework.judge.transcript import Transcript

HI = "#..#.###\n#..#..#.\n####..#.\n#..#..#.\n#..#..#.\n#..#.###"


def answers(text, finished=True, known=None, sole=None):
    transcript = Transcript()
    for byte in text.encode():  # however the pipe happens to cut it
        transcript.add(bytes([byte]))
    return printed.answers(transcript.output(finished), finished, known or {}, sole)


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
        "Part 1 is 12.\nPart 2: 'AB'",
        "Part 1: np.int64(12)\nPart 2: np.str_('AB')",
        "Part 1: 12, Part 2: AB",
        "Part 1: 3 * 4 == 12\nPart 2: AB",
        "Part 1: 12 | Part 2: AB",
        "p1=12 p2='AB'",
        "p1=4\n12\nAB",
        "p1=4\nPart 1: 12\nPart 2: AB",
        "Part 1\nAnswer: 12\n\nPart 2\nworking\nAnswer: AB",
        "--- Part 1 ---\nstep 5\nPart 1: 12\nPart 2: AB",
        "Solution for problem 1: 12, took 0.0031 seconds\nproblem 2: AB (in 3 ms)",
        "Part 1 [Test]: 7\nPart 1 [Real]: 12\nexample part 2: 9\nPart 2: AB",
        "Example:\nPart 1: 7\nPart 2: 9\nInput:\nPart 1: 12\nPart 2: AB",
        "\n/copies/test-0/1/input.txt:\n12\nAB",
        "--- Day 4: Giant Squid ---\n12\nAB\nExecuted in 0.0012 seconds",
        "First part: 12\nSecond star: AB",
        "1: 12\n2: AB",
        "Self-tests:\nall is well\nPart 1: 12\nPart 2 (example 1):\n9\nPart 2: AB",
        "2019 4 Test One:\n7\nPart One:\n12\nTest Two:\n9\nPart Two:\nAB - 3 ms",
        "Answer: 12\nAnswer: AB",
        "🎄 2021 day 4 part one: 12\n🎄 2021 day 4 part two: AB",
        "".join(f"step {n}\n" for n in range(500)).join(["", "Part 1: 12\n", "Part 2: AB\n", ""]),
    ],
)
def test_the_usual_spellings(text):
    assert answers(text) == {1: "12", 2: "AB"}


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("-5", {UNLABELLED: "-5"}),
        ("12 34", {1: "12", 2: "34"}),
        ("2021 4", {1: "2021", 2: "4"}),
        ("a -> 1\nb -> 2\n12\n34", {1: "12", 2: "34"}),
        ("2019 • 4 • Part One:\n12 - 1.5 ms\n2019 • 4 • Part Two:\n34 - 2 s", {1: "12", 2: "34"}),
        ("Read 99 rows\nPart 1 - alone:\nHouses: 12\nPart 2 - together:\nHouses: 34", {1: "12", 2: "34"}),
        ("Part 1: 4,6,3,5\nPart 2: 2=-1=0", {1: "4,6,3,5", 2: "2=-1=0"}),
        ("Part 1: 1_234_567\nPart 2: 01029498", {1: "1234567", 2: "01029498"}),
        ("Part 1: there are 12 ways\nPart 2 checksum = 34", {1: "12", 2: "34"}),
        (f"12\n{HI}", {1: "12", 2: HI}),
        (f"12\n{HI.replace('#', '@')}", {1: "12", 2: HI}),
        (f"Part 2:\n{HI.replace('#', '⬜').replace('.', '⬛')}", {2: HI}),
        (f"Part 1: 12\n{HI}", {1: "12", 2: HI}),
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
        "12 34 56",
        "Part 2:\n####\n#..#\n#.@#\n####",
        "Example:\nPart 1:\n7\nPart 2:\n9",
        "5\nthen\n12\n34",
        "Part 1\nReading 99 rows",
        "Read 1000 lines\nThe sum is 12",
        "Part 1: inf",
        "Part 1: nan",
        "Part 1: 12.5",
        "Part 1: 12.0000000000000000001",
        "Part 1: [12]",
        "Part 1: <Grid object at 0x7f00>",
        "Part 1: True",
        "Part 1: (3+4j)",
        "p1=4\n12",
        "p1=4\np1=5",
        "p1=4\np2=5\n12",
        "1: 5\n2: 6\n3: 7",
        "12\n#.#\n.#.",
        "Part 1 [test]: 7",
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
    [only] = answers(text).values()
    assert isinstance(only, Unclear)


def test_a_sentence_counts_where_it_holds_the_known_answer():
    assert answers("busy\nPart 1: the total is 12", known={1: "12"}) == {1: "12"}
    assert answers("Read 9 rows\nSum: 12\nProduct: 34", known={1: "12", 2: "34"}) == {1: "12", 2: "34"}
    assert isinstance(answers("Sum: 12\nProduct: 35", known={1: "12", 2: "34"})[UNLABELLED], Unclear)


@pytest.mark.parametrize("text", ["34", "a -> 1\n34", "The product is 34", "Part 1: 12\nPart 2: 34"])
def test_the_script_of_one_part(text):
    assert answers(text, sole=2) == {2: "34"}


@pytest.mark.parametrize("text", ["12\n34", "Part 1: 34"])
def test_what_may_be_the_other_parts(text):
    assert isinstance(answers(text, sole=2)[2], Unclear)


def test_a_label_is_found_in_any_amount_of_output():
    transcript, noise = Transcript(), b"a line of noise\n" * 4096
    for piece in [b"Part 1: 12\n", *[noise] * 60, b"Part 2:\n34\n"]:
        transcript.add(piece)
    output = transcript.output(True)
    assert printed.answers(output, True, {}) == {1: "12", 2: "34"} and len(output.text) < 2.1 * 2**20


def test_of_an_unfinished_script_only_whole_labelled_lines_count():
    assert answers("Part 1: 12\nPart 2: 3", finished=False) == {1: "12"}
    assert answers("12\n", finished=False) == {}


PIECES = ["Part 1", "part two", "p1=", ":", " ", "\n", "12", "-3", "AB", "None", "Answer", "#.#", "test", "0.5 ms", ","]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.booleans(), st.sampled_from([None, 1, 2]))
def test_any_output_gives_a_refusal_or_values_that_it_holds(text, finished, sole):
    for part, answer in answers(text, finished, {1: "12"}, sole).items():
        assert part in ((sole,) if sole else (UNLABELLED, 1, 2))
        assert not isinstance(answer, str) or all(row.strip() in text for row in answer.split("\n"))


@pytest.mark.parametrize(
    "placeholder", ["solution is missing", "result unknown", "The answer is Pending.", "not done, see day 3"]
)
@pytest.mark.parametrize("first", ["40", "there are 40 ways"])
@pytest.mark.parametrize("between", [" ", "\n"])
def test_a_placeholder_in_words_is_no_answer(first, between, placeholder):
    assert isinstance(answers(f"Part 1: {first}\nPart 2:{between}{placeholder}")[2], Unclear)


@pytest.mark.parametrize(
    ("said", "meant"),
    [("answer is 40", "40"), ("result is CMZ", "CMZ"), ("answer: abc", "abc"), ("answer is None", None)],
)
def test_an_announced_value_is_still_read(said, meant):
    assert answers(f"Part 1: {said}") == {1: meant}
