"""The plugin `tables`: the solvers that aoc.toml points to, and how a script, notebook, call or command is launched."""

import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..console import note
from ..errors import AocError
from ..files import check_keys, code_cells, stored
from ..hookspecs import hookimpl
from ..model import WORKSPACE, Day, Kind, Launch, Result
from ..patterns import matching_files
from ..puzzle import Puzzle
from ..worker.messages import EvaluateCalls, Location, RunScript
from ..workspace import TABLE_KEYS, UNNAMED, Table, is_unfinished, settings, shown
from . import days
from .variants import variants_of, without_variants

TYPE_NAMES = {str: "a string", int: "an integer", bool: "true or false", list: "a list", dict: "a table"}
CALL_KEYS = dict.fromkeys(("part1", "part2", "solve"), str)
SHELL_WORDS = {"<", ">", "|", "&&", "||", ";"}
CALLED = r"(?:(?P<cls>\w+)\((?P<cls_argument>\w*)\)\.)?(?P<name>\w+)\((?=(?P<arguments>[\w, ]*)\)|)"


@hookimpl
def aoc_days(workspace: Path | None, years: Sequence[int], kinds: Sequence[Kind]) -> list[Day]:
    """Return the solvers of all the tables, and then their variants. An earlier one hides a later one of its name."""
    if workspace is None:
        return []
    found: dict[tuple[str, Puzzle], Day] = {}
    claimed: dict[str, Puzzle] = {}
    only_year = years[0] if len(years) == 1 else None
    for table in settings(workspace).tables:
        for solver in solvers_of(table, kind_of(table, kinds), workspace, only_year, claimed):
            earlier = found.setdefault((solver.name, solver.puzzle), solver)
            lacks_part_1 = earlier.files.keys() == {2}
            if lacks_part_1 and not solver.files and earlier.kind == solver.kind:  # day4.py is part 1 of day4b.py
                found[solver.name, solver.puzzle] = solver._replace(files={1: solver.path, **earlier.files})
    solvers = sorted(found.values(), key=lambda solver: solver.name != UNNAMED)
    taken = {os.path.normpath(workspace / name) for name in claimed}
    return solvers + [each for each in variants_of(solvers, taken) if (each.name, each.puzzle) not in found]


def kind_of(table: Table, kinds: Sequence[Kind]) -> Kind:
    """Return the kind that claims a table, by the table's keys or else by its suffix, or raise AocError."""
    suffix = os.path.splitext(table.files)[1]
    by_suffix = [kind for kind in kinds if suffix in kind.suffixes]
    by_keys = [kind for kind in [*by_suffix, *kinds] if kind.keys.keys() & table.kind_keys.keys()]
    claimants = by_keys or by_suffix
    if not claimants and not table.kind_keys:
        raise AocError(f'{table.where}: aoc cannot run {suffix} files by itself. Add a line such as command = "...".')
    fitting = [kind for kind in claimants if kind.keys.keys() >= table.kind_keys.keys()]
    # If no kind fits, check_keys raises. Its message lists the keys of the likeliest kind, or else of every kind.
    allowed = dict(TABLE_KEYS)
    for kind in fitting[:1] or by_keys[:1] or kinds:
        for key, key_type in kind.keys.items():
            allowed[key] = (key_type,), TYPE_NAMES.get(key_type, key_type.__name__)
    check_keys(dict(table.kind_keys), allowed, table.where)
    return fitting[0]


def solvers_of(table: Table, kind: Kind, workspace: Path, only: int | None, claimed: dict[str, Puzzle]) -> list[Day]:
    """Return a table's solvers, of the year `only` or of all, and add their files to those that are `claimed`.

    A file that an earlier table has for another puzzle is passed over: day12.py is not also part 2 of day 1.
    """
    files: dict[Puzzle, dict[int, list[str]]] = {}
    matches = list(matching_files(workspace, table.files, table.year, only, table.day))
    if "*" in table.files.rpartition("/")[2]:  # it takes in the variants too
        matches = without_variants(matches)
    for found in matches:
        if table.day is None and claimed.setdefault(found.name, found.puzzle) != found.puzzle:
            continue
        files.setdefault(found.puzzle, {}).setdefault(found.part_number, []).append(found.name)
    solvers = []
    for puzzle, by_part in files.items():
        paths = {part: os.path.normpath(workspace / names[0]) for part, names in sorted(by_part.items())}
        solver = make_solver(table, kind, workspace, puzzle, paths)
        if twins := next((names for names in by_part.values() if len(names) > 1), None):
            solver = solver._replace(fault=same_solver(twins[0], twins[1], puzzle))
        solvers.append(solver)
    return solvers


