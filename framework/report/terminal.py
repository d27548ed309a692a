"""The report as text."""

import time
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from ..console import count, duration, one_line, paint, safe, say, symbol
from ..model import AOCD, SHIPPED, WORKSPACE, Day, Part, Report, Result
from ..puzzle import Puzzle

ANSWER_WIDTH = 16


def solver_name(solver: Day) -> str:
    whose = {WORKSPACE: "", SHIPPED: "shipped with aoc", AOCD: "an installed aocd solver"}
    source = whose.get(solver.origin, f"from the plugin {solver.origin}")
    return one_line(solver.name + (f" ({source}, not your own)" if source else ""))


def heading(result: Result) -> str:
    title = paint(f"{result.puzzle}{f': {one_line(result.title)}' if result.title else ''}", "bold")
    return f"{title}    input: {one_line(result.input.name)}    solver: {solver_name(result.solver)}"


def verdict(part: Part) -> str:
    expected = one_line(part.expected or "") if "\n" not in (part.expected or "") else "the picture below"
    if part.status == "correct":
        return paint(symbol("✔"), "green")
    if part.status == "wrong":
        return paint(f"{symbol('✘')} {one_line(part.note or '') or f'expected {expected}'}", "red")
    if part.status == "unverified":
        why = f"the example's guess is {expected}" if part.expected else one_line(part.note or "")
        return paint(f"? unverified{why and ': '}{why}", "yellow")
    offered = f"its output offers {one_line(part.offer)}" if part.offer else ""
    if offered and part.expected:
        offered += f", and {expected} is expected"
    if part.status == "unsolved":
        return paint(f"? no answer: {offered}", "yellow") if offered else paint("unsolved", "dim")
    return paint(f"{symbol('✘')} {part.status}" + (f": {offered}" if offered else ""), "red")


def rows(result: Result) -> list[str]:
    """Only ever grows as the result does."""
    lines = [heading(result)]
    if result.input.note:
        lines.append(paint(f"  {one_line(result.input.name)}: {one_line(result.input.note)}", "yellow"))
    if result.parse_ns is not None:
        lines.append(f"  parse    {'':<{ANSWER_WIDTH}}{duration(result.parse_ns):>9}")
    for before, part in zip((None, *result.parts), result.parts):
        answer = part.answer or ""
        shown = "(picture)" if "\n" in answer else one_line(answer)
        gap = " " * (ANSWER_WIDTH - len(shown))
        lines.append(f"  part {part.part}   {paint(shown, 'bold')}{gap} {_time(part, before):>8}  {verdict(part)}")
        if "\n" in answer:
            lines.append(_block(answer))
        if part.expected and "\n" in part.expected and part.status in ("wrong", "unverified"):
            lines.append(_block(f"expected:\n{part.expected}"))
        if details := _details(part):
            lines.append(_block("as in part 1" if before and _details(before) == details else details))
    return lines


def _details(part: Part) -> str:
    """Return the text that goes beneath a part's row."""
    return part.error or (part.printed.explanation if part.printed else "")


def _time(part: Part, before: Part | None) -> str:
    if part.answer is None:
        return ""
    if part.ns is not None:
        return duration(part.ns)
    return "(in 1)" if before and before.ns is not None else ""


def _block(text: str) -> str:
    return "\n".join(f"    {line}" for line in safe(text).replace("█", symbol("█")).split("\n"))


class TerminalReport(Report):
    def __init__(self, summary: bool = False) -> None:
        self._summary, self._start = summary, time.monotonic()
        self._printed = 0  # rows of the current result

    def progress(self, result: Result) -> None:
        lines = rows(result)
        if lines[self._printed :]:
            say("\n".join(lines[self._printed :]))
        self._printed = len(lines)

    def result(self, result: Result) -> None:
        self.progress(result)
        self._printed = 0

    def close(self, results: Sequence[Result]) -> None:
        if self._summary and results:
            _summary(results, time.monotonic() - self._start)


def _summary(results: Sequence[Result], seconds: float) -> None:

    totals = _totals(results)
    statuses = ", ".join(f"{number} {status}" for status, number in totals.statuses.items())
    say()
    say(paint(f"{count(totals.days, 'day')}: {statuses}", "bold"))
    say(f"Total: {duration(totals.ns)} in the days' own code, {duration(seconds * 1e9)} in all")
    if totals.slowest:
        say("Slowest: " + ", ".join(f"{puzzle} ({duration(ns)})" for puzzle, ns in totals.slowest))
    if totals.failed:
        say(paint("Failed: " + ", ".join(map(str, totals.failed)), "red"))


class Totals(NamedTuple):
    days: int
    statuses: dict[str, int]
    ns: int
    slowest: list[tuple[Puzzle, int]]
    failed: list[Puzzle]


def _status(part: Part) -> str:
    return "only offered" if part.is_only_offered else part.status


def _totals(results: Sequence[Result]) -> Totals:
    times: Counter[Puzzle] = Counter()
    for result in results:
        times[result.puzzle] += result.total_ns
    statuses = Counter(_status(part) for result in results for part in result.parts)
    failed = sorted({result.puzzle for result in results if result.failed})
    return Totals(len(times), dict(statuses.most_common()), times.total(), (+times).most_common(3), failed)
