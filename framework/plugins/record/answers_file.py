"""answers.toml and its hashes. docs/reference/files.md has the format, which every later release must read."""

import os
import re
from collections.abc import Iterator
from functools import lru_cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from ...errors import AocError
from ...files import read_toml, replace, stored
from ...model import Input
from ...puzzle import Puzzle
from ...session import Session
from ...worker.answers import trimmed
from ...workspace import ANSWERS

SHORT_INPUT = 200  # an input of fewer characters might be guessed, so each guess is made slow
VERSION = 1
HEADER = f"""\
# Written by `aoc record`: YEAR.DAY.INPUT.PART = ANSWER, with the input and the answer hashed.
# After a merge conflict, keep the lines of both sides.
version = {VERSION}
"""
ENTRY = r"([0-9]{4})\.([0-9]{2})\.([0-9a-f]{16})\.part([12])=([0-9a-f]{32})"
Recorded = dict[Puzzle, dict[str, dict[int, str]]]  # each hashed answer, by puzzle, input digest and part


class Key(NamedTuple):
    """The secret that hashes an input's answers. Only someone who has the input can work it out."""

    secret: bytes

    @property
    def digest(self) -> str:
        """The input's name in answers.toml."""
        return self._hash("input")[:16]

    def seal(self, part: int, answer: str) -> str:
        return self._hash(f"{part}\n{answer}")[:32]

    def fits(self, part: int, seal: str, answer: str) -> bool:
        return self.seal(part, answer) == seal

    def _hash(self, text: str) -> str:
        import hmac

        return hmac.digest(self.secret, text.encode(errors="backslashreplace"), "sha256").hex()


def load(workspace: Path | None) -> Recorded:
    """Return what the workspace's answers.toml records. Raise if the file is damaged."""
    if workspace is None:
        return {}
    path = workspace / ANSWERS
    if not os.path.lexists(path) or _is_foreign(path):
        return {}
    try:
        table = read_toml(path, ANSWERS)
    except AocError as error:
        raise AocError(f"{error} After a merge conflict, keep one line for each input and part.") from None
    if not table:  # an empty file asks for right submissions to be recorded
        return {}
    if table.pop("version", None) != VERSION:
        raise AocError(f"{ANSWERS} lacks the line `version = {VERSION}`. If a newer aoc has written it, upgrade aoc.")
    recorded: Recorded = {}
    for name, value in _dotted_items(table):
        puzzle, digest, part, seal = _parse_entry(name, value)
        recorded.setdefault(puzzle, {}).setdefault(digest, {})[part] = seal
    return recorded


def recorded_parts(session: Session) -> dict[Puzzle, set[int]]:
    """Return the parts that answers.toml has an answer for, with any input."""
    recorded = load(session.workspace)
    return {puzzle: {part for seals in inputs.values() for part in seals} for puzzle, inputs in recorded.items()}


def with_record(given: Input, puzzle: Puzzle, recorded: Recorded) -> Input:
    """Return the input with a check for each of its recorded answers."""
    if puzzle not in recorded or not given.text:
        return given
    key = key_of(puzzle, given.text)
    seals = recorded[puzzle].get(key.digest, {})
    return given._replace(recorded={part: partial(key.fits, part, seal) for part, seal in seals.items()})


def save(workspace: Path, recorded: Recorded) -> None:
    """Write answers.toml. Each line stands alone, so that any merge of two versions is still right."""
    path, text = workspace / ANSWERS, HEADER
    if _is_foreign(path):
        raise AocError(f"{ANSWERS} exists, and `aoc record` did not write it. Rename that file, and record again.")
    for puzzle, inputs in sorted(recorded.items()):
        text += "\n"
        for digest, seals in sorted(inputs.items()):
            for part, seal in sorted(seals.items()):
                text += f'{puzzle.year}.{puzzle.day:02}.{digest}.part{part} = "{seal}"\n'
    ending = "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n"
    replace(path, text.replace("\n", ending), mode=0o644)


def input_digest(puzzle: Puzzle, text: str) -> str:
    """Return a short name for an input, which gives nothing of it away."""
    return key_of(puzzle, text).digest


@lru_cache(maxsize=8)
def key_of(puzzle: Puzzle, text: str) -> Key:
    import hashlib
    import hmac

    text = trimmed(text)
    data, salt = text.encode(errors="backslashreplace"), f"aoc {puzzle.year} {puzzle.day}".encode()
    if len(text) < SHORT_INPUT:
        return Key(hashlib.scrypt(data, salt=salt, n=2**12, r=8, p=1, dklen=32))
    return Key(hmac.digest(salt, data, "sha256"))


def _is_foreign(path: Path) -> bool:
    """Return whether another tool wrote the file. Some repositories use this name for their own tests."""
    return not re.search(r"`aoc record`|\.[0-9a-f]{16}\.part|\A\s*(version = \d+\s*)?\Z", stored(path))


def _dotted_items(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted_items(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


def _parse_entry(name: str, value: object) -> tuple[Puzzle, str, int, str]:
    """Return the puzzle, the input's digest, the part and the hashed answer of one line."""
    if entry := re.fullmatch(ENTRY, f"{name}={value}"):
        year, day, digest, part, seal = entry.groups()
        puzzle = Puzzle(int(year), int(day))
        if puzzle.exists and int(part) in puzzle.parts:
            return puzzle, digest, int(part), seal
    raise AocError(f"{ANSWERS}: the line for {name} is damaged. Delete that line, and run `aoc record --all`.")
