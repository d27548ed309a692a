"""From the wish to submit to an answer that may be sent: the one way to `submit`, for the commands and the Session.

A refusal is raised here, and nothing overrides it. A doubt goes into the Proposal, for the user to overrule.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from . import accounts
from .accounts import Account
from .errors import RefusedError
from .files import stored
from .inputs import examples
from .judge import recording
from .judge.values import is_whole, plain, ungrouped
from .judge.verdicts import agrees, legible
from .model import WORKSPACE, Day, Input, Part, Result, Task, TimeBudget, Verdict
from .puzzle import Puzzle
from .remote import attempts
from .remote.cache import Cache
from .remote.fetch import fetch_one, fetch_page, identify
from .remote.submit import open_part, require_no_cooldown, require_sendable, submit
from .solvers.days import came_with_checkout
from .worker.answers import DayError, answer_text, trimmed
from .worker.places import stamp
from .workspace import input_path, shown

SENT_BEFORE = "it was sent before, and its verdict never arrived"
Sources = list[tuple[str, object]]  # files, each with its stamp when it was read


class Solving(NamedTuple):
    """How to work the answer out."""

    solver: Day
    named: bool  # the user asked for it by name
    skip_examples: bool
    run: Callable[[list[Task]], list[Result]]
    file_part: int | None = None  # the user named the file of this part


class Shown(NamedTuple):
    """A run of one part that the user has before them, whose answer is sent with no second run."""

    solver: Day
    named: bool
    skip_examples: bool
    rehearsals: list[Result]  # on the examples
    result: Result
    sources: Sources  # the solver's files, from before the run


class Proposal(NamedTuple):
    """An answer that nothing rules out."""

    user: str | None
    account: Account
    puzzle: Puzzle
    part: int
    answer: str
    doubts: list[str]  # the reasons to think that it is a mistake
    sources: Sources  # each file that it came from
    wait: bool
    workspace: Path | None  # whose answers.toml takes a right answer

    @property
    def doubts_text(self) -> str:
        return "\n".join([f"{self.answer} may be a mistake:", *(f"  - {doubt}" for doubt in self.doubts)])

    def require_current(self) -> None:
        """Refuse if the account, the code or the doubts are no longer those that this was worked out with."""
        now = accounts.find_account(self.user)
        if now is None or (now.token != self.account.token and now.id != self.account.id):
            raise RefusedError(f"the account is no longer {self.account.name}, for which this was worked out.")
        _require_unchanged(self.sources)
        is_unjudged = attempts.is_unjudged(self.account.name, self.puzzle, self.part, self.answer)
        if is_unjudged and SENT_BEFORE not in self.doubts:
            raise RefusedError(f"another command has just sent {self.answer}, and got no verdict.")

    def send(self, confirmed: bool) -> Verdict:
        """Send the answer. One that has doubts goes only if the user has `confirmed` it."""
        if self.doubts and not confirmed:
            raise RefusedError(f"{self.doubts_text}\nTo send it all the same, add --yes (yes=True in the API).")
        sent = submit(
            self.account, self.puzzle, self.part, self.answer, wait=self.wait, last_check=self.require_current
        )
        if sent.right:
            recording.after_win(self.workspace, Cache(identify(self.account), self.puzzle), self.part, self.answer)
        return Verdict(sent.right, sent.message, self.part, self.answer)


def propose(
    user: str | None, workspace: Path | None, puzzle: Puzzle, asked: int | None, source: object, wait: bool
) -> Proposal:
    """Check an answer for the part that was `asked`, or else the open one. `source` is it, a Solving or a Shown."""
    puzzle.require_open()
    puzzle.require_part(asked)
    if isinstance(source, Solving | Shown):
        _require_own(source)
    else:
        source = _plain_answer(source)
    account = accounts.require_account(user)
    cache = Cache(identify(account), puzzle)
    wanted = asked or (source.file_part if isinstance(source, Solving) else None)
    open_part(cache, wanted)  # what the cache can refuse costs no request
    if not wait:
        require_no_cooldown(cache.account)
    if isinstance(source, Solving):  # either way this reads the page, since a star may have been won in a browser
        fetch_one(account, puzzle, stars=True)
    elif not isinstance(source, Shown):  # whose page is being watched, and whose user is racing
        fetch_page(account, puzzle)
    part, won = open_part(cache, wanted), cache.answers()
    if part == 2 and 1 not in won:
        raise RefusedError("part 1 is still open, and the site takes part 2 only after it.")

    if isinstance(source, Solving):
        source = _work_out(source, cache, part)
    first_answer = None if asked else won.get(1)  # with --part 2, the user says that the two may be equal
    sources: Sources = []
    found: list[str] = []
    if isinstance(source, Shown):
        answer, sources = _shown_answer(source, cache, part), _sources(source)
        require_sendable(cache, part, answer)
        found += _doubts_of_run(source, answer)
        if workspace and not user:  # the workspace's input files are the default account's
            found += _doubts_of_input_file(workspace, cache)
        if answer == first_answer:
            found.append("it is part 1's answer")
    else:
        answer = source
        require_sendable(cache, part, answer)
        if answer == first_answer:  # it was typed for part 1, which has been won elsewhere
            raise RefusedError(f"{answer} is part 1's answer, and that is won. If it is part 2's too, add --part 2.")
    if attempts.is_unjudged(cache.account, puzzle, part, answer):
        found.append(SENT_BEFORE)
    proposal = Proposal(user, account, puzzle, part, answer, list(dict.fromkeys(found)), sources, wait, workspace)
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


def _plain_answer(value: object) -> str:
    """Return the text to send. What has several lines or is unprintable is left for the site's rules to name."""
    try:
        text = legible(answer_text(value) or "")
    except DayError as error:
        raise RefusedError(f"{error}.") from None
    if not text.isprintable() or not text.strip():
        return text
    if (answer := plain(text)) is None:
        raise RefusedError(f"{text[:200]} is not a whole number or a word, as every answer is.")
    return answer


