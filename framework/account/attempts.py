"""Our record of an account's last attempt, and of the cooldown that followed it."""

import time
from pathlib import Path

from ..model import Refusal
from ..puzzle import Puzzle
from ..storage.places import state_dir
from ..storage.reading import read_json
from ..storage.writing import replace_json

VERSION = 2
LONGEST_WAIT = 3600  # stands in for `wait`, which version 1 lacks
DRIFT = 5  # seconds by which a clock may be set back without notice


def _path(account: str) -> Path:
    return state_dir() / "attempts" / f"{account}.json"


def record(account: str, puzzle: Puzzle, part: int, answer: str, verdict: str, wait: int = 0) -> None:
    attempt = {"puzzle": puzzle, "part": part, "answer": answer, "verdict": verdict}
    replace_json(_path(account), {"version": VERSION, **attempt, "wait": wait, "until": time.time() + wait})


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
