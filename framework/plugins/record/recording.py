"""Which answers go into answers.toml."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from ...console import note
from ...errors import AocError
from ...files import locked_if_possible
from ...judge.verdicts import canonical
from ...model import Input, Result, Task
from ...puzzle import Puzzle
from ...workspace import ANSWERS
from ..aocd.accounts import Account
from ..aocd.lookup import is_copy_of
from ..aocd.player import Player
from . import answers_file
from .answers_file import key_of

Change = Literal["new", "unchanged", "replaced", "differs"]


class Entry(NamedTuple):
    puzzle: Puzzle
    part: int
    text: str  # the input
    answer: str
    earned: bool


class Gap(NamedTuple):
    """Why a day, or a part of it, is not recorded."""

    puzzle: Puzzle
    part: int | None
    why: str
    failed: bool = True


def store(workspace: Path, entries: Iterable[Entry], replace: bool) -> dict[Entry, Change]:
    """Write the entries to answers.toml, and return what became of each."""
    changes: dict[Entry, Change] = {}
    with locked_if_possible("answers"):
        recorded = answers_file.load(workspace)
        for entry in dict.fromkeys(entries):
            key = key_of(entry.puzzle, entry.text)
            seals = recorded.setdefault(entry.puzzle, {}).setdefault(key.digest, {})
            old, new = seals.get(entry.part), key.seal(entry.part, canonical(entry.answer))
            if old == new:
                changes[entry] = "unchanged"
            elif old and not replace:
                changes[entry] = "differs"
            else:
                changes[entry] = "replaced" if old else "new"
                seals[entry.part] = new
        if {"new", "replaced"}.intersection(changes.values()):
            answers_file.save(workspace, recorded)
    return changes


def after_win(workspace: Path | None, puzzle: Puzzle, given: Input | None, part: int, answer: str) -> None:
    """Record a won answer, if the workspace has an answers.toml. The star is won by now, so a failure is only noted."""
    if workspace is None or not os.path.lexists(workspace / ANSWERS):
        return
    try:
        if given is None:
            raise AocError(f"The input is not cached: run `aoc record {puzzle.args}`.")
        [change] = store(workspace, [Entry(puzzle, part, given.text, answer, earned=True)], replace=True).values()
    except AocError as error:
        note(f"{ANSWERS} was not updated. {error}")
    else:
        note(f"Recorded in {ANSWERS}{', in place of another answer' if change == 'replaced' else ''}.")


def known(task: Task, accounts: Sequence[Account]) -> list[Entry | Gap] | None:
    """Return the entries and gaps that are known without running the task, or None if only its solver can tell."""
    puzzle, given = task.solver.puzzle, task.input
    if task.fault:
        return [Gap(puzzle, None, task.fault)]
    if puzzle.locked:
        return [Gap(puzzle, None, "it is still locked", failed=False)]
    own = _accounts_copy(given, puzzle, accounts)
    if own is None and not given.expected:
        return None
    expected = (own or given).expected
    why_not = f"it has no star yet. Send it with `aoc submit {puzzle.args}`" if own else "its input came with no answer"
    return [
        Entry(puzzle, part, given.text, expected[part], earned=True)
        if part in expected
        else Gap(puzzle, part, why_not, failed=False)
        for part in task.parts
    ]


def _accounts_copy(given: Input, puzzle: Puzzle, accounts: Sequence[Account]) -> Input | None:
    """Return an account's copy of this input. If accounts share the input, take the copy with the most answers."""
    cached = (Player(account).input(puzzle) for account in accounts)
    same = [own for own in cached if own and is_copy_of(given, own)]
    return max(same, key=lambda own: len(own.expected), default=None)


def computed(results: Sequence[Result]) -> Iterator[Entry | Gap]:
    """Yield an entry for each part on which all solvers of an input agree, and a gap where they fail or disagree."""
    by_question: dict[tuple[Puzzle, str, int], set[str | None]] = {}  # None stands for a solver that failed
    for result in results:
        for part in result.parts:
            if part.is_only_offered:
                why = f"its output names no answer. `aoc run {result.puzzle.args}` says how to name one"
                yield Gap(result.puzzle, part.part, why)
            elif part.status != "unsolved":
                answers = by_question.setdefault((result.puzzle, result.input.text, part.part), set())
                answers.add(None if part.answer is None else canonical(part.answer))
    for (puzzle, text, number), answers in by_question.items():
        if None in answers:
            yield Gap(puzzle, number, f"its solver failed. `aoc run {puzzle.args}` shows the error")
        elif len(answers) > 1:
            yield Gap(puzzle, number, f"its solvers disagree. Compare them with `aoc run {puzzle.args} --all-solvers`")
        else:
            yield Entry(puzzle, number, text, answers.pop() or "", earned=False)
