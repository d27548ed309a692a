"""From the wish to submit to an answer that may be sent. `aoc submit`, `aoc play` and the API all come this way.

A refusal is raised here, and nothing overrides it. A doubt goes into the Proposal, for the user to overrule.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ...errors import RefusedError, UsageError
from ...files import stored
from ...inputs.examples import Examples
from ...judge.verdicts import agrees, is_whole, legible, plain, ungrouped
from ...model import WORKSPACE, Day, Input, Part, Report, Request, Result, Stop, Task, TimeBudget, up_to_part
from ...puzzle import Puzzle, puzzle_of
from ...session import Session
from ...worker.answers import DayError, answer_text, trimmed
from ...worker.places import stamp
from ...workspace import shown
from ..aocd.accounts import find_account, require_account
from ..aocd.fetch import identify
from ..aocd.player import Player, player_of
from ..aocd.standing import Standing, Verdict
from ..layout.places import input_path
from ..page_examples import guessing
from ..record import recording
from . import post

SENT_BEFORE = "it was sent before, and its verdict never arrived"
Sources = list[tuple[str, object]]  # files, each with its stamp from when it was read


class Attempt(NamedTuple):
    """A run of one part, on the examples and then on the account's input."""

    rehearsals: list[Result]  # on the examples
    result: Result
    sources: Sources  # every file that those runs read

    @property
    def outcome(self) -> Part:
        return self.result.parts[0]


class Proposal(NamedTuple):
    """An answer that nothing rules out."""

    submission: "Submission"
    part: int
    answer: str
    doubts: list[str]  # the reasons to think that it is a mistake
    sources: Sources
    solver: Day | None  # None for an answer that the user typed

    @property
    def doubts_text(self) -> str:
        return "\n".join([f"{self.answer} may be a mistake:", *(f"  - {doubt}" for doubt in self.doubts)])

    def send(self, confirmed: bool, wait: bool = False) -> Verdict:
        """Send the answer, after any cooldown if `wait`. One that has doubts goes only if it is `confirmed`."""
        if self.doubts and not confirmed:
            raise RefusedError(f"{self.doubts_text}\nTo send it all the same, add --yes (yes=True in the API).")
        account, puzzle = self.submission.account, self.submission.puzzle
        verdict = post.submit(account, puzzle, self.part, self.answer, wait=wait, last_check=self.require_current)
        if verdict.right:
            own = self.submission.player.input(puzzle)
            recording.after_win(self.submission.workspace, puzzle, own, self.part, self.answer)
        return verdict

    def require_current(self) -> None:
        """Refuse if the account, the code or the doubts are no longer those that this was worked out with."""
        then, now = self.submission.account, find_account(self.submission.user)
        if now is None or (now.token != then.token and now.id != then.id):
            raise RefusedError(f"this answer is for {then.name}, and you are no longer logged in as that account.")
        for path, before in self.sources:
            if stamp(path) != before:
                raise RefusedError(f"{path} was saved after the run began. Submit again.")
        if (self.part, self.answer) in self.submission.standing().unjudged and SENT_BEFORE not in self.doubts:
            raise RefusedError(f"another command has just sent {self.answer}, and got no verdict. Submit again.")


