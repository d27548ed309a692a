"""The lines that the user sees: a heading for each result, and a row for each step."""

from collections.abc import Sequence

from ..console import duration, one_line, paint, safe, say, symbol
from ..model import SHIPPED, WORKSPACE, Day, Part, Report, ReportWrapper, Result
from ..workspace import UNNAMED

ANSWER_WIDTH = 16
RECAP_ERROR_WIDTH = 33


class TerminalReport(Report):
    """Prints each row as soon as it is known."""

    def __init__(self) -> None:
        self._printed = 0  # rows of the current result

    def progress(self, result: Result) -> None:
        lines = rows(result)
        if new_lines := lines[self._printed :]:
            say("\n".join(new_lines))
        self._printed = len(lines)

    def result(self, result: Result) -> None:
        self.progress(result)
        self._printed = 0


class WithRecap(ReportWrapper):
    """Ends another report with every verdict once more, since what the day prints may have pushed them out of view."""

    def __init__(self, report: Report) -> None:
        super().__init__(report)
        self.results: Sequence[Result] = ()

    def close(self, results: Sequence[Result]) -> None:
        self._report.close(results)
        self.results = results
        if results:
            say("\n".join(recap(results)))


def recap(results: Sequence[Result]) -> list[str]:
    """Return a heading, and one row for each part of each result.

    Summary
      example 1    part 1   7                 ✘ expected 9
      real input   part 1   1234              ? unverified
    """
    has_rivals = len({result.solver for result in results}) > 1
    has_accounts = len({result.input.name for result in results if result.input.kind != "example"}) > 1
    labels = []
    for result in results:
        label = result.input.name if result.input.kind == "example" or has_accounts else "real input"
        labels.append(one_line(f"{label}, {result.solver.name}" if has_rivals else label))
    label_width = max(map(len, labels))
    lines = [paint("Summary", "bold")]
    for label, result in zip(labels, results):
        lines += [f"  {label:<{label_width}}   {_recap_row(part)}" for part in result.parts]
    return lines


def _recap_row(part: Part) -> str:
    shown = "(picture)" if is_picture(part.answer) else one_line(part.answer or "")
    expected = "a picture" if is_picture(part.expected) else part.expected
    verdict = verdict_text(part._replace(expected=expected))
    if expected and not part.offer and part.status not in ("wrong", "unverified"):  # those verdicts name it already
        separator = " " if part.status == "correct" else ", "
        verdict += paint(f"{separator}expected {one_line(expected)}", "dim")
    if part.status == "unsolved" and part.note and not part.offer:
        return f"part {part.part}   {verdict}{paint(': ' + one_line(part.note.splitlines()[0]), 'yellow')}"
    if error := part.error_line.strip():  # it takes the place of the answer's column
        if len(error) > RECAP_ERROR_WIDTH:
            error = f"{error[:RECAP_ERROR_WIDTH]}..."
        verdict += paint(f": {one_line(error)}", "red")
        return f"part {part.part}   {verdict}"
    return f"part {part.part}   {paint(shown, 'bold')}{' ' * (ANSWER_WIDTH - len(shown))}  {verdict}"


def rows(result: Result) -> list[str]:
    """Return the lines of a result. As the result grows, lines are only ever added.

    2021 day 4: Giant Squid    input: example 1    solver: default
      parse                      72.5 µs
      part 1   7095              71.7 µs  ✔
    """
    lines = [heading(result)]
    if result.input.note:
        lines.append(paint(f"  {one_line(result.input.name)}: {one_line(result.input.note)}", "yellow"))
    if result.parse_ns is not None:
        lines.append(f"  parse    {'':<{ANSWER_WIDTH}}{duration(result.parse_ns):>9}")
    before = None
    for part in result.parts:
        lines += _part_rows(part, before)
        before = part
    return lines


def heading(result: Result) -> str:
    title = str(result.puzzle)
    if result.title and result.title != f"Day {result.day}":  # which a new day has if its title is unknown
        title += f": {one_line(result.title)}"
    line = f"{paint(title, 'bold')}    input: {one_line(result.input.name)}    solver: {solver_name(result.solver)}"
    if result.chose_python and result.python:
        line += f"    python: {one_line(result.python)}"
    return line


def solver_name(solver: Day) -> str:
    """Return the solver's name, and where it comes from unless it is the user's own."""
    if solver.origin == WORKSPACE:
        return one_line(solver.name)
    source = "shipped with aoc" if solver.origin == SHIPPED else f"from the plugin {solver.origin}"
    return one_line(f"{solver.name} ({source}, not your own)")


def remarks_on(result: Result, names_accounts: bool = False) -> str:
    """Return whatever sets a result apart from your usual solver, on your own input, in the usual Python."""
    given, solver = result.input, result.solver
    remarks = []
    if result.chose_python and result.python:
        remarks.append(result.python)
    if (given.text or result.python) and (names_accounts or not given.personal):
        remarks.append(given.name)
    if solver.name not in ("default", UNNAMED):
        remarks.append(solver.name)
    if solver.origin not in (WORKSPACE, solver.name):
        remarks.append(solver.origin)
    return one_line(", ".join(remarks))


def _part_rows(part: Part, before: Part | None) -> list[str]:
    """Return a part's row, and beneath it any picture, error or explanation."""
    answer = part.answer or ""
    shown = "(picture)" if is_picture(answer) else one_line(answer)
    gap = " " * (ANSWER_WIDTH - len(shown))
    lines = [f"  part {part.part}   {paint(shown, 'bold')}{gap} {time_text(part, before):>8}  {verdict_text(part)}"]
    if is_picture(answer):
        lines.append(_indented(answer))
    if is_picture(part.expected) and part.status in ("wrong", "unverified"):
        lines.append(_indented(f"expected:\n{part.expected}"))
    if details := _details(part):
        is_repeat = before is not None and _details(before) == details
        lines.append(_indented("(the same message as for part 1)" if is_repeat else details))
    return lines


def verdict_text(part: Part) -> str:
    """Return the mark and the words that end a part's row."""
    expected = "the picture below" if is_picture(part.expected) else one_line(part.expected or "")
    note = one_line(part.note or "")
    if part.status == "correct":
        return paint(symbol("✔"), "green")
    if part.status == "wrong":
        return paint(f"{symbol('✘')} {note or f'expected {expected}'}", "red")
    if part.status == "unverified":
        why = f"expected {expected} (a guess from the puzzle page)" if expected else note
        return paint(f"? unverified: {why}" if why else "? unverified", "yellow")
    offered = ""
    if part.offer and part.offer != part.expected:  # the details say why the known answer does not count
        offered = f": the script printed {one_line(part.offer)}"
        if expected:
            offered += f", and {expected} is expected"
    if part.status == "unsolved" and part.offer:
        return paint(f"? no answer recognised{offered}", "yellow")
    if part.status == "unsolved":
        return paint("unsolved", "yellow" if note else "dim")
    return paint(f"{symbol('✘')} {part.status}{offered}", "red")


def time_text(part: Part, before: Part | None) -> str:
    if part.answer is None:
        return ""
    if part.ns is not None:
        return duration(part.ns)
    return "(in 1)" if before and before.ns is not None else ""  # one call gave both answers


def _details(part: Part) -> str:
    if part.status == "unsolved" and part.note and not part.offer:
        return part.note
    return part.error or (part.printed.explanation if part.printed else "")


def is_picture(answer: str | None) -> bool:
    return answer is not None and "\n" in answer


def _indented(text: str) -> str:
    return "\n".join(f"    {line}" for line in safe(text).replace("█", symbol("█")).split("\n"))
