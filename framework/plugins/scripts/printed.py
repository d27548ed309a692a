"""Find the answers in a script's output. An answer is named, known or only offered.

docs/reference/answers.md has the rules.
"""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import groupby
from operator import eq
from typing import NamedTuple

from ...judge.block_letters import DARK, HEIGHTS, LIT, read
from ...judge.verdicts import is_known, is_whole, legible, plain, ungrouped
from ...model import Task

WORD = r"(?:[\w,=+-]|(?<=\d)\.(?=\d))+"  # `4,6,3`, `2=-1` and `40.0` are one word each
LAST_LINES = 200  # of an output, among which pictures are looked for
LONGEST_LINE = 2000  # a longer line holds no answer, and would be slow to match
LABEL = re.compile(r"\s*part\s*(?P<part>1|2|one|two)\s*:", re.IGNORECASE)
MENTION = re.compile(r"(?<![a-z])part[ _#-]*(?P<part>1|2|one|two|(?<=[ _])[ab])(?![a-z\d])", re.IGNORECASE)
VALUE_AND_REMARK = re.compile(r"\s*(?P<value>\S+?)(?:\s+\(.*\)|\s*\[.*\])?\s*")
LABEL_AND_VALUE = re.compile(LABEL.pattern + VALUE_AND_REMARK.pattern, re.IGNORECASE)
SPELLINGS = {1: ("1", "one", "a"), 2: ("2", "two", "b")}
SECOND_PART = r"(?i)(?:2|(?<![a-z])(?:two|b)(?![a-z]))(?=\D*\{answer\})"  # its spelling in a pattern
ANY_PART = 0
LONGEST_SUGGESTION = 100  # characters of a pattern that we suggest
SEARCHED = 2**18  # characters in which a known answer is looked for, of lines that differ in more than digits
OFFER_LINES = 100  # at the end of the output, in which a last number is looked for
COLLECTION_LINES = 50  # before and after a line, in which the brackets around it are looked for
WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


class Output(NamedTuple):
    """What one process gave, after it had read the input."""

    lines: list[str]
    parts: tuple[int, ...]  # that its file is for
    submitted: Sequence[tuple[int, str]] = ()  # what it gave to aocd's submit: the part or ANY_PART, and the value
    finished: bool = True  # it ran to its end, so these lines are its whole output


class Answer(NamedTuple):
    value: str | None  # None where the script says that the part is not solved
    lines: range = range(0)  # that hold it
    place: str | None = None  # where it stands in the output, if that alone makes it an answer


def _on_line(value: str | None, index: int, place: str | None = None) -> Answer:
    return Answer(value, range(index, index + 1), place)


def by_label(lines: Sequence[str]) -> dict[int, Answer]:
    """Return the answer of each part that has a label with one value. Two different values name nothing."""
    found: dict[int, dict[str | None, Answer]] = {1: {}, 2: {}}
    for index, line in enumerate(lines):
        if not LABEL.match(line) or len(line) > LONGEST_LINE:
            continue
        for label in filter(None, map(LABEL_AND_VALUE.fullmatch, line.split("|"))):
            answers = found[_part_of(label)]
            if len(answers) < 2 and (answer := _named(label["value"], index)):
                answers[answer.value] = answer
    return {part: answers.popitem()[1] for part, answers in found.items() if len(answers) == 1}


def _part_of(label: re.Match[str]) -> int:
    return 1 if label["part"].lower() in SPELLINGS[1] else 2


class Mentions:
    """The lines that mention each part: those that hold its label, and those below a label that has no value."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines
        self.of: dict[int, dict[int, str]] = {1: {}, 2: {}}  # for each part, the text by the index of its line
        heading = None
        for index, line in enumerate(lines):
            may_mention = "part" in line.lower() and len(line) <= LONGEST_LINE  # a quick test, for a million lines
            if may_mention and (labels := list(MENTION.finditer(line))):
                for part, text in _split_at_labels(line, labels).items():
                    self.of[part][index] = text
                heading = None if has_value(line[labels[-1].end() :]) else _part_of(labels[-1])
            elif heading:
                self.of[heading][index] = line

    def text(self, part: int, index: int) -> str:
        """Return as much of this line as can hold this part's answer."""
        if self.of[part]:
            return self.of[part].get(index, "")
        return "" if index in self.of[3 - part] else self._lines[index]


