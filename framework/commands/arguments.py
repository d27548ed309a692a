"""The arguments that several commands share, and the Request and the Report that they stand for."""

import argparse
import os
import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import NamedTuple

from ..errors import UsageError
from ..model import Report, Request
from ..puzzle import YEARS, Puzzle, puzzle_of, year_of
from ..session import Session
from ..workspace import settings

Options = argparse._ActionsContainer  # a parser, or a group of its options


class _Example(Action):
    """Sets the flag `example`, and keeps the word that follows it apart."""

    def __call__(self, parser: ArgumentParser, args: Namespace, word: object, option: str | None = None) -> None:
        args.example, args.after_example = True, word


def seconds(text: str) -> float:
    try:
        value = float(text)
    except ValueError:
        value = -1
    if not 0 <= value < float("inf"):
        raise ArgumentTypeError("give a number of seconds, 0 or more")
    return value


def add_puzzle(parser: Options, default: str = "the day that you edited last") -> None:
    parser.add_argument("dates", nargs="*", metavar="YEAR DAY", help=f"by default, {default}")


def add_user(parser: Options) -> None:
    parser.add_argument("--user", metavar="NAME", help="use an account that `aoc login --user NAME` has added")


def add_solver(parser: Options, parts: bool = True, timeout: str = "by default, there is none") -> None:
    if parts:
        parser.add_argument("--part", type=int, choices=(1, 2), help="run only this part")
    parser.add_argument(
        "--solver", metavar="NAME", help="use another solution: day04_NAME.py, a plugin's, or `shipped`"
    )
    parser.add_argument("--python", metavar="PATH", help="run your code in this Python or virtual environment")
    parser.add_argument(
        "--timeout", type=seconds, metavar="S", help=f"seconds for each part, or 0 for no limit; {timeout}"
    )


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("dates", nargs="*", metavar="YEAR [DAY]", help="days and ranges, as in 2021 1-5 9, or a file")
    parser.add_argument("--all", action="store_true", help="run every day of every year")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--input", metavar="FILE", help="read the input from this file, or from stdin for -")
    source.add_argument(
        "--example",
        action=_Example,
        nargs="?",
        default=False,
        metavar="N",
        help="use the day's examples, or only example N",
    )
    source.add_argument("--all-users", action="store_true", help="use the input of every account")
    add_user(parser)
    add_solver(parser, timeout="60 if several days run")
    parser.add_argument("--all-solvers", action="store_true", help="run every solution that a puzzle has")


def add_run_options(parser: ArgumentParser, session: Session) -> None:
    """Add the options that only `aoc run` has: the core's, and then the features'."""
    add_selection(parser)
    parser.add_argument("--json", action="store_true", help="print the results as JSON")
    parser.add_argument("--jobs", type=int, metavar="N", help="run N days at a time; by default, one for each core")
    session.plugins.hook.aoc_own_run_options(parser=parser)


def add_plugin_options(parser: ArgumentParser) -> Options:
    """Prepare another command than `aoc run` for `report`. Return where to add its own options.

    It takes the options that plugins give `aoc run`, unless its own have the same names. A plugin's report may also
    read any option of `aoc run` itself, so those get their defaults.
    """
    run_parser, session = ArgumentParser(), parser.get_default("session")
    add_run_options(run_parser, session)
    parser.set_defaults(**vars(run_parser.parse_args([])))
    session.plugins.hook.aoc_run_options(parser=parser)
    return parser.add_argument_group(conflict_handler="resolve")


def report(args: Namespace, request: Request) -> Report:
    """Ask the plugins for a report."""
    chosen: Report = args.session.plugins.hook.aoc_report(args=args, many=request.is_for_many_days)
    return chosen


def request(args: Namespace) -> Request:
    """Return what the arguments of `add_selection` ask for."""
    words, example_number = _dates_and_example(args)
    if args.user and args.all_users:
        raise UsageError("Give either --user or --all-users, not both.")
    if args.all and words:
        raise UsageError("Give either --all or a year, not both.")
    named = _named(args.session, words)
    return Request(
        puzzles=() if args.all else named.puzzles,
        solver=args.solver,
        file=named.file,
        all_solvers=args.all_solvers,
        part=args.part or named.part,
        input=args.input,
        example=args.example,
        example_number=example_number,
        all_users=args.all_users,
        python=args.python,
        timeout=args.timeout,
    )


def one_day_request(args: Namespace) -> Request:
    """Return what the arguments of `add_puzzle` and `add_solver` ask for. The day may use the terminal."""
    named, part = _named_day(args), getattr(args, "part", None)
    if named.part and part not in (None, named.part):
        raise UsageError(f"{args.dates[0]} is for part {named.part}, which does not go with --part {part}.")
    return Request(
        named.puzzles, args.solver, named.file, part=part, python=args.python, timeout=args.timeout, interactive=True
    )


