"""Show what your input has that the examples lack. Use it when the examples pass but your answer is wrong.

aoc why                      look at the next unsolved part of the day that you edited last
aoc why 2022 20 --part 1     look at part 1 of 2022 day 20

The report lists the lines of your code that only the real input reaches. It also lists what only
that input has, such as negative numbers, and the answers that the site has refused.
No answer is sent.
"""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from ...commands import arguments
from ...console import count, is_terminal, log_is_public, one_line, paint, say, status, width
from ...errors import AocError, UsageError
from ...judge.verdicts import bounds_of
from ...model import Input, Part, Refusal, Request, Result, Task, up_to_part
from ...session import Session
from ...workspace import shown
from .differences import differences

MOST_CODE_LINES, MOST_DIFFERENCE_LINES = 10, 9  # so that the report and the prompt after it fit in 24 lines
TRACING_TIME = 5.0  # seconds for each run, unless --timeout is given
PIPE_WIDTH = 120


def configure(parser: ArgumentParser) -> None:
    arguments.add_puzzle(parser)
    arguments.add_solver(parser, timeout=f"{TRACING_TIME:g} by default")
    arguments.add_user(parser)


def run(args: Namespace) -> int:
    show_why(args.session, arguments.one_day_request(args))
    return 0


def show_why(session: Session, request: Request) -> None:
    """Run the examples and the real input with their lines traced, and show what sets the real input apart."""
    if log_is_public():
        raise UsageError("aoc why shows your input and answers, and this log is public. Run it on your own computer.")
    solver = session.select(request)[0]
    puzzle = solver.puzzle
    real = session.input(*puzzle)
    part = request.part or solver.part_in(request.file) or puzzle.first_open(real.expected) or puzzle.parts[-1]
    examples = up_to_part(part, session.example_tasks(solver, request._replace(part=None)))
    if examples and examples[0].fault:
        raise AocError(examples[0].fault)

    lines = [f"{puzzle}, part {part}: what the real input has that the examples lack"]
    if examples:
        status("Running the examples and the real input")
        timeout = TRACING_TIME if request.timeout is None else request.timeout
        tasks = [*examples, Task(solver, real, (part,), open_part=part)]
        *rehearsals, result = session.rehearse(tasks, request._replace(profile="lines", timeout=timeout))
        lines += _example_lines(rehearsals, part)
        lines += _shortened(_code_lines(rehearsals, result), MOST_CODE_LINES)
        lines += _shortened(_difference_lines(examples, real), MOST_DIFFERENCE_LINES)
    else:
        path = shown(session.examples(solver).path or "the day's examples file", session.workspace)
        lines += [
            "There is no example to compare the real input with.",
            f"  Add one to {path}, or press e in `aoc play`.",
        ]
    _show([*lines, *_refused_lines([each for each in real.refused if each.part == part])])


def _example_lines(rehearsals: Sequence[Result], part: int) -> list[str]:
    """Return a warning if an example fails, or if no example checks this part."""
    checks = [(each.input, outcome) for each in rehearsals for outcome in each.parts if outcome.expected is not None]
    for example, outcome in checks:
        if outcome.status != "correct":
            what = _outcome_text(outcome)
            return [f"First of all, {example.name} {what} in part {outcome.part}: {outcome.expected} is expected."]
    if not any(outcome.part == part for _, outcome in checks):
        return [f"No example has an answer for part {part}, so nothing has checked its code."]
    return []


def _outcome_text(outcome: Part) -> str:
    if outcome.candidate is not None:
        return f"gives {outcome.candidate}"
    return {"timeout": "does not finish within --timeout", "error": "fails"}.get(outcome.status, "gives no answer")


def _code_lines(rehearsals: Sequence[Result], result: Result) -> list[str]:
    """Return the lines, and the branches within a line, that only the real input reaches."""
    outcome = result.parts[0]
    if not result.reached:
        return [f"No line of your Python code was seen to run. The real input {_outcome_text(outcome)}."]
    unrehearsed = result.reached.keys() - {place for each in rehearsals for place in each.reached}
    only_real: dict[str, str] = {}  # the source of each line, or else of its first such branch
    for path, line, column in sorted(unrehearsed):
        only_real.setdefault(f"{Path(path).name}:{line}", result.reached[path, line, column])
    ending = "" if outcome.candidate is not None else f" (it {_outcome_text(outcome)})"
    if not only_real:
        return [f"The examples reach every line that the real input reached{ending}."]
    rows = [f"  {name:<{max(map(len, only_real))}}  {source}" for name, source in only_real.items()]
    return [f"Only the real input reached {count(len(rows), 'line')}{ending}:", *rows]


def _difference_lines(examples: Sequence[Task], real: Input) -> list[str]:
    found = differences([example.input.text for example in examples], real.text)
    if not found:
        return ["No difference in format was found between the real input and the examples."]
    return ["Unlike the examples, the real input has:", *(f"  {each}" for each in found)]


def _refused_lines(refused: Sequence[Refusal]) -> list[str]:
    """Return the bounds that the site's hints have set, and the refused answers, the latest first."""
    if not refused:
        return []
    bounds = bounds_of(refused)
    heading = f"Refused by the site (the answer is {bounds}):" if bounds else "Refused by the site:"
    return [heading, "  " + ", ".join(f"{each.answer} ({each.hint or 'wrong'})" for each in reversed(refused))]


def _shortened(lines: list[str], room: int) -> list[str]:
    if len(lines) <= room:
        return lines
    return [*lines[: room - 1], f"  and {len(lines) - room + 1} more"]


def _show(lines: list[str]) -> None:
    """Print the lines, each cut to the width of the screen. Those that are not indented are headings."""
    room = width(sys.stdout) - 1 if is_terminal(sys.stdout) else PIPE_WIDTH
    for line in map(one_line, lines):
        if len(line) > room:
            line = line[: room - 3] + "..."
        say(line if line.startswith(" ") else paint(line, "bold"))
