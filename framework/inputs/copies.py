"""Copy an account's input to where the workspace's own scripts open it, and keep it out of git."""

from pathlib import Path

from ..notices import note
from ..puzzle import Puzzle
from ..storage.writing import create, writing
from ..workspace.layout import input_path, settings, shown
from ..workspace.patterns import wildcard


def keep_copy(workspace: Path, puzzle: Puzzle, text: str) -> None:
    """Does nothing unless aoc.toml sets `inputs`, and never replaces a file."""
    pattern = settings(workspace).inputs
    path = input_path(workspace, puzzle)
    if pattern and path and not path.exists():
        _ignore(workspace, pattern)
        create(path, text + "\n")


def _ignore(workspace: Path, pattern: str) -> None:
    if Path(pattern).is_absolute() or ".." in Path(pattern).parts:
        return
    rule = "/" + wildcard(pattern)
    path = workspace / ".gitignore"
    with writing(path):
        rules = path.read_bytes() if path.exists() else b""
        if rule.encode() not in rules.splitlines():
            with open(path, "ab") as file:
                file.write((b"\n" if rules and not rules.endswith(b"\n") else b"") + rule.encode() + b"\n")
            note(f"Added {rule} to {shown(path, workspace)}, so that personal inputs stay out of git.")
