"""Tell the user of each input file that a script's program has changed, and restore those that its worker could not.

worker/programs.py is the other half. A save by the user looks the same as a program's write, so no text is dropped.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from ...console import note
from ...execute.pool import Ending
from ...execute.runner import Follower, TaskRun
from ...files import replace, state_dir, writing
from ...worker.messages import Message
from ...workspace import shown
from .worker import Guarding, Restored

if TYPE_CHECKING:
    from .worker import Original


class SharedHistory:
    """What all tasks of a run have seen of the input files. In parallel, one may take another's write for the input."""

    def __init__(self) -> None:
        self.originals: dict[str, set[Original]] = {}
        self.undone: set[tuple[str, bytes]] = set()  # each file, with a content that has been replaced


class InputGuard(Follower):
    def __init__(self, run: TaskRun, history: SharedHistory) -> None:
        super().__init__(run)
        self._activity, self._history = run.activity, history
        self._guarded: dict[str, Original] = {}  # while a program is running

    def on_event(self, event: Message) -> None:
        if isinstance(event, Guarding):
            self._guarded = event.originals
            for path, original in event.originals.items():
                self._history.originals.setdefault(path, set()).add(original)
        elif isinstance(event, Restored):
            self._tell_user(event)

    def _tell_user(self, event: Restored) -> None:
        self._history.undone.add((event.path, event.found))
        if not event.is_same_file:
            self._activity.note_write(event.path)
        message = f"{self._changed(event.path)} Your input has been put back."
        if event.found.strip():
            message += f" The other text is in {_set_aside(event.found)}."
        note(message)

    def on_ending(self, ending: Ending) -> None:
        """Restore what a worker has left changed, because it ended before its program or ran beside another."""
        guarded, self._guarded = self._guarded, {}
        for path, (data, stamp) in guarded.items():
            found = _content(path)
            if found == data:
                continue
            if ending.is_abandoned and found:  # as --watch does after a save
                note(f"{self._changed(path)} Its earlier text is in {_set_aside(data)}.")
            else:
                self._restore(path, (data, stamp))
        for path, undone in list(self._history.undone):
            if _content(path) == undone:
                self._restore(path, min(self._history.originals[path], key=lambda original: original[1]))  # the oldest

    def _restore(self, path: str, original: "Original") -> None:
        from .worker.programs import restore

        with writing(Path(path)):
            if restored := restore(path, original):
                self._tell_user(restored)

    def _changed(self, path: str) -> str:
        name = shown(path, Path(self._activity.task.solver.root))
        return f"{name} changed while the script was running another program."


def _content(path: str) -> bytes:
    try:
        return Path(path).read_bytes()
    except OSError:
        return b""


def _set_aside(data: bytes) -> Path:
    """Keep a text outside the workspace, where git cannot see it, and return its path."""
    from hashlib import sha256

    path = state_dir() / "replaced" / f"{sha256(data).hexdigest()[:12]}.txt"
    replace(path, data.decode(errors="replace"))
    return path
