"""Copy an account's input to where the workspace's own scripts open it, and keep it out of git."""

import os
import re
import tempfile
from pathlib import Path

from ..console import note
from ..files import DRAFT, create, writing
from ..puzzle import Puzzle
from ..workspace import input_path, settings, shown

OWN_RULES = f"# Written by aoc: the site asks that {{}} stay out of repositories.\n/.gitignore\n/{DRAFT}*\n"
# Set by git for its hooks, these would tie a question to one repository, or change what a path means.
LOCAL = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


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

    if is_ignored(path, workspace):
        return None
    if is_tracked(path):
        return "git tracks that file. `git rm --cached` on it ends that"
    file = path.with_name(".gitignore")
    if file.is_symlink():
        return f"git does not read {shown(file, workspace)}, which is a link"
    negated = not create(file, f"{OWN_RULES.format(what)}{rule}\n") and _append(file, rule, workspace, what)
    ignored = is_ignored(path, workspace)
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
    import subprocess

    env = {key: value for key, value in os.environ.items() if key not in LOCAL and not key.endswith("_PATHSPECS")}
    try:
        return subprocess.run(
            ["git", *words], cwd=folder, env=env, input=b"", capture_output=True, timeout=20
        ).returncode
    except (OSError, subprocess.TimeoutExpired):
        return None
