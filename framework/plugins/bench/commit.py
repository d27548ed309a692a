"""Copy a commit's files to a temporary folder, and leave the work tree and the index as they are."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from ...errors import AocError, UsageError
from ...git import SUBMODULE_MODE, index, repository_of, run
from ...model import Day
from ...session import Session
from ...workspace import folders

CODE_SUFFIXES = (".py", ".pyw", ".pyc", ".ipynb")
MOST_DATA_BYTES = 2**20


class Commit(NamedTuple):
    name: str  # as the user gave it
    work_tree: str
    copy: str  # of the commit's whole tree
    solvers: list[Day]  # of the copy's workspace, with each puzzle's preferred one first
    subfolder: str  # that is the workspace, or "" if the workspace is the whole repository

    def counterpart(self, solver: Day) -> Day | None:
        """Return the commit's solver of that name, or else the one that it would run for the puzzle."""
        if solver.origin != "workspace":
            return None
        candidates = [each for each in self.solvers if each.puzzle == solver.puzzle]
        namesakes = [each for each in candidates if each.name == solver.name]
        return next(iter(namesakes + candidates), None)


@contextmanager
def checked_out(name: str, session: Session) -> Iterator[Commit]:
    """Yield a copy of the commit, which lasts until the block ends."""
    workspace = session.workspace
    work_tree = repository_of(workspace) if workspace else None
    if not (workspace and work_tree):
        raise UsageError(
            "--against needs a git repository that holds your days. Check that git is installed, and commit your days. "
            "Without git, use --save NAME now and --compare NAME later."
        )
    digest = run(work_tree, "rev-parse", "--verify", "--end-of-options", f"{name}^{{commit}}").text
    if not digest:
        raise UsageError(f"git knows no commit {name}. `git log --oneline` lists the commits.")

    with tempfile.TemporaryDirectory(prefix="aoc-", ignore_cleanup_errors=True) as scratch:
        copy = Path(scratch).resolve() / "commit" / work_tree.name
        _export(work_tree, digest, copy, index_file=Path(scratch, "index"))
        old = Session(scratch)
        subfolder = workspace.resolve().relative_to(work_tree)
        old.workspace = copy / subfolder
        _add_data_files(session, workspace, old.workspace)
        try:
            solvers = [solver for solvers in old.own_solvers().values() for solver in solvers]
        except AocError as error:
            raise AocError(f"In {name}: {error}") from None
        yield Commit(name, str(work_tree), str(copy), solvers, "/".join(subfolder.parts))


def _export(repository: Path, digest: str, target: Path, index_file: Path) -> None:
    """Write the commit's files, through an index of our own, and likewise those of each submodule that is here."""
    target.mkdir(parents=True, exist_ok=True)
    index_file.unlink(missing_ok=True)
    env = {"GIT_INDEX_FILE": str(index_file), "GIT_LFS_SKIP_SMUDGE": "1"}
    read = ["-c", "core.splitIndex=false", "read-tree", digest]
    write = ["checkout-index", "--all", "--force", f"--prefix={target.as_posix()}/"]
    for words in (read, write):
        reply = run(repository, *words, env=env, timeout=None)
        if reply.status != 0:
            raise AocError(f"Cannot copy the commit. git says: {reply.complaint}")
    for path, (mode, its_digest) in index(repository, env).items():
        copied = target / path.relative_to(repository)
        if copied.is_symlink() and copied.readlink().is_relative_to(repository):  # it would lead to today's code
            destination = target / copied.readlink().relative_to(repository)
            copied.unlink()
            copied.symlink_to(destination)
        if mode == SUBMODULE_MODE and (path / ".git").exists():
            with suppress(AocError):  # it lacks that commit, so a day that needs its files will fail
                _export(path, its_digest, copied, index_file)


def _add_data_files(session: Session, workspace: Path, copy: Path) -> None:
    """Copy each small text file that the commit lacks and that is no code, such as an ignored input or aoc.toml."""
    solver_files = {path for solvers in session.own_solvers().values() for solver in solvers for path in solver.paths}
    for folder in folders(workspace):
        for path in folder.iterdir():
            target = copy / path.relative_to(workspace)
            if path.suffix in CODE_SUFFIXES or path.name.startswith(".") or str(path) in solver_files:
                continue
            with suppress(OSError):
                is_small = path.is_file() and path.stat().st_size <= MOST_DATA_BYTES
                is_inside = target.resolve().is_relative_to(copy)  # a link in the commit may lead anywhere
                if is_small and is_inside and not os.path.lexists(target) and b"\0" not in path.read_bytes():
                    target.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, target)
    copy.mkdir(parents=True, exist_ok=True)