def one_puzzle(args: Namespace) -> Puzzle:
    """Return the puzzle that the arguments of `add_puzzle` name, or else the one that was edited last."""
    session: Session = args.session
    puzzles = _named_day(args).puzzles
    return puzzles[0] if puzzles else session.last_edited().puzzle


class _Named(NamedTuple):
    """What the dates or the file on a command line stand for."""

    puzzles: list[Puzzle] | None
    file: str | None = None
    part: int | None = None  # that the file is for, if it is for only one


def _named(session: Session, words: list[str]) -> _Named:
    if not words:
        return _Named(None)
    if len(words) == 1 and not _is_date(words[0]):
        if not os.path.isfile(words[0]):
            raise UsageError(f"{words[0]!r} is not a year or a file. Give the year and then the day, as in `2021 4`.")
        solver, file = session.solver_at(Path(words[0]))
        return _Named([solver.puzzle], file, solver.part_in(file))
    for word in words:
        if not _is_date(word) and os.path.isfile(word):
            raise UsageError(f"{word} is a file. Give a solver's file by itself, or an input as `--input {word}`.")
    if _lacks_year(words):
        words = [str(_usual_year(session)), *words]
    return _Named(parse_dates(words))


def _named_day(args: Namespace) -> _Named:
    named = _named(args.session, args.dates)
    if named.puzzles and len(named.puzzles) > 1:
        raise UsageError("Give one year and one day, as in `2021 4`.")
    return named


def _dates_and_example(args: Namespace) -> tuple[list[str], int | None]:
    """Return the words of the date, and the number of --example.

    In `--example 2021 4` and `2021 --example 4`, the word after the option belongs to the date.
    """
    words, word = args.dates, getattr(args, "after_example", None)
    if word is None:
        return words, None
    is_lone_year = len(words) == 1 and re.fullmatch("[0-9]{4}", words[0])
    if re.fullmatch("[0-9]{1,3}", word) and not is_lone_year:
        return words, int(word)
    if re.match("[0-9]{4}", word):
        return [word, *words], None
    return [*words, word], None


def _is_date(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9/, -]*", word))


def _lacks_year(words: list[str]) -> bool:
    """Return whether the words are only days. `4 2021` has a year, in the wrong place."""
    return all(re.fullmatch(r"[0-9]{1,2}(?:[-, ][0-9]{1,2})*", word) for word in words)


def parse_dates(words: list[str]) -> list[Puzzle]:
    """Return the puzzles of `YEAR [DAY | FIRST-LAST]...`, in calendar order."""
    first, *days = " ".join(words).replace(",", " ").replace("/", " ").split() or [""]
    if not re.fullmatch(r"[0-9]{1,9}", first):
        raise UsageError(f"{first!r} is not a year. Give the year and then the day, as in `2021 4`.")
    year = int(first)
    if not days:
        return year_of(year)
    if year not in YEARS and days[-1] in map(str, YEARS):
        year_first = " ".join([days[-1], first, *days[:-1]])
        raise UsageError(f"Put the year first, and then the day. Did you mean `{year_first}`?")
    puzzles: set[Puzzle] = set()
    for word in days:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", word)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise UsageError(f"{word!r} is not a day, such as 4, or a range of days, such as 1-5.")
        start, end = puzzle_of(year, int(span[1])), puzzle_of(year, int(span[2] or span[1]))
        puzzles.update(Puzzle(year, day) for day in range(start.day, end.day + 1))
    return sorted(puzzles)


def _usual_year(session: Session) -> int:
    """Return the current folder's year, or else aoc.toml's, or else the latest that the workspace has a day of."""
    root = session.workspace
    year = _year_of_folder(Path.cwd(), root)
    if not year and root:
        year = settings(root).year
    if not year:
        year = max((puzzle.year for puzzle in session.own_solvers()), default=None)
    if not year:
        raise UsageError("aoc cannot tell which year you mean. Give the year and then the day, as in `2021 4`.")
    return year


def _year_of_folder(folder: Path, workspace: Path | None) -> int | None:
    """Return the year in the nearest folder's name that has one. Only folders within the workspace count."""
    names: tuple[str, ...] = ()
    if workspace is None:
        names = (folder.name,)
    elif folder.is_relative_to(workspace):
        names = folder.relative_to(workspace).parts
    years = (int(year) for name in reversed(names) for year in re.findall(r"(?<![0-9])20[0-9]{2}(?![0-9])", name))
    return next((year for year in years if year in YEARS), None)
