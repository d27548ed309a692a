"""Write aoc.toml for `aoc init`, and add the tables that `aoc init --try` has found."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ..errors import AocError
from ..files import read_text, replace
from ..workspace import is_unfinished, table_text, toml_line
from .survey import Inputs, Survey

DEFAULT_INPUTS = "inputs/{year}/{day}.txt"
SOLVERS_COMMENT = '# Where your solutions are, such as "{year}/day{day}.py". An earlier pattern hides a later one.'
UNFINISHED_COMMENT = "# For each ..., write what the function takes: text, lines, path or file (an open one)."


def first_draft(found: Survey, inputs: Inputs | None) -> str:
    """Return the text of an aoc.toml for what the survey has found."""
    solvers_need_year = any(table.guess.year == found.year for table in found.tables)
    inputs_need_year = inputs is not None and "{year}" not in inputs.pattern
    year = found.year if solvers_need_year or inputs_need_year else None
    lines = ["# Where you keep your inputs. A missing one is fetched to there."]
    if inputs and inputs.pattern != DEFAULT_INPUTS:
        lines.append(toml_line("inputs", inputs.pattern))
    else:
        lines.append(f'# inputs = "{DEFAULT_INPUTS}"')
    if year:
        lines += ["\n# The year of a pattern that has no {year}.", toml_line("year", year)]
    lines.append(f"\n{SOLVERS_COMMENT}")
    needs_tables = any(table.calls or table.guess.year not in (None, year) for table in found.tables)
    if not needs_tables:
        return "\n".join([*lines, toml_line("scripts", [table.guess.pattern for table in found.tables]), ""])
    for table in found.tables:
        lines += ["[[solvers]]", toml_line("files", table.guess.pattern)]
        if table.guess.year not in (None, year):
            lines.append(toml_line("year", table.guess.year))
        if is_unfinished(table.calls):
            lines.append(UNFINISHED_COMMENT)
        lines += [*(toml_line(key, call) for key, call in table.calls.items()), ""]
    return "\n".join(lines)


def add_table(workspace: Path, fields: Mapping[str, Any], found: Survey, ahead_of: str | None = None) -> None:
    """Add a table to aoc.toml, ahead of the table or script pattern `ahead_of`, or else first of all.

    Only lines that `aoc init` may have written are removed: a table with the survey's calls, and `scripts`.
    """
    path = workspace / "aoc.toml"
    text = read_text(path, "aoc.toml") + "\n"
    document = tomllib.loads(text)
    tables = document.get("solvers", [])
    head, *blocks = _split_at_tables(text)
    if len(blocks) != len(tables):
        raise AocError(f"aoc.toml has inline tables, which aoc cannot add to. Add this yourself:\n{table_text(fields)}")
    patterns = [table["files"] if "day" not in table else "" for table in tables]
    scripts = document.get("scripts", [])
    drafted_line = toml_line("scripts", scripts) + "\n"
    if isinstance(scripts, str):
        scripts = [scripts]
    if ahead_of and ahead_of in patterns:
        place = patterns.index(ahead_of)
        calls = {key: value for key, value in tables[place].items() if key not in ("files", "year")}
        is_drafted = any(calls == table.calls for table in found.tables)
        if is_drafted and ahead_of == fields["files"]:
            blocks[place] = _own_comments(blocks[place]) + table_text(fields)
        else:
            blocks.insert(place, table_text(fields))
    elif ahead_of in scripts:  # `scripts` come after every table, so the earlier ones need tables to keep their place
        earlier = [pattern for pattern in scripts[: scripts.index(ahead_of)] if pattern not in patterns]
        blocks += [*(table_text({"files": pattern}) for pattern in earlier), table_text(fields)]
        scripts = [pattern for pattern in scripts if pattern not in (*earlier, fields["files"])]
    else:
        blocks.insert(0, table_text(fields))
    if head.endswith(drafted_line) or drafted_line + "\n" in head:
        new_line = toml_line("scripts", scripts) + "\n" if scripts else ""
        head = head.replace(drafted_line, new_line)
    text = "\n\n".join(piece.strip("\n") for piece in (head, *blocks) if piece.strip()) + "\n"
    line_end = "\r\n" if b"\r\n" in path.read_bytes() else "\n"
    replace(path, text.replace("\n", line_end), path.stat().st_mode)


def _split_at_tables(text: str) -> list[str]:
    """Return the text before the first table, and then each table's, with the comments just above it."""
    above = rf"(?:(?!{re.escape(SOLVERS_COMMENT)})[ \t]*#.*\n)*"
    starts = [table.start() for table in re.finditer(rf"(?m)^{above}[ \t]*\[\[\s*solvers\s*\]\]", text)]
    return [text[start:end] for start, end in zip([0, *starts], [*starts, len(text)])]


def _own_comments(block: str) -> str:
    """Return the comments that the user wrote in a table, each on a line."""
    comments = re.findall(r"(?m)(?:^|\s)(#.*)", block)
    return "".join(f"{comment}\n" for comment in comments if comment != UNFINISHED_COMMENT)
