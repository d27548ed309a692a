"""Show the plugins, and what each adds. The exit status is 1 if one is broken."""

from argparse import ArgumentParser, Namespace

from ..console import count, one_line, paint, say
from ..plugins import BUILT_IN, installed
from ..puzzle import YEARS
from ..session import Session

ROLES = {
    "aoc_input": "supplies inputs",
    "aoc_progress": "follows progress",
    "aoc_result": "receives results",
    "aoc_run_options": "adds options to aoc run",
    "aoc_report": "reports runs",
}
MOST_DAYS = 8


def configure(parser: ArgumentParser) -> None:
    """It takes no arguments."""


def run(args: Namespace) -> int:
    for name in BUILT_IN:
        _show(args.session, f"framework.{name}", "built in")
    for name, _, distribution in installed()["aoc"]:
        _show(args.session, name, distribution)
    for name, target, distribution in installed()["adventofcode.user"]:
        say(f"{paint(one_line(name), 'bold')}  ({one_line(distribution)})\n  an aocd solver: {one_line(target)}")
    return any(guard.failure for guard in args.session.plugins.guards.values())


def _show(session: Session, name: str, source: str) -> None:
    plugins = session.plugins
    plugin = plugins.get_plugin(name)
    lines = []
    for caller in (plugins.get_hookcallers(plugin) or ()) if plugin else ():
        alone = plugins.subset_hook_caller(caller.name, plugins.get_plugins() - {plugin})
        if caller.name == "aoc_days":
            groups = alone(workspace=session.workspace, years=YEARS, kinds=list(plugins.kinds.values()))
            days = [day for group in groups for day in group]
            puzzles = [str(puzzle) for puzzle in sorted({day.puzzle for day in days})]
            listed = ", ".join(puzzles[:MOST_DAYS] + ["..."] * (len(puzzles) > MOST_DAYS))
            lines.append(count(len(days), "solver") + (f": {listed}" if days else ""))
        elif caller.name in ("aoc_commands", "aoc_kinds"):
            lines.append(f"{caller.name[4:]}: " + ", ".join(each.name for group in alone() for each in group))
        else:
            lines.append(ROLES.get(caller.name, caller.name))
    if (guard := plugins.guards.get(name)) and guard.failure:
        lines.append(f"broken: {guard.why(in_full=False)}")
    say(f"{paint(one_line(name), 'bold')}  ({one_line(source)})")
    for line in dict.fromkeys(lines):
        say(f"  {one_line(line)}")
