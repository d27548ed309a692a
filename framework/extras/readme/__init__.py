"""The plugin `readme`: a table of stars and times in the README."""

from ... import Command, hookimpl


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("readme", "keep a table of stars and times in README.md", "framework.extras.readme.command")]