def _work_out(solving: Solving, cache: Cache, part: int) -> Shown:
    """Run the part on its examples, and then on the account's input, never on a file."""
    solver, budget, given = solving.solver, TimeBudget(), cache.input()
    if given is None:
        raise RefusedError(f"the input is not cached: run `aoc fetch {solver.puzzle.args}`.")
    sources: Sources = [(path, stamp(path)) for path in solver.paths]
    checks = [
        task._replace(parts=(part,), open_part=part, budget=budget if task.input.guess else None)
        for task in examples.tasks(solver, solver.puzzle.parts)
        if not solving.skip_examples and (part in task.input.expected or task.fault)
    ]
    *rehearsals, result = solving.run([*checks, Task(solver, given, (part,), open_part=part)])
    return Shown(solver, solving.named, solving.skip_examples, rehearsals, result, sources)


def _sources(run: Shown) -> Sources:
    return run.sources + [source for result in (*run.rehearsals, run.result) for source in result.sources.items()]


def _require_unchanged(sources: Iterable[tuple[str, object]]) -> None:
    """Refuse unless the examples and the answer are those of the code on disk."""
    for path, before in sources:
        if stamp(path) != before:
            raise RefusedError(f"{path} was saved after it had been read. Submit again.")


def _shown_answer(run: Shown, cache: Cache, part: int) -> str:
    """Return the run's answer or offer, if that is for this part of the account's input."""
    result = run.result
    if [each.part for each in result.parts] != [part]:
        raise RefusedError(f"part {part} is open now, and this answer is for the other.")
    if result.input.text != cache.text():
        raise RefusedError(f"this ran on {result.input.name}, which is not the account's input.")
    [outcome] = result.parts
    if outcome.candidate is None:
        raise RefusedError(f"part {part} {'is unsolved' if outcome.status == 'unsolved' else 'failed'}.")
    return _plain_answer(outcome.candidate)


def _doubts_of_run(run: Shown, answer: str) -> Iterator[str]:
    [outcome] = run.result.parts
    if not run.skip_examples:
        yield from _doubts_of_examples(run.rehearsals, outcome.part)
    inputs = [task.input for task in examples.tasks(run.solver, run.solver.puzzle.parts)]
    yield from _doubts_of_answer(answer, outcome, run.rehearsals, inputs)


def _doubts_of_input_file(workspace: Path, cache: Cache) -> Iterator[str]:
    path = input_path(workspace, cache.puzzle)
    if path and path.exists() and trimmed(stored(path)) != trimmed(cache.text() or ""):
        yield f"{shown(path, workspace)} differs from the account's input, which is what this ran on"


def _doubts_of_examples(rehearsals: Iterable[Result], part: int) -> Iterator[str]:
    """Yield a doubt for each example of this part that did not pass."""
    for example, outcome in _outcomes(rehearsals, part):
        name = f"{example.name}, a guess from the page," if example.guess else example.name
        if part not in example.expected:
            yield "the examples cannot be read"
        elif outcome.status == "timeout":
            yield f"{name} did not finish"
        elif outcome.status != "correct":
            yield f"{name} fails"


def _doubts_of_answer(
    answer: str, outcome: Part, rehearsals: Iterable[Result], examples: Sequence[Input]
) -> Iterator[str]:
    """Yield the doubts that come from the value itself, and from the run that gave it."""
    if outcome.answer is None and not outcome.error:
        yield "the script does not name it as the answer: it is only the last value in the output"
    elif outcome.answer is None:
        yield "the run only offers it, and gave no answer"
    yield from outcome.doubts
    if is_whole(answer) and int(answer) <= 0:
        yield "it is zero" if int(answer) == 0 else "it is negative"
    for example in examples:
        if outcome.part in example.expected and agrees(answer, example.expected[outcome.part]):
            yield f"it is the answer of {example.name}"
    has_passed = any(each.status == "correct" for _, each in _outcomes(rehearsals, outcome.part))
    if number := ungrouped(answer):
        yield f"it may be a list or the number {number}, and it would be sent with its commas"
    elif outcome.printed and not is_whole(answer) and not has_passed:
        yield "it is not a whole number, and no example has shown that the script prints its answer there"


def _outcomes(rehearsals: Iterable[Result], part: int) -> Iterator[tuple[Input, Part]]:
    """Yield each example that has an answer for this part, with its outcome. A damaged file counts as one."""
    for result in rehearsals:
        for outcome in result.parts:
            if outcome.part == part and (part in result.input.expected or not result.input.text):
                yield result.input, outcome
