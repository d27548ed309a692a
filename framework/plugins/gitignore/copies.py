"""Copy an account's input to where the workspace's own scripts open it, and keep it out of a public repository.

An input is hidden from git unless git itself shows that the input is safe there. Any failure of git counts as unsafe.
"""

import os
import re
import shlex
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from ... import git
from ...console import count, note
from ...files import DRAFT, GIT_CRYPT_SIGNATURE, create, replace, writing
from ...puzzle import Puzzle
from ...workspace import shown
from ..layout.patterns import matching_files
from ..layout.places import declared_place, input_path
from ..layout.tables import DAY_MODULES, InputPlace, layout_of
from .rules import filter_of, is_ignored, is_tracked, nearest_folder, stored_contents

GITIGNORE_HEADER = f"# Written by aoc: the site asks that {{}} stay out of repositories.\n/{DRAFT}*\n"
IGNORE_INPUTS = "# The site asks that personal inputs stay out of repositories.\n*\n!.gitignore\n"
HIDDEN = "Your inputs are hidden from git by {}, as the site asks."
# How an encrypted file starts: git-crypt's, OpenSSL's (raw and in base64), and age's.
CIPHER_SIGNATURES = (GIT_CRYPT_SIGNATURE, b"Salted__", b"U2FsdGVkX1", b"age-encryption.org/")
SAMPLE = b"a made-up input, which shows what a filter does\n"


def keep_copy(workspace: Path, puzzle: Puzzle, text: str) -> None:
    """Copy the input to where `inputs` in aoc.toml says, if set. Never replace a file, or write one that may leak."""
    place = declared_place(workspace, puzzle)
    path = input_path(workspace, puzzle)
    if not (place and path) or os.path.lexists(path):
        return
    real = _real(path)
    if obstacle := _protect(real, place, puzzle, workspace.resolve()):
        note(f"The input was not copied to {shown(path, workspace)}, as {obstacle}.")
    else:
        create(real, text + "\n" if layout_of(workspace).final_newline else text)


def make_input_folder(workspace: Path, puzzle: Puzzle) -> None:
    """Make the folder that the user will paste the input into, and keep that input out of git."""
    path = input_path(workspace, puzzle)
    if path is None or os.path.lexists(path):
        return
    real, real_workspace = _real(path), workspace.resolve()
    place = declared_place(workspace, puzzle)  # without one, `hide_inputs_folder` hides the inputs
    if place and (obstacle := _protect(real, place, puzzle, real_workspace)):
        note(f"Do not paste your input into {shown(path, workspace)} yet, as {obstacle}.")
    elif not _is_in_empty_submodule(real, real_workspace):
        with suppress(OSError):  # the user can still make it
            real.parent.mkdir(parents=True, exist_ok=True)


def warning_before_pasting(path: Path, workspace: Path) -> str | None:
    """Return what to do about git before an input is pasted at this path, if anything."""
    real, real_workspace = _real(path), workspace.resolve()
    if git.repository_of(nearest_folder(real)) is None:
        return None
    if _is_in_empty_submodule(real, real_workspace):
        return "That file's submodule is not checked out, and may have it already. Run `git submodule update --init`."
    if is_ignored(real, real_workspace) or _is_safe_in_git(real, real_workspace):
        return None
    return "Add that file to your .gitignore first, since the site asks you not to share your input."


def _protect(path: Path, place: InputPlace, puzzle: Puzzle, workspace: Path) -> str | None:
    """Hide a new input from git, unless it is safe there. Return the obstacle if it must not be written."""
    if _is_in_empty_submodule(path, workspace):
        return "its submodule is not checked out. Run `git submodule update --init`"
    if is_ignored(path, workspace) or _is_safe_in_git(path, workspace):
        return None
    obstacle = hide(path, _ignore_rule(path.name, place.pattern, puzzle), workspace, "personal inputs")
    if not obstacle:
        note(HIDDEN.format(shown(path.with_name(".gitignore"), workspace)))
    return obstacle


def hide_inputs_folder(workspace: Path, puzzle: Puzzle) -> Path | None:
    """Write inputs/.gitignore, unless the puzzle's input is safe in git. Return that file if it is new."""
    path = input_path(workspace, puzzle)
    if declared_place(workspace, puzzle) or path is None:
        return None
    real, real_workspace = _real(path), workspace.resolve()
    if _is_in_empty_submodule(real, real_workspace) or _is_safe_in_git(real, real_workspace):
        return None
    file = workspace / "inputs" / ".gitignore"
    if not create(file, IGNORE_INPUTS):
        return None
    note(HIDDEN.format(shown(file, workspace)))
    return file


def plain_text_warning(workspace: Path, places: Iterable[InputPlace]) -> str | None:
    """Return what to do if the workspace's repository tracks unencrypted inputs in any of these places."""
    workspace = workspace.resolve()
    top = git.repository_of(workspace)
    if top is None:
        return None
    exposed: set[Path] = set()
    rules: list[str] = []
    for place in places:
        stored_inputs = stored_contents(top, _files(workspace, *place))
        plain = [path for path, content in stored_inputs.items() if _is_plain(content) and path not in exposed]
        exposed.update(plain)
        if plain:
            rules += _globs(workspace / place.pattern, top)
    if not exposed:
        return None
    return "\n".join(
        [
            f"Git tracks {count(len(exposed), 'input')} in plain text, and the site asks that inputs are not shared.",
            f"Unless this repository is private, add to {shown(top / '.gitignore', workspace)}:",
            *(f"  /{rule}" for rule in rules),
            "Then run this command. Your files stay on disk, and earlier commits still hold them.",
            f"  git rm --cached --ignore-unmatch -- {shlex.join(f':/{rule}' for rule in rules)}",
        ]
    )


