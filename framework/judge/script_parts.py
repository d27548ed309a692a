"""Turn what a script printed into an outcome for each part, with the words that the report shows for it."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from ..model import Part, Printed, Status, Task
from ..notices import note, redact
from ..worker.offline import BLOCKED
from . import naming, printed
from .literals import is_literal
from .printed import Answer, Output
from .transcript import visible_lines
from .verdicts import is_known

SHOWN_LINES = 5
SHOWN_WIDTH = 200
NO_ANSWER = "The script's output holds no answer."
NOT_THE_KNOWN_ANSWER = "The script's output does not hold the known answer."


class Failure(NamedTuple):
    """Why a process did not run to its end."""

    status: Status
    message: str


def output_after(
    before: str,
    after: str,
    returned: str | None,
    submitted: list[tuple[int, str]],
    parts: tuple[int, ...],
    finished: bool,
) -> Output:
    """Return what counts of a process's output, which it printed `before` and `after` it read the input.

    What a call has `returned` takes the place of what it printed. One value counts as if it was submitted.
    """
    if returned and len(returned.split()) == 1:
        return Output([], parts, [(naming.ANY_PART, returned)])
    if returned:
        return Output(visible_lines(returned), parts)
    unfinished_line = before.rpartition("\n")[2]
    if naming.LABEL.fullmatch(unfinished_line.rstrip()):  # as after print("Part 1:", end=" ")
        after = unfinished_line + after
    if not finished:  # its last line may be cut short
        after = after.rpartition("\n")[0]
    return Output(visible_lines(after), parts, submitted, finished)


class ScriptReading:
    """The answers in one process's output. `code` is the files of the solver's own code."""

    def __init__(self, output: Output, task: Task, code: Iterable[str], is_read: bool = True) -> None:
        """Where the input was not read, only an answer that was earned or recorded for it can count."""
        self._output, self._task, self._is_read = output, task, is_read
        named = printed.named_answers(output, task)
        self._named = named if is_read else {}
        unnamed = [part for part in output.parts if part not in self._named]
        known = printed.known_answers(output.lines, task, unnamed, named)
        known |= {part: named[part] for part in unnamed if part in named and self._is_known(named[part], part)}
        self._known: dict[int, Answer] = {}
        self._literals: set[int] = set()  # the parts whose known answer is in the output, but also in the code
        for part, answer in known.items():
            if task.input.kind == "example":
                if is_read:
                    self._known[part] = answer
            elif is_literal(answer.value or "", code):
                self._literals.add(part)
            else:
                self._known[part] = answer
        self._found = self._named | self._known

    def _is_known(self, answer: Answer, part: int) -> bool:
        return bool(answer.lines) and is_known(answer.value or "", self._task.input, part)

    def part(self, number: int, failure: Failure | None) -> Part:
        """Return the outcome of a part, which is yet to be judged."""
        if number not in self._found:
            return self._unanswered(number, failure)
        answer, lines = self._found[number], self._output.lines
        doubts = (answer.doubt,) if answer.doubt else ()
        source = Printed() if answer.lines else None
        if number in self._known:
            source = Printed(f"Found in: {_shown(lines[answer.lines[0]])}", self._pattern(number, answer))
        part = Part(number, "unsolved" if answer.value is None else "unverified", answer.value)
        part = part._replace(doubts=doubts, printed=source)
        return self._after_failure(part, failure) if failure else part

    def _after_failure(self, part: Part, failure: Failure) -> Part:
        """An answer stands when its script fails later, unless no later part is left to show that failure."""
        is_last = part.part == self._output.parts[-1] and self._found.keys() >= set(self._output.parts)
        if part.answer is None:
            return part._replace(status=failure.status, error=failure.message)
        if is_last and failure.message.startswith(BLOCKED):  # it was only submitting this answer
            note(failure.message)
        elif is_last and failure.status == "error":
            return part._replace(status="error", answer=None, offer=part.answer, error=failure.message)
        return part

    def _unanswered(self, number: int, failure: Failure | None) -> Part:
        lines = self._output.lines
        among = printed.unclaimed_lines(lines, number, self._found)
        offer = self._offer(among)
        part = Part(number, "unsolved", offer=offer.value if offer else None, printed=Printed())
        if failure:
            return part._replace(status=failure.status, error=failure.message)
        if self._found and not offer and number not in self._literals:
            return Part(number, "unsolved")
        shown = [_shown(lines[index]) for index in among[-SHOWN_LINES:]]
        explanation = "\n  ".join(["Its output ends:", *shown]) if shown else "It printed nothing."
        explanation += "\n" + self._advice(number, offer)
        if error := self._error(number, offer):
            return part._replace(status="error", error=f"{error}\n{explanation}")
        return part._replace(printed=Printed(explanation))

    def _offer(self, among: range) -> Answer | None:
        if not self._is_read:
            return None
        if loose := [text for part, text in self._output.submitted if not part and text.isalnum() and not self._found]:
            offer: Answer | None = Answer(loose[-1])
        else:
            offer = printed.offer(self._output.lines, among)
        if offer and offer.value and redact(offer.value) == offer.value and len(offer.value) <= SHOWN_WIDTH:
            return offer
        return None

    def _error(self, number: int, offer: Answer | None) -> str | None:
        """Return why a part with no answer fails the run. It does not, while the script may just be unfinished."""
        given = self._task.input
        if self._found:
            return None
        if number in self._literals:
            return f"{NOT_THE_KNOWN_ANSWER[:-1]}, except for a value that is written in its code."
        if not given.guess and (number in given.expected or number in given.recorded):
            return NOT_THE_KNOWN_ANSWER
        return None if offer else NO_ANSWER

    def _pattern(self, number: int, answer: Answer) -> str | None:
        if not (answer.lines and answer.value):
            return None
        return naming.suggest_pattern(self._output.lines, answer.lines[0], answer.value, number)

    def _advice(self, number: int, offer: Answer | None) -> str:
        """Return the line that would name the offer as this part's answer."""
        solver = self._task.solver
        is_lone = not self._found and len(self._output.parts) > 1  # the offer may be either part's
        pattern = self._pattern(number, offer) if offer else None
        if not (offer and pattern and solver.settings.get("files")):
            return f'Print the answer as in `print("Part {"1" if is_lone else number}:", answer)`.'
        answers: str | list[str] = pattern
        if not is_lone:
            patterns = naming.patterns_by_part(solver.settings.get("answers", []))
            patterns |= {part: self._pattern(part, answer) or "" for part, answer in self._known.items()}
            answers = [pattern if part == number else patterns.get(part, "") for part in solver.puzzle.parts]
        line = redact(f"answers = {json.dumps(answers, ensure_ascii=False)}")
        if "day" in solver.settings:
            return f"If {offer.value} is the answer, give this day's table in aoc.toml the line:\n  {line}"
        keys = {"files": solver.settings["files"], "year": solver.year, "day": solver.day, **solver.settings}
        table = [f"{key} = {json.dumps(value, ensure_ascii=False)}" for key, value in keys.items() if key != "answers"]
        lead = f"If {offer.value} is the answer, put this in aoc.toml, ahead of any other [[solvers]] table:"
        return "\n  ".join([lead, "[[solvers]]", *table, line])

    def other_lines(self) -> list[str]:
        """Return the lines that hold no answer."""
        lines = self._output.lines.copy()
        for index in sorted({index for answer in self._found.values() for index in answer.lines}, reverse=True):
            del lines[index]
        return lines


def _shown(line: str) -> str:
    return redact(line[: naming.LONGEST_LINE]).rstrip()[:SHOWN_WIDTH]
