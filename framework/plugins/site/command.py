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
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from ...commands import arguments
from ...console import count, one_line, say, status
from ...errors import AocError, UsageError
from ...files import read_json, replace_json, stored, writing
from ...session import Session
from ...workspace import find_workspace
from ..aocd.private import PrivateData, private_data
from ..bench.summary import saved_records
from . import bundle, leaks
from .content import Content, Entry, gather
from .pages import pages

MANIFEST = ".aoc-site.json"  # lists the files of a build, which the next build may replace or delete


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
    """Publish the workspace's days, or the shipped days where there is no workspace."""
    session: Session = args.session
    _refuse_other_workspace(args.outdir, session.workspace)
    _earlier_files(args.outdir)  # refuse a folder that is not ours before any work is done
    records = saved_records(args.timings, session) if args.timings else []
    files = bundle.bundled(args.pyodide) if args.pyodide else {}
    private = private_data(session)
    allowed = {os.path.realpath(file) for file in args.allow}
    status("Running the examples…")
    try:
        content = gather(session, private, args.timeout, allowed)
    finally:
        status()
    texts = _published_texts(content)
    if session.workspace:  # the shipped days are public already
        _check_for_leaks(texts, content.entries, session.workspace, private, allowed)

    files |= pages(content.entries, records, "../pyodide/" if args.pyodide else bundle.CDN)
    archive = bundle.archive({name: source.data for name, source in content.sources.items()})
    _write_files(args.outdir, files | {"static/python.zip": archive, ".nojekyll": b""})
    for heading, lines in _report(content, sorted(texts)).items():
        if lines:
            say("\n".join([f"{heading}:", *(f"  {one_line(line)}" for line in lines)]))
    say(one_line(f"Built {count(len(content.entries), 'day')} in {args.outdir}."))
    if args.serve:
        _serve(args.outdir, args.port)
    return 0


def _report(content: Content, published: list[str]) -> dict[str, list[str]]:
    """Return what the author is told: the lines beneath each heading."""
    entries = content.entries
    withheld = [f"{count(entry.withheld, 'example')} of {entry.puzzle}" for entry in entries if entry.withheld]
    hidden = [f"{name}, because {reason}" for name, reason in sorted(content.left_out.items())]
    untried = [str(entry.puzzle) for entry in entries if not entry.has_example]
    return {
        "Published": published,
        "Left out, because the puzzle's text may not be republished": withheld,
        "Left out, unless you add --allow FILE": hidden,
        "With no example, these days were only imported, so their pages may lack a helper": untried,
        "A page can import these packages only if Pyodide ships them": content.packages,
        "May not run in a browser": [obstacle for entry in entries for obstacle in entry.obstacles],
    }


def _refuse_other_workspace(folder: Path, workspace: Path | None) -> None:
    """Raise an error if the folder is in a workspace that the command was not run in."""
    here = (workspace or Path.cwd()).resolve()
    owner = find_workspace(Path(os.path.abspath(folder))) or find_workspace(Path(os.path.realpath(folder)))
    if owner and not here.is_relative_to(owner.resolve()):
        raise UsageError(
            f"Nothing was built: {folder} is in the workspace {owner}, and this command was run outside it. "
            "To publish that workspace's days, run `aoc site` there."
        )


def _published_texts(content: Content) -> dict[str, str]:
    """Return what goes in of each of the user's files."""
    texts = {name: source.text for name, source in content.sources.items()}
    for entry in content.entries:
        if entry.examples:
            inputs = [task.input for task in entry.examples]
            examples = [f"{given.text}\n{dict(given.expected)}\n{dict(given.params)}" for given in inputs]
            texts[entry.examples_file] = "\n".join(examples)
    return texts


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
