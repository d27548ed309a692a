"""Tell a change from noise."""

from typing import Literal, NamedTuple

from .baseline import Record
from .sampling import Timing

FLOOR_NS = 50_000  # a first call in a new process faults pages in, which costs up to about this much
LEAST_CHANGE = 1.10


class Change(NamedTuple):
    before: int
    ratio: float
    verdict: Literal["slower", "faster", "noise"]


class Comparison(NamedTuple):
    changes: dict[str, Change]
    caveat: str | None  # why a change here says nothing about the code

    @property
    def regressed(self) -> bool:
        return not self.caveat and any(change.verdict == "slower" for change in self.changes.values())


def compare(new: Record, baseline: list[Record]) -> Comparison:
    same = [old for old in baseline if old.measures(new)]
    if not same:
        return Comparison({}, "not in the baseline")
    old = next((old for old in same if old.digest == new.digest), same[-1])
    caveats = ["the input differs from the baseline's"] if old.digest != new.digest else []
    if (old.machine, old.python) != (new.machine, new.python):
        caveats.append(f"the machine differs: the baseline is from {old.machine}, {old.python}")
    changes = {step: _change(old.timings[step], now) for step, now in new.timings.items() if step in old.timings}
    return Comparison(changes, "; ".join(caveats) or None)


def _change(old: Timing, new: Timing) -> Change:
    ratio = new.median / max(old.median, 1)
    return Change(old.median, ratio, "slower" if _above(new, old) else "faster" if _above(old, new) else "noise")


def _above(slow: Timing, fast: Timing) -> bool:
    """A busy machine moves the median but seldom the minimum, so both must move, and the quartiles must part."""
    pairs = ((slow.median, fast.median), (slow.min, fast.min))
    return slow.low > fast.high and all(a > b * LEAST_CHANGE and a - b > FLOOR_NS for a, b in pairs)
