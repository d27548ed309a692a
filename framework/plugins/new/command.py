"""Start a day: write a file for your solution, and a file for its examples. No file is ever overwritten.

aoc new 2019 1               day 1 of 2019
aoc new                      today's puzzle, during the event
aoc new --wait               count down to the next puzzle, and fetch it as it opens

If you are logged in, this also fetches your input. If not, it says where to paste the input.
The new files go beside your other days, or else in this folder.
To change how a new day looks, write days/template.py. In it, $title, $year and $day are filled in.
"""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path

from ...commands.arguments import add_puzzle, add_user, one_puzzle
from ...console import safe, say
from ...errors import UsageError
from ...puzzle import DAY_SECONDS, Puzzle, after, latest
from ...session import Session
from ...workspace import shown
from ..aocd.accounts import is_logged_in
from ..layout.places import input_path
from .scaffold import fetch_new_day, write_new_day

LATE = 3600  # for so many seconds after a puzzle opens, --wait still means that one


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser, "today's puzzle")
    parser.add_argument("--wait", action="store_true", help="wait until the puzzle opens")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    puzzle = one_puzzle(args) if args.dates else _today(args.wait)
    input_file = fetch_new_day(session, puzzle, args.wait)
    if input_file:
        say(safe(f"Input:   {input_file}"))
    files = write_new_day(session, puzzle, use_page=input_file is not None)
    for written in files:
        say(str(written))
    say(safe(_next_steps(session, puzzle, files[0].path)))
    return 0


def _next_steps(session: Session, puzzle: Puzzle, code: Path) -> str:
    """Return what this user should do now. `code` is the new day's file."""
    if is_logged_in():
        if puzzle.locked:
            return f"Next: within a day of its opening, aoc play {puzzle.args}, or aoc new {puzzle.args} --wait"
        return f"Next: aoc play {puzzle.args}, or aoc run {puzzle.args} --watch"

    here = Path.cwd()
    solver = next(iter(session.own_solvers().get(puzzle, ())), None)
    examples = session.examples(solver).path if solver else None
    path = input_path(session.workspace or here, puzzle)
    steps = [f"Write your solution in {shown(code, here)}."]
    if examples:
        steps.append(f"Write an example in {shown(examples, here)}, and try it: aoc run {puzzle.args} --example")
    if not (path and path.exists()):
        steps.append(session.planner.how_to_supply(puzzle).replace("\n", "\n     "))
    if path:
        steps.append(f"Get your answer: aoc run {puzzle.args}")
    return "\n".join(["Next:", *(f"  {number}. {step}" for number, step in enumerate(steps, 1))])


def _today(wait: bool) -> Puzzle:
    last = latest()
    age = time.time() - last.opens
    if age < (LATE if wait else DAY_SECONDS):
        return last
    if wait and after(last).opens - time.time() < DAY_SECONDS:
        return after(last)
    raise UsageError(f"There is no puzzle today, so name one, as in `aoc new 2019 1`. {after(last).opening}")
