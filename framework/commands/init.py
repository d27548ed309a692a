"""Make a repository of solutions a workspace: find how they are laid out, and write that to aoc.toml.

aoc init
aoc init --year 2021         for a repository of one year, whose paths do not say which

It runs none of your code, and changes no other file.
"""

import json
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from itertools import groupby
from pathlib import Path

from ..account.cache import Cache
from ..errors import AocError
from ..model import WORKSPACE, Day
from ..notices import count
from ..puzzle import year_of
from ..report.terminal import one_line, say
from ..session import Session
from ..storage.writing import create
from ..workspace.candidates import Found
from ..workspace.evidence import DEFAULT, Inputs, find_inputs
from ..workspace.layout import shown
from ..workspace.survey import Survey, survey

MOST_NAMED = 3


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--year", type=int, help="the year of solutions whose path has none")


def run(args: Namespace) -> int:
    if args.year is not None:
        year_of(args.year)
    root, owner = Path.cwd(), None
    with suppress(AocError):
        owner = (account := args.session.account()) and account.id
    found = survey(root, args.year)
    inputs = find_inputs(root, found, lambda puzzle: Cache(owner, puzzle).text() if owner else None)
    written = create(root / "aoc.toml", _toml(found, inputs))
    say("Created aoc.toml." if written else "aoc.toml is there already, and stays as it is.")
    solvers = [days[0] for days in Session(root).solvers().values() if days[0].origin == WORKSPACE]
    _show_years(solvers, root)
    if not written:
        return 0
    if inputs:
        say(one_line(f"Inputs: {count(inputs.files, 'file')} at {inputs.pattern}, since {inputs.why}."))
    elif solvers:
        say("Inputs: none found. Each solution gets your account's, on stdin and in the file that it opens.")
    for why, names in found.left_out.items():
        listed = ", ".join(names[:MOST_NAMED]) + ", ..." * (len(names) > MOST_NAMED)
        say(one_line(f"Left out, {why}: {count(len(names), 'file')} ({listed})"))
    if any(table.submits for table in found.tables):
        say("Some of this code submits by itself. Under aoc it cannot reach the site, and stops where it tries.")
    say(f"Next: {_next(found.tables, solvers)}")
    return 0


def _show_years(solvers: list[Day], root: Path) -> None:
    groups: dict[tuple[int, object], list[Day]] = {}
    for solver in solvers:
        groups.setdefault((solver.year, solver.settings.get("files")), []).append(solver)
    for (year, _), days in groups.items():
        runs = [[day for _, day in run] for _, run in groupby(enumerate(d.day for d in days), lambda at: at[1] - at[0])]
        spans = " ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
        first = shown(days[0].path, root) + ", ..." * bool(days[1:] or days[0].paths[1:])
        when = f"{year} days {spans}" if days[1:] else str(days[0].puzzle)
        say(one_line(f"  {when:<24}  {first}"))
    say(f"Found {count(len(solvers), 'day')}.")


def _next(tables: list[Found], solvers: list[Day]) -> str:
    if unfinished := next((call for table in tables for call in table.calls.values() if "..." in call), None):
        what = "put text, lines, path or file in place of each ..."
        return one_line(
            f"these files have functions and no script, so finish the calls in aoc.toml: {what}, as in {unfinished}"
        )
    if not solvers:
        return "add a [[solvers]] table to aoc.toml, or start a day with `aoc new`."
    return f"aoc run {solvers[0].puzzle.args}, or aoc run --all"


def _toml(found: Survey, inputs: Inputs | None) -> str:
    def line(key: str, value: object) -> str:
        return f"{key} = {json.dumps(value, ensure_ascii=False)}"

    undated = any(table.guess.year == found.year for table in found.tables)
    year = found.year if undated or (inputs and "{year}" not in inputs.pattern) else None
    lines = ["# Where you keep your inputs. A missing one is fetched to there."]
    lines += [line("inputs", inputs.pattern) if inputs and inputs.pattern != DEFAULT else f'# inputs = "{DEFAULT}"']
    lines += ["\n# The year of a pattern that has no {year}.", line("year", year)] * bool(year)
    lines += ['\n# Where your solutions are, such as "{year}/day{day}.py". An earlier pattern hides a later one.']
    if not any(table.calls or table.guess.year not in (None, year) for table in found.tables):
        return "\n".join([*lines, line("scripts", [table.guess.pattern for table in found.tables]), ""])
    for table in found.tables:
        lines += ["[[solvers]]", line("files", table.guess.pattern)]
        lines += [line("year", table.guess.year)] * (table.guess.year not in (None, year))
        if "..." in "".join(table.calls.values()):
            lines.append("# For each ..., write what the function takes: text, lines, path or file (an open one).")
        lines += [*(line(key, call) for key, call in table.calls.items()), ""]
    return "\n".join(lines)
