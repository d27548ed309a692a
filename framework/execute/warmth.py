"""Which libraries a solver's process may hold before the solver starts.

Only those that it is sure to import, loaded in its own order. Where it could tell all the same, it gets fewer.
"""

import os
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, NamedTuple

from .process import Process, Reply

if TYPE_CHECKING:
    from ..worker.protocol import Import, Preamble, Warmth

SLACK_NS = 20_000_000  # files are stamped by a coarser clock than ours


class Step(NamedTuple):
    """Some imports to load in one go."""

    imports: tuple["Import", ...]
    named: frozenset[str] = frozenset()  # the modules that the solver imports before these

    def load(self, process: Process, folder: str, forks: bool) -> "Loaded":
        return Loaded(process, process.ask(("load", list(self.imports), list(self.named), folder, forks)))


class Loaded(NamedTuple):
    process: Process
    reply: Reply

    def suits(self, step: Step, folder: str, own_names: set[str]) -> bool:
        warmth: Warmth | None = self.reply.value
        if warmth is None or self.process.output or self.process.silent or warmth["folder"] not in ("", folder):
            return False
        return step.named.isdisjoint(warmth["patched"]) and own_names.isdisjoint(warmth["sought"])

    def is_stale(self) -> bool:
        return _changed_since(self.reply.value["files"] if self.reply.value else (), self.process.born)


def steps_of(preamble: "Preamble", loaded: set[str], merged: bool) -> Iterator[Step]:
    """A step for each library that is not among the `loaded` by then, or one for them all, which saves forks.

    The standard library comes last, in one step, so that days which differ only in that share all the rest.
    """
    named: set[str] = set()
    standard, whole = [], Step(())
    for (name, member), is_standard in preamble["imports"]:
        if is_standard:
            standard.append((name, member))
        elif merged:
            whole = Step((*whole.imports, (name, member)), frozenset(named))
        elif _full_name(name, member) not in loaded:
            yield Step(((name, member),), frozenset(named - {name}))
        named.add(name)
    if whole.imports:
        yield whole
    if missing := [each for each in standard if _full_name(*each) not in loaded and each not in preamble["loaded"]]:
        yield Step(tuple(sorted(missing)))


def _full_name(name: str, member: str) -> str:
    return f"{name}.{member}" if member else name


def own_names_of(preamble: "Preamble") -> set[str]:
    """The user's own modules, which a library would get in place of the one that it asks for."""
    names = set()
    for folder in preamble["folders"]:
        with suppress(OSError):
            for entry in os.scandir(folder):
                if entry.name.endswith((".py", ".pyc", ".so", ".pyd")) or os.path.isfile(f"{entry.path}/__init__.py"):
                    names.add(entry.name.partition(".")[0])
    return names


def _changed_since(paths: Iterable[str], ns: int) -> bool:
    try:
        return any(max(status.st_mtime_ns, status.st_ctime_ns) > ns - SLACK_NS for status in map(os.stat, paths))
    except OSError:
        return True
