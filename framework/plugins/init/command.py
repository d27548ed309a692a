"""Find the solutions and inputs that you have in this folder, and write where they are to aoc.toml.

aoc init                     in the top folder of your solutions
aoc init --try               also run your days, to find out how each is called
aoc init --year 2021         if the paths of your files do not say their year

Run it again whenever you add solutions in a new place. It adds what aoc.toml lacks, and keeps what you wrote.
It changes no other file. Without --try, it runs none of your code.
"""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...commands import arguments
from ...console import can_ask, confirm, count, note, one_line, safe, say, unheard
from ...files import create, stored
from ...model import Day
from ...puzzle import YEARS, year_of
from ...session import Session
from ...workspace import find_workspace, shown
from ..aocd.player import player_of
from ..gitignore.copies import plain_text_warning
from ..layout.tables import layout_of
from ..scripts.kinds import is_unfinished
from . import drafting
from .input_search import InputSearch
from .survey import Survey, is_python, puzzle_of_path, survey, survey_of
from .trying import try_days

MOST_FILES_NAMED = 3
OFFER = "aoc cannot tell how to call some of your code. Run it to find out (aoc init --try)?"


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--year", type=int, help="the year of solutions whose paths do not say it")
    parser.add_argument("--inputs", metavar="PATTERN", help='where your inputs are, such as "{year}/data/{day}.txt"')
    parser.add_argument("--try", dest="trial", action="store_true", help="run the days whose answers are known")
    parser.add_argument("--python", metavar="PATH", help="with --try: the interpreter or environment for your code")
    parser.add_argument(
        "--timeout",
        type=arguments.seconds,
        default=10.0,
        metavar="S",
        help="with --try: seconds for a run (default 10)",
    )


def run(args: Namespace) -> int:
    if args.year is not None:
        year_of(args.year)  # raises for a year that has no puzzles
    session: Session = args.session
    root = Path.cwd()
    session.move_to(root)
    if args.trial:
        session.load_plugin_files()
    with unheard():
        player = player_of(session, lenient=True)
    found = survey(root, args.year or layout_of(root).year)
    inputs = InputSearch(root, found, player, args.inputs)

    path = root / "aoc.toml"
    text_before, known_before = stored(path), set(session.own_solvers())
    if os.path.lexists(path):
        _update_tables(session, root, found)
        if args.year and stored(path) == text_before:
            _correct_year(session, root, args.year)
    elif create(path, drafting.first_draft(found, inputs.usual())):
        say("Created aoc.toml.")
        if outer := find_workspace(root.parent):
            note(f"{outer} holds solutions too. To keep all together, delete this aoc.toml and run `aoc init` there.")
    inputs.name_in_settings(session.own_solvers())
    has_changed = stored(path) != text_before
    if not (has_changed or args.trial):
        say("Nothing was added to aoc.toml.")

    solvers = session.own_solvers()
    preferred = [days[0] for days in solvers.values()]
    _show_years(preferred, root)
    if args.year and solvers and all(puzzle.year != args.year for puzzle in solvers):
        say(f"No day is of {args.year}. If a year above is wrong, change the line `year` in aoc.toml.")
    inputs.show(solvers)
    _show_other_files(root, found, _taken_files(session, root))
    if warning := plain_text_warning(root, [*layout_of(root).input_places, *inputs.evidence]):
        say(safe(warning))

    is_unsure = _is_unsure(found, preferred)
    if args.trial or (has_changed and is_unsure and can_ask() and confirm(OFFER)):
        return try_days(session, found, known_before, inputs, player, args.python, args.timeout)
    if is_unsure:
        say("Next: aoc init --try, which runs your code to find out how to call it. Or write the calls in aoc.toml.")
    elif preferred:
        say(f"Next: aoc run {preferred[0].puzzle.args}, or aoc run --all")
    else:
        say("Next: aoc init --year YEAR, if the paths of your solutions have no year. Or `aoc new` starts a day.")
    return 0


def _taken_files(session: Session, root: Path) -> set[str]:
    return {shown(path, root) for days in session.solvers().values() for day in days for path in day.paths}


def _update_tables(session: Session, root: Path, found: Survey) -> None:
    """Add the solutions that aoc.toml lacks."""
    solved = set(session.own_solvers())
    taken = _taken_files(session, root)
    rest = survey_of(root, [name for name in found.names if name not in taken], found.year, solved)
    written = {(table.files, None if "{year}" in table.files else table.year) for table in layout_of(root).tables}
    for table in rest.tables:
        if table.guess not in written:
            drafting.add_last(root, table)


def _correct_year(session: Session, root: Path, year: int) -> None:
    """Move the solutions whose paths have no year to `year`, if that has no days yet and they are all of one year."""
    solvers = [day for days in session.own_solvers().values() for day in days]
    given = {table.year for table in layout_of(root).tables if table.year and "{year}" not in table.files}
    if len(given) != 1 or any(day.year == year for day in solvers):
        return
    [old] = given
    if not any(puzzle_of_path(shown(day.path, root), None) for day in solvers if day.year == old):
        drafting.change_year(root, old, year)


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


def _show_other_files(root: Path, found: Survey, taken: set[str]) -> None:
    """Show the Python files that no solver has `taken`, though their paths may name a day."""
    others = [name for name in found.names if is_python(name) and name not in taken and "__init__" not in name]
    if names := [name for name in others if puzzle_of_path(name, found.year or YEARS[0])]:
        more = ", ..." if len(names) > MOST_FILES_NAMED else ""
        say(one_line(f"Not added: {count(len(names), 'file')} ({', '.join(names[:MOST_FILES_NAMED])}{more})"))
        say("  To add a solution, write a [[solvers]] table in aoc.toml. If its path has no year, try --year YEAR.")


def _is_unsure(found: Survey, solvers: list[Day]) -> bool:
    """Return whether some days have functions that aoc.toml does not call yet, or no table runs any file."""
    if not solvers:
        return any(candidate.puzzles for candidate in found.candidates)
    with_calls = {file.puzzle for table in found.tables if table.calls for file in table.files}
    scripts = {day.puzzle for day in solvers if day.kind == "script" and "day" not in day.settings}
    return bool(scripts & with_calls) or any(is_unfinished(day.settings) for day in solvers)
