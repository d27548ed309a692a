"""`aoc bench --against COMMIT`: measure a commit's days and today's in turn, and show the change in each."""

from collections.abc import Container, Iterator, Sequence

from ...console import count, duration, one_line, paint
from ...errors import UsageError
from ...model import Input, Request, Task
from ...puzzle import Puzzle
from ...session import Session
from .baseline import Change, Comparison, change
from .commit import Commit, checked_out
from .sampling import Measurement, checked_against, measure_in_turn
from .summary import STEPS
from .tables import Row, Show, change_text, day_line, details, side_by_side, time_cell
from .worker import ImportsFrom


def compare_with_commit(
    session: Session, tasks: Sequence[Task], request: Request, name: str, budget: float, show: Show
) -> list[Row]:
    """Return a row for each task. Show each as soon as it is measured, and then the total."""
    rows, headings = [], [one_line(name), "now"]
    with checked_out(name, session) as commit:
        tasks = [*tasks, *_lost_days(session.own_solvers(), request, commit)]
        if not any(commit.counterpart(task.solver) for task in tasks):  # status 0 would say that none got slower
            folder = f" in the folder {commit.subfolder}/" if commit.subfolder else ""
            raise UsageError(f"Nothing was compared: {name} has none of the solvers that you selected{folder}.")
        show(paint(side_by_side("", headings, headings, "change"), "dim"))
        for task in sorted(tasks, key=lambda task: task.solver.puzzle):
            row = _measure(session, task, request, commit, budget)
            if row.comparison.regressed:  # a real regression shows twice
                row = _measure(session, task, request, commit, budget)
            rows.append(row)
            total = row.comparison.changes.get("total")
            cells = [duration(total.before) if total else "-", time_cell(row.measured)]
            show(day_line(row.shown, cells, headings, ", ".join(_verdicts(row.comparison))))
    for line in _total(rows, headings) + details(rows):
        show(line)
    return rows


def _lost_days(today: Container[Puzzle], request: Request, commit: Commit) -> list[Task]:
    """Return a task that fails for each day that was asked for, and that only the commit has a solver of."""
    if request.solver or not request.is_for_many_days:
        return []
    lost = {solver.puzzle: solver for solver in reversed(commit.solvers) if solver.puzzle not in today}
    fault = f"{commit.name} has a solver for this day, and your working tree has none."
    return [
        Task(solver, Input("example", "none", ""), request.parts_of(puzzle), fault)
        for puzzle, solver in lost.items()
        if not request.puzzles or puzzle in request.puzzles
    ]


def _measure(session: Session, task: Task, request: Request, commit: Commit, budget: float) -> Row:
    today = task, request._replace(setups=[ImportsFrom(work_tree=commit.work_tree, copy=commit.work_tree)])
    solver = commit.counterpart(task.solver)
    if solver is None or task.fault:
        [now] = measure_in_turn(session, [today], budget)
        return Row(now, Comparison({}, None if task.fault else f"not in {commit.name}"))
    from_commit = request._replace(setups=[ImportsFrom(work_tree=commit.work_tree, copy=commit.copy)])
    old, now = measure_in_turn(session, [(task._replace(solver=solver), from_commit), today], budget)
    is_new_variant = bool(task.solver.variant_of) and task.solver.name != solver.name  # it had no answer to lose
    now = now.judged(checked_against(now.result, old.result, commit.name, may_lack=is_new_variant))
    return Row(now) if now.result.failed else Row(now, _comparison(old, now, commit.name))


def _comparison(old: Measurement, now: Measurement, name: str) -> Comparison:
    """Compare each step that both have, and the whole day if both answer the same parts."""
    if now.whole is None or old.whole is None:
        return Comparison({}, f"it gives no answer in {name}" if now.whole else "it gives no answer now")
    changes = {}
    if old.together == now.together:
        changes = {step: change(old.timings[step], new) for step, new in now.timings.items() if step in old.timings}
    if old.answered_parts == now.answered_parts:
        changes["total"] = change(old.whole, now.whole)
    return Comparison(changes, None if changes else f"it solves different parts in {name}")


def _verdicts(comparison: Comparison) -> Iterator[str]:
    """Yield the change of the whole day, and of any step that the whole does not show."""
    if comparison.caveat:
        yield paint(one_line(comparison.caveat), "yellow")
    total = comparison.changes.get("total")
    if total:
        yield change_text(total)
    for step, each in comparison.changes.items():
        if step in STEPS and (total is None or each.verdict not in ("noise", total.verdict)):
            yield f"{STEPS[step]} {change_text(each)}"


def _total(rows: Sequence[Row], headings: Sequence[str]) -> list[str]:
    totals = [row.comparison.changes["total"] for row in rows if "total" in row.comparison.changes]
    if len(totals) < 2:
        return []
    before, now = sum(each.before for each in totals), sum(each.before * each.ratio for each in totals)
    overall = Change(before, max(now, 1) / max(before, 1), "faster" if now < before else "slower")
    label = count(len(totals), "day" if len({row.shown.puzzle for row in rows}) == len(rows) else "row")
    line = side_by_side(label, [duration(before), duration(now)], headings, overall.description)
    return [paint(line, "bold")]
