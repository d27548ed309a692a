"""The plugin `input-files`, which supplies the workspace's own input files, and the file that --input names."""

import sys
from pathlib import Path

from ..errors import AocError
from ..files import NOT_AN_INPUT, read_stream, read_text
from ..hookspecs import hookimpl
from ..model import Input, Lookup
from ..puzzle import Puzzle
from ..worker.answers import trimmed
from ..workspace import input_path, shown
from .aocd import Player

HOLDS_A_REPLY = "{} holds no input, but the site's reply to a request that failed, or another web page."


@hookimpl(tryfirst=True)
def aoc_input(year: int, day: int, workspace: Path | None, lookup: Lookup) -> Input | None:
    puzzle = Puzzle(year, day)
    path = input_path(workspace, puzzle) if workspace else None
    if path is None or not path.exists():
        return None
    name = shown(path, workspace)
    text = read_text(path, name)
    if not text.strip():
        advice = f"Paste your input into it, and save the file.\nThe site has it at {puzzle.url}/input"
        if lookup.account:
            advice = "Delete it, and aoc uses your account's input. Or paste your input into it."
        raise AocError(f"{name} is empty. {advice}")
    if NOT_AN_INPUT.match(text):
        advice = f"Log in to the site in your browser, and copy {puzzle.url}/input into the file."
        if lookup.account:
            advice = "Delete it to use your account's input."
        raise AocError(f"{HOLDS_A_REPLY.format(name)}\n{advice}")
    given = Input("file", name, text, path=path, personal=True)
    own = Player(lookup.account).input(puzzle)
    if own is None or is_copy_of(given, own):
        return with_known_answers(given, own)
    if trimmed(own.text).startswith(trimmed(text)):
        sizes = f"it has {len(text)} of the {len(own.text)} characters"
        advice = "Delete it, and aoc uses the whole input."
        raise AocError(f"{name} is the input of {own.name} cut short: {sizes}. {advice}")
    return given._replace(note=f"it is not the input of {own.name}; delete it to use your account's input")


def named_file(name: str) -> Input:
    """Read the file of --input, or stdin for `-`."""
    if name == "-":
        given = Input("file", "stdin", read_stream(sys.stdin.buffer, "stdin"))
    else:
        path = Path(name).expanduser()
        given = Input("file", name, read_text(path, name), path=path.absolute())
    if given.text.strip() and NOT_AN_INPUT.match(given.text):  # an empty input may be named on purpose
        advice = "Log in to the site in your browser, and copy your input from there."
        raise AocError(f"{HOLDS_A_REPLY.format(given.name)}\n{advice}")
    return given


def is_copy_of(given: Input, own: Input) -> bool:
    """Return whether the two have the same text. An editor may have trimmed the copy."""
    return own.text == given.text or trimmed(own.text) == trimmed(given.text)


def with_known_answers(given: Input, own: Input | None) -> Input:
    """Give a copy of the account's `own` input that input's text and answers."""
    if own and is_copy_of(given, own):
        return given._replace(text=own.text, expected=own.expected, refused=own.refused, personal=True)
    return given
