"""Work out the tables that a repository's solutions follow, and say what that leaves out. Nothing is run."""

import re
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..puzzle import YEARS, Puzzle
from ..storage.reading import stored
from ..worker.names import words
from .code import Code, read_code
from .guesses import Guess, guesses
from .layout import folders
from .patterns import PARTS, Match, match

NO_SOLUTION = r"(?:unit)?tests?|conftest|examples?|samples?|templates?|setup|utils?|utilities|helpers?|vi[sz]|visual\w*"
NO_SOLUTION += r"|animat\w*|anim|plot|render|bench\w*|generat\w*|gen"
SECOND_BEST = r"old|original|orig|alt\w*|backup|bak|archived?|legacy|oneliners?|golf\w*|optimi[sz]ed|misc|extras?|other"
SECOND_BEST += r"|wip|te?mp|scratch|drafts?|attempts?|failed|trash\w*|broken|unfinished|copy"
MAIN_NAME = r"(?i)(\}|main|solution|solve|solver|sol|code|run|__main__)\.\w+$"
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
MOST_PATTERNS = 12
SAMPLE = 4  # files of each pattern and year whose code is read


class Found(NamedTuple):
    """One table, and the files that it runs."""

    guess: Guess
    calls: dict[str, str]
    files: list[Match]
    code: list[Code]


class Survey(NamedTuple):
    tables: list[Found]
    left_out: dict[str, list[str]]  # by the reason
    names: list[str]  # of every file
    year: int | None  # of paths that hold none


def survey(root: Path, year: int | None) -> Survey:
    names = [p.relative_to(root).as_posix() for each in folders(root) for p in sorted(each.iterdir()) if p.is_file()]
    year = year or _year_of(root)
    code = [name for name in names if name.endswith((".py", ".ipynb")) and not re.match(r"days/y20", name)]
    candidates = [_Candidate(root, *group) for group in grouped(code, year).items() if not _says(group[0], NO_SOLUTION)]
    tables = [table for candidate in _chosen(candidates) for table in candidate.tables()]
    used = {file.name for table in tables for file in table.files}
    solved = {file.puzzle for table in tables for file in table.files}
    left_out: dict[str, list[str]] = {}
    for name in names:
        if name not in used and (why := _why_left_out(name, name in code, year, solved)):
            left_out.setdefault(why, []).append(name)
    return Survey(tables, left_out, names, year)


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


def _year_of(root: Path) -> int | None:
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


def _says(guess: Guess, sorts: str) -> bool:
    return any(re.fullmatch(sorts, word) for word in words(guess.pattern))


class _Candidate:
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
        files, main = sum(file.puzzle in new for file in self.files), bool(re.search(MAIN_NAME, pattern))
        plain = "{part}" in pattern, -pattern.count("*"), main, pattern.endswith(".py"), -len(pattern)
        return bool(new), not _says(self.guess, SECOND_BEST), len(new), files, *plain

    def is_of_use(self) -> bool:
        return any(code.is_script or code.calls for year in {p.year for p in self.puzzles} for code in self.code(year))

    def submits(self) -> bool:
        code = [each for year in {puzzle.year for puzzle in self.puzzles} for each in self.code(year)]
        return 2 * sum(each.submits for each in code) > len(code)

    def tables(self) -> list[Found]:
        """One, unless the years differ in being scripts or in the names of their functions."""
        years = sorted({file.puzzle.year for file in self.files})
        calls = {year: _usual_calls(self.code(year)) for year in years}
        usual = Counter(tuple(each.items()) for each in calls.values()).most_common(1)[0][0]

        def table(guess: Guess, among: list[int]) -> Found:
            files = [file for file in self.files if file.puzzle.year in among]
            return Found(guess, calls[among[0]], files, [code for year in among for code in self.code(year)])

        odd = [year for year in years if tuple(calls[year].items()) != usual]
        own = [table(Guess(self.guess.pattern.replace("{year}", str(year)), year), [year]) for year in odd]
        return [*own, table(self.guess, [year for year in years if year not in odd])]


def _usual_calls(sample: list[Code]) -> dict[str, str]:
    """None where the files are scripts."""
    calls = Counter(tuple(code.calls.items()) for code in sample if code.calls and not code.is_script)
    if calls.total() <= sum(code.is_script for code in sample):
        return {}
    return dict(max(calls, key=lambda each: (len(each), calls[each])))


def _chosen(candidates: list[_Candidate]) -> list[_Candidate]:
    """The fewest that cover the puzzles, in the order of aoc.toml, where an earlier one hides a later one."""
    chosen: list[_Candidate] = []
    solved: set[Puzzle] = set()
    left, submitting = list(candidates), list[_Candidate]()
    while len(chosen) < MOST_PATTERNS and (pool := [c for c in left if c.puzzles - solved] or submitting):
        best = max(pool, key=lambda candidate: candidate.rank(solved))
        (left if pool is not submitting else submitting).remove(best)
        if not (best.puzzles - solved and best.is_of_use()):
            continue
        if pool is not submitting and best.submits() and any(_is_rival(best, other) for other in left):
            submitting.append(best)
            continue
        # Ahead of a * that would take its files too, and find two for one day.
        name = best.files[0].name
        wider = [at for at, other in enumerate(chosen) if match(other.guess.pattern, name, other.guess.year)]
        best.files = [file for file in best.files if file.puzzle not in solved]
        chosen.insert(min(wider, default=len(chosen)), best)
        solved |= best.puzzles
    return [*_second_parts(chosen, left), *chosen]


def _is_rival(one: _Candidate, other: _Candidate) -> bool:
    return bool(one.puzzles & other.puzzles) and not {f.name for f in one.files} & {f.name for f in other.files}


def _second_parts(chosen: list[_Candidate], left: list[_Candidate]) -> list[_Candidate]:
    """day4b.py beside day4.py is part 2 where that is the owner's habit, or its name says so."""
    whole = {file.puzzle: file.name for candidate in chosen for file in candidate.files if not file.part}
    found = []
    for candidate in sorted(left, key=lambda each: (-len(each.files), each.guess.pattern.count("*"))):
        pattern, years = candidate.guess.pattern, {file.puzzle.year for file in candidate.files}
        files = [
            file
            for file in candidate.files
            if file.part
            and file.puzzle not in candidate.puzzles
            and Path(whole.get(file.puzzle, "/")).parent == Path(file.name).parent
            and whole[file.puzzle] != file.name
        ]
        habit = 3 * len(files) >= sum(puzzle.year in years for puzzle in whole) and len(files) > 1
        if (
            files
            and len(files) == len(candidate.files)
            and (habit or re.search(r"(?i)(part|p|pt)\W?_?\{part", pattern))
        ):
            found.append(candidate)
            whole = {puzzle: name for puzzle, name in whole.items() if puzzle not in {file.puzzle for file in files}}
    return found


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
