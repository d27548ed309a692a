"""Copy an account's input to where the workspace's own scripts open it, and keep it out of git."""

import os
import re
import tempfile
from pathlib import Path

from ..console import note
from ..files import DRAFT, create, writing
from ..puzzle import Puzzle
from ..workspace import input_path, settings, shown

GITIGNORE_HEADER = f"# Written by aoc: the site asks that {{}} stay out of repositories.\n/.gitignore\n/{DRAFT}*\n"
# Git sets these for its hooks. They would tie our git commands to one repository, or change what a path means.
GIT_HOOK_VARIABLES = ("GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX")


def keep_copy(workspace: Path, puzzle: Puzzle, text: str) -> None:
    """Copy the input to where `inputs` in aoc.toml says, if set. Never replace a file, or write one that git sees."""
    pattern = settings(workspace).inputs
    path = input_path(workspace, puzzle)
    if not (pattern and path) or os.path.lexists(path):
        return
    real = Path(os.path.realpath(path))
    rule = _ignore_rule(real.name, pattern, puzzle)
    if obstacle := hide(real, rule, workspace.resolve(), "personal inputs"):
        note(f"The input was not copied to {shown(path, workspace)}, as {obstacle}.")
    else:
        create(real, text + "\n" if settings(workspace).final_newline else text)


def hide(path: Path, rule: str, workspace: Path, what: str) -> str | None:
    """Make git ignore the path, with the least change to the user's files. Return the obstacle if that fails."""
    if _is_ignored(path, workspace):
        return None
    if _is_tracked(path):
        return "git tracks that file. `git rm --cached` on it ends that"
    file = path.with_name(".gitignore")
    if file.is_symlink():
        return f"git does not read {shown(file, workspace)}, which is a link"
    may_be_negated = False
    if not create(file, f"{GITIGNORE_HEADER.format(what)}{rule}\n"):
        may_be_negated = _append_rule(file, rule, workspace, what)
    ignored = _is_ignored(path, workspace)
    if ignored or (ignored is None and not may_be_negated):
        return None
    return f"git would see it: check the rules that start with ! in {shown(file, workspace)}"


def _ignore_rule(name: str, pattern: str, puzzle: Puzzle) -> str:
    """Return a .gitignore rule that covers every day's input in the folder, but not files such as 01_example.txt."""
    rule = "/" + re.sub(r"[\\*?\[ ]", r"\\\g<0>", name)
    is_name_dated = "{" in pattern.rpartition("/")[2]
    if not is_name_dated:
        return rule

    def any_date(number: re.Match[str]) -> str:
        digits = number[0]
        return "[0-9]" * len(digits) if int(digits) in (puzzle.year, puzzle.day) else digits

    return re.sub("[0-9]+", any_date, rule)


def _append_rule(file: Path, rule: str, workspace: Path, what: str) -> bool:
    """Add the rule to a .gitignore that lacks it. Return whether a later `!` rule may undo it."""
    with writing(file):
        text, line = file.read_bytes(), os.fsencode(rule)
        rules = text.splitlines()
        if line in rules:
            return any(later.startswith(b"!") for later in rules[rules.index(line) :])
        separator = b"\n" if text and not text.endswith(b"\n") else b""
        with open(file, "ab") as stream:
            stream.write(separator + line + b"\n")
    is_ours = text.startswith(GITIGNORE_HEADER.partition("{}")[0].encode())
    if not is_ours:
        note(f"Added {rule} to {shown(file, workspace)}, so that {what} stay out of git.")
    return False


def _is_tracked(path: Path) -> bool:
    return _ask_git(path, "--literal-pathspecs", "ls-files", "--error-unmatch") == 0


def _is_ignored(path: Path, workspace: Path) -> bool | None:
    """Return whether git ignores the path, or None if git cannot tell.

    If there is no repository yet, answer as if the workspace were one.
    """
    status = _ask_git(path, "check-ignore", "-q")
    if status not in (0, 1, None):
        top = workspace if path.is_relative_to(workspace) else _nearest_folder(path)
        with tempfile.TemporaryDirectory() as empty:
            _run_git(top, "init", "-q", "--bare", "--template=", empty)
            status = _ask_git(path, f"--git-dir={empty}", f"--work-tree={top}", "check-ignore", "-q")
    return status == 0 if status in (0, 1) else None


def _ask_git(path: Path, *question: str) -> int | None:
    """Run git on the path from the path's own folder, which may be in another repository than the workspace."""
    folder = _nearest_folder(path)
    return _run_git(folder, *question, "--", f"./{path.relative_to(folder).as_posix()}")


def _run_git(folder: Path, *words: str) -> int | None:
    """Return git's exit status, or None if git cannot run or takes too long."""
    import subprocess

    env = {
        key: value
        for key, value in os.environ.items()
        if key not in GIT_HOOK_VARIABLES and not key.endswith("_PATHSPECS")
    }
    try:
        done = subprocess.run(["git", *words], cwd=folder, env=env, input=b"", capture_output=True, timeout=20)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.returncode


def _nearest_folder(path: Path) -> Path:
    return next(folder for folder in path.parents if folder.is_dir())
