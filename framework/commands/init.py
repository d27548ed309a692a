"""Make a repository of solutions a workspace: find how they are laid out, and write that to aoc.toml.

aoc init
aoc init --try               run your days, to find out how each is called
aoc init --year 2021         for a repository of one year, whose paths do not say which

Without --try it runs none of your code. It changes no file but aoc.toml.
"""

import re
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from ..console import can_ask, confirm, count, note, one_line, safe, say, status, unheard
from ..errors import AocError
from ..files import create, stored
from ..inputs import answers_file
from ..inputs.aocd import Player
from ..inputs.copies import plain_text_warning
from ..model import Day, Input, Part, Request
from ..puzzle import Puzzle, year_of
from ..session import Session
from ..solvers.drafting import add_table, first_draft
from ..solvers.survey import Inputs, Survey, find_inputs, survey
from ..solvers.trial import DayTrial, Keys, Trial, described, keys_of
from ..workspace import is_unfinished, settings, shown, table_text, toml_line
from . import arguments

MOST_FILES_NAMED = 3
TIMEOUTS_PER_DAY = 2  # all the tries of one day may take this many times --timeout
MOST_TRIES_NAMED = 6
NO_KNOWN_ANSWER = """\
No day has a known answer yet, so nothing was tried. Get some in one of these ways, and run `aoc init --try` again:
  - run `aoc login`, and then `aoc fetch {year}`, which stores the answers that you have earned;
  - write an example and its answers in a .toml file beside a solution, with the same name."""


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--year", type=int, help="the year of solutions whose path has none")
    parser.add_argument("--try", dest="trial", action="store_true", help="run days whose answers are known")
    parser.add_argument("--python", metavar="PATH", help="for --try: the interpreter or environment for your code")
    parser.add_argument("--timeout", type=arguments.seconds, default=10.0, metavar="S", help="for --try: each run (10)")


def run(args: Namespace) -> int:
    if args.year is not None:
        year_of(args.year)  # raises for a year that has no puzzles
    session: Session = args.session
    root = Path.cwd()
    with unheard():
        player = session.player(lenient=True)
    found = survey(root, args.year)
    inputs = find_inputs(root, found, player.input)
    is_new = create(root / "aoc.toml", first_draft(found, inputs))
    session.workspace = root
    if is_new:
        say("Created aoc.toml.")
    elif not args.trial:
        say("aoc.toml is there already, and stays as it is.")
    by_puzzle = session.own_solvers().values()
    solvers = [days[0] for days in by_puzzle]
    _show_years(solvers, root)
    if is_new:
        variants = [shown(path, root) for days in by_puzzle for day in days if day.variant_of for path in day.paths]
        _show_findings(found, inputs, solvers, variants)
    _show_tracked_inputs(root, found, inputs)
    if args.trial or (is_new and _is_unsure(found, solvers) and _accepts_trial()):
        return _try_days(session, found, player, args.python, args.timeout)
    if is_new:
        say(f"Next: {_next_step(found, solvers)}")
    return 0


def _show_years(solvers: list[Day], root: Path) -> None:
    """Print a line for each year and pattern, with its days and its first file."""
    groups: dict[tuple[int, object], list[Day]] = {}
    for solver in solvers:
        groups.setdefault((solver.year, solver.settings.get("files")), []).append(solver)
    for (year, _), days in groups.items():
        when = f"{year} days {_ranges([day.day for day in days])}" if len(days) > 1 else str(days[0].puzzle)
        files = shown(days[0].path, root)
        if len(days) > 1 or len(days[0].paths) > 1:
            files += ", ..."
        say(one_line(f"  {when:<24}  {files}"))
    say(f"Found {count(len(solvers), 'day')}.")


