"""`aoc new`: start a day, laid out as your other days are."""

from ...hookspecs import hookimpl
from ...model import Command

REQUIRES = ("aocd", "gitignore", "init", "layout", "page_examples", "scripts")


@hookimpl
def aoc_commands() -> list[Command]:
    return [
        Command("new", "start a day: write a file for its solution, and one for its examples", f"{__name__}.command")
    ]


@hookimpl
def aoc_session_methods() -> dict[str, str]:
    return {
        "fetch_new_day": f"{__name__}.scaffold:fetch_new_day",
        "write_new_day": f"{__name__}.scaffold:write_new_day",
    }
