"""Lines that name an answer: `Part 1: 40`, and those that match the `answers` pattern of a table in aoc.toml."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from .values import WORD, plain

LONGEST_LINE = 2000  # a longer line holds no answer, and would be slow to match
LABEL = re.compile(r"\s*part\s*(?P<part>1|2|one|two)\s*:", re.IGNORECASE)
VALUE_AND_REMARK = re.compile(r"\s*(?P<value>\S+?)(?:\s+\(.*\)|\s*\[.*\])?\s*")
SPELLINGS = {1: ("1", "one", "a"), 2: ("2", "two", "b")}
ANY_PART = 0
LONGEST_SUGGESTION = 100  # characters of a pattern that we suggest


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
