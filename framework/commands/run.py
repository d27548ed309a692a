"""Run your solutions, time them, and check their answers. This never sends an answer to the site.

aoc run 2021 4               one day
aoc run                      the day that you edited last
aoc run --watch              its examples and then its input, on each save
aoc run 2021 4 --example     its examples only
aoc run 2021 1-5 9           several days, in parallel
aoc run --all                every day
aoc run 2021 4 --profile     also show the lines that take the most time
aoc run --all --strict       for CI: also fail if an answer cannot be checked

A solver is one solution of one puzzle, such as days/y2021/day04.py.
Its input is the file inputs/2021/04.txt, which you can paste your input into.
Without that file, aoc fetches your input if you are logged in, and runs the examples if you are not.
The exit status is 1 if any part is wrong, fails or times out.
"""

import sys
import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import NoReturn

from ..accounts import all_accounts, as_argument, is_logged_in
from ..console import clear_screen, log_is_public, note, status
from ..errors import UsageError
from ..execute.jobs import MOST_JOBS
from ..inputs.examples import Examples
from ..judge.strict import Shortfall, abandoned, unproven
from ..judge.verdicts import NOT_AS_RECORDED
from ..model import WORKSPACE, Report, Request, Result, Task
from ..report.public_log import Concealing, mute_solvers
from ..report.terminal import TerminalReport, WithRecap
from ..session import Session
from ..workspace import shown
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

    _explain_unverified(results, args.user)
    _explain_replacing(results, request, args.user)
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


def _explain_unverified(results: list[Result], user: str | None, is_brief: bool = False) -> None:
    """Say how to have aoc check the answers that it could not check. Advice that comes at each save `is_brief`."""
    unverified = [result for result in results if any(part.status == "unverified" for part in result.parts)]
    bare = [result for result in unverified if result.input.kind == "example" and not result.input.expected]
    if bare and bare[0].solver.origin == WORKSPACE and (path := Examples(bare[0].solver).path):
        example, file = bare[0].input.name, shown(path, Path.cwd())
        advice = f"In {file}, give it a line such as `part1 = 42`, with no # before it."
        note(f"Unverified: {example} has no answer to compare with.\n{advice}")
    if personal := [result for result in unverified if result.input.personal and not result.input.note]:
        note(f"Unverified: no answer is known yet. {_how_to_verify(personal, user, is_brief)}")


def _how_to_verify(results: list[Result], user: str | None, is_brief: bool) -> str:
    """Return how this user can give aoc the right answers for these results."""
    first, last = min(result.puzzle for result in results), max(result.puzzle for result in results)
    if first == last:
        days = first.args
    elif first.year == last.year:
        days = str(first.year)
    else:
        days = "YEAR"
    if user:
        days += f" --user {as_argument(user)}"
    if is_logged_in():
        fetch = f"`aoc fetch {days}` if you have answered in a browser."
        if first == last and results[0].solver.origin == WORKSPACE:
            return f"Send yours with `aoc submit {days}`,\nor run {fetch}"
        return f"Run {fetch}"
    if is_brief:
        return f"If the site accepts yours, run `aoc record {days}`."
    if first != last:
        return (
            f"Run `aoc login` and then `aoc fetch {days}`, to get the answers that you have earned.\n"
            f"Or, if these answers are right, run `aoc record {days}`, and aoc checks later runs against them."
        )
    return (
        f"Enter your answer at {first.url}\n"
        f"If the site accepts it, run `aoc record {days}`, and aoc checks later runs against it.\n"
        "Or run `aoc login`, and aoc can send and check answers for you."
    )


def _explain_replacing(results: list[Result], request: Request, user: str | None) -> None:
    """Say how to replace the first recorded answer that this run contradicts, if `aoc record` would replace it."""
    differing = [(result, part) for result in results for part in result.parts if part.note == NOT_AS_RECORDED]
    if not differing or request.all_solvers or request.input == "-":
        return
    from ..judge.recording import known

    accounts = all_accounts() if is_logged_in() else []
    for result, part in differing:
        if known(Task(result.solver, result.input, (part.part,)), accounts) is not None:
            continue  # for an account's input, only the site's answers are recorded
        options = {
            "--part": request.part,
            "--solver": result.solver.name if request.file else request.solver,
            "--input": request.input,
            "--python": request.python,
            "--user": user,
        }
        words = "".join(f" {option} {as_argument(str(value))}" for option, value in options.items() if value)
        command = f"aoc record {result.puzzle.args}{words} --replace"
        note(f"If the new answer to {result.puzzle} is right, replace the recorded one with `{command}`.")
        return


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
        others = "`--input -`, --memory, --profile-output, --refresh or --strict"
        raise UsageError(f"--watch does not go with {others}. Leave one of the two out.")
    kept = KeptResults(watch, session.workspace)

    def execute(tasks: list[Task]) -> list[Result] | None:
        report = _report(args, request)
        if request.is_for_many_days:
            has_ended = session.execute(kept.narrow(tasks, report), request, kept, stop=watch.is_saved) is not None
            results = kept.results if has_ended else None
        else:
            results = session.execute(tasks, request, report, stop=watch.is_saved)
        _explain_unverified(results or [], args.user, is_brief=True)
        _explain_replacing(results or [], request, args.user)
        return results

    while True:
        clear_screen()  # no earlier answer stays in view, to be taken for the new code's
        note(f"Run at {time.strftime('%H:%M:%S')}")
        if watch.run(execute):
            note("Watching for saves. Ctrl-C ends.")
            watch.wait_for_save()
