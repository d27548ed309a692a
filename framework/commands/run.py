"""Run days on your own input, time them, and check their answers. This never submits.

  aoc run 2021 4               one day
  aoc run                      the day that you edited last
  aoc run --watch              its examples and then its input, on each save
  aoc run 2021 4 --example     its examples only
  aoc run 2021 1-5 9           several days, in parallel
  aoc run --all                all of them

The input is inputs/2021/04.txt in the workspace, or else your account's, which is fetched once.
The exit status is 1 if any part is wrong, fails or times out.
"""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..errors import UsageError
from ..execute import runner
from ..execute.attempt import Options
from ..execute.pool import pass_on_suspension
from ..execute.system import cores
from ..inputs.plan import plan
from ..model import Result, Task
from ..notices import note
from ..solvers.selection import Selection
from ..workspace import layout as workspace
from . import arguments

MOST_JOBS = 128


def configure(parser: ArgumentParser) -> None:
    arguments.add_selection(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--watch", action="store_true", help="run again on each save")
    parser.add_argument("--jobs", type=int, metavar="N", help="days at a time; by default, one for each core")
    parser.add_argument("--pdb", action="store_true", help="open the debugger where a day fails")
    parser.add_argument("--refresh", action="store_true", help="fetch the input and the answers again first")
    parser.add_argument("--profile", action="store_true", help="show where the day's time and memory go")
    parser.add_argument("--profile-output", metavar="FILE", help="profile, and write the times for pstats viewers")


def run(args: Namespace) -> int:
    if args.jobs is not None and not 1 <= args.jobs <= MOST_JOBS:
        raise UsageError(f"--jobs must be from 1 to {MOST_JOBS}.")
    root = workspace.find()
    pass_on_suspension()
    if args.watch:
        from ..watch.loop import watch

        return watch(args, root)
    selection, wanted = arguments.selected(args, root)
    options = run_options(args, selection, root)
    tasks = plan(selection.solvers, wanted._replace(refresh=args.refresh), root)
    results = report(args, tasks, options, selection.many) or []
    if args.profile or args.profile_output:
        from ..report.profile import profile

        profile(tasks, options, args.profile_output)
    return any(result.failed for result in results)


def run_options(args: Namespace, selection: Selection, root: Path | None) -> Options:
    options = arguments.options(args, selection.solvers, root, selection.many)
    if options.attended or args.pdb:
        return options._replace(attended=True, pdb=args.pdb)
    return options._replace(jobs=args.jobs or min(cores(), MOST_JOBS))


def report(
    args: Namespace, tasks: list[Task], options: Options, many: bool, stop: runner.Stop | None = None
) -> list[Result] | None:
    start = time.monotonic()
    if args.json:
        from ..report.document import JsonReport

        document = JsonReport()
        try:
            with runner.reporting(document):
                results = runner.run(tasks, options, stop)
        except KeyboardInterrupt:
            document.close()
            raise
        if results is not None:
            document.close()
    else:
        from ..report.rows import TextReport, summary
        from ..report.totals import totals

        with runner.reporting(TextReport()):
            results = runner.run(tasks, options, stop)
        if many and results:
            summary(totals(results), time.monotonic() - start)
    _mention_fetch(results or [], args.user)
    return results


def _mention_fetch(results: list[Result], user: str | None) -> None:
    puzzles = {r.puzzle for r in results if r.input.personal and any(p.status == "unverified" for p in r.parts)}
    if puzzles:
        years = {puzzle.year for puzzle in puzzles}
        which = min(puzzles).args if len(puzzles) == 1 else min(years) if len(years) == 1 else "YEAR"
        command = f"aoc fetch {which}" + (f" --user {user}" if user else "")
        note(f"Unverified: no answer is known yet. `{command}` picks up stars won in a browser.")
