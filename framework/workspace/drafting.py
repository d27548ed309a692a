"""Write aoc.toml for `aoc init`, and add the tables that `aoc init --try` has found."""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..storage.reading import read_text
from ..storage.writing import replace
from .evidence import DEFAULT, Inputs
from .settings import is_unfinished
from .survey import Survey


def line(key: str, value: object) -> str:
    return f"{key} = {json.dumps(value, ensure_ascii=False)}"


def first_draft(found: Survey, inputs: Inputs | None) -> str:
    """Return the text of an aoc.toml for what the survey has found."""
    undated = any(table.guess.year == found.year for table in found.tables)
    year = found.year if undated or (inputs and "{year}" not in inputs.pattern) else None
    lines = ["# Where you keep your inputs. A missing one is fetched to there."]
    if inputs and inputs.pattern != DEFAULT:
        lines.append(line("inputs", inputs.pattern))
    else:
        lines.append(f'# inputs = "{DEFAULT}"')
    if year:
        lines += ["\n# The year of a pattern that has no {year}.", line("year", year)]
    lines.append('\n# Where your solutions are, such as "{year}/day{day}.py". An earlier pattern hides a later one.')
    if not any(table.calls or table.guess.year not in (None, year) for table in found.tables):
        return "\n".join([*lines, line("scripts", [table.guess.pattern for table in found.tables]), ""])
    for table in found.tables:
        lines += ["[[solvers]]", line("files", table.guess.pattern)]
        if table.guess.year not in (None, year):
            lines.append(line("year", table.guess.year))
        if is_unfinished(table.calls):
            lines.append("# For each ..., write what the function takes: text, lines, path or file (an open one).")
        lines += [*(line(key, call) for key, call in table.calls.items()), ""]
    return "\n".join(lines)


def add_table(workspace: Path, fields: Mapping[str, Any], found: Survey, ahead_of: str | None = None) -> None:
    """Add a table to aoc.toml, ahead of the table whose `files` is `ahead_of`, or else first of all.

    A table of the same files is replaced if its calls are unfinished or only the survey's guess, or if it says nothing
    that the new one does not. Every other line of the file stays.
    """
    import tomlkit

    path = workspace / "aoc.toml"
    document = tomlkit.parse(read_text(path, "aoc.toml") + "\n")
    tables = list(document.get("solvers", []))
    scripts = document.get("scripts", [])
    scripts = [scripts] if isinstance(scripts, str) else scripts
    if ahead_of in scripts or not scripts:  # `scripts` come after every table, so they must become tables
        tables += [{"files": pattern} for pattern in scripts]
        document.pop("scripts", None)
    patterns = [None if "day" in table else table["files"] for table in tables]
    place = patterns.index(ahead_of) if ahead_of and ahead_of in patterns else 0
    if ahead_of in patterns and ahead_of == fields["files"]:
        old = {key: value for key, value in tables[place].items() if key not in ("files", "year")}
        is_guess = is_unfinished(old) or any(old == table.calls for table in found.tables)
        if is_guess or all(fields.get(key) == value for key, value in old.items()):
            del tables[place]
    tables.insert(place, fields)
    document.pop("solvers", None)
    texts = [tomlkit.dumps(document), *(f"[[solvers]]\n{tomlkit.dumps(table)}" for table in tables)]
    replace(path, "\n\n".join(text.strip("\n") for text in texts if text.strip()) + "\n", path.stat().st_mode)
