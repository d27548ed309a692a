"""Keep one marked section of README.md current: your stars, a link to each puzzle and solver, and their times.

aoc readme                   add the section, or bring it up to date
aoc readme --timings main    with the times of `aoc bench --all --save main`, from now on
aoc readme --check           change nothing, and exit with 1 if it is out of date

It runs none of your code, and without --fetch it asks the site nothing.
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from ... import AocError, Player, Puzzle, Session, UsageError
from ...commands.arguments import add_user
from ...console import count, note, say, status
from ...files import replace, stored, writing
from ..bench import baseline
from ..bench.summary import with_origins
from . import marked, section
from .marked import Marked
from .section import Entry, Section, SiteFacts


def configure(parser: ArgumentParser) -> None:
    times = parser.add_mutually_exclusive_group()
    times.add_argument("--timings", metavar="NAME", help="show this saved benchmark; it is remembered")
    times.add_argument("--no-timings", action="store_true", help="show none")
    action = parser.add_mutually_exclusive_group()
    action.add_argument("--check", action="store_true", help="only say whether it is up to date")
    action.add_argument("--fetch", action="store_true", help="ask the site for the titles that are not known yet")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    if (root := session.workspace) is None:
        raise UsageError("The README belongs to a workspace. Make this folder one with `aoc init` or `aoc new`.")
    old = marked.read(root)
    timings = None
    if not args.no_timings:
        timings = args.timings or section.timings_in(old.lines) or _sole_baseline(root, old)
    records = with_origins(baseline.load(timings, root), session.solvers()) if timings else []
    facts, player = SiteFacts.from_comments(old.lines), session.player(lenient=True)
    years = _entries_by_year(session, player, facts)
    if args.fetch:
        untitled = [day.puzzle for days in years.values() for day in days if not facts.titles.get(day.puzzle)]
        _fetch_titles(player, untitled)
        years = _entries_by_year(session, player, facts)
    new = section.render(years, facts, timings, records)
    if args.check:
        stale = _stale_files(root, old, new)
        say(f"Out of date: {', '.join(stale)}. Run `aoc readme`." if stale else f"{old.path.name} is up to date.")
        return 1 if stale else 0
    written = _write(root, old, new)
    say(f"Wrote {', '.join(written)}." if written else f"{old.path.name} is up to date.")
    _advise([day for days in years.values() for day in days], timed=bool(new.charts) or args.no_timings)
    return 0


def _sole_baseline(root: Path, old: Marked) -> str | None:
    """Return the only baseline's name, for a new section. A baseline that is saved later may be an experiment."""
    names = [path.stem for path in root.glob("benchmarks/*.json")]
    if len(names) == 1 and not old.lines:
        with suppress(AocError):  # the folder may be the user's own
            baseline.load(names[0], root)
            return names[0]
    return None


def _entries_by_year(session: Session, player: Player, facts: SiteFacts) -> dict[int, list[Entry]]:
    solvers, recorded = {}, session.recorded_parts()
    for puzzle, days in session.own_solvers().items():
        if own := [day for day in days if not day.came_with_checkout]:
            solvers[puzzle] = own
    years = {puzzle.year for puzzle in [*solvers, *recorded]}
    if not years:
        raise UsageError("There is no day of yours here to show. Start one with `aoc new`.")
    return {year: section.entries(year, solvers, recorded, player, facts) for year in years}


def _fetch_titles(player: Player, puzzles: list[Puzzle]) -> None:
    for number, puzzle in enumerate(puzzles, 1):
        if not puzzle.locked:
            status(f"fetching the title of {puzzle} ({number}/{len(puzzles)})")
            player.fetch_page(puzzle)


def _stale_files(root: Path, old: Marked, new: Section) -> list[str]:
    charts = [name for name, chart in sorted(new.charts.items()) if stored(root / name) != chart.rstrip("\n")]
    return charts if old.lines == new.lines else [old.path.name, *charts]


def _write(root: Path, old: Marked, new: Section) -> list[str]:
    """Write the stale files and return their names. Delete the charts that the section no longer shows."""
    stale = _stale_files(root, old, new)
    for name in new.charts.keys() & stale:
        replace(root / name, new.charts[name], mode=0o644)
    if old.path.name in stale:
        old.write(new.lines)
    for name in section.charts_in(old.lines) - new.charts.keys():
        with writing(root / name):
            (root / name).unlink(missing_ok=True)
    return stale


def _advise(days: list[Entry], timed: bool) -> None:
    if untitled := sum(not day.title for day in days):
        note(f"No title is known for {count(untitled, 'day')}: `aoc readme --fetch` asks the site.")
    if not any(day.stars for day in days):
        note("No star is known: `aoc record --all` finds them.")
    if not timed:
        note("For times, run `aoc bench --all --save main` and then `aoc readme --timings main`.")
