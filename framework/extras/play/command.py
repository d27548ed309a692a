"""Play a day in one terminal: count down, start it, read it, run it on each save, and send its answers with a key.

aoc play                     tonight's puzzle, or else the day that you edited last
aoc play 2019 1

Press ? for the keys. Only s sends anything, through the same checks as `aoc submit`.
"""

import sys
import time
from argparse import ArgumentParser, Namespace

from ...commands import arguments, new
from ...console import is_terminal
from ...errors import UsageError
from ...model import WORKSPACE
from ...puzzle import DAY_SECONDS, Puzzle, after, latest
from ...remote.cache import Cache
from ...session import Session

SOON = 3600  # seconds before a puzzle opens, from which it is tonight's whatever is left of the last


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzle(parser, "tonight's puzzle, or else the day that you edited last")
    arguments.add_solver(parser, parts=False)
    arguments.add_user(parser)
    parser.add_argument(
        "--skip-examples", action="store_true", help="let s send with no question about a failing example"
    )


def run(args: Namespace) -> int:
    if not all(map(is_terminal, (sys.stdin, sys.stdout, sys.stderr))):
        raise UsageError("aoc play needs a terminal. Without one, use `aoc run --watch` and `aoc submit`.")
    session: Session = args.session
    puzzle = (None if args.dates else _tonight(session)) or arguments.one_puzzle(args)
    if puzzle.opens - time.time() > DAY_SECONDS:
        puzzle.require_open()
    from .game import Game
    from .runs import Setup

    fetched = new.fetch(session, puzzle, wait=True)
    if not args.solver and all(day.origin != WORKSPACE for day in session.solvers([puzzle.year]).get(puzzle, ())):
        new.write(session, puzzle, fetched)
    setup = Setup(
        select=lambda: arguments.one_solver(args, puzzle),
        options=lambda selection: arguments.options(args, selection),
        named=bool(args.solver),
        skip_examples=args.skip_examples,
        patient=args.timeout is not None,
    )
    setup.options(setup.select())  # wrong usage ends the command; later faults do not
    Game(session, puzzle, setup).play()
    return 0


def _tonight(session: Session) -> Puzzle | None:
    last, account = latest(), session.account()
    wait = after(last).opens - time.time()
    is_todays = time.time() - last.opens < DAY_SECONDS
    won = account and account.id and len(Cache(account.id, last).answers()) == len(last.parts)
    if wait < SOON or (wait < DAY_SECONDS and (won or not is_todays)):
        return after(last)
    return last if is_todays else None
