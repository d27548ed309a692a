"""The plugin `why`: what the real input has that the examples lack."""

from ... import Command, hookimpl


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("why", "find out why the examples pass and the answer is wrong", "framework.extras.why.command")]
