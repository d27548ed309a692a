"""What a README says of each day: its title, its stars and its solvers."""

import ast
import json
import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ..account.cache import Cache
from ..judge.outcome import title_in
from ..model import WORKSPACE, Day
from ..puzzle import Puzzle, year_of
from ..remote.puzzle_page import cached_page
from ..solvers.kinds.day import came_with_checkout
from ..solvers.selection import Choice, Found, choose
from ..storage.reading import stored
from ..workspace.answers import Recorded

LONGEST_TITLE = 80  # a longer first line of a docstring is prose


class Learnt(NamedTuple):
    """What came from the site. The section keeps it in comments, so that it comes out the same with no account."""

    titles: dict[Puzzle, str]
    stars: dict[Puzzle, int]

    @classmethod
    def from_comments(cls, lines: Iterable[str]) -> "Learnt":
        learnt = cls({}, {})
        for found in filter(None, (re.fullmatch(r"<!-- site ([0-9]{4}): (.*) -->\s*", line) for line in lines)):
            with suppress(ValueError, TypeError):  # a damaged one is only forgotten
                for day, stars, title in json.loads(found[2]):
                    puzzle = Puzzle(int(found[1]), int(day))
                    learnt.stars[puzzle] = max(min(int(stars), 2), learnt.stars.get(puzzle, 0))
                    learnt.titles[puzzle] = str(title) or learnt.titles.get(puzzle, "")
        return learnt

    def comments(self, year: int) -> list[str]:
        days = [(p.day, self.stars.get(p, 0), self.titles.get(p, "")) for p in year_of(year)]
        known = json.dumps([day for day in days if any(day[1:])], separators=(",", ":"))
        inert = re.sub(r"[<>]|-(?=-)", lambda found: f"\\u{ord(found[0]):04x}", known)
        return [f"<!-- site {year}: {inert} -->"] * (known != "[]")


class Entry(NamedTuple):
    puzzle: Puzzle
    title: str
    stars: int
    solvers: list[Day]


def own_solvers(found: Found) -> Found:
    own = ([day for day in days if day.origin == WORKSPACE and not came_with_checkout(day)] for days in found.values())
    return {days[0].puzzle: choose(days, Choice(every=True)) for days in own if days}


def entries(year: int, solvers: Found, recorded: Recorded, owner: str | None, learnt: Learnt) -> list[Entry]:
    """The days that have a solver or a star. What the account's cache knows of them is added to `learnt`."""
    days = []
    for puzzle in year_of(year):
        learnt.stars[puzzle] = max(learnt.stars.get(puzzle, 0), Cache(owner, puzzle).stars() if owner else 0)
        stars = max([learnt.stars[puzzle], *map(len, recorded.get(puzzle, {}).values())])
        if stars or puzzle in solvers:
            if not learnt.titles.get(puzzle) and (page := cached_page(owner, puzzle)):
                learnt.titles[puzzle] = page.title
            own = solvers.get(puzzle, [])
            days.append(Entry(puzzle, learnt.titles.get(puzzle) or _docstring_title(own), stars, own))
    if [day.stars for day in days] == [len(puzzle.parts) for puzzle in year_of(year)]:
        days[-1] = days[-1]._replace(stars=2)  # the last star has no answer, and comes with all the others
    return days


def _docstring_title(solvers: list[Day]) -> str:
    for path in (path for solver in solvers for path in solver.paths if path.endswith(".py")):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
            docstring = ast.get_docstring(ast.parse(stored(Path(path)))) or ""
            if 0 < len(title := title_in(docstring.partition("\n")[0].strip())) <= LONGEST_TITLE:
                return title
    return ""
