"""Wraps the calling code for Pyodide. The page gives each part, and each picture, an interpreter of its own."""

from __future__ import annotations

import builtins
import functools
import json
import os
import random
import sys
from collections import OrderedDict
from importlib import import_module, invalidate_caches
from types import GeneratorType, ModuleType
from typing import Any, Callable

from . import day
from .answers import DayError, clean
from .faults import describe
from .files import flush
from .imports import prepare
from .messages import Answered, Failed, Job, Location, Message, OwnInput, Parsed, RunDay, TookPart
from .reporter import Reporter

MISSING = "The browser's Python does not have that. It has the days, their helpers and the packages that Pyodide ships."
NARROW = (
    "This day uses NumPy, whose default integer has 32 bits in a browser and 64 elsewhere. Numbers above "
    "2,147,483,647 can overflow with no warning, so these answers may be wrong."
)
NEEDS = {
    "multiprocessing, which the browser's Python lacks": (
        "_multiprocessing",
        "_posixsubprocess",
        "emscripten does not support processes",
    ),
    "threads, which the browser's Python lacks": ("can't start new thread",),
    "a file that is not published": ("FileNotFoundError",),
    "more memory than the browser gives": ("MemoryError",),
}
_picture: tuple[ModuleType, Any, int] | None = None  # the module, what parse returned, and the number of frames
FRAMES = 3  # our stand-ins make at most so many frames of each one that the day counted on


def start(root: str, deep: bool) -> None:
    """Make an interpreter that was restored from a snapshot fit for a day."""
    invalidate_caches()
    random.seed()
    os.chdir(root)
    widen_maxsize(root)
    if deep:
        spare_the_stack()


def _job(request: dict[str, Any]) -> Job:
    return Job(
        year=request["year"],
        day=request["day"],
        parts=request["parts"],
        action=RunDay(),
        location=Location(module=request["module"], root=request["root"], search_first=[request["root"]]),
        text=clean(request["text"]),
        input_name="your input",
        own_input=OwnInput(),
        params={name: _value(name, typed) for name, typed in request["params"].items()},
        install_advice=MISSING,
    )


def _value(name: str, typed: str) -> Any:
    """Params travel as they were typed, since JavaScript would round a long integer."""
    try:
        return json.loads(typed)
    except ValueError:
        raise DayError(f'The value of {name} must be written like 11, 0.5, true, "text" or [1, 2].') from None


def handle(request_json: str, post_json: Callable[[str], None]) -> None:
    """Solve or draw, and post each event to the page as a JSON list of its name and its details."""
    request = json.loads(request_json)

    def post(*event: object) -> None:
        flush(sys.stdout, sys.stderr)
        post_json(json.dumps(event))

    try:
        job = _job(request)
    except DayError as error:
        post("fault", request["parts"], str(error))
        return
    if "picture" in request:
        try:
            post("frame", *_frame(job, request["picture"], request["frame"]))
        except BaseException as error:
            post("fault", [], _explained(describe(error, job)))
        return
    prepare(job, lambda event: None)
    reporter = Reporter(job, lambda event: _post_event(event, post))
    try:
        day.run(reporter)
    except BaseException as error:
        reporter.fail(error)


def _post_event(event: Message, post: Callable[..., None]) -> None:
    if isinstance(event, Parsed):
        post("parsed", event.ns)
    elif isinstance(event, TookPart):
        post("begin", [event.part])
    elif isinstance(event, Failed):
        post("fault", event.parts, _explained(event.message))
    elif isinstance(event, Answered):
        from _aoc_letters import read  # judge/block_letters.py

        if event.answer is not None and "numpy" in sys.modules:
            post("caveat", NARROW)
        post("answer", event.part, event.answer and read(event.answer), event.ns)


def _explained(message: str) -> str:
    cause = message.removesuffix(MISSING).rstrip().rpartition("\n")[2]
    for need, signs in NEEDS.items():
        if any(sign in cause for sign in signs):
            return f"This day needs {need}. Run it with `aoc run`.\n{message}"
    return message


def _frame(job: Job, picture: str, wanted: int | None) -> tuple[int, int, str, str]:
    """Return a frame's number, the number of frames, its caption and its SVG. By default it is the last frame."""
    global _picture
    if _picture is None:
        prepare(job, lambda event: None)
        functions = day.functions_of(import_module(job.location.module))
        params = day.share_params(job.params, functions)
        data = functions["parse"](job.text, **params["parse"]) if "parse" in functions else job.text
        module = import_module(picture)
        _picture = module, data, int(module.frames(data)) if hasattr(module, "frames") else 1
    module, data, count = _picture
    if count < 1:
        return 0, 0, "", ""
    frame = count - 1 if wanted is None else wanted
    drawn = module.draw(data, frame)
    if not isinstance(drawn, (tuple, list)) or len(drawn) != 2:
        raise DayError("draw must return a caption and an SVG document")
    return frame, count, str(drawn[0]), str(drawn[1])


def widen_maxsize(root: str) -> None:
    """The day's own files see 64 bits. Libraries pass the value to C, or choose types by it, so they keep the truth."""
    true = sys.maxsize

    class Sys(ModuleType):
        @property
        def maxsize(self) -> int:
            return 2**63 - 1 if str(sys._getframe(1).f_globals.get("__file__")).startswith(root) else true

    sys.__class__ = Sys


def spare_the_stack() -> None:
    """Replace the C functions that days recurse through with slower ones in Python.

    A call from Python to Python takes none of the browser's stack, but one through C does, and a few hundred fill it.
    """
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    set_limit(get_limit() * FRAMES)
    vars(sys).update(
        setrecursionlimit=lambda limit: set_limit(min(limit * FRAMES, 2**31 - 1)),
        getrecursionlimit=lambda: get_limit() // FRAMES,
    )
    vars(functools).update(_lru_cache_wrapper=_cached)
    vars(builtins).update({each.__name__: _draining(each) for each in (sum, min, max, sorted)}, any=_any, all=_all)


def _draining(function: Callable[..., Any]) -> Callable[..., Any]:
    """Runs a generator to its end in Python, and hands the items to the real function."""

    def drained(first: Any, /, *rest: Any, **options: Any) -> Any:
        if isinstance(first, GeneratorType):
            first = [item for item in first]  # noqa: C416 (list() is C)
        return function(first, *rest, **options)

    return drained


def _any(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


def _all(items: Any) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True


def _cached(function: Callable[..., Any], maxsize: int | None, typed: bool, info: Callable[..., Any]) -> Any:
    """What `functools.lru_cache` wraps a function in. The library's own Python version is hidden by its C one."""
    results: OrderedDict[Any, Any] = OrderedDict()
    hits = misses = 0

    def wrapper(*args: Any, **kwargs: Any) -> Any:
        nonlocal hits, misses
        key = functools._make_key(args, kwargs, typed)
        if key in results:
            hits += 1
            results.move_to_end(key)
            return results[key]
        misses += 1
        results[key] = result = function(*args, **kwargs)
        if maxsize is not None and len(results) > maxsize:
            results.popitem(last=False)
        return result

    def cache_clear() -> None:
        nonlocal hits, misses
        hits = misses = 0
        results.clear()

    vars(wrapper).update(cache_clear=cache_clear, cache_info=lambda: info(hits, misses, maxsize, len(results)))
    return wrapper
