"""Wraps the calling code for Pyodide, which has one process: a fresh start means undoing the last call's imports."""

from __future__ import annotations

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module, invalidate_caches
from typing import TYPE_CHECKING, Any, Callable

from .answers import clean
from .faults import describe
from .imports import prepare
from .kinds.day import functions_of, run, share_params
from .steps import Steps

if TYPE_CHECKING:
    from .protocol import Event, Job

MISSING = "The browser's Python does not have that. It has the files under days/, and the packages that Pyodide ships."
LACKS = {
    "multiprocessing": ("_multiprocessing", "_posixsubprocess", "emscripten does not support processes"),
    "threads": ("can't start new thread",),
    "a keyboard for input()": ("EOFError", "I/O error"),
}
_picture: Callable[[int], tuple[str, str]] | None = None


def _job(request: dict[str, Any], parts: list[int]) -> Job:
    return {
        "year": request["year"],
        "day": request["day"],
        "module": request["module"],
        "path": "",
        "root": request["root"],
        "first": [request["root"]],
        "text": clean(request["text"]),
        "input_name": "your input",
        "params": request["params"],
        "parts": parts,
        "missing": MISSING,
        "pdb": False,
        "profile": "",
    }


@contextmanager
def _undone() -> Iterator[None]:
    lists: list[list[Any]] = [sys.meta_path, sys.path_hooks, sys.path]
    copies = [list(each) for each in lists]
    folder, depth = os.getcwd(), sys.getrecursionlimit()
    invalidate_caches()
    try:
        yield
    finally:
        for each, copy in zip(lists, copies):
            each[:] = copy
        os.chdir(folder)
        sys.setrecursionlimit(depth)


def solve(request_json: str, post: Callable[[str], None]) -> None:
    """Post each event of the day's parts, as JSON."""
    request = json.loads(request_json)
    remaining = list(request["parts"])

    def emit(event: Event) -> None:
        if event[0] == "answer":
            _, part, answer, ns = event
            remaining.remove(part)
            event = ("answer", part, answer and import_module("letters").read(answer), ns)
        elif event[0] == "fault":
            remaining[:] = [part for part in remaining if part not in event[1]]
            event = ("fault", event[1], _explained(event[2]))
        post(json.dumps(event))

    while remaining:
        with _undone():
            prepare(job := _job(request, list(remaining)), emit)
            Steps(job, emit).take(run)


def _explained(message: str) -> str:
    for feature, signs in LACKS.items():
        if any(sign in message.removesuffix(MISSING).rstrip().rpartition("\n")[2] for sign in signs):
            return f"This day needs {feature}, which the browser's Python lacks. Run it with `aoc run`.\n{message}"
    return message


def open_picture(request_json: str) -> str:
    """Parse afresh for the day's picture module, and say how many frames it has."""
    global _picture
    request = json.loads(request_json)
    job = _job(request, [])
    try:
        with _undone():
            prepare(job, lambda event: None)
            functions = functions_of(import_module(job["module"]))
            params = share_params(job["params"], functions)
            data = functions["parse"](job["text"], **params["parse"]) if "parse" in functions else job["text"]
            module = import_module(request["picture"])
            _picture = lambda frame: module.draw(data, frame)  # noqa: E731
            return json.dumps(["frames", int(module.frames(data)) if hasattr(module, "frames") else 1])
    except Exception as error:
        return json.dumps(["no picture", describe(error, job)])


def draw(request_json: str, frame: int) -> str:
    try:
        assert _picture
        caption, svg = _picture(frame)
        return json.dumps(["frame", frame, str(caption), str(svg)])
    except Exception as error:
        return json.dumps(["no picture", describe(error, _job(json.loads(request_json), []))])
