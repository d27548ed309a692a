"""Turn what a script printed into an outcome for each part, with the words that the report shows for it."""

import re
from collections.abc import Iterable
from pathlib import Path

from ..accounts import redact
from ..console import note
from ..files import code_cells, stored
from ..model import Day, Part, Printed, Task
from ..workspace import table_text, toml_line
from . import printed
from .printed import Answer, Output
from .verdicts import EarlyEnd, is_known, plain, values_in

COLOUR = r"\x1b\[[\d;?]*[A-Za-z]"
SHOWN_LINES = 5
SHOWN_WIDTH = 200
NO_ANSWER = "The script's output holds no answer."
NOT_THE_KNOWN_ANSWER = "The script's output does not give the known answer."
NOTHING_PRINTED = "The script printed nothing to stdout after it read the input."


def visible_lines(text: str) -> list[str]:
    """Return the lines as a terminal would show them, without colours and without the blank ones."""
    if "\x1b" in text:
        text = re.sub(COLOUR, "", text)
    text = text.replace("\r\n", "\n")
    lines = text.split("\n")
    if "\r" in text:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    return list(filter(str.strip, lines))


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
        return Output([], parts, [(printed.ANY_PART, returned)])
    if returned:
        return Output(visible_lines(returned), parts)
    unfinished_line = before.rpartition("\n")[2]
    if printed.LABEL.fullmatch(unfinished_line.rstrip()):  # as after print("Part 1:", end=" ")
        after = unfinished_line + after
    if not finished:  # its last line may be cut short
        after = after.rpartition("\n")[0]
    return Output(visible_lines(after), parts, submitted, finished)


class ScriptReading:
    """The answers in one process's output. `code` is the files of the solver's own code."""

    def __init__(self, output: Output, task: Task, code: Iterable[str], is_read: bool) -> None:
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

    def part(self, number: int, failure: EarlyEnd | None) -> Part:
        """Return the outcome of a part, which is yet to be judged."""
        if number not in self._found:
            return self._unanswered(number, failure)
        answer, lines = self._found[number], self._output.lines
        doubts = (answer.doubt,) if answer.doubt else ()
        source = Printed() if answer.lines else None
        if number in self._known:
            source = Printed(f"Found in: {_shown(lines[answer.lines[0]])}", self._pattern(answer))
        part = Part(number, "unsolved" if answer.value is None else "unverified", answer.value)
        part = part._replace(doubts=doubts, printed=source)
        return self._after_failure(part, failure) if failure else part

    def _after_failure(self, part: Part, failure: EarlyEnd) -> Part:
        """An answer stands when its script fails later, unless no later part is left to show that failure."""
        is_last = part.part == self._output.parts[-1] and self._found.keys() >= set(self._output.parts)
        if part.answer is None:
            return part._replace(status=failure.status, error=failure.message)
        if is_last and failure.is_blocked_request:  # it was only submitting this answer
            note(failure.message)
        elif is_last and failure.status == "error":
            return part._replace(status="error", answer=None, offer=part.answer, error=failure.message)
        return part

    def _unanswered(self, number: int, failure: EarlyEnd | None) -> Part:
        lines = self._output.lines
        among = printed.unclaimed_lines(lines, number, self._found)
        offer = self._offer(among)
        part = Part(number, "unsolved", offer=offer.value if offer else None, printed=Printed())
        if failure:
            return part._replace(status=failure.status, error=failure.message)
        if self._found and not offer and number not in self._literals:
            return Part(number, "unsolved")
        ending = [lines[index] for index in among[-SHOWN_LINES:]]
        shown = "\n  ".join(["Its output ends:", *map(_shown, ending)]) if ending else NOTHING_PRINTED
        explanation = "\n".join(filter(None, [self._why_not_known(number, ending), shown, self._advice(number, offer)]))
        if error := self._error(number, offer):
            return part._replace(status="error", error=f"{error}\n{explanation}")
        return part._replace(printed=Printed(explanation))

    def _why_not_known(self, number: int, ending: list[str]) -> str:
        """Return why the known answer does not count, where the user can see it in the output."""
        if number in self._literals:
            return (
                "The script prints the known answer, but that value is also written in its code, so it does not count."
            )
        values = [value for line in ending for value in values_in(line[: printed.LONGEST_LINE])]
        if any(is_known(value, self._task.input, number) for value in values):
            return (
                "The script prints the known answer, but then a similar line with another number. "
                "That looks like a running total, so only the last such line counts."
            )
        return ""

    def _offer(self, among: range) -> Answer | None:
        if not self._is_read:
            return None
        submitted = [plain(text) for _, text in self._output.submitted]
        if submitted and not self._found:
            offer: Answer | None = Answer(submitted[-1])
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
        if not given.guess and (number in given.expected or number in given.recorded):
            return NOT_THE_KNOWN_ANSWER
        return None if offer else NO_ANSWER

    def _pattern(self, answer: Answer | None) -> str | None:
        if not (answer and answer.lines and answer.value):
            return None
        return printed.suggest_pattern(self._output.lines, answer.lines[0], answer.value)

    def _advice(self, number: int, offer: Answer | None) -> str:
        """Return the line of aoc.toml that would name the offer next time, or else how to print the answer."""
        solver, lines = self._task.solver, self._output.lines
        if not self._found and len(self._output.parts) > 1:  # the offer may be either part's
            number = self._task.open_part or 1
        pattern = self._pattern(offer)
        if not (offer and pattern and solver.settings.get("files")):
            return f'Print the answer as in `print("Part {number}:", answer)`.'
        condition = f"If {offer.value} is part {number}'s answer"
        declared = printed.patterns_by_part(solver.settings.get("answers", []))
        answers: str | list[str]
        both = None if self._found else printed.for_both_parts(lines, pattern)
        if both and (first := printed.by_pattern(lines, both, 1)):
            answers, condition = both, f"If {first.value} and {offer.value} are the answers"
        elif (earlier := self._first_of_two_lines()) and (earlier_pattern := self._pattern(earlier)):
            answers, condition = [earlier_pattern, pattern], f"If {earlier.value} and {offer.value} are the answers"
        elif len(self._output.parts) == 1 and not declared:  # the other part's process may print the same form
            answers = pattern
        else:
            other = 3 - number
            kept = declared.get(other) or declared.get(printed.ANY_PART) or self._pattern(self._known.get(other))
            answers = [pattern, kept or ""] if number == 1 else [kept or "", pattern]
        return redact(f"{condition}, {_where_to_write(solver, answers)}")

    def _first_of_two_lines(self) -> Answer | None:
        """Return the first line's value, if a script for both parts has printed two lines and no answer."""
        if self._found or len(self._output.parts) == 1 or len(self._output.lines) != 2:
            return None
        return printed.offer(self._output.lines, range(1))

    def other_lines(self) -> list[str]:
        """Return the lines that hold no answer."""
        lines = self._output.lines.copy()
        for index in sorted({index for answer in self._found.values() for index in answer.lines}, reverse=True):
            del lines[index]
        return lines


