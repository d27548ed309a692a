"""Known answers without a login: answers.toml, `aoc record`, `aoc run --strict`, and advice on unverified answers."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ...hookspecs import hookimpl
from ...model import Command, Request, Result, Shortfall, Task
from ...session import Session
from ...workspace import ANSWERS

REQUIRES = ("aocd", "layout")


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command("record", "save your answers, so that runs are checked without logging in", f"{__name__}.command")]


@hookimpl
def aoc_session_methods() -> dict[str, str]:
    return {"recorded_parts": f"{__name__}.answers_file:recorded_parts"}


@hookimpl
def aoc_own_run_options(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--strict", action="store_true", help="also fail if an answer is unverified, or a known one is missing"
    )


@hookimpl
def aoc_modify_tasks(session: Session, request: Request, tasks: list[Task]) -> None:
    if session.workspace and not request.example and os.path.lexists(session.workspace / ANSWERS):
        from .answers_file import load, with_record

        recorded = load(session.workspace)
        for index, task in enumerate(tasks):
            if task.input.kind != "example":
                tasks[index] = task._replace(input=with_record(task.input, task.solver.puzzle, recorded))


@hookimpl
def aoc_after_run(args: Namespace, request: Request, results: Sequence[Result]) -> list[Shortfall]:
    if any(part.status in ("unverified", "wrong") for result in results for part in result.parts):
        from .advice import explain

        explain(results, args.user, is_brief=getattr(args, "watch", False))
    if not args.strict:
        return []
    from .strict import check_strictly

    return check_strictly(args.session, request, results)
