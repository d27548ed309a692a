"""Show a puzzle's text: styled and paged on a terminal, and as Markdown in a pipe.

aoc read 2021 4
aoc read --part 2            of the day that you edited last
aoc read 2021 4 > day04.md

Until part 2 is cached, each read asks the site whether it has opened.
"""

import os
import sys
from argparse import ArgumentParser, Namespace

from ..errors import AocError
from ..report import puzzle_text
from ..report.terminal import is_terminal, say, width
from .arguments import add_puzzle, add_user, one_puzzle

WIDEST = 100


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("--part", type=int, choices=(1, 2), help="only this part")
    parser.add_argument("--refresh", action="store_true", help="fetch the page again")
    add_user(parser)


def run(args: Namespace) -> int:
    puzzle = one_puzzle(args)
    articles = args.session.page(puzzle, args.refresh).articles
    if args.part and not (articles := articles[args.part - 1 : args.part]):
        raise AocError(f"Part 2 of {puzzle} opens once part 1 is won.")
    if not is_terminal(sys.stdout):
        say(puzzle_text.markdown(articles))
        return 0
    text = puzzle_text.styled(articles, min(width(sys.stdout), WIDEST), colour=not os.environ.get("NO_COLOR"))
    if text.count("\n") + 1 < (os.get_terminal_size().lines or 24):
        say(text)
    else:
        from pydoc import pager

        os.environ["LESS"] = f"-R {os.environ.get('LESS', '-X')}"  # less must pass the styles through
        os.environ.pop("MANPAGER", None)  # pydoc prefers it, but this is no manual page
        pager(text + "\n")
    return 0
