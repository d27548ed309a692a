"""`aoc init`: work out where a repository keeps its solutions. None of its code is run.

Each file's path suggests some patterns. A pattern and the files that fit it make a candidate.
The best candidates become the tables of aoc.toml.
"""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from ...files import stored
from ...puzzle import YEARS, Puzzle
from ...workspace import folders
from ..layout.patterns import Match, match_pattern
from ..scripts.variants import NO_SOLUTION, has_word
from .code import Calls, Code, read_code

# Words in a path that mark a solution that its owner does not prefer.
SECOND_BEST = r"old|original|orig|alt\w*|backup|bak|archived?|legacy|oneliners?|golf\w*|optimi[sz]ed|misc|extras?|other"
SECOND_BEST += r"|wip|te?mp|scratch|drafts?|attempts?|failed|trash\w*|broken|unfinished|copy"
MAIN_NAME = r"(?i)(\}|main|solution|solve|solver|sol|code|run|__main__)\.\w+$"
MOST_PATTERNS = 12
SAMPLE_SIZE = 4  # files of each pattern and year whose code is read
PART = r"(?:0?[12]|a|b|one|two)"
NAMED_PART = rf"(?i)(?:(?<![a-z])(?:p|pt|star)|part)[ _.-]?({PART})(?![a-z\d])"  # day4_part2.py
# With no word such as "part", only the end of the name can be a part, and only after a day: day4b.py.
LAST_PART = rf"(?i)(?:\d[ _.-]|\d(?=[ab])|\d.*/(?!d(?:ay)?[_-]?\d)(?:[a-z_-]*(?=\d)|(?:[a-z]+[_-])?))({PART})\.\w+$"
BOTH_PARTS = r"(?i)(?:parts?|(?<![a-z])p)[ _-]?(1[ _&+-]*(?:and)?[ _-]*(?:part|p)?2)(?!\d)"  # part1and2.py
SHORT_YEAR = r"(?i)(?:(?<![a-z])(?:aoc|advent|code|year|y)[ _-]?|^)(1[5-9]|2\d)(?=/|[ _-]\D*\d)"  # aoc21/4.py
IN_TITLE = r"(?:(?![ _.-]*(?:[Pp]art|[Pp])?[ _-]?\{part\})[^/{])"
TITLE = rf"(\{{day\}}[ _.:-]+){IN_TITLE}*[^\W\d_]{IN_TITLE}*"  # {day}_giant_squid
HIDDEN_ZERO = 0xE000  # the start of Unicode's private range


class Guess(NamedTuple):
    pattern: str
    year: int | None  # where the pattern has no {year}


class FoundTable(NamedTuple):
    """A table for aoc.toml, and the files that it runs."""

    guess: Guess
    calls: Calls  # empty for scripts
    files: list[Match]
    code: list[Code]  # of a sample of the files


class Survey(NamedTuple):
    tables: list[FoundTable]
    names: list[str]  # of every file
    year: int | None  # of paths that hold none
    candidates: list["Candidate"]  # chosen or not


class Rank(NamedTuple):
    """How good a candidate is. Greater is better, and an earlier field counts for more."""

    is_first_choice: bool
    new_puzzles: int
    new_files: int
    has_part: bool
    minus_wildcards: int
    has_main_name: bool
    is_py_file: bool
    minus_length: int


def survey(root: Path, year: int | None) -> Survey:
    """Return the tables that would run a repository's solutions. `year` is for paths that hold none."""
    paths = [path for folder in folders(root) for path in sorted(folder.iterdir()) if path.is_file()]
    names = [path.relative_to(root).as_posix() for path in paths]
    return survey_of(root, names, year or year_of_repository(root), solved=set())


def survey_of(root: Path, names: list[str], year: int | None, solved: set[Puzzle]) -> Survey:
    """Return the tables that would run, from these files, the days that are not `solved` yet."""
    groups = by_pattern(list(filter(is_python, names)), year)
    candidates = [Candidate(root, guess, groups[guess]) for guess in groups if not has_word(guess.pattern, NO_SOLUTION)]
    tables = [table for candidate in _choose(candidates, solved) for table in candidate.tables()]
    return Survey(tables, names, year, candidates)


def is_python(name: str) -> bool:
    """Return whether this is Python code that would need a table. The modules of days/ need none."""
    return name.endswith((".py", ".ipynb")) and not name.startswith("days/y20")


def year_of_repository(root: Path) -> int | None:
    """Return the year in the folder's name, or else the only year that the README speaks of."""
    readmes = " ".join(stored(path)[:20_000] for path in root.glob("[Rr][Ee][Aa][Dd][Mm][Ee]*"))
    for years in (
        re.findall(r"(?<!\d)20(\d\d)(?!\d)", root.name),
        re.findall(r"(?i)(?:aoc|advent|code)[ _-]?(\d\d)(?!\d)", root.name),
        re.findall(r"(?i)(?:adventofcode\.com/|advent[ -]of[ -]code\W{1,3}|aoc\W?)20(\d\d)(?!\d)", readmes),
    ):
        if len(set(years)) == 1 and 2000 + int(years[0]) in YEARS:
            return 2000 + int(years[0])
    return None


