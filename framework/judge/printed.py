"""Find the answers in a script's output. An answer is named, known or only offered.

docs/reference/answers.md has the rules.
"""

import re
from collections.abc import Sequence
from functools import partial
from operator import eq
from typing import NamedTuple

from ..model import Task
from .block_letters import closing_letters, with_pictures_read
from .verdicts import WORD, is_known, is_whole, legible, plain, values_in

LONGEST_LINE = 2000  # a longer line holds no answer, and would be slow to match
LABEL = re.compile(r"\s*part\s*(?P<part>1|2|one|two)\s*:", re.IGNORECASE)
VALUE_AND_REMARK = re.compile(r"\s*(?P<value>\S+?)(?:\s+\(.*\)|\s*\[.*\])?\s*")
SPELLINGS = {1: ("1", "one", "a"), 2: ("2", "two", "b")}
ANY_PART = 0
LONGEST_SUGGESTION = 100  # characters of a pattern that we suggest
SEARCHED = 2**18  # characters in which a known answer is looked for, of lines that differ in more than digits
OFFER_LINES = 100  # at the end of the output, in which a last number is looked for
WITHOUT_DIGITS = str.maketrans("", "", "0123456789")


class Named(NamedTuple):
    value: str | None  # None where the script says that the part is not solved
    line: int


def by_label(lines: Sequence[str]) -> dict[int, Named]:
    """Return the answer of each part that has a label with one value. Two different values name nothing."""
    found: dict[int, dict[str | None, int]] = {1: {}, 2: {}}
    for index, line in enumerate(lines):
        if not LABEL.match(line) or len(line) > LONGEST_LINE:
            continue
        for piece in line.split("|"):
            if label := LABEL.match(piece):
                values = found[1 if label["part"].lower() in SPELLINGS[1] else 2]
                if len(values) < 2 and (named := _after_label(piece[label.end() :], index)):
                    values[named.value] = index
    return {part: Named(*values.popitem()) for part, values in found.items() if len(values) == 1}


def _after_label(text: str, index: int) -> Named | None:
    match = VALUE_AND_REMARK.fullmatch(text)
    return _named(match["value"], index) if match else None


def without_label(line: str) -> str:
    """Return the line without the words `Part 1`, whose number is no value."""
    return re.sub(r"(?i)\bpart[ _]?[12]\b", "", line)


def _named(text: str, index: int) -> Named | None:
    if text == "None":
        return Named(None, index)
    value = plain(text)
    return Named(value, index) if value else None


def patterns_by_part(answers: str | Sequence[str]) -> dict[int, str]:
    """Return the patterns of a table's `answers`. One that does not say its part is under ANY_PART."""
    if not isinstance(answers, str):
        return {part: pattern for part, pattern in enumerate(answers, 1) if pattern}
    if "{part}" in answers:
        return {1: answers, 2: answers}
    return {ANY_PART: answers}


def by_pattern(lines: Sequence[str], pattern: str, part: int) -> Named | None:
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
            if says_something and by_pattern(lines, pattern, 1) == Named(plain(word[0]), index):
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


def for_both_parts(lines: Sequence[str], pattern: str) -> str | None:
    """Return the pattern with {part} in place of its 2, `two` or `b`, if it then names an answer for each part."""
    general = re.sub(r"(?i)(?:2|(?<![a-z])(?:two|b)(?![a-z]))(?=\D*\{answer\})", "{part}", pattern, count=1)
    if general != pattern and by_pattern(lines, general, 1) and by_pattern(lines, general, 2):
        return general
    return None


class Output(NamedTuple):
    """What one process gave, after it had read the input."""

    lines: list[str]
    parts: tuple[int, ...]  # that its file is for
    submitted: Sequence[tuple[int, str]] = ()  # what it gave to aocd's submit: the part or ANY_PART, and the value
    finished: bool = True  # it ran to its end, so these lines are its whole output


class Answer(NamedTuple):
    value: str | None  # None where the script says that the part is not solved
    lines: range = range(0)  # that hold it
    doubt: str | None = None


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
            found[part] = _on_line(match)
    labels = by_label(lines)
    found |= {part: _on_line(labels[part]) for part in free_parts() if part in labels}

    # The rest do not say which part they are for.
    taken = [answer.value for answer in found.values()]
    if loose := [Answer(value) for value in _submitted(output, ANY_PART) if value not in taken]:
        found |= _place(loose, free_parts(), task)
    if (match := matches.get(ANY_PART)) and match.value not in taken and (free := free_parts()):
        found |= _place([_on_line(match)], free, task) or {free[0]: _on_line(match)}
    if output.finished and free_parts():
        found |= _unlabelled(lines, free_parts(), task, may_be_numbers=not found and not labels)
    return found


