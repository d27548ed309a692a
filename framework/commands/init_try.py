"""The second half of `aoc init --try`: gather the known answers, run the trial, write its tables, and report."""

from pathlib import Path

from ..account.cache import Cache
from ..errors import AocError
from ..inputs import examples
from ..inputs.plan import Wanted
from ..model import WORKSPACE, Day, Input
from ..notices import count, note, status
from ..puzzle import Puzzle
from ..report.terminal import one_line, safe, say
from ..session import Session
from ..solvers.selection import Selection
from ..solvers.trial import DayTrial, Keys, Trial, described, keys_of
from ..workspace import answers
from ..workspace.drafting import add_table, line
from ..workspace.layout import shown
from ..workspace.settings import is_unfinished, settings
from ..workspace.survey import Survey

RUNS_OF_TIME = 2  # a day has the time of so many whole runs for all its tries
MOST_NAMED = 6
NO_KNOWN_ANSWER = """\
No day has a known answer yet, so nothing was tried. Get some in one of these ways, and run `aoc init --try` again:
  - run `aoc login`, and then `aoc fetch {year}`, which stores the answers that you have earned;
  - write an example and its answers in a .toml file beside a solution, with the same name."""


def try_days(session: Session, found: Survey, owner: str | None, python: str | None, timeout: float) -> int:
    """Find and write the tables that give the known answers. Returns 1 if no day could be shown to work."""
    root = session.workspace
    assert root
    current = _own_solvers(session)
    puzzles = sorted({*current, *(puzzle for candidate in found.candidates for puzzle in candidate.puzzles)})
    seconds = RUNS_OF_TIME * timeout or float("inf")
    days = [
        DayTrial(puzzle, given, current.get(puzzle), seconds)
        for puzzle, given in _known_inputs(session, owner, puzzles, current).items()
        if puzzle not in current or "files" in current[puzzle].settings  # a module of days/ needs no table
    ]
    if not days:
        say(NO_KNOWN_ANSWER.format(year=puzzles[-1].year if puzzles else "YEAR"))
        return 1
    own = Selection([Day(*days[0].puzzle, "", origin=WORKSPACE)], many=True)
    options = session.options(own, python=python, timeout=timeout)
    kinds = list(session.plugins.kinds.values())
    trial = Trial(root, found.candidates, kinds, lambda tasks: session.run_quietly(tasks, options))
    for year in sorted({day.puzzle.year for day in days}):
        of_year = [day for day in days if day.puzzle.year == year]
        note(f"Trying {count(len(of_year), 'day')} of {year}.")
        trial.search(of_year)
    added = _write_layouts(root, found, trial, days) + _write_odd_days(session, root, found, days)
    status()
    _report(root, days, added, untried=len(current.keys() - {day.puzzle for day in days}))
    return 0 if any(day.working for day in days) else 1


def _own_solvers(session: Session) -> dict[Puzzle, Day]:
    return {puzzle: days[0] for puzzle, days in session.solvers().items() if days[0].origin == WORKSPACE}


def _known_inputs(
    session: Session, owner: str | None, puzzles: list[Puzzle], solvers: dict[Puzzle, Day]
) -> dict[Puzzle, Input]:
    """Return an input with known answers for each puzzle that has one: the real one, or else an example."""
    recorded, planner = answers.load(session.workspace), session.planner()
    known = {}
    for puzzle in puzzles:
        cached = Cache(owner, puzzle).input() if owner else None
        if cached:
            inputs = [cached]
        else:
            found = planner.inputs([puzzle], Wanted(fetch=False)).get(puzzle, [])
            inputs = [each.input for each in found if not each.fault]
        inputs = [answers.with_record(given, puzzle, recorded) for given in inputs]
        if puzzle in solvers:
            try:
                inputs += [each.input for each in examples.load(solvers[puzzle]) if not each.input.guess]
            except AocError as error:
                note(str(error))
        if given := next((given for given in inputs if given.expected or given.recorded), None):
            known[puzzle] = given
    return known


