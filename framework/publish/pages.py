"""Render the pages. Jinja escapes all text; only Pygments' and Markdown's own output goes in as HTML."""

import math
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ..bench.baseline import Record
from ..judge.verdicts import legible
from ..puzzle import year_of
from ..report.terminal import duration
from .content import Entry

HERE = Path(__file__).parent
SCALE = (4, 10)  # the chart's axis, in powers of ten of a nanosecond: 10 µs to 10 s


class Bar(NamedTuple):
    entry: Entry
    solver: str
    percent: float
    time: str
    steps: str


def pages(entries: list[Entry], timings: list[Record], pyodide: str) -> dict[str, bytes]:
    """`pyodide` is the folder of Pyodide, as a URL from static/."""
    jinja = Environment(loader=FileSystemLoader(HERE / "templates"), autoescape=True, undefined=StrictUndefined)
    jinja.trim_blocks = jinja.lstrip_blocks = True
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
    jinja.filters["markdown"] = lambda text: Markup(markdown.render(text))
    jinja.filters["python"] = lambda code: Markup(highlight(code, lexer, formatter))
    by_puzzle = {entry.puzzle: entry for entry in entries}
    years = {year: year_of(year) for year in sorted({entry.puzzle.year for entry in entries}, reverse=True)}
    texts = {
        "index.html": jinja.get_template("index.html").render(
            up="", years=years, entries=by_puzzle, bars=_bars(entries, timings), machines={r.machine for r in timings}
        ),
        "static/code.css": _code_style("light", "default") + _code_style("dark", "github-dark"),
    }
    for before, entry, following in zip([None, *entries], entries, [*entries[1:], None]):
        texts[f"{entry.puzzle.year}/{entry.puzzle.day}/index.html"] = jinja.get_template("day.html").render(
            up="../../", entry=entry, before=before, following=following, setup=_setup(entry, pyodide)
        )
    static = {f"static/{path.name}": path.read_bytes() for path in sorted((HERE / "static").iterdir())}
    return {name: text.encode(errors="backslashreplace") for name, text in texts.items()} | static


def _code_style(scheme: str, name: str) -> str:
    formatter: Any = HtmlFormatter(style=name)
    rules = "\n".join(formatter.get_token_style_defs(".code"))
    return f"@media (prefers-color-scheme: {scheme}) {{\n{rules}\n}}\n"


def _setup(entry: Entry, pyodide: str) -> dict[str, Any]:
    """What the page's script needs to know."""
    return {
        **entry.puzzle._asdict(),
        "parts": entry.puzzle.parts,
        "picture": entry.picture,
        "pyodide": pyodide,
        "examples": [
            {
                "text": task.input.text,
                "params": dict(task.input.params),
                "parts": task.parts,
                "expected": {} if task.input.guess else {p: legible(a) for p, a in task.input.expected.items()},
            }
            for task in entry.examples
        ],
    }


def _bars(entries: list[Entry], timings: list[Record]) -> list[Bar]:
    """For each solver on the site, its newest record on a real input, or else on an example."""
    records = {(r.year, r.day, r.solver): r for r in sorted(timings, key=lambda record: record.input == "input")}
    bars = []
    for entry in entries:
        for solver in entry.solvers:
            if record := records.get((*entry.puzzle, solver.day.name)):
                total = sum(timing.median for timing in record.timings.values())
                share = (math.log10(max(total, 1)) - SCALE[0]) / (SCALE[1] - SCALE[0])
                steps = ", ".join(f"{step} {duration(timing.median)}" for step, timing in record.timings.items())
                notes = [record.solver] * (record.solver != "default") + ["example"] * (record.input != "input")
                bars.append(
                    Bar(entry, ", ".join(notes), round(100 * min(max(share, 0.005), 1), 1), duration(total), steps)
                )
    return bars
