"""Keep inputs and puzzle text out of git, and name a file that git-crypt has locked."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from ...execute.runner import Follower, TaskRun
from ...files import ENCRYPTED, GIT_CRYPT_SIGNATURE
from ...hookspecs import hookimpl
from ...model import Result
from ...workspace import shown

REQUIRES = ("layout",)


@hookimpl
def aoc_input_advice(path: Path | None, workspace: Path | None) -> str | None:
    from .copies import warning_before_pasting

    return warning_before_pasting(path, workspace) if path and workspace else None


@hookimpl
def aoc_follow(runs: Sequence[TaskRun]) -> None:
    for run in runs:
        run.followers.append(LockedFiles(run))


class LockedFiles(Follower):
    def amend(self, result: Result) -> Result:
        """If a solver has failed after it read a file that git-crypt has locked, report that in place of its error."""
        has_failed = any(part.status == "error" for part in result.parts)
        path = next(filter(is_encrypted, result.sources), None) if has_failed else None
        if path is None:
            return result
        message = ENCRYPTED.format(shown(path, Path(result.solver.root)))
        parts = [part._replace(error=message, offer=None) if part.status == "error" else part for part in result.parts]
        return result._replace(parts=tuple(parts))


def is_encrypted(path: str) -> bool:
    """Return whether this is a file that git-crypt has locked."""
    with suppress(OSError), open(path, "rb") as file:
        return file.read(len(GIT_CRYPT_SIGNATURE)) == GIT_CRYPT_SIGNATURE
    return False
