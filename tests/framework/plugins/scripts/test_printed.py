"""An answer is named, known or only offered."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from framework.execute.pool import Ending
from framework.judge.verdicts import judge
from framework.model import Day, Input, Task
from framework.plugins.scripts.follower import Transcript
from framework.plugins.scripts.printed import Output
from framework.plugins.scripts.script_reading import ScriptReading, visible_lines

HI = "#..#.###\n#..#..#.\n####..#.\n#..#..#.\n#..#..#.\n#..#.###"


def parts(text, known=(), sole=None, open_part=None, answers=None, stopped=None):
    """The judged parts of a script that reads its input and then prints this text."""
    solver = Day(2019, 1, "", settings={"files": "{day}.py"} | ({"answers": answers} if answers else {}))
    expected = {part: answer for part, answer in enumerate(known, 1) if answer}
    task = Task(solver, Input("account", "elf", "1", expected), (sole,) if sole else (1, 2), open_part=open_part)
    output = Output(visible_lines(text), task.parts, finished=not stopped)
    reading = ScriptReading(output, task, code=[], is_read=True)
    failure = Ending(stopped, is_late=True) if stopped else None
    return [judge(reading.part(number, failure), task.input) for number in task.parts]


def answers(text, **options):
    return [part.answer for part in parts(text, **options)]


@pytest.mark.parametrize(
    "text",
    [
        "Part 1: 12\nPart 2: AB",
        "loading\npart two: AB\nPART ONE:   12\nbye",
        "Part1:12\r\n  Part 2 : AB",
        "Part 1: 12 (0.3 ms)\nPart 1 took 3s\nPart 1: 0.003s\nPart 2: AB [cached]\nPart 2 done",
        "Part 1: 12 | 3 ms\nPart 2: AB | 4 ms",
        "Part 1: 12 | Part 2: AB",
        "Part 1: \x1b[1m12\x1b[0m\n50%\rPart 2: AB",
        "Part 1: 12.0\nPart 1: 12\nPart 2: 'AB'",
        "Part 1: np.int64(12)\nPart 2: AB.",
        "Part 1 [test]: 7\nPart 1: loaded 1000 lines\nPart 1: 12\nPart 2: AB",
    ],
)
def test_a_label_names_an_answer(text):
    assert answers(text) == ["12", "AB"]


@pytest.mark.parametrize(
    ("text", "options", "read"),
    [
        ("12\n34", {}, ["12", "34"]),
        (" -12 34.0 ", {}, ["-12", "34"]),
        ("Part 1: 4,6,3,5\nPart 2: 2=-1=0", {}, ["4,6,3,5", "2=-1=0"]),
        ("Part 1: 1_234_567\nPart 2: 01029498", {}, ["1234567", "01029498"]),
        ("Part 1: 0\nPart 2: None", {}, ["0", None]),
        (f"12\n{HI}", {}, ["12", "HI"]),
        (f"Part 1: 12\nPart 2:\n{HI.replace('#', '⬜').replace('.', '⬛')}", {}, ["12", "HI"]),
        (f"folding\n{HI}", {}, [None, "HI"]),
        (HI, {"open_part": 1}, ["HI", None]),
        ("12", {"open_part": 1}, ["12", None]),
        ("12", {"open_part": 2, "known": ["5"]}, [None, "12"]),
        ("12", {"open_part": 2, "known": ["12"]}, ["12", None]),
        ("12", {"known": ["5", "12"]}, [None, "12"]),
        ("12", {"sole": 2, "open_part": 1}, ["12"]),
        ("Part 1: 12\nPart 2: 34", {"sole": 2}, ["34"]),
    ],
)
def test_the_other_ways_to_name_one(text, options, read):
    assert answers(text, **options) == read


@pytest.mark.parametrize(
    ("pattern", "text", "read"),
    [
        (["{answer} corners", "roughness: {answer}"], "found 12 corners\nWater roughness: 34\n7", ["12", "34"]),
        ("task{part}: *= {answer}", "task1: a = 5\ntask1: the sum = 12\ntask2: x = AB\ntask12: y = 0", ["12", "AB"]),
        ("Part {part} = {answer}", "Part 1: 5\nPart one  =  12\nPart B = 34", ["12", "34"]),
        (["", "x={answer},"], "Part 1: 12\nx=np.int64(34), y=1", ["12", "34"]),
        ("total={answer}", "Part 1: 12\ntotal=34", ["12", "34"]),
        ("total={answer}", "total=1.5\ntotal=12\ntotal=inf", ["12", None]),
        ("p{part}={answer}", "p1=12 p2=34\nstep1=5", ["12", "34"]),
        (["(a+b) {answer}"], "aab 5\n(a+b) 12\nab 7", ["12", None]),
    ],
)
def test_a_pattern_names_an_answer(pattern, text, read):
    assert answers(text, answers=pattern) == read


@pytest.mark.parametrize(
    ("text", "offer"),
    [
        ("Level 1: 5\nLevel 2: 7\nTotal: 40", "40"),
        ("total=40", "40"),
        ("Part 1: loaded 1000 lines", "1000"),
        ("Part 1: 7\nPart 1: 40", "40"),
        ("Part 1 = 40", "40"),
        ("1\n2\n40", "40"),
        ("loading...\n40\nExecuted in 0.012 seconds", "40"),
        ("The sum is 1,234.", "1234"),
        ("Part 1: the crates spell CMZ", "CMZ"),
        ("CMZ", "CMZ"),
    ],
)
def test_anything_else_is_only_offered(text, offer):
    first, _ = parts(text, open_part=1)
    assert (first.status, first.answer, first.offer) == ("unsolved", None, offer)
    assert text.split("\n")[-1] in first.printed.explanation


def test_a_lone_number_is_only_offered_when_nothing_says_its_part():
    assert [(part.answer, part.offer) for part in parts("40")] == [(None, "40"), (None, None)]
    assert [(part.answer, part.offer) for part in parts("7\n40", sole=2)] == [(None, "40")]


def test_the_other_parts_answer_is_no_offer():
    assert [part.offer for part in parts("7\nPart 1: 12")] == [None, None]
    assert [part.offer for part in parts("Part 1: 12\nand then 34")] == [None, "34"]


@pytest.mark.parametrize("text", ["", "#.\n.#", "1" * 20_000])
def test_output_with_no_value_is_an_error(text):
    first, _ = parts(text)
    assert (first.status, first.offer) == ("error", None) and 'print("Part 1:", answer)' in first.error


@pytest.mark.parametrize(
    "text",
    [
        "Part 1: 4071 valid samples\nPart 2: 34 others",
        "the area is 4071.0\nits side is 34.",
        "4071\ndebugging\n34",
        "area=4,071 (side=34)",
        "sum 17\nsum 4071\nsum 34\ntook 3 ms",
        "Part 1: 7\nPart 2: 9\nPart 1: 4071\nPart 2: 34",
        "--- Part 1 ---\nAnswer: 4071\n--- Part 2 ---\nAnswer: 34",
    ],
)
def test_a_known_answer_is_found(text):
    first, second = parts(text, known=["4071", "34"])
    assert (first.status, second.status, first.answer) == ("correct", "correct", "4071")
    assert re.search("Found in: .*4,?071", first.printed.explanation)


def test_a_known_word_or_picture_is_found():
    assert answers(f"top: CMZ\n{HI}\nin 3 ms", known=["CMZ", "HI"]) == ["CMZ", "HI"]


@pytest.mark.parametrize(
    "text",
    [
        "sum 4071\nsum 4100",
        "4000\n4071\n4100",
        "it is 14071",
        "it is -4071",
        "it is 4071.5",
        "it is 0.4071",
        "it is 4071x",
        "it is 1,4071",
    ],
)
def test_a_running_total_or_a_piece_of_a_word_is_not_and_the_run_fails(text):
    first, _ = parts(text, known=["4071"])
    assert (first.status, first.answer) == ("error", None) and "known" in first.error
    assert ("holds the known value" in first.error) == text.endswith("4100")


BROKEN = {  # with 4071 and 6093 known: what a script prints, and the parts that are right
    "top three: [11, 12, 4071]\nPart 1: 66 calories\nPart 2: 6093 calories": [2],
    "Part 1 answer: 6093\nPart 2 answer: 4071": [],
    "{'a': 4071, 'b': 6093, 'c': 5}\nlargest 5\nsmallest 7": [],
    "part one = 6093, part two = 4071": [],
    "--- Part 1 ---\n6093\n--- Part 2 ---\n4071": [],
    "Day 1, part A\nit is 6093\nDay 1, part B\nit is 4071": [],
    "best so far 4071\nThe answer to part 1 is 66\nThe answer to part 2 is 6093": [2],
    "Part 1 gives 4071\nsaw 6093\nPart 2 gives 5": [1],
    "part_1 -> 4071\npart_2 -> 4071": [1],
    "Part 1 answer: 4071\nPart 2 answer: 5": [1],
    "answers: (6093, 4071)": [],
    "seen {4071, 6093, 5}\ntotal 3": [],
    "sums [  11 4071 6093]\ntotal 3": [],
    "[[1, 2], [4071], [6093]]\ntotal 3": [],
    "Counter({4071: 2, 6093: 1})\ntotal 3": [],
    "[11,\n 4071,\n 6093]\ntotal 3": [],
    '{\n  "a": 4071,\n  "b": 6093,\n  "c": 5\n}\ntotal 3': [],
    "[np.int64(4071), np.int64(6093), np.int64(5)]": [],
}


@pytest.mark.parametrize("text", BROKEN)
def test_a_broken_script_fails_though_it_prints_the_known_answer(text):
    statuses = [part.status for part in parts(text, known=["4071", "6093"])]
    assert statuses == ["correct" if part in BROKEN[text] else "error" for part in (1, 2)]


@pytest.mark.parametrize(
    "text",
    [
        "(4071, 6093)",
        "answers: [4071, 6093]",
        "{'part1': 4071, 'part2': 6093}",
        "first [4071]\nsecond (6093 in all)",
        "4071 (part 1), 6093 (part 2)",
        "Part 2 = 6093; Part 1 = 4071",
        "Part 1 answer:\n4071\nPart 2 answer:\n6093",
        "corrupt: [(<\nscores 4071, 6093, 5\ncorrupt: >)]",
    ],
)
def test_a_right_script_passes(text):
    assert [part.status for part in parts(text, known=["4071", "6093"])] == ["correct", "correct"]


def test_a_pair_may_hold_an_answer_that_is_not_known_yet():
    assert answers("(4071, 5)", known=["4071"]) == ["4071", None]
    assert answers("top two: [4071, 5]", known=["4071"]) == [None, None]


@pytest.mark.parametrize("text", ["Part 1 is 5\nPart 2 is 4071", "[1, 2, 4071]"])
def test_the_report_says_that_a_known_value_does_not_count(text):
    first, _ = parts(text, known=["4071"])
    assert "holds the known value" in first.error


@pytest.mark.parametrize(
    ("text", "open_part", "offers"),
    [
        ("Part 1 = 12\nPart 2 = 34\ntook 3 ms", 1, ["12", "34"]),
        ("Part 1\nsaw 5\nsum 12\nPart 2\nproduct 34", None, ["12", "34"]),
        ("part 1 = 12, part 2 = 34", None, ["12", "34"]),
        ("loading\nsum 12\nproduct 34", 2, ["12", "34"]),
        ("CMZ\nMCD", 1, ["CMZ", "MCD"]),
        ("Part 2 = 34", 1, [None, "34"]),
        ("a 5\nsum 12\nproduct 34", 1, ["34", None]),
        ("a 5\nsum 12\nproduct 34", 2, [None, "34"]),
        ("a 5\nsum 12\nproduct 34", None, [None, "34"]),
    ],
)
def test_each_part_has_its_own_offer(text, open_part, offers):
    assert [part.offer for part in parts(text, open_part=open_part)] == offers


@pytest.mark.parametrize("value", ["39.99999999999999", "inf", "1.2345678901234567e+20"])
@pytest.mark.parametrize("form", ["Part 1: {}", "Part 1: {} (3 ms)\nPart 2: 5", "{}"])
def test_a_float_that_is_no_answer_is_stated_without_advice(form, value):
    first, _ = parts(form.format(value))
    assert (first.status, first.offer) == ("error", None)
    assert f"{value}, which is not an exact whole number" in first.error and "print(" not in first.error


def test_the_number_of_a_label_is_no_known_answer():
    assert answers("Part 2 gives 7", known=[None, "2"]) == [None, None]


def test_a_named_answer_outranks_a_known_one():
    assert [part.status for part in parts("saw 12\nPart 1: 13", known=["12"])] == ["wrong", "unsolved"]


def test_of_an_unfinished_script_a_bare_number_is_an_offer():
    first, _ = parts("12\n", open_part=1, stopped="late")
    assert (first.status, first.answer, first.offer) == ("timeout", None, "12")


def test_the_middle_of_a_huge_output_is_dropped_in_whole_lines(monkeypatch):
    monkeypatch.setattr("framework.plugins.scripts.follower.KEPT", 100)
    for padding in range(20):
        transcript = Transcript()
        for byte in f"Part 1: 12\n{'.' * padding}\n".encode() + b"Part 2: 345678\n" * 99:
            transcript.add(bytes([byte]))
        before, after = transcript.split(0)
        assert (before, answers(after)) == ("", ["12", "345678"]) and len(after) <= 200


PIECES = [
    "Part 1",
    "part two",
    "p1=",
    ":",
    " ",
    "\n",
    "12",
    "-3",
    "AB",
    "None",
    "|",
    "#.#",
    "(",
    ")",
    "0.5 ms",
    ",",
    "*",
]


@given(st.lists(st.sampled_from(PIECES), max_size=14).map("".join), st.sampled_from([None, 1, 2]))
def test_any_output_gives_only_values_that_it_holds(text, sole):
    for part in parts(text, known=["12"], sole=sole):
        assert part.answer is None or part.offer is None
        assert (part.candidate or "").replace(",", "") in text.replace(",", "")
