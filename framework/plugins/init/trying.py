"""`aoc init --try`: run days against their known answers, write the tables that work, and report the rest."""

import os
import re
from contextlib import suppress
from pathlib import Path

from ...console import count, note, safe, say, status
from ...errors import AocError
from ...files import stored
from ...model import Day, Input, Request
from ...puzzle import Puzzle
from ...session import Session
from ...workspace import shown
from ..aocd.player import Player
from ..record import answers_file
from ..scripts.kinds import is_unfinished
from .drafting import add_table
from .input_search import InputSearch
from .survey import Survey
from .trial import DayTrial, Keys, Trial, described, keys_of

TIMEOUTS_PER_DAY = 2  # all the tries of one day may take this many times --timeout
MOST_TRIES_NAMED = 6
NO_KNOWN_ANSWER = """\
No day has a known answer yet, so nothing was tried. Do one of these, and run `aoc init --try` again:
  - Log in, and run `aoc fetch {year}`. That stores the answers that you have earned.
  - Write an example beside a solution, in a .toml file of the same name:
      [[example]]
      input = "1 2 3"
      part1 = 6"""


def try_days(
    session: Session,
    found: Survey,
    known_before: set[Puzzle],
    inputs: InputSearch,
    player: Player,
    python: str | None,
    timeout: float,
) -> int:
    """Find and write the tables that give the known answers. Return 1 if no day could be shown to work.

    `known_before` holds the puzzles that had a solver before this command.
    """
    root = session.workspace
    assert root
    session.load_plugin_files()  # which a plain `aoc init` has held back
    current = _preferred_solvers(session)
    puzzles = sorted({*current, *(puzzle for candidate in found.candidates for puzzle in candidate.puzzles)})
    if not puzzles:
        say("No solution was found to try. If your paths do not say their year, run `aoc init --try --year YEAR`.")
        return 1
    seconds = TIMEOUTS_PER_DAY * timeout if timeout else float("inf")
    days = [
        DayTrial(puzzle, given, current.get(puzzle), seconds)
        for puzzle, given in _known_inputs(session, player, puzzles, current).items()
        if puzzle not in current or "files" in current[puzzle].settings  # a module of days/ needs no table
    ]
    if not days:
        say(NO_KNOWN_ANSWER.format(year=puzzles[-1].year))
        return 1
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"  # or the tries would leave __pycache__ among the user's files
    request = Request(puzzles=(), python=python, timeout=timeout)
    kinds = list(session.plugins.kinds.values())
    trial = Trial(root, found.candidates, kinds, lambda tasks: session.rehearse(tasks, request))
    for year in sorted({day.puzzle.year for day in days}):
        of_year = [day for day in days if day.puzzle.year == year]
        note(f"Trying {count(len(of_year), 'day')} of {year}.")
        trial.search(of_year)
    untried = [solver for puzzle, solver in current.items() if all(day.puzzle != puzzle for day in days)]
    runnable = [solver for solver in untried if "files" in solver.settings and not is_unfinished(solver.settings)]
    fixed = [solver for solver in runnable if solver.puzzle in known_before]
    layouts = trial.layouts(days, fixed)
    status()
    for table, ahead_of in layouts:
        add_table(root, table, found.tables, ahead_of)
    for solver in reversed(_odd_days(days, runnable, fixed, _preferred_solvers(session))):
        add_table(root, _table_for_one_day(solver, root))
    inputs.name_in_settings(session.own_solvers())
    _report(days, len(untried))
    return 0 if any(day.working for day in days) else 1


def _preferred_solvers(session: Session) -> dict[Puzzle, Day]:
    return {puzzle: days[0] for puzzle, days in session.own_solvers().items()}


def _known_inputs(
    session: Session, player: Player, puzzles: list[Puzzle], solvers: dict[Puzzle, Day]
) -> dict[Puzzle, Input]:
    """Return an input with known answers for each puzzle that has one: the real one, or else an example."""
    recorded = answers_file.load(session.workspace)
    known = {}
    for puzzle in puzzles:
        inputs = []
        with suppress(AocError):
            real = player.input(puzzle) or session.input(*puzzle, fetch=False)
            inputs.append(answers_file.with_record(real, puzzle, recorded))
        if puzzle in solvers:
            try:
                inputs += [example for example in session.examples(solvers[puzzle]).load() if not example.guess]
            except AocError as error:
                note(str(error))
        if given := next((given for given in inputs if given.expected or given.recorded), None):
            known[puzzle] = given
    return known


def _odd_days(days: list[DayTrial], untried: list[Day], fixed: list[Day], now: dict[Puzzle, Day]) -> list[Day]:
    """Return the solvers that need a table of their own, since the tables for many days would `now` run them worse.

    Of the `untried` solvers, the `fixed` ones must not change at all. The others have only just been guessed.
    """
    odd = []
    for day in days:
        working = [result.solver for keys in day.working if (result := day.result_of(keys))]
        works_now = day.puzzle in now and _how_it_runs(now[day.puzzle]) in map(_how_it_runs, working)
        if working and not works_now:
            odd.append(working[0])
    for before in untried:
        after = now[before.puzzle]
        if _how_it_runs(after) != _how_it_runs(before) and (before in fixed or _lacks_its_call(after)):
            odd.append(before)
    return sorted(odd, key=lambda solver: solver.puzzle)


def _lacks_its_call(solver: Day) -> bool:
    """Return whether the solver's file never mentions the name that its table calls."""
    name = re.match(r"\w*", solver.settings.get("solve") or solver.settings.get("part1", ""))
    return name is not None and name[0] not in stored(Path(solver.path))


def _how_it_runs(solver: Day) -> object:
    """Return a value that is equal for solvers that run the same files in the same way, whatever their patterns."""
    return solver.paths, {key: value for key, value in keys_of(solver).items() if key != "files"}


def _table_for_one_day(solver: Day, root: Path) -> Keys:
    keys = keys_of(solver)
    keys.pop("name", None)  # a table with a name would lose to any without one
    pattern = keys.pop("files")
    files = pattern if solver.files else shown(solver.path, root)
    return {"files": files, "year": solver.year, "day": solver.day, **keys}


def _report(days: list[DayTrial], untried: int) -> None:
    for day in days:
        if not day.is_solved:
            say(safe(_failure(day)))
    solved = [day for day in days if day.is_solved]
    say(f"The known answers come out for {len(solved)} of {count(len(days), 'day')}.")
    if len(solved) < len(days):
        say('A day can print `Part 1: VALUE`, or its table in aoc.toml can name a call, as in part1 = "p1(text)".')
    if untried:
        say(f"Not tried, with no known answer: {count(untried, 'day')}. `aoc fetch YEAR` gets your earned answers.")
    if solved:
        say(f"Next: aoc run {solved[0].puzzle.args}, or aoc run --all")


def _failure(day: DayTrial) -> str:
    """Return the first tries of a day that does not give its answers, each with what came of it."""
    lines = [f"{day.puzzle} does not give its known answers, in {count(len(day.tried), 'run')}."]
    for keys, result in day.tried[:MOST_TRIES_NAMED]:
        part = next(part for part in result.parts if part.status != "correct")
        lines.append(f"As {described(keys)}, part {part.part}: {part.error_line or part.status}")
    return "\n  ".join(lines)
