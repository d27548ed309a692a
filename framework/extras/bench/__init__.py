"""The plugin `bench`: measure days, and compare them with a baseline."""

from ... import Command, hookimpl


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("bench", "benchmark days, and compare with earlier timings", "framework.extras.bench.command")]
