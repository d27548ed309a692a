"""Report a run as JSON for --json, and otherwise in the terminal, unless another plugin has a report."""

from argparse import Namespace

from ..hookspecs import hookimpl
from ..model import Report
from .document import JsonReport
from .terminal import TerminalReport


@hookimpl(specname="aoc_report", tryfirst=True)
def aoc_json_report(args: Namespace) -> Report | None:
    return JsonReport() if args.json else None


@hookimpl(specname="aoc_report", trylast=True)
def aoc_terminal_report() -> Report:
    return TerminalReport()
