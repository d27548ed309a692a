"""Build a static website on which readers run your days, in their browser, on their own input.

aoc site public --serve             build the website in public/, and preview it
aoc site public --timings before    add a chart of the times from `aoc bench --all --save before`

The website holds the .py files under days/, the helper modules that they import, and the examples
that you wrote. To find the helpers, the build runs each day on its examples, in a copy
of the workspace. Files that git ignores or encrypts are left out.
Nothing is built if one of those files holds a session token or your puzzle input.
"""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

from ...commands import arguments
from ...console import count, one_line, say, status
from ...errors import AocError, UsageError
from ...files import read_json, replace_json, stored, writing
from ...puzzle import Puzzle
from ...session import Session
from ...workspace import find_workspace
from ..aocd.private import PrivateData, private_data
from ..bench import baseline
from ..bench.summary import with_origins
from . import bundle, content, leaks
from .content import Entry
from .pages import pages

MANIFEST = ".aoc-site.json"  # lists the files of a build, which the next build may replace or delete
MOST_NAMED = 5  # of the days that have no example


class Built(NamedTuple):
    days: int
    published: list[str]  # the user's files that went in
    withheld: dict[str, int]  # how many examples of each puzzle are puzzle text
    left_out: dict[str, str]  # why, for each file that git hides
    obstacles: list[str]  # what may keep a day from running in a browser
    without_example: list[Puzzle]


def configure(parser: ArgumentParser) -> None:
    parser.add_argument(
        "outdir", type=Path, metavar="OUTDIR", help="the folder to build in, which is new, empty or an earlier build"
    )
    parser.add_argument("--serve", action="store_true", help="after the build, preview the website on this computer")
    parser.add_argument("--port", type=int, default=8000, help="the port that --serve listens on (default: 8000)")
    parser.add_argument("--timings", metavar="NAME", help="add a chart of the times that `aoc bench --save NAME` saved")
    parser.add_argument(
        "--pyodide",
        type=Path,
        metavar="DIR",
        help="include this copy of Pyodide (Python for browsers), so that the pages need no CDN",
    )
    parser.add_argument(
        "--allow",
        action="append",
        default=[],
        metavar="FILE",
        help="publish this file even if git hides it, or it holds an answer, puzzle text, your name or a local path",
    )
    parser.add_argument(
        "--timeout",
        type=arguments.seconds,
        default=10,
        metavar="SECONDS",
        help="stop each part after this long on an example (default: 10)",
    )


def run(args: Namespace) -> int:
    built = _build(
        args.outdir, args.session, timings=args.timings, pyodide=args.pyodide, allow=args.allow, timeout=args.timeout
    )
    say("\n".join(["Published:", *(f"  {one_line(name)}" for name in built.published)]))
    for puzzle, examples in built.withheld.items():
        say(f"Left out, because the puzzle's text may not be republished: {count(examples, 'example')} of {puzzle}")
    for name, reason in sorted(built.left_out.items()):
        say(one_line(f"Left out, because {reason}: {name}"))
    if built.left_out:
        say("  To publish such a file, add --allow FILE.")
    if built.without_example:
        days = ", ".join(map(str, built.without_example[:MOST_NAMED]))
        if others := built.without_example[MOST_NAMED:]:
            days += f" and {len(others)} more"
        say(f"These days have no example, so the build could not run them to find all their helpers: {days}")
        say("  If a page lacks a helper, add an example to the .toml file beside that day, and build again.")
    if built.obstacles:
        say("\n".join(["May not run in a browser:", *(f"  {one_line(each)}" for each in built.obstacles)]))
    say(one_line(f"Built {count(built.days, 'day')} in {args.outdir}."))
    if args.serve:
        _serve(args.outdir, args.port)
    return 0


def _build(
    folder: Path, session: Session, *, timings: str | None, pyodide: Path | None, allow: Iterable[str], timeout: float
) -> Built:
    """Publish the workspace's days into `folder`, or the shipped days where there is no workspace."""
    workspace = session.workspace
    _refuse_other_workspace(folder, workspace)
    _earlier_files(folder)  # refuse a folder that is not ours before any work is done
    records = with_origins(baseline.load(timings, workspace), session.solvers()) if timings else []
    runtime = bundle.bundled(pyodide) if pyodide else bundle.FROM_CDN
    private = private_data(session)
    allowed = {os.path.realpath(file) for file in allow}
    status("Running the examples…")
    try:
        gathered = content.gather(session, private, runtime, timeout, allowed)
    finally:
        status()
    entries = gathered.entries
    texts = {name: source.text for name, source in gathered.sources.items()}
    for entry in entries:
        if entry.examples:
            inputs = [task.input for task in entry.examples]
            examples = [f"{given.text}\n{dict(given.expected)}\n{dict(given.params)}" for given in inputs]
            texts[entry.examples_file] = "\n".join(examples)
    if workspace:  # the shipped days are public already
        _check_for_leaks(texts, entries, workspace, private, allowed)

    archive = bundle.archive({name: source.data for name, source in gathered.sources.items()})
    output = pages(gathered, records, runtime.url) | runtime.files
    _write_files(folder, output | {"static/python.zip": archive, ".nojekyll": b""})
    return Built(
        days=len(entries),
        published=sorted(texts),
        withheld={str(entry.puzzle): entry.withheld for entry in entries if entry.withheld},
        left_out=gathered.left_out,
        obstacles=[line for entry in entries for line in _obstacle_lines(entry)],
        without_example=[entry.puzzle for entry in entries if not entry.has_example],
    )


