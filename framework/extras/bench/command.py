"""Measure days: the median, minimum and spread of parse and each part. Every sample is a first call on fresh state.

aoc bench 2021 4 --all-solvers     rank a puzzle's solvers
aoc bench --all --save before      store benchmarks/before.json
aoc bench --all --compare before   exit with 1 on a real regression
aoc bench --all --markdown         a table for your README
"""

import sys
from argparse import ArgumentParser, Namespace

from ... import Request, Session, Task, cross_check
from ...commands import arguments
from ...console import log_is_public, note, say
from ...report.public_log import concealed, mute_solvers
from ...workspace import shown
from . import baseline, tables
from .baseline import Record, compare, record_of
from .sampling import Measurement, measure
from .tables import Row


def configure(parser: ArgumentParser) -> None:
    arguments.add_selection(parser)
    parser.add_argument("--budget", type=arguments.seconds, default=1.0, metavar="S", help="for each solver (1)")
    parser.add_argument("--save", metavar="NAME", help="store the timings as a baseline")
    parser.add_argument("--compare", metavar="NAME", help="compare with a baseline")
    form = parser.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print JSON")
    form.add_argument("--markdown", action="store_true", help="print a Markdown table")


def run(args: Namespace) -> int:
    session: Session = args.session
    root = session.workspace
    if log_is_public():
        mute_solvers()
    # A fork pays to copy each page that it writes to, and a script's time would lose its imports.
    request = arguments.request(args)._replace(preload=False)
    solvers = session.select(request)
    before = None if args.compare is None else baseline.load(args.compare, root)
    saved = [] if args.save is None else baseline.load(args.save, root, missing_ok=True)  # refuse a bad one early
    groups: dict[object, list[Task]] = {}
    for task in session.plan(solvers, request):
        groups.setdefault(task.question, []).append(task)

    rows: list[Row] = []
    for rivals in groups.values():
        measurements = [_measure(session, task, request, args.budget, before) for task in rivals]
        new_rows = _ranked_rows(_cross_checked(measurements), before)
        rows += new_rows
        if not (args.json or args.markdown):
            say(tables.as_text(_for_log(new_rows)))

    troubled = [row for row in rows if row.measured.result.failed or (row.comparison and row.comparison.regressed)]
    if args.json:
        say(tables.as_json(_for_log(rows)))
    elif args.markdown:
        say(tables.as_markdown(_for_log(rows)))
        for row in _for_log(troubled):
            print(tables.as_text([row]), file=sys.stderr)
    else:
        say(tables.floor_note())
    for line in session.annotations(row.measured.result for row in rows):
        print(line, file=sys.stderr)
    if args.save and any(row.measured.timings for row in rows):
        records = [record_of(row.measured, saved) for row in rows if row.measured.timings]
        path = baseline.save(args.save, root, records, args.part)
        note(f"Saved {shown(path, root)}.")
    return 1 if troubled else 0


def _for_log(rows: list[Row]) -> list[Row]:
    """Return the rows as they may be printed: without their secrets if the log is public."""
    if not log_is_public():
        return rows
    return [row._replace(measured=row.measured._replace(result=concealed(row.measured.result))) for row in rows]


def _measure(session: Session, task: Task, request: Request, budget: float, before: list[Record] | None) -> Measurement:
    measured = measure(session, task, request, budget)
    if before and compare(record_of(measured, before), before).regressed:
        return measure(session, task, request, budget)  # a real regression shows twice
    return measured


def _cross_checked(rivals: list[Measurement]) -> list[Measurement]:
    """Compare the answers of one puzzle's solvers. A solver that fails the comparison loses its timings."""
    checked = []
    for measured in rivals:
        result = cross_check(measured.result, [rival.result for rival in rivals])
        checked.append(measured._replace(result=result, timings={}) if result.failed else measured)
    return checked


def _ranked_rows(rivals: list[Measurement], before: list[Record] | None) -> list[Row]:
    """Return a row for each solver of a puzzle, fastest first. Only solvers that answer the most parts are ranked."""
    most = max(map(_parts_solved, rivals))
    ranked = [measured for measured in rivals if most > 0 and _parts_solved(measured) == most]
    ranked.sort(key=lambda measured: measured.total)
    unranked = [measured for measured in rivals if measured not in ranked]
    rows = []
    for measured in ranked + unranked:
        comparison = relative = None
        if before is not None and measured.timings:
            comparison = compare(record_of(measured, before), before)
        if len(ranked) > 1 and measured in ranked:
            relative = measured.total / max(ranked[0].total, 1)
        rows.append(Row(measured, comparison, relative))
    return rows


def _parts_solved(measured: Measurement) -> int:
    return sum(part.answer is not None for part in measured.result.parts) if measured.timings else 0
