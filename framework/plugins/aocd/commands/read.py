"""Show a puzzle's text in the terminal.

aoc read 2021 4              show the puzzle of 2021 day 4
aoc read --part 2            show part 2 of the day that you edited last
aoc read 2021 4 > day04.md   save the puzzle as Markdown

Part 2 shows once you have logged in and solved part 1, with aoc or in a browser.
"""

from argparse import ArgumentParser, Namespace

from ....commands.arguments import add_puzzle, add_user, one_puzzle
from ....errors import AocError
from ....report import puzzle_text
from ..player import page_of


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    parser.add_argument("--part", type=int, choices=(1, 2), help="show only this part")
    parser.add_argument("--refresh", action="store_true", help="fetch the puzzle's page again, even if it is cached")
    add_user(parser)


def run(args: Namespace) -> int:
    puzzle = one_puzzle(args)
    articles = page_of(args.session, puzzle, args.refresh).articles
    if args.part:
        if args.part > len(articles):
            raise AocError(f"Part 2 of {puzzle} shows once you are logged in (`aoc login`) and have won part 1.")
        articles = [articles[args.part - 1]]
    puzzle_text.show_articles(articles)
    return 0