def _split_at_labels(line: str, labels: list[re.Match[str]]) -> dict[int, str]:
    """Return each mentioned part's share of the line, without the labels. If that is unclear, each has all of it."""
    parts = [_part_of(label) for label in labels]
    before, *texts = MENTION.split(line)[::2]
    if sorted(parts) == [1, 2] and all(map(has_value, texts)):
        return dict(zip(parts, texts))
    return dict.fromkeys(parts, " ".join([before, *texts]))


def has_value(text: str) -> bool:
    """Return whether the text holds a number, or one word after a colon or an equals sign."""
    return bool(re.search(r"\d|[:=]\W*\w+\W*$", text))


def _named(text: str, index: int) -> Answer | None:
    if text == "None":
        return _on_line(None, index)
    value = plain(text)
    return _on_line(value, index) if value else None


def patterns_by_part(answers: str | Sequence[str]) -> dict[int, str]:
    """Return the patterns of a table's `answers`. One that does not say its part is under ANY_PART."""
    if not isinstance(answers, str):
        return {part: pattern for part, pattern in enumerate(answers, 1) if pattern}
    if "{part}" in answers:
        return {1: answers, 2: answers}
    return {ANY_PART: answers}


def by_pattern(lines: Sequence[str], pattern: str, part: int) -> Answer | None:
    """Return the last value that the pattern finds in any line."""
    regex = _compile(pattern, part)
    needed = max(re.split(r"\{answer\}|\{part\}|\*|\s", pattern), key=len)  # a quick test, for a million lines
    for index in reversed(range(len(lines))):
        if needed in lines[index] and len(lines[index]) <= LONGEST_LINE:
            for text in reversed(regex.findall(lines[index])):
                if named := _named(text, index):
                    return named
    return None


def _compile(pattern: str, part: int) -> re.Pattern[str]:
    pieces = [piece for piece in re.split(r"(\{answer\}|\{part\}|\*|\s+)", pattern.strip().strip("*")) if piece]
    regex = r"(?<!\w)" if pieces[0][0].isalnum() else ""  # `p1=` is not the end of `step1=`
    for before, piece, after in zip(["*", *pieces], pieces, [*pieces[1:], "*"]):
        if piece == "{answer}":  # where the pattern does not bound the value, it must be a whole word
            regex += r"(?<![\w.,-])" if before == "*" else ""
            regex += rf"(np\.\w+\({WORD}\)|'{WORD}'|{WORD})"
            regex += r"(?!\w|[.,]\d)" if after == "*" else ""
        elif piece == "{part}":
            regex += f"(?i:{'|'.join(SPELLINGS[part])})(?!\\d)"
        elif piece == "*":
            regex += ".*?"
        elif piece.isspace():
            regex += r"\s+"
        else:
            regex += re.escape(piece)
    return re.compile(regex)


def suggest_pattern(lines: Sequence[str], index: int, value: str) -> str | None:
    """Return a short pattern that names this value of this line, if we can make one."""
    line = lines[index].strip()
    for word in reversed(list(re.finditer(r"-?\w[\w,.-]*\w|-?\w", line))):
        if value not in (plain(word[0]), word[0].replace(",", "")):
            continue
        before, after = _with_stars(line[: word.start()]), _with_stars(line[word.end() :])
        near_before, near_after = before.rpartition("*")[2], after.partition("*")[0]
        for start, end in ((near_before, ""), (near_before, near_after), (before, after)):
            pattern = f"{start}{{answer}}{end}".strip("* ")
            says_something = any(map(str.isalpha, start + end)) or line == word[0]
            if says_something and by_pattern(lines, pattern, 1) == _on_line(plain(word[0]), index):
                return pattern if len(pattern) <= LONGEST_SUGGESTION else None
    return None


