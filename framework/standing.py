"""Where an account stands in a puzzle, and which answers that rules out.

`aoc submit`, `aoc play` and the last check before an answer is posted all ask a Standing.
"""

import time
from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from .console import clock
from .errors import AocError, RefusedError
from .puzzle import Page, Puzzle

LONGEST_ANSWER = 200


class Refusal(NamedTuple):
    """An answer that the site has called wrong."""

    part: int
    answer: str
    hint: str  # "too high", "too low" or ""

    @property
    def number(self) -> int | None:
        return _integer(self.answer)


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
        numbers = [(each.hint, each.number) for each in self.refused if each.part == part]
        lows = [number for hint, number in numbers if hint == "too low" and number is not None]
        highs = [number for hint, number in numbers if hint == "too high" and number is not None]
        bounds = []
        if lows:
            bounds.append(f"more than {max(lows)}")
        if highs:
            bounds.append(f"less than {min(highs)}")
        return " and ".join(bounds)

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
        if not answer.strip():
            raise RefusedError("the answer is blank.")
        if "\n" in answer:
            advice = f"If you can read it, send the text with `aoc submit {self.puzzle.args} --answer TEXT`."
            raise RefusedError(
                f"the answer has several lines, and aoc cannot read it as a picture of letters. {advice}\n{answer}"
            )
        if not answer.isprintable() or len(answer) > LONGEST_ANSWER:
            raise RefusedError(f"the answer has control characters, or is over {LONGEST_ANSWER} characters long.")
        if self.log_fault:
            raise AocError(self.log_fault)
        if reason := self.objection(part, answer):
            raise RefusedError(f"{answer} cannot be right, as {reason}.")


def objection(refused: Iterable[Refusal], part: int, answer: str) -> str | None:
    """Return why these refusals rule the answer out, if they do."""
    number = _integer(answer)
    for earlier in refused:
        if earlier.part != part:
            continue
        if earlier.answer == answer:
            return f"the site refused {answer}" + (f" as {earlier.hint}" if earlier.hint else "")
        bound = earlier.number
        if number is None or bound is None:
            continue
        if (earlier.hint == "too high" and number >= bound) or (earlier.hint == "too low" and number <= bound):
            return f"the site said that {earlier.answer} is {earlier.hint}"
    return None


def _integer(text: str) -> int | None:
    """Return the number, if it is written as Python would print it. 0123 is a code, which no bound rules out."""
    try:
        number = int(text)
    except ValueError:
        return None
    return number if str(number) == text else None
