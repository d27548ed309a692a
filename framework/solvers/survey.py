"""`aoc init`: work out where a repository keeps its solutions and inputs. None of its code is run."""

import os
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..files import stored
from ..model import Input
from ..patterns import PARTS, Match, match
from ..puzzle import YEARS, Puzzle
from ..worker import names
from ..worker.names import words
from ..workspace import folders
from .code import Code, read_code, submits
from .guesses import Guess, guesses

NO_SOLUTION = r"(?:unit)?tests?|conftest|examples?|samples?|templates?|setup|utils?|utilities|helpers?|vi[sz]|visual\w*"
NO_SOLUTION += r"|animat\w*|anim|plot|render|bench\w*|generat\w*|gen"
SECOND_BEST = r"old|original|orig|alt\w*|backup|bak|archived?|legacy|oneliners?|golf\w*|optimi[sz]ed|misc|extras?|other"
SECOND_BEST += r"|wip|te?mp|scratch|drafts?|attempts?|failed|trash\w*|broken|unfinished|copy"
MAIN_NAME = r"(?i)(\}|main|solution|solve|solver|sol|code|run|__main__)\.\w+$"
MOST_PATTERNS = 12
SAMPLE = 4  # files of each pattern and year whose code is read
OTHER_CODE = (
    ".rs",
    ".go",
    ".js",
    ".ts",
    ".c",
    ".cc",
    ".cpp",
    ".cs",
    ".java",
    ".kt",
    ".hs",
    ".rb",
    ".jl",
    ".ex",
    ".exs",
)
DEFAULT = "inputs/{year}/{day}.txt"


class FoundTable(NamedTuple):
    """One table, and the files that it runs."""

    guess: Guess
    calls: dict[str, str]
    files: list[Match]
    code: list[Code]
    submits: bool


def says(guess: Guess, sorts: str) -> bool:
    return any(re.fullmatch(sorts, word) for word in words(guess.pattern))