class Submission:
    """The checks on one account's answer to one puzzle."""

    def __init__(self, session: Session, puzzle: Puzzle, request: Request, wait: bool) -> None:
        """With `wait`, a running cooldown is no reason to refuse."""
        puzzle.require_open()
        puzzle.require_part(request.part)
        self.puzzle, self.user, self.workspace = puzzle, session.user, session.workspace
        self._request, self._wait = request, wait
        self.account = require_account(self.user)
        self.player = Player(self.account)

    def standing(self) -> Standing:
        identify(self.account)
        return self.player.standing(self.puzzle)

    def _open_part(self, asked: int | None) -> int:
        """Return the part to send. The cache must be up to date."""
        standing = self.standing()
        part = standing.part_to_send(asked)
        if part != standing.open_part:
            raise RefusedError("part 1 is still open, and the site takes part 2 only after it. Submit part 1 first.")
        return part

    def part_on_site(self, asked: int | None, needs_input: bool) -> int:
        """Return the part to send. Unless the cache rules it out, ask the site, as a browser may have won a star."""
        standing = self.standing()
        standing.part_to_send(asked)
        if not self._wait:
            standing.require_no_cooldown()
        if needs_input:
            self.player.fetch_stars(self.puzzle)
        else:
            self.player.fetch_page(self.puzzle)
        return self._open_part(asked)

    def propose_typed(self, answer: str) -> Proposal:
        """Check an answer that the user gave. It is their own word, so hardly any doubt applies."""
        part = self.part_on_site(self._request.part, needs_input=False)
        if self._repeats_part_1(answer):  # it was typed for part 1, which has been won elsewhere
            raise RefusedError(f"{answer} has already won part 1. If it is part 2's answer too, add --part 2.")
        return self._proposal(part, answer, doubts=[], sources=[], solver=None)

    def propose_attempt(self, attempt: Attempt) -> Proposal:
        """Check a solver's answer, or its offer. The site is not asked again, as the user may be racing."""
        result, outcome = attempt.result, attempt.outcome
        part = self._open_part(self._request.part)
        if outcome.part != part:
            raise RefusedError(f"part {part} is open now, and this answer is for part {outcome.part}. Submit again.")
        own = self.player.input(self.puzzle)
        if own is None or own.text != result.input.text:
            raise RefusedError(f"the solver ran on {result.input.name}, which is not the account's input.")
        if outcome.candidate is None:
            raise RefusedError(f"part {part} {'is unsolved' if outcome.status == 'unsolved' else 'failed'}.")
        answer = _sendable_text(outcome.candidate)

        doubts = [] if self._request.skip_examples else list(_doubts_of_examples(attempt.rehearsals, part))
        examples = [task.input for task in Examples(result.solver).tasks(self.puzzle.parts)]
        doubts += _doubts_of_answer(answer, outcome, attempt.rehearsals, examples)
        if answer in self._stressed_values(part):
            doubts.append("the puzzle's page stresses that value, as it does an example's answer")
        if self.workspace and not self.user:  # the workspace's input files are the default account's
            path = input_path(self.workspace, self.puzzle)
            if path and path.exists() and trimmed(stored(path)) != trimmed(own.text):
                name = shown(path, self.workspace)
                doubts.append(f"it is the answer for your account's input, but {name} holds a different input")
        if self._repeats_part_1(answer):
            doubts.append("it is part 1's answer")
        return self._proposal(part, answer, doubts, attempt.sources, result.solver)

    def _stressed_values(self, part: int) -> set[str]:
        """Return the values that the cached page stresses, in its text as far as this part."""
        page = self.player.page(self.puzzle)
        articles = page.articles[:part] if page else []
        return {value.text for article in articles for value in guessing.read(article).values if value.stressed}

    def _repeats_part_1(self, answer: str) -> bool:
        """Return whether the answer won part 1. With --part 2, the user says that the two may be equal."""
        return not self._request.part and answer == self.standing().won.get(1)

    def _proposal(self, part: int, answer: str, doubts: list[str], sources: Sources, solver: Day | None) -> Proposal:
        standing = self.standing()
        standing.require_sendable(part, answer)
        if (part, answer) in standing.unjudged:
            doubts = [*doubts, SENT_BEFORE]
        proposal = Proposal(self, part, answer, list(dict.fromkeys(doubts)), sources, solver)
        proposal.require_current()
        return proposal


def submit(
    session: Session,
    year: int,
    day: int,
    *,
    answer: int | str | None = None,
    part: int | None = None,
    solver: str | None = None,
    skip_examples: bool = False,
    wait: bool = False,
    yes: bool = False,
) -> Verdict:
    """Send the answer, or else the solver's, through the checks of `aoc submit`. `yes` overrules any doubt."""
    request = Request([puzzle_of(year, day)], solver=solver, part=part, skip_examples=skip_examples)
    return propose(session, request, answer, wait=wait).send(confirmed=yes, wait=wait)


