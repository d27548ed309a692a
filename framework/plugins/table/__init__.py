"""Report many days as a table, with one row for each."""

from argparse import Namespace
from collections.abc import Generator

from ...hookspecs import hookimpl
from ...model import Report
from ...report.terminal import TerminalReport


@hookimpl(wrapper=True, trylast=True)
def aoc_report(args: Namespace, many: bool) -> Generator[None, Report, Report]:
    report = yield
    if not (many and isinstance(report, TerminalReport)):
        return report
    from .report import TableReport

    # A plugin of the user's may print behind the console's back while the results come in.
    plugins = args.session.plugins
    own_hooks = [plugin.hooks for plugin in plugins.guarded]
    listeners = [*plugins.hook.aoc_progress.get_hookimpls(), *plugins.hook.aoc_result.get_hookimpls()]
    may_plugins_print = any(listener.plugin in own_hooks for listener in listeners)
    return TableReport(names_accounts=args.all_users, may_erase=not may_plugins_print)
