"""What has come of one task so far, put together from its processes' events and output."""

import re
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from ..console import redact
from ..model import Part, Result, Status, Task
from .script_output import Transcript
from .verdicts import is_known, judge

if TYPE_CHECKING:
    from ..worker.protocol import Event

OVERFLOW = b"RuntimeWarning: overflow"  # as NumPy and SciPy warn of one
TITLE = r"(?i)[\s#=*-]*(?:day\s+\d+\s*:\s*(?P<title>.+?))(?:\s+[=*-]{2,})?\s*"


def title_in(line: str) -> str:
    """`Report Repair` for `--- Day 1: Report Repair ---`."""
    named = re.fullmatch(TITLE, line) if ":" in line and len(line) < 200 else None
    return named["title"] if named else line


class _Process:
    """What one process has said of its answers."""

    def __init__(self, sole: int | None, covered: list[int]) -> None:
        self.sole = sole  # the one part that it is for
        self.covered = covered  # the parts that it was started for
        self.transcript = Transcript()
        self.read_after: int | None = None  # the bytes that it had printed when it read the input
        self.unread: str | None = None  # the message, if it never read the input
        self.submitted: list[tuple[int, str]] = []
        self.returned: str | None = None
        self.printed: tuple[int, str | None] | None = None  # its time and any fault, once a script has ended
        self.doubts: dict[str, None] = {}
        self.end_of_stderr = b""


class Outcome:
    def __init__(self, task: Task) -> None:
        self._task = task
        self.parse_ns: int | None = None
        self.parts: dict[int, Part] = {}  # every answer here is `unverified`: judging comes later
        self.sources: dict[str, object] = {}  # the user's files that it has read, each with its stamp then
        self.written: set[str] = set()  # the files that it has changed
        self._code = set(task.solver.paths)
        self._data: set[str] = set()
        self._title: str | None = None
        self._python = ""
        self._profiles: list[dict[str, Any]] = []
        self._again: dict[str, Any] = {}
        self._first_try: dict[int, Part] = {}
        self.begin(None)

    @property
    def remaining(self) -> list[int]:
        return [part for part in self._task.parts if part not in self.parts]

    @property
    def covered(self) -> list[int]:
        """The parts that the current process still owes."""
        return [part for part in self._process.covered if part not in self.parts]

    def begin(self, sole: int | None) -> dict[str, Any]:
        """A process starts, for one part or for all that remain. Returns what the last one asked it to be told."""
        self._process = _Process(sole, [sole] if sole else self.remaining)
        again, self._again = self._again, {}
        return again

    def hear_stdout(self, data: bytes) -> None:
        self._process.transcript.add(data)

    def hear_stderr(self, data: bytes) -> None:
        process = self._process
        if OVERFLOW in process.end_of_stderr + data:
            process.doubts["its run warned of an overflow"] = None
        process.end_of_stderr = data[-len(OVERFLOW) :]

    def hear(self, event: "Event") -> None:
        process = self._process
        match event:
            case ("started", python):
                self._python = python
            case ("source", path, stamp):
                self.sources.setdefault(path, stamp)
                self._code.add(path)
            case ("data", path, stamp):
                if path not in self.written:
                    self.sources.setdefault(path, stamp)
                    self._data.add(path)
            case ("writes", path):
                self.written.add(path)
                if path in self._data:  # it is the script's own cache
                    self.sources.pop(path, None)
            case ("title", title):
                self._title = self._title or title_in(title) or None
            case ("parsed", ns):
                self.parse_ns = self.parse_ns or ns
            case ("begin", parts):
                process.covered, process.sole = parts, parts[0]
            case ("answer", part, answer, ns):
                self._accept(Part(part, "unsolved" if answer is None else "unverified", answer, ns=ns))
            case ("fault", parts, message):
                self.parts |= {part: Part(part, "error", error=redact(message)) for part in parts}
            case ("read", printed):
                process.read_after = printed
            case ("unread", message):
                process.unread = message
            case ("doubt", why):
                process.doubts[why] = None
            case ("submitted", part, value):
                process.submitted.append((part, value))
            case ("returned", text):
                process.returned = text
            case ("again", arguments):
                self._again = arguments
            case ("printed", ns, fault):
                process.printed = ns, fault and redact(fault)
            case ("profile", report):
                self._profiles.append(report)

    def _accept(self, part: Part) -> None:
        """Take a returned answer. Where the input was never read, it stands only if it is the known one."""
        unread = self._process.unread
        if unread and part.answer is not None and not is_known(part.answer, self._task.input, part.part):
            part = Part(part.part, "error", error=unread)
        self.parts[part.part] = part

    def end(self, stopped: str | None, status: Status, prints: bool) -> bytes:
        """The process has ended, by itself or `stopped` for this reason. Returns its output that was no answer."""
        process, owed = self._process, self.covered
        chatter = self._read_output(owed, stopped, status) if prints else ""
        self.fail(stopped or "the day's process exited with status 0 before it gave an answer", status)
        for number in process.covered:
            part = self.parts[number]
            self.parts[number] = part._replace(doubts=(*part.doubts, *process.doubts))
        unanswered = all(self.parts[part].answer is None for part in owed)
        if self._first_try and unanswered and process.unread:  # the second was no better
            self.parts |= self._first_try
        self._first_try = {part: self.parts.pop(part) for part in owed} if self._again and unanswered else {}
        self._again = self._again if self._first_try else {}
        return chatter.encode()

    def _read_output(self, owed: list[int], stopped: str | None, status: Status) -> str:
        """Give each owed part its outcome from what the process printed. Returns the text that was no answer."""
        from .script_output import Failure, ScriptReading, output_after

        process = self._process
        is_read = process.read_after is not None and not process.unread
        before, after = process.transcript.split(process.read_after or 0)
        if not owed:
            return before + after
        ns, fault = process.printed or (None, None)
        failure = Failure("error", fault) if fault else None
        if stopped and not process.printed:
            failure = Failure(status, stopped)
        if failure and not failure.is_blocked_request:
            process.doubts["its run ended in an error"] = None
        if process.returned == "" and not (after.strip() or process.submitted):
            self.parts |= {part: Part(part, "unsolved") for part in owed}
            return before
        parts = (process.sole,) if process.sole else self._task.solver.puzzle.parts
        output = output_after(before, after, process.returned, process.submitted, parts, finished=not failure)
        reading = ScriptReading(output, self._task, self._code, is_read)
        for number in owed:
            part = reading.part(number, failure)
            if part.answer is not None:
                part, ns = part._replace(ns=ns), None  # the first answer has the time of both
            elif process.unread and not failure:
                part = Part(number, "error", error=process.unread)
            self.parts[number] = part
        return before + "".join(f"{line}\n" for line in reading.other_lines())

    def fail(self, message: str, status: Status = "error") -> None:
        for part in self.covered:
            self.parts[part] = Part(part, status, error=message)

    def result(self) -> Result:
        """Judged. A part appears once those before it have."""
        solver, given = self._task.solver, self._task.input
        parts = tuple(judge(self.parts[part], given) for part in takewhile(self.parts.__contains__, self._task.parts))
        extras = self._python, self.sources, self._profiles
        return Result(solver.year, solver.day, self._title, solver, given, self.parse_ns, parts, *extras)
