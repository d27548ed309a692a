"""Write the workflow commands with which GitHub Actions marks a line of a file."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...console import one_line
from ...model import Failure
from ...puzzle import Puzzle

MOST_DAYS_MARKED = 9  # GitHub shows 10 errors for a step, and the count takes one of them


def workflow_commands(failures: Sequence[Failure], workspace: Path | None) -> str:
    """Return a workflow command for each of the first days that fail, and then one that counts the days."""
    by_day: dict[Puzzle, list[Failure]] = {}
    for failure in sorted(dict.fromkeys(failures), key=lambda failure: (failure.puzzle, failure.title)):
        by_day.setdefault(failure.puzzle, []).append(failure)
    days = list(by_day)
    top = Path(os.environ.get("GITHUB_WORKSPACE") or workspace or ".").resolve()
    commands = [_mark(by_day[day], top) for day in days[:MOST_DAYS_MARKED]]
    if len(days) > 1:
        lines = [f"{len(days)} days fail."]
        if others := days[MOST_DAYS_MARKED:]:
            lines.append(f"These are only in the log: {', '.join(map(str, others))}.")
        commands.append(_error({"title": "aoc"}, lines))
    return "\n".join(commands)


def _mark(failures: list[Failure], top: Path) -> str:
    """Return the command for one day, at the place of its first failure. The path starts at the repository's `top`."""
    first = failures[0]
    fields = {}
    if first.file and first.file.is_relative_to(top):
        fields = {"file": first.file.relative_to(top).as_posix(), "line": str(first.line)}
    if len(failures) == 1:
        return _error({**fields, "title": first.title}, [first.message])
    lines = [f"{failure.title}: {failure.message}" for failure in failures]
    return _error({**fields, "title": str(first.puzzle)}, lines)


def _error(fields: dict[str, str], lines: list[str]) -> str:
    properties = ",".join(f"{key}={_escaped(value, '%:,')}" for key, value in fields.items())
    message = "%0A".join(_escaped(line, "%") for text in lines for line in text.split("\n"))
    return f"::error {properties}::{message}"


def _escaped(text: str, special: str) -> str:
    text = one_line(text).replace("##[", "## [")  # GitHub obeys that older form of command anywhere in a line
    return "".join(f"%{ord(char):02X}" if char in special else char for char in text)
