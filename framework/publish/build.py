"""Build a site: gather, check for leaks, render and write."""

import os
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from ..bench import baseline
from ..bench.summary import attributed
from ..errors import UsageError
from ..model import SHIPPED, WORKSPACE
from ..session import Session
from ..solvers.kinds.day import SHIPPED_ROOT
from ..storage.reading import stored
from . import bundle, content, leaks, output
from .content import Entry
from .pages import pages


class Built(NamedTuple):
    days: int
    published: list[str]  # the user's files that went in
    withheld: dict[str, int]  # how many examples of each file are puzzle text
    obstacles: list[str]  # what may keep a day from running in a browser


def build(folder: Path, session: Session, *, timings: str | None, pyodide: Path | None, allow: Iterable[str]) -> Built:
    """Publish the workspace's days into `folder`, or the shipped days where there is no workspace."""
    workspace = session.workspace
    output.earlier_files(folder)
    records = attributed(baseline.load(timings, workspace), session.solvers()) if timings else []
    python = bundle.bundled(pyodide) if pyodide else bundle.FROM_CDN
    entries, files = content.gather(workspace or SHIPPED_ROOT, session.solvers(), WORKSPACE if workspace else SHIPPED)
    if not entries:
        raise UsageError("There is no day under days/ to publish. Scripts cannot run in the browser.")
    texts = {name: source.text for name, source in files.sources.items()}
    for entry in (entry for entry in entries if entry.examples):
        given = [task.input for task in entry.examples]
        texts[entry.examples_file] = "\n".join(f"{g.text}\n{dict(g.expected)}\n{dict(g.params)}" for g in given)
    if workspace:  # the shipped days are public already
        _check(texts, entries, workspace, allow)

    archive = bundle.archive({name: source.data for name, source in files.sources.items()})
    site = pages(entries, records, python.url) | python.files
    output.write(folder, site | {"static/python.zip": archive, ".nojekyll": b""})
    obstacles = (
        f"{entry.puzzle}: {source.file} {obstacle}"
        for entry in entries
        for source in entry.sources
        for obstacle in files.obstacles(source, python)
    )
    withheld = {entry.examples_file: entry.withheld for entry in entries if entry.withheld}
    return Built(len(entries), sorted(texts), withheld, list(dict.fromkeys(obstacles)))


def _check(texts: dict[str, str], entries: list[Entry], root: Path, allow: Iterable[str]) -> None:
    # A file behind a link is published under the name that it has in the workspace.
    excused = {os.path.realpath(file) for file in allow}
    secrets = list(leaks.secrets(root))
    leaks.check(texts, secrets, {name for name in texts if os.path.realpath(root / name) in excused})
    # Comments and withheld examples stay out of the site, but the repository that it comes from is public too.
    whole = {entry.examples_file: stored(root / entry.examples_file) for entry in entries}
    leaks.check(whole, secrets, set(whole))
