"""How long the slow solvers last took, so that a run of many days can start them first."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from ..errors import AocError
from ..files import read_json, replace_json, state_dir
from ..model import Day
from .attempt import Attempt, Options
from .schedule import Schedule

VERSION = 1
SLOW = 0.1  # seconds, below which the order makes no difference


@contextmanager
def slowest_first(schedule: Schedule, options: Options) -> Iterator[list[Attempt]]:
    """The order to start in. Afterwards it notes the times that have changed by half or more."""
    known = _read()
    parallel = options.jobs > 1
    yield sorted(schedule.attempts, key=lambda attempt: -known.get(_key(attempt.task.solver), 0) * parallel)
    changed = {}
    for result in schedule.results:
        late = sum(part.status == "timeout" for part in result.parts)
        taken, key = result.total_ns / 1e9 + late * (options.timeout or 0), _key(result.solver)
        whole = len(result.parts) == len(result.puzzle.parts) and result.input.personal
        if whole and not 1 / 1.5 < max(taken, SLOW) / max(known.get(key, 0), SLOW) < 1.5:
            changed[key] = round(taken, 2)
    if changed:
        with suppress(AocError):  # it is only a hint
            replace_json(state_dir() / "times.json", {"version": VERSION, "seconds": _read() | changed})


def _key(solver: Day) -> str:
    return f"{solver.year}/{solver.day} {solver.path or solver.name}"


def _read() -> dict[str, float]:
    match read_json(state_dir() / "times.json"):
        case {"version": version, "seconds": dict(known)} if version == VERSION:
            return {key: value for key, value in known.items() if isinstance(value, int | float)}
    return {}
