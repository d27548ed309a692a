"""Where the player stands in a puzzle, as the account's cache has it, and the line that shows it."""

import time
from typing import NamedTuple

from ...console import clock, symbol
from ...model import Input, Refusal
from ...puzzle import Puzzle
from ...remote import attempts
from ...remote.attempts import integer
from ...remote.cache import Cache
from ...remote.pages import Page, cached_page, confirmed_answers


class Standing(NamedTuple):
    part: int | None  # the open one
    page: Page | None
    input: Input | None = None
    refused: tuple[Refusal, ...] = ()  # of the open part
    cooldown_end: float = 0


def read(puzzle: Puzzle, owner: str | None) -> Standing:
    if owner is None:
        return Standing(1, cached_page(None, puzzle))
    won = confirmed_answers(cache := Cache(owner, puzzle))
    part = puzzle.first_open(won)
    refused = tuple(each for each in attempts.known_refusals(cache.log_path) if each.part == part)
    return Standing(part, cached_page(owner, puzzle), cache.input(), refused, attempts.cooldown_end(owner))


def line(standing: Standing, elapsed: float, verdict: str, offer: str) -> str:
    """What matters most comes first, since a narrow terminal cuts the end off."""
    minutes, seconds = divmod(max(int(elapsed), 0), 60)
    timer = f"{minutes // 60}:{minutes % 60:02}:{seconds:02}" if minutes >= 60 else f"{minutes}:{seconds:02}"
    wait = standing.cooldown_end - time.time()
    fields = [
        f"Part {standing.part}" if standing.part else f"{symbol('★')} All won",
        timer,
        offer,
        f"cooldown {clock(wait)}" if wait > 0 else "",
        verdict or (refusal_text(standing.refused[-1]) if standing.refused else ""),
        _bounds(standing.refused),
        "? keys",
    ]
    return f" {symbol('·')} ".join(filter(None, fields))


def refusal_text(refusal: Refusal) -> str:
    return f"{refusal.answer} was {refusal.hint or 'wrong'}"


def _bounds(refused: tuple[Refusal, ...]) -> str:
    numbers = [(each.hint, number) for each in refused if (number := integer(each.answer)) is not None]
    low = max((number for hint, number in numbers if hint == "too low"), default=None)
    high = min((number for hint, number in numbers if hint == "too high"), default=None)
    chain = [str(each) for each in (low, "answer", high) if each is not None]
    return " < ".join(chain) if len(chain) > 1 else ""
