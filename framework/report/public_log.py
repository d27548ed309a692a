"""Keep answers and inputs out of a log that anyone may read, as that of GitHub Actions is.

This is no plugin, since a plugin may be broken or absent, and the secrets must stay hidden even then.
"""

import builtins
import re
from collections.abc import Iterable, Sequence
from pathlib import Path

from ..accounts import owners
from ..console import console, listener, safe
from ..model import FAILED, Failure, Input, Part, Report, Result, Shortfall
from ..workspace import ANSWERS, shown

HIDDEN = "***"
PLACE = re.compile(r'(?m)^[ |]*  (?:File "(.+)", line (\d+)|(\S.*?):(\d+): )')


class _MutedListener:
    def note(self, text: str) -> None:
        console.note(_sanitized(text))

    def status(self, text: str) -> None:
        console.status(text)

    def output(self, data: bytes) -> None:
        """Drop the output, since a day may print anything, even its input."""


def mute_solvers() -> None:
    """From now on, drop what solvers print, and keep the account's name out of notes."""
    listener.set(_MutedListener())


class Concealing(Report):
    """Passes results on to another report, without their secrets."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def progress(self, result: Result) -> None:
        self._report.progress(concealed(result))

    def result(self, result: Result) -> None:
        self._report.result(concealed(result))

    def close(self, results: Sequence[Result]) -> None:
        self._report.close([concealed(result) for result in results])


def concealed(result: Result) -> Result:
    """Return only the fields of a result that are known to be harmless, since any other text may quote the input."""
    given = result.input
    name = "account" if given.kind == "account" else _sanitized(given.name)
    note = given.note and "it is not the account's input"
    return result._replace(
        title=result.title and _sanitized(result.title),
        solver=result.solver._replace(name=_sanitized(result.solver.name)),
        input=Input(given.kind, name, "", personal=given.personal or bool(given.recorded), note=note),
        parts=tuple(_concealed_part(part, result) for part in result.parts),
    )


def failures(results: Iterable[Result]) -> list[Shortfall]:
    return [
        Shortfall(result.puzzle, part.status, result, part)
        for result in results
        for part in result.parts
        if part.status in FAILED
    ]


def public_failure(shortfall: Shortfall, workspace: Path | None) -> Failure:
    """Return what anyone may know of a failure: its type and its place, and no answer or input."""
    puzzle, why, result, part = shortfall
    if result is None:
        return Failure(shortfall.subject, _sanitized(why), workspace / ANSWERS if workspace else None, 1, puzzle)
    number = part.part if part else 1
    file, line = Path(result.solver.files.get(number, result.solver.path)), 1
    if part:
        public = _concealed_part(part, result)
        why = public.error or public.note or why
        file, line = _place(part.error or "", result) or (file, line)
    return Failure(shortfall.subject, _sanitized(why), file, line, puzzle)


def _concealed_part(part: Part, result: Result) -> Part:
    return Part(
        part.part,
        part.status,
        ns=part.ns,
        offer=None if part.offer is None else HIDDEN,
        answer=None if part.answer is None else HIDDEN,
        expected=None if part.expected is None else HIDDEN,
        note="not the right answer" if part.status == "wrong" else None,
        error=part.error and _sanitized(_public_error(part, result)),
    )


def _public_error(part: Part, result: Result) -> str:
    """Return the kind of a part's error and its place, without any message that the day could have written."""
    error = part.error or ""
    if not result.python:  # no code of the day's has had a say in it
        return error
    place = _place(error, result)
    where = f" at {shown(place[0], Path(result.solver.root))}:{place[1]}" if place else ""
    if part.status == "timeout":
        return error.partition("\n")[0] + where
    if missing := re.search(r"(?m)^ModuleNotFoundError: No module named '[\w.]+'$", error):
        return missing[0]
    raised = [name for name in re.findall(r"(?m)^(\w+Error|StopIteration)\b", error) if hasattr(builtins, name)]
    opening = re.match(r"The script's output [a-z ]+answer|the day's process was killed by SIG[A-Z]+", error)
    if opening:
        what = opening[0]
    elif raised:
        what = raised[-1]
    else:
        what = "It failed"
    return f"{what}{where}. The message may hold the input, so run the day on your own computer to read it."


def _place(error: str, result: Result) -> tuple[Path, int] | None:
    """Return the innermost file and line of the workspace's code that the error names."""
    root = Path(result.solver.root)
    named = [(root / (found[1] or found[3]), int(found[2] or found[4])) for found in PLACE.finditer(error)]
    code = {Path(path) for path in (*result.solver.paths, *result.sources)}
    return next((place for place in reversed(named) if place[0] in code), None)


def _sanitized(text: str) -> str:
    """Remove account names, and break up workflow commands: `::` at the start of a line, and `##[` anywhere."""
    for account in owners().values():
        text = text.replace(account, "the account")
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", safe(text)).replace("##[", "## [")
