"""`aoc init --try`: find the table that runs each day, by running the likely ones against its known answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ..console import status
from ..model import Day, Input, Kind, Result, Task, TimeBudget
from ..puzzle import Puzzle
from ..workspace import is_unfinished, table_of
from .code import likely_calls
from .survey import Candidate
from .tables import kind_of, solvers_of

Keys = dict[str, Any]  # the lines of a [[solvers]] table, without its year and day
FIRST_DAYS = 3  # on which every likely table is tried. The other days start with those that worked.
MOST_FILES = 3  # patterns that are tried for one day
MOST_RIVALS = 3  # tables that are compared on all the days of a layout


class Score(NamedTuple):
    """How well a table ran a day. A greater score is better."""

    right: int
    minus_wrong: int


class DayTrial:
    """One day, and what each table that was tried has made of it."""

    def __init__(self, puzzle: Puzzle, given: Input, current: Day | None, seconds: float) -> None:
        self.puzzle, self.input = puzzle, given
        self.parts = tuple(part for part in puzzle.parts if part in given.expected or part in given.recorded)
        self.current: Keys | None = keys_of(current) if current else None
        self.solver = current
        self.tried: list[tuple[Keys, Result]] = []
        self.time = TimeBudget(seconds)

    def result_of(self, keys: Keys | None) -> Result | None:
        return next((result for each, result in self.tried if each == keys), None)

    @property
    def best(self) -> Score:
        return max((_score(result) for _, result in self.tried), default=Score(0, 0))

    @property
    def is_solved(self) -> bool:
        return self.best.right == len(self.parts)

    @property
    def is_too_slow(self) -> bool:
        return self.time.left <= 0

    @property
    def closest(self) -> Result | None:
        """The result that says most about why the day fails: the best, or else one that did more than raise."""

        def closeness(result: Result) -> tuple[int, bool]:
            return _score(result).right, any(part.status in ("wrong", "timeout") for part in result.parts)

        return max((result for _, result in self.tried), key=closeness, default=None)

    @property
    def working(self) -> list[Keys]:
        """The tables that did best, in the order that they were tried. There are none if no answer was right."""
        best = self.best
        if not best.right:
            return []
        return [keys for keys, result in self.tried if _score(result) == best]


class Layout(NamedTuple):
    """A table for many days, which goes ahead of the table whose `files` is `replaces`."""

    keys: Keys
    year: int
    is_for_one_year: bool
    replaces: str | None


def keys_of(solver: Day) -> Keys:
    return {key: value for key, value in solver.settings.items() if key != "day"}


def _distinct(tables: list[Keys]) -> list[Keys]:
    return [keys for index, keys in enumerate(tables) if keys not in tables[:index]]


def _score(result: Result) -> Score:
    statuses = [part.status for part in result.parts]
    return Score(statuses.count("correct"), -statuses.count("wrong"))


class Trial:
    def __init__(
        self, root: Path, candidates: list[Candidate], kinds: Sequence[Kind], run: Callable[[list[Task]], list[Result]]
    ) -> None:
        """`candidates` are the patterns that the repository's files may follow."""
        self._root, self._kinds, self._run = root, kinds, run
        self._candidates = sorted(candidates, key=lambda candidate: candidate.rank(set()), reverse=True)
        self._winners: list[Keys] = []  # the tables that have solved a day that aoc.toml did not

    def search(self, days: list[DayTrial]) -> None:
        """Run each day as aoc.toml has it. For those that fail, try the likely tables in turn until one works."""
        self._try((day, day.current) for day in days if day.current and not is_unfinished(day.current))
        failing = [day for day in days if not day.is_solved]
        for group in (failing[:FIRST_DAYS], failing[FIRST_DAYS:]):
            queues = [(day, self._likely_tables(day)) for day in group]
            while queues := [(day, left) for day, left in queues if left and not (day.is_solved or day.is_too_slow)]:
                self._try((day, left.pop(0)) for day, left in queues)
            for day in group:
                self._winners += [keys for keys in day.working[:1] if keys not in [*self._winners, day.current]]

    def _likely_tables(self, day: DayTrial) -> list[Keys]:
        patterns: dict[tuple[str, ...], str] = {}  # by the files that they find for this day
        others = [each.guess.pattern for each in self._candidates if day.puzzle in each.puzzles]
        for pattern in [day.current["files"], *others] if day.current else others:
            if len(patterns) < MOST_FILES and (solver := self._solver({"files": pattern}, day.puzzle)):
                patterns.setdefault(tuple(solver.paths), pattern)
        tables = [keys for keys in self._winners if keys["files"] in patterns.values()]
        tables += [{"files": pattern} for pattern in patterns.values()]
        for paths, pattern in patterns.items():
            tables += [{"files": pattern, **calls} for calls in likely_calls(list(map(Path, paths)), day.puzzle.day)]
        return _distinct(tables)

    def _solver(self, keys: Keys, puzzle: Puzzle) -> Day | None:
        """Return the solver that such a table would give this puzzle, if any."""
        if not keys["files"].endswith((".py", ".ipynb")) and len(keys) == 1:
            return None
        table = table_of({**keys, "year": puzzle.year, "day": puzzle.day}, "a table that was tried", None)
        solvers = solvers_of(table, kind_of(table, self._kinds), self._root, puzzle.year, {})
        return solvers[0] if solvers and not solvers[0].fault else None

    def _try(self, pairs: Iterable[tuple[DayTrial, Keys]]) -> None:
        """Run each day with its table, in parallel, unless that has been tried."""
        runs = []
        for day, keys in pairs:
            solver = day.solver if keys == day.current else self._solver(keys, day.puzzle)
            if solver and not day.result_of(keys):
                budget = None if day.is_solved else day.time
                runs.append((day, keys, Task(solver, day.input, day.parts, budget=budget)))
        if runs:
            day, keys, _ = runs[0]
            status(f"trying {day.puzzle} as {described(keys)}" + (f", and {len(runs) - 1} more" if runs[1:] else ""))
            for (day, keys, _), result in zip(runs, self._run([task for _, _, task in runs])):
                day.tried.append((keys, result))

    def layouts(self, days: list[DayTrial]) -> list[Layout]:
        """Return the tables that suit most days of a layout, or of one of its years, better than aoc.toml does."""
        groups: dict[str | None, list[DayTrial]] = {}
        for day in days:
            if day.working and not (day.solver and "day" in day.solver.settings):
                groups.setdefault(day.current["files"] if day.current else None, []).append(day)
        layouts = []
        for files, group in groups.items():
            years = {day.puzzle.year: [each for each in group if each.puzzle.year == day.puzzle.year] for day in group}
            choices = {year: self._best_table(own) for year, own in years.items()}
            all_agree = all(keys == choices[min(years)] for keys in choices.values())
            if all_agree:  # one table serves every year
                years = {min(years): group}
            for year, own in years.items():
                keys = self._with_answers(choices[year], own)
                is_layout = keys["files"] == files or sum(keys in day.working for day in own) > 1
                if is_layout and keys != own[0].current:
                    layouts.append(Layout(keys, year, not all_agree, files))
        return layouts

    def _best_table(self, days: list[DayTrial]) -> Keys:
        """Return the table that works for most of these days. aoc.toml's own stays unless another does better."""

        def works_for(keys: Keys) -> int:
            return sum(keys in day.working for day in days)

        rivals = sorted(_distinct([day.working[0] for day in days]), key=works_for)[::-1]
        for keys in rivals[:MOST_RIVALS]:
            self._try((day, keys) for day in days if day.current not in day.working)
        return max(rivals, key=lambda keys: (works_for(keys), keys == days[0].current))

    def _with_answers(self, keys: Keys, days: list[DayTrial]) -> Keys:
        """Add `answers` where days print their answers in one form of their own, so that a new day's are named too."""
        days = [day for day in days if keys in day.working]
        forms = [form for day in days if (form := _form_of_answers(day.result_of(keys)))]
        usual = max(forms, key=forms.count, default=None)
        if usual is None or forms.count(usual) < 2 or "answers" in keys:
            return keys
        declared = {**keys, "answers": usual}
        self._try((day, declared) for day in days)
        return declared if all(declared in day.working for day in days) else keys


def _form_of_answers(result: Result | None) -> list[str] | None:
    """Return the patterns that would name both answers, where they were only found as known ones."""
    patterns = [part.printed.pattern for part in result.parts if part.printed] if result else []
    usable = [pattern for pattern in patterns if pattern and pattern != "{answer}"]
    return usable if len(usable) == 2 else None


def described(keys: Mapping[str, Any]) -> str:
    """Return a table in a few words, such as `p1(lines)`."""
    call = keys.get("solve") or keys.get("part1") or keys.get("command")
    return str(call) if call else "a script"
