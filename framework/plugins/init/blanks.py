"""Notice a day that is still as `aoc new` wrote it, and that hides the user's real solution."""

import re
from pathlib import Path

from ...files import stored
from ...model import Day
from ...puzzle import Puzzle
from ...solvers import days
from ...workspace import UNNAMED, shown
from ..layout.patterns import matching_files
from ..layout.tables import layout_of
from ..scripts.kinds import KINDS


def hiding_advice(solver: Day) -> str | None:
    """Return what to do if the solver is blank, and another file solves its puzzle."""
    if solver.name not in ("default", UNNAMED) or not is_blank(solver):
        return None
    root, puzzle = Path(solver.root), solver.puzzle
    blanks = [shown(path, root) for path in solver.paths]
    blank = " and ".join(blanks)
    for table in layout_of(root).tables:
        for file in matching_files(root, table.files, table.year, puzzle.year, table.day):
            if table.name == UNNAMED and file.puzzle == puzzle and file.name not in blanks:
                return f"The blank {blank} hides your solution {file.name}. Delete {blank}."

    from .unknown import unknown_solution

    if unknown := unknown_solution(root, {}, [puzzle]):
        return f"{unknown.advice} Delete the blank {blank} too, as it would hide your solution."
    return None


def written_solvers(own: dict[Puzzle, list[Day]]) -> dict[Puzzle, list[Day]]:
    """Return the workspace's solvers, without any blank day that hides a real solution."""
    written = {}
    for puzzle, solvers in own.items():
        if hiding_advice(solvers[0]):
            solvers = solvers[1:]
        if solvers:
            written[puzzle] = solvers
    return written


def is_blank(solver: Day) -> bool:
    """Return whether the solver's files are as `aoc new` wrote them, with nothing of the user's."""
    kinds = [kind for kind in [*KINDS, *days.aoc_kinds()] if kind.name == solver.kind]
    own_template = stored(Path(solver.root, "days", "template.py"))
    for path in solver.paths:
        templates = [own_template, *(kind.template(solver._replace(path=path)) for kind in kinds if kind.template)]
        text = stored(Path(path))
        if not any(_is_made_from(text, template) for template in templates if template):
            return False
    return bool(solver.paths)


def _is_made_from(text: str, template: str) -> bool:
    """Return whether the text is the template, with anything in place of $title, $year and $day."""
    pieces = re.split(r"\$(?:title|year|day)\b", template.strip())
    return re.fullmatch(".*".join(map(re.escape, pieces)), text.strip()) is not None
