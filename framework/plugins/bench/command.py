"""Benchmark days: run each many times, and show the median, minimum and spread of its times.

aoc bench 2021 4 --all-solvers     rank your solvers of one puzzle
aoc bench 2024 --against HEAD~3    compare your code with that of a git commit
aoc bench --all --save before      save the timings as a baseline, in benchmarks/before.json
aoc bench --all --compare before   compare with that baseline, and exit with 1 if a day is slower
aoc bench --all --markdown         print a table for your README

`aoc bench 2024 --python python3 --python pypy3` finds the days that would gain from PyPy.
Each sample runs in a new process, so no cache carries over from one sample to the next.
"""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress

from ...commands import arguments
from ...console import duration, log_is_public, note, say
from ...errors import AocError, UsageError
from ...judge.verdicts import cross_check
from ...model import Day, Input, Request, Task
from ...report.public_log import mute_solvers
from ...session import Session
from ...workspace import shown
from . import baseline, tables
from .against import compare_with_commit
from .baseline import FLOOR_NS, Comparison, Record, compare, record_of
from .pythons import compare_pythons
from .sampling import Measurement, measure_in_turn
from .tables import NOT_COMPARED, Row, Show


def configure(parser: ArgumentParser) -> None:
    arguments.add_selection(parser)
    parser.add_argument(
        "--budget",
        type=arguments.seconds,
        default=1.0,
        metavar="S",
        help="seconds to spend on each solver (default: 1)",
    )
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print the timings as JSON")
    form.add_argument("--markdown", action="store_true", help="print the timings as a Markdown table")
    comparing = parser.add_argument_group("comparing", conflict_handler="resolve")
    comparing.add_argument("--save", metavar="NAME", help="save the timings as a baseline, in benchmarks/NAME.json")
    comparing.add_argument("--compare", metavar="NAME", help="compare with the baseline that --save NAME wrote")
    comparing.add_argument("--against", metavar="COMMIT", help="compare with your code in a git commit, such as HEAD~3")
    comparing.add_argument(
        "--python",
        action="append",
        metavar="PATH",
        help="run in this Python or virtual environment (repeat the option to compare several)",
    )


def run(args: Namespace) -> int:
    session: Session = args.session
    pythons: list[str] = args.python or []
    args.python = pythons[0] if len(pythons) == 1 else None
    has_baseline = args.save is not None or args.compare is not None
    if sum([has_baseline, args.against is not None, len(pythons) > 1]) > 1:
        raise UsageError(
            "Compare in one way at a time: with a baseline (--save, --compare), with a commit (--against), "
            "or between Pythons (--python twice)."
        )
    if log_is_public():
        mute_solvers()
    # A fork pays to copy each page that it writes to, and a script's time would lose its imports.
    request = arguments.request(args)._replace(preload=False)
    solvers = session.select(request._replace(python=pythons[0]) if pythons else request)
    before = None if args.compare is None else baseline.load(args.compare, session.workspace)
    saved = [] if args.save is None else baseline.load(args.save, session.workspace, missing_ok=True)  # or refuse it
    tasks = session.plan(solvers, request)

    show = (lambda text: None) if args.json or args.markdown else say
    if len(pythons) > 1:
        rows = compare_pythons(session, tasks, request, pythons, args.budget, show)
    elif args.against is not None:
        rows = compare_with_commit(session, tasks, request, args.against, args.budget, show)
    else:
        rows = _rank_solvers(session, tasks, request, before, args.budget, show)

    troubled = [row for row in rows if row.is_trouble]
    if args.json:
        say(tables.as_json(rows))
    elif args.markdown:
        say(tables.as_markdown(rows, args.against))
        for row in troubled:
            print(tables.as_text([row]), file=sys.stderr)
    for line in session.annotations(row.measured.result for row in troubled):
        print(line, file=sys.stderr)
    if args.save and any(row.measured.timings for row in rows):
        records = [record_of(row.measured, saved) for row in rows if row.measured.timings]
        path = baseline.save(args.save, session.workspace, records, args.part, _examples_of(session, solvers))
        note(f"Saved {shown(path, session.workspace)}.")
    return 1 if troubled else 0


def _examples_of(session: Session, solvers: list[Day]) -> list[tuple[Day, list[Input]]]:
    """Return each solver with its examples, unless their file is damaged."""
    examples = []
    for solver in solvers:
        with suppress(AocError):
            examples.append((solver, session.examples(solver).load()))
    return examples


def _rank_solvers(
    session: Session, tasks: list[Task], request: Request, before: list[Record] | None, budget: float, show: Show
) -> list[Row]:
    """Measure each task, and rank the solvers of each puzzle. Show a puzzle as soon as it is measured."""
    groups: dict[object, list[Task]] = {}
    for task in tasks:
        groups.setdefault(task.question, []).append(task)
    rows: list[Row] = []
    for rivals in groups.values():
        measurements = []
        for task in rivals:
            [measured] = measure_in_turn(session, [(task, request)], budget)
            if _compared(measured, before).regressed:  # a real regression shows twice
                [measured] = measure_in_turn(session, [(task, request)], budget)
            measurements.append(measured)
        results = [measured.result for measured in measurements]
        new_rows = _ranked_rows([each.judged(cross_check(each.result, results)) for each in measurements], before)
        rows += new_rows
        show(tables.as_text(new_rows))
    show(f"Each sample is a first call in a new process. Differences under {duration(FLOOR_NS)} are noise.")
    return rows


def _compared(measured: Measurement, before: list[Record] | None) -> Comparison:
    if before is None or not measured.timings:
        return NOT_COMPARED
    return compare(record_of(measured, before), before)


def _ranked_rows(rivals: list[Measurement], before: list[Record] | None) -> list[Row]:
    """Return a row for each solver of a puzzle, fastest first. Only solvers that answer the most parts are ranked."""
    timed = sorted((measured for measured in rivals if measured.whole), key=lambda measured: measured.total)
    most = max((len(measured.answered_parts) for measured in timed), default=0)
    ranked = [measured for measured in timed if len(measured.answered_parts) == most]
    rows = []
    for measured in ranked + [each for each in rivals if each not in ranked]:
        relative = measured.total / max(ranked[0].total, 1) if len(ranked) > 1 and measured in ranked else None
        rows.append(Row(measured, _compared(measured, before), relative))
    return rows
