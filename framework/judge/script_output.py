"""Turn what a script printed into an outcome for each part, with the words that the report shows for it."""

import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ..accounts import redact
from ..console import note
from ..files import code_cells, stored
from ..model import Day, Part, Printed, Status, Task
from ..worker.messages import Doubted, Message, MissedInput, ReadInput, ScriptEnded, Submitted, TookPart
from ..worker.offline import BLOCKED
from ..workspace import table_text, toml_line
from . import naming, printed
from .printed import Answer, Output
from .values import plain, values_in
from .verdicts import is_known

KEPT = 32 * 2**20  # bytes at the start of the output, and as many at its end
COLOUR = r"\x1b\[[\d;?]*[A-Za-z]"
OVERFLOW = b"RuntimeWarning: overflow"  # as NumPy and SciPy warn of one
SHOWN_LINES = 5
SHOWN_WIDTH = 200
NO_ANSWER = "The script's output holds no answer."
NOT_THE_KNOWN_ANSWER = "The script's output does not give the known answer."
NOTHING_PRINTED = "It printed nothing to stdout after it read the input."


class Failure(NamedTuple):
    """Why a process did not run to its end."""

    status: Status
    message: str

    @property
    def is_blocked_request(self) -> bool:
        """Whether we stopped it on its way to the site, which is no fault in its answers."""
        return self.message.startswith(BLOCKED)


class ProcessOutput:
    """What one worker has printed and said, which becomes an outcome for each of its parts when it ends."""

    def __init__(
        self, task: Task, remaining: Sequence[int], only_part: int | None = None, prints: bool = False
    ) -> None:
        """The worker is for `only_part`, or else for all that remain. If it `prints`, stdout may hold the answers."""
        self._task, self._only_part, self._prints = task, only_part, prints
        self.parts = [only_part] if only_part else list(remaining)
        self.missed_input: MissedInput | None = None
        self._transcript = Transcript()
        self._end_of_stderr = b""
        self._printed_before_input: int | None = None  # in bytes; None until the input is read
        self._submitted: list[tuple[int, str]] = []
        self._ended: ScriptEnded | None = None
        self._doubts: list[str] = []
        self._reading: ScriptReading | None = None

    def add(self, data: bytes, is_stdout: bool) -> None:
        if is_stdout:
            self._transcript.add(data)
            return
        if OVERFLOW in self._end_of_stderr + data:
            self._doubt("its run warned of an overflow")
        self._end_of_stderr = data[-len(OVERFLOW) :]

    def note(self, event: Message) -> None:
        match event:
            case TookPart(part=part):
                self.parts, self._only_part = [part], part
            case ReadInput(printed=printed):
                self._printed_before_input = printed
            case MissedInput():
                self.missed_input = event
            case Doubted(reason=reason):
                self._doubt(reason)
            case Submitted(part=part, answer=answer):
                self._submitted.append((part, answer))
            case ScriptEnded():
                self._ended = event

    def _doubt(self, reason: str) -> None:
        if reason not in self._doubts:
            self._doubts.append(reason)

    def with_doubts(self, part: Part) -> Part:
        return part._replace(doubts=(*part.doubts, *self._doubts))

    def returned_part(self, number: int, answer: str | None, ns: int | None) -> Part:
        """Return the outcome of a returned answer. If the input was never read, only the known answer stands."""
        if answer is None:
            return Part(number, "unsolved", ns=ns)
        if self.missed_input and not is_known(answer, self._task.input, number):
            return Part(number, "error", error=self.missed_input.message)
        return Part(number, "unverified", answer, ns=ns)

    def final_parts(self, owed: list[int], code: Iterable[str], ending: Failure, is_clean: bool) -> dict[int, Part]:
        """Return the outcome of each part that has no answer when the worker ends. `code` is the solver's files."""
        if not (self._prints and owed):
            return {number: Part(number, ending.status, error=ending.message) for number in owed}
        failure, ns, returned = None if is_clean else ending, None, None
        if ended := self._ended:
            failure = Failure("error", redact(ended.fault)) if ended.fault else None
            ns, returned = ended.ns, ended.returned
        if failure and not failure.is_blocked_request:
            self._doubt("its run ended in an error")
        before, after = self._transcript.split(self._printed_before_input or 0)
        if returned == "" and not (after.strip() or self._submitted):
            return {number: Part(number, "unsolved") for number in owed}

        file_parts = (self._only_part,) if self._only_part else self._task.solver.puzzle.parts
        output = _output_after(before, after, returned, self._submitted, file_parts, finished=not failure)
        has_read_input = self._printed_before_input is not None and not self.missed_input
        self._reading = ScriptReading(output, self._task, code, has_read_input)
        parts = {}
        for number in owed:
            part = self._reading.part(number, failure)
            if part.answer is not None:
                part, ns = part._replace(ns=ns), None  # the first answer has the time of both
            elif self.missed_input and not failure:
                part = Part(number, "error", error=self.missed_input.message)
            parts[number] = part
        return parts

    def text_without_answers(self) -> str:
        """Return what was printed to stdout, less the lines that hold the answers."""
        before, after = self._transcript.split(self._printed_before_input or 0)
        if self._reading is None:
            return before + after
        return before + "".join(f"{line}\n" for line in self._reading.other_lines())


