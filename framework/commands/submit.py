"""Check an answer and send it to the site. One command sends at most one answer, and only `aoc play` sends any besides.

aoc submit                     the first open part of the day that you edited last
aoc submit 2021 4 --wait       wait out a cooldown first
aoc submit 2021 4 --answer 7   an answer that you worked out elsewhere

The part runs on its examples, and then on your account's input. Nothing is sent if the site's earlier replies rule the
answer out. If the answer is probably a mistake, as when an example fails, you are asked first.
The exit status is 0 only for a right answer.
"""

from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from ..console import can_ask, confirm, drop_typed_ahead, note, one_line, paint, safe, say
from ..errors import RefusedError, UsageError
from ..model import Day
from ..puzzle import Puzzle
from ..remote.cache import Cache
from ..report.terminal import TerminalReport, solver_name
from ..session import Session
from . import arguments

if TYPE_CHECKING:
    from ..submission import Proposal


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzle(parser)
    arguments.add_solver(parser)
    arguments.add_user(parser)
    parser.add_argument("--answer", metavar="TEXT", help="send this, and run nothing")
    parser.add_argument("--skip-examples", action="store_true", help="do not run the examples")
    parser.add_argument("--yes", action="store_true", help="send a doubtful answer without asking")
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
        solving = solving._replace(file_part=_file_part(args))
        proposal, solver = session.propose(day.puzzle, solving, part=args.part, wait=args.wait), solver_name(day)
    say(f"Account: {one_line(proposal.account.name)}\nPuzzle:  {proposal.puzzle}, part {proposal.part}")
    say(f"Solver:  {solver}\nAnswer:  {paint(one_line(proposal.answer), 'bold')}")
    verdict = proposal.send(confirmed=_overrules_doubts(proposal, args.yes))
    say(paint(safe(verdict.message), "green" if verdict.right else "red"))
    if verdict.right and args.answer is None:
        _add_example(day, proposal)
    return 0 if verdict.right else 1


def _file_part(args: Namespace) -> int | None:
    """Return the part of the file that is named, if it has only one."""
    part = arguments.file_part(args)
    if part and args.part not in (None, part):
        raise UsageError(f"{args.dates[0]} is for part {part}, which does not go with --part {args.part}.")
    return part


def _overrules_doubts(proposal: "Proposal", yes: bool) -> bool:
    """Show any doubts, and return whether the user wants the answer sent all the same."""
    if not proposal.doubts:
        return False
    if yes:
        note(proposal.doubts_text)
        return True
    if not can_ask():
        return False  # the refusal lists the doubts
    drop_typed_ahead()
    note(proposal.doubts_text)
    if not confirm(f"Send {proposal.answer}?"):
        raise RefusedError("only y confirms it.")
    return True


def _add_example(solver: Day, proposal: "Proposal") -> None:
    """Part 2's, for a day that has the page's examples."""
    from ..inputs import examples, page_examples
    from ..remote.pages import cached_page

    path, owner = examples.page_path_of(solver), proposal.account.id
    page = cached_page(owner, solver.puzzle) if path and path.exists() else None
    if page and owner and page_examples.add(solver, page, Cache(owner, solver.puzzle).text() or ""):
        say("Part 2's example is added.")


def _confirmed(guess: Puzzle, answer: str) -> Puzzle:
    """The file that was touched last, by git too, says nothing of an answer that came from elsewhere."""
    if not can_ask():
        raise UsageError(f"--answer needs the date, as in `aoc submit {guess.args} --answer ...`. Nothing was sent.")
    if not confirm(f"Send {answer} to {guess}?"):
        raise RefusedError("name the puzzle, as in `aoc submit 2021 4 --answer ...`.")
    return guess