def _refuse_other_workspace(folder: Path, workspace: Path | None) -> None:
    """Raise an error if the folder is in a workspace that the command was not run in."""
    here = (workspace or Path.cwd()).resolve()
    owner = find_workspace(Path(os.path.abspath(folder))) or find_workspace(Path(os.path.realpath(folder)))
    if owner and not here.is_relative_to(owner.resolve()):
        raise UsageError(
            f"Nothing was built: {folder} is in the workspace {owner}, and this command was run outside it. "
            "To publish that workspace's days, run `aoc site` there."
        )


def _obstacle_lines(entry: Entry) -> Iterator[str]:
    """Yield a line for each obstacle of a solver, and for each of the picture's that its solver lacks."""
    for solver in entry.solvers:
        for obstacle in solver.obstacles:
            yield f"{entry.puzzle}: {solver.sources[0].file} {obstacle.for_author}"
    if entry.picture:
        for obstacle in entry.picture.obstacles:
            if obstacle not in entry.solvers[0].obstacles:
                yield f"{entry.puzzle}: {entry.picture.sources[0].file} {obstacle.for_author}"


def _check_for_leaks(
    texts: dict[str, str], entries: list[Entry], root: Path, private: PrivateData, allowed: Collection[str]
) -> None:
    # A file behind a link is published under the name that it has in the workspace.
    excused = {name for name in texts if os.path.realpath(root / name) in allowed}
    secrets = [*leaks.secrets(private, root), *leaks.recorded_answers(private, root, texts.values())]
    leaks.check(texts, secrets, excused)
    # Comments and withheld examples are not published, but the repository that holds them is public too.
    whole = {entry.examples_file: stored(root / entry.examples_file) for entry in entries if entry.examples_file}
    leaks.check(whole, secrets, set(whole))


def _earlier_files(folder: Path) -> set[str]:
    """Return the files of the last build in the folder. Raise an error if the folder has files but no manifest."""
    match read_json(folder / MANIFEST):
        case {"files": list(names)}:
            return {name for name in names if isinstance(name, str)}
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise AocError(f"{folder} is not empty, and `aoc site` did not make it. Name a new or empty folder.")
    return set()


def _write_files(folder: Path, files: dict[str, bytes]) -> None:
    """Write a build's files, and delete what is left of the last build. Touch no file that a build did not make."""
    earlier, real = _earlier_files(folder), folder.resolve()
    for name in files:
        if (real / name).resolve() != real / name or (name not in earlier and os.path.lexists(folder / name)):
            raise AocError(f"{folder / name} is in the way, and `aoc site` did not make it. Move it, and build again.")
    _write_manifest(folder, earlier | files.keys())  # first, so that an interrupted build is still known as ours
    for name, data in files.items():
        with writing(folder / name):
            (folder / name).write_bytes(data)
    for name in earlier - files.keys():
        path = real / name
        if path.resolve() == path and path.is_relative_to(real) and path.is_file():
            with writing(path):
                path.unlink()
            with suppress(OSError):  # stops at the first folder that is not empty, OUTDIR at the latest
                os.removedirs(path.parent)
    _write_manifest(folder, set(files))


def _write_manifest(folder: Path, names: set[str]) -> None:
    replace_json(folder / MANIFEST, {"version": 1, "files": sorted(names)}, mode=0o644)


def _serve(folder: Path, port: int) -> None:
    try:
        server = ThreadingHTTPServer(("127.0.0.1", port), partial(_PreviewHandler, directory=str(folder)))
    except (OSError, OverflowError) as error:
        raise AocError(f"Cannot serve on port {port}: {error}. Choose another with --port.") from None
    with server:
        say(f"Serving at http://127.0.0.1:{server.server_port}/ until Ctrl-C.")
        server.serve_forever()


class _PreviewHandler(SimpleHTTPRequestHandler):
    # Browsers insist on these, and a system's own table may lack them.
    extensions_map = {".js": "text/javascript", ".mjs": "text/javascript", ".wasm": "application/wasm"}  # noqa: RUF012

    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-cache")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        """Requests are not worth the user's attention."""
