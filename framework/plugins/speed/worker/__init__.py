"""Import libraries in a process that has no job yet."""

from __future__ import annotations

import _thread
import gc
import os
import sys

from ....worker import current
from ....worker.messages import Reply, Request

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Each of these modules has a generator that its `seed` sets. Python itself seeds that of `random` anew in each fork.
RANDOM_MODULES = ("numpy.random", "sympy.core.random")


class Loaded(Reply):
    is_usable: bool
    modules: Sequence[str] = ()  # the top-level ones that came with the libraries


class Load(Request):
    libraries: Sequence[tuple[str, str]]  # each module, and the submodule that `from` takes of it, or ""

    def reply(self) -> Loaded:
        before, threads = set(sys.modules), _thread._count()
        gc.disable()  # imports make no garbage that is worth the search
        try:
            for module, submodule in self.libraries:
                __import__(module, fromlist=[submodule] if submodule else [])
        except BaseException:  # the solver will meet this for itself
            return Loaded(is_usable=False)
        if hasattr(gc, "freeze"):
            gc.freeze()
        gc.enable()
        modules = sys.modules.keys() - before
        if sys.platform != "win32" and not modules.isdisjoint(RANDOM_MODULES):
            os.register_at_fork(after_in_child=_seed_worker)
        is_usable = _thread._count() == threads  # a fork would lack a library's thread
        return Loaded(is_usable=is_usable, modules=list({name.partition(".")[0] for name in modules}))


def _seed_worker() -> None:
    """Seed a fork of a server. A fork of a solver has a job already, and keeps the solver's seed."""
    if not hasattr(current, "job"):
        for name in sys.modules.keys() & RANDOM_MODULES:
            sys.modules[name].seed()
