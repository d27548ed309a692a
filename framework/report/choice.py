"""The built-in reports of `aoc run`. A plugin's comes between the two."""

import os
from argparse import Namespace

from ..hookspecs import hookimpl
from ..model import Report


def under_actions() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true"


def log_is_public() -> bool:
    """Then report/actions.py stands between the results and the log."""
    return under_actions() and not os.environ.get("AOC_SHOW_ANSWERS")


@hookimpl(specname="aoc_report", tryfirst=True)
def aoc_json_report(args: Namespace) -> Report | None:
    if not args.json:
        return None
    from .document import JsonReport

    return JsonReport()


@hookimpl(specname="aoc_report", trylast=True)
def aoc_terminal_report(many: bool) -> Report:
    from .terminal import TerminalReport

    return TerminalReport(summary=many)
