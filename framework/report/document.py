"""The report as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from ..model import Report, Result
from .terminal import say


def heading(result: Result) -> dict[str, Any]:
    given = result.input
    return {
        "year": result.year,
        "day": result.day,
        "title": result.title,
        "solver": result.solver.name,
        "origin": result.solver.origin,
        "input": {"kind": given.kind, "name": given.name},
        "note": given.note,
    }


class JsonReport(Report):
    def close(self, results: Sequence[Result]) -> None:
        rows = [heading(r) | {"parse_ns": r.parse_ns, "parts": [part._asdict() for part in r.parts]} for r in results]
        say(json.dumps({"results": rows}))
