"""Ask git about a repository. A git that is missing or fails gives an empty answer, and raises nothing."""

import io
import os
import re
import tempfile
from collections.abc import Collection, Mapping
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
    folder = nearest_folder(path)  # which may be in another repository than the workspace
    name = f"./{path.relative_to(folder).as_posix()}"
    return run(folder, "--literal-pathspecs", "ls-files", "--error-unmatch", "--", name).status == 0


def is_ignored(path: Path, workspace: Path) -> bool | None:
    """Return whether git ignores the path, or None if git cannot tell.

    If there is no repository yet, answer as if the workspace were one.
    """
    folder = nearest_folder(path)
    ignored = ignored_in(folder, [path.relative_to(folder).as_posix()], workspace)
    return None if ignored is None else bool(ignored)


def ignored_in(folder: Path, names: Collection[str], workspace: Path) -> list[str] | None:
    """Return those of the folder's files that git ignores, or None if git cannot tell."""
    return _check(folder, names, workspace, "check-ignore")


def filters_in(folder: Path, names: Collection[str], workspace: Path) -> dict[str, str] | None:
    """Return the `filter` attribute of each of the folder's files that has one, or None if git cannot tell."""
    fields = _check(folder, names, workspace, "check-attr", "filter")
    if fields is None:
        return None
    return {name: value for name, value in zip(fields[::3], fields[2::3]) if value not in ("unspecified", "unset")}


def _check(folder: Path, names: Collection[str], workspace: Path, *question: str) -> list[str] | None:
    """Ask git about files from their own folder, which may be in another repository than the workspace, or in none."""
    words, stdin = [*question, "--stdin", "-z"], os.fsencode("".join(f"./{name}\0" for name in names))
    reply = run(folder, *words, stdin=stdin)
    if reply.status not in (0, 1, None):
        top = workspace if folder.is_relative_to(workspace) else folder
        with tempfile.TemporaryDirectory() as empty:
            run(top, "init", "-q", "--bare", "--template=", empty)
            reply = run(folder, f"--git-dir={empty}", f"--work-tree={top}", *words, stdin=stdin)
    if reply.status not in (0, 1):
        return None
    return [field.removeprefix("./") for field in reply.text.split("\0")[:-1]]


def nearest_folder(path: Path) -> Path:
    """Return the closest folder above the path that exists."""
    return next(folder for folder in path.parents if folder.is_dir())
