"""The plugin `actions`: under GitHub Actions, mark each failure on its file."""

import os
from pathlib import Path

from .. import Failure, hookimpl
from ..console import one_line


@hookimpl
def aoc_annotate(failure: Failure, workspace: Path | None) -> str | None:
    """Return the workflow command for a failure. Its path starts at the top of the repository."""
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return None
    top = Path(os.environ.get("GITHUB_WORKSPACE") or workspace or ".").resolve()
    fields = {}
    if failure.file and failure.file.is_relative_to(top):
        fields = {"file": failure.file.relative_to(top).as_posix(), "line": str(failure.line)}
    fields["title"] = failure.title
    properties = ",".join(f"{key}={_escaped(value, '%:,')}" for key, value in fields.items())
    return f"::error {properties}::{_escaped(failure.message, '%')}"


def _escaped(text: str, special: str) -> str:
    text = one_line(text).replace("##[", "## [")  # GitHub obeys that older form of command anywhere in a line
    return "".join(f"%{ord(char):02X}" if char in special else char for char in text)
