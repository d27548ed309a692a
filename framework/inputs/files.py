"""Inputs from files: one that the user names, and the workspace's own."""

import sys
from pathlib import Path

from ..errors import AocError
from ..files import read_stream, read_text
from ..hookspecs import hookimpl
from ..model import Input
from ..puzzle import Puzzle
from ..remote.cache import Cache
from ..worker.answers import trimmed
from ..workspace import input_path, shown


def named_file(name: str) -> Input:
    if name == "-":
        return Input("file", "stdin", read_stream(sys.stdin.buffer, "stdin"))
    path = Path(name).expanduser()
    return Input("file", name, read_text(path, name), path=path.absolute())


def with_known_answers(given: Input, own: Input | None) -> Input:
    """Give a copy of the account's `own` input that input's text and answers. An editor may have trimmed the copy."""
    if own and (own.text == given.text or trimmed(own.text) == trimmed(given.text)):
        return given._replace(text=own.text, expected=own.expected, refused=own.refused, personal=True)
    return given


@hookimpl(tryfirst=True)
def aoc_input(year: int, day: int, workspace: Path | None, account: str | None) -> Input | None:
    puzzle = Puzzle(year, day)
    path = input_path(workspace, puzzle) if workspace else None
    if path is None or not path.exists():
        return None
    name = shown(path, workspace)
    if not (text := read_text(path, name)).strip():
        raise AocError(f"{name} is empty. Delete it, and the account's input is used.")
    given = Input("file", name, text, path=path, personal=True)
    own = Cache(account, puzzle).input() if account else None
    if own is None or (judged := with_known_answers(given, own)) is not given:
        return judged if own else given
    if trimmed(own.text).startswith(trimmed(text)):
        sizes = f"{len(text)} of its {len(own.text)} characters"
        raise AocError(f"{name} is the input of {account} cut short: {sizes}. Delete it, and the whole one is used.")
    return given._replace(note=f"it is not the input of {account}, whose answers do not judge it")
