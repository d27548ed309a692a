"""Start a new day: choose where its files go, and write them."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from ...console import note, one_line, safe
from ...errors import AocError, UsageError
from ...files import create, read_text
from ...inputs.examples import Examples
from ...model import WORKSPACE, Day, Kind, Solvers
from ...puzzle import Puzzle
from ...session import Session
from ...workspace import UNNAMED, shown
from ..aocd.accounts import is_logged_in
from ..aocd.player import Player, player_of
from ..gitignore.copies import hide_inputs_folder, keep_copy, make_input_folder
from ..init.unknown import unknown_solution
from ..layout.patterns import Match, is_padded, match_pattern, spellings
from ..layout.tables import Table, layout_of
from ..page_examples.page_file import PageExamples
from ..scripts.tables import kind_of, make_solver

PART_SPELLINGS = (("1", "2"), ("01", "02"), ("a", "b"), ("one", "two"))
BLANK_EXAMPLES = """\
# Write an example's input between the two ''' marks. Then remove the # before part1, and give its answer.
# For a second example, add a second [[example]].
[[example]]
input = '''
'''
# part1 = 0
# part2 = 0

# The site asks that the puzzle's text is not published. This line keeps the example out of `aoc site`,
# but not out of git. Remove the line if you made the example up.
source = "page"
"""


class Written(NamedTuple):
    verb: str  # "Created", "Kept" or "Updated"
    path: Path

    def __str__(self) -> str:
        return safe(f"{self.verb + ':':<8} {shown(self.path, Path.cwd())}")


def fetch_new_day(session: Session, puzzle: Puzzle, wait: bool = False) -> Path | None:
    """Fetch a new day's input and page, and return the input's file.

    Return None if the user is not logged in. A failure is noted, and gives None too.
    """
    root = session.workspace or Path.cwd()
    own_template(root)  # a bad template, table or --user should show before any countdown
    found = session.solvers([puzzle.year])
    if advice := unknown_solution(root, found, [puzzle], assumes_year=False):
        raise UsageError(f"No day was started. {advice}\nTo start afresh instead, move that file away.")
    if advice := unknown_solution(root, found, [puzzle]):
        note(f"{advice} If it is for another year, ignore this.")
    player = player_of(session, lenient=True)
    try:
        path = player.fetch_to_start(puzzle, wait)
        if not session.user and (given := player.input(puzzle)):
            keep_copy(root, puzzle, given.text)
    except AocError as error:
        note(f"{error}\nYou can still start on the day, but its files will lack the puzzle's title and example.")
        note(f"To get your input later, run `aoc fetch {puzzle.args}`.")
        return None
    return path


def write_new_day(session: Session, puzzle: Puzzle, use_page: bool = True) -> list[Written]:
    """Write the files of a new day, and keep any that exist. The cached page gives the title and the examples."""
    root = session.workspace or Path.cwd()
    player = player_of(session) if use_page else Player(None)
    page = player.page(puzzle) if use_page else None
    title = page.title if page else None
    solver = new_solver(root, puzzle, title, session.solvers(), session.plugins.kinds)
    written = write_files(solver, session.plugins.kinds[solver.kind], title)
    session.workspace = root  # which this may have made one
    if not is_logged_in():
        make_input_folder(root, puzzle)
    if page and (path := session.examples(solver).page_path):
        given, existed = player.input(puzzle), path.exists()
        if PageExamples(solver).add(page, given.text if given else ""):
            written.append(Written("Updated" if existed else "Created", path))
    return written


def new_solver(root: Path, puzzle: Puzzle, title: str | None, found: Solvers, kinds: Mapping[str, Kind]) -> Day:
    """Return the workspace's solver of this puzzle, or else a new solver that is laid out as the others are."""
    solvers = [day for days in found.values() for day in days]
    own = [day for day in solvers if day.origin == WORKSPACE and day.name in ("default", UNNAMED)]
    if existing := next((day for day in own if day.puzzle == puzzle), None):
        return existing
    usual = [day for day in own if "day" not in day.settings]  # a table for one day is no model for another
    model = max(usual, key=lambda day: (day.year == puzzle.year, day.puzzle), default=None)
    table = _table_for(root, puzzle, model)
    if table is None:
        module = f"days.y{puzzle.year}.day{puzzle.day:02}"
        return Day(*puzzle, module, path=f"{root.joinpath(*module.split('.'))}.py", root=str(root))
    like = model and match_pattern(table.files, Path(os.path.relpath(model.path, root)).as_posix(), table.year)
    paths = _paths(root, table, puzzle, title or "puzzle", like)
    return make_solver(table, kind_of(table, list(kinds.values())), root, puzzle, paths)


