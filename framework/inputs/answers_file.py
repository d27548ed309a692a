"""answers.toml and its hashes. docs/repository.md describes the format, which every later release must read."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from copy import deepcopy
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import AocError
from ..files import locked_if_possible, read_toml, replace, stored
from ..model import Input
from ..puzzle import Puzzle
from ..worker.answers import trimmed
from ..workspace import ANSWERS

SHORT = 200  # an input of fewer characters might be guessed, so each guess is made slow
VERSION = 1
HEAD = f"""\
# Written by `aoc record`: YEAR.DAY.INPUT.PART = ANSWER, with the input and the answer hashed.
# After a merge conflict, keep the lines of both sides.
version = {VERSION}
"""
Recorded = dict[Puzzle, dict[str, dict[int, str]]]  # each seal, by puzzle, digest of the input and part


class Key(NamedTuple):
    """What only the holder of an input can work out."""

    secret: bytes

    @property
    def digest(self) -> str:
        """Names the input."""
        return self._hash("input")[:16]

    def seal(self, part: int, answer: str) -> str:
        return self._hash(f"{part}\n{answer}")[:32]

    def _hash(self, text: str) -> str:
        import hmac

        return hmac.digest(self.secret, text.encode(errors="backslashreplace"), "sha256").hex()


class Seal(NamedTuple):
    """A recorded answer. It cannot be read, only asked whether it is a given one."""

    key: Key
    part: int
    value: str

    def fits(self, answer: str) -> bool:
        return self.key.seal(self.part, answer) == self.value


@lru_cache(maxsize=8)
def key_of(puzzle: Puzzle, text: str) -> Key:
    import hashlib
    import hmac

    text = trimmed(text)
    data, salt = text.encode(errors="backslashreplace"), f"aoc {puzzle.year} {puzzle.day}".encode()
    if len(text) < SHORT:
        return Key(hashlib.scrypt(data, salt=salt, n=2**12, r=8, p=1, dklen=32))
    return Key(hmac.digest(salt, data, "sha256"))


def load(workspace: Path | None) -> Recorded:
    if workspace is None or not os.path.lexists(path := workspace / ANSWERS) or _is_foreign(path):
        return {}
    try:
        table = read_toml(path, ANSWERS)
    except AocError as error:
        if re.search(r"(?m)^(<{7}|={7}|>{7})", stored(path)):
            raise AocError(
                f"{ANSWERS} has a merge conflict. Keep the lines of both sides, each once, and delete git's markers."
            ) from None
        if "Cannot overwrite a value" in str(error):
            raise AocError(f"{error} Two lines are for the same input and part: delete one.") from None
        raise
    if not table:  # an empty file asks for right submissions to be recorded
        return {}
    if type(version := table.pop("version", None)) is not int:
        raise AocError(f"{ANSWERS} has no version. Put back the line `version = {VERSION}`, at its top.")
    if version > VERSION:
        raise AocError(f"{ANSWERS} was written by a newer aoc. Upgrade to read it.")
    recorded: Recorded = {}
    for name, value in _lines(table):
        line = re.fullmatch(r"([0-9]{4})\.([0-9]{2})\.([0-9a-f]{16})\.part([12])=([0-9a-f]{32})", f"{name}={value}")
        if not (line and (puzzle := Puzzle(int(line[1]), int(line[2]))).exists and int(line[4]) in puzzle.parts):
            raise AocError(f"{ANSWERS}: the line of {name} is damaged. Delete it, and run `aoc record` again.")
        recorded.setdefault(puzzle, {}).setdefault(line[3], {})[int(line[4])] = line[5]
    return recorded


def _is_foreign(path: Path) -> bool:
    """Some repositories have a file of this name for their own tests, and it must not stop a run."""
    return not re.search(r"`aoc record`|\.[0-9a-f]{16}\.part|\A\s*(version = \d+\s*)?\Z", stored(path))


def _lines(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, object]]:
    for key, value in table.items():
        yield from _lines(value, f"{prefix}{key}.") if isinstance(value, dict) else [(prefix + key, value)]


def with_record(given: Input, puzzle: Puzzle, recorded: Recorded) -> Input:
    if puzzle not in recorded or not given.text:
        return given
    key = key_of(puzzle, given.text)
    seals = recorded[puzzle].get(key.digest, {})
    return given._replace(recorded={part: Seal(key, part, value).fits for part, value in seals.items()})


@contextmanager
def editing(workspace: Path) -> Iterator[Recorded]:
    """The record as it is now, which is written back if the block changes it."""

    path = workspace / ANSWERS
    if _is_foreign(path):
        raise AocError(f"{ANSWERS} is there already, and `aoc record` did not write it. Rename that file.")
    with locked_if_possible("answers"):
        before = deepcopy(recorded := load(workspace))
        yield recorded
        if recorded != before:
            ending = "\r\n" if path.exists() and b"\r\n" in path.read_bytes() else "\n"
            replace(path, _text(recorded).replace("\n", ending), mode=0o644)


def _text(recorded: Recorded) -> str:
    """Each line stands alone, so that any mix of two versions is still right."""
    days = (
        "".join(
            f'{puzzle.year}.{puzzle.day:02}.{digest}.part{part} = "{seal}"\n'
            for digest, seals in sorted(inputs.items())
            for part, seal in sorted(seals.items())
        )
        for puzzle, inputs in sorted(recorded.items())
    )
    return "\n".join([HEAD, *days])


def input_digest(puzzle: Puzzle, text: str) -> str:
    """Return a short name for an input, which gives nothing of it away."""
    return key_of(puzzle, text).digest
