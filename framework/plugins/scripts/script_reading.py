"""Turn what a script printed into an outcome for each part, with the words that the report shows for it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...accounts import redact
from ...console import note
from ...execute.pool import Ending
from ...files import stored
from ...judge.verdicts import is_known, plain
from ...model import Part, Printed, Task
from ...worker.messages import BLOCKED
from ..layout.tables import table_text
from . import printed
from .kinds import code_cells
from .printed import Answer, Mentions, Output, values_in

COLOUR = r"\x1b\[[\d;?]*[A-Za-z]"
NO_SEPARATORS = str.maketrans("", "", "_,")
SHOWN_LINES = 5
SHOWN_WIDTH = 200
NO_ANSWER = "The script's output holds no answer."
NOT_THE_KNOWN_ANSWER = "The script's output does not give the known answer."
NOTHING_PRINTED = "The script printed nothing to stdout after it read the input."
NOT_NAMED = "the script does not name it as this part's answer"


def visible_lines(text: str) -> list[str]:
    """Return the lines as a terminal would show them, without colours and without the blank ones."""
    if "\x1b" in text:
        text = re.sub(COLOUR, "", text)
    text = text.replace("\r\n", "\n")
    lines = text.split("\n")
    if "\r" in text:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    return list(filter(str.strip, lines))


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
        self._mentions = Mentions(output.lines)
        self._offers = self._find_offers() if is_read else {}

    def _is_known(self, answer: Answer, part: int) -> bool:
        return bool(answer.lines) and is_known(answer.value or "", self._task.input, part)

    def _find_offers(self) -> dict[int, Answer]:
        task = self._task
        open_part = task.open_part or (task.parts[0] if len(task.parts) == 1 else None)
        offers = printed.offers(self._output, self._mentions, self._found, open_part)
        if self._output.submitted and not self._found:
            offers = {part or open_part or 1: Answer(plain(text)) for part, text in self._output.submitted}
        for part in self._literals & offers.keys():
            if not self._is_known(offers[part], part):  # the script prints the answer, so no other value is it
                del offers[part]
        return {
            part: offer
            for part, offer in offers.items()
            if offer.value and len(offer.value) <= SHOWN_WIDTH and redact(offer.value) == offer.value
        }

    def part(self, number: int, failure: Ending | None) -> Part:
        """Return the outcome of a part, which is yet to be judged. `failure` is why the script ended early."""
        if number not in self._found:
            return self._unanswered(number, failure)
        answer = self._found[number]
        source = Printed(way=answer.place or "by name", doubt=self._doubt(number, answer))
        if number in self._known:
            pattern, line = self._pattern(answer), self._output.lines[answer.lines[0]]
            source = source._replace(explanation=f"Found in: {_shown(line)}", pattern=pattern, way=pattern)
        part = Part(number, "unsolved" if answer.value is None else "unverified", answer.value)
        if answer.lines or source.doubt:
            part = part._replace(printed=source)
        return self._after_failure(part, failure) if failure else part

    def _doubt(self, number: int, answer: Answer) -> str | None:
        """Return why the output itself is no evidence that this value is the part's answer."""
        if number not in self._named or answer.place:
            return None if number == 2 and self._follows_known_answer(answer) else NOT_NAMED
        for index, text in self._mentions.of[number].items():
            if index not in answer.lines and printed.has_value(text) and answer.value not in values_in(text):
                return f"another line mentions part {number} with another value: {_shown(self._output.lines[index])}"
        return None

    def _follows_known_answer(self, answer: Answer) -> bool:
        """Return whether the output has just two values: part 1's known answer, and then this one at a line's end."""
        first, lines = self._found.get(1), self._output.lines
        if not (first and self._is_known(first, 1) and answer.lines) or len(lines) > printed.OFFER_LINES:
            return False
        numbers = [number for line in lines for number in printed.whole_numbers(line)]
        return numbers == [first.value, answer.value] and values_in(lines[answer.lines[0]])[-1] == answer.value

    def _after_failure(self, part: Part, failure: Ending) -> Part:
        """An answer stands when its script fails later, unless no later part is left to show that failure."""
        is_last = part.part == self._output.parts[-1] and self._found.keys() >= set(self._output.parts)
        if part.answer is None:
            return part._replace(status="timeout" if failure.is_late else "error", error=failure.message)
        if is_last and failure.message.startswith(BLOCKED):  # it was only submitting this answer
            note(failure.message)
        elif is_last and not failure.is_late:
            return part._replace(status="error", answer=None, offer=part.answer, error=failure.message)
        return part

    def _unanswered(self, number: int, failure: Ending | None) -> Part:
        lines, offer = self._output.lines, self._offers.get(number)
        source = Printed(way=self._pattern(offer), doubt=self._doubt(number, offer) if offer else None)
        part = Part(number, "unsolved", offer=offer.value if offer else None, printed=source)
        if failure:
            return self._after_failure(part, failure)
        among = list(self._mentions.of[number]) or printed.unclaimed_lines(lines, number, self._found)
        if inexact := self._inexact_float(number, among):
            return Part(number, "error", error=f"The script gives {inexact}, which is not an exact whole number.")
        reason, error = self._why_not_known(number), self._error(number)
        if not (offer or reason or error):
            return Part(number, "unsolved")
        ending = map(_shown, lines[-SHOWN_LINES:])
        shown = "\n  ".join(["Its output ends:", *ending]) if lines else NOTHING_PRINTED
        explanation = "\n".join(filter(None, [reason or error, shown, self._advice(number)]))
        if error:
            return part._replace(status="error", error=explanation)
        return part._replace(printed=source._replace(explanation=explanation))

    def _inexact_float(self, number: int, among: Sequence[int]) -> str | None:
        """Return the float that the script gives in place of this part's answer, if it does."""
        texts = [text for part, text in self._output.submitted if part in (number, printed.ANY_PART)]
        if among:
            last_line = self._output.lines[among[-1]]
            if printed.LABEL.match(last_line) or not (self._offers or self._found):
                texts.append(self._mentions.text(number, among[-1]))
        return next(filter(None, map(printed.inexact_float, texts)), None)

    def _why_not_known(self, number: int) -> str:
        """Return that the known answer does not count, if the user can see it in the output."""
        if number in self._literals:
            return "The script prints the known value, but that does not count: the value is also written in its code."
        ending = [printed.MENTION.sub("", _shown(line)) for line in self._output.lines[-SHOWN_LINES:]]
        if any(is_known(value, self._task.input, number) for line in ending for value in values_in(line)):
            return f"The script's output holds the known value, but not as part {number}'s answer."
        return ""

    def _error(self, number: int) -> str | None:
        """Return why a part with no answer fails the run. It does not, while the script may just be unfinished."""
        given, offer = self._task.input, self._offers.get(number)
        has_known_answer = not given.guess and (number in given.expected or number in given.recorded)
        gives_another = self._mentions.of[number] and offer and not is_known(offer.value or "", given, number)
        if has_known_answer and (gives_another or not self._found):
            return NOT_THE_KNOWN_ANSWER
        return None if self._found or self._offers else NO_ANSWER

    def _pattern(self, answer: Answer | None) -> str | None:
        if not (answer and answer.lines and answer.value):
            return None
        return printed.suggest_pattern(self._output.lines, answer.lines[0], answer.value)

    def _advice(self, number: int) -> str:
        """Return the line of aoc.toml that would name each offer next time, or else how to print the answer."""
        solver = self._task.solver
        patterns = {part: pattern for part, offer in self._offers.items() if (pattern := self._pattern(offer))}
        if number not in patterns or not solver.settings.get("files"):
            return f'Print the answer as in `print("Part {number}:", answer)`.'
        if len(patterns) == 2:
            condition = f"If {self._offers[1].value} and {self._offers[2].value} are the answers"
        else:
            condition = f"If {self._offers[number].value} is part {number}'s answer"
        declared = printed.patterns_by_part(solver.settings.get("answers", []))
        other = 3 - number
        if other not in patterns:
            kept = declared.get(other) or declared.get(printed.ANY_PART) or self._pattern(self._known.get(other))
            patterns[other] = kept or ""
        answers: str | list[str] = [patterns[1], patterns[2]]
        if len(self._output.parts) == 1 and not declared:  # the other part's process may print the same form
            answers = patterns[number]
        keys = {"files": solver.settings["files"], "year": solver.year, "day": solver.day, **solver.settings}
        table = table_text({**keys, "answers": answers}).splitlines()
        advice = f"{condition}, put this in aoc.toml, ahead of any other [[solvers]] table:"
        return redact("\n  ".join([advice, *table]))

    def other_lines(self) -> list[str]:
        """Return the lines that hold no answer."""
        lines = self._output.lines.copy()
        for index in sorted({index for answer in self._found.values() for index in answer.lines}, reverse=True):
            del lines[index]
        return lines


def _shown(line: str) -> str:
    return redact(line[: printed.LONGEST_LINE]).rstrip()[:SHOWN_WIDTH]


def is_literal(answer: str, paths: Iterable[str]) -> bool:
    """Return whether a number or a string in these files holds the answer. Comments and docstrings do not count."""
    for path in paths:
        if path.endswith(".ipynb"):
            code, name = "\n".join(code_cells(Path(path)) or []), "cells.py"
        else:
            code, name = stored(Path(path)), path
        if answer.translate(NO_SEPARATORS) in code.translate(NO_SEPARATORS) and answer in _literals(code, name):
            return True
    return False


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
