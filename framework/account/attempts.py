"""Our record of an account's last attempt, of the cooldown that followed it, and of answers that got no verdict."""

import time
from pathlib import Path

from ..model import Refusal
from ..puzzle import Puzzle
from ..storage.places import state_dir
from ..storage.reading import read_json
from ..storage.writing import replace_json

VERSION = 3  # version 2 lacks `unjudged`, and version 1 also `wait`
LONGEST_WAIT = 3600  # stands in for a missing `wait`
DRIFT = 5  # seconds by which a clock may be set back without notice


def _path(account: str) -> Path:
    return state_dir() / "attempts" / f"{account}.json"


def record(account: str, puzzle: Puzzle, part: int, answer: str, verdict: str, wait: int = 0) -> None:
    """Store this attempt as the last one. Earlier answers that got no verdict stay on record."""
    earlier = [each for each in _unjudged(account) if each != [*puzzle, part, answer]]
    attempt = {"puzzle": puzzle, "part": part, "answer": answer, "verdict": verdict}
    cooldown = {"wait": wait, "until": time.time() + wait}
    replace_json(_path(account), {"version": VERSION, **attempt, **cooldown, "unjudged": earlier})


def is_unjudged(account: str, puzzle: Puzzle, part: int, answer: str) -> bool:
    """Return whether this answer was sent before, and its verdict never arrived."""
    return [*puzzle, part, answer] in _unjudged(account)


def _unjudged(account: str) -> list[object]:
    """Return the year, day, part and answer of each attempt with no verdict, the last attempt included."""
    stored = read_json(_path(account))
    found: list[object] = []
    match stored:
        case {"unjudged": list(earlier)}:
            found += earlier
    match stored:
        case {"puzzle": [year, day], "part": part, "answer": answer, "verdict": "sent" | "unknown"}:
            found.append([year, day, part, answer])
    return found


def cooldown_end(account: str) -> float:
    """More time left than the site gave means that the clock has been set back. Then only the site can tell."""
    match attempt := read_json(_path(account)):
        case {"until": float(until)} if isinstance(wait := attempt.get("wait", LONGEST_WAIT), int):
            return until if until - time.time() <= wait + DRIFT else 0
    return 0


def refusals(account: str, puzzle: Puzzle) -> tuple[Refusal, ...]:
    """The last attempt, if it was a wrong answer to this puzzle. The puzzle's log may have failed to take it."""
    match read_json(_path(account)):
        case {"puzzle": [puzzle.year, puzzle.day], "part": int(part), "answer": str(answer), "verdict": "wrong"}:
            return (Refusal(part, answer, ""),)
    return ()
