"""The plugin `kinds`: how a script, notebook, call or command of aoc.toml is launched, and how a new one starts."""

import json
import os
import re
import shlex
from pathlib import Path

from ..errors import AocError
from ..files import code_cells
from ..hookspecs import hookimpl
from ..model import Day, Kind, Launch
from ..worker.messages import EvaluateCalls, Location, RunScript
from ..workspace import is_unfinished, shown

CALL_KEYS = dict.fromkeys(("part1", "part2", "solve"), str)
SHELL_WORDS = {"<", ">", "|", "&&", "||", ";"}
TIMED = r"(?:time|timeit|prun|capture)\b(?: +-\w+(?: +\d+)?)*"  # IPython's magics around code that is plain Python
CALLED = r"(?:(?P<cls>\w+)\((?P<cls_argument>\w*)\)\.)?(?P<name>\w+)\((?=(?P<arguments>[\w, ]*)\)|)"


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [
        Kind("command", _launch_command, keys={"command": str}, template=lambda solver: ""),
        Kind("call", _launch_calls, keys=CALL_KEYS, template=_calls_template),
        Kind("notebook", _launch_notebook, suffixes=[".ipynb"], template=_notebook_template),
        Kind("script", _launch_script, suffixes=[".py", ".pyw", ".py3", ".pypy", ""], template=_script_template),
    ]


def _launch_script(solver: Day, part: int) -> Launch:
    return Launch(RunScript(), _location_of(solver))


def _location_of(solver: Day) -> Location:
    """Return where a file of the user's runs: in its own folder, with each folder above, and `src`, to import from."""
    file, root = Path(solver.path), Path(solver.root)
    above = [folder for folder in file.parents if folder.is_relative_to(root)] or [file.parent]
    # Its package is named from the folder that its owner would put on the path.
    home = next((folder for folder in above[1:] if folder.name == "src"), above[-1])
    return Location(
        module=".".join(file.with_suffix("").relative_to(home).parts),
        folder=str(file.parent),
        search_first=[os.path.dirname(os.path.realpath(file))],
        search_last=[*map(str, above), str(root / "src")],
    )


def _script_template(solver: Day) -> str:
    parts = [part for part in solver.puzzle.parts if solver.files.get(part, solver.path) == solver.path]
    prints = "".join(f'print("Part {part}:", None)\n' for part in parts)
    return f'"""$title"""\n\nlines = open(0).read().splitlines()\n\n{prints}'


def _launch_notebook(solver: Day, part: int) -> Launch:
    cells = code_cells(Path(solver.path))
    if cells is None:
        raise AocError(f"{shown(solver.path, Path(solver.root))} is not a notebook of Jupyter's format 4.")
    named = [(f"{solver.path}, cell {number}", _plain_python(cell)) for number, cell in enumerate(cells, 1)]
    return Launch(RunScript(cells=named), _location_of(solver))


def _plain_python(cell: str) -> str:
    """Return a cell without IPython's own syntax, and with each line still in its place."""
    if re.match(rf"\s*%%(?!{TIMED})", cell):
        return ""
    try:
        compile(cell, "", "exec", dont_inherit=True)  # a line of a string may start with % or !
    except (SyntaxError, ValueError):
        cell = re.sub(rf"(?m)^([ \t]*)%{TIMED} +", r"\1", cell)
        return re.sub(r"(?m)^([ \t]*)[%!]%?[A-Za-z].*", lambda line: line[1] and f"{line[1]}pass", cell)
    return cell


def _notebook_template(solver: Day) -> str:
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


def _launch_calls(solver: Day, part: int) -> Launch:
    calls = _calls(solver, part)
    if "solve" in calls and len(calls) > 1:
        raise AocError("aoc.toml: a table has either solve, or part1 and part2.")
    for key, call in calls.items():
        if is_unfinished({key: call}):
            advice = "with text, lines, path or file in place of each ..., or have `aoc init --try` do it."
            raise AocError(f'aoc.toml: finish {key} = "{call}", {advice}')
    return Launch(EvaluateCalls(calls=calls), _location_of(solver))


def _calls(solver: Day, part: int) -> dict[str, str]:
    return {key: _filled(solver.settings[key], solver, part).strip() for key in CALL_KEYS if key in solver.settings}


def _calls_template(solver: Day) -> str:
    """Return a file with an empty version of each function and method that the calls name."""
    functions: dict[str, str] = {}
    classes: dict[str, str] = {}
    for call in _calls(solver, 1).values():
        for cls, cls_argument, name, arguments in re.findall(CALLED, call):
            if not cls:
                if not arguments and f"{name}()" not in call:
                    arguments = "data"
                functions[name] = f"def {name}({arguments}):\n    return None\n"
                continue
            if cls not in classes:
                classes[cls] = f"class {cls}:\n"
                if cls_argument:
                    classes[cls] += f"    def __init__(self, {cls_argument}):\n"
                    classes[cls] += f"        self.{cls_argument} = {cls_argument}\n\n"
            parameters = f"self, {arguments}" if arguments else "self"
            classes[cls] += f"    def {name}({parameters}):\n        return None\n\n"
    return "\n\n".join(['"""$title"""\n', *functions.values(), *(text.rstrip() + "\n" for text in classes.values())])


def _launch_command(solver: Day, part: int) -> Launch:
    command = solver.settings["command"]
    try:  # it is split before it is filled in, so that a file's name stays one word
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise AocError(f"aoc.toml: the command {command!r} cannot be split into words: {error}.") from None
    if not words:
        raise AocError("aoc.toml: a command is empty. The input is on its stdin.")
    for word in words:
        if word in SHELL_WORDS:
            why = f"{word} means nothing in a command, which runs without a shell"
            raise AocError(f"aoc.toml: {why}. The input is on its stdin.")
    file = shown(solver.path, Path(solver.root))
    words = [_filled(word, solver, part).replace("{file}", file) for word in words]
    return Launch.process(words, folder=solver.root, part=part if "{part" in command else None)


def _filled(text: str, solver: Day, part: int) -> str:
    """Return the text with {year}, {day} and {part} filled in, as in {day:02}. Other braces stay."""
    values = {"year": solver.year, "day": solver.day, "part": part}
    return re.sub(r"\{(year|day|part)(?::(0\d)d?)?\}", lambda found: format(values[found[1]], found[2] or ""), text)