def make_solver(table: Table, kind: Kind, workspace: Path, puzzle: Puzzle, paths: dict[int, str]) -> Day:
    """Return a table's solver with these files, which need not exist. `paths` is by part, where 0 means both."""
    solver = Day(*puzzle, "", table.name, WORKSPACE, kind.name, next(iter(paths.values())), str(workspace))
    keys = {"files": table.files, "day": table.day, "answers": table.answers, "python": table.python, **table.kind_keys}
    if table.name != UNNAMED:
        keys["name"] = table.name
    given = {key: value for key, value in keys.items() if value is not None}
    return solver._replace(files={} if 0 in paths else paths, settings=given)


def same_solver(one: str, other: str, puzzle: Puzzle) -> str:
    return f"{one} and {other} both count as the solution of {puzzle}. Delete or rename one."


@hookimpl
def aoc_result(result: Result) -> None:
    """Say so if a day gave no answer because it is a blank file, which hides the user's real solution."""
    solver = result.solver
    if solver.origin != WORKSPACE or any(part.answer is not None for part in result.parts):
        return
    if advice := hiding_advice(solver):
        note(advice)


def hiding_advice(solver: Day) -> str | None:
    """Return what to do if the solver is blank, and another file solves its puzzle."""
    if solver.name not in ("default", UNNAMED) or not is_blank(solver):
        return None
    root, puzzle = Path(solver.root), solver.puzzle
    blanks = [shown(path, root) for path in solver.paths]
    blank = " and ".join(blanks)
    for table in settings(root).tables:
        for file in matching_files(root, table.files, table.year, puzzle.year, table.day):
            if table.name == UNNAMED and file.puzzle == puzzle and file.name not in blanks:
                return f"The blank {blank} hides your solution {file.name}. Delete {blank}."

    from .unknown import unknown_solution

    if unknown := unknown_solution(root, {}, [puzzle]):
        return f"{unknown.advice} Delete the blank {blank} too, as it would hide your solution."
    return None


def written_solvers(own: dict[Puzzle, list[Day]]) -> dict[Puzzle, list[Day]]:
    """Return the workspace's solvers, without any blank day that hides a real solution."""
    written = {}
    for puzzle, solvers in own.items():
        if hiding_advice(solvers[0]):
            solvers = solvers[1:]
        if solvers:
            written[puzzle] = solvers
    return written


def is_blank(solver: Day) -> bool:
    """Return whether the solver's files are as `aoc new` wrote them, with nothing of the user's."""
    kinds = [kind for kind in [*aoc_kinds(), *days.aoc_kinds()] if kind.name == solver.kind]
    own_template = stored(Path(solver.root, "days", "template.py"))
    for path in solver.paths:
        templates = [own_template, *(kind.template(solver._replace(path=path)) for kind in kinds if kind.template)]
        text = stored(Path(path))
        if not any(_is_made_from(text, template) for template in templates if template):
            return False
    return bool(solver.paths)


def _is_made_from(text: str, template: str) -> bool:
    """Return whether the text is the template, with anything in place of $title, $year and $day."""
    pieces = re.split(r"\$(?:title|year|day)\b", template.strip())
    return re.fullmatch(".*".join(map(re.escape, pieces)), text.strip()) is not None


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
    import shlex

    command = solver.settings["command"]
    try:  # it is split before it is filled in, so that a file's name stays one word
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise AocError(f"aoc.toml: the command {command!r} cannot be split into words: {error}.") from None
    if not words:
        raise AocError("aoc.toml: a command is empty. Write the program to run, and its arguments.")
    for word in words:
        if word in SHELL_WORDS:
            why = f"{word} means nothing in a command, which runs without a shell"
            raise AocError(f"aoc.toml: {why}. Remove it: the input is on stdin already. Or run a script of your own.")
    file = shown(solver.path, Path(solver.root))
    words = [_filled(word, solver, part).replace("{file}", file) for word in words]
    return Launch.process(words, folder=solver.root, part=part if "{part" in command else None)


def _filled(text: str, solver: Day, part: int) -> str:
    """Return the text with {year}, {day} and {part} filled in, as in {day:02}. Other braces stay."""
    values = {"year": solver.year, "day": solver.day, "part": part}
    return re.sub(r"\{(year|day|part)(?::(0\d)d?)?\}", lambda found: format(values[found[1]], found[2] or ""), text)
