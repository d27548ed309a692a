"""`aoc init --try`: run days against their known answers, write the tables that work, and report the rest."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ...console import count, note, safe, say, status
from ...errors import AocError
from ...files import stored
from ...model import Day, Input, Part, Request, Solvers
from ...puzzle import Puzzle
from ...session import Session
from ...workspace import shown
from ..aocd.player import Player
from ..layout.tables import layout_of, table_text
from ..record import answers_file
from ..scripts.kinds import is_unfinished
from . import updating
from .blanks import written_solvers
from .drafting import add_table
from .survey import Survey
from .trial import DayTrial, Keys, Layout, Trial, described, keys_of

TIMEOUTS_PER_DAY = 2  # all the tries of one day may take this many times --timeout
MOST_TRIES_NAMED = 6
NO_KNOWN_ANSWER = """\
No day has a known answer yet, so nothing was tried. Do one of these, and run `aoc init --try` again:
  - Run {fetch}. That stores the answers that you have earned.
  - Write an example beside a solution, in a .toml file of the same name:
      [[example]]
      input = "1 2 3"
      part1 = 6"""


def try_days(
    session: Session,
    found: Survey,
    known_before: set[Puzzle],
    name_inputs: Callable[[Solvers], list[str]],
    player: Player,
    python: str | None,
    timeout: float,
) -> int:
    """Find and write the tables that give the known answers. Return 1 if no day could be shown to work.

    `known_before` holds the puzzles that had a solver before this command.
    `name_inputs` writes where the inputs of the new tables are, and returns a line for each change.
    """
    root = session.workspace
    assert root
    session.load_plugin_files()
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
        fetch = f"`aoc fetch {puzzles[-1].year}`"
        say(NO_KNOWN_ANSWER.format(fetch=fetch if player.account else f"`aoc login`, and then {fetch}"))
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
    added = _write_layouts(root, found, trial.layouts(days, fixed))
    odd_days = _odd_days(days, runnable, fixed, _preferred_solvers(session))
    odd_tables = [_table_for_one_day(solver, root) for solver in odd_days]
    for table in reversed(odd_tables):
        add_table(root, table, found.tables)
    changes = [updating.addition(table) for table in added + odd_tables]
    changes += name_inputs(written_solvers(session.own_solvers()))
    status()
    for change in changes:
        say(safe(change))
    _report(root, days, len(untried))
    return 0 if any(day.working for day in days) else 1


def _preferred_solvers(session: Session) -> dict[Puzzle, Day]:
    return {puzzle: days[0] for puzzle, days in written_solvers(session.own_solvers()).items()}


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


def _write_layouts(root: Path, found: Survey, layouts: list[Layout]) -> list[Keys]:
    """Add the tables for many days to aoc.toml, and return them."""
    tables = []
    for layout in layouts:
        files = layout.keys["files"]
        if layout.is_for_one_year:
            files = files.replace("{year}", str(layout.year))
        table: Keys = {"files": files}
        if "{year}" not in files and layout.year != layout_of(root).year:
            table["year"] = layout.year
        table |= {key: value for key, value in layout.keys.items() if key != "files"}
        add_table(root, table, found.tables, ahead_of=layout.replaces)
        tables.append(table)
    return tables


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


def _report(root: Path, days: list[DayTrial], untried: int) -> None:
    for day in days:
        if not day.is_solved:
            say(safe(_failure(day, root)))
    solved = [day for day in days if day.is_solved]
    say(f"The known answers come out for {len(solved)} of {count(len(days), 'day')}.")
    if untried:
        say(f"Not tried, with no known answer: {count(untried, 'day')}. `aoc fetch YEAR` gets your earned answers.")
    if solved:
        say(f"Next: aoc run {solved[0].puzzle.args}, or aoc run --all")


def _failure(day: DayTrial, root: Path) -> str:
    """Return what was tried for a day that does not give its answers, what came of it, and what to write."""
    names = list(dict.fromkeys(described(keys) for keys, _ in day.tried))
    if len(names) > MOST_TRIES_NAMED:
        names[MOST_TRIES_NAMED:] = [f"and {len(names) - MOST_TRIES_NAMED} more"]
    state = "runs only in part" if day.working else "does not run"
    lines = [f"{day.puzzle} {state}. Tried: {', '.join(names) or 'nothing, as no table fits its files'}."]
    result = day.closest
    if result is None:
        return lines[0]
    part = next(part for part in result.parts if part.status != "correct")
    lines.append(f"As {described(result.solver.settings)}, part {part.part}: {_reason(part)}")
    if part.status == "timeout":
        lines.append("It may only be slow: `aoc init --try --timeout 60` waits longer.")
    elif not day.working:
        lines.append('Fix that, and have the file print its answers as in `print("Part 1:", answer)`.')
        if result.solver.path.endswith(".py"):
            tried = _table_for_one_day(result.solver, root)
            table = {key: tried[key] for key in ("files", "year", "day")}
            table |= {f"part{number}": "YOUR_FUNCTION(text)" for number in day.puzzle.parts}
            lines.append(
                "Or name its functions in the first table of aoc.toml. Each may take text, lines, path or file:"
            )
            lines += [f"  {text}" for text in table_text(table).splitlines()]
    return "\n  ".join(lines)


def _reason(part: Part) -> str:
    """Return one line that says why a part is not correct."""
    if part.error_line:
        return part.error_line
    return "its answer is wrong" if part.status == "wrong" else "it gives no answer"
