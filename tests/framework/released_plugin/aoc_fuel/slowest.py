"""Show the slowest runs in FUEL_LOG."""

import os
from argparse import ArgumentParser, Namespace

from framework import AocError


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--top", type=int, default=3)


def run(args: Namespace) -> int:
    if not os.path.isfile(log := os.environ.get("FUEL_LOG", "")):
        raise AocError("Set FUEL_LOG, and run a day first.")
    with open(log, encoding="utf-8") as file:
        print(*sorted(file, key=lambda line: -int(line.split()[0]))[: args.top], sep="", end="")
    return 0
