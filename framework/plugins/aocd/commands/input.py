"""Print a puzzle's input: the one that `aoc run` would use.

aoc input 2021 4 | head
aoc input                    the input of the day that you edited last
"""

import sys
from argparse import ArgumentParser, Namespace

from ....commands.arguments import add_puzzle, add_user, one_puzzle
from ....console import safe


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser)
    add_user(parser)


def run(args: Namespace) -> int:
    text = args.session.input(*one_puzzle(args)).text
    if sys.stdout.isatty():
        print(safe(text))
    else:
        sys.stdout.buffer.write(f"{text}\n".encode())
    return 0