def _where_to_write(solver: Day, answers: str | list[str]) -> str:
    """Return the `answers` line, within a new table for this day unless the solver has one."""
    if "day" in solver.settings:
        return f"add this line to the day's [[solvers]] table in aoc.toml:\n  {toml_line('answers', answers)}"
    keys = {"files": solver.settings["files"], "year": solver.year, "day": solver.day, **solver.settings}
    keys.pop("answers", None)
    table = table_text({**keys, "answers": answers})
    return "\n  ".join(["put this in aoc.toml, ahead of any other [[solvers]] table:", *table.splitlines()])


def _shown(line: str) -> str:
    return redact(line[: printed.LONGEST_LINE]).rstrip()[:SHOWN_WIDTH]


def is_literal(answer: str, paths: Iterable[str]) -> bool:
    """Return whether a number or a string in these files holds the answer. Comments and docstrings do not count."""
    for path in paths:
        if path.endswith(".ipynb"):
            code, name = "\n".join(code_cells(Path(path)) or []), "cells.py"
        else:
            code, name = stored(Path(path)), path
        if _without_separators(answer) in _without_separators(code) and answer in _literals(code, name):
            return True
    return False


def _without_separators(text: str) -> str:
    return text.replace("_", "").replace(",", "")


def _literals(code: str, name: str) -> set[str]:
    from pygments.lexers import PythonLexer, get_lexer_for_filename  # slow, and seldom needed
    from pygments.token import Literal, String
    from pygments.util import ClassNotFound

    try:
        lexer = PythonLexer() if name.endswith(".py") else get_lexer_for_filename(name)
    except ClassNotFound:
        lexer = PythonLexer()
    texts = [text for token, text in lexer.get_tokens(code) if token in Literal and token not in String.Doc]
    return {value for text in texts for value in values_in(text)}
