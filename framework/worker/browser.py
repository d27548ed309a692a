"""Run a day in Pyodide. The published page calls `start` and then `handle`, from its worker.js.

Each part, and each picture, has an interpreter of its own.
"""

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

INSTALL_ADVICE = (
    "The browser's Python does not have that. It has the days, their helpers and the packages that Pyodide ships."
)
NUMPY_CAVEAT = (
    "This day uses NumPy, whose default integer has 32 bits in a browser and 64 elsewhere. Numbers above "
    "2,147,483,647 can overflow with no warning, so these answers may be wrong."
)
SIGNS_BY_NEED = {
    "multiprocessing, which the browser's Python lacks": (
        "_multiprocessing",
        "_posixsubprocess",
        "emscripten does not support processes",
    ),
    "threads, which the browser's Python lacks": ("can't start new thread",),
    "a file that is not published": ("FileNotFoundError",),
    "more memory than the browser gives": ("MemoryError",),
}
STACK_FACTOR = 3  # with the replacements for C functions, a call takes at most so many stack frames

_picture: tuple[ModuleType, Any, int] | None = None  # the module, what parse returned, and the number of frames


def start(root: str, deep: bool) -> None:
    """Prepare an interpreter that was restored from a snapshot. `deep` is for a day that recurses deeply."""
    invalidate_caches()
    random.seed()
    os.chdir(root)
    _widen_maxsize(root)
    if deep:
        _avoid_c_recursion()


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
            post("frame", *_draw_frame(job, request["picture"], request["frame"]))
        except BaseException as error:
            post("fault", [], _explained(describe(error, job)))
        return
    prepare(job, lambda event: None)
    reporter = Reporter(job, lambda event: _post_event(event, post))
    try:
        day.run(reporter)
    except BaseException as error:
        reporter.fail(error)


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
        params={name: _parse_param(name, typed) for name, typed in request["params"].items()},
        install_advice=INSTALL_ADVICE,
    )


def _parse_param(name: str, typed: str) -> Any:
    """Parse a param. Params arrive as they were typed, since JavaScript would round a long integer."""
    try:
        return json.loads(typed)
    except ValueError:
        raise DayError(f'The value of {name} must be written like 11, 0.5, true, "text" or [1, 2].') from None


def _post_event(event: Message, post: Callable[..., None]) -> None:
    if isinstance(event, Parsed):
        post("parsed", event.ns)
    elif isinstance(event, TookPart):
        post("begin", [event.part])
    elif isinstance(event, Failed):
        post("fault", event.parts, _explained(event.message))
    elif isinstance(event, Answered):
        from _aoc_letters import read  # the name under which judge/block_letters.py is published

        if event.answer is not None and "numpy" in sys.modules:
            post("caveat", NUMPY_CAVEAT)
        post("answer", event.part, event.answer and read(event.answer), event.ns)


def _explained(message: str) -> str:
    """Return the error message, after a hint if the day needs something that a browser lacks."""
    cause = message.removesuffix(INSTALL_ADVICE).rstrip().rpartition("\n")[2]
    for need, signs in SIGNS_BY_NEED.items():
        if any(sign in cause for sign in signs):
            return f"This day needs {need}. Run it with `aoc run`.\n{message}"
    return message


def _draw_frame(job: Job, picture: str, wanted: int | None) -> tuple[int, int, str, str]:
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


def _widen_maxsize(root: str) -> None:
    """Give the day's own files a 64-bit `sys.maxsize`. Libraries keep the real value, which they may pass to C."""
    real_maxsize = sys.maxsize

    class Sys(ModuleType):
        @property
        def maxsize(self) -> int:
            caller = str(sys._getframe(1).f_globals.get("__file__"))
            return 2**63 - 1 if caller.startswith(root) else real_maxsize

    sys.__class__ = Sys


def _avoid_c_recursion() -> None:
    """Replace the C functions that days recurse through with slower ones in Python.

    A call from Python to Python takes none of the browser's stack, but one through C does, and a few hundred fill it.
    """
    set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit
    set_limit(get_limit() * STACK_FACTOR)
    sys.setrecursionlimit = lambda limit: set_limit(min(limit * STACK_FACTOR, 2**31 - 1))
    sys.getrecursionlimit = lambda: get_limit() // STACK_FACTOR
    functools._lru_cache_wrapper = _lru_cache_wrapper  # type: ignore[misc, assignment]
    for function in (sum, min, max, sorted):
        setattr(builtins, function.__name__, _draining(function))
    builtins.any, builtins.all = _any, _all


def _draining(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap a built-in so that a generator is run to its end in Python before the built-in gets the items."""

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


def _lru_cache_wrapper(function: Callable[..., Any], maxsize: int | None, typed: bool, info: Callable[..., Any]) -> Any:
    """Wrap a function for `functools.lru_cache`. The library's own Python version is hidden by its C version."""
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

    wrapper.cache_clear = cache_clear  # type: ignore[attr-defined]
    wrapper.cache_info = lambda: info(hits, misses, maxsize, len(results))  # type: ignore[attr-defined]
    return wrapper
