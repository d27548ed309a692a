"""The setup and the event that pass between this feature's two halves."""

from __future__ import annotations

from ....worker.messages import Message, Setup

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class ProfileSetup(Setup):
    profiler: str  # "samples", "calls" or "memory"


class Profiled(Message):
    report: dict[str, Any]  # of cProfile or of tracemalloc
