"""The plugin `commands`. Each of its files reads the arguments, calls the Session, and shows the result."""

from ..hookspecs import hookimpl
from ..model import Command

COMMANDS = [
    Command("run", "run solutions, time them and check their answers", "framework.commands.run"),
    Command("new", "start a day: write a file for its solution, and one for its examples", "framework.commands.new"),
    Command("read", "show a puzzle's text", "framework.commands.read"),
    Command("input", "print a puzzle's input", "framework.commands.input"),
    Command("submit", "check an answer and send it to the site", "framework.commands.submit"),
    Command("login", "let aoc use your account, by storing its session token", "framework.commands.login"),
    Command("fetch", "download your inputs, and the answers that the site has accepted", "framework.commands.fetch"),
    Command("list", "show a calendar of solvers, inputs and stars", "framework.commands.list"),
    Command("leaderboard", "show a private leaderboard", "framework.commands.leaderboard"),
    Command("stats", "show your own time and rank for each star", "framework.commands.stats"),
    Command("init", "set up a folder of existing scripts", "framework.commands.init"),
    Command("record", "save your answers, so that runs are checked without logging in", "framework.commands.record"),
    Command("plugins", "show the installed plugins", "framework.commands.plugins"),
    Command("completion", "print the script that gives your shell tab completion", "framework.commands.completion"),
]


@hookimpl
def aoc_commands() -> list[Command]:
    return COMMANDS
