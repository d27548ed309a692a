"""Ask git which files it tracks, ignores and filters."""

import io
import os
import tempfile
from collections.abc import Collection
from pathlib import Path

from ...git import index, run

FILE_MODES = ("100644", "100755")  # in git's index


def filter_of(path: Path, top: Path) -> str | None:
    """Return the path's `filter` attribute, or None if git says that it has none."""
    fields = run(top, "check-attr", "-z", "filter", "--", f"./{path.relative_to(top).as_posix()}").text.split("\0")
    name = fields[2] if len(fields) > 2 else "unknown"
    return None if name in ("unspecified", "unset") else name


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
