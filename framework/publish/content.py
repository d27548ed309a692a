"""What a site is made from: the Python files under days/, their helpers, and the examples that are the user's own."""

from pathlib import Path
from typing import NamedTuple

from ..errors import UsageError
from ..inputs import examples
from ..judge.outcome import title_in
from ..model import Day, Task
from ..puzzle import Puzzle
from ..solvers.selection import Choice, Found, choose
from ..workspace.layout import folders, shown
from .leaks import is_on_page
from .needs import Files
from .source import Source


class Solver(NamedTuple):
    day: Day
    sources: list[Source]  # its own file, and then its helpers

    @property
    def title(self) -> str:
        return title_in(self.sources[0].docstring.partition("\n")[0].strip())

    @property
    def write_up(self) -> str:
        return self.sources[0].docstring.partition("\n")[2].strip()


class Entry(NamedTuple):
    """One puzzle's page."""

    puzzle: Puzzle
    solvers: list[Solver]
    examples: list[Task]
    examples_file: str
    withheld: int  # examples that are puzzle text
    picture: list[Source]  # the file that draws it and then its helpers, or nothing

    @property
    def sources(self) -> list[Source]:
        """Every file that the page can run."""
        used = [*(source for solver in self.solvers for source in solver.sources), *self.picture]
        return list({source.file: source for source in used}.values())


def gather(root: Path, found: Found, origin: str) -> tuple[list[Entry], Files]:
    files = Files(root)
    # A walk does not follow links, but a year's folder may be one.
    for top in (root / "days", *(root / "days").glob("y20[0-9][0-9]")):
        for path in (path for folder in folders(top) for path in sorted(folder.glob("[!.]*.py"))):
            files.add(shown(path, root))
    modules = ([day for day in days if day.origin == origin and day.module] for days in found.values())
    return [_entry(choose(days, Choice(every=True)), files) for days in modules if days], files


def _entry(days: list[Day], files: Files) -> Entry:
    for fault in filter(None, (day.fault for day in days)):
        raise UsageError(fault)
    puzzle, every, root = days[0].puzzle, examples.load(days[0]), files.root
    own = [each.input for each in every if not (each.from_page or is_on_page(each.input.text, puzzle))]
    pictures = (f"days/y{puzzle.year}/pictures/day{number}.py" for number in (f"{puzzle.day:02}", puzzle.day))
    picture = next((file for file in pictures if (root / file).is_file()), None)
    return Entry(
        puzzle,
        [Solver(day, files.with_helpers(shown(day.path, root))) for day in days],
        [task for task in examples.share_parts(days[0], own, puzzle.parts) if not examples.is_blank(task)],
        shown(examples.path_of(days[0]) or "", root),
        sum(bool(each.input.text) for each in every if each.input not in own),
        files.with_helpers(picture) if picture else [],
    )
