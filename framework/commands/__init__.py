"""The built-in commands, a file each. A file is imported only when its command is used."""

from ..hookspecs import hookimpl
from ..model import Command

SUMMARIES = {
    "run": "run days, time them and check their answers",
    "play": "play a day, from the countdown to the second star",
    "new": "start a day",
    "read": "show a puzzle's text",
    "input": "print a puzzle's input",
    "submit": "check an answer and send it to the site",
    "login": "store your session token",
    "fetch": "cache inputs and earned answers ahead of time",
    "list": "show a calendar of solvers, inputs and stars",
    "leaderboard": "show a private leaderboard",
    "stats": "show your own time and rank for each star",
    "init": "set up a folder of existing scripts",
    "record": "write answers.toml, to check answers with no token",
    "readme": "keep a table of stars and times in README.md",
    "bench": "measure days, and compare with a baseline",
    "site": "build a site that runs your days in the browser",
    "plugins": "show what is installed",
    "completion": "print the script that completes aoc in a shell",
}
EXTRAS = {name: f"framework.extras.{name}.command" for name in ("play", "readme", "bench")}
EXTRAS["site"] = "framework.extras.publish.command"


@hookimpl(tryfirst=True)
def aoc_commands() -> list[Command]:
    return [Command(name, summary, EXTRAS.get(name, f"{__name__}.{name}")) for name, summary in SUMMARIES.items()]
