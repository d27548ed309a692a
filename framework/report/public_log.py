"""Keep answers and inputs out of a log that anyone may read, as that of GitHub Actions is.

This is no plugin, since a plugin may be broken or absent, and the secrets must stay hidden even then.
"""

import builtins
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..accounts import owners
from ..console import console, listener, safe
from ..judge.strict import Shortfall
from ..model import Failure, Input, Part, Report, Result
from ..workspace import ANSWERS, shown

HIDDEN = "***"
PLACE = re.compile(r'(?m)^[ |]*  (?:File "(.+)", line (\d+)|(\S.*?):(\d+): )')


def log_is_public() -> bool:
    return os.environ.get("GITHUB_ACTIONS") == "true" and not os.environ.get("AOC_SHOW_ANSWERS")


class _Muted:
    def note(self, text: str) -> None:
        console.note(_inert(text))

    def status(self, text: str) -> None:
        console.status(text)

    def output(self, data: bytes) -> None:
        """A day may print anything, its input too."""


def mute_solvers() -> None:
    """From now on, drop what solvers print, and keep the account's name out of notes."""
    listener.set(_Muted())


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
    """Return only what is known to be harmless of a result, since an input cannot be told by its looks."""
    given = result.input
    name = "account" if given.kind == "account" else _inert(given.name)
    foreign = given.note and "it is not the account's input"
    return result._replace(
        title=result.title and _inert(result.title),
        solver=result.solver._replace(name=_inert(result.solver.name)),
        input=Input(given.kind, name, "", personal=given.personal or bool(given.recorded), note=foreign),
        parts=tuple(_concealed_part(part, result) for part in result.parts),
    )


def _concealed_part(part: Part, result: Result) -> Part:
    return Part(
        part.part,
        part.status,
        ns=part.ns,
        offer=None if part.offer is None else HIDDEN,
        answer=None if part.answer is None else HIDDEN,
        expected=None if part.expected is None else HIDDEN,
        note="not the right answer" if part.status == "wrong" else None,
        error=part.error and _inert(_cause(part, result)),
    )


def _cause(part: Part, result: Result) -> str:
    error = part.error or ""
    if part.status == "timeout" or not result.python:  # no code of the day's has had a say in these
        return error
    if missing := re.search(r"(?m)^ModuleNotFoundError: No module named '[\w.]+'$", error):
        return missing[0]
    raised = [name for name in re.findall(r"(?m)^(\w+Error|StopIteration)\b", error) if hasattr(builtins, name)]
    opening = re.match(r"The script's output [a-z ]+answer|the day's process was killed by SIG[A-Z]+", error)
    what = opening[0] if opening else raised[-1] if raised else "It failed"
    if place := _place(error, result):
        what += f" at {shown(place[0], Path(result.solver.root))}:{place[1]}"
    return f"{what}. The message may hold the input, so run the day on your own computer to read it."


def _place(error: str, result: Result) -> tuple[Path, int] | None:
    """The innermost line of the workspace's code that the error names."""
    root = Path(result.solver.root)
    named = [(root / (found[1] or found[3]), int(found[2] or found[4])) for found in PLACE.finditer(error)]
    code = {Path(path) for path in (*result.solver.paths, *result.sources)}
    return next((place for place in reversed(named) if place[0] in code), None)


def _inert(text: str) -> str:
    """With no account's name, and no command: the runner obeys `::` at the start of a line, and `##[` anywhere."""
    for account in owners().values():
        text = text.replace(account, "the account")
    return re.sub(r"(?m)^(\s*):(?=:)", r"\1: ", safe(text)).replace("##[", "## [")


def public_failure(shortfall: Shortfall, workspace: Path | None) -> Failure:
    """Return what anyone may know of a failure: its type and its place, and no answer or input."""
    _, why, result, part = shortfall
    if result is None:
        return Failure(shortfall.subject, _inert(why), workspace / ANSWERS if workspace else None, 1)
    file, line = Path(result.solver.files.get(part.part if part else 1, result.solver.path)), 1
    if part:
        public = _concealed_part(part, result)
        why = public.error or public.note or why
        file, line = _place(part.error or "", result) or (file, line)
    return Failure(shortfall.subject, _inert(why), file, line)
