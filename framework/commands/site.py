"""Build a static site on which readers run your days, in their browser, on their own input.

aoc site public --serve             build into public/, and preview it
aoc site public --timings before    add a chart of `aoc bench --save before`

Only the .py files under days/, the helpers that they import and your own examples go in. The build stops if one holds a
token or a personal input.
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from ..notices import count
from ..publish.build import build
from ..report.terminal import one_line, say


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("outdir", type=Path, metavar="OUTDIR", help="a new or empty folder, or an earlier build")
    parser.add_argument("--serve", action="store_true", help="preview it on this computer")
    parser.add_argument("--port", type=int, default=8000, help="for --serve (8000)")
    parser.add_argument("--timings", metavar="NAME", help="chart this saved benchmark")
    parser.add_argument("--pyodide", type=Path, metavar="DIR", help="bundle this copy, so that no CDN is needed")
    parser.add_argument("--allow", action="append", default=[], metavar="FILE", help="it may hold answers or paths")


def run(args: Namespace) -> int:
    built = build(args.outdir, args.session, timings=args.timings, pyodide=args.pyodide, allow=args.allow)
    say("\n".join(["Published:", *(f"  {one_line(name)}" for name in built.published)]))
    for file, examples in built.withheld.items():
        say(f"Left out, as puzzle text: {count(examples, 'example')} of {file}")
    if built.obstacles:
        say("\n".join(["May not run in a browser:", *(f"  {one_line(each)}" for each in built.obstacles)]))
    say(one_line(f"Built {count(built.days, 'day')} in {args.outdir}."))
    if args.serve:
        from ..publish.serve import serve

        serve(args.outdir, args.port)
    return 0
