"""The answers that an account has sent, and what the site said to them.

aocd's log of each puzzle holds the verdicts. Our own file holds the last attempt, its cooldown, and the answers that
got no verdict.
"""

import re
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..console import note
from ..errors import AocError
from ..files import read_json, replace_json, state_dir
from ..puzzle import Puzzle
from ..standing import Refusal

SPELLED = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
VERSION = 3  # version 2 lacks `unjudged`, and version 1 also `wait`
LONGEST_WAIT = 3600  # stands in for a missing `wait`
DRIFT = 5  # seconds by which a clock may be set back without notice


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


def _entries(log: Path) -> list[dict[str, Any]]:
    if not log.exists():
        return []
    found = read_json(log)
    if isinstance(found, list) and all(isinstance(e, dict) and {"part", "value", "message"} <= e.keys() for e in found):
        return found
    raise AocError(f"{log} is damaged. It lists the answers sent so far: mend it, or delete it to go on.")


def _judged(log: Path) -> list[tuple[int, str, Reply]]:
    return [(1 if e["part"] == "a" else 2, str(e["value"]), understand(str(e["message"]))) for e in _entries(log)]


def logged_refusals(log: Path) -> tuple[Refusal, ...]:
    return tuple(Refusal(part, answer, reply.hint) for part, answer, reply in _judged(log) if reply.verdict == "wrong")


def known_refusals(log: Path) -> tuple[Refusal, ...]:
    """For a run, which a damaged log must not stop."""
    try:
        return logged_refusals(log)
    except AocError as error:
        note(str(error))
        return ()


def accepted(log: Path) -> dict[int, str]:
    """The answers that the site has called right. A damaged log shows none."""
    try:
        return {part: answer for part, answer, reply in _judged(log) if reply.verdict == "right"}
    except AocError:
        return {}


def record_verdict(log: Path, part: int, answer: str, message: str) -> None:
    """Only for right and wrong answers: aocd would block an answer for good over any other entry."""
    when = datetime.now(UTC).isoformat(sep=" ")
    replace_json(log, [*_entries(log), {"part": "ab"[part - 1], "value": answer, "when": when, "message": message}])


def _path(account: str) -> Path:
    return state_dir() / "attempts" / f"{account}.json"


def record_attempt(account: str, puzzle: Puzzle, part: int, answer: str, verdict: str, wait: int = 0) -> None:
    """Store this attempt as the last one. Earlier answers that got no verdict stay on record."""
    earlier = [each for each in _unjudged(account) if each != [*puzzle, part, answer]]
    attempt = {"puzzle": puzzle, "part": part, "answer": answer, "verdict": verdict}
    cooldown = {"wait": wait, "until": time.time() + wait}
    replace_json(_path(account), {"version": VERSION, **attempt, **cooldown, "unjudged": earlier})


def unjudged(account: str, puzzle: Puzzle) -> list[tuple[int, str]]:
    """Return each part and answer that was sent for this puzzle, and whose verdict never arrived."""
    found = []
    for attempt in _unjudged(account):
        match attempt:
            case [puzzle.year, puzzle.day, int(part), str(answer)]:
                found.append((part, answer))
    return found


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


def last_refusal(account: str, puzzle: Puzzle) -> Refusal | None:
    """Return the last attempt, if it was a wrong answer to this puzzle."""
    match read_json(_path(account)):
        case {"puzzle": [puzzle.year, puzzle.day], "part": int(part), "answer": str(answer), "verdict": "wrong"}:
            return Refusal(part, answer, "")
    return None
