"""Copy an account's input to where the workspace's own scripts open it, and keep it out of a public repository.

An input is hidden from git unless git itself shows that the input is safe there. Any failure of git counts as unsafe.
"""

import os
import re
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path

from ... import git
from ...console import count, note
from ...files import DRAFT, GIT_CRYPT_SIGNATURE, create, replace, stored, writing
from ...puzzle import Puzzle
from ...workspace import shown
from ..layout.patterns import matching_files
from ..layout.places import declared_place, input_path
from ..layout.tables import DAY_MODULES, InputPlace, layout_of
from .rules import filter_of, is_ignored, is_tracked, nearest_folder, stored_contents

GITIGNORE_HEADER = f"# Written by aoc: the site asks that {{}} stay out of repositories.\n/{DRAFT}*\n"
IGNORE_INPUTS = "# The site asks that personal inputs stay out of repositories.\n*\n!.gitignore\n"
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
    if _is_safe_in_git(path, workspace):
        _mention_rule_in_the_way(path, workspace)
        return None
    if is_ignored(path, workspace):
        return None
    was_said = _has_hidden_inputs(workspace, place)
    obstacle = hide(path, _ignore_rule(path.name, place.pattern, puzzle), workspace, "personal inputs")
    if not obstacle and not was_said:
        _say_hidden(path, path.with_name(".gitignore"), workspace)
    return obstacle


def hide_inputs_folder(workspace: Path, puzzle: Puzzle) -> Path | None:
    """Write inputs/.gitignore, unless the puzzle's input is safe in git. Return that file if it is new."""
    path = input_path(workspace, puzzle)
    if declared_place(workspace, puzzle) or path is None:
        return None
    real, real_workspace = _real(path), workspace.resolve()
    if _is_in_empty_submodule(real, real_workspace):
        return None
    if _is_safe_in_git(real, real_workspace):
        _mention_rule_in_the_way(real, real_workspace)
        return None
    file = workspace / "inputs" / ".gitignore"
    if not create(file, IGNORE_INPUTS):
        return None
    _say_hidden(real, file, workspace)
    return file


def _say_hidden(path: Path, gitignore: Path, workspace: Path) -> None:
    """Say that this input and the others are hidden from git, and in a repository how to commit them safely."""
    note(f"Your inputs are hidden from git by {shown(gitignore, workspace)}, as the site asks.")
    if top := git.repository_of(nearest_folder(path)):
        is_locked = (filter_of(path, top) or "").startswith("git-crypt")
        way = "run `git-crypt unlock`" if is_locked else "use git-crypt or a private submodule"
        note(f"If other clones or CI need them, {way}, and remove that rule.")


def plain_text_warning(workspace: Path, places: Iterable[InputPlace]) -> str | None:
    """Return what to do if the workspace's repository tracks unencrypted inputs in any of these places."""
    import shlex
    from fnmatch import fnmatchcase

    workspace = workspace.resolve()
    top = git.repository_of(workspace)
    if top is None:
        return None
    exposed: set[Path] = set()
    rules: list[str] = []
    pathspecs: list[str] = []
    for place in places:
        stored_inputs = stored_contents(top, _files(workspace, *place))
        plain = [path for path, content in stored_inputs.items() if _is_plain(content) and path not in exposed]
        exposed.update(plain)
        real_pattern = _real(workspace / place.pattern)
        if plain:
            rules += _globs(real_pattern, top)
        names = [_relative(path, workspace) for path in plain]
        for glob in _globs(real_pattern, workspace):
            if any(fnmatchcase(name, glob) for name in names):  # `git rm` fails on a glob that matches nothing
                pathspecs.append(glob)
    if not exposed:
        return None
    return "\n".join(
        [
            f"Git tracks {count(len(exposed), 'input')} in plain text, and the site asks that inputs are not shared.",
            f"Unless this repository is private, add to {shown(top / '.gitignore', workspace)}:",
            *(f"  /{rule}" for rule in rules),
            "Then run this command. Your files stay on disk, and earlier commits still hold them.",
            f"  git rm --cached -- {shlex.join(pathspecs)}",
        ]
    )


def _globs(pattern: Path, start: Path) -> list[str]:
    """Return git's globs, from the folder `start`, for the pattern's one-digit and two-digit days."""
    text = re.sub(r"[?\[]", r"[\g<0>]", _relative(pattern, start)).replace("{year}", "20[0-9][0-9]")
    return list(dict.fromkeys(text.replace("{day}", digits) for digits in ("[0-9]", "[0-9][0-9]")))


def _relative(path: Path, start: Path) -> str:
    return Path(os.path.relpath(path, start)).as_posix()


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


def _mention_rule_in_the_way(path: Path, workspace: Path) -> None:
    """Name the rule, if there is one, that hides an input which is safe in git. It may be the owner's, so it stays."""
    top = git.repository_of(nearest_folder(path))
    if top is None or not is_ignored(path, workspace):
        return
    name = os.fsencode(f"./{path.relative_to(top).as_posix()}")
    file, _, rest = git.run(top, "check-ignore", "-v", "-z", "--stdin", stdin=name).text.partition("\0")
    line = rest.partition("\0")[0]
    _note_once(f"Line {line} of {shown(top / file, workspace)} hides new inputs from git. Remove it to commit them.")


@cache
def _note_once(text: str) -> None:
    note(text)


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
    is_ours = text.startswith(GITIGNORE_HEADER.partition("{}")[0].encode())
    if not is_ours:
        note(f"Added {rule} to {shown(file, workspace)}, so that {what} stay out of git.")
    return False


def _has_hidden_inputs(workspace: Path, place: InputPlace) -> bool:
    """Return whether an earlier input has our rule beside it."""
    for found in matching_files(workspace, place.pattern, place.year, day=place.day):
        path = _real(workspace / found.name)
        if _ignore_rule(path.name, place.pattern, found.puzzle) in stored(path.with_name(".gitignore")).splitlines():
            return True
    return False
