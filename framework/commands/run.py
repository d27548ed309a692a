"""Run days on your own input, time them, and check their answers. This never submits.

aoc run 2021 4               one day
aoc run                      the day that you edited last
aoc run --watch              its examples and then its input, on each save
aoc run 2021 4 --example     its examples only
aoc run 2021 1-5 9           several days, in parallel
aoc run --all                all of them
aoc run --all --strict       for CI: an answer that nothing confirms fails too

The input is inputs/2021/04.txt in the workspace, or else your account's, which is fetched once.
The exit status is 1 if any part is wrong, fails or times out.
"""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from ..console import note, status
from ..errors import UsageError
from ..execute.jobs import Options
from ..inputs.plan import Wanted
from ..model import WORKSPACE, Result, Stop, Task
from ..report.choice import log_is_public, under_actions
from ..session import MOST_JOBS, Session
from ..solvers.selection import Selection
from . import arguments

if TYPE_CHECKING:
    from ..judge.strict import Shortfall


def configure(parser: ArgumentParser) -> None:
    arguments.add_selection(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--strict", action="store_true", help="fail unless each solved or recorded part is correct")
    parser.add_argument("--watch", action="store_true", help="run again on each save")
    parser.add_argument("--jobs", type=int, metavar="N", help="days at a time; by default, one for each core")
    parser.add_argument("--pdb", action="store_true", help="open the debugger where a day fails")
    parser.add_argument("--refresh", action="store_true", help="fetch the input and the answers again first")
    parser.add_argument("--profile", action="store_true", help="show where the day's time and memory go")
    parser.add_argument("--profile-output", metavar="FILE", help="profile, and write the times for pstats viewers")
    parser.get_default("session").plugins.hook.aoc_run_options(parser=parser)


def run(args: Namespace) -> int:
    if args.jobs is not None and not 1 <= args.jobs <= MOST_JOBS:
        raise UsageError(f"--jobs must be from 1 to {MOST_JOBS}.")
    session: Session = args.session
    if log_is_public():
        from ..report.public_log import mute_solvers

        mute_solvers()
    selection, wanted = arguments.selected(args)  # wrong usage ends even --watch; later faults do not
    if args.watch:
        return _watch(args, selection, wanted)
    options = _options(args, selection)
    tasks = session.planner().tasks(selection.solvers, wanted._replace(refresh=args.refresh))
    results = _report(args, selection, tasks) or []
    if args.profile or args.profile_output:
        from ..report.profile import profile

        def rehearse(task: Task, what: str) -> Result:
            status(f"profiling the {what} of {task.solver.puzzle}")
            return session.rehearse(task, options._replace(profile=what, pdb=False))[0]

        profile(rehearse, tasks, args.profile_output)
    shortfalls = _shortfalls(args, selection, results) if args.strict else []
    for shortfall in shortfalls:
        note(f"Fails --strict: {shortfall.subject}: {shortfall.why}.")
    if under_actions():
        from ..judge.strict import failures
        from ..report.public_log import annotation

        for shortfall in [*failures(results), *shortfalls]:
            print(annotation(shortfall, session.workspace), file=sys.stderr if args.json else sys.stdout)
    return bool(shortfalls) or any(result.failed for result in results)


def _shortfalls(args: Namespace, selection: Selection, results: list[Result]) -> "list[Shortfall]":
    from ..inputs import answers_file
    from ..judge.strict import abandoned, unproven

    shortfalls = list(unproven(results, args.session.workspace, args.example))
    if not (args.solver or args.example):
        recorded = answers_file.load(args.session.workspace)
        asked = sorted(recorded) if args.all else arguments.named_puzzles(args)
        own = {solver.puzzle for solver in selection.solvers if solver.origin == WORKSPACE}
        shortfalls += abandoned(recorded, [puzzle for puzzle in asked if puzzle not in own], args.part)
    return shortfalls


def _watch(args: Namespace, selection: Selection, wanted: Wanted) -> int:
    if args.input == "-" or args.profile or args.profile_output or args.refresh or args.strict:
        raise UsageError("--watch does not go with `--input -`, --profile, --refresh or --strict.")
    from ..watch import Watch

    Watch(
        args.session,
        wanted,
        select=lambda: arguments.selected(args)[0],
        report=lambda *run: _report(args, *run),
        patient=args.timeout is not None,
    ).run(selection)


def _options(args: Namespace, selection: Selection) -> Options:
    options = arguments.options(args, selection)
    if options.interactive or args.pdb:
        return options._replace(interactive=True, pdb=args.pdb, jobs=1)
    return options._replace(jobs=args.jobs or options.jobs)


def _report(args: Namespace, selection: Selection, tasks: list[Task], stop: Stop | None = None) -> list[Result] | None:
    session: Session = args.session
    report = session.plugins.hook.aoc_report(args=args, many=selection.many)
    if log_is_public():
        from ..report.public_log import Concealing

        report = Concealing(report)
    results = session.execute(tasks, _options(args, selection), report, stop)
    _mention_fetch(results or [], args.user)
    return results


def _mention_fetch(results: list[Result], user: str | None) -> None:
    own = [result for result in results if result.input.personal and not result.input.note]
    puzzles = {r.puzzle for r in own if any(p.status == "unverified" for p in r.parts)}
    if puzzles:
        years = {puzzle.year for puzzle in puzzles}
        which = min(puzzles).args if len(puzzles) == 1 else min(years) if len(years) == 1 else "YEAR"
        command = f"aoc fetch {which}" + (f" --user {user}" if user else "")
        note(f"Unverified: no answer is known yet. `{command}` picks up stars won in a browser.")
