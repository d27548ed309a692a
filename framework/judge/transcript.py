"""A script's output: held in bounded memory as it comes, and cut into the lines that can answer the input."""

import re
from typing import NamedTuple

from ..worker.wire import AFRESH, END, EXAMPLE, MARK, READ, SUBMITTED, UNREAD
from .lines import ANSWER, LONGEST, PART, Line, Sort, classify

KEPT = 2**20  # of the newest bytes, and again of older ones that may be labelled
CLOSE_READING = 100  # in so many lines at each end, every one is looked at
MARKED = f"{MARK}([^\x1b]*){re.escape(END)}"
MAY_MATTER = rf"(?<![a-z])(?:{PART}|{ANSWER})[\W_]{{0,3}}(?:[12abi]\b|one|two)|first|second|1st|2nd|silver|gold|_aoc "
LOWER = {code: code + 32 for code in range(65, 91)}  # which keeps each character in its place
BENEATH = 14  # lines that a picture beneath its label may take


class Output(NamedTuple):
    lines: list[Line]  # with those from before the input was read left out
    submitted: list[tuple[int, str]]  # what it gave to aocd, each after its part or 0
    doubtful: bool | None  # it never read the input, or read an example after it; None where that does not show
    text: str  # all that was kept


class Transcript:
    def __init__(self) -> None:
        self._older, self._newest = bytearray(), bytearray()

    def add(self, data: bytes) -> None:
        self._newest += data
        if len(self._newest) > 2 * KEPT:
            cut = self._newest.rfind(b"\n", 0, KEPT) + 1 or KEPT
            if len(self._older) < KEPT:
                self._older += _sifted(self._newest[:cut].decode(errors="replace")).encode()
            else:  # labels were lost, which might have disagreed
                self._older += b"Part 1: (too much output)\nPart 2: (too much output)\n" * (len(self._older) < 3 * KEPT)
            del self._newest[:cut]

    def output(self, finished: bool) -> Output:
        """Of a script that did not finish, only whole lines count."""
        text = (self._older + self._newest).decode(errors="replace")
        pieces = re.split(MARKED, text if finished else text[: max(text.rfind("\n") + 1, text.rfind(END) + len(END))])
        was_read = READ in pieces[1::2] or EXAMPLE in pieces[1::2] or UNREAD not in pieces[1::2]
        state, lines, submitted, doubtful = READ, _lines(pieces[0]), [], not was_read
        for mark, piece in zip(pieces[1::2], pieces[2::2]):
            word, *details = mark.split(" ")
            if word == AFRESH:
                lines = []
            elif word == SUBMITTED:
                if state != UNREAD or not was_read:
                    submitted.append((int(details[0]), bytes.fromhex(details[1]).decode()))
            else:
                if state == UNREAD and was_read:  # at most, the heading of an answer that is yet to come
                    lines = [line for line in lines[-1:] if line.sort is Sort.HEADING]
                state = word
            lines += _lines(piece)
            doubtful |= state == EXAMPLE
        # A script that marks its tests' lines tells the two apart.
        doubtful &= not (was_read and any(line.sort in (Sort.TEST, Sort.TEST_HEADING) for line in lines))
        return Output(_without_tests(lines), submitted, doubtful if pieces[1:] else None, re.sub(MARKED, "", text))


def _sifted(text: str) -> str:
    """Only the lines that may be labelled, each with those beneath it."""
    kept, end = [], 0
    for found in re.finditer(MAY_MATTER, text.translate(LOWER)):
        start = text.rfind("\n", end, found.start()) + 1 or end
        stop = found.end()
        for _ in range(BENEATH):
            stop = text.find("\n", stop) + 1 or len(text)
        kept += ["(other lines)\n"] * (start > end) + [text[max(start, end) : stop]]
        end = max(stop, end)
    return "".join(kept) + "(other lines)\n" * (end < len(text))


def _lines(text: str) -> list[Line]:
    """As a terminal would show them."""
    rows = re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", text).split("\n")
    if len(rows) > 3 * CLOSE_READING:
        middle = _sifted("\n".join(row[: LONGEST + 1] for row in rows[CLOSE_READING:-CLOSE_READING]) + "\n")
        rows = [*rows[:CLOSE_READING], *middle.split("\n"), *rows[-CLOSE_READING:]]
    shown = (row.rstrip("\r").rpartition("\r")[2] for row in rows)
    return [line for row in shown if row.strip() for line in classify(row)]


def _without_tests(lines: list[Line]) -> list[Line]:
    """A test's heading holds until the real input's. Where what follows it has no label, it holds until one has."""
    kept: list[Line] = []
    test: list[Line] | None = None
    for line in lines:
        if line.sort in (Sort.TEST_HEADING, Sort.REAL_HEADING):
            test = [] if line.sort is Sort.TEST_HEADING else None
        elif line.sort not in (Sort.TEST, Sort.ASIDE):
            if line.part and test and not any(each.part for each in test):
                test = None
            (kept if test is None else test).append(line)
    return kept
