"""Build a static site on which readers run your days, in their browser, on their own input.

aoc site public --serve             build into public/, and preview it
aoc site public --timings before    add a chart of `aoc bench --save before`

Only the .py files under days/ and your own examples go in. The build stops if one holds a token or a personal input.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..bench import baseline
from ..errors import UsageError
from ..notices import count
from ..publish import bundle, content, leaks, output
from ..publish.pages import pages
from ..report.terminal import one_line, say
from ..solvers.kinds.day import SHIPPED_ROOT
from ..storage.reading import stored
from ..workspace import layout as workspace


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("outdir", type=Path, metavar="OUTDIR", help="a new or empty folder, or an earlier build")
    parser.add_argument("--serve", action="store_true", help="preview it on this computer")
    parser.add_argument("--port", type=int, default=8000, help="for --serve (8000)")
    parser.add_argument("--timings", metavar="NAME", help="chart this saved benchmark")
    parser.add_argument("--pyodide", type=Path, metavar="DIR", help="bundle this copy, so that no CDN is needed")
    parser.add_argument("--allow", action="append", default=[], metavar="FILE", help="it may hold answers or paths")


def run(args: Namespace) -> int:
    own = workspace.find()
    root = own or SHIPPED_ROOT
    output.earlier_files(args.outdir)
    timings = baseline.load(args.timings, own) if args.timings else []
    sources = content.sources(root)
    texts = {name: content.source_text(name, data) for name, data in sources.items()}
    if not (entries := content.entries(root, texts)):
        raise UsageError("There is no day under days/ to publish. Scripts cannot run in the browser.")
    for entry in (entry for entry in entries if entry.examples):
        given = [task.input for task in entry.examples]
        texts[entry.examples_file] = "\n".join(f"{g.text}\n{dict(g.expected)}\n{dict(g.params)}" for g in given)
    if own:  # the shipped days are public already
        allowed = {workspace.shown(Path(file).resolve(), root) for file in args.allow}
        secrets = list(leaks.secrets(root))
        leaks.check(texts, secrets, allowed)
        # Comments and withheld examples stay out of the site, but the repository that it comes from is public too.
        whole = {entry.examples_file: stored(root / entry.examples_file) for entry in entries}
        leaks.check(whole, secrets, set(whole))

    files = pages(entries, timings, "../pyodide/" if args.pyodide else bundle.CDN)
    files |= {"static/python.zip": bundle.archive(sources), ".nojekyll": b""}
    output.write(args.outdir, files | (bundle.pyodide(args.pyodide) if args.pyodide else {}))

    say("\n".join(["Published:", *(f"  {one_line(name)}" for name in sorted(texts))]))
    for entry in (entry for entry in entries if entry.withheld):
        say(f"Left out, as puzzle text: {count(entry.withheld, 'example')} of {entry.examples_file}")
    say(one_line(f"Built {count(len(entries), 'day')} in {args.outdir}."))
    if args.serve:
        from ..publish.serve import serve

        serve(args.outdir, args.port)
    return 0
