"""The arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..errors import UsageError
from ..execute.attempt import Options
from ..execute.interpreter import workspace_python
from ..inputs.plan import Wanted
from ..model import WORKSPACE, Day
from ..solvers.selection import Selection, select

MANY_DAYS_TIMEOUT = 60.0


def seconds(text: str) -> float:
    if not 0 <= (value := float(text)) < float("inf"):
        raise ArgumentTypeError("give a number of seconds, 0 or more")
    return value


def add_puzzle(parser: ArgumentParser, default: str = "the day that you edited last") -> None:
    parser.add_argument("dates", nargs="*", metavar="YEAR DAY", help=f"by default, {default}")


def add_user(parser: ArgumentParser) -> None:
    parser.add_argument("--user", metavar="NAME", help="use this account from tokens.json")


def add_solver(parser: ArgumentParser) -> None:
    parser.add_argument("--part", type=int, choices=(1, 2), help="only this part")
    parser.add_argument("--solver", metavar="NAME", help="a variant (day04_NAME.py), a plugin, or `shipped`")
    parser.add_argument("--python", metavar="PATH", help="the interpreter or environment for the workspace's code")
    parser.add_argument("--timeout", type=seconds, metavar="S", help="for each part; 60 for many days, else none (0)")


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("dates", nargs="*", metavar="YEAR [DAY]", help="days and ranges, such as 2021 1-5 9")
    parser.add_argument("--all", action="store_true", help="every day of every year")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--input", metavar="FILE", help="use this file, or - for stdin")
    source.add_argument("--example", action="store_true", help="use the day's examples")
    source.add_argument("--all-users", action="store_true", help="use the input of every account")
    add_user(parser)
    add_solver(parser)
    parser.add_argument("--all-solvers", action="store_true", help="every solver of each puzzle")


def selected(args: Namespace, workspace: Path | None) -> tuple[Selection, Wanted]:
    if args.user and args.all_users:
        raise UsageError("Give either --user or --all-users, not both.")
    if args.input == "":
        raise UsageError("--input needs the name of a file.")
    selection = select(
        args.dates,
        workspace,
        everything=args.all,
        solver=args.solver,
        all_solvers=args.all_solvers,
        offline=bool(args.input or args.example),
    )
    if selection.many and args.input:
        raise UsageError("--input is one puzzle's input: give one year and one day.")
    if not selection.many:
        selection.solvers[0].puzzle.require_part(args.part)
    return selection, Wanted(args.input, args.example, args.user, args.all_users, part=args.part)


def options(args: Namespace, solvers: list[Day], workspace: Path | None, many: bool) -> Options:
    own = args.python or any(solver.origin == WORKSPACE for solver in solvers)
    return Options(
        timeout=MANY_DAYS_TIMEOUT if many and args.timeout is None else args.timeout,
        attended=not many,
        python=workspace_python(args.python, workspace) if own else None,
    )