def _write_layouts(root: Path, found: Survey, trial: Trial, days: list[DayTrial]) -> list[Keys]:
    tables = []
    for layout in trial.layouts(days):
        files = layout.keys["files"]
        if layout.is_for_one_year:
            files = files.replace("{year}", str(layout.year))
        needs_year = "{year}" not in files and layout.year != settings(root).year
        table = {"files": files, "year": layout.year} if needs_year else {"files": files}
        table |= {key: value for key, value in layout.keys.items() if key != "files"}
        add_table(root, table, found, ahead_of=layout.replaces)
        tables.append(table)
    return tables


def _write_odd_days(session: Session, root: Path, found: Survey, days: list[DayTrial]) -> list[Keys]:
    """Add a table for each day that the tables for many days do not run as well as was seen to be possible."""
    now, tables = _own_solvers(session), []
    for day in days:
        runs_now = [_how_it_runs(now[day.puzzle])] if day.puzzle in now else []
        results = [result for keys in day.working if (result := day.result_of(keys))]
        if results and not any(_how_it_runs(result.solver) in runs_now for result in results):
            tables.append(_table_for_one_day(results[0].solver, root))
    for table in reversed(tables):
        add_table(root, table, found)
    return tables


def _how_it_runs(solver: Day) -> object:
    return solver.paths, {key: value for key, value in keys_of(solver).items() if key != "files"}


def _table_for_one_day(solver: Day, root: Path) -> Keys:
    keys = keys_of(solver)
    pattern = keys.pop("files")
    files = pattern if solver.files else shown(solver.path, root)
    return {"files": files, "year": solver.year, "day": solver.day, **keys}


def _report(root: Path, days: list[DayTrial], added: list[Keys], untried: int) -> None:
    for table in added:
        say(one_line("Added to aoc.toml: " + ", ".join(line(key, value) for key, value in table.items())))
    for day in days:
        if not day.is_solved:
            say(safe(_failure(day, root)))
    solved = [day for day in days if day.is_solved]
    say(f"The known answers come out for {len(solved)} of {count(len(days), 'day')}.")
    if untried:
        say(f"Not tried, with no known answer: {count(untried, 'day')}. `aoc fetch YEAR` stores those that you earned.")
    if solved:
        say(f"Next: aoc run {solved[0].puzzle.args}, or aoc run --all")


def _failure(day: DayTrial, root: Path) -> str:
    """Return what was tried for a day that does not give its answers, what came of it, and what to write."""
    if not day.tried:
        solver, tried, outcome = day.solver, "nothing, as no call could be made", ""
    else:
        result = day.result_of(day.working[0]) if day.working else day.tried[0][1]
        assert result
        part = next(part for part in result.parts if part.status != "correct")
        names = list(dict.fromkeys(described(keys) for keys, _ in day.tried))
        tried = ", ".join(names[:MOST_NAMED]) + (f", and {len(names) - MOST_NAMED} more" if names[MOST_NAMED:] else "")
        solver = result.solver
        said = (part.error or "").split("\n")
        why = next((text for text in said if not text.startswith(("Traceback", " "))), "")
        outcome = f"As {described(solver.settings)}, part {part.part} is {part.status}" + (f": {why}" if why else ".")
    lines = [f"{day.puzzle} {'runs only in part' if day.working else 'does not run'}. Tried: {tried}.", outcome]
    if any(part.status == "timeout" for _, result in day.tried for part in result.parts):
        lines.append("It may only be slow: `aoc init --try --timeout 60` waits longer.")
    elif solver and not day.working:
        table = _table_for_one_day(solver, root)
        if is_unfinished(table) or described(table) == "a script":
            table = {key: value for key, value in table.items() if key not in ("solve", "part1", "part2")}
            table |= {f"part{part}": f"YOUR_FUNCTION_{part}(text)" for part in day.puzzle.parts}
        lines.append("Mend that, or write its calls in a table ahead of the others, with text, lines, path or file:")
        lines += ["  [[solvers]]", *(f"  {line(key, value)}" for key, value in table.items())]
    return "\n  ".join(filter(None, lines))
