"""What keeps a run from passing, with `--strict` and without."""

from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from ..model import FAILED, Part, Result
from ..puzzle import Puzzle
from ..workspace import ANSWERS, input_path, shown


class Shortfall(NamedTuple):
    puzzle: Puzzle
    why: str
    result: Result | None = None
    part: Part | None = None

    @property
    def subject(self) -> str:
        return f"{self.puzzle}, part {self.part.part}" if self.part else str(self.puzzle)


def failures(results: Iterable[Result]) -> list[Shortfall]:
    return [
        Shortfall(result.puzzle, part.status, result, part)
        for result in results
        for part in result.parts
        if part.status in FAILED
    ]


def unproven(results: Iterable[Result], workspace: Path | None, examples_wanted: bool) -> Iterator[Shortfall]:
    """Yield the shortfalls that count only with `--strict`."""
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


def abandoned(recorded: Mapping[Puzzle, set[int]], puzzles: Iterable[Puzzle], part: int | None) -> Iterator[Shortfall]:
    """Yield a shortfall for each puzzle that has a record. The caller passes the puzzles that have no solver."""
    for puzzle in puzzles:
        if puzzle in recorded and (part is None or part in recorded[puzzle]):
            yield Shortfall(puzzle, f"{ANSWERS} has answers for this day, but you have no solver for it")
