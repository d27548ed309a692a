"""The report of many days: a row for each, the details of any failure, and the totals.

               part 1                   part 2                     total share
2024 day 5     ✔ 5275           1.02 ms ✔ 6191            181 ms  183 ms    1%  pypy 3.9.16
2024 day 6     ✔ 4939           5.10 ms ✘ timeout                5.10 ms    0%
"""

import re
import sys
import time
from collections import Counter
from collections.abc import Sequence

from ...console import console, count, duration, has_colour, one_line, paint, say, symbol, width
from ...model import Part, Report, Result
from ...puzzle import Puzzle
from ...report.terminal import is_picture, remarks_on, rows, time_text

DAY_WIDTH, TIME_WIDTH = 11, 7
WIDEST_ANSWER, NARROWEST_ANSWER = 15, 8
OTHER_COLUMNS = 52  # what a row takes beside its two answers and its remarks
USUAL_REMARK_WIDTH = len("pypy 3.11.13")
MOST_SHARES = 10  # days that the summary names, where the rows have no shares
MARKS = {"correct": ("✔", "green"), "unverified": ("?", "yellow"), "unsolved": ("-", "dim")}


class TableReport(Report):
    """In a terminal, prints each row as its day finishes, and at the end draws them again, in order and with shares.

    Elsewhere nothing can be drawn again, so the rows come in order, and the summary has the shares.
    """

    def __init__(self, names_accounts: bool = False, may_erase: bool = True) -> None:
        """`may_erase` says that nothing but the console writes to the terminal between the rows."""
        self._names_accounts, self._may_erase = names_accounts, may_erase
        self._start = time.monotonic()
        self._columns = width(sys.stdout) if has_colour() else sys.maxsize
        self._fit_answers(USUAL_REMARK_WIDTH)
        self._shown_early: list[Result] = []
        self._height = 0  # of what has been printed, in lines of the screen
        self._writes_before = 0

    def _fit_answers(self, remark_width: int) -> None:
        room = (self._columns - OTHER_COLUMNS - remark_width) // 2
        self._answer_width = min(max(room, NARROWEST_ANSWER), WIDEST_ANSWER)

    def early(self, result: Result) -> None:
        if has_colour():
            self._shown_early.append(result)
            self._print_row(result)

    def result(self, result: Result) -> None:
        if not any(result.is_from_same_task(shown) for shown in self._shown_early):
            self._print_row(result)

    def _print_row(self, result: Result) -> None:
        lines = [self._row(result, share=None)]
        if self._height == 0:
            lines.insert(0, self._header())
            self._writes_before = console.writes
        say("\n".join(lines))
        self._height += sum(max(_visible_length(line) - 1, 0) // self._columns + 1 for line in lines)

    def close(self, results: Sequence[Result]) -> None:
        if not results:
            return
        seconds, total = time.monotonic() - self._start, sum(result.total_ns for result in results)
        lines = []
        if has_colour():
            self._fit_answers(max(len(remarks_on(result, self._names_accounts)) for result in results))
            table = [self._header(), *(self._row(result, result.total_ns / max(total, 1)) for result in results)]
            is_unbroken = self._may_erase and console.writes == self._writes_before
            erase = f"\r\x1b[{self._height}A\x1b[J" if is_unbroken else "\n"
            lines.append(erase + "\n".join(table))
        for result in filter(_needs_details, results):
            lines += ["", *rows(result)]
        say("\n".join([*lines, "", *_summary(results, seconds, names_shares=not has_colour())]))

    def _header(self) -> str:
        parts = "".join(f"  part {part}".ljust(self._answer_width + TIME_WIDTH + 5) for part in (1, 2))
        share = " share" if has_colour() else ""
        return paint(f"{'':<{DAY_WIDTH}}{parts}  {'total':>{TIME_WIDTH}}{share}", "dim")

    def _row(self, result: Result, share: float | None) -> str:
        by_number = {part.part: part for part in result.parts}
        line = f"{result.puzzle!s:<{DAY_WIDTH}}"
        for number in (1, 2):
            line += f"  {self._cell(by_number.get(number), by_number.get(number - 1))}"
        line += f"  {duration(result.total_ns) if result.total_ns else '':>{TIME_WIDTH}}"
        if has_colour():
            line += " " * 6 if share is None else f"{share:6.0%}"
        if remarks := remarks_on(result, self._names_accounts):
            line += "  " + paint(remarks, "dim")
        return line.rstrip()

    def _cell(self, part: Part | None, before: Part | None) -> str:
        """Return a part's verdict, answer and time."""
        if part is None:
            return " " * (self._answer_width + TIME_WIDTH + 3)
        mark, colour = MARKS.get(part.status, ("✘", "red"))
        if part.is_only_offered:
            mark, colour, text = "?", "yellow", "no answer"
        elif part.answer is None:
            text = part.status
        else:
            text = "(picture)" if is_picture(part.answer) else one_line(part.answer)
        if part.status == "correct" and len(text) > self._answer_width and has_colour():
            text = f"{text[: self._answer_width - 2]}.."  # nobody needs to read or copy it
        gap = " " * (self._answer_width - len(text) - len(symbol(mark)) + 1)
        return f"{paint(symbol(mark), colour)} {text}{gap} {time_text(part, before):>{TIME_WIDTH}}"


def _visible_length(line: str) -> int:
    return len(re.sub(r"\x1b\[\d+m", "", line)) if "\x1b" in line else len(line)


def _needs_details(result: Result) -> bool:
    """Return whether there is more to say of a result than its row has room for."""
    if result.failed or result.input.note:
        return True
    doubtful = [part for part in result.parts if part.status != "correct"]
    return any(part.offer or part.note or is_picture(part.answer) for part in doubtful)


def _summary(results: Sequence[Result], seconds: float, names_shares: bool) -> list[str]:
    times: Counter[Puzzle] = Counter()
    statuses: Counter[str] = Counter()
    for result in results:
        times[result.puzzle] += result.total_ns
        statuses.update("not recognised" if part.is_only_offered else part.status for part in result.parts)
    tally = ", ".join(f"{number} {status}" for status, number in statuses.most_common())
    total = f"Total: {duration(times.total())} of solving, {duration(seconds * 1e9)} on the clock"
    lines = [paint(f"{count(len(times), 'day')}, {count(statuses.total(), 'part')}: {tally}", "bold"), total]
    if names_shares and times.total():
        shares = [(puzzle, ns / times.total()) for puzzle, ns in times.most_common(MOST_SHARES)]
        slowest = [f"{puzzle} ({share:.0%})" for puzzle, share in shares if share >= 0.005]
        lines.append(f"Slowest, with their shares: {', '.join(slowest or ['none stands out'])}")
    if failed := sorted({result.puzzle for result in results if result.failed}):
        lines.append(paint(f"Failed: {', '.join(map(str, failed))}", "red"))
    return lines
