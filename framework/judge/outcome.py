"""What has come of one task so far, put together from its processes' events and output."""

import re
from collections.abc import Callable
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from ..model import Day, Part, Result, Status, Task
from ..notices import redact
from .verdicts import is_known, judge

if TYPE_CHECKING:
    from ..worker.protocol import Event
    from .transcript import Transcript

TITLE = r"(?i)[\s#=*-]*(?:day\s+\d+\s*:\s*(?P<title>.+?))(?:\s+[=*-]{2,})?\s*"


def title_in(line: str) -> str:
    """`Report Repair` for `--- Day 1: Report Repair ---`."""
    named = re.fullmatch(TITLE, line) if ":" in line and len(line) < 200 else None
    return named["title"] if named else line


class Outcome:
    def __init__(self, task: Task, advice: Callable[[Day], str] | None = None) -> None:
        self._task, self._advice = task, advice
        self.parse_ns: int | None = None
        self.parts: dict[int, Part] = {}  # every answer here is `unverified`: judging comes later
        self.sources: dict[str, object] = {}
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
        return [part for part in self._covered if part not in self.parts]

    def begin(self, sole: int | None) -> dict[str, Any]:
        """A process starts, for one part or for all that remain. Returns what the last one asked it to be told."""
        self._sole, self._covered = sole, [sole] if sole else self.remaining
        self._transcript: Transcript | None = None
        self._doubt: str | None = None
        self._printed: tuple[int, str | None] | None = None
        again, self._again = self._again, {}
        return again

    def printed(self, data: bytes) -> None:
        if self._transcript is None:
            from .transcript import Transcript

            self._transcript = Transcript()
        self._transcript.add(data)

    def hear(self, event: "Event") -> None:
        match event:
            case ("started", python):
                self._python = python
            case ("source", path, stamp):
                self.sources.setdefault(path, stamp)
            case ("title", title):
                self._title = self._title or title_in(title) or None
            case ("parsed", ns):
                self.parse_ns = self.parse_ns or ns
            case ("begin", parts):
                self._covered, self._sole = parts, parts[0]
            case ("answer", part, answer, ns):
                self._accept(Part(part, "unsolved" if answer is None else "unverified", answer, ns=ns), self._doubt)
            case ("fault", parts, message):
                self.parts |= {part: Part(part, "error", error=redact(message)) for part in parts}
            case ("doubt", why):
                self._doubt = why
            case ("again", arguments):
                self._again = arguments
            case ("printed", ns, fault):
                self._printed = ns, fault and redact(fault)
            case ("profile", report):
                self._profiles.append(report)

    def _accept(self, part: Part, doubt: str | None) -> None:
        """An answer that may not be the input's stands only where it is the known one."""
        if doubt and part.answer is not None and not is_known(part.answer, self._task.input, part.part):
            part = Part(part.part, "error", error=doubt)
        self.parts[part.part] = part

    def end(self, stopped: str | None, status: Status) -> bytes:
        """The process has ended, by itself or `stopped` for this reason. Returns its output that was no answer."""
        owed = self.covered
        chatter = self._read_output(owed, (status, stopped) if stopped else None) if self._transcript else ""
        self.fail(stopped or "the day's process exited with status 0 before it gave an answer", status)
        unanswered = all(self.parts[part].answer is None for part in owed)
        if self._first_try and unanswered and self._doubt:  # the second was no better
            self.parts |= self._first_try
        self._first_try = {part: self.parts.pop(part) for part in owed} if self._again and unanswered else {}
        self._again = self._again if self._first_try else {}
        return chatter.encode()

    def _read_output(self, owed: list[int], stopped: tuple[Status, str] | None) -> str:
        from .script_parts import read_parts

        assert self._transcript
        ns, fault = self._printed or (None, None)
        failure: tuple[Status, str] | None = ("error", fault) if fault else None if self._printed else stopped
        read = read_parts(self._transcript, self._task, owed, self._sole, failure, self._advice)
        doubt = self._doubt if read.doubtful is None else None
        if read.doubtful:
            doubt = self._doubt or f"What it printed may not answer the selected input ({self._task.input.name})."
        for part in read.parts:
            if part.answer is not None:
                part, ns = part._replace(ns=ns), None
            elif part.error and doubt and not failure:  # which says more than that the output is unclear
                part = part._replace(error=doubt)
            self._accept(part, doubt)
        return read.chatter

    def fail(self, message: str, status: Status = "error") -> None:
        for part in self.covered:
            self.parts[part] = Part(part, status, error=message)

    def result(self) -> Result:
        """Judged. A part appears once those before it have."""
        solver, given = self._task.solver, self._task.input
        parts = tuple(judge(self.parts[part], given) for part in takewhile(self.parts.__contains__, self._task.parts))
        extras = self._python, self.sources, self._profiles
        return Result(solver.year, solver.day, self._title, solver, given, self.parse_ns, parts, *extras)
