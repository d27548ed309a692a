"""Ask git what it would make of a file, which need not exist yet."""

import os
import subprocess
import tempfile
from pathlib import Path

# Set by git for its hooks, these would tie a question to one repository, or change what a path means.
LOCAL = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


def is_tracked(path: Path) -> bool:
    return _ask(path, "--literal-pathspecs", "ls-files", "--error-unmatch") == 0


def is_ignored(path: Path, workspace: Path) -> bool | None:
    """With no repository yet, as it will be once the workspace is one. None where git cannot tell."""
    status = _ask(path, "check-ignore", "-q")
    if status not in (0, 1, None):
        top = workspace if path.is_relative_to(workspace) else _nearest(path)
        with tempfile.TemporaryDirectory() as empty:
            _git(top, "init", "-q", "--bare", "--template=", empty)
            status = _ask(path, f"--git-dir={empty}", f"--work-tree={top}", "check-ignore", "-q")
    return status == 0 if status in (0, 1) else None


def _nearest(path: Path) -> Path:
    return next(folder for folder in path.parents if folder.is_dir())


def _ask(path: Path, *question: str) -> int | None:
    """From the file's own folder, which may be in another repository than the workspace."""
    folder = _nearest(path)
    return _git(folder, *question, "--", f"./{path.relative_to(folder).as_posix()}")


def _git(folder: Path, *words: str) -> int | None:
    env = {key: value for key, value in os.environ.items() if key not in LOCAL and not key.endswith("_PATHSPECS")}
    try:
        return subprocess.run(
            ["git", *words], cwd=folder, env=env, input=b"", capture_output=True, timeout=20
        ).returncode
    except (OSError, subprocess.TimeoutExpired):
        return None
