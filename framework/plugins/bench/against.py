"""`aoc bench --against COMMIT`: measure a commit's days and today's in turn, and show the change in each."""

from collections.abc import Container, Iterator, Sequence

from ...console import count, duration, one_line, paint, say
from ...errors import UsageError
from ...judge.verdicts import cross_check
from ...model import Input, Request, Result, Task
from ...puzzle import Puzzle
from ...session import Session
from .baseline import Change, Comparison, change
from .commit import Commit, checked_out
from .sampling import Contender, Measurement, measure_in_turn
from .summary import STEPS
from .tables import LABEL_WIDTH, STYLES, Row, details, for_log, remarks
from .worker import ImportsFrom

COLUMN_WIDTH = 10


def compare_with_commit(
    session: Session, tasks: Sequence[Task], request: Request, name: str, budget: float, show: bool
) -> list[Row]:
    """Return a row for each task. If `show`, also print each as soon as it is measured, and then the total."""
    rows = []
    with checked_out(name, session) as commit:
        lost = _lost_days(session.own_solvers(), request, commit)
        _require_something_to_compare([*tasks, *lost], commit)
        if show:
            heading = f"{one_line(name)[:COLUMN_WIDTH]:>{COLUMN_WIDTH}}{'now':>{COLUMN_WIDTH}}  change"
            say(paint(" " * LABEL_WIDTH + heading, "dim"))
        for task in sorted([*tasks, *lost], key=lambda task: task.solver.puzzle):
            row = _measure(session, task, request, commit, budget)
            if row.comparison and row.comparison.regressed:  # a real regression shows twice
                row = _measure(session, task, request, commit, budget)
            rows.append(row)
            if show:
                say(_line(for_log(row)))
    if show:
        ending = _total(rows) + details(for_log(row).measured.result for row in rows)
        if ending:
            say("\n".join(ending))
    return rows


def _require_something_to_compare(tasks: Sequence[Task], commit: Commit) -> None:
    """Raise if the commit has a solver for none of the tasks. Exit status 0 would claim that no day got slower."""
    own = [task.solver for task in tasks if task.solver.origin == "workspace"]
    if any(commit.counterpart(solver) for solver in own):
        return
    if not own:
        raise UsageError("Nothing was compared: --against needs a solver of your own, with an input or an example.")
    if commit.subfolder and not commit.solvers:
        raise UsageError(
            f"Nothing was compared: {commit.name} has no days in the folder {commit.subfolder}/. "
            "If you have renamed that folder, choose a commit after the rename, or give the folder its old name again."
        )
    raise UsageError(
        f"Nothing was compared: {commit.name} has none of the days that you selected. "
        "Choose a commit that has them, or leave --against out to measure them as they are now."
    )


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
    today = Contender(task, request._replace(setups=[ImportsFrom(work_tree=commit.work_tree, copy=commit.work_tree)]))
    solver = commit.counterpart(task.solver) if task.solver.origin == "workspace" else None
    if solver is None or task.fault:
        [now] = measure_in_turn(session, [today], budget)
        return Row(now, Comparison({}, f"not in {commit.name}"), None)
    then = Contender(
        task._replace(solver=solver),
        request._replace(setups=[ImportsFrom(work_tree=commit.work_tree, copy=commit.copy)]),
    )
    old, now = measure_in_turn(session, [then, today], budget)
    result = _with_changed_answers(now.result, old.result, commit.name)
    if result.failed:
        return Row(now._replace(result=result, timings={}), None, None)
    return Row(now, _comparison(old, now, commit.name), None)


def _with_changed_answers(result: Result, old: Result, name: str) -> Result:
    """Return today's result, with each part marked wrong whose answer differs from the commit's."""
    is_new_variant = result.solver.variant_of and result.solver.name != old.solver.name
    parts = []
    for part, before in zip(result.parts, old.parts):
        if part.answer is None:
            differs = not is_new_variant  # a variant that the commit lacks had no answer to lose
        else:
            unverified = part._replace(status="unverified")  # `cross_check` compares no other parts
            differs = cross_check(result._replace(parts=(unverified,)), [old]).failed
        if before.answer is not None and differs and part.status in ("correct", "unverified", "unsolved"):
            part = part._replace(status="wrong", note=f"the answer has changed: {name} gave {before.answer}")
        parts.append(part)
    return result._replace(parts=tuple(parts))


def _comparison(old: Measurement, now: Measurement, name: str) -> Comparison:
    """Compare each step that both have, and the whole day if both answer the same parts."""
    if now.whole is None:
        return Comparison({}, f"it gives no answer now: see `aoc run {now.result.puzzle.args}`")
    if old.whole is None:
        return Comparison({}, f"it gives no answer in {name}{_reason(old)}")
    changes = {}
    if old.together == now.together:
        changes = {step: change(old.timings[step], new) for step, new in now.timings.items() if step in old.timings}
    if old.answered_parts == now.answered_parts:
        changes["total"] = change(old.whole, now.whole)
    return Comparison(changes, None if changes else f"it solves different parts in {name}")


def _reason(old: Measurement) -> str:
    status = next((part.status for part in old.result.parts if part.status != "unsolved"), None)
    return f" ({status})" if status else ""


def _line(row: Row) -> str:
    result, comparison = row.measured.result, row.comparison or Comparison({}, None)
    total = comparison.changes.get("total")
    before = duration(total.before) if total else "-"
    now = duration(row.measured.whole.median) if row.measured.whole and not result.failed else "-"
    verdicts = [paint("failed", "red")] if result.failed else list(_verdicts(comparison))
    line = f"{result.puzzle!s:<{LABEL_WIDTH}}{before:>{COLUMN_WIDTH}}{now:>{COLUMN_WIDTH}}  {', '.join(verdicts)}"
    return line + remarks(result)


def _verdicts(comparison: Comparison) -> Iterator[str]:
    """Yield the change of the whole day, and of any step that the whole does not show."""
    if comparison.caveat:
        yield paint(one_line(comparison.caveat), "yellow")
    total = comparison.changes.get("total")
    if total:
        yield _change_text(total)
    for step, each in comparison.changes.items():
        if step in STEPS and (total is None or each.verdict not in ("noise", total.verdict)):
            yield f"{STEPS[step]} {_change_text(each)}"


def _change_text(each: Change) -> str:
    return paint(each.description, STYLES[each.verdict])


def _total(rows: Sequence[Row]) -> list[str]:
    totals = [row.comparison.changes["total"] for row in rows if row.comparison and "total" in row.comparison.changes]
    if len(totals) < 2:
        return []
    before, now = sum(each.before for each in totals), sum(each.before * each.ratio for each in totals)
    noun = "day" if len({row.measured.result.puzzle for row in rows}) == len(rows) else "row"
    label = count(len(totals), noun)
    line = f"{label:<{LABEL_WIDTH}}{duration(before):>{COLUMN_WIDTH}}{duration(now):>{COLUMN_WIDTH}}"
    overall = Change(before, max(now, 1) / max(before, 1), "faster" if now < before else "slower")
    return [paint(f"{line}  {overall.description}", "bold")]