def _submitted(output: Output, part: int) -> list[str]:
    """Return the different values that were submitted for this part, in order."""
    values = [text if "\n" in text else plain(text) for each, text in output.submitted if each == part]
    return list(dict.fromkeys(filter(None, values)))


def _on_line(named: Named) -> Answer:
    return Answer(named.value, range(named.line, named.line + 1))


def _unlabelled(lines: list[str], parts: list[int], task: Task, may_be_numbers: bool) -> dict[int, Answer]:
    """Return the answers of an output that ends in a picture of letters, or that is nothing but whole numbers."""
    picture = closing_letters(lines)
    end = len(lines) - (picture.count("\n") + 1 if picture else 0)
    answers = _only_numbers(lines[:end]) if may_be_numbers else []
    if picture:
        letters = Answer(picture, range(end, len(lines)))
        if len(answers) != 1 or len(parts) == 1:
            return _place([letters], parts, task) or {parts[-1]: letters}
        answers.append(letters)
    found = _place(answers, parts, task)
    if len(found) == 2 and not is_known(found[1].value or "", task.input, 1):
        doubt = "the script prints two values with no label, and the first is not known to be part 1's answer"
        return {part: answer._replace(doubt=doubt) for part, answer in found.items()}
    return found


def _only_numbers(lines: list[str]) -> list[Answer]:
    """Return the one or two whole numbers that these lines consist of, or nothing if they hold anything else."""
    if len(lines) > 2:
        return []
    words = [(plain(word), index) for index, line in enumerate(lines) for word in line.split(maxsplit=2)]
    if len(words) > 2 or not all(value and is_whole(value) for value, _ in words):
        return []
    return [Answer(value, range(index, index + 1)) for value, index in words]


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
    """Return the known answer of each of these parts, where the output holds it and it is no running total.

    A line counts only if no later line has the same shape, apart from one that holds the other part's answer.
    """
    is_answer = dict(task.input.recorded)  # for each part that has a known answer, a test of a value
    is_answer |= {part: partial(eq, legible(answer)) for part, answer in task.input.expected.items()}
    wanted = [part for part in parts if part in is_answer]
    if not wanted:
        return {}
    lines = with_pictures_read(lines)
    shapes = "\n".join(lines).translate(WITHOUT_DIGITS).split("\n")
    used = {index for answer in named.values() for index in answer.lines}
    found: dict[int, Answer] = {}
    outdated: set[str] = set()  # the shapes of lines that hold no answer
    searched = 0
    for index in reversed(range(len(lines))):
        if shapes[index] in outdated or index in used or len(lines[index]) > LONGEST_LINE:
            continue
        values = values_in(without_label(lines[index]))
        held = {part: value for part in is_answer for value in values if is_answer[part](value)}
        for part in held.keys() & wanted:
            found.setdefault(part, Answer(held[part], range(index, index + 1)))
        if not held:
            outdated.add(shapes[index])
        searched += len(lines[index])
        if len(found) == len(wanted) or searched > SEARCHED:
            break
    return found


def unclaimed_lines(lines: list[str], part: int, found: dict[int, Answer]) -> range:
    """Return the lines that could hold this part's answer: part 1's comes before part 2's."""
    other = found.get(3 - part)
    if other is None or not other.lines:
        return range(len(lines))
    return range(other.lines.start) if part == 1 else range(other.lines.stop, len(lines))


def offer(lines: list[str], among: range) -> Answer | None:
    """Return the last whole number of these lines, or else their last word."""
    for index in reversed(among[-OFFER_LINES:]):
        numbers = [value for value in _last_values(lines[index]) if is_whole(value)]
        if numbers:
            return Answer(numbers[-1], range(index, index + 1))
    last_word = re.split(r"[\s:]", lines[among[-1]].strip())[-1] if among else ""
    value = plain(last_word)
    return Answer(value, among[-1:]) if value else None


def _last_values(line: str) -> list[str]:
    if len(line) > LONGEST_LINE:
        line = line[-LONGEST_LINE:].partition(" ")[2]  # its first word may be cut
    return values_in(without_label(line))
