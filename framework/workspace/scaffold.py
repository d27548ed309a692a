"""The text of a new day and of its examples file."""

import re
from pathlib import Path

from ..puzzle import Puzzle
from ..report.terminal import one_line
from ..storage.reading import read_text

BLANK_EXAMPLES = """\
# Write an example between the quotes, and give its answers. Add an [[example]] for each further one.
# Text from the puzzle is not yours to publish: it belongs in the .page.toml beside this, which git ignores.
# If you paste it here all the same, source = "page" keeps it out of `aoc site`.
[[example]]
input = '''
'''
source = "page"
# part1 = 0
# part2 = 0
"""
IGNORE_INPUTS = "# The site asks that personal inputs stay out of repositories.\n*\n!.gitignore\n"


def own_template(workspace: Path) -> str | None:
    path = workspace / "days" / "template.py"
    return read_text(path, "days/template.py") + "\n" if path.is_file() else None


def day_text(template: str, puzzle: Puzzle, title: str | None) -> str:
    # The title goes into a string of the user's code, and must not be able to end it.
    quoted = re.sub(r"""[\\"]|'(?=')|^'|'$""", r"\\\g<0>", one_line(title or f"Day {puzzle.day}"))
    values = {"title": quoted, "year": str(puzzle.year), "day": str(puzzle.day)}
    return re.sub(r"\$(title|year|day)\b", lambda found: values[found[1]], template)
