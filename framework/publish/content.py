"""What a site is made from: the Python files under days/, and the examples that are the user's own."""

import ast
import io
import tokenize
from pathlib import Path
from typing import NamedTuple

from ..errors import AocError
from ..inputs import examples
from ..model import WORKSPACE, Day, Task
from ..puzzle import YEARS, Puzzle
from ..solvers.kinds.day import scan
from ..solvers.selection import Choice, by_puzzle, choose
from ..workspace.layout import folders, shown
from .leaks import is_on_page


class Solver(NamedTuple):
    day: Day
    file: str
    source: str
    title: str
    write_up: str


class Entry(NamedTuple):
    """One puzzle's page."""

    puzzle: Puzzle
    solvers: list[Solver]
    examples: list[Task]
    examples_file: str
    withheld: int  # examples that are puzzle text
    picture: str | None  # the module that draws it


def sources(root: Path) -> dict[str, bytes]:
    paths = [path for folder in folders(root / "days") for path in sorted(folder.glob("[!.]*.py"))]
    try:
        return {shown(path, root): path.read_bytes() for path in paths}
    except OSError as error:
        raise AocError(f"Cannot read {error.filename}: {error.strerror}.") from None


def source_text(name: str, data: bytes) -> str:
    """As Python would read the file."""
    try:
        encoding, _ = tokenize.detect_encoding(io.BytesIO(data).readline)
        return io.TextIOWrapper(io.BytesIO(data), encoding).read()
    except (SyntaxError, UnicodeDecodeError):
        raise AocError(f"{name} is not plain text: save it as UTF-8.") from None


def entries(root: Path, texts: dict[str, str]) -> list[Entry]:
    found = by_puzzle(scan(str(root), WORKSPACE, YEARS))
    return [_entry(choose(days, Choice(every=True)), root, texts) for days in found.values()]


def _entry(days: list[Day], root: Path, texts: dict[str, str]) -> Entry:
    puzzle, every = days[0].puzzle, examples.load(days[0])
    own = [each.input for each in every if not (each.from_page or is_on_page(each.input.text, puzzle))]
    picture = f"days/y{puzzle.year}/pictures/day{puzzle.day:02}"
    return Entry(
        puzzle,
        [_solver(day, file := shown(day.path, root), texts[file]) for day in days],
        [task for task in examples.share_parts(days[0], own, puzzle.parts) if not examples.is_blank(task)],
        shown(examples.path_of(days[0]) or "", root),
        sum(bool(each.input.text) for each in every if each.input not in own),
        picture.replace("/", ".") if f"{picture}.py" in texts else None,
    )


def _solver(day: Day, file: str, source: str) -> Solver:
    try:
        docstring = ast.get_docstring(ast.parse(source)) or ""
    except (SyntaxError, ValueError):  # the page reports it when the day is run
        docstring = ""
    title, _, write_up = docstring.partition("\n")
    return Solver(day, file, source, title.strip(), write_up.strip())
