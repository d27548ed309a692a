"""Where an account stands in a puzzle, and which answers that rules out.

`aoc submit`, `aoc play` and the last check before an answer is posted all ask a Standing.
"""

import time
from collections.abc import Collection, Mapping
from typing import NamedTuple

from ...console import clock
from ...errors import AocError, RefusedError
from ...judge.verdicts import bounds_of, objection
from ...model import Refusal
from ...puzzle import Puzzle

LONGEST_ANSWER = 200


class Page(NamedTuple):
    """What a puzzle's page on the site says."""

    html: str
    title: str
    articles: list[str]  # one for each part that is shown
    answers: dict[int, str]
    stars: int
    logged_in: bool


class Verdict(NamedTuple):
    """What came of sending an answer."""

    right: bool
    message: str
    part: int
    answer: str


class Standing(NamedTuple):
    """What the account's cache knows of a puzzle."""

    puzzle: Puzzle
    page: Page | None
    won: Mapping[int, str]  # the answers that a stored page or verdict confirms
    refused: tuple[Refusal, ...] = ()
    unjudged: Collection[tuple[int, str]] = ()  # each part and answer that was sent, and got no verdict
    cooldown_end: float = 0  # as a Unix time
    log_fault: str | None = None  # why `refused` may be incomplete

    @property
    def open_part(self) -> int | None:
        return self.puzzle.first_open(self.won)

    def objection(self, part: int, answer: str) -> str | None:
        """Return why the site's earlier replies rule this answer out, if they do."""
        return objection(self.refused, part, answer)

    def bounds(self, part: int) -> str:
        """Return what "too low" and "too high" have shown, as in `more than 40 and less than 90`, if anything."""
        return bounds_of([each for each in self.refused if each.part == part])

    def part_to_send(self, asked: int | None) -> int:
        """Return the part that was asked for, or else the open one. Refuse one that is won."""
        part = asked or self.open_part or self.puzzle.parts[-1]
        if part in self.won:
            which = f"part {part} of {self.puzzle}" if asked or part == 1 else str(self.puzzle)
            raise RefusedError(f"{which} is already won, with {self.won[part]}.")
        return part

    def require_no_cooldown(self) -> None:
        if (left := self.cooldown_end - time.time()) > 0:
            raise RefusedError(f"the site's cooldown has {clock(left)} left. Add --wait to send when it ends.")

    def require_sendable(self, part: int, answer: str) -> None:
        """Refuse an answer that cannot be right."""
        if "\n" in answer.strip():
            advice = f"If you can read it, send the text with `aoc submit {self.puzzle.args} --answer TEXT`."
            raise RefusedError(
                f"the answer has several lines, and aoc cannot read it as a picture of letters. {advice}\n{answer}"
            )
        if not answer.strip() or not answer.isprintable() or len(answer) > LONGEST_ANSWER:
            raise RefusedError(f"the answer is blank, has control characters, or is over {LONGEST_ANSWER} characters.")
        if self.log_fault:
            raise AocError(self.log_fault)
        if reason := self.objection(part, answer):
            raise RefusedError(f"{answer} cannot be right, as {reason}.")