def _globs(pattern: Path, top: Path) -> list[str]:
    """Return git's globs, from the repository's top, for the pattern's one-digit and two-digit days."""
    relative = Path(os.path.relpath(_real(pattern), top)).as_posix()
    text = re.sub(r"[?\[]", r"[\g<0>]", relative).replace("{year}", "20[0-9][0-9]")
    return list(dict.fromkeys(text.replace("{day}", digits) for digits in ("[0-9]", "[0-9][0-9]")))


# Whether an input is safe in git.


def _is_safe_in_git(path: Path, workspace: Path) -> bool:
    """Return whether git would encrypt this input, or would keep it with the others in a repository of their own."""
    top = git.repository_of(nearest_folder(path))
    if top is None:
        return False
    if name := filter_of(path, top):
        return _encrypts(name, path, top, workspace)
    return top != git.repository_of(workspace) and _is_repository_of_inputs(top, workspace)


def _encrypts(filter_name: str, path: Path, top: Path, workspace: Path) -> bool:
    """Return whether git stores a sample as ciphertext under this path. A filter's name proves nothing."""
    if git.run(top, "config", "--type=bool", f"filter.{filter_name}.required").text != "true":
        return False  # git stores the plain text whenever such a filter fails
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as objects:  # the repository gains no object
        elsewhere = {"GIT_OBJECT_DIRECTORY": objects}
        as_input = f"--path={path.relative_to(top).as_posix()}"
        blob = git.run(top, "hash-object", "-w", "--stdin", as_input, stdin=SAMPLE, env=elsewhere).text
        content = git.run(top, "cat-file", "blob", blob, env=elsewhere).output
    if content:
        return content.startswith(CIPHER_SIGNATURES) and SAMPLE not in content
    # transcrypt gives nothing for a file that does not exist yet, so look at what the filter made of another input.
    return any(
        other_content.startswith(CIPHER_SIGNATURES) and filter_of(other, top) == filter_name
        for other, other_content in _stored_inputs(top, workspace).items()
    )


def _is_repository_of_inputs(top: Path, workspace: Path) -> bool:
    """Return whether the repository tracks inputs as they are, and no solver. One that encrypts any may be public."""
    solvers = _files(workspace, DAY_MODULES, None)
    for table in layout_of(workspace).tables:
        solvers += _files(workspace, table.files, table.year, table.day)
    if stored_contents(top, solvers):
        return False
    inputs = _stored_inputs(top, workspace)
    if any(content.startswith(CIPHER_SIGNATURES) for content in inputs.values()):
        return False
    return any(_is_plain(content) and not filter_of(path, top) for path, content in inputs.items())


def _stored_inputs(top: Path, workspace: Path) -> dict[Path, bytes]:
    paths = [path for place in layout_of(workspace).input_places for path in _files(workspace, *place)]
    return stored_contents(top, paths)


def _is_plain(content: bytes) -> bool:
    """Return whether a stored input is neither a blank placeholder nor encrypted."""
    return bool(content.strip()) and not content.startswith(CIPHER_SIGNATURES)


def _is_in_empty_submodule(path: Path, workspace: Path) -> bool:
    """Return whether the path is in a submodule that is not checked out. Any file there would block the checkout."""
    top = git.repository_of(workspace)
    if top is None:
        return False
    index = git.index(top)
    submodules = [folder for folder in path.parents if folder in index and index[folder][0] == git.SUBMODULE_MODE]
    return any(not (folder / ".git").exists() for folder in submodules)


def _files(workspace: Path, pattern: str, year: int | None, day: int | None = None) -> list[Path]:
    return [_real(workspace / found.name) for found in matching_files(workspace, pattern, year, day=day)]


def _real(path: Path) -> Path:
    """Return the path without links. Unlike `Path.resolve`, this never raises."""
    return Path(os.path.realpath(path))


# Hiding a file.


def hide(path: Path, rule: str, workspace: Path, what: str) -> str | None:
    """Make git ignore the path, with the least change to the user's files. Return the obstacle if that fails."""
    if is_ignored(path, workspace):
        return None
    if is_tracked(path):
        return "git tracks that file. To stop that, run `git rm --cached` on it"
    file = path.with_name(".gitignore")
    if file.is_symlink():
        return f"git does not read {shown(file, workspace)}, which is a link. Put a plain file in its place"
    may_be_negated = False
    is_top = file.parent in (workspace, git.repository_of(workspace))  # where the user will add rules, and commit them
    own_rule = "" if is_top else "/.gitignore\n"
    if not create(file, f"{GITIGNORE_HEADER.format(what)}{own_rule}{rule}\n"):
        may_be_negated = _append_rule(file, rule, workspace, what)
    ignored = is_ignored(path, workspace)
    if ignored or (ignored is None and not may_be_negated):
        return None
    return f"git would see it. Check the rules that start with ! in {shown(file, workspace)}"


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
        line_end = b"\r\n" if b"\r\n" in text else b"\n"
        separator = line_end if text and not text.endswith(b"\n") else b""
        replace(file, text + separator + line + line_end, file.stat().st_mode)
    note(f"Added {rule} to {shown(file, workspace)}, so that {what} stay out of git.")
    return False