def propose(
    session: Session,
    request: Request,
    answer: int | str | Attempt | None = None,
    *,
    wait: bool = False,
    report: Report | None = None,
) -> Proposal:
    """Check an answer, and list any doubts about it. With no answer, the request's solver is run to get one."""
    if answer is not None and not isinstance(answer, Attempt):
        if request.solver:
            raise UsageError("Give either an answer or a solver, not both.")
        text = _sendable_text(answer)
        puzzle = request.puzzles[0] if request.puzzles else session.last_edited().puzzle
        return Submission(session, puzzle, request, wait).propose_typed(text)

    solver = answer.result.solver if answer else session.select(request)[0]
    if not request.solver and (solver.origin != WORKSPACE or solver.came_with_checkout):
        advice = f"To send another's answer all the same, add --solver {solver.name}."
        raise RefusedError(f"you have no solver of your own for {solver.puzzle}. {advice}")
    checks = Submission(session, solver.puzzle, request, wait)
    if answer is None:
        part = checks.part_on_site(request.part or solver.part_in(request.file), needs_input=True)
        examples = [] if request.skip_examples else _checks_of(solver, part)
        answer = attempt(session, solver, part, examples, request, report)
        assert answer  # nothing could stop it
    return checks.propose_attempt(answer)


def attempt(
    session: Session,
    solver: Day,
    part: int,
    examples: Iterable[Task],
    request: Request,
    report: Report | None = None,
    stop: Stop | None = None,
) -> Attempt | None:
    """Run these examples, and then the part on the account's input. Return None if `stop` ends the run."""
    sources: Sources = [(path, stamp(path)) for path in solver.paths]
    own = player_of(session).input(solver.puzzle)  # and never an input file
    if own is None:
        raise RefusedError(f"the input is not cached: run `aoc fetch {solver.puzzle.args}`.")
    tasks = [*up_to_part(part, examples), Task(solver, own, (part,), open_part=part)]
    tasks = [task._replace(input=session.planner.with_expected(task.input, solver.puzzle)) for task in tasks]
    results = session.execute(tasks, request, report, stop)
    if results is None:
        return None
    for result in results:
        sources += result.sources.items()
    return Attempt(results[:-1], results[-1], sources)


def _checks_of(solver: Day, part: int) -> list[Task]:
    """Return the examples that can check this part. Those that were guessed from the page share a time budget."""
    budget = TimeBudget()
    return [
        task._replace(parts=(part,), open_part=part, budget=budget if task.input.guess else None)
        for task in Examples(solver).tasks(solver.puzzle.parts)
        if part in task.input.expected or task.fault
    ]


def _sendable_text(value: object) -> str:
    """Return the text to send for a value. Standing.require_sendable refuses any that is blank or unprintable."""
    try:
        text = legible(answer_text(value) or "")
    except DayError as error:
        raise RefusedError(f"{error}.") from None
    if not text.isprintable() or not text.strip():
        return text
    if (answer := plain(text)) is None:
        raise RefusedError(f"{text[:200]} is not a whole number or a word, so it cannot be a puzzle's answer.")
    return answer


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
    passed = [each for _, each in _outcomes(rehearsals, outcome.part) if each.status == "correct"]
    if outcome.answer is None and outcome.error:
        yield "the run gave no answer, and this is only a value from its output"
    elif outcome.printed and outcome.printed.doubt:
        confirmed_ways = {each.printed.way for each in passed if each.printed and each.printed.way}
        if outcome.printed.way not in confirmed_ways:
            yield outcome.printed.doubt
    yield from outcome.doubts
    if outcome.expected is not None and not agrees(answer, outcome.expected):
        yield f"{outcome.expected} is expected for this input"
    if is_whole(answer) and int(answer) <= 0:
        yield "it is zero" if int(answer) == 0 else "it is negative"
    for example in examples:
        if outcome.part in example.expected and agrees(answer, example.expected[outcome.part]):
            yield f"it is the answer of {example.name}"
    if number := ungrouped(answer):
        yield f"it may be a list or the number {number}, and it would be sent with its commas"
    elif outcome.printed and not is_whole(answer) and not passed:
        yield "it is not a whole number, and no example has passed to show that this output is the answer"


def _outcomes(rehearsals: Iterable[Result], part: int) -> Iterator[tuple[Input, Part]]:
    """Yield each example that has an answer for this part, with its outcome. A damaged file counts as one."""
    for result in rehearsals:
        for outcome in result.parts:
            if outcome.part == part and (part in result.input.expected or not result.input.text):
                yield result.input, outcome