def by_pattern(names: list[str], year: int | None) -> dict[Guess, list[Match]]:
    """Return each pattern that these files may follow, with the files that fit it."""
    groups: dict[Guess, list[Match]] = {}
    for name in names:
        for guess in dict.fromkeys(guesses(name, year)):
            if found := match_pattern(guess.pattern, name, guess.year):
                groups.setdefault(guess, []).append(found)
    wide = [guess for guess in groups if "*" in guess.pattern and len(groups[guess]) > 1]
    for guess in wide:  # a * takes in more than the files that it was made from
        groups[guess] = [found for name in names if (found := match_pattern(guess.pattern, name, guess.year))]
    return groups


class Candidate:
    """A pattern that the solutions may follow, and the files that it would run."""

    def __init__(self, root: Path, guess: Guess, files: list[Match]) -> None:
        self._root, self.guess = root, guess
        counts = Counter((file.puzzle, file.part_number) for file in files)
        ambiguous = {puzzle for (puzzle, _), number in counts.items() if number > 1}
        no_solution = re.compile(rf"(?i)(?<![a-z])(?:{NO_SOLUTION})\.py$")
        self.files = [file for file in files if file.puzzle not in ambiguous and not no_solution.search(file.name)]
        self.puzzles = {file.puzzle for file in self.files if file.part_number != 2}  # part 2 alone is not enough
        self._code: dict[int, list[Code]] = {}

    def rank(self, solved: set[Puzzle]) -> Rank:
        """Return the candidate's rank, given the puzzles that other candidates solve already."""
        pattern = self.guess.pattern
        new = self.puzzles - solved
        return Rank(
            is_first_choice=not has_word(pattern, SECOND_BEST),
            new_puzzles=len(new),
            new_files=sum(file.puzzle in new for file in self.files) if self.puzzles else len(self.files),
            has_part="{part}" in pattern,
            minus_wildcards=-pattern.count("*"),
            has_main_name=bool(re.search(MAIN_NAME, pattern)),
            is_py_file=pattern.endswith(".py"),
            minus_length=-len(pattern),
        )

    def is_runnable(self) -> bool:
        years = {puzzle.year for puzzle in self.puzzles}
        return any(code.is_script or code.calls for year in years for code in self._sampled_code(year))

    def tables(self) -> list[FoundTable]:
        """Return a table for each year whose calls differ from the usual ones, and then a table for the rest."""
        years = sorted({file.puzzle.year for file in self.files})
        calls = {year: _usual_calls(self._sampled_code(year)) for year in years}
        usual = mode(tuple(each.items()) for each in calls.values())

        def table(guess: Guess, among: list[int]) -> FoundTable:
            files = [file for file in self.files if file.puzzle.year in among]
            sample = [code for year in among for code in self._sampled_code(year)]
            return FoundTable(guess, calls[among[0]], files, sample)

        odd_years = [year for year in years if tuple(calls[year].items()) != usual]
        own = [table(Guess(self.guess.pattern.replace("{year}", str(year)), year), [year]) for year in odd_years]
        return [*own, table(self.guess, [year for year in years if year not in odd_years])]

    def _sampled_code(self, year: int) -> list[Code]:
        if year not in self._code:
            files = sorted((file for file in self.files if file.puzzle.year == year), key=lambda file: file.puzzle)
            step = max(len(files) // SAMPLE_SIZE, 1)
            sample = files[::step][:SAMPLE_SIZE]
            self._code[year] = [read_code(self._root / file.name, file.puzzle.day) for file in sample]
        return self._code[year]


def _usual_calls(sample: list[Code]) -> Calls:
    """Return the fullest and then commonest calls of the sample, or no calls if scripts are as common."""
    counts = Counter(tuple(code.calls.items()) for code in sample if code.calls and not code.is_script)
    if counts.total() <= sum(code.is_script for code in sample):
        return {}
    return dict(max(counts, key=lambda calls: (len(calls), counts[calls])))


def _choose(candidates: list[Candidate], solved: set[Puzzle]) -> list[Candidate]:
    """Return a few candidates that cover the puzzles not `solved`. As in aoc.toml, an earlier one hides a later one."""
    chosen: list[Candidate] = []
    left = list(candidates)
    while len(chosen) < MOST_PATTERNS:
        useful = [candidate for candidate in left if candidate.puzzles - solved]
        if not useful:
            break
        best = max(useful, key=lambda candidate: candidate.rank(solved))
        left.remove(best)
        if best.is_runnable():
            # Go ahead of a pattern whose * would take these files too, and so find two for one day.
            name = best.files[0].name
            wider = [
                index
                for index, other in enumerate(chosen)
                if match_pattern(other.guess.pattern, name, other.guess.year)
            ]
            chosen.insert(min(wider, default=len(chosen)), best)
            solved = solved | best.puzzles
    day_files = {file.puzzle: file.name for candidate in reversed(chosen) for file in candidate.files if not file.part}
    only_part_2 = best_first([candidate for candidate in left if not candidate.puzzles])
    for candidate in chosen + only_part_2:
        if _gives_second_parts(candidate, day_files):
            return [candidate, *(other for other in chosen if other is not candidate)]
    return chosen


def best_first(candidates: list[Candidate]) -> list[Candidate]:
    return sorted(candidates, key=lambda candidate: candidate.rank(solved=set()), reverse=True)


def _gives_second_parts(candidate: Candidate, day_files: dict[Puzzle, str]) -> bool:
    """Return whether the candidate's files are part 2 of the `day_files` beside them, as day4b.py is of day4.py."""
    seconds = []
    for file in candidate.files:
        first = day_files.get(file.puzzle, file.name)
        is_beside_first = first != file.name and Path(first).parent == Path(file.name).parent
        if file.part and file.puzzle not in candidate.puzzles and is_beside_first:
            seconds.append(file)
    years = {file.puzzle.year for file in seconds}
    is_habit = len(seconds) > 1 and len(seconds) >= sum(puzzle.year in years for puzzle in day_files) / 3
    says_part = bool(seconds and re.search(r"(?i)(part|p|pt)[ _-]?\{part", candidate.guess.pattern))
    return is_habit or says_part


def puzzle_of_path(name: str, year: int | None) -> Puzzle | None:
    """Return the likeliest puzzle of a file. `year` is for a path that holds none."""
    matches = (match_pattern(guess.pattern, name, guess.year) for guess in guesses(name, year))
    return next((match.puzzle for match in matches if match), None)


def guesses(name: str, year: int | None) -> Iterator[Guess]:
    """Yield the patterns that a path may follow. `year` is for a path that holds none."""
    if re.search(r"[{}*]", name):
        return
    text, year = _with_year(name, year)
    if year is None and "{year}" not in text:
        return
    named_parts = []
    if both := re.search(BOTH_PARTS, text):
        text = _replace_group(text, both, _hide_digits(both[1]))
    else:
        named_parts = list(re.finditer(NAMED_PART, text))
    parts = named_parts[-1:] or list(re.finditer(LAST_PART, text))
    patterns = [pattern for part in parts for pattern in _with_day(_replace_group(text, part, "{part}"))]
    if not (named_parts and patterns):  # what looks like a part may be none
        patterns += _with_day(text)
    for pattern in patterns:
        for variant in dict.fromkeys(_with_titles(pattern)):
            yield Guess(_restore_digits(variant), year)


def _with_year(name: str, year: int | None) -> tuple[str, int | None]:
    """Return the path with {year} for its year, and None. If it has no full year, return the year to assume."""
    if years := [text for text in re.findall(r"(?<!\d)20\d\d(?=\d\d(?!\d)|(?!\d))", name) if int(text) in YEARS]:
        return re.sub(rf"(?<!\d){years[-1]}", "{year}", name), None
    short = re.search(SHORT_YEAR, name)
    if short and re.search(r"\d", name[short.end() :]) and (short.start(1) > 0 or year is None):
        return _replace_group(name, short, _hide_digits(short[1])), 2000 + int(short[1])
    return name, year


def _with_day(text: str) -> Iterator[str]:
    """Yield the path with {day} for each number that may be the day. A number after the word `day` is preferred."""
    numbers = re.findall(r"(?i)(?:day|(?<![a-z])d)[ _-]?(\d\d?)(?!\d)", text) or re.findall(r"(?<!\d)\d\d?(?!\d)", text)
    text = re.sub(r"(?i)(week[ _-]?)\d+(?=/)", r"\1*", text)
    for day in dict.fromkeys(map(int, numbers)):
        names = [re.sub(rf"(?<!\d)0?{day}(?!\d)", "{day}", name, count=1) for name in text.split("/")]
        first = next(index for index, name in enumerate(names) if "{day}" in name)
        groups = [re.sub(r"\d.*", "*", name) for name in names[:first]]  # folders such as 01-05 group the days
        yield "/".join(groups + names[first:])


def _with_titles(pattern: str) -> Iterator[str]:
    """Yield the pattern as it is, then with a * for a title in its folders, then with a * in its file name too."""
    folders, slash, file = pattern.rpartition("/")
    stem, dot, suffix = file.rpartition(".") if "." in file else (file, "", "")
    yield pattern
    folders = re.sub(TITLE, r"\1*", folders)
    yield folders + slash + file
    stem = re.sub(TITLE, r"\1*", stem) if "{" in stem else "*"
    yield folders + slash + stem + dot + suffix


def _replace_group(text: str, found: re.Match[str], replacement: str) -> str:
    return text[: found.start(1)] + replacement + text[found.end(1) :]


def _hide_digits(text: str) -> str:
    """Return the text with stand-ins for its digits, so that they are not taken for a day or a part."""
    return re.sub("[0-9]", lambda digit: chr(HIDDEN_ZERO + int(digit[0])), text)


def _restore_digits(text: str) -> str:
    return text.translate({HIDDEN_ZERO + digit: str(digit) for digit in range(10)})
