"""Make a folder of existing scripts a workspace: find their pattern, and write it to aoc.toml.

  aoc init
  aoc init --year 2021         for a folder of one year, whose paths do not say which

It runs no script, and changes no other file.
"""

import json
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..notices import count, note
from ..puzzle import YEARS, year_of
from ..report.terminal import one_line, say
from ..solvers.scripts import aoc_days as scripts
from ..storage.writing import create
from ..workspace.layout import Settings, settings, shown
from ..workspace.patterns import matches
from ..workspace.survey import survey

MOST_NAMED = 5


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--year", type=int, help="the year of scripts whose path has none")


def run(args: Namespace) -> int:
    if args.year is not None:
        year_of(args.year)
    root = Path.cwd()
    found = survey(root, args.year)
    written = create(root / "aoc.toml", _toml(found.settings))
    say("Created aoc.toml." if written else "aoc.toml is there already, and stays as it is.")
    config, days = settings(root), sorted(scripts(root, YEARS))
    for day in days:
        say(f"  {day.puzzle!s:<12} {one_line(shown(day.path, root))}")
    say(f"Found {count(len(days), 'script')}.")
    if config.inputs:
        say(
            one_line(
                f"Found {count(len(list(matches(root, config.inputs, config.year))), 'input')} at {config.inputs}."
            )
        )
    if written and (left := found.left_out):
        names = ", ".join(left[:MOST_NAMED]) + ", ..." * (len(left) > MOST_NAMED)
        note(f"Left out, with no clear year and day, or for one part alone: {names}")
    say("Next: aoc run --all" if days else "Next: add a pattern to aoc.toml, or start a day with `aoc new`.")
    return 0


def _toml(found: Settings) -> str:
    def quoted(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    lines = [
        '# Where your scripts are, such as "{year}/day{day}.py". {day} may be 4 or 04.',
        f"scripts = {quoted(found.scripts)}",
        "\n# Where your scripts open their inputs. A missing one is fetched to there.",
        f"inputs = {quoted(found.inputs)}" if found.inputs else '# inputs = "{year}/{day}/input.txt"',
        "\n# The year of a pattern that has no {year}.",
        f"year = {found.year}" if found.year else "# year = 2021",
    ]
    return "\n".join(lines) + "\n"
