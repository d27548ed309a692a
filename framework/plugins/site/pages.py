"""Render the pages. Jinja escapes all text; only Pygments' and Markdown's own output goes in as HTML."""

import json
import math
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markdown_it import MarkdownIt
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from ...console import duration
from ...judge.verdicts import legible
from ...puzzle import year_of
from ..bench.baseline import Record
from ..bench.summary import summarize
from .content import Entry

HERE = Path(__file__).parent
AXIS_LOW, AXIS_HIGH = 4, 10  # the chart's axis, in powers of ten of a nanosecond: 10 µs to 10 s


class Bar(NamedTuple):
    entry: Entry
    notes: str
    percent: float
    time: str
    steps: str
    machines: set[str]


def pages(entries: list[Entry], timings: list[Record], pyodide: str) -> dict[str, bytes]:
    """Return the pages and their static files, by path. `pyodide` is the URL of Pyodide's folder, from static/."""
    jinja = Environment(loader=FileSystemLoader(HERE / "templates"), autoescape=True, undefined=StrictUndefined)
    jinja.trim_blocks = jinja.lstrip_blocks = True
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("image")
    lexer, formatter = PythonLexer(stripnl=False), HtmlFormatter(nowrap=True)
    jinja.filters["markdown"] = lambda text: Markup(markdown.render(text))
    jinja.filters["lines"] = lambda code: map(Markup, highlight(code, lexer, formatter).split("\n")[:-1])
    by_puzzle = {entry.puzzle: entry for entry in entries}
    years = {year: year_of(year) for year in sorted({entry.puzzle.year for entry in entries}, reverse=True)}
    bars = _bars(entries, timings)
    texts = {
        "index.html": jinja.get_template("index.html").render(
            up="", years=years, entries=by_puzzle, bars=bars, machines={m for bar in bars for m in bar.machines}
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
    """Return what the page's script needs to know."""
    return {
        **entry.puzzle._asdict(),
        "parts": entry.puzzle.parts,
        "picture": entry.picture.module if entry.picture else None,
        "module": entry.solvers[0].day.module,  # whose parse the picture was written for
        "pyodide": pyodide,
        "importFolders": entry.import_folders,
        "examples": [
            {
                "text": task.input.text,
                "params": {name: json.dumps(value, ensure_ascii=False) for name, value in task.input.params.items()},
                "parts": task.parts,
                "expected": {} if task.input.guess else {p: legible(a) for p, a in task.input.expected.items()},
            }
            for task in entry.examples
        ],
    }


def _bars(entries: list[Entry], timings: list[Record]) -> list[Bar]:
    bars = []
    for entry in entries:
        for solver in entry.solvers:
            day = solver.day
            if summary := summarize(timings, day):
                share = (math.log10(max(summary.total, 1)) - AXIS_LOW) / (AXIS_HIGH - AXIS_LOW)
                percent = round(100 * min(max(share, 0.005), 1), 1)
                steps = ", ".join(f"{step} {duration(ns)}" for step, ns in summary.steps.items())
                notes = summary.caveats if day.name == "default" else [day.name, *summary.caveats]
                bars.append(Bar(entry, ", ".join(notes), percent, duration(summary.total), steps, summary.machines))
    return bars
