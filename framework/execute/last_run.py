"""The answers of a day's last run that the site has yet to judge, and all that they came from."""

import json
import os
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import source_hash  # hashlib is slow to import
from pathlib import Path

from .. import __version__
from ..errors import AocError
from ..judge.verdicts import judge
from ..model import Part, Result, Task
from ..storage.places import state_dir
from ..storage.reading import modified, read_json
from ..storage.writing import replace
from ..worker.places import is_installed, stamp
from .attempt import Options

VERSION = 1
# These differ between two terminals, or from one command to the next, and say nothing to a solver.
INCIDENTAL = {"_", "OLDPWD", "PWD", "SHLVL", "COLUMNS", "LINES", "WINDOWID", "WINDOW", "STY", "GPG_TTY", "COLORTERM"}
TERMINALS = ("TERM", "TMUX", "SSH_", "ITERM_", "KITTY_", "WEZTERM_", "WT_", "VSCODE_", "GNOME_TERMINAL_", "KONSOLE_")


def remember(task: Task, options: Options, result: Result) -> None:
    """A run that may have read more than is known leaves no answer behind."""
    sure = bool(result.footprints) and None not in result.footprints
    files = {path: then for seen in (*result.footprints, result.sources) for path, then in (seen or {}).items()}
    answers = {part.part: part.answer for part in result.parts if part.answer and part.expected is None}
    record = {"version": VERSION, "setting": _setting(task, options), "answers": answers, "files": files}
    text = json.dumps(record if sure else {"version": VERSION})
    with suppress(AocError):  # without it, `aoc submit` runs the day
        if read_json(_path(task)) != json.loads(text):
            replace(_path(task), text)


def recall(task: Task, options: Options) -> Result | None:
    """What running this task of one part would give, if nothing has changed. Its `sources` are all the files."""
    [part] = task.parts
    match read_json(_path(task)):
        case {"version": version, "setting": setting, "answers": dict(answers), "files": dict(files)}:
            now = {path: stamp(path) for path in files}
            same = version == VERSION and setting == _setting(task, options) and json.loads(json.dumps(now)) == files
            answer = answers.get(str(part))
            if same and files and isinstance(answer, str) and not _package_was_edited(files, _path(task)):
                judged = judge(Part(part, "unverified", answer), task.input)
                return Result(*task.solver.puzzle, None, task.solver, task.input, None, (judged,), sources=now)
    return None


def _package_was_edited(files: Iterable[str], record: Path) -> bool:
    """Has a file deep in an installed package changed since the record was written?"""
    tops = [os.path.dirname(path) for path in files if path.endswith("__init__.py") and is_installed(path)]
    written = modified(str(record))
    return any(
        modified(os.path.join(folder, name)) > written
        for top in tops
        if os.path.dirname(top) not in tops
        for folder, _, names in os.walk(top)
        for name in names
        if not name.endswith(".pyc")
    )


def _path(task: Task) -> Path:
    return state_dir() / "runs" / f"{task.solver.year}_{task.solver.day:02}.json"


def _setting(task: Task, options: Options) -> str:
    """A digest, since the environment may hold secrets."""
    variables = sorted(v for v in os.environ.items() if v[0] not in INCIDENTAL and not v[0].startswith(TERMINALS))
    python = options.python or sys.executable
    solver = task.solver, stamp(os.path.join(task.solver.root, "aoc.toml"))
    given = task.input.text, dict(task.input.params), task.first_won
    return source_hash(ascii((__version__, python, os.getcwd(), variables, solver, given)).encode()).hex()
