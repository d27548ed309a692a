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

from ...files import stored
from ...model import Day
from ...puzzle import Puzzle, days_in, title_in, year_of
from ...workspace import shown
from ..aocd.player import Player
from ..bench.baseline import Record
from ..bench.summary import Summary, TableRow, footnote, markdown_link, markdown_table, markdown_text, summarize

LONGEST_TITLE = 80  # a longer first line of a docstring is prose
CHART_PATH = "benchmarks/chart-{}.svg"
# An image is not told the theme of the page that shows it, so each colour is one that reads on white and on black.
INK, BAR = "#768390", "#2f81f7"
WIDTH, HEIGHT = 720, 220
LEFT, RIGHT, TOP, BOTTOM = 56, 716, 34, 196  # the edges of the plot area
UNITS = ("ns", "µs", "ms", "s")


class SiteFacts(NamedTuple):
    """Titles and stars from the site. The section stores them in comments, so it can be rebuilt with no account."""

    titles: dict[Puzzle, str]
    stars: dict[Puzzle, int]

    @classmethod
    def from_comments(cls, lines: Iterable[str]) -> "SiteFacts":
        facts = cls({}, {})
        for line in lines:
            found = re.fullmatch(r"<!-- site ([0-9]{4}): (.*) -->\s*", line)
            if not found:
                continue
            with suppress(ValueError, TypeError):  # a damaged comment is ignored
                for day, stars, title in json.loads(found[2]):
                    puzzle = Puzzle(int(found[1]), int(day))
                    facts.stars[puzzle] = max(min(int(stars), 2), facts.stars.get(puzzle, 0))
                    facts.titles[puzzle] = str(title) or facts.titles.get(puzzle, "")
        return facts

    def comments(self, year: int) -> list[str]:
        """Return the comment that stores the year's facts, or no line if nothing is known."""
        days = [(puzzle.day, self.stars.get(puzzle, 0), self.titles.get(puzzle, "")) for puzzle in year_of(year)]
        known = [(day, stars, title) for day, stars, title in days if stars or title]
        if not known:
            return []
        text = json.dumps(known, separators=(",", ":"))
        escaped = re.sub(r"[<>]|-(?=-)", lambda found: f"\\u{ord(found[0]):04x}", text)  # these could end the comment
        return [f"<!-- site {year}: {escaped} -->"]


class Entry(NamedTuple):
    puzzle: Puzzle
    title: str
    stars: int
    solvers: list[Day]


class Section(NamedTuple):
    lines: list[str]
    charts: dict[str, str]  # by their path in the workspace


def entries(
    year: int,
    solvers: Mapping[Puzzle, list[Day]],
    recorded: Mapping[Puzzle, set[int]],
    player: Player,
    facts: SiteFacts,
) -> list[Entry]:
    """Return the days that have a solver or a star. Add what the account's cache knows of them to `facts`."""
    days = []
    for puzzle in year_of(year):
        facts.stars[puzzle] = max(facts.stars.get(puzzle, 0), player.stars(puzzle))
        stars = max(facts.stars[puzzle], len(recorded.get(puzzle, ())))
        if stars or puzzle in solvers:
            if not facts.titles.get(puzzle) and (page := player.page(puzzle)):
                facts.titles[puzzle] = page.title
            own = solvers.get(puzzle, [])
            days.append(Entry(puzzle, facts.titles.get(puzzle) or _docstring_title(own), stars, own))
    if [day.stars for day in days] == [len(puzzle.parts) for puzzle in year_of(year)]:
        days[-1] = days[-1]._replace(stars=2)  # the last star has no answer, and comes with all the others
    return days


def _docstring_title(solvers: list[Day]) -> str:
    for path in (path for solver in solvers for path in solver.paths if path.endswith(".py")):
        with suppress(SyntaxError, ValueError, RecursionError, MemoryError), warnings.catch_warnings(action="ignore"):
            docstring = ast.get_docstring(ast.parse(stored(Path(path)))) or ""
            title = title_in(docstring.partition("\n")[0].strip())
            if 0 < len(title) <= LONGEST_TITLE:
                return title
    return ""


def render(years: Mapping[int, list[Entry]], facts: SiteFacts, timings: str | None, records: list[Record]) -> Section:
    lines = ["<!-- `aoc readme` writes this section, and reads its comments. -->"]
    if timings:
        lines.append(f"<!-- timings: {timings} -->")
    lines += [comment for year in sorted(years) for comment in facts.comments(year)]
    charts, every_row = {}, []
    for year, entries in sorted(years.items(), reverse=True):
        rows_by_day = {entry.puzzle.day: _rows(entry, records) for entry in entries}
        lines += ["", f"## {year}: {sum(entry.stars for entry in entries)} of {2 * days_in(year)} stars", ""]
        if bars := {day: rows[0].summary for day, rows in rows_by_day.items() if rows[0].summary}:
            charts[CHART_PATH.format(year)] = _chart(year, bars)
            lines += [f"![The time of each day of {year}]({CHART_PATH.format(year)})", ""]
        table = [row for rows in rows_by_day.values() for row in rows]
        lines += markdown_table(table)
        every_row += table
    return Section([*lines, *footnote(every_row), ""], charts)


