"""The report as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from ..console import say
from ..model import Part, Report, Result

PART_FIELDS = ("part", "status", "answer", "expected", "ns", "error", "note", "offer")


def result_fields(result: Result) -> dict[str, Any]:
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


def part_fields(part: Part) -> dict[str, Any]:
    return {field: getattr(part, field) for field in PART_FIELDS}


class JsonReport(Report):
    def close(self, results: Sequence[Result]) -> None:
        rows = [result_fields(r) | {"parse_ns": r.parse_ns, "parts": list(map(part_fields, r.parts))} for r in results]
        say(json.dumps({"results": rows}))
