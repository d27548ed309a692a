"""Where a day's time and memory go: `aoc run --profile`, `--memory` and `--profile-output`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Generator, Sequence

from ...execute.runner import TaskRun
from ...hookspecs import hookimpl
from ...model import Report, Request, Result

REQUIRES = ("debug",)


@hookimpl
def aoc_own_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("--profile", action="store_true", help="show the lines that take the most time")
    parser.add_argument("--memory", action="store_true", help="run again, slowly, to show where the memory goes")
    parser.add_argument("--profile-output", metavar="FILE", help="run again under cProfile, and save its statistics")


@hookimpl
def aoc_request_fields(args: Namespace) -> dict[str, object]:
    if args.profile_output:
        from .report import require_replaceable

        require_replaceable(args.profile_output)
    return {"profile": "samples"} if args.profile or args.profile_output else {}


@hookimpl(wrapper=True)
def aoc_report(args: Namespace, many: bool) -> Generator[None, Report, Report]:
    report = yield
    if not (args.profile or args.profile_output):
        return report
    from .report import WithProfile

    return WithProfile(report, many)


@hookimpl
def aoc_follow(runs: Sequence[TaskRun]) -> None:
    for run in runs:
        if run.options.request.profile in ("samples", "calls", "memory"):
            from .sampling import ProfileFollower

            run.followers.append(ProfileFollower(run))


@hookimpl
def aoc_after_run(args: Namespace, request: Request, results: Sequence[Result]) -> None:
    if args.memory or args.profile_output:
        from .report import run_slow_profilers

        run_slow_profilers(args, request, results)
