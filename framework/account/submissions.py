"""What the site has said to an account's answers, as aocd's log of each puzzle holds it."""

import re
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ..errors import AocError
from ..model import Refusal
from ..notices import note
from ..storage.reading import read_json
from ..storage.writing import replace_json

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


def _entries(log: Path) -> list[dict[str, Any]]:
    if not log.exists():
        return []
    found = read_json(log)
    if isinstance(found, list) and all(isinstance(e, dict) and {"part", "value", "message"} <= e.keys() for e in found):
        return found
    raise AocError(f"{log} is damaged. It lists the answers sent so far: mend it, or delete it to go on.")


def _judged(log: Path) -> list[tuple[int, str, Reply]]:
    return [(1 if e["part"] == "a" else 2, str(e["value"]), understand(str(e["message"]))) for e in _entries(log)]


def refusals(log: Path) -> tuple[Refusal, ...]:
    return tuple(Refusal(part, answer, reply.hint) for part, answer, reply in _judged(log) if reply.verdict == "wrong")


def known_refusals(log: Path) -> tuple[Refusal, ...]:
    """For a run, which a damaged log must not stop."""
    try:
        return refusals(log)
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
