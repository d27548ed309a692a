"""Where pytest enters. Outside a workspace it must not import `framework`, which may be another project's own name."""

import os
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from glob import glob
from importlib import import_module
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path

import pytest

PRIVATE = "_aoc_framework"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("aoc")
    group.addoption("--aoc-inputs", action="store_true", help="also test real inputs with known or recorded answers")
    group.addoption(
        "--aoc-timeout", type=float, default=60.0, metavar="S", help="seconds for each part (60), or 0 for no limit"
    )


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    starts = [(config.invocation_params.dir / argument.partition("::")[0]).resolve() for argument in config.args]
    folders = {folder for start in starts for folder in (start, *start.parents)}
    if any(os.path.exists(folder / "aoc.toml") or glob("days/y20*", root_dir=folder) for folder in folders):
        places = [*folders, *map(Path, sys.path), *(folder for start in starts for folder in _below(start))]
        package = _import_privately() if any(map(_has_namesake, places)) else "framework"
        config.pluginmanager.register(
            import_module(f"{package}.plugins.testing.collection").Workspaces(starts), "aoc-workspaces"
        )


@cache
def _ours() -> Path:
    """Return our framework/__init__.py. It is beside this file, or in an editable install, somewhere on the path."""
    packages = (Path(folder, "framework") for folder in (os.path.dirname(__file__), *sys.path))
    ours = next(package for package in packages if (package / "feature_hooks.py").is_file())
    return (ours / "__init__.py").resolve()


def _below(start: Path) -> Iterator[Path]:
    """Yield each folder below this one, since pytest may put any of them on the path as it collects."""
    for folder, children, files in os.walk(start):
        children[:] = [child for child in children if not child.startswith(".") and child != "node_modules"]
        if "pyvenv.cfg" in files:
            children.clear()
        yield Path(folder)


def _has_namesake(folder: Path) -> bool:
    files = (folder / "framework.py", folder / "framework" / "__init__.py")
    return any(os.path.isfile(file) and file.resolve() != _ours() for file in files)


def _import_privately() -> str:
    """Leave the name `framework` to the user's package. Plugins import ours by it, so they borrow it as they load."""
    from importlib.metadata import entry_points

    if PRIVATE not in sys.modules:
        spec = spec_from_file_location(PRIVATE, _ours())
        assert spec and spec.loader
        sys.modules[PRIVATE] = module_from_spec(spec)
        spec.loader.exec_module(sys.modules[PRIVATE])
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "framework", sys.modules[PRIVATE])
        for plugin in entry_points(group="aoc"):
            with suppress(Exception, SystemExit):  # the runner deals with a broken one
                plugin.load()
    return PRIVATE
