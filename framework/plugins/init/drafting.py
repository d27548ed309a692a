"""Write aoc.toml for `aoc init`, and add to one that exists. What the user wrote there is never lost."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from ...errors import AocError
from ...files import read_text, replace
from ...workspace import settings_of, toml_line
from ..layout.patterns import matching_files
from ..layout.tables import DEFAULT_INPUTS, InputPlace, Table, checked_layout, layout_of, table_text
from ..scripts.kinds import is_unfinished
from .survey import FoundTable, Survey

INPUTS_COMMENT = "# Where you keep your inputs. A missing one is fetched to there."
UNSET_INPUTS = f'# inputs = "{DEFAULT_INPUTS.pattern}"'
SOLVERS_COMMENT = '# Where your solutions are, such as "{year}/day{day}.py". An earlier pattern hides a later one.'
UNFINISHED_COMMENT = "# For each ..., write what the function takes: text, lines, path or file (an open one)."
EMPTY_DRAFT = f"{INPUTS_COMMENT}\n{UNSET_INPUTS}\n\n{SOLVERS_COMMENT}\nscripts = []\n"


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
    if _are_plain_scripts(found.tables, year):
        return "\n".join([*lines, toml_line("scripts", [table.guess.pattern for table in found.tables]), ""])
    return "\n".join([*lines, *(_drafted_text(table, year) for table in found.tables)])


def _are_plain_scripts(tables: Sequence[FoundTable], year: int | None) -> bool:
    """Return whether the list `scripts` can say all that these tables do. `year` is the whole file's."""
    return all(fields_of(table, year).keys() == {"files"} for table in tables)


def fields_of(table: FoundTable, year: int | None) -> dict[str, Any]:
    """Return the lines of a table that the survey has found. `year` is the whole file's."""
    fields: dict[str, Any] = {"files": table.guess.pattern}
    if table.guess.year not in (None, year):
        fields["year"] = table.guess.year
    return fields | table.calls


def _drafted_text(table: FoundTable, year: int | None) -> str:
    lines = table_text(fields_of(table, year)).splitlines()
    if is_unfinished(table.calls):
        lines.insert(len(lines) - len(table.calls), UNFINISHED_COMMENT)
    return "\n".join(lines) + "\n"


class _File:
    """aoc.toml as text, cut into the lines before the first table and a block for each table."""

    def __init__(self, workspace: Path, change: str) -> None:
        """`change` holds the lines for the user to write, if they cannot be written here."""
        self._path, self._change = workspace / "aoc.toml", change.rstrip()
        text = read_text(self._path, "aoc.toml") + "\n"
        document = tomllib.loads(text)
        self.tables: list[dict[str, Any]] = document.get("solvers", [])
        self.head, *self.blocks = _split_at_tables(text)
        if len(self.blocks) != len(self.tables):
            advice = "Write each under a line [[solvers]], and run `aoc init` again. It wants to add:"
            raise AocError(f"aoc cannot add to the inline tables of aoc.toml. {advice}\n{self._change}")
        scripts = document.get("scripts", [])
        self.scripts: list[str] = [scripts] if isinstance(scripts, str) else scripts
        self._scripts_line = toml_line("scripts", scripts) + "\n"

    @property
    def has_drafted_scripts(self) -> bool:
        """Whether the line `scripts` is as `aoc init` writes it, so that no comment is lost with it."""
        return f"\n{self._scripts_line}" in f"\n{self.head}"

    def set_scripts(self, patterns: list[str]) -> None:
        """Rewrite the line `scripts`, unless the user has given it another form."""
        if self.has_drafted_scripts:
            line = toml_line("scripts", patterns) + "\n" if patterns else ""
            self.head = f"\n{self.head}".replace(f"\n{self._scripts_line}", f"\n{line}")

    def add_among_scripts(self, position: int, block: str, replaces: str | None = None) -> None:
        """Add a table at this position of `scripts`. As tables come first, the earlier scripts become tables too."""
        in_tables = [table["files"] for table in self.tables if table.keys().isdisjoint(("day", "name"))]
        earlier = [pattern for pattern in self.scripts[:position] if pattern not in in_tables]
        self.blocks += [*(table_text({"files": pattern}) for pattern in earlier), block]
        self.set_scripts([pattern for pattern in self.scripts if pattern not in (*earlier, replaces)])

    def save(self) -> None:
        """Write the file, or raise AocError if it would no longer be valid."""
        text = "\n\n".join(piece.strip("\n") for piece in (self.head, *self.blocks) if piece.strip()) + "\n"
        try:
            checked_layout(settings_of(tomllib.loads(text)))
        except (tomllib.TOMLDecodeError, AocError):
            raise AocError(f"aoc cannot change aoc.toml safely. Write this there yourself:\n{self._change}") from None
        line_end = "\r\n" if b"\r\n" in self._path.read_bytes() else "\n"
        replace(self._path, text.replace("\n", line_end), self._path.stat().st_mode)


