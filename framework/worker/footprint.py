"""All on the disk that an answer may depend on, so that `aoc submit` can tell whether it still holds."""

from __future__ import annotations

import os
import sys

from . import files
from .places import HERE, STDLIB, VIRTUAL, is_installed, is_library, stamp, within

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .protocol import Job, Stamp

FOLLOWED = ("day", "script", "call")  # the entries whose reads all pass through this Python
OPAQUE = ("sqlite3", "dbm", "h5py", "polars", "cv2")  # these open files from C


class Footprint:
    def __init__(self, job: Job) -> None:
        self._job = job
        self._seen: dict[str, Stamp] = {}
        self._warm = len(sys.modules)
        files.observe = self._note
        for name in ("listdir", "scandir"):
            self._follow(name)

    def _follow(self, name: str) -> None:
        real = getattr(os, name)

        def listing(path: Any = ".") -> Any:
            self._note(path, listed=True)
            return real(path)

        setattr(os, name, listing)
        if real in os.supports_fd:
            os.supports_fd.add(listing)

    def _note(self, name: object, listed: bool = False) -> None:
        """A file that is missing counts too, and a folder only if it is listed."""
        if not isinstance(name, (str, bytes, os.PathLike)):
            return
        path = os.path.abspath(os.fsdecode(name))
        if path in self._seen or "\0" in path or is_library(path) or within(path, self._job["scratch"]):
            return
        if not path.startswith(VIRTUAL):
            self._seen[path] = None  # first, as the stamp comes back here
            self._seen[path] = stamp(path)
            if not listed and os.path.isdir(path):
                del self._seen[path]

    def close(self) -> dict[str, Stamp] | None:
        """With the interpreter and the libraries. None where it may have read more."""
        files.observe = None
        if self._job["entry"] not in FOLLOWED or any(name in sys.modules for name in OPAQUE) or _has_had_children():
            return None
        # Of the thousands that were loaded ahead, a package's top file stands for its folder.
        names = [name for at, name in enumerate(list(sys.modules)) if at >= self._warm or "." not in name]
        modules = (vars(each).get("__file__") for each in map(sys.modules.get, names) if type(each) is type(sys))
        loaded = [path for path in modules if isinstance(path, str) and not within(path, HERE)]
        libraries = [path for path in loaded if is_installed(path) or not path.startswith(STDLIB)]
        installed = [folder for folder in sys.path if isinstance(folder, str) and is_installed(folder)]
        return {**{path: stamp(path) for path in (sys.executable, *installed, *libraries)}, **self._seen}


def _has_had_children() -> bool:
    if sys.platform == "win32":
        return "subprocess" in sys.modules or "multiprocessing" in sys.modules
    import resource

    try:
        os.waitpid(-1, os.WNOHANG)
    except ChildProcessError:  # none is left, but one may have been waited for
        return resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss > 0
    return True
