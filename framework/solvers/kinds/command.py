"""A program that prints its answers: a repository's own runner, or a solution in another language."""

import os
from pathlib import Path

from ...errors import AocError
from ...hookspecs import hookimpl
from ...model import Day, Kind, Launch
from ...workspace import shown
from ..tables import filled, own_input


@hookimpl
def aoc_kinds() -> list[Kind]:
    return [Kind("command", launch, {"command": str}, template=lambda solver: "")]


def launch(solver: Day, part: int) -> Launch:
    """The command is split before it is filled in, so that a file's name stays one word."""
    import shlex

    command, root = solver.settings["command"], Path(solver.root)
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise AocError(f"aoc.toml: the command {command!r} cannot be split into words: {error}.") from None
    if not words or (stray := {"<", ">", "|", "&&", "||", ";"} & set(words)):
        why = f"{stray.pop()} means nothing in a command, which runs without a shell" if words else "a command is empty"
        raise AocError(f"aoc.toml: {why}. The input is on its stdin.")
    words = [filled(word, solver, part).replace("{file}", shown(solver.path, root)) for word in words]
    process = Launch.process(words, folder=solver.root, part=part if "{part" in command else None)
    return process._replace(job={**process.job, **own_input(solver)})
