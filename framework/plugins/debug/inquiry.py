"""Ask a process that is at work where its solver is. worker/observer.py is the other end."""

import os
import re
import signal
import sys
from contextlib import suppress

from ...execute.pool import Worker
from ...execute.process import PendingReply, Process, system
from ...worker import frames
from ...worker.messages import Location
from ...worker.places import is_own, shorten, within
from .worker import Look, Seen
from .worker.variables import place_text

REPLY_TIME = 0.4  # seconds, after which the solver is taken to be in a long call into C
DUMP_TIME = 0.05
DUMP_HEADING = "Stack (most recent call first)"  # from 3.14, the C stack follows under a heading of its own
DUMPED_FRAME = r'(?m)^  File "(.*)", line (\d+) in (.*)$'
DUMPED_FRAMES = 100  # the most that `faulthandler` writes


class Inquiry:
    """Looks at a worker whose solver has started, one Look at a time. The times are those of the Pool's clock."""

    def __init__(self, worker: Worker) -> None:
        self._worker = worker
        self.pending: PendingReply | None = None  # the Look that is under way
        self._start = 0.0
        self._dump_asked: float | None = None
        self._dumped: Seen | None = None

    def look(self, request: Look, now: float) -> Seen | None:
        """Ask, unless a Look is under way. Return what was seen, or None if it is too early: call this again.

        While the solver stays in one call into C, the Look stays under way, and each call returns the same frames.
        """
        process = self._worker.process
        if self._worker.ending or process is None:
            return Seen()
        if self.pending is None:
            self.pending, self._start, self._dump_asked, self._dumped = process.ask(request), now, None, None
        if self.pending.is_done:
            reply, self.pending = self.pending.reply, None
            return reply if isinstance(reply, Seen) else Seen()
        if now - self._start < REPLY_TIME:
            _send_signal(process, "SIGURG")
        elif self._dump_asked is None:
            self._dump_asked = now
            _send_signal(process, "SIGWINCH")
        elif self._dumped is None and now - self._dump_asked >= DUMP_TIME:
            self._dumped = seen_in_dump(process, self._worker.job.location)
        return self._dumped


def _send_signal(process: Process, name: str) -> None:
    """Send SIGURG for a reply, or SIGWINCH for a dump. On Windows a thread waits for requests, and there is no dump."""
    if sys.platform != "win32":
        with suppress(ProcessLookupError, PermissionError):
            os.kill(process.pid, getattr(signal, name))


def _take_dump(process: Process) -> str:
    """Return what `faulthandler` has written back through the channel for requests, since the last call."""
    if sys.platform != "win32" and process.requests >= 0:
        with suppress(OSError):
            if system.readable([process.requests], 0):
                return os.read(process.requests, 2**20).decode("ascii", "replace")
    return ""


def seen_in_dump(process: Process, location: Location) -> Seen:
    """Return the solver's own frames in the last stack that `faulthandler` has written. It has no variables."""
    dumped = re.findall(DUMPED_FRAME, _take_dump(process).rpartition(DUMP_HEADING)[2])
    places = [(_unescaped(path), int(line), _unescaped(function)) for path, line, function in reversed(dumped)]
    own = [place for place in places if _is_solvers(place[0], location)]
    if not own:
        return Seen()
    texts = [place_text(*place) for place in frames.abridged(own)]
    description = "".join(frames.with_gap(texts, len(own), is_exact=len(dumped) < DUMPED_FRAMES))
    return Seen(innermost=own[-1], functions=own, description=shorten(description, location))


def _is_solvers(path: str, location: Location) -> bool:
    """Return whether a file is the solver's. Only the worker could tell the standard library of its own Python."""
    return path == location.path or (is_own(path, location) and within(path, location.root or location.path))


def _unescaped(text: str) -> str:
    return text.encode("ascii", "replace").decode("unicode_escape", "replace")
