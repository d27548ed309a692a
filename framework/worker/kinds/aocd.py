"""Call a solver that was written for aocd's runner."""

from __future__ import annotations

import os

from .. import current
from .function import load

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..steps import Steps


def run(steps: Steps) -> None:
    job = steps.job
    os.chdir(os.path.dirname(current.input_file(0)))  # that runner promises a working folder that holds input.txt
    solver = load(steps)
    answers, ns = steps.meter(lambda: solver(year=job["year"], day=job["day"], data=job["text"]))
    steps.both([None if isinstance(a, str) and a in ("", "None") else a for a in answers or ()], ns)
