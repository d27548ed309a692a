"""A Python file that is imported, with a call for each part or one for both."""

import re

from ...errors import AocError
from ...hookspecs import hookimpl
from ...model import Day, Kind, Launch
from ...workspace import is_unfinished
from ..tables import filled
from . import script

KEYS = dict.fromkeys(("part1", "part2", "solve"), str)


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [Kind("call", launch, KEYS, template=template)]


def launch(solver: Day, part: int) -> Launch:
    calls = _calls(solver, part)
    if "solve" in calls and len(calls) > 1:
        raise AocError("aoc.toml: a table has either solve, or part1 and part2.")
    for key, call in calls.items():
        if is_unfinished({key: call}):
            advice = "with text, lines, path or file in place of each ..., or have `aoc init --try` do it."
            raise AocError(f'aoc.toml: finish {key} = "{call}", {advice}')
    return Launch("call", {**script.setting(solver), "arguments": calls})


def _calls(solver: Day, part: int) -> dict[str, str]:
    return {key: filled(solver.settings[key], solver, part).strip() for key in KEYS if key in solver.settings}


def template(solver: Day) -> str:
    """Each function and method that the calls name, waiting to be written."""
    functions: dict[str, str] = {}
    classes: dict[str, str] = {}
    for call in _calls(solver, 1).values():
        for owner, given, name, passed in re.findall(r"(?:(\w+)\((\w*)\)\.)?(\w+)\((?=([\w, ]*)\)|)", call):
            if owner:
                start = f"    def __init__(self, {given}):\n        self.{given} = {given}\n\n" if given else ""
                method = f"    def {name}({', '.join(filter(None, ['self', passed]))}):\n        return None\n\n"
                classes[owner] = classes.get(owner, f"class {owner}:\n{start}") + method
            else:
                functions[name] = f"def {name}({passed or 'data' * (f'{name}()' not in call)}):\n    return None\n"
    return "\n\n".join(['"""$title"""\n', *functions.values(), *(text.rstrip() + "\n" for text in classes.values())])
