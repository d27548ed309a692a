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

    may_plugins_print = args.session.plugins.may_print_among_results()
    return TableReport(names_accounts=args.all_users, may_erase=not may_plugins_print)
