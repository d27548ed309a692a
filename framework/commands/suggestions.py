"""Say what is wrong with a command line that aoc does not understand, and name the closest word that it knows."""

import os
from argparse import ArgumentParser
from collections.abc import Collection

from ..console import as_argument
from ..errors import closest

LIKENESS = 0.65  # commands are short words, so unrelated ones are often a little alike


def unknown_command(words: list[str], commands: Collection[str]) -> str:
    """Return the message for a command line whose first word is no command."""
    name, *rest = words
    if name.startswith("-"):
        return "The command comes first, and options after it, as in `aoc run --watch`. See `aoc --help`."
    problem = f"aoc has no command {name!r}."
    if name[:1].isdigit() or os.path.isfile(name):
        meant = ["run", *words]
    elif command := closest(name, [*commands, "--version"], LIKENESS):
        meant = [command, *rest]
    else:
        return f"{problem} The commands are {', '.join(commands)}. `aoc --help` says what each does."
    return f"{problem} Did you mean `aoc {' '.join(map(as_argument, meant))}`? `aoc --help` lists the commands."


def unknown_arguments(parser: ArgumentParser, extra: list[str]) -> str:
    """Return the message for the words that a command's parser has left over."""
    word = next((word for word in extra if word.startswith("-")), extra[0])
    name = word.partition("=")[0]
    problem = f"{parser.prog} has no option {name}." if word.startswith("-") else f"{parser.prog} cannot use {word!r}."
    options = [option for option in parser._option_string_actions if option.startswith("--")]
    if meant := closest(name, options):
        return f"{problem} Did you mean `{meant}`?"
    return f"{problem} `{parser.prog} --help` lists what it takes."
