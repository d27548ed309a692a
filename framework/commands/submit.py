"""Check an answer and send it to the site. One command sends at most one answer, and no other command sends any.

  aoc submit                   the first open part of the day that you edited last
  aoc submit 2021 4 --wait     wait out a cooldown first
  aoc submit --answer 1234     an answer that you worked out elsewhere

The part runs on its examples, and then on your account's input. Nothing is sent if an example fails, or if the site's
earlier replies rule the answer out. The exit status is 0 only for a right answer.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..account.cache import Cache
from ..account.tokens import require_account
from ..errors import UsageError
from ..execute import runner
from ..execute.attempt import Options
from ..execute.pool import pass_on_suspension
from ..inputs import examples
from ..inputs.plan import Wanted, plan
from ..judge.verdicts import legible
from ..model import WORKSPACE, Day, Result, Task
from ..notices import note
from ..remote.fetch import fetch_one, fetch_page, identify
from ..remote.submit import RefusedError, open_part, require_no_cooldown, require_sendable, submit
from ..report.rows import TextReport, solver_name
from ..report.terminal import one_line, paint, safe, say
from ..solvers.folders import came_with_checkout
from ..solvers.selection import one_puzzle, select
from ..worker.answers import answer_text
from ..workspace import layout as workspace
from . import arguments


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzle(parser)
    arguments.add_solver(parser)
    arguments.add_user(parser)
    parser.add_argument("--answer", metavar="TEXT", help="send this, and run nothing")
    parser.add_argument("--skip-examples", action="store_true", help="send even though an example fails")
    parser.add_argument("--wait", action="store_true", help="count a cooldown down, and then send")


def run(args: Namespace) -> int:
    root = workspace.find()
    puzzle = one_puzzle(args.dates, root)
    puzzle.require_open()
    puzzle.require_part(args.part)
    if args.answer is not None and args.solver:
        raise UsageError("Give either --answer or --solver, not both.")
    solver = None if args.answer is not None else _solver(args, root)
    account = require_account(args.user)
    cache = Cache(identify(account), puzzle)

    open_part(cache, args.part)  # what the cache can refuse costs no request
    if not args.wait:
        require_no_cooldown(cache.account)
    if solver:  # either way this reads the page, since a star may have been won in a browser
        fetch_one(account, puzzle, stars=True)
    else:
        fetch_page(account, puzzle)
    part = open_part(cache, args.part)
    won = cache.answers()
    if part == 2 and 1 not in won:
        raise RefusedError("part 1 is still open, and the site takes part 2 only after it.")

    answer = _work_out(args, solver, part, root) if solver else legible(answer_text(args.answer) or "")
    require_sendable(cache, part, answer)
    if answer == won.get(1) and not args.part:
        raise RefusedError(f"{answer} is part 1's answer. If it is part 2's too, add --part 2.")
    say(f"Account: {one_line(cache.account)}\nPuzzle:  {puzzle}, part {part}")
    say(f"Solver:  {solver_name(solver) if solver else 'none (--answer)'}\nAnswer:  {paint(one_line(answer), 'bold')}")
    outcome = submit(account, puzzle, part, answer, wait=args.wait)
    say(paint(safe(outcome.message), "green" if outcome.right else "red"))
    return 0 if outcome.right else 1


def _solver(args: Namespace, root: Path | None) -> Day:
    [solver] = select(args.dates, root, solver=args.solver).solvers
    if not args.solver and solver.origin == WORKSPACE and came_with_checkout(solver):
        raise RefusedError(
            f"you have no solver of your own for {solver.puzzle}: days/shipped.txt lists this one as shipped. "
            f"To use it, add --solver {solver.name}."
        )
    if not args.solver and solver.origin != WORKSPACE:
        raise RefusedError(
            f"you have no solver of your own for {solver.puzzle}. "
            f"Start one with `aoc new {solver.puzzle.args}`, or name another with --solver."
        )
    return solver


def _work_out(args: Namespace, solver: Day, part: int, root: Path | None) -> str:
    options = arguments.options(args, [solver], root, many=False)
    pass_on_suspension()
    checks = [task for task in examples.tasks(solver, (part,)) if part in task.input.expected or task.fault]
    for result in _run([] if args.skip_examples else checks, options):
        status, name = result.parts[0].status, result.input.name
        if status != "correct" and result.input.guess:
            note(f"Warning: {name} does not pass, but it is only a guess.")
        elif status == "unsolved":
            raise RefusedError(f"part {part} is unsolved on {name}.")
        elif status != "correct":
            raise RefusedError(f"{name} fails. If the example is at fault, add --skip-examples.")
    [result] = _run(plan([solver], Wanted(user=args.user, account_only=True, part=part), root), options)
    [outcome] = result.parts
    if outcome.answer is None:
        raise RefusedError(f"part {part} {'is unsolved' if outcome.status == 'unsolved' else 'failed'}.")
    return outcome.answer


def _run(tasks: list[Task], options: Options) -> list[Result]:
    with runner.reporting(TextReport()):
        return runner.run(tasks, options) or []