def _table_for(root: Path, puzzle: Puzzle, model: Day | None) -> Table | None:
    """Return the table that places a new day, which is the model's if possible. None means a module in days/."""
    layouts = [table for table in layout_of(root).tables if table.name == UNNAMED and table.day is None]
    tables = [table for table in layouts if "{year}" in table.files or table.year == puzzle.year]
    if not tables:
        return None
    if model is None:
        return tables[0]
    if not model.settings.get("files"):
        return None
    # The model's table may be for another year alone. The last table is then the most general.
    return next((table for table in tables if table.files == model.settings["files"]), tables[-1])


def _paths(root: Path, table: Table, puzzle: Puzzle, title: str, like: Match | None) -> dict[int, str]:
    """Return a new day's paths by part, where 0 means both. Titles and parts are spelt as in the file `like`."""
    padded, bare = spellings(table.files, puzzle)
    name = padded if is_padded(root, [table.files], table.year, puzzle.year) else bare
    for index in range(name.count("*")):
        name = name.replace("*", _slug(title, like.wildcards[index] if like else "a_b"), 1)
    if "{part}" not in name:
        return {0: os.path.normpath(root / name)}
    words = _part_words(like.part if like else "1")
    return {part: os.path.normpath(root / name.replace("{part}", word)) for part, word in zip(puzzle.parts, words)}


def _part_words(model: str) -> list[str]:
    """Return the words for parts 1 and 2 in the style of the model, such as A and B for B."""
    words = next(pair for pair in PART_SPELLINGS if model.lower() in pair)
    if model.isupper():
        return [word.upper() for word in words]
    return [word.title() if model.istitle() else word for word in words]


def _slug(title: str, model: str) -> str:
    """Return the title for a file name, joined and capitalised as the model is."""
    words = re.findall(r"[A-Za-z0-9]+", title.replace("'", ""))
    if model.islower():
        words = [word.lower() for word in words]
    default_separator = "" if re.search("[a-z][A-Z]", model) else "_"
    separator = next((char for char in model if char in " _-"), default_separator)
    return separator.join(words).lstrip("0123456789_- ") or "puzzle"


def write_files(solver: Day, kind: Kind, title: str | None) -> list[Written]:
    """Write the solver's files, its blank examples and any .gitignore for the inputs. No file is overwritten."""
    root = Path(solver.root)
    texts = {}
    for path in solver.paths:
        template = own_template(root) if path.endswith(".py") else None
        if not template and kind.template:
            template = kind.template(solver._replace(path=path))
        texts[Path(path)] = day_text(template or "", solver.puzzle, title)
    if examples := Examples(solver).path:
        texts[examples] = BLANK_EXAMPLES
    written = [Written("Created" if create(path, text) else "Kept", path) for path, text in texts.items()]
    if ignore_file := hide_inputs_folder(root, solver.puzzle):
        written.append(Written("Created", ignore_file))
    return written


def own_template(workspace: Path) -> str | None:
    path = workspace / "days" / "template.py"
    return read_text(path, "days/template.py") + "\n" if path.is_file() else None


def day_text(template: str, puzzle: Puzzle, title: str | None) -> str:
    """Return the template with $title, $year and $day filled in."""
    # The title goes into a string of the user's code, and must not be able to end it.
    quoted = re.sub(r"""[\\"]|'(?=')|^'|'$""", r"\\\g<0>", one_line(title or f"Day {puzzle.day}"))
    values = {"title": quoted, "year": str(puzzle.year), "day": str(puzzle.day)}
    return re.sub(r"\$(title|year|day)\b", lambda found: values[found[1]], template)
