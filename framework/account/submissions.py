"""What the site has said to an account's answers: aocd's log of each puzzle, and our record of the last attempt."""

import re
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..errors import AocError
from ..model import Refusal
from ..notices import note
from ..puzzle import Puzzle
from ..storage.places import state_dir
from ..storage.reading import read_json
from ..storage.writing import replace_json
from .cache import Cache

SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Reply(NamedTuple):
    verdict: Literal["right", "wrong", "too soon", "wrong level", "unknown"]
    hint: str = ""
    wait: int = 0  # seconds until the next answer may be sent
    foreign: bool = False  # it is the right answer for someone else


def understand(message: str) -> Reply:
    text = " ".join(message.replace("’", "'").lower().split())
    if "that's the right answer" in text:
        return Reply("right")
    if "that's not the right answer" in text:
        hint = re.search(r"your answer is (too high|too low)", text)
        wait = re.search(r"wait (\w+) minute", text)
        word = wait[1] if wait else "one"
        minutes = int(word) if word.isdecimal() else SPELLED.index(word) + 1 if word in SPELLED else 1
        return Reply("wrong", hint[1] if hint else "", 60 * minutes, "for someone else" in text)
    if "you gave an answer too recently" in text:
        left = re.search(r"you have ((?:\d+ ?[hms] ?)+)left", text)
        spans = re.findall(r"(\d+) ?([hms])", left[1] if left else "1m")
        return Reply("too soon", wait=sum(int(n) * {"h": 3600, "m": 60, "s": 1}[unit] for n, unit in spans))
    if "you don't seem to be solving the right level" in text:
        return Reply("wrong level")
    return Reply("unknown")


def _log(cache: Cache) -> list[dict[str, Any]]:
    if not cache.log_path.exists():
        return []
    log = read_json(cache.log_path)
    if isinstance(log, list) and all(isinstance(e, dict) and {"part", "value", "message"} <= e.keys() for e in log):
        return log
    raise AocError(f"{cache.log_path} is damaged. It lists the answers sent so far: mend it, or delete it to go on.")


def refusals(cache: Cache) -> tuple[Refusal, ...]:
    return tuple(
        Refusal(1 if entry["part"] == "a" else 2, str(entry["value"]), reply.hint)
        for entry in _log(cache)
        if (reply := understand(str(entry["message"]))).verdict == "wrong"
    )


def known_refusals(cache: Cache) -> tuple[Refusal, ...]:
    """For a run, which a damaged log must not stop."""
    try:
        return refusals(cache)
    except AocError as error:
        note(str(error))
        return ()


def record_verdict(cache: Cache, part: int, answer: str, message: str) -> None:
    """Only for right and wrong answers: aocd would block an answer for good over any other entry."""
    when = datetime.now(UTC).isoformat(sep=" ")
    replace_json(
        cache.log_path, [*_log(cache), {"part": "ab"[part - 1], "value": answer, "when": when, "message": message}]
    )


def _attempt_path(account: str) -> Path:
    return state_dir() / "attempts" / f"{account}.json"


def record_attempt(account: str, puzzle: Puzzle, part: int, answer: str, verdict: str, wait: int = 0) -> None:
    attempt = {"puzzle": puzzle, "part": part, "answer": answer, "verdict": verdict, "until": time.time() + wait}
    replace_json(_attempt_path(account), {"version": 1, **attempt})


def cooldown_end(account: str) -> float:
    match read_json(_attempt_path(account)):
        case {"until": float(until)}:
            return until
    return 0
