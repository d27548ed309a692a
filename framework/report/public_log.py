"""Under GitHub Actions, whose log anyone may read: results without their secrets, and annotations."""

import builtins
import os
import re
from collections.abc import Sequence
from pathlib import Path

from ..accounts import owners
from ..console import console, listener, one_line, safe
from ..judge.strict import Shortfall
from ..model import Input, Part, Report, Result
from ..workspace import ANSWERS, shown

HIDDEN = "***"
PLACE = re.compile(r'(?m)^[ |]*  (?:File "(.+)", line (\d+)|(\S.*?):(\d+): )')


class _Muted:
    def note(self, text: str) -> None:
        console.note(_inert(text))

    def status(self, text: str) -> None:
        console.status(text)

    def output(self, data: bytes) -> None:
        """A day may print anything, its input too."""


def mute_solvers() -> None:
    listener.set(_Muted())


class Concealing(Report):
    """Stands before another report."""

    def __init__(self, report: Report) -> None:
        self._report = report

    def progress(self, result: Result) -> None:
        self._report.progress(concealed(result))

    def result(self, result: Result) -> None:
        self._report.result(concealed(result))

    def close(self, results: Sequence[Result]) -> None:
        self._report.close([concealed(result) for result in results])


def concealed(result: Result) -> Result:
    """Only what is known to be harmless stays, since an input cannot be told by its looks."""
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


def annotation(shortfall: Shortfall, workspace: Path | None) -> str:
    """The workflow command that marks it on its file, whose path starts at the top of the repository."""
    _, why, result, part = shortfall
    if result and part:
        public = _concealed_part(part, result)
        why = public.error or public.note or why
    top = Path(os.environ.get("GITHUB_WORKSPACE") or workspace or ".").resolve()
    file, line = _blamed(shortfall, workspace)
    where = {"file": shown(file, top), "line": str(line)} if file and file.is_relative_to(top) else {}
    fields = (f"{key}={_escaped(value, '%:,')}" for key, value in (where | {"title": shortfall.subject}).items())
    return f"::error {','.join(fields)}::{_escaped(why, '%')}"


def _blamed(shortfall: Shortfall, workspace: Path | None) -> tuple[Path | None, int]:
    _, _, result, part = shortfall
    if result is None:
        return workspace and workspace / ANSWERS, 1
    own = Path(result.solver.files.get(part.part if part else 1, result.solver.path))
    return (part and _place(part.error or "", result)) or (own, 1)


def _escaped(text: str, special: str) -> str:
    return "".join(f"%{ord(char):02X}" if char in special else char for char in one_line(_inert(text)))
