"""What must hold of a solver's answer before it is sent. The site's own rules are in remote/submit.py."""

from collections.abc import Iterable, Sequence

from ..errors import RefusedError
from ..model import Input, Result
from ..notices import note
from ..worker.answers import DayError, answer_text
from ..worker.places import stamp
from .values import plain, ungrouped
from .verdicts import agrees, legible


def require_examples_pass(results: Iterable[Result]) -> None:
    for result in results:
        [part], name = result.parts, result.input.name
        if part.status != "correct" and result.input.guess:
            note(f"Warning: {name} does not pass, but it is only a guess.")
        elif part.status == "unsolved":
            raise RefusedError(f"part {part.part} is unsolved on {name}.")
        elif part.status != "correct":
            raise RefusedError(f"{name} fails. If the example is at fault, add --skip-examples.")


def given_answer(value: object) -> str:
    """The plain value. What has several lines or is unprintable is left for the site's rules to name."""
    try:
        text = legible(answer_text(value) or "")
    except DayError as error:
        raise RefusedError(f"{error}.") from None
    if not text.isprintable() or not text.strip():
        return text
    if (answer := plain(text)) is None:
        raise RefusedError(f"{text[:200]} is not a whole number or a word, as every answer is.")
    return answer


def solved_answer(result: Result, examples: Sequence[Input]) -> str:
    [part] = result.parts
    if part.answer is None:
        why = "is unsolved" if part.status == "unsolved" else "failed"
        raise RefusedError(f"part {part.part} {why}.")
    answer = given_answer(part.answer)
    insist = f"If it is right, give --answer {answer}."
    if number := ungrouped(answer):
        raise RefusedError(f"{answer} may be one number or a list. Give --answer {number}, or --answer {answer}.")
    if answer == "0":
        raise RefusedError(f"0 is what an unfinished part gives. {insist}")
    for example in examples:
        if part.part in example.expected and agrees(answer, example.expected[part.part]):
            raise RefusedError(f"{answer} is the answer of {example.name}, so the code may not use its input. {insist}")
    return answer


def require_unchanged(sources: Iterable[tuple[str, object]]) -> None:
    """Each file with its stamp when it was read. The examples and the answer must be those of the code on disk."""
    for path, before in sources:
        if stamp(path) != before:
            raise RefusedError(f"{path} was saved after it had been read. Submit again.")
