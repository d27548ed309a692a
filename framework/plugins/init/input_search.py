"""`aoc init`: work out where a repository keeps its inputs. Each year may keep them in another place."""

import os
import re
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...files import stored
from ...model import Input
from ...puzzle import Puzzle
from ..layout.patterns import Match, matching_files
from ..layout.tables import InputPlace, layout_of
from ..scripts.worker.names import OUTPUT_WORDS, SUFFIXES, is_example, is_input, says_input, words
from .survey import Survey, by_pattern

NO_INPUT_WORDS = {*OUTPUT_WORDS, "readme", "notes", "puzzle", "requirements"}


class Inputs(NamedTuple):
    place: InputPlace
    why: str  # completes "found ..."


class InputSearch:
    """The patterns that a repository's data files follow, and the evidence that they are inputs."""

    def __init__(self, root: Path, found: Survey, cached: Callable[[Puzzle], Input | None]) -> None:
        """`cached` gives the account's input."""
        self._root, self._found, self._cached = root, found, cached
        data_files = [name for name in found.names if os.path.splitext(name)[1] in SUFFIXES and "/." not in f"/{name}"]
        self._groups = by_pattern(data_files, found.year)

    def best(self, solved: set[Puzzle], year: int | None = None) -> Inputs | None:
        """Return the place that the evidence speaks for most, in one year or in all. `solved` have solutions."""
        tables = [table for table in self._found.tables if any(file.puzzle in solved for file in table.files)]
        strings = {text for table in tables for code in table.code for text in code.strings}
        choices = []
        for place, files in self._places(solved, year):
            name = place.pattern.rpartition("/")[2]
            is_named_as_input = all(_is_named_as_input(file) for file in files[:3])
            is_data_of_most = _covers_most(files, solved) and not is_example(files[0].name) and _is_data(name)
            evidence = {  # the strongest first
                "by comparing with your account's inputs": any(map(self._holds_cached_input, files)),
                "in your code": (is_named_as_input or is_data_of_most) and _is_mentioned(name, strings),
                "by name": is_named_as_input and says_input(place.pattern),
            }
            if reasons := [why for why, is_true in evidence.items() if is_true]:
                rank = list(evidence.values()), len(files), _simplicity(place)
                choices.append((rank, Inputs(place, reasons[0])))
        return max(choices)[-1] if choices else None

    def possible(self, solved: set[Puzzle], year: int) -> tuple[InputPlace, str] | None:
        """Return a place whose files may be the year's inputs, though nothing shows it, with its first file."""
        choices = []
        for place, files in self._places(solved, year):
            name = files[0].name.rpartition("/")[2]
            if _covers_most(files, solved) and _is_data(name) and not is_example(name):
                rank = is_input(name, *files[0].puzzle), says_input(name), len(files), _simplicity(place)
                choices.append((rank, (place, files[0].name)))
        return max(choices)[-1] if choices else None

    def _places(self, solved: set[Puzzle], year: int | None) -> Iterator[tuple[InputPlace, list[Match]]]:
        """Yield each pattern that `inputs` could hold, with its files of that year, or of every year."""
        owners = self._puzzles_of_declared_files()
        for guess, files in self._groups.items():
            if "{part}" in guess.pattern or "*" in guess.pattern.rpartition("/")[2]:
                continue
            if any(owners.get(file.name, file.puzzle) != file.puzzle for file in files):  # as of another year
                continue
            if year is None:
                is_usable = guess.year in (None, self._found.year)
            else:
                files = [file for file in files if file.puzzle.year == year]
                is_usable = any(file.puzzle in solved for file in files)
            if is_usable:
                yield InputPlace(guess.pattern, guess.year), files

    def _puzzles_of_declared_files(self) -> dict[str, Puzzle]:
        """Return the puzzle of each file that aoc.toml names as an input already."""
        places = layout_of(self._root).inputs
        files = (
            file for place in places for file in matching_files(self._root, place.pattern, place.year, day=place.day)
        )
        return {file.name: file.puzzle for file in files}

    def _holds_cached_input(self, file: Match) -> bool:
        """Return whether the file holds the account's input, apart from whitespace. A far larger file is not read."""
        path, given = self._root / file.name, self._cached(file.puzzle)
        if given is None or path.stat().st_size >= 3 * len(given.text) + 100:
            return False
        return stored(path).split() == given.text.split()


def _covers_most(files: list[Match], solved: set[Puzzle]) -> bool:
    return len(solved & {file.puzzle for file in files}) >= len(solved) / 2


def _simplicity(place: InputPlace) -> tuple[int, int, str]:
    return -place.pattern.count("*"), -len(place.pattern), place.pattern


def _is_mentioned(name: str, strings: set[str]) -> bool:
    """Return whether a string of the code ends with this file name. A name such as `{day}` is too vague to count."""
    masked = re.escape(re.sub(r"({.*?})+", "#", name))  # as in Code.strings
    return name.strip("{}day") != "" and any(re.search(rf"(?:^|[/\\]){masked}$", text) for text in strings)


def _is_named_as_input(file: Match) -> bool:
    """Return whether the file has an input's name, and no folder above it is named for examples or other text."""
    folder, _, name = file.name.rpartition("/")
    for title in file.wildcards:
        folder = folder.replace(title, "")
    return is_input(name, *file.puzzle) and not is_example(folder) and NO_INPUT_WORDS.isdisjoint(words(folder))


def _is_data(name: str) -> bool:
    return "." in name and NO_INPUT_WORDS.isdisjoint(words(name))