def _with_stars(text: str) -> str:
    """Return the text with a * for each number, as those may vary. A last 1 or 2 stays: it may be the part."""
    numbers = list(re.finditer(r"\d[\d.,]*\d|\d|[{}]", text))
    if numbers and numbers[-1][0] in ("1", "2"):
        numbers.pop()
    for number in reversed(numbers):
        text = f"{text[: number.start()]}*{text[number.end() :]}"
    return text


def named_answers(output: Output, task: Task) -> dict[int, Answer]:
    """Return the answer of each part for which the script says which value it is."""
    lines = output.lines
    patterns = patterns_by_part(task.solver.settings.get("answers", []))
    matches = {part: by_pattern(lines, pattern, part) for part, pattern in patterns.items()}
    found: dict[int, Answer] = {}

    def free_parts() -> list[int]:
        return [part for part in output.parts if part not in found]

    for part in output.parts:
        submitted = _submitted(output, part)
        if len(submitted) == 1:
            found[part] = Answer(submitted[0])
        elif match := matches.get(part):
            found[part] = match
    labels = by_label(lines)
    found |= {part: labels[part] for part in free_parts() if part in labels}

    # The rest do not say which part they are for.
    taken = [answer.value for answer in found.values()]
    if loose := [Answer(value) for value in _submitted(output, ANY_PART) if value not in taken]:
        found |= _place(loose, free_parts(), task)
    if (match := matches.get(ANY_PART)) and match.value not in taken and (free := free_parts()):
        found |= _place([match], free, task) or {free[0]: match}
    if output.finished and free_parts():
        found |= _unlabelled(lines, free_parts(), task, may_be_numbers=not found and not labels)
    return found


def _submitted(output: Output, part: int) -> list[str]:
    """Return the different values that were submitted for this part, in order."""
    values = [text if "\n" in text else plain(text) for each, text in output.submitted if each == part]
    return list(dict.fromkeys(filter(None, values)))


def _unlabelled(lines: list[str], parts: list[int], task: Task, may_be_numbers: bool) -> dict[int, Answer]:
    """Return the answers of an output that ends in a picture of letters, or that is nothing but whole numbers."""
    picture = closing_letters(lines)
    end = len(lines) - (picture.count("\n") + 1 if picture else 0)
    answers = _only_numbers(lines[:end]) if may_be_numbers else []
    if picture:
        letters = Answer(picture, range(end, len(lines)), "the picture")
        if len(answers) != 1 or len(parts) == 1:
            return _place([letters], parts, task) or {parts[-1]: letters}
        answers.append(letters)
    return _place(answers, parts, task)


def _only_numbers(lines: list[str]) -> list[Answer]:
    """Return the one or two whole numbers that these lines consist of, or nothing if they hold anything else."""
    if len(lines) > 2:
        return []
    words = [(plain(word), index) for index, line in enumerate(lines) for word in line.split(maxsplit=2)]
    if len(words) > 2 or not all(value and is_whole(value) for value, _ in words):
        return []
    places = ["the only number"] if len(words) == 1 else ["the first number", "the second number"]
    return [_on_line(value, index, place) for (value, index), place in zip(words, places)]


def _place(answers: list[Answer], parts: list[int], task: Task) -> dict[int, Answer]:
    """Give answers with no label to these parts: one each, in order, or a lone one to the part that it must be for."""
    if len(answers) == len(parts):
        return dict(zip(parts, answers))
    if len(answers) != 1:
        return {}
    equal = [part for part in parts if is_known(answers[0].value or "", task.input, part)]
    if equal:
        asked = [part for part in equal if part in task.parts]
        return {(asked or equal)[0]: answers[0]}
    if task.open_part in parts:
        return {task.open_part: answers[0]}
    return {}