class Transcript:
    def __init__(self) -> None:
        self._start, self._end = bytearray(), bytearray()
        self._dropped = 0  # bytes between the two

    def add(self, data: bytes) -> None:
        if len(self._start) < KEPT:
            self._start += data
            return
        self._end += data
        if (excess := len(self._end) - KEPT) > 0:
            del self._end[:excess]
            self._dropped += excess

    def split(self, offset: int) -> tuple[str, str]:
        """Return the text before this many bytes of output, and the text after them."""
        data = self._start + self._end
        if self._dropped:  # a line that was cut in two must not pass for a whole one
            whole_start = self._start[: self._start.rfind(b"\n") + 1]
            whole_end = self._end.partition(b"\n")[2]
            offset_in_end = offset - (len(self._start) + self._dropped + len(self._end) - len(whole_end))
            offset = min(offset, len(whole_start)) + max(offset_in_end, 0)
            data = whole_start + whole_end
        return data[:offset].decode(errors="replace"), data[offset:].decode(errors="replace")


def visible_lines(text: str) -> list[str]:
    """Return the lines as a terminal would show them, without colours and without the blank ones."""
    if "\x1b" in text:
        text = re.sub(COLOUR, "", text)
    text = text.replace("\r\n", "\n")
    lines = text.split("\n")
    if "\r" in text:
        lines = [line.rstrip("\r").rpartition("\r")[2] for line in lines]
    return list(filter(str.strip, lines))


def _output_after(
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

    def part(self, number: int, failure: Failure | None) -> Part:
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

    def _after_failure(self, part: Part, failure: Failure) -> Part:
        """An answer stands when its script fails later, unless no later part is left to show that failure."""
        is_last = part.part == self._output.parts[-1] and self._found.keys() >= set(self._output.parts)
        if part.answer is None:
            return part._replace(status=failure.status, error=failure.message)
        if is_last and failure.is_blocked_request:  # it was only submitting this answer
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
        ending = [lines[index] for index in among[-SHOWN_LINES:]]
        shown = "\n  ".join(["Its output ends:", *map(_shown, ending)]) if ending else NOTHING_PRINTED
        explanation = "\n".join(filter(None, [self._why_not_known(number, ending), shown, self._advice(number, offer)]))
        if error := self._error(number, offer):
            return part._replace(status="error", error=f"{error}\n{explanation}")
        return part._replace(printed=Printed(explanation))

    def _why_not_known(self, number: int, ending: list[str]) -> str:
        """Return why the known answer does not count, where the user can see it in the output."""
        if number in self._literals:
            return "It prints the known answer, but that value is written in its code, so this proves nothing."
        values = [value for line in ending for value in values_in(line[: naming.LONGEST_LINE])]
        if any(is_known(value, self._task.input, number) for value in values):
            return "It prints the known answer, but a later line differs only in its digits, as in a running total."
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
        return naming.suggest_pattern(self._output.lines, answer.lines[0], answer.value)

    def _advice(self, number: int, offer: Answer | None) -> str:
        """Return the line of aoc.toml that would name the offer next time, or else how to print the answer."""
        solver, lines = self._task.solver, self._output.lines
        if not self._found and len(self._output.parts) > 1:  # the offer may be either part's
            number = self._task.open_part or 1
        pattern = self._pattern(offer)
        if not (offer and pattern and solver.settings.get("files")):
            return f'Print the answer as in `print("Part {number}:", answer)`.'
        condition = f"If {offer.value} is part {number}'s answer"
        declared = naming.patterns_by_part(solver.settings.get("answers", []))
        answers: str | list[str]
        both = None if self._found else naming.for_both_parts(lines, pattern)
        if both and (first := naming.by_pattern(lines, both, 1)):
            answers, condition = both, f"If {first.value} and {offer.value} are the answers"
        elif len(self._output.parts) == 1 and not declared:  # the other part's process may print the same form
            answers = pattern
        else:
            other = 3 - number
            kept = declared.get(other) or declared.get(naming.ANY_PART) or self._pattern(self._known.get(other))
            answers = [pattern, kept or ""] if number == 1 else [kept or "", pattern]
        return redact(f"{condition}, {_where_to_write(solver, answers)}")

    def other_lines(self) -> list[str]:
        """Return the lines that hold no answer."""
        lines = self._output.lines.copy()
        for index in sorted({index for answer in self._found.values() for index in answer.lines}, reverse=True):
            del lines[index]
        return lines


def _where_to_write(solver: Day, answers: str | list[str]) -> str:
    """Return the `answers` line, within a new table for this day unless the solver has one."""
    if "day" in solver.settings:
        return f"give this day's table in aoc.toml the line:\n  {toml_line('answers', answers)}"
    keys = {"files": solver.settings["files"], "year": solver.year, "day": solver.day, **solver.settings}
    keys.pop("answers", None)
    table = table_text({**keys, "answers": answers})
    return "\n  ".join(["put this in aoc.toml, ahead of any other [[solvers]] table:", *table.splitlines()])


def _shown(line: str) -> str:
    return redact(line[: naming.LONGEST_LINE]).rstrip()[:SHOWN_WIDTH]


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
