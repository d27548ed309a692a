"""Under GitHub Actions, mark each failing day on its file."""

import os
from collections.abc import Sequence
from pathlib import Path

from ...hookspecs import hookimpl
from ...model import Failure


@hookimpl
def aoc_annotate(failures: Sequence[Failure], workspace: Path | None) -> str | None:
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return None
    from .github import workflow_commands

    return workflow_commands(failures, workspace)
