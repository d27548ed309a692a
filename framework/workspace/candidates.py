"""Choose among the patterns that a repository's files may follow, and make tables of them."""

import re
from collections import Counter
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from ..puzzle import Puzzle
from ..worker.names import words
from .code import Code, read_code, submits
from .guesses import Guess
from .patterns import PARTS, Match, match

NO_SOLUTION = r"(?:unit)?tests?|conftest|examples?|samples?|templates?|setup|utils?|utilities|helpers?|vi[sz]|visual\w*"
NO_SOLUTION += r"|animat\w*|anim|plot|render|bench\w*|generat\w*|gen"
SECOND_BEST = r"old|original|orig|alt\w*|backup|bak|archived?|legacy|oneliners?|golf\w*|optimi[sz]ed|misc|extras?|other"
SECOND_BEST += r"|wip|te?mp|scratch|drafts?|attempts?|failed|trash\w*|broken|unfinished|copy"
MAIN_NAME = r"(?i)(\}|main|solution|solve|solver|sol|code|run|__main__)\.\w+$"
MOST_PATTERNS = 12
SAMPLE = 4  # files of each pattern and year whose code is read


class Found(NamedTuple):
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

    def tables(self) -> list[Found]:
        """One, unless the years differ in being scripts or in the names of their functions."""
        years = sorted({file.puzzle.year for file in self.files})
        calls = {year: _usual_calls(self.code(year)) for year in years}
        usual = Counter(tuple(each.items()) for each in calls.values()).most_common(1)[0][0]

        def table(guess: Guess, among: list[int]) -> Found:
            files = [file for file in self.files if file.puzzle.year in among]
            return Found(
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


def choose(candidates: list[Candidate]) -> list[Candidate]:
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