class Candidate:
    def __init__(self, root: Path, guess: Guess, files: list[Match]) -> None:
        self._root, self.guess = root, guess
        counts = Counter((file.puzzle, PARTS.get(file.part.lower())) for file in files)
        twins = {puzzle for (puzzle, _), number in counts.items() if number > 1}
        self.files = [
            file
            for file in files
            if file.puzzle not in twins and not re.search(rf"(?i)(?<![a-z])(?:{NO_SOLUTION})\.py$", file.name)
        ]
        self.puzzles = {file.puzzle for file in self.files if PARTS.get(file.part.lower()) != 2}
        self._code: dict[int, list[Code]] = {}

    def code(self, year: int) -> list[Code]:
        if year not in self._code:
            files = sorted((file for file in self.files if file.puzzle.year == year), key=lambda file: file.puzzle)
            sample = files[:: max(len(files) // SAMPLE, 1)][:SAMPLE]
            self._code[year] = [read_code(self._root / file.name, file.puzzle.day) for file in sample]
        return self._code[year]

    def rank(self, solved: set[Puzzle]) -> tuple[object, ...]:
        pattern, new = self.guess.pattern, self.puzzles - solved
        first_choice = not says(self.guess, SECOND_BEST), not self.submits
        size = len(new), sum(file.puzzle in new or not self.puzzles for file in self.files)
        plain = "{part}" in pattern, -pattern.count("*"), bool(re.search(MAIN_NAME, pattern))
        return *first_choice, *size, *plain, pattern.endswith(".py"), -len(pattern)

    def is_of_use(self) -> bool:
        return any(code.is_script or code.calls for year in {p.year for p in self.puzzles} for code in self.code(year))

    @cached_property
    def submits(self) -> bool:
        sample = self.files[:: max(len(self.files) // SAMPLE, 1)]
        return 2 * sum(submits(self._root / file.name) for file in sample) > len(sample)

    def tables(self) -> list[FoundTable]:
        """One, unless the years differ in being scripts or in the names of their functions."""
        years = sorted({file.puzzle.year for file in self.files})
        calls = {year: _usual_calls(self.code(year)) for year in years}
        usual = Counter(tuple(each.items()) for each in calls.values()).most_common(1)[0][0]

        def table(guess: Guess, among: list[int]) -> FoundTable:
            files = [file for file in self.files if file.puzzle.year in among]
            return FoundTable(
                guess, calls[among[0]], files, [code for year in among for code in self.code(year)], self.submits
            )

        odd = [year for year in years if tuple(calls[year].items()) != usual]
        own = [table(Guess(self.guess.pattern.replace("{year}", str(year)), year), [year]) for year in odd]
        return [*own, table(self.guess, [year for year in years if year not in odd])]


def _usual_calls(sample: list[Code]) -> dict[str, str]:
    """Empty where the files are scripts."""
    calls = Counter(tuple(code.calls.items()) for code in sample if code.calls and not code.is_script)
    if calls.total() <= sum(code.is_script for code in sample):
        return {}
    return dict(max(calls, key=lambda each: (len(each), calls[each])))


def choose_candidates(candidates: list[Candidate]) -> list[Candidate]:
    """The fewest that cover the puzzles, in the order of aoc.toml, where an earlier one hides a later one."""
    chosen: list[Candidate] = []
    solved: set[Puzzle] = set()
    left = list(candidates)
    while len(chosen) < MOST_PATTERNS and (useful := [each for each in left if each.puzzles - solved]):
        left.remove(best := max(useful, key=lambda candidate: candidate.rank(solved)))
        if best.is_of_use():
            # Ahead of a * that would take its files too, and find two for one day.
            name = best.files[0].name
            wider = [at for at, other in enumerate(chosen) if match(other.guess.pattern, name, other.guess.year)]
            chosen.insert(min(wider, default=len(chosen)), best)
            solved |= best.puzzles
    whole = {file.puzzle: file.name for candidate in reversed(chosen) for file in candidate.files if not file.part}
    others = sorted((each for each in left if not each.puzzles), key=lambda each: each.rank(set()), reverse=True)
    seconds = [candidate for candidate in [*chosen, *others] if _gives_second_parts(candidate, whole)][:1]
    return list(dict.fromkeys([*seconds, *chosen]))


def _gives_second_parts(candidate: Candidate, whole: dict[Puzzle, str]) -> bool:
    """day4b.py beside day4.py is part 2 where that is the owner's habit, or its name says so."""
    lone = [file for file in candidate.files if file.part and file.puzzle not in candidate.puzzles]
    beside = [
        file
        for file in lone
        if (other := whole.get(file.puzzle, file.name)) != file.name and Path(other).parent == Path(file.name).parent
    ]
    years = {file.puzzle.year for file in beside}
    habit = len(beside) > 1 and 3 * len(beside) >= sum(puzzle.year in years for puzzle in whole)
    return habit or bool(beside and re.search(r"(?i)(part|p|pt)[ _-]?\{part", candidate.guess.pattern))


class Survey(NamedTuple):
    tables: list[FoundTable]
    left_out: dict[str, list[str]]  # by the reason
    names: list[str]  # of every file
    year: int | None  # of paths that hold none
    candidates: list[Candidate]  # every pattern that the files may follow, chosen or not


def survey(root: Path, year: int | None) -> Survey:
    names = [p.relative_to(root).as_posix() for each in folders(root) for p in sorted(each.iterdir()) if p.is_file()]
    year = year or _year_of_repository(root)
    code = [name for name in names if name.endswith((".py", ".ipynb")) and not re.match(r"days/y20", name)]
    candidates = [Candidate(root, *group) for group in grouped(code, year).items() if not says(group[0], NO_SOLUTION)]
    tables = [table for candidate in choose_candidates(candidates) for table in candidate.tables()]
    used = {file.name for table in tables for file in table.files}
    solved = {file.puzzle for table in tables for file in table.files}
    left_out: dict[str, list[str]] = {}
    for name in names:
        if name not in used and (why := _why_left_out(name, name in code, year, solved)):
            left_out.setdefault(why, []).append(name)
    return Survey(tables, left_out, names, year, candidates)


def grouped(names: Iterable[str], year: int | None) -> dict[Guess, list[Match]]:
    groups: dict[Guess, list[Match]] = {}
    for name in names:
        for guess in dict.fromkeys(guesses(name, year)):
            if found := match(guess.pattern, name, guess.year):
                groups.setdefault(guess, []).append(found)
    wide = [guess for guess in groups if "*" in guess.pattern and len(groups[guess]) > 1]
    for guess in wide:  # a * takes in more than the files that it was made from
        groups[guess] = [found for name in names if (found := match(guess.pattern, name, guess.year))]
    return groups


def _year_of_repository(root: Path) -> int | None:
    """From the folder's name, or else from a README that speaks of one year alone."""
    readmes = " ".join(stored(path)[:20_000] for path in root.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"))
    for years in (
        re.findall(r"(?<!\d)20(\d\d)(?!\d)", root.name),
        re.findall(r"(?i)(?:aoc|advent|code)[ _-]?(\d\d)(?!\d)", root.name),
        re.findall(r"(?i)(?:adventofcode\.com/|advent[ -]of[ -]code\W{1,3}|aoc\W?)20(\d\d)(?!\d)", readmes),
    ):
        if len(set(years)) == 1 and 2000 + int(years[0]) in YEARS:
            return 2000 + int(years[0])
    return None


def _why_left_out(name: str, is_python: bool, year: int | None, solved: set[Puzzle]) -> str | None:
    if not (is_python or name.endswith(OTHER_CODE)) or not re.search(r"\d", name) or name.endswith("__init__.py"):
        return None
    puzzles = {found.puzzle for guess in guesses(name, year) if (found := match(guess.pattern, name, guess.year))}
    if not is_python:
        return "in another language, for which a table needs a command" if puzzles else None
    if any(re.fullmatch(NO_SOLUTION, word) for word in words(name)):
        return "named as a test, a helper or a picture"
    if not puzzles:
        return "with no clear day" if year or re.search(r"20\d\d", name) else "with no year (give --year)"
    return "for a day that has another solver" if puzzles & solved else "with no parts or output found, or with a twin"


class Inputs(NamedTuple):
    pattern: str
    files: int
    why: str


def find_inputs(root: Path, found: Survey, cached: Callable[[Puzzle], Input | None]) -> Inputs | None:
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


def _holds(path: Path, given: Input | None) -> bool:
    if given is None or path.stat().st_size >= 3 * len(given.text) + 100:
        return False
    return stored(path).split() == given.text.split()
