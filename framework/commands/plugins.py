"""Show the plugins, and what each adds. The exit status is 1 if one is broken."""

from argparse import ArgumentParser, Namespace

from ..notices import count
from ..plugins.entry_points import installed
from ..plugins.loading import BUILT_IN, broken, manager
from ..puzzle import YEARS
from ..report.terminal import one_line, paint, say
from ..workspace import layout as workspace

ROLES = {"aoc_input": "supplies inputs", "aoc_progress": "follows progress", "aoc_result": "receives results"}
MOST_DAYS = 8


def configure(parser: ArgumentParser) -> None:
    """It takes no arguments."""


def run(args: Namespace) -> int:
    for name in BUILT_IN:
        _show(f"framework.{name}", "built in")
    for name, _, distribution in installed()["aoc"]:
        _show(name, distribution)
    for name, target, distribution in installed()["adventofcode.user"]:
        say(f"{paint(one_line(name), 'bold')}  ({one_line(distribution)})\n  an aocd solver: {one_line(target)}")
    return bool(broken)


def _show(name: str, source: str) -> None:
    plugins = manager()
    plugin = plugins.get_plugin(name)
    lines = []
    for caller in (plugins.get_hookcallers(plugin) or ()) if plugin else ():
        alone = plugins.subset_hook_caller(caller.name, plugins.get_plugins() - {plugin})
        if caller.name == "aoc_days":
            days = [day for group in alone(workspace=workspace.find(), years=YEARS) for day in group]
            puzzles = [str(puzzle) for puzzle in sorted({day.puzzle for day in days})]
            listed = ", ".join(puzzles[:MOST_DAYS] + ["..."] * (len(puzzles) > MOST_DAYS))
            lines.append(count(len(days), "solver") + (f": {listed}" if days else ""))
        elif caller.name == "aoc_commands":
            lines.append("commands: " + ", ".join(command.name for group in alone() for command in group))
        else:
            lines.append(ROLES.get(caller.name, caller.name))
    if name in broken:
        lines.append(f"broken: {broken[name]}")
    say(f"{paint(one_line(name), 'bold')}  ({one_line(source)})")
    for line in dict.fromkeys(lines):
        say(f"  {one_line(line)}")
