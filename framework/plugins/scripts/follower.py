"""Follow the run of a solver that prints its answers: collect its output, and read that when its worker ends."""

import os
from collections.abc import Iterable, Sequence
from pathlib import Path

from ...accounts import owners, redact
from ...execute.pool import Ending
from ...execute.runner import Follower, Start, TaskRun
from ...judge.verdicts import is_known
from ...model import Part, Result, Task
from ...worker.messages import BLOCKED, Answered, Message
from ..aocd.cache import Cache
from ..gitignore import is_encrypted
from ..layout.places import input_path
from ..layout.tables import layout_of
from .input_guard import InputGuard, SharedHistory
from .kinds import input_setup
from .printed import ANY_PART, LABEL, Output
from .script_reading import ScriptReading, visible_lines
from .variants import excused
from .worker import MissedInput, OwnInput, ReadInput, RunScript, ScriptEnded, Submitted
from .worker.private_input import line_ends_of

KEPT = 32 * 2**20  # bytes at the start of the output, and as many at its end


def follow(runs: Sequence[TaskRun]) -> None:
    history = SharedHistory()
    for run in runs:
        run.followers += [InputGuard(run, history), ScriptFollower(run)]


class ScriptFollower(Follower):
    def __init__(self, run: TaskRun) -> None:
        super().__init__(run)
        self._first_try: dict[int, Part] = {}  # of a script that is now run again, with the input as its argument
        self._begin(prints=False)

    def _begin(self, prints: bool) -> None:
        """Forget the last worker. If the next one `prints`, its stdout may hold the answers."""
        self._prints = prints
        self._transcript = Transcript()
        self._printed_before_input: int | None = None  # in bytes; None until the input is read
        self._missed_input: MissedInput | None = None
        self._submitted: list[tuple[int, str]] = []
        self._ended: ScriptEnded | None = None

    def prepare(self, start: Start) -> Start:
        action, task = start.job.action, self.run.task
        self._begin(action.prints)
        if self._first_try and isinstance(action, RunScript):
            start = start._replace(job=start.job.replace(action=action.replace(by_argument=True)))
        own_input = _own_input(task) if action.prints else OwnInput()
        return start.with_setup(input_setup(task.solver).replace(own_input=own_input))

    def on_output(self, data: bytes, is_stdout: bool) -> None:
        if is_stdout:
            self._transcript.add(data)

    def on_event(self, event: Message) -> None:
        match event:
            case ReadInput(printed=printed):
                self._printed_before_input = printed
            case MissedInput():
                self._missed_input = event
            case Submitted(part=part, answer=answer):
                self._submitted.append((part, answer))
            case ScriptEnded():
                self._ended = event
            case Answered(part=part, answer=str(answer)) if self._missed_input:  # then only the known answer stands
                if not is_known(answer, self.run.task.input, part):
                    self.run.outcomes[part] = Part(part, "error", error=self._missed_input.message)

    def on_ending(self, ending: Ending) -> None:
        before, after = self._transcript.split(self._printed_before_input or 0)
        outcomes: dict[int, Part] = {}
        if self._prints and self.run.owed:
            outcomes, after = self._read_answers(before, after, ending)
        if not self.run.options.interactive:
            self.run.held_output.add((before + after).encode())

        has_failed = self._missed_input is not None and all(part.answer is None for part in outcomes.values())
        if self._first_try:  # this was the second try
            if has_failed:
                outcomes = self._first_try  # whose message is about the script as the user runs it
            self._first_try = {}
        elif has_failed and self._missed_input and self._missed_input.try_argument:
            self._first_try = outcomes
            self.run.try_again()
            return
        self.run.outcomes |= outcomes

    def _read_answers(self, before: str, after: str, ending: Ending) -> tuple[dict[int, Part], str]:
        """Return the outcome of each part that the worker owes, and the text of `after` that holds no answer."""
        run = self.run
        failure, ns, returned = None, None, None
        if ended := self._ended:
            failure = Ending(redact(ended.fault)) if ended.fault else None
            ns, returned = ended.ns, ended.returned
        elif not ending.is_clean:
            failure = ending._replace(message=redact(ending.message))
        if failure and not failure.message.startswith(BLOCKED):  # a request that we stopped is no fault in its answers
            run.doubts.append("its run ended in an error")
        if returned == "" and not (after.strip() or self._submitted):
            return {number: Part(number, "unsolved") for number in run.owed}, after

        output = self._output(before, after, returned, finished=not failure)
        has_read_input = self._printed_before_input is not None and not self._missed_input
        reading = ScriptReading(output, run.task, run.activity.code, has_read_input)
        outcomes = {}
        for number in run.owed:
            part = reading.part(number, failure)
            if part.answer is not None:
                part, ns = part._replace(ns=ns), None  # the first answer has the time of both
            elif self._missed_input and not failure:
                part = Part(number, "error", error=self._missed_input.message)
            outcomes[number] = part
        return outcomes, "".join(f"{line}\n" for line in reading.other_lines())

    def _output(self, before: str, after: str, returned: str | None, finished: bool) -> Output:
        """Return what counts of the output. What a call has returned takes its place, and one value is as submitted."""
        parts = (self.run.only_part,) if self.run.only_part else self.run.task.solver.puzzle.parts
        if returned and len(returned.split()) == 1:
            return Output([], parts, [(ANY_PART, returned)])
        if returned:
            return Output(visible_lines(returned), parts)
        unfinished_line = before.rpartition("\n")[2]
        if LABEL.fullmatch(unfinished_line.rstrip()):  # as after print("Part 1:", end=" ")
            after = unfinished_line + after
        if not finished:  # its last line may be cut short
            after = after.rpartition("\n")[0]
        return Output(visible_lines(after), parts, self._submitted, finished)

    def amend(self, result: Result) -> Result:
        request = self.run.options.request
        if result.solver.variant_of and request.is_for_many_days and request.all_solvers and self.run.is_done:
            return result._replace(parts=excused(result.parts))
        return result


def _own_input(task: Task) -> OwnInput:
    """Return what a worker must know to recognise the input file that a script opens."""
    root, puzzle = Path(task.solver.root), task.solver.puzzle
    path = input_path(root, puzzle)
    selected_file = task.input.path if task.input.kind == "file" else None
    newlines, line_end = _owners_line_ends([path, selected_file])
    cached = [Cache(account, puzzle).input_path for account in set(owners().values())]
    return OwnInput(
        path=os.path.normpath(path) if path else "",
        is_selected=task.input.personal and task.input.path is not None,
        personal_files=[str(file) for file in (path, *cached) if file],
        selected_file=os.path.abspath(selected_file) if selected_file and selected_file.is_file() else "",
        newlines=newlines if layout_of(root).final_newline else 0,
        line_end=line_end,
    )


def _owners_line_ends(files: Iterable[Path | None]) -> tuple[int, str]:
    """Return the count of final newlines, and the line end, of the first of these files that holds any text."""
    for file in files:
        if file and file.is_file() and not is_encrypted(str(file)) and (line_ends := line_ends_of(str(file))):
            return line_ends
    return 1, "\n"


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
