"""The plugin `publish`: pages on which readers run the days in their browser."""

from ... import Command, hookimpl


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("site", "build a website that runs your days in the browser", "framework.extras.publish.command")]
