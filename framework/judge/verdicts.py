"""Give each answer its verdict, by the value that its text plainly stands for."""

import re
from collections.abc import Iterable, Sequence

from ..model import Input, Part, Refusal, Result, integer
from ..workspace import ANSWERS
from .block_letters import pixels, read

WRAPPED = r"""(?x)
    (?:(?:np|numpy)\.\w+ | Decimal | Fraction | mpz | array | tensor) \( (?P<argument>[^(),]+) (?:,\ 1)? \)
    | (?P<quote>['"`]|\*\*) (?P<quoted>.+) (?P=quote)
    | (?P<punctuated>.*[^.]) [.,;!]
    | \+? (?P<whole>-?\d+) \.0*
    | \+ (?P<signed>\d+)"""
NO_VALUE = r"(?i)[+-]?(?:inf(?:inity)?|nan|oo)|none|null|nil|undefined|true|false|todo|tbd|unsolved|notimplemented|\d+j"
NOT_AS_RECORDED = f"not the answer in {ANSWERS}"
MAX_EXACT_FLOAT = 2**53  # a float beyond this may have been rounded


def judge(part: Part, given: Input) -> Part:
    """Return the part with its verdict. A worker reports every answer as `unverified`."""
    expected = given.expected.get(part.part)
    expected = None if expected is None else legible(expected)
    if part.answer is None:
        return part._replace(expected=expected)
    answer = legible(part.answer)
    part = part._replace(answer=answer, expected=expected)
    if expected is None:
        reason = objection(given.refused, part.part, answer) if given.refused else None
        if reason:
            return part._replace(status="wrong", note=reason)
        if part.part in given.recorded:
            return _judge_by_record(part, answer, given)
        if ungrouped(answer):
            return part._replace(note="it may be one number or a list")
        return part
    if agrees(answer, expected):
        return part._replace(status="correct", answer=answer if "\n" in answer else expected, note=None)
    if given.guess:
        return part._replace(note="the example's answer is a guess")
    if given.kind == "example" and not given.text:
        return part._replace(status="wrong", note=f"expected {expected}, but the example's input is still empty")
    return part._replace(status="wrong")


def _judge_by_record(part: Part, answer: str, given: Input) -> Part:
    recorded = _recorded_form(answer, given, part.part)
    if recorded is None:
        return part._replace(status="wrong", note=NOT_AS_RECORDED)
    if reason := objection(given.refused, part.part, recorded):  # the site may have refused this form
        return part._replace(status="wrong", note=reason)
    return part._replace(status="correct", answer=answer if "\n" in answer else recorded, expected=recorded, note=None)


def cross_check(result: Result, rivals: list[Result]) -> Result:
    """Return the result with each unverified part marked wrong if another solver gives a different answer."""

    def checked(part: Part) -> Part:
        others = [
            rival.solver.name
            for rival in rivals
            for other in rival.parts
            if other.part == part.part
            and other.answer is not None
            and _shape(other.answer) != _shape(part.answer or "")
        ]
        if part.status != "unverified" or not others:
            return part
        return part._replace(status="wrong", note=f"disagrees with {', '.join(others)}")

    return result._replace(parts=tuple(map(checked, result.parts)))


def is_known(answer: str, given: Input, part: int) -> bool:
    """Return whether the answer is the site's answer to this part, or failing that the recorded answer."""
    if part in given.expected:
        return agrees(answer, given.expected[part])
    return _recorded_form(answer, given, part) is not None


def agrees(answer: str, known: str) -> bool:
    """Return whether the answers are the same. The known answer decides whether `1,234` is a number or a list."""
    answer, known = legible(answer), legible(known)
    return _shape(answer) == _shape(known) or known in (plain(answer), ungrouped(answer))


def canonical(answer: str) -> str:
    """Return the form in which an answer is recorded."""
    return _shape(legible(answer))


def legible(answer: str) -> str:
    """Return the answer, with a picture of block letters read as text."""
    if "\n" not in answer:
        return answer
    return read(answer)


def _recorded_form(answer: str, given: Input, part: int) -> str | None:
    """Return the form of this answer that is recorded, if any. The record is a hash, so each form is tried in turn."""
    if part not in given.recorded:
        return None
    forms = (canonical(answer), plain(answer), ungrouped(answer))
    return next((form for form in forms if form is not None and given.recorded[part](form)), None)


def _shape(answer: str) -> str:
    """Return the answer in a form that makes two pictures equal whichever characters draw them."""
    if "\n" not in answer:
        return answer
    return "\n".join(pixels(answer) or [line.rstrip() for line in answer.split("\n")])


def plain(text: str) -> str | None:
    """Return `40` for `40.`, `40.0`, `'40'` and `np.int64(40)`. Return None for text that cannot be an answer."""
    text = text.strip()
    if text.isascii() and text.isdecimal():
        return text
    if len(text) > 10_000 or re.fullmatch(NO_VALUE, text):
        return None
    if re.fullmatch(r"-?\d{1,3}(_\d{3})+", text):
        return text.replace("_", "")
    if re.fullmatch(r"-?\d+(\.\d+|(\.\d+)?e[+-]\d+)", text):
        number = float(text)
        is_written_whole = "e" not in text and text.rstrip("0").endswith(".")
        is_exact = abs(number) < MAX_EXACT_FLOAT and number.is_integer()
        return str(int(number)) if is_written_whole and is_exact else None
    if wrapped := re.fullmatch(WRAPPED, text):
        groups = wrapped.group("argument", "quoted", "punctuated", "whole", "signed")
        return plain(next(filter(None, groups)))
    return text if re.fullmatch(r"[\w,=-]*[^\W_][\w,=-]*", text) else None


def ungrouped(answer: str) -> str | None:
    """Return `1234567` for `1,234,567`, or None if the commas cannot be thousands separators, as in `4,6,3,5`."""
    if "," in answer and re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", answer):
        return answer.replace(",", "")
    return None


def is_whole(value: str) -> bool:
    return re.fullmatch(r"-?[0-9]+", value) is not None


def objection(refused: Iterable[Refusal], part: int, answer: str) -> str | None:
    """Return why these refusals rule the answer out, if they do."""
    number = integer(answer)
    for earlier in refused:
        if earlier.part != part:
            continue
        if earlier.answer == answer:
            return f"the site refused {answer}" + (f" as {earlier.hint}" if earlier.hint else "")
        bound = earlier.number
        if number is None or bound is None:
            continue
        if (earlier.hint == "too high" and number >= bound) or (earlier.hint == "too low" and number <= bound):
            return f"the site said that {earlier.answer} is {earlier.hint}"
    return None


def bounds_of(refused: Sequence[Refusal]) -> str:
    """Return what the hints for one part have shown, as in `more than 40 and less than 90`, if anything."""
    bounds = []
    for hint, words, tightest in (("too low", "more than", max), ("too high", "less than", min)):
        if numbers := [each.number for each in refused if each.hint == hint and each.number is not None]:
            bounds.append(f"{words} {tightest(numbers)}")
    return " and ".join(bounds)
