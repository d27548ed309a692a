"""`aoc run --profile`, `--memory` and `--profile-output`: where a day's own time and memory go."""

import marshal
import os
from argparse import Namespace
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from typing import Any, TypeVar

from ...console import count, duration, note, one_line, status
from ...errors import AocError, UsageError
from ...files import writing
from ...model import Report, ReportWrapper, Request, Result, Task
from ...session import Session
from .sampling import Profile

T = TypeVar("T")
TOP_LINES, TOP_FUNCTIONS = 10, 5
TOP_LINES_OF_MANY = 3
LEAST_SHARE = 0.005  # of a day's time, for a line or a function to be listed
LEAST_DAY_SHARE = 0.05  # of the time of many days, for a day to be listed
FEWEST_SAMPLES = 10
SOURCE_WIDTH = 80


class WithProfile(ReportWrapper):
    """Ends another report with the samples of its run. That happens after Ctrl-C too."""

    def __init__(self, report: Report, is_for_many_days: bool) -> None:
        super().__init__(report)
        self._is_for_many_days = is_for_many_days

    def close(self, results: Sequence[Result]) -> None:
        self._report.close(results)
        sampled = [(result, result.profile) for result in results if result.profile]
        if not self._is_for_many_days:
            for result, profile in sampled:
                note("\n".join(_profile_lines(result, profile, TOP_LINES, TOP_FUNCTIONS)))
        elif sampled:
            sampled.sort(key=lambda pair: -pair[1].seconds)
            least = LEAST_DAY_SHARE * sum(profile.seconds for _, profile in sampled)
            slowest = [pair for pair in sampled if pair[1].seconds > least] or sampled[:1]
            for result, profile in slowest:
                note("\n".join(_profile_lines(result, profile, TOP_LINES_OF_MANY, 0)))
            note(f"\n`aoc run {slowest[0][0].puzzle.args} --profile` shows a single day's profile in more detail.")


def _profile_lines(result: Result, profile: Profile, top_lines: int, top_functions: int) -> list[str]:
    """Return the hottest lines, and then the functions.

    Profile of 2024 day 15 (script, input.txt): 2.10 s in 480 samples
       71%  day15.py:31  if box in boxes:
    """
    heading = f"\nProfile of {_subject(result)}:"
    if profile.samples < FEWEST_SAMPLES and profile.seconds < 0.1:
        return [f"{heading} too little of its Python code ran to be sampled. `--profile-output` counts every call."]
    lines = [f"{heading} {duration(profile.seconds * 1e9)} in {count(profile.samples, 'sample')}"]
    hottest = _top_shares(profile.lines, top_lines, profile.seconds)
    places = {(path, line): f"{os.path.basename(path)}:{line}" for path, line in hottest}
    width = max(map(len, places.values()), default=0)
    for place, share in hottest.items():
        lines.append(f"  {share:4.0%}  {places[place]:<{width}}  {one_line(profile.source[place])[:SOURCE_WIDTH]}")
    if top_functions:
        lines += _function_lines(profile, top_functions, knows_callers="pypy" not in result.python)
    return lines


def _function_lines(profile: Profile, most: int, knows_callers: bool) -> list[str]:
    lines = ["   own  with calls  function" if knows_callers else "   own  function"]
    for (path, name), share in _top_shares(profile.own_time, most, profile.seconds).items():
        shares = f"{share:4.0%}"
        if knows_callers:
            shares += f"  {profile.time_with_calls[path, name] / profile.seconds:10.0%}"
        lines.append(f"  {shares}  {name} ({os.path.basename(path)})")
    return lines


def _top_shares(seconds: Mapping[T, float], most: int, total: float) -> dict[T, float]:
    shares = {key: seconds[key] / total for key in sorted(seconds, key=lambda key: -seconds[key])[:most]}
    return {key: share for key, share in shares.items() if share >= LEAST_SHARE}


def _subject(result: Result) -> str:
    python = f", {result.python}" if result.chose_python else ""
    return f"{result.puzzle} ({result.solver.name}, {result.input.name}{python})"


def run_slow_profilers(args: Namespace, request: Request, results: Sequence[Result]) -> None:
    """Run each day again for --memory and for --profile-output, so that the times in the report stay true."""
    session: Session = args.session
    ran = [result for result in results if result.python]

    def run_again(result: Result, profiler: str) -> Result:
        status(f"profiling the {profiler} of {result.puzzle}")
        task = Task(result.solver, result.input, tuple(part.part for part in result.parts))
        return session.rehearse([task], request._replace(profile=profiler))[0]

    if args.memory:
        for result in ran:
            show_memory(run_again(result, "memory"))
    if args.profile_output:
        write_pstats([run_again(result, "calls") for result in ran], args.profile_output)


def show_memory(result: Result) -> None:
    """Show the peak of a run under tracemalloc, and the lines that held most of it."""
    if not (result.profile and result.profile.reports):
        note(f"\nMemory of {_subject(result)}: {_why_no_report(result)}")
        return
    report = max(result.profile.reports, key=lambda report: report["peak"])
    lines = [f"\nMemory of {_subject(result)}: a peak of {_size(report['peak'])}. These lines held the most:"]
    for place, size in report["lines"][:TOP_FUNCTIONS]:
        lines.append(f"  {_size(size):>9}  {place[:100]}")
    note("\n".join(lines))


def _why_no_report(result: Result) -> str:
    if result.python.startswith("pypy"):
        return "PyPy has no tracemalloc to measure it with. Choose a CPython with --python."
    return next((part.error_line for part in result.parts if part.error), "it ran no Python code of yours.")


def _size(size: int) -> str:
    return f"{size / 2**20:.1f} MiB" if size >= 2**20 else f"{size / 2**10:.1f} KiB"


def require_replaceable(output: str) -> None:
    """Raise UsageError if the file holds anything but an earlier profile. It may be a solver, named by a slip."""
    path = Path(output)
    if not path.is_file() or path.stat().st_size == 0:
        return
    with suppress(OSError, EOFError, ValueError, TypeError):
        data = path.read_bytes()
        if data[0] & 0x7F == ord("{") and isinstance(marshal.loads(data), dict):  # marshal may set the top bit
            return
    raise UsageError(f"--profile-output would overwrite {output}, which is not a profile. Name another file.")


def write_pstats(results: Sequence[Result], output: str) -> None:
    """Write the sum of some runs under cProfile."""
    import pstats

    everything = pstats.Stats()
    for result in results:
        if any(part.status == "timeout" for part in result.parts):
            note(f"A part of {result.puzzle} timed out under cProfile, so {output} lacks it. Give a longer --timeout.")
        reports = result.profile.reports if result.profile else []
        for report in reports:
            table: Any = SimpleNamespace(stats=report["stats"], create_stats=lambda: None)  # as `add` wants it
            everything.add(table)
    stats = everything.stats  # type: ignore[attr-defined]
    if not stats:
        raise AocError(f"{output} was not written, since no day ran to its end under cProfile.")
    with writing(Path(output)):
        Path(output).write_bytes(marshal.dumps(stats))
    note(f"Wrote {output}. Open it with `python -m pstats`, snakeviz or tuna.")
