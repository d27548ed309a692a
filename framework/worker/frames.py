"""Shorten a deep stack. This may run while the solver is halfway through an import, so it imports nothing."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from typing import TypeVar

    T = TypeVar("T")

DEEP = 12  # frames, beyond which only the two ends of a stack are shown
FIRST_FRAMES, LAST_FRAMES = 3, 4


def abridged(frames: Sequence[T]) -> list[T]:
    """Return the frames to show: all of a short stack, and the two ends of a deep one."""
    if len(frames) <= DEEP:
        return list(frames)
    return [*frames[:FIRST_FRAMES], *frames[-LAST_FRAMES:]]


def with_gap(texts: list[str], depth: int, is_exact: bool = True) -> list[str]:
    """Return the texts of `abridged` frames, with a line in place of any that were left out."""
    if len(texts) == depth:
        return texts
    gap = f"  [{'' if is_exact else 'over '}{depth} calls deep, of which these are the innermost]\n"
    return [*texts[:FIRST_FRAMES], gap, *texts[FIRST_FRAMES:]]
