"""Copy an account's input to where the workspace's own scripts open it, and keep it out of git."""

import os
import re
from pathlib import Path

from ..notices import note
from ..puzzle import Puzzle
from ..storage.writing import DRAFT, create, writing
from ..workspace.layout import input_path, shown
from ..workspace.settings import settings

OWN_RULES = f"# Written by aoc: the site asks that {{}} stay out of repositories.\n/.gitignore\n/{DRAFT}*\n"


def keep_copy(workspace: Path, puzzle: Puzzle, text: str) -> None:
    """Does nothing unless aoc.toml sets `inputs`, never replaces a file, and writes none that git would see."""
    pattern = settings(workspace).inputs
    path = input_path(workspace, puzzle)
    if not (pattern and path) or os.path.lexists(path):
        return
    real = Path(os.path.realpath(path))
    if obstacle := hide(real, _rule(real.name, pattern, puzzle), workspace.resolve(), "personal inputs"):
        note(f"The input was not copied to {shown(path, workspace)}, as {obstacle}.")
    else:
        create(real, text + "\n" if settings(workspace).final_newline else text)


def _rule(name: str, pattern: str, puzzle: Puzzle) -> str:
    """It covers the other days' inputs in the folder, and not their neighbours, such as 01_example.txt."""
    rule = "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", name)
    dated = (puzzle.year, puzzle.day) if "{" in pattern.rpartition("/")[2] else ()
    return re.sub("[0-9]+", lambda digits: "[0-9]" * len(digits[0]) if int(digits[0]) in dated else digits[0], rule)


def hide(path: Path, rule: str, workspace: Path, what: str) -> str | None:
    """Have git ignore the path, with the least change to the owner's files, or say why it will not."""
    from . import git

    if git.is_ignored(path, workspace):
        return None
    if git.is_tracked(path):
        return "git tracks that file. `git rm --cached` on it ends that"
    file = path.with_name(".gitignore")
    if file.is_symlink():
        return f"git does not read {shown(file, workspace)}, which is a link"
    negated = not create(file, f"{OWN_RULES.format(what)}{rule}\n") and _append(file, rule, workspace, what)
    ignored = git.is_ignored(path, workspace)
    if ignored or (ignored is None and not negated):
        return None
    return f"git would see it: check the rules that start with ! in {shown(file, workspace)}"


def _append(file: Path, rule: str, workspace: Path, what: str) -> bool:
    """Add the rule, once. Says whether a later one may undo it."""
    with writing(file):
        text, line = file.read_bytes(), os.fsencode(rule)
        if line in (rules := text.splitlines()):
            return any(later.startswith(b"!") for later in rules[rules.index(line) :])
        with open(file, "ab") as stream:
            stream.write((b"\n" if text and not text.endswith(b"\n") else b"") + line + b"\n")
    if not text.startswith(OWN_RULES.partition("{}")[0].encode()):
        note(f"Added {rule} to {shown(file, workspace)}, so that {what} stay out of git.")
    return False
