"""The plugin `reports`: JSON for --json, and otherwise the terminal's report, unless another plugin has one."""

from argparse import Namespace

from ..hookspecs import hookimpl
from ..model import Report
from .document import JsonReport
from .terminal import TerminalReport


@hookimpl(specname="aoc_report", tryfirst=True)
def aoc_json_report(args: Namespace) -> Report | None:
    return JsonReport() if args.json else None


@hookimpl(specname="aoc_report", trylast=True)
def aoc_terminal_report(args: Namespace, many: bool) -> Report:
    if not many:
        return TerminalReport()
    from .table import TableReport

    may_plugins_print = args.session.plugins.may_print_among_results()
    return TableReport(names_accounts=args.all_users, may_erase=not may_plugins_print)
