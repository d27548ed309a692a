"""After a run, say how to have aoc check the answers that it could not check, and how to replace a recorded one."""

from collections.abc import Sequence
from pathlib import Path

from ...console import as_argument, note
from ...inputs.examples import Examples
from ...judge.verdicts import NOT_AS_RECORDED
from ...model import WORKSPACE, Result
from ...workspace import shown
from ..aocd.accounts import is_logged_in


def explain(results: Sequence[Result], user: str | None, is_brief: bool) -> None:
    """Print the advice. Advice that comes at each save `is_brief`."""
    unverified = [result for result in results if any(part.status == "unverified" for part in result.parts)]
    bare = [result for result in unverified if result.input.kind == "example" and not result.input.expected]
    if bare and bare[0].solver.origin == WORKSPACE and (path := Examples(bare[0].solver).path):
        example, file = bare[0].input.name, shown(path, Path.cwd())
        advice = f"In {file}, give it a line such as `part1 = 42`, with no # before it."
        note(f"Unverified: {example} has no answer to compare with.\n{advice}")
    if personal := [result for result in unverified if result.input.personal and not result.input.note]:
        note(f"Unverified: no answer is known yet. {_how_to_verify(personal, user, is_brief)}")
    differing = [result for result in results if any(part.note == NOT_AS_RECORDED for part in result.parts)]
    if differing and not is_logged_in():  # for an account's input, only the site's answers are recorded
        command = f"aoc record {differing[0].puzzle.args} --replace"
        note(f"To replace a recorded answer, run `{command}`, with any options that chose this solver and input.")


def _how_to_verify(results: list[Result], user: str | None, is_brief: bool) -> str:
    """Return how this user can give aoc the right answers for these results."""
    puzzle = results[0].puzzle
    is_one_day = all(result.puzzle == puzzle for result in results)
    days = puzzle.args if is_one_day else str(puzzle.year)
    if user:
        days += f" --user {as_argument(user)}"
    if not is_one_day or results[0].solver.origin != WORKSPACE:
        login = "" if is_logged_in() else "`aoc login` and then "
        return f"Run {login}`aoc fetch {days}`, to get the answers that you have earned."
    if is_logged_in():
        return f"Send yours with `aoc submit {days}`,\nor run `aoc fetch {days}` if you have answered in a browser."
    if is_brief:
        return f"If the site accepts yours, run `aoc record {days}`."
    return (
        f"Enter your answer at {puzzle.url}\n"
        f"If the site accepts it, run `aoc record {days}`, and aoc checks later runs against it.\n"
        "Or run `aoc login`, and aoc can send and check answers for you."
    )
