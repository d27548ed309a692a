"""Answers that say which part they are for: on the label's line, beneath it, or in a sentence after it."""

import re
from collections.abc import Mapping
from itertools import takewhile

from .block_letters import pixels, read
from .claims import HEIGHTS, Answers, Claim, Unclear, claim, closing_letters, only_number
from .lines import Line, Sort

Section = tuple[Line, list[Line]]  # a line with a label, and those beneath it that have none
HEDGED = r"(?i)\b(?:not?|never|yet|todo|see|unsolved|failed|skipped)\b|n't\b"  # its number may be no answer


def labelled(lines: list[Line], finished: bool, known: Mapping[int, str]) -> Answers:
    sections = _sections(lines)
    found: Answers = {}
    for part in (1, 2):
        own = [section for section in sections if section[0].part == part]
        claims = _beside_labels(own) or [each for section in own for each in _beneath(*section)]
        if finished and claims in ([], [Unclear()]):
            claims = _in_a_sentence(own, known.get(part), _is_one_sentence_each(sections)) or claims
        if len(set(claims)) == 1 and not isinstance(claims[0], Unclear):
            found[part] = claims[0]
        elif claims:
            found[part] = Unclear(f"its answer to part {part} is unclear")
    if finished and found.keys() == {1}:
        found |= _part_2_in_another_form(lines, found[1])
    return found


def _sections(lines: list[Line]) -> list[Section]:
    sections: list[Section] = []
    for line in lines:
        if line.part:
            sections.append((line, []))
        elif sections:
            sections[-1][1].append(line)
    return sections


def _beside_labels(sections: list[Section]) -> list[Claim]:
    return [claim(label.value) for label, _ in sections if label.sort is Sort.LABELLED]


def _beneath(label: Line, under: list[Line]) -> list[Claim]:
    if label.sort is not Sort.HEADING:
        return []
    if picture := _picture(label, under):
        return [picture]
    under = [line for line in under if line.sort is not Sort.ROW]  # a rule
    if announced := [line for line in under if line.sort is Sort.ANSWER]:
        return [claim(line.value) for line in announced]
    if [line.sort for line in under] == [Sort.BARE]:
        return [claim(under[0].value)]
    return [Unclear()] if under else []


def _picture(label: Line, under: list[Line]) -> str | None:
    """One that is not letters counts only if no more of a drawing, and no number, follows it."""
    rows = [line.text for line in takewhile(lambda line: line.sort is Sort.ROW, under)]
    picture = "\n".join([label.value, *rows] if label.value else rows)
    goes_on = any(re.search(r"[\d#█]", line.text) for line in under[len(rows) :])
    if pixels(picture) and (read(picture) != picture or not goes_on):
        return picture
    return closing_letters(under) if len(under) in HEIGHTS else None


def _in_a_sentence(sections: list[Section], known: str | None, trusted: bool) -> list[Claim]:
    """`Part 1: there are 40 ways`. Unless it is `trusted`, the number must be the known answer."""
    sentences = [label.value for label, _ in sections if label.sort is Sort.DESCRIBED and _states_something(label)]
    sentences += [under[0].text for label, under in sections if label.sort is Sort.HEADING and under]
    number = only_number(sentences[0]) if len(sentences) == 1 else None
    if number and (number == known or (trusted and not re.search(HEDGED, sentences[0]))):
        return [number]
    return [Unclear()] if sentences else []


def _states_something(label: Line) -> bool:
    """Unlike `Part 1 done`."""
    return bool(re.search(r"\d", label.value) or re.search("[:=]", label.text))


def _is_one_sentence_each(sections: list[Section]) -> bool:
    return [(label.part, len(under) + (label.sort is not Sort.HEADING)) for label, under in sections] == [
        (1, 1),
        (2, 1),
    ]


def _part_2_in_another_form(lines: list[Line], first: Claim) -> Answers:
    """The output ends with `p2=60`, or with letters that have no label."""
    second = [line for line in lines if line.part == 2]
    if second == lines[-1:] and second[0].sort is Sort.VARIABLE:
        return {2: claim(second[0].value)}
    picture = None if second else closing_letters(lines)
    return {2: picture} if picture and read(picture) != read(str(first)) else {}
