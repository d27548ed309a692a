"""Ask git about a repository. A git that is missing or fails gives an empty answer, and raises nothing."""

import io
import os
import re
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# Git sets these for its hooks. They would tie our git commands to one repository, or change what a path means.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
SUBMODULE_MODE, FILE_MODES = "160000", ("100644", "100755")  # in git's index and trees


class Reply(NamedTuple):
    status: int | None  # None if git cannot run or takes too long
    output: bytes  # empty after a failure
    complaint: str

    @property
    def text(self) -> str:
        return os.fsdecode(self.output).removesuffix("\n")


def run(
    folder: Path, *words: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, timeout: float | None = 20
) -> Reply:
    """Run git in this folder. `env` adds to the environment."""
    import subprocess  # which a run whose input is copied already must not wait for

    inherited = {
        key: value for key, value in os.environ.items() if key not in HOOK_VARIABLES and not key.endswith("_PATHSPECS")
    }
    environment = {**inherited, **(env or {})}
    try:
        done = subprocess.run(
            ["git", *words], cwd=folder, env=environment, input=stdin, capture_output=True, timeout=timeout
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return Reply(None, b"", f"git cannot run: {error}")
    output = done.stdout if done.returncode == 0 else b""
    return Reply(done.returncode, output, os.fsdecode(done.stderr).strip())


def repository_of(folder: Path) -> Path | None:
    """Return the top folder of the repository that holds this folder."""
    top = run(folder, "rev-parse", "--show-toplevel").text
    return Path(os.path.realpath(top)) if top else None


def filter_of(path: Path, top: Path) -> str | None:
    """Return the path's `filter` attribute, or None if git says that it has none."""
    fields = run(top, "check-attr", "-z", "filter", "--", f"./{path.relative_to(top).as_posix()}").text.split("\0")
    name = fields[2] if len(fields) > 2 else "unknown"
    return None if name in ("unspecified", "unset") else name


def index(top: Path, env: Mapping[str, str] | None = None) -> dict[Path, tuple[str, str]]:
    """Return the mode and the object's name of each path that the repository tracks."""
    entries = re.findall(r"(\d+) (\w+) \d\t([^\0]+)", run(top, "ls-files", "--stage", "-z", env=env).text)
    return {top / name: (mode, blob) for mode, blob, name in entries}


def stored_contents(top: Path, paths: list[Path]) -> dict[Path, bytes]:
    """Return what the repository stores, after any filter, for each of these files that it tracks."""
    tracked = index(top)
    blobs = {path: tracked[path][1] for path in paths if path in tracked and tracked[path][0] in FILE_MODES}
    names = "".join(f"{blob}\n" for blob in blobs.values()).encode()
    replies = io.BytesIO(run(top, "cat-file", "--batch=%(objectsize)", stdin=names).output)
    contents = {}
    for path in blobs:
        size = replies.readline().strip()  # or a line that says that the object is missing
        contents[path] = replies.read(int(size) + 1).removesuffix(b"\n") if size.isdigit() else b""
    return contents


def is_tracked(path: Path) -> bool:
    return _status_for(path, "--literal-pathspecs", "ls-files", "--error-unmatch") == 0


def is_ignored(path: Path, workspace: Path) -> bool | None:
    """Return whether git ignores the path, or None if git cannot tell.

    If there is no repository yet, answer as if the workspace were one.
    """
    status = _status_for(path, "check-ignore", "-q")
    if status not in (0, 1, None):
        top = workspace if path.is_relative_to(workspace) else nearest_folder(path)
        with tempfile.TemporaryDirectory() as empty:
            run(top, "init", "-q", "--bare", "--template=", empty)
            status = _status_for(path, f"--git-dir={empty}", f"--work-tree={top}", "check-ignore", "-q")
    return status == 0 if status in (0, 1) else None


def _status_for(path: Path, *question: str) -> int | None:
    """Run git on the path from the path's own folder, which may be in another repository than the workspace."""
    folder = nearest_folder(path)
    return run(folder, *question, "--", f"./{path.relative_to(folder).as_posix()}").status


def nearest_folder(path: Path) -> Path:
    """Return the closest folder above the path that exists."""
    return next(folder for folder in path.parents if folder.is_dir())
