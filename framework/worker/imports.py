"""What `import` means while a solver runs."""

from __future__ import annotations

import marshal
import os
import sys
from importlib import machinery

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import CodeType

    from .protocol import Emit, Job

HERE = os.path.dirname(os.path.abspath(__file__))
STANDIN = os.path.join(HERE, "standin")
STDLIB = os.path.dirname(os.__file__)


def within(path: str, folder: str) -> bool:
    return (path + os.sep).startswith(folder.rstrip(os.sep) + os.sep)


def is_library(path: str) -> bool:
    parts = path.split(os.sep)
    return "site-packages" in parts or "dist-packages" in parts or within(path, STDLIB) or within(path, HERE)


def stamp(path: str) -> tuple[int, int, int] | None:
    """Differs after each save of the file."""
    try:
        status = os.stat(path)
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


def prepare(job: Job, emit: Emit) -> None:
    """Give this process the solver's view of `days`, of `aocd` and of the user's own files."""
    if "days" in sys.modules or "aocd" in sys.modules:
        for name in [name for name in sys.modules if name.partition(".")[0] in ("days", "aocd")]:
            del sys.modules[name]
    sys.meta_path.insert(0, _AocdFinder(job, emit))
    if job["style"] == "day":
        own_days(job["root"], job["editable"], emit)
        # Children that a day spawns with multiprocessing read this in boot.py.
        os.environ["AOC_DAYS"] = f"{job['editable']:d}{job['root']}"
    else:
        if job["editable"]:
            _check_sources(job["root"], emit)
        offer_input(job, emit)


def own_days(root: str, editable: bool, emit: Emit) -> None:
    sys.meta_path.insert(0, _DaysFinder(root))
    if editable:
        sys.path.insert(0, root)
        _check_sources(root, emit)


class _DaysFinder:
    """`days` is the solver's own folder, where Python would merge it with every other on the path."""

    def __init__(self, root: str) -> None:
        self.root = root

    def find_spec(self, name: str, path: object = None, target: object = None) -> machinery.ModuleSpec | None:
        if name != "days":
            return None
        spec = machinery.PathFinder.find_spec(name, [self.root]) if self.root else None
        if spec is None:
            raise ModuleNotFoundError("No module named 'days'", name=name)
        if spec.submodule_search_locations is not None:
            spec.submodule_search_locations = [os.path.join(self.root, name)]
        return spec


class _AocdFinder:
    """`aocd` is our stand-in, which is set up only for a day that asks for it."""

    def __init__(self, job: Job, emit: Emit) -> None:
        self.job, self.emit = job, emit

    def find_spec(self, name: str, path: object = None, target: object = None) -> machinery.ModuleSpec | None:
        if name != "aocd":
            return None
        offer_input(self.job, self.emit)
        return machinery.PathFinder.find_spec(name, [STANDIN])


def offer_input(job: Job, emit: Emit) -> None:
    """Put the input and the stand-in where this process and all its children find them."""
    if STANDIN in sys.path:
        return
    import json
    import tempfile

    scratch = tempfile.mkdtemp(prefix="aoc-")
    emit(("scratch", scratch))
    path = os.path.join(scratch, "input.txt")
    with open(path, "w", encoding="utf-8", newline="") as file:
        file.write(job["text"])
    sys.path.insert(1, STANDIN)
    os.environ.update(
        AOC_INPUT_FILE=path,
        AOC_PUZZLE=f"{job['year']} {job['day']}",
        AOCD_EXTRA=json.dumps(job["params"]),
        PYTHONPATH=os.pathsep.join(filter(None, [STANDIN, os.environ.get("PYTHONPATH")])),
    )


class _CheckedLoader(machinery.SourceFileLoader):
    """Python's own check of a .pyc misses an edit of the same size within one second. This compares the source."""

    emit: Emit

    def get_code(self, fullname: str) -> CodeType:
        _CheckedLoader.emit(("source", self.path, stamp(self.path)))
        source = self.get_data(self.path)
        folder, name = os.path.split(self.path)
        cache = os.path.join(folder, "__pycache__", f"{name}.{sys.implementation.cache_tag}.aoc.pyc")
        key = f"{sys.version} {sys.flags.optimize} {self.path!a} {len(source)}\n".encode() + source
        try:
            kept = self.get_data(cache)
            if kept.startswith(key):
                return marshal.loads(kept[len(key) :])  # type: ignore[no-any-return]
        except (OSError, EOFError, ValueError, TypeError):
            pass
        code = self.source_to_code(source, self.path)
        if not sys.dont_write_bytecode:
            self.set_data(cache, key + marshal.dumps(code))
        return code


def _find_checked(folder: str) -> machinery.FileFinder:
    folder = os.path.abspath(folder)
    if is_library(folder) or not os.path.isdir(folder):
        raise ImportError(folder)
    extensions = (machinery.ExtensionFileLoader, machinery.EXTENSION_SUFFIXES)
    return machinery.FileFinder(folder, extensions, (_CheckedLoader, machinery.SOURCE_SUFFIXES))


def _check_sources(root: str, emit: Emit) -> None:
    _CheckedLoader.emit = emit
    sys.path_hooks.insert(0, _find_checked)
    for folder in [folder for folder in sys.path_importer_cache if folder.startswith(root)]:
        if not is_library(folder):
            del sys.path_importer_cache[folder]
