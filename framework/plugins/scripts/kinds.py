"""How each kind of solver is launched, and what a new file of that kind holds."""

import json
import os
import re
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from ...errors import AocError
from ...files import read_json
from ...model import Day, Kind, Launch
from ...plugin_manager import entry_points
from ...puzzle import year_of
from ...solvers.days import place_of
from ...worker.messages import Location
from ...workspace import shown
from .worker import CallAocdSolver, EvaluateCalls, InputSetup, RunCommand, RunScript

CALL_KEYS = dict.fromkeys(("part1", "part2", "solve"), str)
SHELL_WORDS = {"<", ">", "|", "&&", "||", ";"}
CALLED = r"(?:(?P<cls>\w+)\(\w*\)\.)?(?P<name>\w+)\((?=(?P<arguments>[\w, ]*)\)|)"


def aocd_solvers(years: Sequence[int]) -> list[Day]:
    """Return each installed aocd solver for every open puzzle, since it does not say which ones it knows."""
    return [
        Day(*puzzle, "", point.name, origin="aocd", kind="aocd", settings={"target": point.target})
        for point in entry_points("adventofcode.user")
        for year in years
        for puzzle in year_of(year)
        if not puzzle.locked
    ]


def input_setup(solver: Day) -> InputSetup:
    return InputSetup(runners_python=sys.executable, module=solver.module, paths=solver.paths)


def _launch_aocd_solver(solver: Day, part: int) -> Launch:
    module, _, function = solver.settings["target"].partition(":")
    return Launch(CallAocdSolver(name=function), Location(module=module, root=place_of(module)[0]))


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


def code_cells(path: Path) -> list[str] | None:
    """Return the code cells of a Jupyter notebook, or None if the file is no notebook."""
    try:
        return ["".join(cell["source"]) for cell in read_json(path)["cells"] if cell["cell_type"] == "code"]
    except (LookupError, TypeError):
        return None


def _launch_notebook(solver: Day, part: int) -> Launch:
    cells = code_cells(Path(solver.path))
    if cells is None:
        raise AocError(
            f"{shown(solver.path, Path(solver.root))} is not a notebook of format 4. Save it again in Jupyter."
        )
    named = [(f"{solver.path}, cell {number}", cell) for number, cell in enumerate(cells, 1)]
    return Launch(RunScript(cells=named), _location_of(solver))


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


def is_unfinished(keys: Mapping[str, object]) -> bool:
    """Return whether a table has a call with `...` for an argument, as `aoc init` leaves one."""
    return any(re.search(r"[(,]\s*\.\.\.\s*[,)]", str(value)) for value in keys.values())


def _launch_calls(solver: Day, part: int) -> Launch:
    calls = _calls(solver, part)
    if "solve" in calls and len(calls) > 1:
        raise AocError("aoc.toml: a table has either solve, or part1 and part2. Remove one or the other.")
    for key, call in calls.items():
        if is_unfinished({key: call}):
            advice = "Write text, lines, path or file in place of each `...`. Or run `aoc init --try`, which finds out."
            raise AocError(f'aoc.toml: finish {key} = "{call}". {advice}')
    return Launch(EvaluateCalls(calls=calls), _location_of(solver))


def _calls(solver: Day, part: int) -> dict[str, str]:
    return {key: _filled(solver.settings[key], solver, part).strip() for key in CALL_KEYS if key in solver.settings}


def _calls_template(solver: Day) -> str:
    """Return a file with an empty version of each function and method that the calls name."""
    definitions: dict[str, str] = {}
    for cls, name, arguments in re.findall(CALLED, " ".join(_calls(solver, 1).values())):
        if cls:
            definitions.setdefault(cls, f"class {cls}:\n    def __init__(self, data=None):\n        self.data = data\n")
            definitions[cls] += f"\n    def {name}(self, {arguments or '*data'}):\n        return None\n"
        else:
            definitions[name] = f"def {name}({arguments or '*data'}):\n    return None\n"
    return "\n\n".join(['"""$title"""\n', *definitions.values()])


def _launch_command(solver: Day, part: int) -> Launch:
    import shlex

    command = solver.settings["command"]
    try:  # it is split before it is filled in, so that a file's name stays one word
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise AocError(f"aoc.toml: the command {command!r} cannot be split into words: {error}.") from None
    if not words:
        raise AocError("aoc.toml: a command is empty. Write the program to run, and its arguments.")
    if word := next((word for word in words if word in SHELL_WORDS), None):
        raise AocError(f"aoc.toml: a command runs without a shell, so it cannot have {word}. Its stdin is the input.")
    file = shown(solver.path, Path(solver.root))
    words = [_filled(word, solver, part).replace("{file}", file) for word in words]
    return Launch(RunCommand(words=words), Location(folder=solver.root), part if "{part" in command else None, "usual")


def _filled(text: str, solver: Day, part: int) -> str:
    """Return the text with {year}, {day} and {part} filled in, as in {day:02}. Other braces stay."""
    values = {"year": solver.year, "day": solver.day, "part": part}
    return re.sub(r"\{(year|day|part)(?::(0\d)d?)?\}", lambda found: format(values[found[1]], found[2] or ""), text)


KINDS = [
    Kind("command", _launch_command, keys={"command": str}, template=lambda solver: ""),
    Kind("call", _launch_calls, keys=CALL_KEYS, template=_calls_template),
    Kind("notebook", _launch_notebook, suffixes=[".ipynb"], template=_notebook_template),
    Kind("script", _launch_script, suffixes=[".py", ".pyw", ".py3", ".pypy", ""], template=_script_template),
    Kind("aocd", _launch_aocd_solver),
]
