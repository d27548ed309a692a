"""The report as JSON."""

import json
from collections.abc import Sequence
from typing import Any

from ..console import say
from ..model import Part, Report, Result

PART_FIELDS = ("part", "status", "answer", "expected", "ns", "error", "note", "offer")


def result_fields(result: Result) -> dict[str, Any]:
    given = result.input
    fields = {
        "year": result.year,
        "day": result.day,
        "title": result.title,
        "solver": result.solver.name,
        "origin": result.solver.origin,
        "input": {"kind": given.kind, "name": given.name},
        "note": given.note,
    }
    if result.chose_python:
        fields["python"] = result.python
    return fields


def part_fields(part: Part) -> dict[str, Any]:
    return {field: getattr(part, field) for field in PART_FIELDS}


class JsonReport(Report):
    def close(self, results: Sequence[Result]) -> None:
        rows = []
        for result in results:
            parts = [part_fields(part) for part in result.parts]
            rows.append(result_fields(result) | {"parse_ns": result.parse_ns, "parts": parts})
        say(json.dumps({"results": rows}))
