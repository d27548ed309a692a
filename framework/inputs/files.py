"""Supply the workspace's own input files, and the file that --input names."""

import os
import sys
from pathlib import Path
from typing import Any

from ..errors import AocError, UsageError
from ..files import NOT_AN_INPUT, read_stream, read_text
from ..hookspecs import hookimpl
from ..model import Input, InputError, Lookup, Request
from ..puzzle import Puzzle
from ..workspace import shown

HOLDS_A_REPLY = "{} holds no input, but the site's reply to a request that failed, or another web page."


@hookimpl(tryfirst=True)
def aoc_input(year: int, day: int, workspace: Path | None, lookup: Lookup, path: Path | None) -> Input | None:
    puzzle = Puzzle(year, day)
    if path is None or not path.exists():
        return None
    given = Input("file", shown(path, workspace), "", path=path)
    try:
        text = read_text(path, given.name)
        if NOT_AN_INPUT.match(text):
            problem = HOLDS_A_REPLY.format(given.name) if text.strip() else f"{given.name} is empty."
            advice = f"Paste your input into it, and save the file. The site has it at {puzzle.url}/input"
            if lookup.account_name:
                advice += "\nOr delete the file, and aoc uses your account's input."
            raise AocError(f"{problem}\n{advice}")
        return lookup.with_known_answers(given._replace(text=text, personal=True), puzzle)
    except AocError as error:
        raise InputError(str(error), given) from None


@hookimpl(trylast=True)
def aoc_input_paths(workspace: Path, puzzle: Puzzle) -> list[Path]:
    return [usual_input_path(workspace, puzzle)]


def usual_input_path(workspace: Path, puzzle: Puzzle) -> Path:
    """Return inputs/2021/04.txt, unless only inputs/2021/4.txt exists."""
    padded, bare = (f"{workspace}/inputs/{puzzle.year}/{day}.txt" for day in (f"{puzzle.day:02}", puzzle.day))
    return Path(bare if os.path.exists(bare) and not os.path.exists(padded) else padded)


@hookimpl(trylast=True)
def aoc_lookups(session: Any, request: Request) -> list[Lookup]:
    """Look inputs up for no account, as no plugin knows of any."""
    if session.user or request.all_users:
        raise UsageError("--user and --all-users need the plugin aocd, which is off. See `aoc plugins`.")
    return [Lookup()]


def named_file(name: str) -> Input:
    """Read the file of --input, or stdin for `-`."""
    path = None if name == "-" else Path(name).expanduser()
    given = Input("file", name if path else "stdin", "")
    try:
        text = read_text(path, name) if path else read_stream(sys.stdin.buffer, "stdin")
    except AocError as error:
        raise InputError(str(error), given) from None
    if text.strip() and NOT_AN_INPUT.match(text):  # an empty input may be named on purpose
        advice = "Log in to the site in your browser, and copy your input from there."
        raise InputError(f"{HOLDS_A_REPLY.format(given.name)}\n{advice}", given)
    return given._replace(text=text, path=path.absolute() if path else None)
