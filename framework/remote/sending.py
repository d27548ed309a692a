"""From the wish to submit to an answer that may be sent: the one way to `submit`, for the command and the Session."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from ..account import tokens
from ..account.cache import Cache
from ..account.tokens import Account
from ..errors import RefusedError
from ..inputs import examples
from ..judge import guards, recording
from ..model import WORKSPACE, Day, Patience, Result, Task, Verdict
from ..puzzle import Puzzle
from ..solvers.kinds.day import came_with_checkout
from ..worker.places import stamp
from .fetch import fetch_one, fetch_page, identify
from .submit import open_part, require_no_cooldown, require_sendable, submit


class Solving(NamedTuple):
    """How to work the answer out."""

    solver: Day
    named: bool  # the user asked for it by name
    skip_examples: bool
    run: Callable[[list[Task]], list[Result]]


class Shown(NamedTuple):
    """A run of one part that the user has before them, whose answer is sent with no second run."""

    solver: Day
    named: bool
    skip_examples: bool
    rehearsals: list[Result]  # on the examples
    result: Result
    sources: list[tuple[str, object]]  # the solver's files, with their stamps before the run


class Proposal(NamedTuple):
    user: str | None
    account: Account
    puzzle: Puzzle
    part: int
    answer: str
    sources: list[tuple[str, object]]  # each file that it came from, with its stamp then
    wait: bool
    workspace: Path | None = None  # whose answers.toml takes a right answer

    def require_current(self) -> None:
        now = tokens.account(self.user)
        if now is None or (now.token != self.account.token and now.id != self.account.id):
            raise RefusedError(f"the account is no longer {self.account.name}, for which this was worked out.")
        guards.require_unchanged(self.sources)

    def send(self) -> Verdict:
        sent = submit(
            self.account, self.puzzle, self.part, self.answer, wait=self.wait, last_check=self.require_current
        )
        if sent.right:
            recording.after_win(self.workspace, Cache(identify(self.account), self.puzzle), self.part, self.answer)
        return Verdict(sent.right, sent.message, self.part, self.answer)


def propose(user: str | None, puzzle: Puzzle, asked: int | None, source: object, wait: bool) -> Proposal:
    """`source` is the answer itself, a Solving or a Shown."""
    puzzle.require_open()
    puzzle.require_part(asked)
    if isinstance(source, Solving | Shown):
        _require_own(source)
    else:
        source = guards.given_answer(source)
    account = tokens.require_account(user)
    cache = Cache(identify(account), puzzle)
    open_part(cache, asked)  # what the cache can refuse costs no request
    if not wait:
        require_no_cooldown(cache.account)
    if isinstance(source, Solving):  # either way this reads the page, since a star may have been won in a browser
        fetch_one(account, puzzle, stars=True)
    elif not isinstance(source, Shown):  # whose page is being watched, and whose user is racing
        fetch_page(account, puzzle)
    part, won = open_part(cache, asked), cache.answers()
    if part == 2 and 1 not in won:
        raise RefusedError("part 1 is still open, and the site takes part 2 only after it.")

    if isinstance(source, Solving):
        source = _work_out(source, cache, part)
    answer, sources = _vouched(source, cache, part) if isinstance(source, Shown) else (source, [])
    require_sendable(cache, part, answer)
    if answer == won.get(1) and not asked:
        raise RefusedError(f"{answer} is part 1's answer. If it is part 2's too, add --part 2.")
    proposal = Proposal(user, account, puzzle, part, answer, sources, wait)
    proposal.require_current()
    return proposal


def _require_own(solving: Solving | Shown) -> None:
    solver, lack = solving.solver, f"you have no solver of your own for {solving.solver.puzzle}"
    if not solving.named and solver.origin != WORKSPACE:
        raise RefusedError(f"{lack}. Start one with `aoc new {solver.puzzle.args}`, or name another with --solver.")
    if not solving.named and came_with_checkout(solver):
        raise RefusedError(
            f"{lack}: days/shipped.txt lists this one as shipped. To use it, add --solver {solver.name}."
        )


def _work_out(solving: Solving, cache: Cache, part: int) -> Shown:
    """The examples, and then the account's input, never a file."""
    solver, patience, given = solving.solver, Patience(), cache.input()
    if given is None:
        raise RefusedError(f"the input is not cached: run `aoc fetch {solver.puzzle.args}`.")
    sources: list[tuple[str, object]] = [(path, stamp(path)) for path in solver.paths]
    checks = [
        task._replace(parts=(part,), first_won=part == 2, patience=patience if task.input.guess else None)
        for task in examples.tasks(solver, solver.puzzle.parts)
        if not solving.skip_examples and (part in task.input.expected or task.fault)
    ]
    guards.require_examples_pass(rehearsals := solving.run(checks))  # before the input, which may take long
    task = Task(solver, given, (part,), first_won=part == 2)
    return Shown(solver, solving.named, True, rehearsals, solving.run([task])[0], sources)


def _vouched(shown: Shown, cache: Cache, part: int) -> tuple[str, list[tuple[str, object]]]:
    """The answer, and the files that it came from."""
    result = shown.result
    if [each.part for each in result.parts] != [part]:
        raise RefusedError(f"part {part} is open now, and this answer is for the other.")
    if result.input.text != cache.text():
        raise RefusedError(f"this ran on {result.input.name}, which is not the account's input.")
    if not shown.skip_examples:
        guards.require_examples_pass(
            each._replace(parts=(checked,))
            for each in shown.rehearsals
            for checked in each.parts
            if checked.part == part and (part in each.input.expected or not each.input.text)  # or the file is damaged
        )
    sources = shown.sources + [source for each in (*shown.rehearsals, result) for source in each.sources.items()]
    guards.require_unchanged(sources)
    inputs = [task.input for task in examples.tasks(shown.solver, shown.solver.puzzle.parts)]
    return guards.solved_answer(result, inputs), sources
