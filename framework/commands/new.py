"""Start a day: write its module and its examples file, and fetch its input. Your own files are never overwritten.

aoc new 2019 1               in the workspace, or else in this folder
aoc new                      today's puzzle, during the event
aoc new --wait               count down to the next puzzle, and fetch it as it opens

It goes where your other days are. days/template.py, if you have one, is the model:
$title, $year and $day are filled in.
"""

import time
from argparse import ArgumentParser, Namespace

from ..console import safe, say
from ..errors import UsageError
from ..puzzle import DAY_SECONDS, Puzzle, after, latest
from ..session import Session
from .arguments import add_puzzle, add_user, one_puzzle

LATE = 3600  # for so many seconds after a puzzle opens, --wait still means that one


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser, "today's puzzle")
    parser.add_argument("--wait", action="store_true", help="wait until the puzzle opens")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    puzzle = one_puzzle(args) if args.dates else _today(args.wait)
    input_file = session.fetch_new_day(puzzle, args.wait)
    if input_file:
        say(safe(f"Input:   {input_file}"))
    for written in session.write_new_day(puzzle, use_page=input_file is not None):
        say(str(written))
    say(f"Next: aoc play {puzzle.args}, or aoc run {puzzle.args} --watch")
    return 0


def _today(wait: bool) -> Puzzle:
    last = latest()
    age = time.time() - last.opens
    if age < (LATE if wait else DAY_SECONDS):
        return last
    if wait and after(last).opens - time.time() < DAY_SECONDS:
        return after(last)
    raise UsageError(f"There is no puzzle today, so name one, as in `aoc new 2019 1`. {after(last).opening}")