def _ranges(numbers: list[int]) -> str:
    """Return ascending numbers as in `1-3 5 7-8`."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts))


def _show_findings(found: Survey, inputs: Inputs | None, solvers: list[Day], variants: list[str]) -> None:
    if inputs:
        say(one_line(f"Inputs: {count(inputs.file_count, 'file')} at {inputs.pattern}, since {inputs.why}."))
    elif solvers:
        say("Inputs: none found. Each solution gets your account's, on stdin and in the file that it opens.")
    if variants:
        say(one_line(f"Variants, which run with --all-solvers: {_some_files(variants)}"))
    for why, names in found.left_out.items():
        if unused := [name for name in names if name not in variants]:
            say(one_line(f"Left out, {why}: {_some_files(unused)}"))
    if any(table.submits for table in found.tables):
        say("Some of this code submits by itself. Under aoc it cannot reach the site, and stops where it tries.")


def _some_files(names: list[str]) -> str:
    """Return the number of these files, and the first few names."""
    listed = names[:MOST_FILES_NAMED]
    if len(names) > MOST_FILES_NAMED:
        listed.append("...")
    return f"{count(len(names), 'file')} ({', '.join(listed)})"


def _show_tracked_inputs(root: Path, found: Survey, inputs: Inputs | None) -> None:
    """Warn if git tracks the inputs in plain text: those that aoc.toml names, or else those that were found."""
    config = settings(root)
    if inputs and not config.inputs:
        warning = plain_text_warning(root, inputs.pattern, found.year)
    else:
        warning = plain_text_warning(root, config.inputs, config.year)
    if warning:
        say(safe(warning))


def _is_unsure(found: Survey, solvers: list[Day]) -> bool:
    """Return whether some days have calls that were only guessed, or files that no table runs."""
    has_dated_files = any(candidate.puzzles for candidate in found.candidates)
    return any(table.calls for table in found.tables) or (has_dated_files and not solvers)


def _accepts_trial() -> bool:
    return can_ask() and confirm("Only running your code can show how to call it. Do that now (aoc init --try)?")


def _next_step(found: Survey, solvers: list[Day]) -> str:
    if any(is_unfinished(table.calls) for table in found.tables):
        return "aoc init --try, which runs your code to finish the calls in aoc.toml. Or finish them yourself."
    if not solvers:
        return "add a [[solvers]] table to aoc.toml, or start a day with `aoc new`."
    return f"aoc run {solvers[0].puzzle.args}, or aoc run --all"


def _try_days(session: Session, found: Survey, player: Player, python: str | None, timeout: float) -> int:
    """Find and write the tables that give the known answers. Return 1 if no day could be shown to work."""
    root = session.workspace
    assert root
    current = _preferred_solvers(session)
    puzzles = sorted({*current, *(puzzle for candidate in found.candidates for puzzle in candidate.puzzles)})
    if not puzzles:
        say("No solution was found to try. If the paths of your files do not say their year, give --year.")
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
    request = Request(puzzles=(), python=python, timeout=timeout)
    kinds = list(session.plugins.kinds.values())
    trial = Trial(root, found.candidates, kinds, lambda tasks: session.rehearse(tasks, request))
    for year in sorted({day.puzzle.year for day in days}):
        of_year = [day for day in days if day.puzzle.year == year]
        note(f"Trying {count(len(of_year), 'day')} of {year}.")
        trial.search(of_year)
    untried = [solver for puzzle, solver in current.items() if all(day.puzzle != puzzle for day in days)]
    added = _write_layouts(root, found, trial, days)
    odd_tables = [_table_for_one_day(solver, root) for solver in _odd_days(days, untried, _preferred_solvers(session))]
    for table in reversed(odd_tables):
        add_table(root, table, found)
    status()
    _report(root, days, added + odd_tables, len(untried))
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


def _write_layouts(root: Path, found: Survey, trial: Trial, days: list[DayTrial]) -> list[Keys]:
    """Add the tables for many days to aoc.toml, and return them."""
    tables = []
    for layout in trial.layouts(days):
        files = layout.keys["files"]
        if layout.is_for_one_year:
            files = files.replace("{year}", str(layout.year))
        table: Keys = {"files": files}
        if "{year}" not in files and layout.year != settings(root).year:
            table["year"] = layout.year
        table |= {key: value for key, value in layout.keys.items() if key != "files"}
        add_table(root, table, found, ahead_of=layout.replaces)
        tables.append(table)
    return tables


def _odd_days(days: list[DayTrial], untried: list[Day], now: dict[Puzzle, Day]) -> list[Day]:
    """Return the solvers that need a table of their own, since the tables for many days would `now` run them worse."""
    odd = []
    for day in days:
        working = [result.solver for keys in day.working if (result := day.result_of(keys))]
        works_now = day.puzzle in now and _how_it_runs(now[day.puzzle]) in map(_how_it_runs, working)
        if working and not works_now:
            odd.append(working[0])
    for before in untried:
        after = now[before.puzzle]
        if after != before and not is_unfinished(before.settings) and _lacks_its_call(after):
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
    pattern = keys.pop("files")
    files = pattern if solver.files else shown(solver.path, root)
    return {"files": files, "year": solver.year, "day": solver.day, **keys}


def _report(root: Path, days: list[DayTrial], added: list[Keys], untried: int) -> None:
    for table in added:
        say(one_line("Added to aoc.toml: " + ", ".join(toml_line(key, value) for key, value in table.items())))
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
        lines.append('Mend that, and have it print its answers as in `print("Part 1:", answer)`.')
        if result.solver.path.endswith(".py"):
            tried = _table_for_one_day(result.solver, root)
            table = {key: tried[key] for key in ("files", "year", "day")}
            table |= {f"part{number}": "YOUR_FUNCTION(text)" for number in day.puzzle.parts}
            lines.append("Or call its functions, with text, lines, path or file, in a table ahead of the others:")
            lines += [f"  {text}" for text in table_text(table).splitlines()]
    return "\n  ".join(lines)


def _reason(part: Part) -> str:
    """Return one line that says why a part is not correct."""
    if part.error_line:
        return part.error_line
    return "its answer is wrong" if part.status == "wrong" else "it gives no answer"
