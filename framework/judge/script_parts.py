"""Give each part its share of what a script printed."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from ..model import Day, Input, Part, Status, Task
from ..notices import note, redact
from ..worker.offline import BLOCKED
from .claims import UNLABELLED, Answers, Unclear, only_number
from .printed import answers
from .transcript import Output, Transcript
from .values import plain
from .verdicts import is_known

SHOWN_LINES = 20


class Read(NamedTuple):
    parts: list[Part]
    doubtful: bool | None
    chatter: str  # the output that was no answer


def read_parts(
    transcript: Transcript,
    task: Task,
    owed: list[int],
    sole: int | None,
    failure: tuple[Status, str] | None,
    advice: Callable[[Day], str] | None,
) -> Read:
    output = transcript.output(finished=not failure)
    found = answers(output, not failure, _known(output, task.input), sole)
    notes = _place_lone_answer(found, task)
    every = [sole] if sole else task.solver.puzzle.parts
    if failure and failure[0] == "error" and found.keys() >= set(every):  # after its last answer, and not unseen
        if failure[1].startswith(BLOCKED):  # it was only submitting that
            note(failure[1])
        else:
            del found[every[-1]]
    parts = []
    for part in owed:
        answer = found.get(part)
        if failure and not isinstance(answer, str):
            parts.append(Part(part, failure[0], error=failure[1]))
        elif isinstance(answer, Unclear):
            parts.append(Part(part, "error", error=_refusal(answer, output, advice(task.solver) if advice else "")))
        else:
            parts.append(Part(part, "unsolved" if answer is None else "unverified", answer, note=notes.get(part)))
    return Read(parts, output.doubtful, _chatter(output, bool(failure)))


def _known(output: Output, given: Input) -> Mapping[int, str]:
    """A recorded answer is hashed, but is known again where the output holds it."""
    if not given.recorded:
        return given.expected
    texts = [*(text for line in output.lines for text in (line.value, line.text)), *(a for _, a in output.submitted)]
    values = {value for text in texts for value in (plain(text), only_number(text)) if value}
    printed = {part: value for part, fits in given.recorded.items() for value in values if fits(value)}
    return {**printed, **given.expected}


def _place_lone_answer(found: Answers, task: Task) -> dict[int, str]:
    """Many scripts print only part 2 once part 1 is won. Returns why the answer went where it did."""
    if UNLABELLED not in found:
        return {}
    answer, parts = found.pop(UNLABELLED), task.solver.puzzle.parts
    free = [part for part in parts if part not in found]
    if not isinstance(answer, str):
        found |= dict.fromkeys(free, answer)
        return {}
    equal = [part for part in free if is_known(answer, task.input, part)]
    if equal or len(free) == 1:
        found[next((part for part in equal if part in task.parts), (equal or free)[0])] = answer
        return {}
    won = task.first_won
    found.setdefault(part := 2 if won else 1, answer)
    return {part: f"its one answer has no label, and part 1 is {'won' if won else 'not known to be won'}"}


def _refusal(unclear: Unclear, output: Output, advice: str) -> str:
    last = [row[:200] for row in output.text[-100_000:].split("\n") if row.strip()][-SHOWN_LINES:]
    change = 'Print each once, as in `print("Part 1:", answer)`.'
    shown = "\n  ".join(["Its output ends:", *last]) if last else "It printed nothing."
    return redact(
        "\n".join(filter(None, [f"Cannot read the script's answers: {unclear.why}. {change}", advice, shown]))
    )


def _chatter(output: Output, failed: bool) -> str:
    """Without labels, the lines of a script that finished are its answers, or are in the error."""
    labelled = {line.text for line in output.lines if line.part}
    if not (labelled or failed):
        return ""
    return "".join(f"{row}\n" for row in output.text.split("\n") if row.strip() and row.rstrip("\r") not in labelled)
