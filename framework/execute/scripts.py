"""Feed a script its input, and decide whether what it printed answers that input."""

import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

from ..errors import AocError
from ..judge.printed import Printed
from ..model import Part, Status, Task
from ..notices import redact
from ..storage.reading import read_text
from ..workspace.layout import settings, shown

if TYPE_CHECKING:
    from ..worker.protocol import Event


class Script:
    def __init__(self, task: Task) -> None:
        self.task = task
        # A file, whose position shows afterwards whether the script has read it.
        self.stdin = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
        self.stdin.write(task.input.text.encode() + b"\n")
        self.stdin.seek(0)
        self._output = Printed()
        self.printed = self._output.add
        self._opened: list[str] = []
        self._ns: int | None = None
        self._fault: str | None = None

    def hear(self, event: "Event") -> None:
        if event[0] == "opened":
            self._opened.append(event[1])
        elif event[0] == "script":
            self._ns, self._fault = event[1], event[2] and redact(event[2])

    def results(self, stopped: tuple[Status, str] | None) -> tuple[dict[int, Part], bytes]:
        """Each part's outcome, and the output that was no answer. `stopped` says why it did not end by itself."""
        failure: tuple[Status, str] | None = ("error", self._fault) if self._fault else stopped
        finished = failure is None
        try:
            answers = self._output.answers(finished)
            if answers:
                self._require_input_was_read()
        except AocError as error:
            answers, failure = {}, failure or ("error", str(error))
        wanted = self.task.parts
        if failure and failure[0] == "error" and not stopped and answers.keys() >= set(self.task.solver.puzzle.parts):
            answers.pop(max(answers))  # it failed after its last answer, which must not pass unseen
        parts = {}
        for part in wanted:
            if failure and part not in answers:
                parts[part] = Part(part, failure[0], error=failure[1])
            else:
                status: Status = "unsolved" if answers.get(part) is None else "unverified"
                parts[part] = Part(part, status, answers.get(part), ns=self._ns if part == wanted[0] else None)
        return parts, self._output.rest(finished)

    def _require_input_was_read(self) -> None:
        given, workspace = self.task.input, Path(self.task.solver.root)
        if self.stdin.tell() or any(map(self._is_the_input, self._opened)):
            return
        own = [shown(path, workspace) for path in self._opened if Path(path).is_relative_to(workspace)]
        if not own and given.personal and given.path and settings(workspace).inputs:
            return  # its input is written into it, or read by code that is not Python
        script = shown(self.task.solver.path, workspace)
        did = f"read {own[0]}, which is not" if own else "read neither stdin nor aocd, so it never saw"
        advice = "Make it read stdin, as in `open(0).read()`, or use `from aocd import data`."
        if given.personal:
            advice += ' Or give its file in aoc.toml, as in inputs = "{year}/{day}/input.txt".'
        raise AocError(f"{script} {did} the selected input ({given.name}).\n{advice}")

    def _is_the_input(self, path: str) -> bool:
        if path in ("/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"):
            return True
        with suppress(AocError):
            return os.path.isfile(path) and read_text(Path(path)) == self.task.input.text
        return False
