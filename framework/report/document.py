"""The report as JSON."""

import json
from typing import Any

from ..model import Result
from ..plugins.hookspecs import hookimpl
from .terminal import say


def heading(result: Result) -> dict[str, Any]:
    return {
        "year": result.year,
        "day": result.day,
        "title": result.title,
        "solver": result.solver.name,
        "origin": result.solver.origin,
        "input": {"kind": result.input.kind, "name": result.input.name},
    }


class JsonReport:
    def __init__(self) -> None:
        self._results: list[dict[str, Any]] = []

    @hookimpl
    def aoc_result(self, result: Result) -> None:
        parts = [part._asdict() for part in result.parts]
        self._results.append({**heading(result), "parse_ns": result.parse_ns, "parts": parts})

    def close(self) -> None:
        say(json.dumps({"results": self._results}))
