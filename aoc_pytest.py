"""Where pytest enters. Outside a workspace it must not import `framework`, which may be another project's own name."""

import os
from glob import glob

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("aoc")
    group.addoption("--aoc-inputs", action="store_true", help="also test the cached personal inputs with known answers")
    group.addoption("--aoc-timeout", type=float, default=60.0, metavar="S", help="for each part; 0 for none (60)")


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    starts = [(config.invocation_params.dir / argument.partition("::")[0]).resolve() for argument in config.args]
    folders = {folder for start in starts for folder in (start, *start.parents)}
    if any(os.path.exists(folder / "aoc.toml") or glob("days/y20*", root_dir=folder) for folder in folders):
        from framework.pytest_plugin import Workspaces

        config.pluginmanager.register(Workspaces(starts), "aoc-workspaces")
