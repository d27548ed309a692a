"""Installed entry points. `importlib.metadata` is slow, so its findings are kept until a folder on the path changes."""

import os
import sys
import time
from contextlib import suppress
from functools import cache

from ..errors import AocError
from ..storage.places import state_dir
from ..storage.reading import modified, read_json
from ..storage.writing import replace_json

GROUPS = ("aoc", "adventofcode.user")
PRIME = 2**32 - 5  # for a short name, with no hashing library to load
SETTLED_NS = 2_000_000_000  # an installer may still be writing inside a folder that changed more recently


@cache
def installed() -> dict[str, list[list[str]]]:
    """The name, target and distribution of each entry point, by group."""
    folders = [os.path.abspath(folder) for folder in sys.path]
    stamps = [[folder, modified(folder)] for folder in folders]
    path = state_dir() / f"entry-points-{int.from_bytes(os.fsencode(sys.prefix + sys.argv[0])) % PRIME:08x}.json"
    known = read_json(path)
    if isinstance(known, dict) and known.get("stamps") == stamps and known.keys() >= set(GROUPS):
        return known
    settled = all(abs(time.time_ns() - modified(folder)) > SETTLED_NS for folder in folders)
    found = _scan()
    if settled:
        with suppress(AocError):  # a read-only home is only slower
            replace_json(path, {**found, "stamps": stamps})
    return found


def _scan() -> dict[str, list[list[str]]]:
    from importlib.metadata import entry_points

    every = entry_points()
    return {
        group: sorted(
            [point.name, ":".join(filter(None, [point.module, point.attr])), f"{point.dist.name} {point.dist.version}"]
            for point in every.select(group=group)
            if point.dist
        )
        for group in GROUPS
    }
