"""The arguments that several commands share."""

import re
from argparse import Action, ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from ..errors import UsageError
from ..execute.jobs import Options
from ..inputs.plan import Wanted
from ..puzzle import YEARS, Puzzle, puzzle_of, year_of
from ..session import Session
from ..solvers.selection import Choice, Selection
from ..workspace import settings


class _Example(Action):
    """`example` stays a flag, and the word that follows it is kept apart."""

    def __call__(self, parser: ArgumentParser, args: Namespace, word: object, option: str | None = None) -> None:
        args.example, args.after_example = True, word


def seconds(text: str) -> float:
    if not 0 <= (value := float(text)) < float("inf"):
        raise ArgumentTypeError("give a number of seconds, 0 or more")
    return value


def add_puzzle(parser: ArgumentParser, default: str = "the day that you edited last") -> None:
    parser.add_argument("dates", nargs="*", metavar="YEAR DAY", help=f"by default, {default}")


def add_user(parser: ArgumentParser) -> None:
    parser.add_argument("--user", metavar="NAME", help="use this account from tokens.json")


def add_solver(parser: ArgumentParser, parts: bool = True) -> None:
    if parts:
        parser.add_argument("--part", type=int, choices=(1, 2), help="only this part")
    parser.add_argument("--solver", metavar="NAME", help="a variant (day04_NAME.py), a plugin, or `shipped`")
    parser.add_argument("--python", metavar="PATH", help="the interpreter or environment for the workspace's code")
    parser.add_argument("--timeout", type=seconds, metavar="S", help="for each part; 60 for many days, else none (0)")


def add_selection(parser: ArgumentParser) -> None:
    parser.add_argument("dates", nargs="*", metavar="YEAR [DAY]", help="days and ranges, as in 2021 1-5 9, or a file")
    parser.add_argument("--all", action="store_true", help="every day of every year")
    source = parser.add_mutually_exclusive_group()
    source.add_argument("--input", metavar="FILE", help="use this file, or - for stdin")
    source.add_argument(
        "--example", action=_Example, nargs="?", default=False, metavar="N", help="use the day's examples, or one"
    )
    source.add_argument("--all-users", action="store_true", help="use the input of every account")
    add_user(parser)
    add_solver(parser)
    parser.add_argument("--all-solvers", action="store_true", help="every solver of each puzzle")


def one_puzzle(args: Namespace) -> Puzzle:
    """The puzzle named, or else the one that `aoc run` would choose."""
    session: Session = args.session
    if file := _file(args.dates):
        return session.solver_at(file)[0].puzzle
    return parse_date(_with_year(session, args.dates)) if args.dates else session.last_edited().puzzle


def one_solver(args: Namespace, puzzle: Puzzle | None = None) -> Selection:
    """Of this puzzle, or else of the file or the date that is named, or else the one that was edited last."""
    session: Session = args.session
    if file := _file(args.dates):
        day, _ = session.solver_at(file)
        return session.select([day.puzzle], Choice(args.solver, path=day.path))
    puzzle = puzzle or (one_puzzle(args) if args.dates else None)
    return session.select([puzzle] if puzzle else None, Choice(args.solver))


def file_part(args: Namespace) -> int | None:
    """Return the part that the file on the command line is for, if it has only one."""
    session: Session = args.session
    file = _file(args.dates)
    return session.solver_at(file)[1] if file else None


def selected(args: Namespace) -> tuple[Selection, Wanted]:
    session: Session = args.session
    words, number = _dates_and_example(args)
    if args.user and args.all_users:
        raise UsageError("Give either --user or --all-users, not both.")
    if args.all and words:
        raise UsageError("Give either --all or a year, not both.")
    choice = Choice(args.solver, args.all_solvers)
    wanted = Wanted(args.input, args.example, args.all_users, args.part, number=number)
    if file := _file(words):
        day, part = session.solver_at(file)
        wanted = wanted._replace(part=args.part or part)
        return session.select([day.puzzle], choice._replace(path=None if choice.every else day.path), wanted), wanted
    return session.select(named_puzzles(args) if words or args.all else None, choice, wanted), wanted


