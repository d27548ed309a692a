"""`aoc init`: work out where a repository keeps its inputs. Each year may keep them in another place."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from ...console import count, note, one_line, say
from ...errors import UsageError
from ...files import stored
from ...model import Solvers
from ...puzzle import Puzzle
from ..aocd.player import Player
from ..layout.patterns import Match, matching_files
from ..layout.places import declared_place, has_file
from ..layout.tables import DEFAULT_INPUTS, InputPlace, Table, input_place, layout_of
from ..scripts.worker.names import OUTPUT_WORDS, SUFFIXES, is_example, is_input, says_input, words
from . import drafting
from .survey import Survey, by_pattern, puzzle_of_path

NO_INPUT_WORDS = {*OUTPUT_WORDS, "readme", "notes", "puzzle", "requirements"}


class InputSearch:
    """Finds where each year keeps its inputs, writes that to aoc.toml, and shows it."""

    def __init__(self, root: Path, found: Survey, player: Player, named: str | None) -> None:
        """`named` is the pattern of --inputs, which outranks any evidence."""
        self._root, self._found, self._player = root, found, player
        self._named = None if named is None else _named_place(root, named, found.year)
        self.evidence: dict[InputPlace, str] = {}  # why each place that was found holds inputs
        data_files = [name for name in found.names if os.path.splitext(name)[1] in SUFFIXES and "/." not in f"/{name}"]
        self._groups = by_pattern(data_files, found.year)

    def usual(self) -> InputPlace | None:
        """Return the place for the `inputs` of a new aoc.toml."""
        has_modules = any(name.startswith("days/y20") for name in self._found.names)
        if has_modules and _files_in(self._root, DEFAULT_INPUTS):  # those days must keep their inputs
            return None
        if self._named and self._named.year in (None, self._found.year):
            return self._named
        return self._best({file.puzzle for table in self._found.tables for file in table.files})

    def name_in_settings(self, solvers: Solvers) -> None:
        """Write `inputs` for each year whose inputs are not where aoc.toml says."""
        for year, puzzles in _by_year(solvers).items():
            place = None
            if self._named and _files_in(self._root, self._named, year):
                place = self._named
            elif not self._files_of(puzzles) and not self._has_own_line(puzzles):
                place = self._best(set(puzzles), year)
            if place:
                _name_inputs(self._root, puzzles, place)

    def show(self, solvers: Solvers) -> None:
        by_year = {year: self._files_of(puzzles) for year, puzzles in _by_year(solvers).items()}
        reasons = {place.pattern: f", found {why}" for place, why in self.evidence.items()}
        for pattern, number in sum(by_year.values(), Counter[str]()).items():
            say(one_line(f"Inputs: {count(number, 'file')} at {pattern}{reasons.get(pattern, '')}."))
        if lacking := [str(year) for year, files in by_year.items() if not files]:
            which = f" for {', '.join(lacking)}" if len(lacking) < len(by_year) else ""
            when = "On the first run" if self._player.account else "After `aoc login`"
            say(f"Inputs: none found{which}. {when}, aoc fetches them and gives them to your code.")
            say('If you keep them in this folder, say where, as in: aoc init --inputs "{year}/data/{day}.txt"')

    def _has_own_line(self, puzzles: list[Puzzle]) -> bool:
        """Return whether tables say where all these inputs are. That stands, even while the files are missing."""
        own = [table.inputs for table in layout_of(self._root).tables]
        return all(any(_place_of(self._root, puzzle) is place for place in own) for puzzle in puzzles)

    def _files_of(self, puzzles: list[Puzzle]) -> Counter[str]:
        """Count the files of these puzzles' year in each place for their inputs."""
        places = {place.pattern: place for place in (_place_of(self._root, puzzle) for puzzle in puzzles)}
        return Counter(name for name, place in places.items() for _ in _files_in(self._root, place, puzzles[0].year))

    def _best(self, solved: set[Puzzle], year: int | None = None) -> InputPlace | None:
        """Return the place that the evidence speaks for most, in one year or in all. `solved` have solutions."""
        tables = [table for table in self._found.tables if any(file.puzzle in solved for file in table.files)]
        strings = {text for table in tables for code in table.code for text in code.strings}
        choices = []
        for place, files in self._places(solved, year):
            name = place.pattern.rpartition("/")[2]
            is_named_as_input = all(_is_named_as_input(file) for file in files[:3])
            covers_most = len(solved & {file.puzzle for file in files}) >= len(solved) / 2
            is_data_of_most = covers_most and not is_example(files[0].name) and _is_data(name)
            evidence = {  # the strongest first
                "by comparing with your account's inputs": any(map(self._holds_cached_input, files)),
                "in your code": (is_named_as_input or is_data_of_most) and _is_mentioned(name, strings),
                "by name": is_named_as_input and says_input(place.pattern),
            }
            if reasons := [why for why, is_true in evidence.items() if is_true]:
                rank = list(evidence.values()), len(files), -place.pattern.count("*"), -len(place.pattern)
                choices.append((rank, place, reasons[0]))
        if not choices:
            return None
        _, place, why = max(choices, key=lambda choice: (choice[0], choice[1].pattern))
        self.evidence.setdefault(place, why)
        return place

    def _places(self, solved: set[Puzzle], year: int | None) -> Iterator[tuple[InputPlace, list[Match]]]:
        """Yield each pattern that `inputs` could hold, with its files of that year, or of every year."""
        declared = layout_of(self._root).inputs
        owners = {file.name: file.puzzle for place in declared for file in _files_in(self._root, place)}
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

    def _holds_cached_input(self, file: Match) -> bool:
        """Return whether the file holds the account's input, apart from whitespace. A far larger file is not read."""
        path, given = self._root / file.name, self._player.input(file.puzzle)
        if given is None or path.stat().st_size >= 3 * len(given.text) + 100:
            return False
        return stored(path).split() == given.text.split()