def known_answers(lines: list[str], task: Task, parts: list[int], named: dict[int, Answer]) -> dict[int, Answer]:
    """Return the known answer of each of these parts, where a line that can hold it does, and it is no running total.

    A line counts only if no later line has the same shape, apart from one that holds the other part's answer.
    """
    is_answer = _tests_of_answers(task)
    wanted = [part for part in parts if part in is_answer]
    if not wanted:
        return {}
    lines = with_pictures_read(lines)
    mentions = Mentions(lines)
    shapes = "\n".join(lines).translate(WITHOUT_DIGITS).split("\n")
    used = {index for answer in named.values() for index in answer.lines}
    found: dict[int, Answer] = {}
    outdated: set[tuple[str, bool]] = set()  # the shapes of lines that hold no answer
    searched = 0
    for index in reversed(range(len(lines))):
        shape = shapes[index], index in mentions.of[1]
        if shape in outdated or index in used or len(lines[index]) > LONGEST_LINE:
            continue
        held = {
            part: value
            for part in is_answer
            for value in values_in(mentions.text(part, index))
            if is_answer[part](value) and not _is_among_other_values(value, lines, index, task)
        }
        for part in held.keys() & wanted:
            found.setdefault(part, _on_line(held[part], index))
        if not held:
            outdated.add(shape)
        searched += len(lines[index])
        if len(found) == len(wanted) or searched > SEARCHED:
            break
    return found


def _tests_of_answers(task: Task) -> dict[int, Callable[[str], bool]]:
    """Return a test of a value for each part that has a known answer."""
    expected = {part: partial(eq, legible(answer)) for part, answer in task.input.expected.items()}
    return {**task.input.recorded, **expected}


def _is_among_other_values(value: str, lines: list[str], index: int, task: Task) -> bool:
    """Return whether this line has the value only inside a collection that holds more than the answers."""
    above = "".join(f"{line[:LONGEST_LINE]}\n" for line in lines[max(index - COLLECTION_LINES, 0) : index])
    text = above + "\n".join(line[:LONGEST_LINE] for line in lines[index : index + COLLECTION_LINES])
    for start, end in list(_bracketed(text)):
        if not _may_hold_answer(text[start:end], task):
            text = text[:start] + re.sub(".", " ", text[start:end]) + text[end:]
    return value not in values_in(text[len(above) :].partition("\n")[0])


def _bracketed(text: str) -> Iterator[tuple[int, int]]:
    """Yield the span of each pair of brackets. One over several lines must be indented, as pprint and NumPy do it."""
    opened = []
    for token in re.finditer(r"[][(){}]|\n(?![\s\])}])", text):
        if token[0] in "[({":
            opened.append(token.start())
        elif token[0] == "\n":
            opened.clear()
        elif opened:
            yield opened.pop(), token.end()


def _may_hold_answer(bracketed: str, task: Task) -> bool:
    """Return whether the brackets hold one item or a remark, or else the two answers in order."""
    inside = re.sub(r"""[\w'"]+: """, "", bracketed[1:-1]).strip()  # without a dict's keys
    items = re.split(r",\s+|(?<=[\d.])\s+(?=-?\d)", inside)
    if len(items) != 2:
        return len(items) == 1
    is_answer = _tests_of_answers(task)
    if len(is_answer) < 2 and bracketed.startswith("["):  # a pair may hold an answer that is not known yet
        return False
    return all(any(map(test, values_in(items[part - 1]))) for part, test in is_answer.items())


def unclaimed_lines(lines: list[str], part: int, found: dict[int, Answer]) -> range:
    """Return the lines that could hold this part's answer: part 1's comes before part 2's."""
    other = found.get(3 - part)
    if other is None or not other.lines:
        return range(len(lines))
    return range(other.lines.start) if part == 1 else range(other.lines.stop, len(lines))


