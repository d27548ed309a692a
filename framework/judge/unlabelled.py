"""Answers that are known only by their place in the output."""

import re
from collections.abc import Mapping

from .block_letters import pixels
from .claims import NUMBER, UNLABELLED, Answers, Claim, Unclear, claim, closing_letters, in_order, only_number
from .lines import Line, Sort

FEW = 6  # lines at the end, among which a known answer is no coincidence


def variables(lines: list[Line]) -> Answers:
    """`p1=40` is an answer unless the output holds a value that could be the answer in its place."""
    named = [line for line in lines if line.sort is Sort.VARIABLE]
    if not named:
        return {}
    after = lines[max(at for at, line in enumerate(lines) if line.sort is Sort.VARIABLE) + 1 :]
    values = _values(lines)
    if len(values) == 2 and values == after:  # so the variables were debugging
        return in_order([claim(line.value) for line in values])
    claims = {part: {claim(line.value) for line in named if line.part == part} for part in (1, 2)}
    changing = any(len(each) > 1 for each in claims.values())
    rivalled = any(re.search(r"\d", line.text) for line in after) or (values and not all(claims.values()))
    a_list = any("=" not in line.text for line in named) and [line.part for line in lines] != [1, 2]  # 1: 5, 2: 6, ...
    if changing or rivalled or a_list:
        return {UNLABELLED: Unclear(f"`{named[-1].text.strip()[:40]}` may be an answer, or only a variable")}
    return {part: each.pop() for part, each in claims.items() if each}


def by_position(lines: list[Line], known: Mapping[int, str], one_part: bool) -> Answers:
    lines = [line for line in lines if line.sort is not Sort.HEADING]
    claims = _around_letters(lines) or _nothing_else(lines) or _at_the_end(lines, one_part)
    claims = claims or _in_sentences(lines, known, one_part)
    if len(claims) in (1, 2):
        return in_order(claims)
    drawn = pixels("\n".join(line.text for line in lines if line.sort is Sort.ROW))
    return {UNLABELLED: Unclear("it printed a picture with no label" if drawn else "its output holds no clear answer")}


def _values(lines: list[Line]) -> list[Line]:
    return [line for line in lines if line.sort in (Sort.BARE, Sort.ANSWER)]


def _around_letters(lines: list[Line]) -> list[Claim]:
    """A picture of letters, after at most part 1's answer."""
    if (picture := closing_letters(lines)) is None:
        return []
    before = lines[: -picture.count("\n") - 1]
    return [*(claim(line.value) for line in before), picture] if _values(before) == before else []


def _nothing_else(lines: list[Line]) -> list[Claim]:
    """Only values, or `40 60`, or `Answer: 40` among lines that are no bare number."""
    if len(lines) == 1 and (pair := re.fullmatch(r"\s*(-?\d+)\s+(-?\d+)\s*", lines[0].text)):
        return list(pair.groups())
    announced = [line for line in lines if line.sort is Sort.ANSWER]
    if announced and not any(line.sort is Sort.BARE and re.search(r"\d", line.text) for line in lines):
        lines = announced
    return [claim(line.value) for line in lines] if _values(lines) == lines else []


def _at_the_end(lines: list[Line], one_part: bool) -> list[Claim]:
    """After other lines, the only bare numbers, one for each part."""
    values, wanted = _values(lines), 1 if one_part else 2
    last = len(values) == wanted and values == lines[-wanted:]
    return [line.value for line in values] if last and all(re.fullmatch(NUMBER, line.value) for line in values) else []


def _in_sentences(lines: list[Line], known: Mapping[int, str], one_part: bool) -> list[Claim]:
    """They count with the known answers in them, or as all that a part's own script says."""
    numbers = [number for line in lines[-FEW:] if (number := only_number(line.text))]
    if one_part and len(lines) == 1:
        return list(numbers)
    matched = [number for number in numbers if number in known.values()]
    both = matched == [known.get(1), known.get(2)]
    one = len(matched) == 1 and (one_part or len(lines) == 1)
    return list(matched) if (both or one) and not _values(lines) else []
