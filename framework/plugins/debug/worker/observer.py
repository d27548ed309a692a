"""Tell the runner where the solver is, when it asks: for the progress line, a profile, a timeout or Ctrl-C.

The runner sends a request and then a signal, whose handler replies between two steps of the solver. A thread would slow
PyPy down by a fifth, so only Windows has one. No handler runs during a long call into C. Then a second signal has
`faulthandler` write the bare frames, as it also does when the process is killed by a fault.
"""

from __future__ import annotations

import _signal  # type: ignore[import-not-found]  # `signal` would import `enum`
import _thread
import faulthandler
import os
import sys
import time

from ....worker import frames
from ....worker.current import cell_code
from ....worker.messages import HEADER, decode, frame, read_exactly, write_all
from ....worker.places import OwnFiles, shorten
from . import Look, Seen, variables
from .formulas import value_in  # an import during a run would make PyPy drop its machine code

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import CodeType, FrameType

    from ....worker.messages import Job, Location
    from . import Place

MOST_FRAMES = 20_000  # that are walked; a million would take a second
# If a sample reads the calling frames while PyPy is compiling a recursion, the recursion can stay 12x slower.
SAMPLED_FRAMES = 1 if sys.implementation.name == "pypy" else 2000
OUTER_FRAMES = 12  # in which loops are looked for
COMPREHENSIONS = ("<genexpr>", "<listcomp>", "<setcomp>", "<dictcomp>")
RESUME = (lambda: None).__code__.co_code[0]  # from 3.11, the instruction with which each function starts
_compiled_again: set[CodeType] = set()


def start(job: Job, shows_variables: bool, requests: int, events: int) -> None:
    """Reply from now on to each Look that comes through the pipe `requests`."""
    main_thread, is_replying = _thread.get_ident(), False

    def reply() -> bool:
        try:
            header = read_exactly(requests, HEADER)
        except OSError:  # there is no request yet
            return False
        if header:
            request = decode(read_exactly(requests, int.from_bytes(header, "big")))
            assert isinstance(request, Look)
            write_all(events, frame(_look_safely(request, job, shows_variables, main_thread)))
        return bool(header)

    def reply_to_each() -> None:
        while reply():
            pass

    def on_signal(number: int, interrupted: FrameType | None) -> None:
        """Reply, unless this has interrupted a reply or the writing of an event. The runner will signal again."""
        nonlocal is_replying
        if is_replying or (interrupted and interrupted.f_code is write_all.__code__):
            return
        held: list[int] = []
        is_replying = True
        try:
            _call_holding_signals(reply, held)
        except RecursionError:  # the solver is at its limit, and must not get this error from us
            pass
        finally:
            is_replying = False
        for each in held:
            if callable(handler := _signal.getsignal(each)):
                handler(each, interrupted)

    if sys.version_info >= (3, 12) and shows_variables:
        variables.save_comprehension_variables(job.location)
    if sys.platform == "win32":
        _thread.start_new_thread(reply_to_each, ())
    else:
        os.set_blocking(requests, False)
        _signal.signal(_signal.SIGURG, on_signal)
        _hide_our_signals_from_pause()
        if sys.implementation.name == "cpython":  # PyPy would give wrong line numbers
            faulthandler.register(_signal.SIGWINCH, requests, all_threads=False)
            faulthandler.enable(requests, all_threads=False)


def _call_holding_signals(function: Callable[[], object], held: list[int]) -> None:
    """Call the function. Meanwhile add each signal that the solver handles to `held`, and do not run its handler.

    What such a handler raises is meant for the solver. A signal mask would not do, as any thread may take the signal.
    """
    handlers = {}
    try:
        for number in range(1, _signal.NSIG):
            handler = _signal.getsignal(number)
            if callable(handler) and handler is not _signal.default_int_handler and number != _signal.SIGURG:
                handlers[number] = _signal.signal(number, lambda number, _: held.append(number))
        function()
    finally:
        for number, handler in handlers.items():
            _signal.signal(number, handler)


def _hide_our_signals_from_pause() -> None:
    """Patch `signal.pause`, which any handled signal ends, so that the runner's signals wait until it has ended."""
    real_pause = _signal.pause

    def pause() -> None:
        mask = _signal.pthread_sigmask(_signal.SIG_BLOCK, [])
        try:
            _signal.pthread_sigmask(_signal.SIG_BLOCK, [_signal.SIGURG, _signal.SIGWINCH])
            real_pause()
        finally:
            _signal.pthread_sigmask(_signal.SIG_SETMASK, mask)

    for module in (_signal, sys.modules.get("signal")):
        if getattr(module, "pause", None) is real_pause:
            module.pause = pause  # type: ignore[union-attr]


def _look_safely(request: Look, job: Job, shows_variables: bool, main_thread: int) -> Seen:
    clock = getattr(time, "thread_time_ns", time.perf_counter_ns)  # the solver's other threads go on meanwhile
    start = clock()
    try:
        seen = _look(request, job, shows_variables, main_thread)
    except Exception:  # the solver must not see a fault of ours
        seen = Seen()
    return seen.replace(ns=clock() - start)


