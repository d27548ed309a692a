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
from argparse import ArgumentParser, Namespace

from ..console import log_is_public
from ..errors import UsageError
from ..execute.jobs import MOST_JOBS
from ..model import Report, Request
from ..report.public_log import Concealing, mute_solvers
from ..session import Session
from . import arguments


def configure(parser: ArgumentParser) -> None:
    session: Session = parser.get_default("session")
    arguments.add_run_options(parser, session)
    session.plugins.hook.aoc_run_options(parser=parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    if log_is_public():
        mute_solvers()
    request = _request(args)
    status: int | None = session.plugins.hook.aoc_run_loop(args=args, request=request)  # as --watch has one
    if status is not None:
        return status

    results = session.run(request, report=report_for(args, request))

    lists = session.plugins.hook.aoc_after_run(args=args, request=request, results=results)
    shortfalls = [shortfall for found in lists for shortfall in found]
    for line in session.annotations(results, shortfalls):
        print(line, file=sys.stderr if args.json else sys.stdout)
    return 1 if shortfalls or any(result.failed for result in results) else 0


def _request(args: Namespace) -> Request:
    if args.jobs is not None and not 1 <= args.jobs <= MOST_JOBS:
        raise UsageError(f"--jobs must be from 1 to {MOST_JOBS}.")
    hook = args.session.plugins.hook  # of the plugins that have added the options
    request = arguments.request(args)._replace(jobs=args.jobs, interactive=True)
    for fields in hook.aoc_request_fields(args=args):
        request = request._replace(**fields)
    return request


def report_for(args: Namespace, request: Request) -> Report:
    """Return the report that the plugins choose. Unless one has its own, that is report/terminal.py."""
    report = arguments.report(args, request)
    return Concealing(report) if log_is_public() else report
