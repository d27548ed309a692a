"""What the site's earlier replies say of an answer that it has not seen."""

from collections.abc import Iterable

from ..model import Refusal


def objection(refused: Iterable[Refusal], part: int, answer: str) -> str | None:
    """Why the site's earlier replies rule this answer out."""
    number = integer(answer)
    for earlier in refused:
        if earlier.part != part:
            continue
        if earlier.answer == answer:
            return f"the site refused {answer}" + (f" as {earlier.hint}" if earlier.hint else "")
        bound = integer(earlier.answer)
        if number is None or bound is None:
            continue
        if (earlier.hint == "too high" and number >= bound) or (earlier.hint == "too low" and number <= bound):
            return f"the site said that {earlier.answer} is {earlier.hint}"
    return None


def integer(text: str) -> int | None:
    """Only as Python would print it: 0123 is a code, which no bound on numbers rules out."""
    try:
        number = int(text)
    except ValueError:
        return None
    return number if str(number) == text else None