def _look(request: Look, job: Job, shows_variables: bool, main_thread: int) -> Seen:
    stack, is_whole = _own_stack(job.location, main_thread, SAMPLED_FRAMES if request.as_sample else MOST_FRAMES)
    if not stack:
        return Seen()
    if request.in_full:
        return Seen(description=_describe(stack, is_whole, job, shows_variables))
    if request.as_sample:
        return _sample(stack)
    if not (is_whole and shows_variables):
        return Seen(innermost=_place(stack[-1]))

    scopes = _scopes(stack[:OUTER_FRAMES])
    places = [(*_place(scope[-1])[:2], scope[0].f_code.co_name) for scope in scopes]
    values = [value_in(scopes[index], formula) if index < len(scopes) else None for index, formula in request.formulas]
    read_scopes = [scopes[index] for index, _ in request.formulas if index < len(scopes)]
    has_read_innermost = [stack[-1]] in read_scopes
    if sys.implementation.name == "pypy" and has_read_innermost:
        _compile_again(stack[-1].f_code)
    cells = [(path, cell_code[path]) for path, _, _ in places if path in cell_code]
    return Seen(places=places, innermost=_place(stack[-1]), values=values, cells=cells)


def _sample(stack: list[FrameType]) -> Seen:
    """Return the line that is using the time, and each function that is running."""
    if len(stack) > 1 and _is_being_entered(stack[-1]):  # the time went on making the call
        stack = stack[:-1]
    one_of_each = {own.f_code: own for own in stack}
    return Seen(functions=[_sampled_place(own) for own in one_of_each.values()], innermost=_sampled_place(stack[-1]))


def _is_being_entered(own: FrameType) -> bool:
    if sys.version_info < (3, 11):
        return own.f_lasti < 0
    return own.f_code.co_code[own.f_lasti] == RESUME


def _sampled_place(own: FrameType) -> Place:
    """Return a frame's place, with a name that tells methods apart. A comprehension counts as its function."""
    path, line, name = _place(own)
    while name in COMPREHENSIONS and own.f_back and own.f_code in own.f_back.f_code.co_consts:
        own = own.f_back
        name = own.f_code.co_name
    return path, line, getattr(own.f_code, "co_qualname", name).replace("<locals>.", "")


def _compile_again(running: CodeType) -> None:
    """Have PyPy drop its machine code, once for each function. It is slow in a frame whose variables were read."""
    if running not in _compiled_again and running.co_name != "<module>":
        _compiled_again.add(running)
        profiler = sys.getprofile()
        sys.setprofile(lambda *event: None)  # the machine code assumes that this never changes
        sys.setprofile(profiler)


def _own_stack(location: Location, main_thread: int, most: int) -> tuple[list[FrameType], bool]:
    """Return the solver's own frames, the outermost first, and whether those are all.

    The frames of the main thread are followed by those of one other, since scripts often do their work in a thread.
    """
    innermost = sys._current_frames()
    stack, is_whole = _own_frames(innermost.pop(main_thread), location, most)
    for other in innermost.values():
        more, is_more_whole = _own_frames(other, location, most)
        if more:
            return stack + more, is_whole and is_more_whole
    return stack, is_whole


def _own_frames(innermost: FrameType, location: Location, most: int) -> tuple[list[FrameType], bool]:
    own: list[FrameType] = []
    is_own_file = OwnFiles(location)
    each: FrameType | None = innermost
    while each:
        if is_own_file[each.f_code.co_filename]:
            own.append(each)
            if len(own) == most:
                break
        each = each.f_back
    return own[::-1], each is None


def _scopes(stack: list[FrameType]) -> list[list[FrameType]]:
    """Join the frame of each comprehension to that of its function, so that the two count as one."""
    scopes: list[list[FrameType]] = []
    for each in stack:
        if scopes and each.f_code.co_name in COMPREHENSIONS and each.f_code in scopes[-1][-1].f_code.co_consts:
            scopes[-1].append(each)
        else:
            scopes.append([each])
    return scopes


def _place(own: FrameType) -> Place:
    line: int | None = own.f_lineno
    if line is None:  # the jump back to the top of a loop may belong to no line
        line = [at for start, _, at in own.f_code.co_lines() if at and start <= own.f_lasti][-1]
    return own.f_code.co_filename, line, own.f_code.co_name


def _describe(stack: list[FrameType], is_whole: bool, job: Job, shows_variables: bool) -> str:
    texts = []
    for own in frames.abridged(stack):
        path, line, function = _place(own)
        text = variables.place_text(path, line, function)
        if shows_variables:
            text += variables.variables_text(own, line, own.f_locals)
        texts.append(text)
    return shorten("".join(frames.with_gap(texts, len(stack), is_whole)), job.location)
