"""Run one part of a day, check its answer, and send that answer to the site.

aoc submit                     send the next unsolved part of the day that you edited last
aoc submit 2021 4 --wait       wait until the site takes answers again, and then send
aoc submit 2021 4 --answer 7   send an answer that you worked out elsewhere

The part runs on its examples, and then on your account's input. Nothing is sent if the site's
earlier replies rule the answer out. If the answer is probably a mistake, as when an example fails,
you are asked first. At most one answer is sent. The exit status is 0 only for a right answer.
"""

import sys
from argparse import ArgumentParser, Namespace

from ...commands import arguments
from ...console import can_ask, confirm, note, one_line, paint, safe, say
from ...errors import RefusedError, UsageError
from ...model import Day
from ...puzzle import Puzzle
from ...report.terminal import solver_name
from ...session import Session
from ...workspace import shown
from ..aocd.player import player_of
from ..page_examples.page_file import PageExamples
from .submission import Proposal, propose


def configure(parser: ArgumentParser) -> None:
    options = arguments.add_plugin_options(parser)
    arguments.add_puzzle(parser)
    options.add_argument("--part", type=int, choices=(1, 2), help="send this part; by default, the next unsolved one")
    arguments.add_solver(options, parts=False)
    arguments.add_user(options)
    options.add_argument("--answer", metavar="TEXT", help="send this answer, without running your code")
    options.add_argument("--skip-examples", action="store_true", help="do not run the examples")
    options.add_argument("--yes", action="store_true", help="send without asking, even if the answer may be a mistake")
    options.add_argument(
        "--wait", action="store_true", help="wait for the cooldown after a wrong answer to end, and then send"
    )


def run(args: Namespace) -> int:
    session: Session = args.session
    if len(args.dates) > 2:
        raise UsageError("Nothing was sent: give only a year and a day, and use --part or --answer for the rest.")
    request = arguments.one_day_request(args)._replace(skip_examples=args.skip_examples)
    if args.answer is None:
        proposal = propose(session, request, wait=args.wait, report=arguments.report(args, request))
    else:
        if not args.dates:
            request = request._replace(puzzles=[_confirmed(session.last_edited().puzzle, args.answer)])
        proposal = propose(session, request, args.answer, wait=args.wait)

    puzzle = proposal.submission.puzzle
    say(f"Account: {one_line(proposal.submission.account.name)}")
    say(f"Puzzle:  {puzzle}, part {proposal.part}")
    say(f"Solver:  {solver_name(proposal.solver) if proposal.solver else 'none (--answer)'}")
    say(f"Answer:  {paint(one_line(proposal.answer), 'bold')}")
    verdict = proposal.send(confirmed=_overrules_doubts(proposal, args.yes), wait=args.wait)
    if not verdict.right:
        say(paint(safe(verdict.message), "red"))
        is_refused = proposal.submission.standing().objection(verdict.part, verdict.answer)
        if is_refused and "why" in session.plugins.commands:
            say(f"`aoc why {puzzle.args}` shows what your input has that the examples lack.")
        return 1
    hint = f" `aoc read {puzzle.args}` shows part 2." if verdict.part < len(puzzle.parts) else ""
    say(paint(safe(verdict.message + hint), "green"))
    if proposal.solver:
        _add_example(session, proposal.solver)
    return 0


def _overrules_doubts(proposal: Proposal, yes: bool) -> bool:
    """Show any doubts, and return whether the user wants the answer sent all the same."""
    if not proposal.doubts:
        return False
    if yes:
        note(proposal.doubts_text)
        return True
    if not can_ask():
        return False  # the refusal lists the doubts
    _drop_typed_ahead()
    note(proposal.doubts_text)
    if not confirm(f"Send {proposal.answer}?"):
        raise RefusedError("you did not answer y.")
    return True


def _add_example(session: Session, solver: Day) -> None:
    """Add part 2's example, if the day keeps the page's examples."""
    path = session.examples(solver).page_path
    if not (path and path.exists()):
        return
    player = player_of(session)
    page, given = player.page(solver.puzzle), player.input(solver.puzzle)
    if page and PageExamples(solver).add(page, given.text if given else ""):
        say(safe(f"Part 2's example is added to {shown(path, session.workspace)}."))


def _confirmed(guess: Puzzle, answer: str) -> Puzzle:
    """Ask whether a typed answer is for the day that was edited last. Git may have been the last to touch a file."""
    if not can_ask():
        raise UsageError(f"Nothing was sent: --answer needs a date, as in `aoc submit {guess.args} --answer ...`.")
    if not confirm(f"Send {answer} to {guess}?"):
        raise RefusedError("you did not answer y. For another puzzle, run `aoc submit YEAR DAY --answer ...`.")
    return guess


def _drop_typed_ahead() -> None:
    """Forget the keys that were typed before a question is shown, as they cannot be its answer."""
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)
