"""`aoc init --try`: find the table that runs each day, by running the likely ones against its known answers."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from ...console import status
from ...model import Day, Input, Kind, Result, Task, TimeBudget
from ...puzzle import Puzzle
from ..layout.tables import table_of
from ..scripts.kinds import is_unfinished
from ..scripts.tables import kind_of, solvers_of
from .code import likely_calls
from .survey import Candidate, best_first

Keys = dict[str, Any]  # the lines of a [[solvers]] table, without its year and day
FIRST_DAYS = 3  # on which every likely table is tried. The other days start with those that worked.
MOST_PATTERNS = 3  # that are tried for one day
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
        self.solver = current  # as aoc.toml has it
        self.current: Keys | None = keys_of(current) if current else None  # that solver's table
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
    def is_worth_trying(self) -> bool:
        return not self.is_solved and self.time.left > 0

    @property
    def working(self) -> list[Keys]:
        """Return the tables that did best, in the order that they were tried. A table needs a right answer to count."""
        best = self.best
        if not best.right:
            return []
        return [keys for keys, result in self.tried if _score(result) == best]


class Trial:
    """Tries tables on days with `search`, and then sums up what worked with `layouts`."""

    def __init__(
        self, root: Path, candidates: list[Candidate], kinds: Sequence[Kind], run: Callable[[list[Task]], list[Result]]
    ) -> None:
        self._root, self._kinds, self._run = root, kinds, run
        self._candidates = best_first(candidates)
        self._winners: list[Keys] = []  # the tables that have solved a day that aoc.toml did not

    def search(self, days: list[DayTrial]) -> None:
        """Run each day as aoc.toml has it. For those that fail, try the likely tables in turn until one works."""
        self._try((day, day.current) for day in days if day.current and not is_unfinished(day.current))
        failing = [day for day in days if not day.is_solved]
        for group in (failing[:FIRST_DAYS], failing[FIRST_DAYS:]):
            queues = [(day, self._likely_tables(day)) for day in group]
            while queues := [(day, queue) for day, queue in queues if queue and day.is_worth_trying]:
                self._try((day, queue.pop(0)) for day, queue in queues)
            for day in group:
                if day.working and day.working[0] not in [*self._winners, day.current]:
                    self._winners.append(day.working[0])

    def _likely_tables(self, day: DayTrial) -> list[Keys]:
        """Return the tables to try for a day: those that solved other days, then scripts, then calls."""
        possible = [candidate.guess.pattern for candidate in self._candidates if day.puzzle in candidate.puzzles]
        if day.current:
            possible.insert(0, day.current["files"])
        patterns: dict[tuple[str, ...], str] = {}  # by the files that they find for this day
        for pattern in possible:
            if len(patterns) == MOST_PATTERNS:
                break
            if solver := self._solver({"files": pattern}, day.puzzle):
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
        solvers = solvers_of(table, kind_of(table, self._kinds), self._root, puzzle.year, claimed={})
        return solvers[0] if solvers and not solvers[0].fault else None

    def _try(self, pairs: Iterable[tuple[DayTrial, Keys]]) -> None:
        """Run each day with its table, in parallel, unless that has been tried."""
        runs = []
        for day, keys in pairs:
            solver = day.solver if keys == day.current else self._solver(keys, day.puzzle)
            if solver and not day.result_of(keys):
                budget = None if day.is_solved else day.time
                runs.append((day, keys, Task(solver, day.input, day.parts, budget=budget)))
        if not runs:
            return
        first_day, first_keys, _ = runs[0]
        others = f", and {len(runs) - 1} more" if len(runs) > 1 else ""
        status(f"trying {first_day.puzzle} as {described(first_keys)}{others}")
        results = self._run([task for _, _, task in runs])
        for (day, keys, _), result in zip(runs, results):
            day.tried.append((keys, result))

    def layouts(self, days: list[DayTrial], fixed: list[Day]) -> list[tuple[Keys, str | None]]:
        """Return the tables that suit most days of a layout, or of one of its years, better than aoc.toml does.

        Each comes with the `files` of the table that it goes ahead of.
        The `fixed` solvers were not tried, and must stay as they are. So each counts against a table that hides it.
        """
        groups: dict[str | None, list[DayTrial]] = {}  # by the pattern that aoc.toml has for them
        for day in days:
            has_own_table = day.solver and "day" in day.solver.settings
            if day.working and not has_own_table:
                groups.setdefault(day.current["files"] if day.current else None, []).append(day)
        layouts = []
        for pattern, group in groups.items():
            by_year: dict[int, list[DayTrial]] = {}
            for day in group:
                by_year.setdefault(day.puzzle.year, []).append(day)
            best = {year: self._best_table(of_year) for year, of_year in by_year.items()}
            years_agree = all(keys == best[min(by_year)] for keys in best.values())
            if years_agree:  # one table serves every year
                by_year = {min(by_year): group}
            for year, served in by_year.items():
                keys = self._with_answers(best[year], served)
                is_layout = keys["files"] == pattern or _days_that_work(keys, served) > 1
                hidden = [
                    solver
                    for solver in fixed
                    if solver.settings["files"] == pattern and (years_agree or solver.year == year)
                ]
                if is_layout and _days_that_work(keys, served) > len(hidden) and keys != served[0].current:
                    files = keys["files"] if years_agree else keys["files"].replace("{year}", str(year))
                    layouts.append(({**keys, "files": files, "year": year}, pattern))
        return layouts

    def _best_table(self, days: list[DayTrial]) -> Keys:
        """Return the table that works for most of these days. aoc.toml's own stays unless another does better."""
        rivals = _distinct([day.working[0] for day in days])
        rivals.sort(key=lambda keys: _days_that_work(keys, days))
        rivals.reverse()
        for keys in rivals[:MOST_RIVALS]:
            self._try((day, keys) for day in days if day.current not in day.working)
        return max(rivals, key=lambda keys: (_days_that_work(keys, days), keys == days[0].current))

    def _with_answers(self, keys: Keys, days: list[DayTrial]) -> Keys:
        """Return the table with `answers` added if its days print them in one form. A new day is then read alike."""
        days = [day for day in days if keys in day.working]
        forms = [form for day in days if (form := _form_of_answers(day.result_of(keys)))]
        usual = max(forms, key=forms.count, default=None)
        if usual is None or forms.count(usual) < 2 or "answers" in keys:
            return keys
        declared = {**keys, "answers": usual}
        self._try((day, declared) for day in days)
        return declared if all(declared in day.working for day in days) else keys


def keys_of(solver: Day) -> Keys:
    return {key: value for key, value in solver.settings.items() if key != "day"}


def described(keys: Mapping[str, Any]) -> str:
    """Return a table in a few words, such as `p1(lines)`."""
    call = keys.get("solve") or keys.get("part1") or keys.get("command")
    return str(call) if call else "a script"


def _distinct(tables: list[Keys]) -> list[Keys]:
    return [keys for index, keys in enumerate(tables) if keys not in tables[:index]]


def _days_that_work(keys: Keys, days: list[DayTrial]) -> int:
    return sum(keys in day.working for day in days)


def _score(result: Result) -> Score:
    statuses = [part.status for part in result.parts]
    return Score(statuses.count("correct"), -statuses.count("wrong"))


def _form_of_answers(result: Result | None) -> list[str] | None:
    """Return the patterns that would name both answers, where they were only found as known ones."""
    if result is None:
        return None
    patterns = [part.printed.pattern for part in result.parts if part.printed]
    usable = [pattern for pattern in patterns if pattern and pattern != "{answer}"]
    return usable if len(usable) == 2 else None
