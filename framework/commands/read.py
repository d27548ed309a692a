"""Show a puzzle's text: styled and paged on a terminal, and as Markdown in a pipe.

aoc read 2021 4
aoc read --part 2            of the day that you edited last
aoc read 2021 4 > day04.md

Until part 2 is cached, each read asks the site whether it has opened.
"""

from argparse import ArgumentParser, Namespace

from ..errors import AocError
from ..report import puzzle_text
from .arguments import add_puzzle, add_user, one_puzzle


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("--part", type=int, choices=(1, 2), help="only this part")
    parser.add_argument("--refresh", action="store_true", help="fetch the page again")
    add_user(parser)


def run(args: Namespace) -> int:
    puzzle = one_puzzle(args)
    articles = args.session.page(puzzle, args.refresh).articles
    if args.part:
        if args.part > len(articles):
            raise AocError(f"Part 2 of {puzzle} opens once part 1 is won.")
        articles = [articles[args.part - 1]]
    puzzle_text.show_articles(articles)
    return 0
