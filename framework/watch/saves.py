"""Which saves matter to the current run."""

import json
import os
import subprocess
import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from ..errors import AocError
from ..execute import system
from ..execute.attempt import Attempt
from ..worker.imports import stamp
from ..workspace.layout import folders

FEW_FILES = 50


class Saves:
    """Knows each file that the run depends on as it was when the run began, so no save can slip between two runs."""

    def __init__(self, workspace: Path | None, matters: Callable[[str], bool]) -> None:
        """`matters` says whether the save of a file that the run has not used calls for a new run."""
        self._workspace, self._matters = workspace, matters
        self._process: subprocess.Popen[bytes] | None = None
        self._folders: set[str] = set()
        self._stamps: dict[str, tuple[int, int, int] | None] = {}
        self._unread = b""
        self._rescan = True
        self.fd = -1

    def begin(self, files: Iterable[Path | str]) -> None:
        """Call before these files are read."""
        self._stamps = {str(file): stamp(str(file)) for file in files}
        self._cover()

    def _cover(self) -> set[str]:
        """Watch every folder that matters. Returns those that were not watched before."""
        wanted = {os.path.dirname(path) for file in self._stamps for path in (file, os.path.realpath(file))}
        if self._rescan and self._workspace:
            wanted.update(map(str, folders(self._workspace)))
        self._rescan = False
        new = set(filter(os.path.isdir, wanted - self._folders))
        if self._process and not new:
            return new
        self._folders = set(filter(os.path.isdir, wanted | self._folders))
        self.close()
        command = [sys.executable, "-P", str(Path(__file__).with_name("watcher.py"))]
        self._process = system.spawn(command, [], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self._process.stdin.write(json.dumps(sorted(self._folders)).encode() + b"\n")
        self._process.stdin.flush()
        self.fd, self._unread = self._process.stdout.fileno(), b""
        self._changed_paths()
        return new

    def due(self, attempts: Sequence[Attempt]) -> bool:
        for attempt in attempts:
            self._stamps = attempt.sources | self._stamps
        paths = self._changed_paths() if system.readable([self.fd], 0) else []
        # Looking for ourselves beats the watcher's delay, but among many days it would slow the run.
        look = paths or not attempts or len(self._stamps) <= FEW_FILES
        return bool(look and self._is_stale()) or self._any_matters(paths)

    def _any_matters(self, paths: Iterable[str]) -> bool:
        return any(path not in self._stamps and self._matters(path) for path in paths)

    def _is_stale(self) -> bool:
        return any(stamp(path) != before for path, before in self._stamps.items())

    def wait(self) -> None:
        while not self.due([]):
            # A new folder's first file may be there before the folder is watched.
            if self._any_matters(str(file) for folder in self._cover() for file in Path(folder).glob("*.py")):
                return
            system.readable([self.fd], 1.0)  # the pause also catches file systems that report nothing

    def settle(self) -> None:
        """An editor may be halfway through a save, with the old file gone or emptied."""
        for _ in range(10):
            now = [stamp(path) for path, before in self._stamps.items() if before and before[1]]
            if all(status and status[1] for status in now):
                return
            if system.readable([self.fd], 0.02):
                self._changed_paths()

    def _changed_paths(self) -> list[str]:
        if not (data := system.read(self.fd)):
            raise AocError(
                "The file watcher has stopped. Where there are too many folders, set WATCHFILES_FORCE_POLLING=1."
            )
        *lines, self._unread = (self._unread + data).split(b"\n")
        paths = [path for line in lines for path in json.loads(line)]
        self._folders.difference_update(paths)  # a folder that was replaced needs a new watch
        self._rescan |= any(map(os.path.isdir, paths))
        return paths

    def close(self) -> None:
        if self._process:
            self._process.kill()
            self._process.communicate()
            self._process = None
