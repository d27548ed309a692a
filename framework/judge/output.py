"""Collect what a worker prints, and what it says of that, until it ends."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ..accounts import redact
from ..model import Part, Task
from ..worker.messages import Doubted, Message, MissedInput, ReadInput, ScriptEnded, Submitted, TookPart
from .verdicts import EarlyEnd, is_known

if TYPE_CHECKING:
    from .script_reading import ScriptReading

KEPT = 32 * 2**20  # bytes at the start of the output, and as many at its end
OVERFLOW = b"RuntimeWarning: overflow"  # as NumPy and SciPy warn of one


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

    def final_parts(self, owed: list[int], code: Iterable[str], ending: EarlyEnd, is_clean: bool) -> dict[int, Part]:
        """Return the outcome of each part that has no answer when the worker ends. `code` is the solver's files."""
        if not (self._prints and owed):
            return {number: Part(number, ending.status, error=ending.message) for number in owed}
        failure, ns, returned = None if is_clean else ending, None, None
        if ended := self._ended:
            failure = EarlyEnd("error", redact(ended.fault)) if ended.fault else None
            ns, returned = ended.ns, ended.returned
        if failure and not failure.is_blocked_request:
            self._doubt("its run ended in an error")
        before, after = self._transcript.split(self._printed_before_input or 0)
        if returned == "" and not (after.strip() or self._submitted):
            return {number: Part(number, "unsolved") for number in owed}

        from .script_reading import ScriptReading, output_after

        file_parts = (self._only_part,) if self._only_part else self._task.solver.puzzle.parts
        output = output_after(before, after, returned, self._submitted, file_parts, finished=not failure)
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