def timings_in(lines: Iterable[str]) -> str | None:
    """Return the name of the baseline that a section was made from."""
    for line in lines:
        if found := re.fullmatch(r"<!-- timings: (\S+) -->\s*", line):
            return found[1]
    return None


def charts_in(lines: Iterable[str]) -> set[str]:
    """Return the paths of the charts that a section shows."""
    return set(re.findall(rf"(?m)^!\[.*\]\(({CHART_PATH.format('[0-9]{4}')})\)", "\n".join(lines)))


def _rows(entry: Entry, records: list[Record]) -> list[TableRow]:
    """Return a row for each solver. Only the first row names the day, and counts toward the total."""
    cells = {
        "Day": f"[{entry.puzzle.day}]({entry.puzzle.url})",
        "Title": markdown_text(entry.title),
        "Stars": "★" * entry.stars,
    }
    if not entry.solvers:
        return [TableRow(cells | {"Solver": ""}, None)]
    first, *others = entry.solvers
    rows = [TableRow(cells | {"Solver": _links(first, named=False)}, summarize(records, first))]
    for solver in others:
        summary = summarize(records, solver)
        if solver.variant_of and summary is None:  # nothing shows that this file is a solver
            continue
        links = _links(solver, named=solver.name not in Path(solver.path).stem)
        rows.append(TableRow(dict.fromkeys(cells, "") | {"Solver": links}, summary, in_total=False))
    return rows


def _links(solver: Day, named: bool) -> str:
    """Return links to the solver's files. A file outside the workspace gets no link, since its path is private."""
    root = Path(solver.root)
    links = ", ".join(
        markdown_link(path.name, shown(path, root)) if path.is_relative_to(root) else markdown_text(path.name)
        for path in map(Path, solver.paths)
    )
    return f"{markdown_text(solver.name)}: {links}" if named else links


def _chart(year: int, days: Mapping[int, Summary]) -> str:
    """Return an SVG bar chart of the days' times, on a logarithmic scale."""
    powers = [math.log10(max(summary.total, 10)) for summary in days.values()]
    low = max(math.ceil(min(powers) - 1.1), 0)  # low enough for the shortest bar to be seen
    high = math.floor(max(powers)) + 1
    slot = (RIGHT - LEFT) / days_in(year)  # the width that each day has

    def y_of(power: float) -> float:
        return round(BOTTOM - (power - low) / (high - low) * (BOTTOM - TOP), 1)

    heading = f"{year}: the time of each day, on a logarithmic scale"
    if any(summary.caveats for summary in days.values()):
        heading += ". A hollow bar is not the whole day on its real input"
    shapes = [f"<title>{heading}</title>", f'<text x="{LEFT}" y="16">{heading}</text>']
    for tick in range(low, high + 1):
        shapes.append(f'<path d="M{LEFT} {y_of(tick)}H{RIGHT}" stroke="{INK}" stroke-opacity="0.35"/>')
        shapes.append(f'<text x="{LEFT - 8}" y="{y_of(tick)}" dy="4" text-anchor="end">{_axis_label(tick)}</text>')
    for day in range(1, days_in(year) + 1):
        shapes.append(f'<text x="{LEFT + (day - 0.5) * slot:.1f}" y="{BOTTOM + 17}" text-anchor="middle">{day}</text>')
    for (day, summary), power in zip(days.items(), powers):
        paint = f'fill="none" stroke="{BAR}" stroke-width="1.5"' if summary.caveats else f'fill="{BAR}"'
        size = f'width="{0.64 * slot:.1f}" height="{BOTTOM - y_of(power):.1f}"'
        shapes.append(f'<rect x="{LEFT + (day - 0.82) * slot:.1f}" y="{y_of(power)}" {size} rx="2" {paint}/>')
    frame = f'width="{WIDTH}" height="{HEIGHT}" viewBox="0 0 {WIDTH} {HEIGHT}"'
    style = f'font-family="system-ui, sans-serif" font-size="12" fill="{INK}"'
    return "\n".join([f'<svg xmlns="http://www.w3.org/2000/svg" role="img" {frame} {style}>', *shapes, "</svg>", ""])


def _axis_label(power: int) -> str:
    """Return the label for 10**power nanoseconds."""
    unit = min(power // 3, 3)
    return f"{10 ** (power - 3 * unit)} {UNITS[unit]}"
