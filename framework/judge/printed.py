"""Read the answers in a script's output, or refuse to: they are never guessed."""

import re
from collections.abc import Mapping
from itertools import dropwhile, takewhile
from typing import NamedTuple

from .block_letters import pixels, read
from .lines import Line, Sort
from .transcript import Output
from .values import plain

NUMBER = r"(?<![\w.,-])-?\d+(?![\w-]|[.,]\d)"
UNLABELLED = 0
HEIGHTS = (6, 10)  # of the site's two fonts
FEW = 6  # lines at the end, among which a known answer is no coincidence


class Unclear(NamedTuple):
    why: str


Answers = dict[int, str | Unclear | None]  # by part, with a lone answer under UNLABELLED; None is unsolved


def answers(output: Output, finished: bool, known: Mapping[int, str], sole: int | None = None) -> Answers:
    """`sole` is the part of a script that has only one. Of one that did not finish, only labelled answers count."""
    found = _labelled(output.lines, finished, known)
    if not found and finished:
        found = _variables(output.lines) or _unlabelled(output.lines, known, sole)
    found = _with_submitted(found, output.submitted, finished)
    if sole is None or not found:
        return found
    if found.keys() == {UNLABELLED} or (sole in found and not _is_by_position(output)):
        return {sole: found.get(sole, found.get(UNLABELLED))}
    if sole in known and known[sole] in found.values():
        return {sole: known[sole]}
    return {sole: Unclear(f"it is the script of part {sole}, and which answer is that part's is unclear")}


def _is_by_position(output: Output) -> bool:
    return not any(line.part for line in output.lines) and not any(part for part, _ in output.submitted)


def _labelled(lines: list[Line], finished: bool, known: Mapping[int, str]) -> Answers:
    found: Answers = {}
    for part in (1, 2):
        own = [(index, line) for index, line in enumerate(lines) if line.part == part]
        claims = [_value(line.value) for _, line in own if line.sort is Sort.LABELLED] or [
            claim for index, line in own if line.sort is Sort.HEADING for claim in _beneath(line, lines, index + 1)
        ]
        if finished and claims in ([], [Unclear("")]):
            claims = _in_a_sentence(lines, part, known.get(part)) or claims
        if claims:
            clear = len(set(claims)) == 1 and not isinstance(claims[0], Unclear)
            found[part] = claims[0] if clear else Unclear(f"its answer to part {part} is unclear")
    if found.keys() == {1} and finished:  # part 2 may follow in another form
        second = [line for line in lines if line.part == 2]
        if second == lines[-1:] and second[0].sort is Sort.VARIABLE:
            found[2] = _value(second[0].value)
        elif not second and (picture := _letters(lines)) and read(picture) != read(str(found[1])):
            found[2] = picture
    return found


def _in_a_sentence(lines: list[Line], part: int, known: str | None) -> list[str | Unclear | None]:
    """One counts where it holds the known answer, or where the output ends with just one for each part."""
    sentences = [
        (line.part, line.value)
        if line.sort is Sort.DESCRIBED
        else (before.part * (before.sort is Sort.HEADING), line.text)
        for before, line in zip([Line(Sort.OTHER, ""), *lines], lines)
        if line.sort is not Sort.HEADING
    ]
    own = [text for each, text in sentences if each == part and re.search(r"\d|[:=]", text)]
    number = _only_number(own[0]) if len(own) == 1 else None
    alone = [each for each, _ in dropwhile(lambda sentence: not sentence[0], sentences)] == [1, 2]
    if number and (number == known or alone):
        return [number]
    marked = any(line.part == part and line.sort is Sort.DESCRIBED and re.search("[:=]", line.text) for line in lines)
    return [Unclear("")] if own or marked else []


def _beneath(heading: Line, lines: list[Line], start: int) -> list[str | Unclear | None]:
    under = list(takewhile(lambda line: not line.part, map(lines.__getitem__, range(start, len(lines)))))
    rows = [heading.value] * bool(heading.value) + [r.text for r in takewhile(lambda r: r.sort is Sort.ROW, under)]
    after = "".join(line.text for line in under[len(rows) - bool(heading.value) :])
    if pixels(picture := "\n".join(rows)) and (read(picture) != picture or not re.search(r"[\d#█]", after)):
        return [picture]
    if len(under) in HEIGHTS and (picture := _letters(under)):
        return [picture]
    under = [line for line in under if line.sort is not Sort.ROW]  # a rule
    announced = [line for line in under if line.sort is Sort.ANSWER]
    if announced or (len(under) == 1 and under[0].sort is Sort.BARE):
        return [_value(line.value) for line in announced or under]
    return [Unclear("")] if under else []


