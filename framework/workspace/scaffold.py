"""The text of a new day and of its examples file."""

import json
import re
import tomllib
from pathlib import Path
from typing import TYPE_CHECKING

from ..puzzle import Puzzle
from ..report.terminal import one_line
from ..storage.reading import read_text

if TYPE_CHECKING:
    from aocd.examples import Example

BLANK_EXAMPLES = """\
# Paste an example between the quotes, and give its answers. Add an [[example]] for each further one.
# Text from the puzzle is not yours to publish: source = "page" keeps it out of `aoc site`.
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


def examples_text(guesses: "list[Example]") -> str:
    tables = []
    for guess in guesses:
        lines = ["[[example]]", f"input = {_toml_text(guess.input_data)}"]
        lines += [f"part{part} = {_toml_answer(answer)}" for part, answer in enumerate(guess.answers, 1) if answer]
        if guess.extra:
            lines.append(f"# params = {{ {', '.join(f'{k} = {json.dumps(v)}' for k, v in guess.extra.items())} }}")
        lines += ['source = "page"', "guess = true  # delete this line once you have checked the example"]
        tables.append("\n".join(lines) + "\n")
    return "\n".join(tables) or BLANK_EXAMPLES


def _toml_answer(answer: str) -> str:
    return answer if re.fullmatch(r"0|-?[1-9][0-9]{0,17}", answer) else _toml_text(answer, block="\n" in answer)


def _toml_text(text: str, block: bool = True) -> str:
    """A literal block, which is easiest to edit, wherever that reads back unchanged."""
    literal = f"'''\n{text}\n'''"
    try:
        if block and tomllib.loads(f"text = {literal}") == {"text": text + "\n"}:
            return literal
    except tomllib.TOMLDecodeError:
        pass
    return json.dumps(text, ensure_ascii=False).replace("\x7f", "\\u007f")
