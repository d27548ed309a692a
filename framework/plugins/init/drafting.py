"""Write aoc.toml for `aoc init`, and add to one that exists. What the user wrote there is never lost."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...console import safe, say
from ...errors import AocError
from ...files import read_text, replace
from ...workspace import UNNAMED, settings_of, toml_line
from ..layout.patterns import matching_files
from ..layout.tables import DEFAULT_INPUTS, InputPlace, Table, checked_layout, layout_of, table_of, table_text
from ..scripts.kinds import is_unfinished
from .survey import FoundTable, Survey

INPUTS_COMMENT = "# Where you keep your inputs. A missing one is fetched to there."
UNSET_INPUTS = f'# inputs = "{DEFAULT_INPUTS.pattern}"'
SOLVERS_COMMENT = '# Where your solutions are, such as "{year}/day{day}.py". An earlier pattern hides a later one.'
UNFINISHED_COMMENT = "# For each ..., write what the function takes: text, lines, path or file (an open one)."


def first_draft(found: Survey, inputs: InputPlace | None) -> str:
    """Return the text of an aoc.toml for what the survey has found."""
    solvers_need_year = any(table.guess.year == found.year for table in found.tables)
    inputs_need_year = inputs is not None and "{year}" not in inputs.pattern
    year = found.year if solvers_need_year or inputs_need_year else None
    lines = [INPUTS_COMMENT]
    if inputs and inputs.pattern != DEFAULT_INPUTS.pattern:
        lines.append(toml_line("inputs", inputs.pattern))
    else:
        lines.append(UNSET_INPUTS)
    if year:
        lines += ["\n# The year of a pattern that has no {year}.", toml_line("year", year)]
    lines.append(f"\n{SOLVERS_COMMENT}")
    tables = [_without_needless_year(_fields_of(table), year) for table in found.tables]
    if all(table.keys() == {"files"} for table in tables):
        return "\n".join([*lines, toml_line("scripts", [table["files"] for table in tables]), ""])
    return "\n".join([*lines, *map(_drafted_text, tables)])


def _fields_of(table: FoundTable) -> dict[str, Any]:
    return {"files": table.guess.pattern, "year": table.guess.year, **table.calls}


def _without_needless_year(fields: Mapping[str, Any], usual_year: int | None) -> dict[str, Any]:
    """Return the lines of a table, less a `year` that its pattern or the whole file gives."""
    needs_year = "day" in fields or ("{year}" not in fields["files"] and fields["year"] != usual_year)
    return {key: value for key, value in fields.items() if key != "year" or needs_year}


def _drafted_text(fields: Mapping[str, Any]) -> str:
    return table_text(fields) + (f"{UNFINISHED_COMMENT}\n" if is_unfinished(fields) else "")


class _File:
    """aoc.toml as text, cut into the lines before the first table and a block for each table."""

    def __init__(self, workspace: Path, change: Mapping[str, Any]) -> None:
        """`change` holds the lines that the messages name."""
        self._path = workspace / "aoc.toml"
        self._change = ", ".join(toml_line(key, value) for key, value in change.items())
        text = read_text(self._path, "aoc.toml") + "\n"
        document = tomllib.loads(text)
        self.tables: list[dict[str, Any]] = document.get("solvers", [])
        self.head, *self.blocks = _split_at_tables(text)
        if len(self.blocks) != len(self.tables):  # as they are inline tables
            raise self._refusal()
        self._scripts_line = toml_line("scripts", document.get("scripts", []))

    def turn_scripts_into_tables(self) -> None:
        """Give each pattern of `scripts` a table, so that a new table can go anywhere among them."""
        written = layout_of(self._path.parent).tables
        unnamed = [(each.files, each.year, each.day) for each in written[: len(self.tables)] if each.name == UNNAMED]
        for script in written[len(self.tables) :]:
            if (script.files, script.year, None) not in unnamed:
                self.tables.append({"files": script.files})
                self.blocks.append(table_text({"files": script.files}))
        # A line `scripts` that the user has written stays, with its comments. The tables outrank it.
        self.head = f"\n{self.head}".replace(f"\n{self._scripts_line}\n", "\n")

    def save(self) -> None:
        """Write the file and say so, or raise AocError if it would no longer be valid."""
        text = "\n\n".join(piece.strip("\n") for piece in (self.head, *self.blocks) if piece.strip()) + "\n"
        try:
            checked_layout(settings_of(tomllib.loads(text)))
        except (tomllib.TOMLDecodeError, AocError):
            raise self._refusal() from None
        line_end = "\r\n" if b"\r\n" in self._path.read_bytes() else "\n"
        replace(self._path, text.replace("\n", line_end), self._path.stat().st_mode)
        say(safe(f"Set in aoc.toml: {self._change}"))

    def _refusal(self) -> AocError:
        return AocError(f"aoc cannot change aoc.toml safely. Write this there yourself: {self._change}")


def add_last(workspace: Path, table: FoundTable) -> None:
    """Add a table behind those of aoc.toml, so that it hides none of them."""
    fields = _without_needless_year(_fields_of(table), layout_of(workspace).year)
    file = _File(workspace, fields)
    file.turn_scripts_into_tables()
    file.blocks.append(_drafted_text(fields))
    file.save()


def add_table(
    workspace: Path, fields: Mapping[str, Any], drafted: Sequence[FoundTable] = (), ahead_of: str | None = None
) -> None:
    """Add a table to aoc.toml, ahead of the table whose `files` is `ahead_of`, or else first of all.

    It replaces that table only if `aoc init` may have written it: with no calls, or with those of one of `drafted`.
    """
    fields = _without_needless_year(fields, layout_of(workspace).year)
    file = _File(workspace, fields)
    file.turn_scripts_into_tables()
    patterns = [table["files"] if "day" not in table else "" for table in file.tables]
    place = patterns.index(ahead_of) if ahead_of in patterns else 0
    block = table_text(fields)
    if ahead_of in patterns and ahead_of == fields["files"]:
        old = file.tables[place]
        calls = {key: value for key, value in old.items() if key not in ("files", "year", "inputs")}
        if not calls or any(calls == table.calls for table in drafted):
            kept: dict[str, Any] = {key: old[key] for key in ("year", "inputs") if key in old}
            block = _own_comments(file.blocks.pop(place)) + table_text({**fields, **kept})
    file.blocks.insert(place, block)
    file.save()


def set_usual_inputs(workspace: Path, pattern: str) -> None:
    """Set the whole file's `inputs`."""
    file = _File(workspace, {"inputs": pattern})
    file.head = _with_value(file.head, "inputs", pattern)
    file.save()


