"""Save benchmarks as a baseline, and compare new measurements with a saved baseline.

docs/reference/files.md describes the format, which every later release must read.
"""

import platform
import re
import time
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal, NamedTuple

from ...errors import AocError, UsageError
from ...execute.pool import cores
from ...files import locked_if_possible, read_json, replace_json, state_dir
from ...model import Day, Input
from ..record.answers_file import input_digest
from .sampling import Measurement, Timing

VERSION = 2  # version 1 lacks the fields that have defaults, and has another digest
FLOOR_NS = 50_000  # a first call in a new process faults pages in, which costs up to about this much
MIN_RATIO = 1.10  # a smaller change is noise


class Record(NamedTuple):
    """One solver's times on one input. A record holds no account name, input or answer, so it can be committed."""

    year: int
    day: int
    solver: str
    input: str  # "input", or an example's name
    digest: str
    machine: str
    python: str
    date: str
    timings: dict[str, Timing]
    origin: str = ""  # whose solver it is
    together: bool | None = None  # the time of part 1 is that of both parts
    named_file: bool = False  # the input came by --input, and is not known to be the player's own

    @property
    def key(self) -> tuple[int, int, str, str]:
        return self.year, self.day, self.solver, self.input

    def measures(self, new: "Record") -> bool:
        """Return whether both records are of the same solver, on the same example or on any real input."""
        return self.key == new.key and self.origin in ("", new.origin)


class Change(NamedTuple):
    before: int
    ratio: float
    verdict: Literal["slower", "faster", "noise"]

    @property
    def description(self) -> str:
        if self.verdict == "faster":
            return f"{1 / self.ratio:.2f}x faster"
        if self.verdict == "slower":
            return f"{self.ratio:.2f}x slower"
        return f"{round(100 * (self.ratio - 1)):+}%, noise"


class Comparison(NamedTuple):
    changes: dict[str, Change]
    caveat: str | None  # why a change here says nothing about the code

    @property
    def regressed(self) -> bool:
        return not self.caveat and any(each.verdict == "slower" for each in self.changes.values())


def record_of(measured: Measurement, before: Iterable[Record] = ()) -> Record:
    """Return the record of a measurement. An input keeps its version 1 digest if the baseline `before` uses that."""
    solver, given = measured.result.solver, measured.result.input
    name = given.name if given.kind == "example" else "input"
    digest = _version_1_digest(given)
    if not any((old.year, old.day, old.digest) == (*solver.puzzle, digest) for old in before):
        digest = input_digest(solver.puzzle, given.text)
    return Record(
        *solver.puzzle,
        solver=solver.name,
        input=name,
        digest=digest,
        machine=machine(),
        python=measured.result.python,
        date=time.strftime("%Y-%m-%d"),
        timings=measured.timings,
        origin=solver.origin,
        together=measured.together,
        named_file=given.kind == "file" and not (given.personal or given.recorded),
    )


def _version_1_digest(given: Input) -> str:
    return sha256(given.text.encode()).hexdigest()[:8]


@cache
def machine() -> str:
    """Return a description of this computer: its system, its processor and the number of cores."""
    model = None
    with suppress(OSError):
        model = re.search(r"^(?:model name\s*: |(?=CPU part))(.*)", Path("/proc/cpuinfo").read_text(), re.MULTILINE)
    cpu = " ".join(model[1].replace(":", "").split()) if model else platform.processor()
    return f"{platform.system()} {platform.machine()}, {cpu}, {cores()} cores"


def load(name: str, workspace: Path | None, *, missing_ok: bool = False) -> list[Record]:
    path = _path_of(name, workspace)
    if not path.exists():
        if missing_ok:
            return []
        raise UsageError(f"There is no baseline {path}. Make it with `aoc bench --all --save {name}`.")
    document = read_json(path)
    try:
        if document["version"] > VERSION:
            raise AocError(f"{path} was written by a newer aoc. Upgrade aoc to read it.")
        return [_parse_record(fields) for fields in document["records"]]
    except (AttributeError, LookupError, TypeError, ValueError):
        raise AocError(f"{path} is damaged, or is no baseline. Restore it from git, or use another name.") from None


def _path_of(name: str, workspace: Path | None) -> Path:
    if not re.fullmatch(r"\w[\w.-]{0,99}", name):
        raise UsageError(f"{name!r} cannot name a baseline: use letters, digits, dots and dashes.")
    return (workspace or state_dir()) / "benchmarks" / f"{name}.json"


