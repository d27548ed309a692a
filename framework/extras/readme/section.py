"""The text of the README's section: each day's title, stars and solvers, and the charts."""

import ast
import json
import math
import re
import warnings
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from ... import Day, Player, Puzzle
from ...files import stored
from ...puzzle import days_in, title_in, year_of
from ...workspace import shown
from ..bench.baseline import Record
from ..bench.summary import Line, Summary, footnote, markdown_link, markdown_table, markdown_text, summarize

LONGEST_TITLE = 80  # a longer first line of a docstring is prose
CHART = "benchmarks/chart-{}.svg"
# An image is not told the theme of the page that shows it, so each colour is one that reads on white and on black.
INK, BAR = "#768390", "#2f81f7"
WIDTH, HEIGHT = 720, 220
LEFT, RIGHT, TOP, BOTTOM = 56, 716, 34, 196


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


def entries(
    year: int, solvers: Mapping[Puzzle, list[Day]], recorded: Mapping[Puzzle, set[int]], player: Player, learnt: Learnt
) -> list[Entry]:
    """The days that have a solver or a star. What the account's cache knows of them is added to `learnt`."""
    days = []
    for puzzle in year_of(year):
        learnt.stars[puzzle] = max(learnt.stars.get(puzzle, 0), player.stars(puzzle))
        stars = max(learnt.stars[puzzle], len(recorded.get(puzzle, ())))
        if stars or puzzle in solvers:
            if not learnt.titles.get(puzzle) and (page := player.page(puzzle)):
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


class Section(NamedTuple):
    lines: list[str]
    charts: dict[str, str]  # by their path in the workspace


def timings_in(lines: Iterable[str]) -> str | None:
    """The baseline that a section was made from."""
    return next((found[1] for line in lines if (found := re.fullmatch(r"<!-- timings: (\S+) -->\s*", line))), None)


def charts_in(lines: Iterable[str]) -> set[str]:
    return set(re.findall(rf"(?m)^!\[.*\]\(({CHART.format('[0-9]{4}')})\)", "\n".join(lines)))


def section(years: Mapping[int, list[Entry]], learnt: Learnt, timings: str | None, records: list[Record]) -> Section:
    lines = ["<!-- `aoc readme` writes this section, and reads its comments. -->"]
    lines += [f"<!-- timings: {timings} -->"] * bool(timings)
    lines += [comment for year in sorted(years) for comment in learnt.comments(year)]
    charts, summaries = {}, []
    for year, entries in sorted(years.items(), reverse=True):
        rows = {entry.puzzle.day: _rows(entry, records) for entry in entries}
        lines += ["", f"## {year}: {sum(entry.stars for entry in entries)} of {2 * days_in(year)} stars", ""]
        if bars := {day: own[0].summary for day, own in rows.items() if own[0].summary}:
            charts[CHART.format(year)] = chart(year, bars)
            lines += [f"![The time of each day of {year}]({CHART.format(year)})", ""]
        lines += markdown_table(every := [row for own in rows.values() for row in own], compact=True)
        summaries += [row.summary for row in every if row.summary]
    if summaries:
        machines, pythons = (m for s in summaries for m in s.machines), (p for s in summaries for p in s.pythons)
        lines += ["", footnote(machines, pythons)]
    return Section([*lines, ""], charts)


def _rows(entry: Entry, records: list[Record]) -> list[Line]:
    """One for each solver. The first is the day's."""
    cells = {
        "Day": f"[{entry.puzzle.day}]({entry.puzzle.url})",
        "Title": markdown_text(entry.title),
        "Stars": "★" * entry.stars,
    }
    return [
        Line(
            (dict.fromkeys(cells, "") if index else cells)
            | {"Solver": _links(solver, named=index > 0 and solver.name not in Path(solver.path).stem)},
            summarize(records, solver),
            counts=index == 0,
        )
        for index, solver in enumerate(entry.solvers)
    ] or [Line(cells | {"Solver": ""}, None)]


def _links(solver: Day, named: bool) -> str:
    """A file beyond the workspace has no address in the repository, and its path is private."""
    root = Path(solver.root)
    links = ", ".join(
        markdown_link(path.name, shown(path, root)) if path.is_relative_to(root) else markdown_text(path.name)
        for path in map(Path, solver.paths)
    )
    return f"{markdown_text(solver.name)}: {links}" if named else links


def chart(year: int, days: Mapping[int, Summary]) -> str:
    powers = [math.log10(max(summary.total, 10)) for summary in days.values()]
    low, high = math.ceil(min(powers) - 1.1), math.floor(max(powers)) + 1  # so that the least bar can be seen
    low, slot = max(low, 0), (RIGHT - LEFT) / days_in(year)

    def level(power: float) -> float:
        return round(BOTTOM - (power - low) / (high - low) * (BOTTOM - TOP), 1)

    heading = f"{year}: the time of each day, on a logarithmic scale"
    if any(summary.caveats for summary in days.values()):
        heading += ". A hollow bar is not the whole day on its real input"
    shapes = [f"<title>{heading}</title>", f'<text x="{LEFT}" y="16">{heading}</text>']
    for line in range(low, high + 1):
        shapes.append(f'<path d="M{LEFT} {level(line)}H{RIGHT}" stroke="{INK}" stroke-opacity="0.35"/>')
        shapes.append(f'<text x="{LEFT - 8}" y="{level(line)}" dy="4" text-anchor="end">{_tick(line)}</text>')
    for day in range(1, days_in(year) + 1):
        shapes.append(f'<text x="{LEFT + (day - 0.5) * slot:.1f}" y="{BOTTOM + 17}" text-anchor="middle">{day}</text>')
    for (day, summary), power in zip(days.items(), powers):
        paint = f'fill="none" stroke="{BAR}" stroke-width="1.5"' if summary.caveats else f'fill="{BAR}"'
        size = f'width="{0.64 * slot:.1f}" height="{BOTTOM - level(power):.1f}"'
        shapes.append(f'<rect x="{LEFT + (day - 0.82) * slot:.1f}" y="{level(power)}" {size} rx="2" {paint}/>')
    frame = f'width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
    style = f'font-family="system-ui, sans-serif" font-size="12" fill="{INK}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {frame} {style}>', *shapes, "</svg>", ""])


def _tick(power: int) -> str:
    """Ten to this power, in nanoseconds."""
    unit = min(power // 3, 3)
    return f"{10 ** (power - 3 * unit)} {('ns', 'µs', 'ms', 's')[unit]}"
