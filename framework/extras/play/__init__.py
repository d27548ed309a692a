"""The plugin `play`: a whole night in one terminal."""

from ... import Command, hookimpl


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("play", "play a day, from the countdown to the second star", "framework.extras.play.command")]