def offers(output: Output, mentions: Mentions, found: dict[int, Answer], open_part: int | None) -> dict[int, Answer]:
    """Return the value that may be the answer, for each part that has no answer and has such a value."""
    lines = output.lines
    free = [part for part in output.parts if part not in found]
    offered = {part: values[-1] for part in free if (values := _last_values(mentions.of[part]))}
    free = [part for part in free if not mentions.of[part]]
    if not free:
        return offered
    among = unclaimed_lines(lines, free[0], found | offered)[-OFFER_LINES:]
    values = _last_values({index: mentions.text(free[0], index) for index in among})
    if not values:
        return offered
    if len(free) == 1:
        return offered | {free[0]: values[-1]}
    if pair := _pair(lines, values):
        return dict(zip(free, pair))
    if open_part is None:
        open_part = 1 if len(values) == 1 else 2
    return {open_part: values[-1]}


def _pair(lines: list[str], values: list[Answer]) -> list[Answer]:
    """Return a value for each part, if they are printed as in `p1=` and `p2=`, or else on just two lines."""
    last = values[-1]
    pattern = suggest_pattern(lines, last.lines[0], last.value or "") or ""
    for_both = re.sub(SECOND_PART, "{part}", pattern, count=1)
    if for_both != pattern and by_pattern(lines, for_both, 2) and (first := by_pattern(lines, for_both, 1)):
        return [first, last]
    return values if len(values) == 2 else []


def _last_values(texts: dict[int, str]) -> list[Answer]:
    """Return the last whole number of each of these lines that has one. If none has, return their last words."""
    numbers, words = [], []
    for index in list(texts)[-OFFER_LINES:]:
        if whole := whole_numbers(texts[index]):
            numbers.append(_on_line(whole[-1], index))
        elif word := plain(re.split(r"[\s:]", texts[index].strip())[-1]):
            words.append(_on_line(word, index))
    return numbers or words


def whole_numbers(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        line = line[-LONGEST_LINE:].partition(" ")[2]  # its first word may be cut
    return [value for value in values_in(MENTION.sub("", line)) if is_whole(value)]


def inexact_float(text: str) -> str | None:
    """Return the value that this text ends with, if that is a float which stands for no exact whole number."""
    match = VALUE_AND_REMARK.fullmatch(text[-LONGEST_LINE:].rpartition(":")[2])
    is_float = match and re.fullmatch(r"-?(\d+\.\d+(e[+-]\d+)?|inf|nan)", match["value"])
    return match["value"] if match and is_float and not plain(match["value"]) else None


def values_in(line: str) -> list[str]:
    """Return each value that the line holds as a whole word, in order. `x=1,234.` holds `1,234` and `1234`."""
    values = []
    for word in re.findall(WORD, line):
        for text in dict.fromkeys([word, word.partition("=")[2], word.rpartition("=")[2]]):
            if value := plain(text):
                values.append(value)
                if number := ungrouped(value):
                    values.append(number)
    return values


def closing_letters(lines: list[str]) -> str | None:
    """Return the picture that these lines end with, if it reads as letters. Any two characters may draw it."""
    for height in HEIGHTS:
        drawing = "\n".join(lines[-height:])
        chars = set(drawing) - {"\n"}
        if len(lines) >= height and len(chars - {" "}) <= 2 and not any(map(str.isdigit, chars - {"0", "1"})):
            for lit in sorted(chars):
                picture = drawing.translate({ord(char): "#" if char == lit else "." for char in chars})
                if read(picture) != picture:
                    return picture
    return None


def with_pictures_read(lines: list[str]) -> list[str]:
    """Return as many lines, in which the last row of each picture of letters has become those letters."""
    result = lines[:-LAST_LINES]
    for is_picture, group in groupby(lines[-LAST_LINES:], lambda line: set(line) <= set(LIT + DARK)):
        rows = list(group)
        if is_picture and "\n" not in (letters := read("\n".join(rows))):
            rows[-1] = letters
        result += rows
    return result
