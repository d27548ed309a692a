"""Saved benchmarks. docs/benchmarks.md describes the format, which every later release must read."""

import platform
import re
import time
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import AocError, UsageError
from ..execute.system import cores
from ..storage.places import state_dir
from ..storage.reading import read_json
from ..storage.writing import locked, replace_json
from .sampling import Measurement, Timing

VERSION = 1


class Record(NamedTuple):
    """It holds no account name, input or answer, so that it can be committed."""

    year: int
    day: int
    solver: str
    input: str  # "input", or an example's name
    digest: str
    machine: str
    python: str
    date: str
    timings: dict[str, Timing]

    @property
    def key(self) -> tuple[int, int, str, str]:
        return self.year, self.day, self.solver, self.input


def record_of(measured: Measurement) -> Record:
    solver, given = measured.result.solver, measured.result.input
    name = given.name if given.kind == "example" else "input"
    today = time.strftime("%Y-%m-%d")
    return Record(
        *solver.puzzle, solver.name, name, measured.digest, machine(), measured.python, today, measured.timings
    )


@cache
def machine() -> str:
    model = None
    with suppress(OSError):
        model = re.search(r"^(?:model name\s*: |(?=CPU part))(.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    cpu = " ".join(model[1].replace(":", "").split()) if model else platform.processor()
    return f"{platform.system()} {platform.machine()}, {cpu}, {cores()} cores"


def path_of(name: str, workspace: Path | None) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise UsageError(f"{name!r} cannot name a baseline: use letters, digits, dots and dashes.")
    return (workspace or state_dir()) / "benchmarks" / f"{name}.json"


def load(name: str, workspace: Path | None, *, missing_ok: bool = False) -> list[Record]:
    path = path_of(name, workspace)
    if not path.exists():
        if missing_ok:
            return []
        raise UsageError(f"There is no baseline {path}. Make it with `aoc bench --save {name}`.")
    document = read_json(path)
    try:
        if document["version"] > VERSION:
            raise AocError(f"{path} was written by a newer aoc. Upgrade to read it.")
        return [_record(fields) for fields in document["records"]]
    except (AttributeError, LookupError, TypeError, ValueError):
        raise AocError(f"{path} is damaged, or is not a baseline. Restore it, or use another name.") from None


def _record(fields: dict[str, Any]) -> Record:
    timings = {step: Timing(*(int(ns[key]) for key in Timing._fields)) for step, ns in fields["timings"].items()}
    texts = {key: str(fields[key]) for key in ("solver", "input", "digest", "machine", "python", "date")}
    return Record(year=int(fields["year"]), day=int(fields["day"]), timings=timings, **texts)


def save(name: str, workspace: Path | None, new: list[Record], part: int | None = None) -> Path:
    """What was not asked for this time stays: other days, other inputs, and the part that is not `part`."""
    path = path_of(name, workspace)
    with ExitStack() as stack:
        with suppress(AocError):  # a read-only home has no locks, and the workspace can still take the file
            stack.enter_context(locked(f"baseline-{name}"))
        _write(path, _merged(load(name, workspace, missing_ok=True), new, part))
    return path


def _merged(before: list[Record], new: list[Record], part: int | None) -> list[Record]:
    left_out = {f"part{other}" for other in (1, 2) if part and other != part}
    records = {(*old.key, old.digest): old for old in before}
    for record in new:
        old = records.pop((*record.key, record.digest), None)
        timings = old.timings if old and (old.machine, old.python) == (record.machine, record.python) else {}
        kept = {step: timing for step, timing in timings.items() if step in left_out}
        records[*record.key, record.digest] = record._replace(timings=dict(sorted((kept | record.timings).items())))
    return list(records.values())


def _write(path: Path, records: list[Record]) -> None:
    rows = [
        record._asdict() | {"timings": {step: timing._asdict() for step, timing in record.timings.items()}}
        for record in sorted(records, key=lambda record: record.key)  # stable, so the newest is last
    ]
    replace_json(path, {"version": VERSION, "records": rows}, mode=0o644)
