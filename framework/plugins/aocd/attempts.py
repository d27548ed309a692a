"""The answers that an account has sent, and what the site said to them.

aocd's log of each puzzle holds the verdicts. Our own file holds the last attempt, its cooldown, and the answers that
got no verdict.
"""

import re
import time
from contextlib import suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...errors import AocError
from ...files import data_dir, modified, read_json, replace_json, state_dir
from ...model import Refusal
from ...puzzle import Puzzle

UNIT_SECONDS = {"h": 3600, "m": 60, "s": 1}
VERSION = 3  # version 2 lacks `unjudged`, and version 1 also `wait`
LONGEST_WAIT = 3600  # stands in for a missing `wait`
CLOCK_DRIFT = 5  # seconds by which a clock may be set back without notice


class Reply(NamedTuple):
    verdict: Literal["right", "wrong", "too soon", "wrong level", "unknown"]
    hint: str = ""
    wait: int = 0  # seconds until the next answer may be sent


class Log(NamedTuple):
    """The verdicts in aocd's log of one puzzle."""

    accepted: dict[int, str]
    refused: tuple[Refusal, ...]
    fault: str | None = None  # why the log cannot be read


def understand(message: str) -> Reply:
    """Return what the site's message about an answer means."""
    text = " ".join(message.replace("’", "'").lower().split())
    if "that's the right answer" in text:
        return Reply("right")
    if "that's not the right answer" in text:
        hint = re.search(r"your answer is (too high|too low)", text)
        minutes = re.search(r"wait (\d+) minutes", text)  # or else it says "one minute"
        return Reply("wrong", hint[1] if hint else "", 60 * int(minutes[1] if minutes else 1))
    if "you gave an answer too recently" in text:
        left = re.search(r"you have ((?:\d+ ?[hms] ?)+)left", text)
        spans = re.findall(r"(\d+) ?([hms])", left[1] if left else "1m")
        return Reply("too soon", wait=sum(int(amount) * UNIT_SECONDS[unit] for amount, unit in spans))
    if "you don't seem to be solving the right level" in text:
        return Reply("wrong level")
    return Reply("unknown")


def record_verdict(log: Path, part: int, answer: str, message: str) -> None:
    """Add a right or wrong answer to aocd's log. An entry of any other kind makes aocd block the answer for good."""
    when = datetime.now(UTC).isoformat(sep=" ")
    entry = {"part": "ab"[part - 1], "value": answer, "when": when, "message": message, "by": "aoc-framework"}
    replace_json(log, [*_log_entries(log), entry])


def read_log(log: Path) -> Log:
    try:
        entries = _log_entries(log)
    except AocError as error:
        return Log({}, (), str(error))
    accepted, refused = {}, []
    for entry in entries:
        part, reply = 1 if entry["part"] == "a" else 2, understand(str(entry["message"]))
        if reply.verdict == "right":
            accepted[part] = str(entry["value"])
        elif reply.verdict == "wrong":
            refused.append(Refusal(part, str(entry["value"]), reply.hint))
    return Log(accepted, tuple(refused))


def _log_entries(log: Path) -> list[dict[str, Any]]:
    if not log.exists():
        return []
    entries = read_json(log)
    keys = {"part", "value", "message"}
    if isinstance(entries, list) and all(isinstance(entry, dict) and keys <= entry.keys() for entry in entries):
        return entries
    raise AocError(f"{log} is damaged. It lists the answers sent so far. Repair its JSON, or delete it to go on.")


def record_attempt(account: str, puzzle: Puzzle, part: int, answer: str, verdict: str, wait: int = 0) -> None:
    """Store this attempt as the last one. Earlier answers that got no verdict stay on record."""
    earlier = [each for each in _unjudged_attempts(account) if each != [*puzzle, part, answer]]
    attempt = {"puzzle": puzzle, "part": part, "answer": answer, "verdict": verdict}
    cooldown = {"wait": wait, "until": time.time() + wait}
    replace_json(_attempt_path(account), {"version": VERSION, **attempt, **cooldown, "unjudged": earlier})


def cooldown_end(account: str) -> float:
    """Return the Unix time at which the account's cooldown ends, or 0 if that is unknown.

    If more time is left than the site gave, the clock has been set back. Then only the site can tell.
    """
    waits = _aocd_waits(account)
    attempt = read_json(_attempt_path(account))
    match attempt:
        case {"until": float(until)}:
            waits.append((until, attempt.get("wait", LONGEST_WAIT)))
    ends = [end for end, wait in waits if isinstance(wait, int) and end - time.time() <= wait + CLOCK_DRIFT]
    return max(ends, default=0)


def _aocd_waits(account: str) -> list[tuple[float, int]]:
    """Return the end and the length of each wait that the site has lately given to aocd itself, for any puzzle."""
    waits = []
    for log in (data_dir() / account).glob("*_post.json"):
        if modified(str(log)) / 1e9 < time.time() - LONGEST_WAIT:
            continue
        with suppress(AocError, LookupError, ValueError):  # a damaged log is reported for its own puzzle
            last = _log_entries(log)[-1]
            if "by" not in last and (wait := understand(str(last["message"])).wait):
                waits.append((datetime.fromisoformat(str(last["when"])).timestamp() + wait, wait))
    return waits


def last_refusal(account: str, puzzle: Puzzle) -> Refusal | None:
    """Return the last attempt, if it was a wrong answer to this puzzle."""
    match read_json(_attempt_path(account)):
        case {"puzzle": [puzzle.year, puzzle.day], "part": int(part), "answer": str(answer), "verdict": "wrong"}:
            return Refusal(part, answer, "")
    return None


def unjudged(account: str, puzzle: Puzzle) -> list[tuple[int, str]]:
    """Return each part and answer that was sent for this puzzle, and whose verdict never arrived."""
    found = []
    for attempt in _unjudged_attempts(account):
        match attempt:
            case [puzzle.year, puzzle.day, int(part), str(answer)]:
                found.append((part, answer))
    return found


def _unjudged_attempts(account: str) -> list[object]:
    """Return the year, day, part and answer of each attempt with no verdict, the last attempt included."""
    stored = read_json(_attempt_path(account))
    found: list[object] = []
    match stored:
        case {"unjudged": list(earlier)}:
            found += earlier
    match stored:
        case {"puzzle": [year, day], "part": part, "answer": answer, "verdict": "sent" | "unknown"}:
            found.append([year, day, part, answer])
    return found


def _attempt_path(account: str) -> Path:
    return state_dir() / "attempts" / f"{account}.json"
