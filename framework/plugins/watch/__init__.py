"""`aoc run --watch`: run again on each save."""

from argparse import ArgumentParser, Namespace
from collections.abc import Generator

from ...hookspecs import hookimpl
from ...model import Report, Request
from ...report.terminal import TerminalReport, WithRecap

REQUIRES = ("layout",)


@hookimpl
def aoc_own_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("--watch", action="store_true", help="run again on each save")


@hookimpl
def aoc_run_loop(args: Namespace, request: Request) -> None:
    if args.watch:
        from .loop import run_on_each_save

        run_on_each_save(args, request)


@hookimpl(wrapper=True, trylast=True)
def aoc_report(args: Namespace, many: bool) -> Generator[None, Report, Report]:
    report = yield
    return WithRecap(report) if args.watch and not many and isinstance(report, TerminalReport) else report
