"""Make a repository of solutions a workspace: find how they are laid out, and write that to aoc.toml.

aoc init
aoc init --try               run your days, to find out how each is called
aoc init --year 2021         for a repository of one year, whose paths do not say which

Without --try it runs none of your code. It changes no file but aoc.toml.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..console import can_ask, confirm, count, one_line, say, unheard
from ..files import create
from ..model import Day
from ..puzzle import year_of
from ..session import Session
from ..solvers.drafting import first_draft
from ..solvers.survey import Inputs, Survey, find_inputs, survey
from ..workspace import is_unfinished, shown
from . import arguments
from .init_try import try_days

MOST_NAMED = 3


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
    solvers = [days[0] for days in session.own_solvers().values()]
    _show_years(solvers, root)
    if is_new:
        _show_findings(found, inputs, solvers)
    if args.trial or (is_new and _is_unsure(found, solvers) and _accepts_trial()):
        return try_days(session, found, player, args.python, args.timeout)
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


def _show_findings(found: Survey, inputs: Inputs | None, solvers: list[Day]) -> None:
    if inputs:
        say(one_line(f"Inputs: {count(inputs.file_count, 'file')} at {inputs.pattern}, since {inputs.why}."))
    elif solvers:
        say("Inputs: none found. Each solution gets your account's, on stdin and in the file that it opens.")
    for why, names in found.left_out.items():
        listed = ", ".join(names[:MOST_NAMED]) + (", ..." if len(names) > MOST_NAMED else "")
        say(one_line(f"Left out, {why}: {count(len(names), 'file')} ({listed})"))
    if any(table.submits for table in found.tables):
        say("Some of this code submits by itself. Under aoc it cannot reach the site, and stops where it tries.")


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
