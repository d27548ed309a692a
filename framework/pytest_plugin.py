"""Makes a test of each example part in a workspace. Elsewhere it adds an option, and nothing more."""

import pytest

from . import workspace


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("aoc")
    group.addoption("--aoc-inputs", action="store_true", help="also test the cached personal inputs with known answers")
    group.addoption("--aoc-timeout", type=float, default=60.0, metavar="S", help="for each part; 0 for none (60)")


def pytest_sessionstart(session: pytest.Session) -> None:
    config = session.config
    starts = [config.invocation_params.dir / argument.partition("::")[0] for argument in config.args]
    roots = {root for start in starts if (root := workspace.find(start.resolve()))}
    if roots:
        from .pytest_items import Workspaces

        config.pluginmanager.register(Workspaces(sorted(roots)), "aoc-workspaces")
