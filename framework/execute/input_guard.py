"""Tell the user of each input file that a script's program has changed, and restore those that its worker could not.

worker/programs.py is the other half. A save by the user looks the same as a program's write, so no text is dropped.
"""

from pathlib import Path
from typing import TYPE_CHECKING

from ..console import note
from ..files import replace, state_dir, writing
from ..model import Activity
from ..worker.messages import Guarding, Restored
from ..workspace import shown

if TYPE_CHECKING:
    from ..worker.messages import Original


class SharedHistory:
    """What all tasks of a run have seen of the input files. In parallel, one may take another's write for the input."""

    def __init__(self) -> None:
        self.originals: dict[str, set[Original]] = {}
        self.undone: set[tuple[str, bytes]] = set()  # each file, with a content that has been replaced


class InputGuard:
    def __init__(self, activity: Activity, history: SharedHistory) -> None:
        self._activity, self._history = activity, history
        self._guarded: dict[str, Original] = {}  # while a program is running
        self.may_be_saved = False  # the run was stopped from outside, as --watch does after a save

    def note(self, event: Guarding | Restored) -> None:
        if isinstance(event, Guarding):
            self._guarded = event.originals
            for path, original in event.originals.items():
                self._history.originals.setdefault(path, set()).add(original)
            return
        self._history.undone.add((event.path, event.found))
        if not event.is_same_file:
            self._activity.note_write(event.path)
        message = f"{self._changed(event.path)} Your input has been put back."
        if event.found.strip():
            message += f" The other text is in {_set_aside(event.found)}."
        note(message)

    def finish(self) -> None:
        """Restore what a worker has left changed, because it ended before its program or ran beside another."""
        guarded, self._guarded = self._guarded, {}
        for path, (data, stamp) in guarded.items():
            found = _content(path)
            if found == data:
                continue
            if self.may_be_saved and found:
                note(f"{self._changed(path)} Its earlier text is in {_set_aside(data)}.")
            else:
                self._restore(path, (data, stamp))
        for path, undone in list(self._history.undone):
            if _content(path) == undone:
                self._restore(path, min(self._history.originals[path], key=lambda original: original[1]))  # the oldest

    def _restore(self, path: str, original: "Original") -> None:
        from ..worker.programs import restore

        with writing(Path(path)):
            if restored := restore(path, original):
                self.note(restored)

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
