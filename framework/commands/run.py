"""Run days on your own input, time them, and check their answers. This never submits.

aoc run 2021 4               one day
aoc run                      the day that you edited last
aoc run --watch              its examples and then its input, on each save
aoc run 2021 4 --example     its examples only
aoc run 2021 1-5 9           several days, in parallel
aoc run --all                all of them
aoc run 2021 4 --profile     also show the lines that take the most time
aoc run --all --strict       for CI: an answer that nothing confirms fails too

The input is inputs/2021/04.txt in the workspace, or else your account's, which is fetched once.
The exit status is 1 if any part is wrong, fails or times out.
"""

import sys
import time
from argparse import ArgumentParser, Namespace
from typing import NoReturn

from ..console import clear_screen, log_is_public, note, status
from ..errors import UsageError
from ..execute.jobs import MOST_JOBS
from ..judge.strict import Shortfall, abandoned, unproven
from ..model import WORKSPACE, Report, Request, Result, Task
from ..report.public_log import Concealing, mute_solvers
from ..report.terminal import TerminalReport, WithRecap
from ..session import Session
from . import arguments


def configure(parser: ArgumentParser) -> None:
    arguments.add_run_options(parser)
    session: Session = parser.get_default("session")
    session.plugins.hook.aoc_run_options(parser=parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    if args.jobs is not None and not 1 <= args.jobs <= MOST_JOBS:
        raise UsageError(f"--jobs must be from 1 to {MOST_JOBS}.")
    if log_is_public():
        mute_solvers()
    request = arguments.request(args)._replace(refresh=args.refresh, jobs=args.jobs, pdb=args.pdb, interactive=True)
    if args.profile_output:
        from ..report.profile import require_replaceable

        require_replaceable(args.profile_output)
    if args.profile or args.profile_output:
        request = request._replace(profile="samples")
    if args.watch:
        return _watch(args, request)

    results = session.run(request, report=_report(args, request))

    _mention_fetch(results, args.user)
    if args.memory or args.profile_output:
        _run_slow_profilers(args, request, results)
    shortfalls = _strict_shortfalls(session, request, results) if args.strict else []
    for shortfall in shortfalls:
        note(f"Fails --strict: {shortfall.subject}: {shortfall.why}.")
    for line in session.annotations(results, shortfalls):
        print(line, file=sys.stderr if args.json else sys.stdout)
    return 1 if shortfalls or any(result.failed for result in results) else 0


def _report(args: Namespace, request: Request) -> Report:
    """Return the report that the plugins choose. Unless one has its own, that is report/terminal.py."""
    report = arguments.report(args, request)
    if args.watch and isinstance(report, TerminalReport):
        report = WithRecap(report)
    if request.profile:
        from ..report.profile import WithProfile

        report = WithProfile(report, request.is_for_many_days)
    return Concealing(report) if log_is_public() else report


def _mention_fetch(results: list[Result], user: str | None) -> None:
    """Say how to get the answers, if a personal input has any that are unverified."""
    own = [result for result in results if result.input.personal and not result.input.note]
    puzzles = {result.puzzle for result in own if any(part.status == "unverified" for part in result.parts)}
    if not puzzles:
        return
    first, last = min(puzzles), max(puzzles)
    if first == last:
        command = f"aoc fetch {first.args}"
    elif first.year == last.year:
        command = f"aoc fetch {first.year}"
    else:
        command = "aoc fetch YEAR"
    if user:
        command += f" --user {user}"
    note(f"Unverified: no answer is known yet. `{command}` picks up stars won in a browser.")


def _run_slow_profilers(args: Namespace, request: Request, results: list[Result]) -> None:
    """Run each day again for --memory and for --profile-output, so that the times in the report stay true."""
    from ..report.profile import show_memory, write_pstats

    session: Session = args.session
    ran = [result for result in results if result.python]

    def run_again(result: Result, profiler: str) -> Result:
        status(f"profiling the {profiler} of {result.puzzle}")
        task = Task(result.solver, result.input, tuple(part.part for part in result.parts))
        return session.rehearse([task], request._replace(profile=profiler))[0]

    if args.memory:
        for result in ran:
            show_memory(run_again(result, "memory"))
    if args.profile_output:
        write_pstats([run_again(result, "calls") for result in ran], args.profile_output)


def _strict_shortfalls(session: Session, request: Request, results: list[Result]) -> list[Shortfall]:
    """Return what fails only with --strict: answers that nothing confirms, and recorded days that have no solver."""
    shortfalls = list(unproven(results, session.workspace, request.example))
    if request.puzzles is not None and not (request.solver or request.example):
        recorded = session.recorded_parts()
        solved = {result.puzzle for result in results if result.solver.origin == WORKSPACE}
        unsolved = [puzzle for puzzle in request.puzzles or sorted(recorded) if puzzle not in solved]
        shortfalls += abandoned(recorded, unsolved, request.part)
    return shortfalls


def _watch(args: Namespace, request: Request) -> NoReturn:
    from ..watch import KeptResults, Watch

    session: Session = args.session
    watch = Watch(session, request)
    if args.input == "-" or args.memory or args.profile_output or args.refresh or args.strict:
        raise UsageError("--watch does not go with `--input -`, --memory, --profile-output, --refresh or --strict.")
    kept = KeptResults(watch, session.workspace)

    def execute(tasks: list[Task]) -> list[Result] | None:
        report = _report(args, request)
        if request.is_for_many_days:
            has_ended = session.execute(kept.narrow(tasks, report), request, kept, stop=watch.is_saved) is not None
            results = kept.results if has_ended else None
        else:
            results = session.execute(tasks, request, report, stop=watch.is_saved)
        _mention_fetch(results or [], args.user)
        return results

    while True:
        clear_screen()  # no earlier answer stays in view, to be taken for the new code's
        note(f"Run at {time.strftime('%H:%M:%S')}")
        if watch.run(execute):
            note("Watching for saves. Ctrl-C ends.")
            watch.wait_for_save()
