"""The reasons to ask before a solver's answer is sent. What is refused outright is in remote/submit.py."""

from collections.abc import Iterable, Iterator, Sequence

from ..model import Input, Part, Result
from .values import is_whole, ungrouped
from .verdicts import agrees


def of_examples(rehearsals: Iterable[Result], part: int) -> Iterator[str]:
    """Yield a doubt for each example of this part that did not pass."""
    for example, outcome in _outcomes(rehearsals, part):
        name = f"{example.name}, a guess from the page," if example.guess else example.name
        if part not in example.expected:
            yield "the examples cannot be read"
        elif outcome.status == "timeout":
            yield f"{name} did not finish"
        elif outcome.status != "correct":
            yield f"{name} fails"


def of_answer(answer: str, outcome: Part, rehearsals: Iterable[Result], examples: Sequence[Input]) -> Iterator[str]:
    """Yield the doubts that come from the value itself, and from the run that gave it."""
    if outcome.answer is None and not outcome.error:
        yield "the script does not name it as the answer: it is only the last value in the output"
    elif outcome.answer is None:
        yield "the run only offers it, and gave no answer"
    yield from outcome.doubts
    if is_whole(answer) and int(answer) <= 0:
        yield "it is zero" if int(answer) == 0 else "it is negative"
    for example in examples:
        if outcome.part in example.expected and agrees(answer, example.expected[outcome.part]):
            yield f"it is the answer of {example.name}"
    has_passed = any(each.status == "correct" for _, each in _outcomes(rehearsals, outcome.part))
    if number := ungrouped(answer):
        yield f"it may be a list or the number {number}, and it would be sent with its commas"
    elif outcome.printed and not is_whole(answer) and not has_passed:
        yield "it is not a whole number, and no example has shown that the script prints its answer there"


def _outcomes(rehearsals: Iterable[Result], part: int) -> Iterator[tuple[Input, Part]]:
    """Yield each example that has an answer for this part, with its outcome. A damaged file counts as one."""
    for result in rehearsals:
        for outcome in result.parts:
            if outcome.part == part and (part in result.input.expected or not result.input.text):
                yield result.input, outcome
