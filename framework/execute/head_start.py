"""Start the likeliest interpreter first of all, so that it is ready when the runner has imported the rest."""

import os
import sys
from contextlib import suppress

from ..errors import AocError
from ..workspace import _nearest
from .interpreter import workspace_python
from .process import Process


def head_start(words: list[str]) -> tuple[str, Process] | None:
    """A wrong guess, as when aoc.toml names another, costs only an idle process."""
    if words[:1] in (["run"], ["submit"], ["play"]) and sys.stdin and sys.stdout and sys.stderr:
        named = next((words[at + 1] for at, word in enumerate(words[:-1]) if word == "--python"), None)
        with suppress(AocError, OSError):
            python = workspace_python(named, _nearest(os.getcwd())) or sys.executable
            return python, Process(python)
    return None
