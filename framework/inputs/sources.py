"""The built-in sources of input: a named file, the workspace's file and the account's cache."""

import sys
from pathlib import Path

from ..account.cache import Cache
from ..errors import AocError
from ..model import Input
from ..plugins.hookspecs import hookimpl
from ..puzzle import Puzzle
from ..storage.reading import read_stream, read_text
from ..workspace.layout import input_path, shown


def named_file(name: str) -> Input:
    if name == "-":
        return Input("file", "stdin", read_stream(sys.stdin.buffer, "stdin"))
    path = Path(name).expanduser()
    return Input("file", name, read_text(path, name), path=path.absolute())


def with_known_answers(given: Input, puzzle: Puzzle, account: str | None) -> Input:
    """A copy of the account's input is judged as the account's input is."""
    own = Cache(account, puzzle).input() if account else None
    if own and own.text == given.text:
        return given._replace(expected=own.expected, refused=own.refused, personal=True)
    return given


@hookimpl(specname="aoc_input", tryfirst=True)
def workspace_input(year: int, day: int, workspace: Path | None, account: str | None) -> Input | None:
    path = input_path(workspace, Puzzle(year, day)) if workspace else None
    if path is None or not path.exists():
        return None
    name = shown(path, workspace)
    if not (text := read_text(path, name)):
        raise AocError(f"{name} is empty. Delete it, and the account's input is used.")
    return with_known_answers(Input("file", name, text, path=path, personal=True), Puzzle(year, day), account)


@hookimpl(specname="aoc_input", trylast=True)
def account_input(year: int, day: int, account: str | None) -> Input | None:
    return Cache(account, Puzzle(year, day)).input() if account else None
