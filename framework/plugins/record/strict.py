"""What keeps a run from passing only with `--strict`."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from ...console import note
from ...model import WORKSPACE, Request, Result, Shortfall
from ...session import Session
from ...workspace import ANSWERS, shown
from ..layout.places import input_path
from .answers_file import recorded_parts


def check_strictly(session: Session, request: Request, results: Sequence[Result]) -> list[Shortfall]:
    """Print and return the answers that nothing confirms, and the recorded days that have no solver."""
    shortfalls = list(_unproven(results, session.workspace, request.example))
    if request.puzzles is not None and not (request.solver or request.example):
        solved = {result.puzzle for result in results if result.solver.origin == WORKSPACE}
        for puzzle, parts in sorted(recorded_parts(session).items()):
            is_selected = (not request.puzzles or puzzle in request.puzzles) and request.part in (None, *parts)
            if is_selected and puzzle not in solved:
                shortfalls.append(
                    Shortfall(puzzle, f"{ANSWERS} has answers for this day, but you have no solver for it")
                )
    for shortfall in shortfalls:
        note(f"Fails --strict: {shortfall.subject}: {shortfall.why}.")
    return shortfalls


def _unproven(results: Iterable[Result], workspace: Path | None, examples_wanted: bool) -> Iterator[Shortfall]:
    for result in results:
        given = result.input
        if given.kind == "example" and not examples_wanted:
            path = input_path(workspace, result.puzzle) if workspace else None
            where = f" from {shown(path, workspace)}" if path else ""
            yield Shortfall(result.puzzle, f"its input is missing{where}", result)
            continue
        for part in result.parts:
            if part.status == "unverified":
                yield Shortfall(result.puzzle, "no answer is known or recorded for this input", result, part)
            elif part.is_only_offered:
                yield Shortfall(result.puzzle, "its output does not say which value is the answer", result, part)
            elif part.status == "unsolved" and result.solver.variant_of:  # it may be for one part, or be no solver
                continue
            elif part.status == "unsolved" and part.part in {*given.expected, *given.recorded}:
                yield Shortfall(result.puzzle, "its answer is known, but the solver gave none", result, part)
