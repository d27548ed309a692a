"""Where a repository keeps its inputs: chosen on evidence, or not at all."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..puzzle import Puzzle
from ..storage.reading import stored
from ..worker import names
from .patterns import Match
from .survey import Survey, grouped

DEFAULT = "inputs/{year}/{day}.txt"


class Inputs(NamedTuple):
    pattern: str
    files: int
    why: str


def find_inputs(root: Path, found: Survey, cached: Callable[[Puzzle], str | None]) -> Inputs | None:
    """`cached` gives the account's input."""
    solved = {file.puzzle for table in found.tables for file in table.files}
    strings = {text for table in found.tables for code in table.code for text in code.strings}
    data = [name for name in found.names if os.path.splitext(name)[1] in names.SUFFIXES and "/." not in f"/{name}"]
    choices = []
    for (pattern, year), files in grouped(data, found.year).items():
        name = pattern.rpartition("/")[2]
        if "{part}" in pattern or "*" in name or year not in (None, found.year):
            continue
        named = all(_is_named_as_input(file) for file in files[:3])
        opened = any(re.search(rf"(?:^|[/\\]){re.escape(re.sub(r'({.*?})+', '#', name))}$", text) for text in strings)
        usual = 2 * len(solved & {file.puzzle for file in files}) >= len(solved) and not names.is_example(files[0].name)
        evidence = {
            "they hold your cached inputs": any(_holds(root / file.name, cached(file.puzzle)) for file in files),
            "the code opens them": opened and name.strip("{}day") != "" and (named or (usual and _is_data(name))),
            "they are named as inputs": named and names.says_input(pattern),
        }
        if why := next((why for why, holds in evidence.items() if holds), None):
            rank = *evidence.values(), len(files), -pattern.count("*"), -len(pattern)
            choices.append((rank, Inputs(pattern, len(files), why)))
    return max(choices)[1] if choices else None


def _is_named_as_input(file: Match) -> bool:
    """Whatever the folders above it are called, as long as none says that it holds examples."""
    folders, _, name = file.name.rpartition("/")
    for title in file.stars:
        folders = folders.replace(title, "")
    return names.is_input(name, *file.puzzle) and not names.is_example(folders) and _is_data(f"{folders}/.txt")


def _is_data(name: str) -> bool:
    return "." in name and not {*names.words(name)} & {*names.OUTPUT_WORDS, "readme", "notes", "puzzle", "requirements"}


def _holds(path: Path, text: str | None) -> bool:
    return text is not None and path.stat().st_size < 3 * len(text) + 100 and stored(path).split() == text.split()
