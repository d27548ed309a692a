"""Ask git about a repository. A git that is missing or fails gives an empty answer, and raises nothing."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

# Git sets these for its hooks. They would tie our git commands to one repository, or change what a path means.
HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")
SUBMODULE_MODE = "160000"  # in git's index and trees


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


def index(top: Path, env: Mapping[str, str] | None = None) -> dict[Path, tuple[str, str]]:
    """Return the mode and the object's name of each path that the repository tracks."""
    entries = re.findall(r"(\d+) (\w+) \d\t([^\0]+)", run(top, "ls-files", "--stage", "-z", env=env).text)
    return {top / name: (mode, blob) for mode, blob, name in entries}
