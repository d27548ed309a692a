"""Write a table of your days into README.md, with stars, times and links to the puzzles and your code.

aoc readme                   add the table, or bring it up to date
aoc readme --timings main    include the times from `aoc bench --all --save main`, from now on
aoc readme --check           change nothing, and exit with 1 if the table is out of date

The table stands between two marker comments, and the rest of README.md is left as it is.
Stars come from your account, or from `aoc record --all`.
None of your code runs. The site is contacted only if you give --fetch.
"""

from argparse import ArgumentParser, Namespace
from contextlib import suppress
from pathlib import Path

from ...commands.arguments import add_user
from ...console import count, note, say, status
from ...errors import AocError, UsageError
from ...files import replace, stored, writing
from ...puzzle import Puzzle
from ...session import Session
from ..aocd.player import Player, player_of
from ..bench import baseline
from ..bench.summary import saved_records
from ..record.answers_file import recorded_parts
from . import marked, section
from .marked import Marked
from .section import Entry, Section, SiteFacts


def configure(parser: ArgumentParser) -> None:
    times = parser.add_mutually_exclusive_group()
    times.add_argument(
        "--timings", metavar="NAME", help="show the times that `aoc bench --save NAME` saved, now and in later updates"
    )
    times.add_argument("--no-timings", action="store_true", help="leave the times out of the table")
    action = parser.add_mutually_exclusive_group()
    action.add_argument(
        "--check", action="store_true", help="change nothing, and exit with 1 if the table is out of date"
    )
    action.add_argument("--fetch", action="store_true", help="fetch any missing puzzle titles from the site")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    if (root := session.workspace) is None:
        raise UsageError(
            "There is nothing to put in a README, because this folder has no aoc.toml and no days. "
            "Run `aoc init` if your solutions are here, or start a day with `aoc new YEAR DAY`."
        )
    old = marked.read(root)
    timings = None
    if not args.no_timings:
        timings = args.timings or section.timings_in(old.lines) or _sole_baseline(root, old)
    records = saved_records(timings, session) if timings else []
    facts, player = SiteFacts.from_comments(old.lines), player_of(session, lenient=True)
    years = _entries_by_year(session, player, facts)
    if args.fetch:
        untitled = [day.puzzle for days in years.values() for day in days if not facts.titles.get(day.puzzle)]
        _fetch_titles(player, untitled)
        years = _entries_by_year(session, player, facts)
    new = section.render(years, facts, timings, records)
    stale = _stale_files(root, old, new)
    if not stale:
        say(f"{old.path.name} is up to date.")
    elif args.check:
        say(f"Out of date: {', '.join(stale)}. Run this command without --check.")
        return 1
    else:
        _write(root, old, new, stale)
        say(f"Wrote {', '.join(stale)}.")
    if not args.check and (nameless := sum(not day.title for days in years.values() for day in days)):
        note(f"No title is known for {count(nameless, 'day')}. Run `aoc readme --fetch` to get titles from the site.")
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
    solvers, recorded = {}, recorded_parts(session)
    for puzzle, days in session.own_solvers().items():
        if own := [day for day in days if not day.came_with_checkout]:
            solvers[puzzle] = own
    years = {puzzle.year for puzzle in [*solvers, *recorded]}
    if not years:
        raise UsageError("There is no day of yours here to show. Start one with `aoc new YEAR DAY`.")
    return {year: section.entries(year, solvers, recorded, player, facts) for year in years}


def _fetch_titles(player: Player, puzzles: list[Puzzle]) -> None:
    for number, puzzle in enumerate(puzzles, 1):
        if not puzzle.locked:
            status(f"fetching the title of {puzzle} ({number}/{len(puzzles)})")
            player.fetch_page(puzzle)


def _stale_files(root: Path, old: Marked, new: Section) -> list[str]:
    charts = [name for name, chart in sorted(new.charts.items()) if stored(root / name) != chart.rstrip("\n")]
    return charts if old.lines == new.lines else [old.path.name, *charts]


def _write(root: Path, old: Marked, new: Section, stale: list[str]) -> None:
    """Write the stale files. Delete the charts that the section no longer shows."""
    for name in new.charts.keys() & stale:
        replace(root / name, new.charts[name], mode=0o644)
    if old.path.name in stale:
        old.write(new.lines)
    for name in section.charts_in(old.lines) - new.charts.keys():
        with writing(root / name):
            (root / name).unlink(missing_ok=True)