def set_inputs_of_year(workspace: Path, table: Table, year: int, pattern: str) -> None:
    """Give `inputs` to a table's days of one year. If it runs other years too, a copy for this year goes ahead."""
    years = {found.puzzle.year for found in matching_files(workspace, table.files, table.year, day=table.day)}
    needs_copy = years != {year} or ("{year}" not in pattern and table.year != year)
    changes: dict[str, Any] = {"files": table.files}
    if needs_copy:
        changes = {"files": table.files.replace("{year}", str(year)), "year": year}
    changes["inputs"] = pattern
    file = _File(workspace, changes)
    file.turn_scripts_into_tables()
    tables = [table_of(fields, "aoc.toml", layout_of(workspace).year) for fields in file.tables]
    identities = [(each.files, each.year, each.day) for each in tables]
    index = identities.index((table.files, table.year, table.day))  # an earlier change may have moved the table
    if needs_copy:
        file.blocks.insert(index, table_text(file.tables[index] | changes))
    else:
        file.blocks[index] = _with_value(file.blocks[index], "inputs", pattern)
    file.save()


def change_year(workspace: Path, old: int, new: int) -> None:
    """Change each line `year = old`."""
    file = _File(workspace, {"year": new})
    if layout_of(workspace).year == old:
        file.head = _with_value(file.head, "year", new)
    for index, table in enumerate(file.tables):
        if table.get("year") == old:
            file.blocks[index] = _with_value(file.blocks[index], "year", new)
    file.save()


def _with_value(block: str, key: str, value: object) -> str:
    """Return the block with this value for the key. An old value stays on the line, as a comment."""
    line, assignment = toml_line(key, value), rf"""(?m)^[ \t]*["']?{key}["']?[ \t]*=[ \t]*"""
    if re.search(assignment, block):
        return re.sub(assignment, lambda _: f"{line}  # was ", block, count=1)
    if key == "inputs" and UNSET_INPUTS in block.splitlines():
        return block.replace(UNSET_INPUTS, line, 1)
    return f"{block.rstrip()}\n{line}\n"


def _split_at_tables(text: str) -> list[str]:
    """Return the text before the first table, and then each table's, with the comments just above it."""
    above = rf"(?:(?!{re.escape(SOLVERS_COMMENT)})[ \t]*#.*\n)*"
    starts = [table.start() for table in re.finditer(rf"(?m)^{above}[ \t]*\[\[\s*solvers\s*\]\]", text)]
    return [text[start:end] for start, end in zip([0, *starts], [*starts, len(text)])]


def _own_comments(block: str) -> str:
    """Return the comments that the user wrote in a table, each on a line."""
    comments = re.findall(r"(?m)(?:^|\s)(#.*)", block)
    return "".join(f"{comment}\n" for comment in comments if comment != UNFINISHED_COMMENT)