def _variables(lines: list[Line]) -> Answers:
    """`p1=40` is an answer unless the output holds a value that could be the answer in its place."""
    named = [line for line in lines if line.sort is Sort.VARIABLE]
    if not named:
        return {}
    last = max(index for index, line in enumerate(lines) if line.sort is Sort.VARIABLE)
    bare = [index for index, line in enumerate(lines) if line.sort in (Sort.BARE, Sort.ANSWER)]
    if [line.sort for line in lines[last + 1 :]] == [Sort.BARE] * 2 == [lines[index].sort for index in bare]:
        return {part: _value(line.value) for part, line in enumerate(lines[-2:], 1)}
    values = {part: {_value(line.value) for line in named if line.part == part} for part in (1, 2)}
    enumerated = any("=" not in line.text for line in named) and [line.part for line in lines] != [1, 2]
    rivalled = any(re.search(r"\d", line.text) for line in lines[last + 1 :]) or (bare and not all(values.values()))
    if enumerated or rivalled or any(len(each) > 1 for each in values.values()):
        return {UNLABELLED: Unclear(f"`{named[-1].text.strip()[:40]}` may be an answer, or only a variable")}
    return {part: each.pop() for part, each in values.items() if each}


def _unlabelled(lines: list[Line], known: Mapping[int, str], sole: int | None) -> Answers:
    picture = _letters(lines)
    rest = lines[: -picture.count("\n") - 1] if picture else [line for line in lines if line.sort is not Sort.HEADING]
    announced = [line for line in rest if line.sort is Sort.ANSWER]
    if announced and not any(line.sort is Sort.BARE and re.search(r"\d", line.text) for line in rest):
        rest = announced
    values: list[str | Unclear | None]
    if len(rest) == 1 and not picture and (pair := re.fullmatch(r"\s*(-?\d+)\s+(-?\d+)\s*", rest[0].text)):
        values = list(pair.groups())
    elif all(line.sort in (Sort.BARE, Sort.ANSWER) for line in rest):
        values = [_value(line.value) for line in rest] + [picture] * bool(picture)
    else:
        values = [] if picture else _among_chatter(rest, known, sole)
    if len(values) in (1, 2):
        return {UNLABELLED: values[0]} if len(values) == 1 else dict(enumerate(values, 1))
    drawn = pixels("\n".join(line.text for line in lines if line.sort is Sort.ROW)) and not picture
    return {UNLABELLED: Unclear("it printed a picture with no label" if drawn else "its output holds no clear answer")}


def _among_chatter(lines: list[Line], known: Mapping[int, str], sole: int | None) -> list[str | Unclear | None]:
    """The only bare numbers, one for each part, at the very end. Sentences need the known answers in them."""
    wanted = 1 if sole else 2
    bare = [line for line in lines if line.sort in (Sort.BARE, Sort.ANSWER)]
    if len(bare) == wanted and bare == lines[-wanted:] and all(re.fullmatch(NUMBER, line.value) for line in bare):
        return [line.value for line in bare]
    numbers = [_only_number(line.text) for line in lines[-FEW:]]
    if sole and len(lines) == 1 and numbers[0]:  # it is all that a part's own script says
        return [numbers[0]]
    matched = [number for number in numbers if number and number in known.values()]
    right = [[known.get(1), known.get(2)]] + [[answer] for answer in known.values()] * bool(sole or len(lines) == 1)
    return list(matched) if matched in right and not bare else []


def _with_submitted(printed: Answers, submitted: list[tuple[int, str]], finished: bool) -> Answers:
    """What a script gives to aocd is what it means, whatever it prints."""
    loose = list(dict.fromkeys(answer for part, answer in submitted if not part))
    named: Answers = {}
    for part in {part for part, _ in submitted if part}:
        values = {_value(answer) for each, answer in submitted if each == part}
        named[part] = values.pop() if len(values) == 1 else Unclear(f"it submits several answers to part {part}")
    labelled = {part: answer for part, answer in printed.items() if part and not isinstance(answer, Unclear)}
    if named or not loose or not finished or all(_value(answer) in labelled.values() for answer in loose):
        return (labelled | named) if named else printed
    if len(loose) > 2:
        return {UNLABELLED: Unclear("it submits more than two answers")}
    return labelled | ({UNLABELLED: _value(loose[0])} if len(loose) == 1 else dict(enumerate(map(_value, loose), 1)))


def _value(text: str) -> str | Unclear | None:
    if text == "None":
        return None
    return text if pixels(text) else plain(text) or Unclear(f"{text[:60]} is not a whole number or a word")


def _only_number(sentence: str) -> str | None:
    numbers = re.findall(NUMBER, sentence)
    return numbers[0] if len(numbers) == 1 == len(re.findall(r"\d+", sentence)) else None


def _letters(lines: list[Line]) -> str:
    """The picture that these lines end with, in any two characters, if it is letters. A grid may be only a view."""
    for height in HEIGHTS:
        drawing = "\n".join(line.text for line in lines[-height:])
        chars = set(drawing) - {"\n"}
        for lit in chars if len(lines) >= height and len(chars - {" "}) <= 2 else ():
            picture = drawing.translate({ord(char): "#" if char == lit else "." for char in chars})
            if read(picture) != picture:
                return picture
    return ""