def _named_place(root: Path, pattern: str, year: int | None) -> InputPlace:
    """Return the place that --inputs names, or raise AocError. `year` is for a pattern that does not say its own."""
    if "{year}" in pattern:
        year = None
    elif puzzle := puzzle_of_path(pattern.replace("{day}", "1"), year):
        year = puzzle.year
    elif year is None:
        raise UsageError(f"--inputs {pattern} does not say the year. Put {{year}} in it, or give --year.")
    place = input_place(pattern, "--inputs", year)
    if not _files_in(root, place):
        raise UsageError(f"No file fits --inputs {pattern}. Write the path from this folder, with {{day}} for the day.")
    return place


def _name_inputs(root: Path, puzzles: list[Puzzle], place: InputPlace) -> None:
    """Make aoc.toml say that these solved puzzles, which are of one year, have their inputs in this place."""
    config, year = layout_of(root), puzzles[0].year
    puzzles = [puzzle for puzzle in puzzles if _place_of(root, puzzle).pattern != place.pattern]
    if not puzzles:
        return
    tables = [_table_of(root, puzzle) for puzzle in puzzles]
    have_own_line = any(declared_place(root, puzzle) != config.usual_inputs for puzzle in puzzles)
    suits_whole_file = "{year}" in place.pattern or config.year == year
    usual = config.usual_inputs or DEFAULT_INPUTS
    usual_files = _files_in(root, usual)
    is_free = config.usual_inputs is None and not usual_files
    is_only_way = not any(tables) and all(file.puzzle.year == year for file in usual_files)  # for modules in days/
    if suits_whole_file and not have_own_line and (is_free or is_only_way):
        drafting.set_usual_inputs(root, place.pattern)
    elif not any(tables):
        note(f"The modules in days/y{year} read their inputs at {usual.pattern}, and not at {place.pattern}.")
    else:
        for table in config.tables:
            if table in tables:
                drafting.set_inputs_of_year(root, table, year, place.pattern)


def _table_of(root: Path, puzzle: Puzzle) -> Table | None:
    """Return the table that should say where the puzzle's input is. One for many days is preferred."""
    tables = [table for table in layout_of(root).tables if has_file(root, table, puzzle)]
    return min(tables, key=lambda table: table.day is not None, default=None)


def _place_of(root: Path, puzzle: Puzzle) -> InputPlace:
    return declared_place(root, puzzle) or DEFAULT_INPUTS


def _files_in(root: Path, place: InputPlace, year: int | None = None) -> list[Match]:
    """Return the files in a place for inputs, of one year or of all."""
    files = matching_files(root, place.pattern, place.year, year, place.day)
    return [file for file in files if year in (None, file.puzzle.year)]


def _by_year(solvers: Solvers) -> dict[int, list[Puzzle]]:
    return {year: list(puzzles) for year, puzzles in groupby(sorted(solvers), key=lambda puzzle: puzzle.year)}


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
