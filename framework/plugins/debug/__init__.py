"""Look inside a day: variables in tracebacks, the progress line, `aoc run --pdb` and `aoc why`."""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ...execute.runner import TaskRun
from ...hookspecs import hookimpl
from ...model import Command


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("why", "find out why the examples pass and the answer is wrong", f"{__name__}.why")]


@hookimpl
def aoc_own_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("--pdb", action="store_true", help="open the debugger where a day fails")


@hookimpl
def aoc_request_fields(args: Namespace) -> dict[str, object]:
    return {"pdb": args.pdb}


@hookimpl
def aoc_follow(runs: Sequence[TaskRun]) -> None:
    from .follower import DebugFollower

    for run in runs:
        run.followers.append(DebugFollower(run))
