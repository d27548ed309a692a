"""Find the solvers that the tables of aoc.toml point to."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from ...errors import AocError
from ...files import check_keys
from ...model import WORKSPACE, Day, Kind
from ...plugin_manager import Plugins
from ...puzzle import Puzzle
from ...solvers.selection import same_solver
from ...workspace import UNNAMED, Keys
from ..layout.patterns import matching_files
from ..layout.tables import TABLE_KEYS, Table, layout_of
from .variants import variants_of, without_variants

ANSWERS_KEY: Keys = {"answers": ((str, list), "a pattern, or a list with one for each part")}  # for every kind
TYPE_NAMES = {str: "a string", int: "an integer", bool: "true or false", list: "a list", dict: "a table"}


def solvers_in_tables(workspace: Path, years: Sequence[int], plugins: Plugins) -> list[Day]:
    """Return the solvers of all the tables, and then their variants. An earlier one hides a later one of its name."""
    found: dict[tuple[str, Puzzle], Day] = {}
    claimed: dict[str, Puzzle] = {}
    only_year = years[0] if len(years) == 1 else None
    kinds = list(plugins.kinds.values())
    for table in layout_of(workspace).tables:
        try:
            kind = kind_of(table, kinds)
        except AocError:
            if plugins.unloaded_files:  # one of them may have its kind
                continue
            raise
        for solver in solvers_of(table, kind, workspace, only_year, claimed):
            earlier = found.setdefault((solver.name, solver.puzzle), solver)
            lacks_part_1 = earlier.files.keys() == {2}
            if lacks_part_1 and not solver.files and earlier.kind == solver.kind:  # day4.py is part 1 of day4b.py
                found[solver.name, solver.puzzle] = solver._replace(files={1: solver.path, **earlier.files})
    solvers = sorted(found.values(), key=lambda solver: solver.name != UNNAMED)
    taken = {os.path.normpath(workspace / name) for name in claimed}
    return solvers + [each for each in variants_of(solvers, taken) if (each.name, each.puzzle) not in found]


def kind_of(table: Table, kinds: Sequence[Kind]) -> Kind:
    """Return the kind that claims a table, by the table's keys or else by its suffix, or raise AocError."""
    _check_answers(table.kind_keys.get("answers", []), table.where)
    table = table._replace(kind_keys={key: value for key, value in table.kind_keys.items() if key != "answers"})
    suffix = os.path.splitext(table.files)[1]
    by_suffix = [kind for kind in kinds if suffix in kind.suffixes]
    by_keys = [kind for kind in [*by_suffix, *kinds] if kind.keys.keys() & table.kind_keys.keys()]
    claimants = by_keys or by_suffix
    if not claimants and not table.kind_keys:
        raise AocError(f'{table.where}: aoc cannot run {suffix} files by itself. Add a line such as command = "...".')
    fitting = [kind for kind in claimants if kind.keys.keys() >= table.kind_keys.keys()]
    # If no kind fits, check_keys raises. Its message lists the keys of the likeliest kind, or else of every kind.
    allowed = TABLE_KEYS | ANSWERS_KEY
    for kind in fitting[:1] or by_keys[:1] or kinds:
        for key, key_type in kind.keys.items():
            allowed[key] = (key_type,), TYPE_NAMES.get(key_type, key_type.__name__)
    check_keys(dict(table.kind_keys), allowed, table.where)
    return fitting[0]


def _check_answers(answers: object, where: str) -> None:
    patterns = [pattern for pattern in answers if pattern != ""] if isinstance(answers, list) else [answers]
    if isinstance(answers, list) and len(answers) > 2:
        raise AocError(f"{where}: answers has more than two patterns. Give one for each part.")
    for pattern in patterns:
        if not isinstance(pattern, str) or re.findall(r"\{(?!part\})\w+\}", pattern) != ["{answer}"]:
            raise AocError(f"{where}: answers needs {{answer}} once in {pattern!r}, and no other field but {{part}}.")


def solvers_of(table: Table, kind: Kind, workspace: Path, only: int | None, claimed: dict[str, Puzzle]) -> list[Day]:
    """Return a table's solvers, of the year `only` or of all, and add their files to those that are `claimed`.

    A file that an earlier table has for another puzzle is passed over: day12.py is not also part 2 of day 1.
    """
    files: dict[Puzzle, dict[int, list[str]]] = {}
    matches = list(matching_files(workspace, table.files, table.year, only, table.day))
    if "*" in table.files.rpartition("/")[2]:  # it takes in the variants too
        matches = without_variants(matches)
    for found in matches:
        if table.day is None and claimed.setdefault(found.name, found.puzzle) != found.puzzle:
            continue
        files.setdefault(found.puzzle, {}).setdefault(found.part_number, []).append(found.name)
    solvers = []
    for puzzle, by_part in files.items():
        paths = {part: os.path.normpath(workspace / names[0]) for part, names in sorted(by_part.items())}
        solver = make_solver(table, kind, workspace, puzzle, paths)
        if twins := next((names for names in by_part.values() if len(names) > 1), None):
            solver = solver._replace(fault=same_solver(twins[0], twins[1], puzzle))
        solvers.append(solver)
    return solvers


def make_solver(table: Table, kind: Kind, workspace: Path, puzzle: Puzzle, paths: dict[int, str]) -> Day:
    """Return a table's solver with these files, which need not exist. `paths` is by part, where 0 means both."""
    solver = Day(*puzzle, "", table.name, WORKSPACE, kind.name, next(iter(paths.values())), str(workspace))
    keys = {"files": table.files, "day": table.day, "python": table.python, **table.kind_keys}
    if table.name != UNNAMED:
        keys["name"] = table.name
    given = {key: value for key, value in keys.items() if value is not None}
    return solver._replace(files={} if 0 in paths else paths, settings=given)
