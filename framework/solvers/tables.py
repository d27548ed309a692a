"""The solvers that the [[solvers]] tables of aoc.toml point to. A kind claims each table."""

import os
from collections.abc import Sequence
from pathlib import Path

from ..errors import AocError
from ..files import check_keys
from ..hookspecs import hookimpl
from ..model import WORKSPACE, Day, Kind
from ..puzzle import Puzzle
from ..workspace import TABLE_KEYS, UNNAMED, Table, settings

TYPE_NAMES = {str: "a string", int: "an integer", bool: "true or false", list: "a list", dict: "a table"}


@hookimpl
def aoc_days(workspace: Path | None, years: Sequence[int], kinds: Sequence[Kind]) -> list[Day]:
    found: dict[tuple[str, Puzzle], Day] = {}
    if workspace is None:
        return []
    claimed: dict[str, Puzzle] = {}
    only = years[0] if len(years) == 1 else None
    for table in settings(workspace).tables:
        for solver in solvers_of(table, kind_of(table, kinds), workspace, only, claimed):
            earlier = found.setdefault((solver.name, solver.puzzle), solver)  # which hides a later one
            if earlier.files.keys() == {2} and not solver.files and earlier.kind == solver.kind:  # day4b.py and day4.py
                found[solver.name, solver.puzzle] = solver._replace(files={1: solver.path, **earlier.files})
    return sorted(found.values(), key=lambda solver: solver.name != UNNAMED)


def kind_of(table: Table, kinds: Sequence[Kind]) -> Kind:
    suffix = os.path.splitext(table.files)[1]
    by_suffix = [kind for kind in kinds if suffix in kind.suffixes]
    claimants = [kind for kind in [*by_suffix, *kinds] if kind.keys.keys() & table.rest.keys()] or by_suffix
    if not claimants and not table.rest:
        raise AocError(f'{table.where}: no kind of solver runs {suffix} files. Add a line such as command = "...".')
    kind = next((kind for kind in claimants if kind.keys.keys() >= table.rest.keys()), None)
    # With no claimant that takes them all, the message lists the keys of the likeliest, or of every kind.
    asked = [kind] if kind else [kind for kind in claimants[:1] if kind.keys.keys() & table.rest.keys()] or kinds
    keys = {key: ((sort,), TYPE_NAMES.get(sort, sort.__name__)) for each in asked for key, sort in each.keys.items()}
    check_keys(dict(table.rest), TABLE_KEYS | keys, table.where)
    assert kind
    return kind


def solvers_of(table: Table, kind: Kind, workspace: Path, only: int | None, claimed: dict[str, Puzzle]) -> list[Day]:
    """Return a table's solvers, of the year `only` or of all, and add their files to those that are `claimed`.

    A file that an earlier table has for another puzzle is passed over: day12.py is not also part 2 of day 1.
    """
    from ..patterns import PARTS, matches

    files: dict[Puzzle, dict[int, list[str]]] = {}
    for found in matches(workspace, table.files, table.year, only, table.day):
        if table.day is None and claimed.setdefault(found.name, found.puzzle) != found.puzzle:
            continue
        files.setdefault(found.puzzle, {}).setdefault(PARTS.get(found.part.lower(), 0), []).append(found.name)
    solvers = []
    for puzzle, by_part in files.items():
        paths = {part: os.path.normpath(workspace / names[0]) for part, names in sorted(by_part.items())}
        twins = next((names for names in by_part.values() if len(names) > 1), None)
        solver = blank(table, kind, workspace, puzzle, paths)
        solvers.append(solver._replace(fault=same_solver(twins[0], twins[1], puzzle) if twins else None))
    return solvers


def blank(table: Table, kind: Kind, workspace: Path, puzzle: Puzzle, paths: dict[int, str]) -> Day:
    """`paths` is by part, with a file for both under 0."""
    solver = Day(*puzzle, "", table.name, WORKSPACE, kind.name, next(iter(paths.values())), str(workspace))
    keys = {"files": table.files, "day": table.day, "answers": table.answers, **table.rest}
    if table.name != UNNAMED:
        keys["name"] = table.name
    given = {key: value for key, value in keys.items() if value is not None}
    return solver._replace(files={} if 0 in paths else paths, settings=given)


def same_solver(one: str, other: str, puzzle: Puzzle) -> str:
    return f"{one} and {other} are the same solver of {puzzle}: rename one."
