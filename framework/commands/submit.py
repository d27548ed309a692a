"""Check an answer and send it to the site. One command sends at most one answer, and only `aoc play` sends any besides.

aoc submit                     the first open part of the day that you edited last
aoc submit 2021 4 --wait       wait out a cooldown first
aoc submit 2021 4 --answer 7   an answer that you worked out elsewhere

The part runs on its examples, and then on your account's input. Nothing is
sent if an example fails, or if the site's earlier replies rule the answer out.
The exit status is 0 only for a right answer.
"""

import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from ..account.cache import Cache
from ..errors import RefusedError, UsageError
from ..model import Day
from ..puzzle import Puzzle
from ..report.rows import TerminalReport, solver_name
from ..report.terminal import one_line, paint, safe, say
from ..session import Session
from . import arguments

if TYPE_CHECKING:
    from ..remote.sending import Proposal


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzle(parser)
    arguments.add_solver(parser)
    arguments.add_user(parser)
    parser.add_argument("--answer", metavar="TEXT", help="send this, and run nothing")
    parser.add_argument("--skip-examples", action="store_true", help="send even though an example fails")
    parser.add_argument("--wait", action="store_true", help="count a cooldown down, and then send")


def run(args: Namespace) -> int:
    session: Session = args.session
    if args.answer is not None and args.solver:
        raise UsageError("Give either --answer or --solver, not both.")
    if args.answer is not None:
        puzzle = arguments.one_puzzle(args) if args.dates else _confirmed(arguments.one_puzzle(args), args.answer)
        proposal, solver = session.propose(puzzle, args.answer, part=args.part, wait=args.wait), "none (--answer)"
    else:
        chosen = arguments.one_solver(args)
        [day], options = chosen.solvers, arguments.options(args, chosen)
        solving = session.solving(day, options, bool(args.solver), args.skip_examples, TerminalReport())
        proposal, solver = session.propose(day.puzzle, solving, part=args.part, wait=args.wait), solver_name(day)
    say(f"Account: {one_line(proposal.account.name)}\nPuzzle:  {proposal.puzzle}, part {proposal.part}")
    say(f"Solver:  {solver}\nAnswer:  {paint(one_line(proposal.answer), 'bold')}")
    verdict = proposal.send()
    say(paint(safe(verdict.message), "green" if verdict.right else "red"))
    if verdict.right and args.answer is None:
        _add_example(day, proposal)
    return 0 if verdict.right else 1


def _add_example(solver: Day, proposal: "Proposal") -> None:
    """Part 2's, for a day that has the page's examples."""
    from ..inputs import examples, page_examples
    from ..remote.puzzle_page import cached_page

    path, owner = examples.page_path_of(solver), proposal.account.id
    page = cached_page(owner, solver.puzzle) if path and path.exists() else None
    if page and owner and page_examples.add(solver, page, Cache(owner, solver.puzzle).text() or ""):
        say("Part 2's example is added.")


def _confirmed(guess: Puzzle, answer: str) -> Puzzle:
    """The file that was touched last, by git too, says nothing of an answer that came from elsewhere."""
    if not (sys.stdin.isatty() and sys.stderr.isatty()):
        raise UsageError(f"--answer needs the date, as in `aoc submit {guess.args} --answer ...`. Nothing was sent.")
    print(f"Send {one_line(answer)} to {guess}? [y/N] ", end="", file=sys.stderr, flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise RefusedError("name the puzzle, as in `aoc submit 2021 4 --answer ...`.")
    return guess