def named_puzzles(args: Namespace) -> list[Puzzle]:
    """Those of the dates or the file on the command line, whether or not they have a solver."""
    words, _ = _dates_and_example(args)
    if file := _file(words):
        return [args.session.solver_at(file)[0].puzzle]
    return parse_dates(_with_year(args.session, words)) if words else []


def _dates_and_example(args: Namespace) -> tuple[list[str], int | None]:
    """In `--example 2021 4` and `2021 --example 4`, the word after the option belongs to the date."""
    words, word = args.dates, getattr(args, "after_example", None)
    if word is None:
        return words, None
    lone_year = len(words) == 1 and re.fullmatch("[0-9]{4}", words[0])
    if re.fullmatch("[0-9]{1,3}", word) and not lone_year:
        return words, int(word)
    return [word, *words] if re.match("[0-9]{4}", word) else [*words, word], None


def _file(words: list[str]) -> Path | None:
    return Path(words[0]) if len(words) == 1 and not is_date(words[0]) else None


def _with_year(session: Session, words: list[str]) -> list[str]:
    return [str(_usual_year(session)), *words] if lacks_year(words) else words


def options(args: Namespace, selection: Selection) -> Options:
    session: Session = args.session
    return session.options(selection, python=args.python, timeout=args.timeout)


def lacks_year(words: list[str]) -> bool:
    """`4 2021` has one, in the wrong place."""
    return bool(words) and all(re.fullmatch(r"[0-9]{1,2}(?:[-, ][0-9]{1,2})*", word) for word in words)


def is_date(word: str) -> bool:
    return bool(re.fullmatch(r"[0-9/, -]*", word))


def year_of_folder(folder: Path, workspace: Path | None) -> int | None:
    """The year in the nearest name that has one. The workspace's own name, and those above it, do not count."""
    inside = workspace and folder.is_relative_to(workspace)
    names = folder.relative_to(workspace).parts if workspace and inside else () if workspace else [folder.name]
    years = (int(year) for name in reversed(names) for year in re.findall(r"(?<![0-9])20[0-9]{2}(?![0-9])", name))
    return next((year for year in years if year in YEARS), None)


def parse_dates(words: list[str]) -> list[Puzzle]:
    """The puzzles of `YEAR [DAY | FIRST-LAST]...`, in calendar order."""
    first, *days = " ".join(words).replace(",", " ").replace("/", " ").split() or [""]
    if not re.fullmatch(r"[0-9]{1,9}", first):
        raise UsageError(f"{first!r} is not a year. Give the year and then the day, as in `2021 4`.")
    year = int(first)
    if not days:
        return year_of(year)
    puzzles: set[Puzzle] = set()
    for word in days:
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", word)
        if not span or int(span[1]) > int(span[2] or span[1]):
            raise UsageError(f"{word!r} is not a day, such as 4, or a range of days, such as 1-5.")
        start, end = puzzle_of(year, int(span[1])), puzzle_of(year, int(span[2] or span[1]))
        puzzles.update(Puzzle(year, day) for day in range(start.day, end.day + 1))
    return sorted(puzzles)


def parse_date(words: list[str]) -> Puzzle:
    puzzle, *others = parse_dates(words)
    if others:
        raise UsageError("Give one year and one day, as in `2021 4`.")
    return puzzle


def _usual_year(session: Session) -> int:
    """Return the current folder's year, or else aoc.toml's, or else the latest that the workspace has a day of."""
    root = session.workspace
    year = year_of_folder(Path.cwd(), root)
    if not year and root:
        year = settings(root).year
    if not year:
        year = max((puzzle.year for puzzle in session.own_solvers()), default=None)
    if not year:
        raise UsageError("Nothing here tells the year. Give the year and then the day, as in `2021 4`.")
    return year
