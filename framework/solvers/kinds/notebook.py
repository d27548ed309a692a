"""A Jupyter notebook, whose code cells run as one script."""

import json
import re
from pathlib import Path

from ...errors import AocError
from ...files import code_cells
from ...hookspecs import hookimpl
from ...model import Day, Kind, Launch
from ...workspace import shown
from . import script

TIMED = r"(?:time|timeit|prun|capture)\b(?: +-\w+(?: +\d+)?)*"  # magics around code that is plain Python


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [Kind("notebook", launch, suffixes=[".ipynb"], template=template)]


def launch(solver: Day, part: int) -> Launch:
    cells = code_cells(Path(solver.path))
    if cells is None:
        raise AocError(f"{shown(solver.path, Path(solver.root))} is not a notebook of Jupyter's format 4.")
    named = [(f"{solver.path}, cell {number}", _python(cell)) for number, cell in enumerate(cells, 1)]
    return Launch("script", {**script.setting(solver), "cells": named})


def _python(cell: str) -> str:
    """Without IPython's own syntax, and with each line in its place."""
    if re.match(rf"\s*%%(?!{TIMED})", cell):
        return ""
    try:
        compile(cell, "", "exec", dont_inherit=True)  # a line of a string may start with % or !
    except (SyntaxError, ValueError):
        cell = re.sub(rf"(?m)^([ \t]*)%{TIMED} +", r"\1", cell)
        return re.sub(r"(?m)^([ \t]*)[%!]%?[A-Za-z].*", lambda line: line[1] and f"{line[1]}pass", cell)
    return cell


def template(solver: Day) -> str:
    prints = "".join(f'\nprint("Part {part}:", None)' for part in solver.puzzle.parts)
    source = f'lines = open("input.txt").read().splitlines()\n{prints}'
    cell: dict[str, object] = {
        "cell_type": "code",
        "execution_count": None,
        "metadata": {},
        "outputs": [],
        "source": source,
    }
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 4}, indent=1) + "\n"
