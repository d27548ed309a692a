"""Solve a puzzle in one terminal: read it, run your solution on each save, and send the answer with a key.

aoc play                     tonight's puzzle, or else the day that you edited last
aoc play 2019 1

If the puzzle has not opened yet, this counts down to it. If you have no file for the day, this writes one.
Press ? for the keys. Only the keys s and a send an answer, after the same checks as `aoc submit`.
Sending and part 2's text need `aoc login`. Without it, paste your input into the file that aoc names.
"""

import sys
import time
from argparse import ArgumentParser, Namespace

from ...commands import arguments
from ...console import is_terminal, note, safe, say
from ...errors import AocError, UsageError
from ...puzzle import DAY_SECONDS, Puzzle, after, latest
from ...session import Session
from ..aocd.player import page_of, player_of
from ..new.scaffold import fetch_new_day, write_new_day
from .game import Game

SOON = 3600  # seconds; a puzzle that opens this soon is tonight's, even if the last one is not won


def configure(parser: ArgumentParser) -> None:
    options = arguments.add_plugin_options(parser)
    arguments.add_puzzle(parser, "tonight's puzzle, or else the day that you edited last")
    arguments.add_solver(options, parts=False)
    arguments.add_user(options)
    options.add_argument(
        "--skip-examples", action="store_true", help="let the key s send an answer even if an example fails"
    )


def run(args: Namespace) -> int:
    if not all(map(is_terminal, (sys.stdin, sys.stdout, sys.stderr))):
        raise UsageError("aoc play needs a terminal. Without one, use `aoc run --watch` and `aoc submit`.")
    session: Session = args.session
    tonight = None if args.dates else _tonight(session)
    puzzle = tonight or arguments.one_puzzle(args)
    if puzzle.opens - time.time() > DAY_SECONDS:
        puzzle.require_open()

    input_file = fetch_new_day(session, puzzle, wait=True)
    if input_file:
        say(safe(f"Input:   {input_file}"))
    has_page = input_file is not None
    if player_of(session).account is None:
        try:
            page_of(session, puzzle)  # part 1's text is public
            has_page = True
        except AocError as error:
            note(f"The puzzle's text was not fetched. {error} The key r tries again.")
    if not args.solver and puzzle not in session.own_solvers():
        for written in write_new_day(session, puzzle, use_page=has_page):
            say(str(written))

    request = arguments.one_day_request(args)._replace(puzzles=[puzzle], skip_examples=args.skip_examples)
    Game(session, puzzle, request, new_report=lambda: arguments.report(args, request)).play()
    return 0


def _tonight(session: Session) -> Puzzle | None:
    """Return the puzzle that opened within a day, or the next one if that is near or today's is won."""
    last = latest()
    wait = after(last).opens - time.time()
    is_todays = time.time() - last.opens < DAY_SECONDS
    is_won = player_of(session).stars(last) >= len(last.parts)
    if wait < SOON or (wait < DAY_SECONDS and (is_won or not is_todays)):
        return after(last)
    return last if is_todays else None
