"""How long the slow solvers last took, so that a run of many days can start them first."""

from collections.abc import Iterable
from contextlib import suppress

from ...errors import AocError
from ...execute.jobs import timeout_of
from ...execute.runner import TaskRun
from ...files import read_json, replace_json, state_dir
from ...model import Day, Request, Result

VERSION = 1
SLOW = 0.1  # seconds, below which the order makes no difference


def set_priorities(runs: Iterable[TaskRun]) -> None:
    known = _read()
    for run in runs:
        run.priority = max(known.get(_key(run.task.solver), 0), SLOW)


def remember(results: Iterable[Result], request: Request) -> None:
    """Store the time of each whole day that ran on a personal input."""
    known, changed = _read(), {}
    for result in results:
        if result.input.personal and len(result.parts) == len(result.puzzle.parts):
            timeouts = sum(part.status == "timeout" for part in result.parts)
            seconds = result.total_ns / 1e9 + timeouts * (timeout_of(request) or 0)
            if seconds > SLOW or known.get(_key(result.solver), 0) > SLOW:
                changed[_key(result.solver)] = round(seconds, 2)
    if changed:
        with suppress(AocError):  # it is only a hint
            replace_json(state_dir() / "times.json", {"version": VERSION, "seconds": known | changed})


def _key(solver: Day) -> str:
    return f"{solver.year}/{solver.day} {solver.path or solver.name}"


def _read() -> dict[str, float]:
    match read_json(state_dir() / "times.json"):
        case {"version": version, "seconds": dict(known)} if version == VERSION:
            return {key: value for key, value in known.items() if isinstance(value, int | float)}
    return {}