def _parse_record(fields: dict[str, Any]) -> Record:
    timings = {step: Timing(*(int(ns[key]) for key in Timing._fields)) for step, ns in fields["timings"].items()}
    texts = {key: str(fields[key]) for key in ("solver", "input", "digest", "machine", "python", "date")}
    return Record(
        year=int(fields["year"]),
        day=int(fields["day"]),
        timings=timings,
        origin=str(fields.get("origin", "")),
        together=bool(fields["together"]) if "together" in fields else None,
        named_file=bool(fields.get("named_file")),
        **texts,
    )


def save(
    name: str, workspace: Path | None, new: list[Record], part: int | None, examples: Sequence[tuple[Day, list[Input]]]
) -> Path:
    """Merge new records into a baseline, and return its path.

    What was not measured stays: other days, other inputs, and the part that is not `part`. But a solver in
    `examples` loses the record of any example that it no longer has.
    """
    path = _path_of(name, workspace)
    with locked_if_possible(f"baseline-{name}"):
        records = load(name, workspace, missing_ok=True)
        for solver, current in examples:
            records = [record for record in records if not _is_of_former_example(record, solver, current)]
        _write(path, _merged(records, new, part))
    return path


def _is_of_former_example(record: Record, solver: Day, current: list[Input]) -> bool:
    """Return whether the record is of an example of this solver that has been deleted, edited or renumbered."""
    is_solvers = (record.year, record.day, record.solver) == (*solver.puzzle, solver.name)
    if not is_solvers or record.origin not in ("", solver.origin) or record.input == "input":
        return False
    for example in current:
        if example.name == record.input:
            return record.digest not in (input_digest(solver.puzzle, example.text), _version_1_digest(example))
    return True


def _merged(before: list[Record], new: list[Record], part: int | None) -> list[Record]:
    skipped_steps = {f"part{other}" for other in (1, 2) if part and other != part}
    records = before
    for record in new:
        replaced = [old for old in records if old.measures(record) and old.digest == record.digest]
        kept: dict[str, Timing] = {}
        for old in replaced:
            if (old.machine, old.python) == (record.machine, record.python) and not old.together:
                kept |= {step: timing for step, timing in old.timings.items() if step in skipped_steps}
        records = [old for old in records if old not in replaced]
        records.append(record._replace(timings=dict(sorted((kept | record.timings).items()))))
    return records


def _write(path: Path, records: list[Record]) -> None:
    defaults = Record._field_defaults.items()
    rows = []
    for record in sorted(records, key=lambda record: record.key):  # the sort is stable, so the newest is last
        row = {key: value for key, value in record._asdict().items() if (key, value) not in defaults}
        row["timings"] = {step: timing._asdict() for step, timing in record.timings.items()}
        rows.append(row)
    replace_json(path, {"version": VERSION, "records": rows}, mode=0o644)


def compare(new: Record, baseline: list[Record]) -> Comparison:
    same = [old for old in baseline if old.measures(new)]
    if not same:
        return Comparison({}, "not in the baseline")
    old = next((old for old in same if old.digest == new.digest), same[-1])
    caveats = ["the input differs from the baseline's"] if old.digest != new.digest else []
    if (old.machine, old.python) != (new.machine, new.python):
        caveats.append(f"the machine or the Python differs: the baseline is from {old.machine}, {old.python}")
    changes = {step: change(old.timings[step], now) for step, now in new.timings.items() if step in old.timings}
    return Comparison(changes, "; ".join(caveats) or None)


def change(old: Timing, new: Timing) -> Change:
    """Return how a time has changed, and whether that is more than noise."""
    ratio = new.median / max(old.median, 1)
    if _is_slower(new, old):
        return Change(old.median, ratio, "slower")
    if _is_slower(old, new):
        return Change(old.median, ratio, "faster")
    return Change(old.median, ratio, "noise")


def _is_slower(slow: Timing, fast: Timing) -> bool:
    """Return whether the quartiles do not overlap, and both the median and the minimum are clearly higher."""
    # A busy machine moves the median, but seldom the minimum.
    pairs = ((slow.median, fast.median), (slow.min, fast.min))
    return slow.low > fast.high and all(a > b * MIN_RATIO and a - b > FLOOR_NS for a, b in pairs)
