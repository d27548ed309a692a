"""The arguments that several commands share."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

from ..errors import UsageError
from ..execute.attempt import Options
from ..inputs.plan import Wanted
from ..puzzle import Puzzle
from ..session import Session
from ..solvers.dates import parse_date, parse_dates
from ..solvers.selection import Choice, Selection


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


def one_puzzle(args: Namespace) -> Puzzle:
    """The puzzle named, or else the one that `aoc run` would choose."""
    session: Session = args.session
    return parse_date(args.dates) if args.dates else session.last_edited().puzzle


def selected(args: Namespace) -> tuple[Selection, Wanted]:
    if args.user and args.all_users:
        raise UsageError("Give either --user or --all-users, not both.")
    if args.all and args.dates:
        raise UsageError("Give either --all or a year, not both.")
    puzzles = parse_dates(args.dates) if args.dates else [] if args.all else None
    wanted = Wanted(args.input, args.example, args.all_users, args.part)
    return args.session.select(puzzles, Choice(args.solver, args.all_solvers), wanted), wanted


def options(args: Namespace, selection: Selection) -> Options:
    session: Session = args.session
    return session.options(selection, python=args.python, timeout=args.timeout)
