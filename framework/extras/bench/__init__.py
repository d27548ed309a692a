"""The plugin `bench`: measure days, and compare them with a baseline."""

from ... import Command, hookimpl


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("bench", "measure days, and compare with a baseline", "framework.extras.bench.command")]