def add_last(workspace: Path, tables: Sequence[FoundTable], solved: bool) -> None:
    """Add tables behind those of aoc.toml. `solved` says that they also fit days whose solver must stay."""
    year = layout_of(workspace).year
    text = "\n".join(_drafted_text(table, year) for table in tables)
    file = _File(workspace, text)
    if _are_plain_scripts(tables, year) and file.has_drafted_scripts:
        file.set_scripts([*file.scripts, *(table.guess.pattern for table in tables)])
    else:
        file.add_among_scripts(len(file.scripts) if solved else 0, text)
    file.save()


def add_table(
    workspace: Path, fields: Mapping[str, Any], drafted: Sequence[FoundTable] = (), ahead_of: str | None = None
) -> None:
    """Add a table to aoc.toml, ahead of the table or script pattern `ahead_of`, or else first of all.

    Only lines that `aoc init` may have written are removed: a table with the calls of one of `drafted`, and `scripts`.
    """
    file = _File(workspace, table_text(fields))
    patterns = [table["files"] if "day" not in table else "" for table in file.tables]
    if ahead_of and ahead_of in patterns:
        place = patterns.index(ahead_of)
        old = file.tables[place]
        calls = {key: value for key, value in old.items() if key not in ("files", "year", "inputs")}
        if ahead_of == fields["files"] and any(calls == table.calls for table in drafted):
            kept: dict[str, Any] = {key: old[key] for key in ("year", "inputs") if key in old}
            file.blocks[place] = _own_comments(file.blocks[place]) + table_text({**fields, **kept})
        else:
            file.blocks.insert(place, table_text(fields))
    elif ahead_of and ahead_of in file.scripts:
        file.add_among_scripts(file.scripts.index(ahead_of), table_text(fields), replaces=fields["files"])
    else:
        file.blocks.insert(0, table_text(fields))
    file.save()


def set_usual_inputs(workspace: Path, pattern: str) -> None:
    """Set the whole file's `inputs`."""
    line = toml_line("inputs", pattern)
    file = _File(workspace, f"{line}  # above the first [[solvers]]")
    if layout_of(workspace).usual_inputs:
        file.head = _with_new_value(file.head, "inputs", pattern)
    elif UNSET_INPUTS in file.head.splitlines():
        file.head = file.head.replace(UNSET_INPUTS, line, 1)
    else:
        file.head = f"{file.head.rstrip()}\n{line}\n"
    file.save()


def set_inputs_of_year(workspace: Path, table: Table, year: int, pattern: str) -> str:
    """Give `inputs` to a table's days of one year, and return the `files` of the table that now has that line.

    If the table runs other years too, a copy for this year alone goes ahead of it.
    """
    identities = [(each.files, each.year, each.day) for each in layout_of(workspace).tables]
    index = identities.index((table.files, table.year, table.day))  # an earlier change may have moved the table
    years = {found.puzzle.year for found in matching_files(workspace, table.files, table.year, day=table.day)}
    needs_copy = years != {year} or ("{year}" not in pattern and table.year != year)
    changes: dict[str, Any] = {"files": table.files}
    if needs_copy:
        changes = {"files": table.files.replace("{year}", str(year)), "year": year}
    changes["inputs"] = pattern
    file = _File(workspace, table_text(changes))
    if index >= len(file.tables):  # it is a pattern of `scripts`
        position = index - len(file.tables)
        file.add_among_scripts(position, table_text(changes), replaces=None if needs_copy else file.scripts[position])
    elif needs_copy:
        file.blocks.insert(index, table_text(file.tables[index] | changes))
    elif table.inputs:
        file.blocks[index] = _with_new_value(file.blocks[index], "inputs", pattern)
    else:
        file.blocks[index] = f"{file.blocks[index].rstrip()}\n{toml_line('inputs', pattern)}\n"
    file.save()
    return str(changes["files"])


def change_year(workspace: Path, old: int, new: int) -> None:
    """Change each line `year = old`."""
    file = _File(workspace, f"{toml_line('year', new)}  # in place of {old}")
    if layout_of(workspace).year == old:
        file.head = _with_new_value(file.head, "year", new)
    for index, table in enumerate(file.tables):
        if table.get("year") == old:
            file.blocks[index] = _with_new_value(file.blocks[index], "year", new)
    file.save()


def _with_new_value(block: str, key: str, value: object) -> str:
    """Return the block with a new value for the key. The old value stays on the line, as a comment."""
    assignment = rf"""(?m)^[ \t]*["']?{key}["']?[ \t]*=[ \t]*"""
    return re.sub(assignment, lambda _: f"{toml_line(key, value)}  # was ", block, count=1)


def _split_at_tables(text: str) -> list[str]:
    """Return the text before the first table, and then each table's, with the comments just above it."""
    above = rf"(?:(?!{re.escape(SOLVERS_COMMENT)})[ \t]*#.*\n)*"
    starts = [table.start() for table in re.finditer(rf"(?m)^{above}[ \t]*\[\[\s*solvers\s*\]\]", text)]
    return [text[start:end] for start, end in zip([0, *starts], [*starts, len(text)])]


def _own_comments(block: str) -> str:
    """Return the comments that the user wrote in a table, each on a line."""
    comments = re.findall(r"(?m)(?:^|\s)(#.*)", block)
    return "".join(f"{comment}\n" for comment in comments if comment != UNFINISHED_COMMENT)
