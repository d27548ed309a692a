"""Show the plugins, and what each adds. Your own come first, and those that are off come last.

The exit status is 1 if a plugin is broken.
"""

from argparse import ArgumentParser, Namespace

from ..console import count, one_line, paint, say
from ..plugin_manager import entry_points
from ..puzzle import YEARS
from ..session import Session

ROLES = {
    "aoc_run_options": "adds options to aoc run",
    "aoc_input": "supplies inputs",
    "aoc_expected": "says what answers are expected",
    "aoc_report": "reports runs",
    "aoc_progress": "follows progress",
    "aoc_result": "receives results",
    "aoc_annotate": "annotates failures",
}
MOST_DAYS = 8


def configure(parser: ArgumentParser) -> None:
    """Add nothing, as the command takes no arguments."""


def run(args: Namespace) -> int:
    session: Session = args.session
    plugins = session.plugins
    if session.workspace:
        plugins.check_settings(session.workspace)
    for each in plugins.guarded:
        lines = _additions(session, each.hooks)
        each.check_commands()
        if each.failure:
            lines.append(f"broken: {each.fault}")
        _show(each.name, each.source, lines or ["It has no hook. Put @hookimpl above each one."])
    for point in entry_points("adventofcode.user"):
        _show(point.name, point.distribution, [f"an aocd solver: {point.target}"])
    for name, plugin in plugins.list_name_plugin():
        if all(plugin is not each.hooks for each in plugins.guarded):
            summary = (plugin.__doc__ or "").partition("\n")[0]
            _show(name, "built in" if name in plugins.features else "core", [summary, *_additions(session, plugin)])
    for name, why in plugins.turned_off.items():
        _show(name, f"off: {why}", [])
    return 1 if any(each.failure for each in plugins.guarded) else 0


def _additions(session: Session, plugin: object) -> list[str]:
    """Return a line for each public hook that the plugin has."""
    plugins, lines = session.plugins, []
    for caller in plugins.get_hookcallers(plugin) or ():
        call_alone = plugins.subset_hook_caller(caller.name, plugins.get_plugins() - {plugin})
        if caller.name == "aoc_days":
            groups = call_alone(workspace=session.workspace, years=YEARS, session=session)
            days = [day for group in groups for day in group]
            puzzles = [str(puzzle) for puzzle in sorted({day.puzzle for day in days})]
            if len(puzzles) > MOST_DAYS:
                puzzles[MOST_DAYS:] = ["..."]
            lines.append(count(len(days), "solver") + (f": {', '.join(puzzles)}" if days else ""))
        elif caller.name in ("aoc_commands", "aoc_kinds"):
            values = [each for group in call_alone() for each in group]
            names = ", ".join(each.name for each in values)
            lines.append(f"{caller.name.removeprefix('aoc_')}: {names or 'none'}")
            in_use = plugins.commands if caller.name == "aoc_commands" else plugins.kinds
            for each in values:
                if plugins.supplier_of(each) and not plugins.supplier_of(in_use.get(each.name, each)):
                    lines.append(f"{each.name} is ignored, because aoc has its own {each.name}. Choose another name.")
        elif caller.name in ROLES:
            lines.append(ROLES[caller.name])
    return list(dict.fromkeys(lines))


def _show(name: str, source: str, lines: list[str]) -> None:
    say(f"{paint(one_line(name), 'bold')}  ({one_line(source)})")
    for line in lines:
        say(f"  {one_line(line)}")
