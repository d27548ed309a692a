"""What a run of many days comes to."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..model import Part, Result
from ..puzzle import Puzzle


class Totals(NamedTuple):
    days: int
    statuses: dict[str, int]
    ns: int
    slowest: list[tuple[Puzzle, int]]
    failed: list[Puzzle]


def _status(part: Part) -> str:
    return "only offered" if part.is_only_offered else part.status


def totals(results: Sequence[Result]) -> Totals:
    times: Counter[Puzzle] = Counter()
    for result in results:
        times[result.puzzle] += result.total_ns
    statuses = Counter(_status(part) for result in results for part in result.parts)
    failed = sorted({result.puzzle for result in results if result.failed})
    return Totals(len(times), dict(statuses.most_common()), times.total(), (+times).most_common(3), failed)
