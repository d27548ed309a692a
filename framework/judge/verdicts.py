"""Give each answer its verdict."""

from collections.abc import Iterable

from ..model import Input, Part, Refusal, Result


def judge(part: Part, given: Input) -> Part:
    """Judge what a worker reported, whose answers are all `unverified` so far."""
    expected = given.expected.get(part.part)
    expected = None if expected is None else legible(expected)
    if part.answer is None:
        return part._replace(expected=expected)
    answer = legible(part.answer)
    part = part._replace(answer=answer, expected=expected)
    if expected is None:
        reason = objection(given.refused, part.part, answer)
        return part._replace(status="wrong", note=reason) if reason else part
    if _shape(answer) == _shape(expected):
        return part._replace(status="correct")
    return part._replace(note="the example's answer is a guess") if given.guess else part._replace(status="wrong")


def legible(answer: str) -> str:
    if "\n" not in answer:
        return answer
    from .block_letters import read

    return read(answer)


def _shape(answer: str) -> object:
    """Two pictures are the same whichever characters draw them."""
    if "\n" not in answer:
        return answer
    from .block_letters import pixels

    return pixels(answer) or [line.rstrip() for line in answer.split("\n")]


def objection(refused: Iterable[Refusal], part: int, answer: str) -> str | None:
    """Why the site's earlier replies rule this answer out."""
    number = _integer(answer)
    for earlier in refused:
        if earlier.part != part:
            continue
        if earlier.answer == answer:
            return f"the site refused {answer}" + (f" as {earlier.hint}" if earlier.hint else "")
        bound = _integer(earlier.answer)
        if number is None or bound is None:
            continue
        if (earlier.hint == "too high" and number >= bound) or (earlier.hint == "too low" and number <= bound):
            return f"the site said that {earlier.answer} is {earlier.hint}"
    return None


def _integer(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None


def cross_check(result: Result, rivals: list[Result]) -> Result:
    """With no known answer, solvers that disagree about one input are all wrong."""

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
