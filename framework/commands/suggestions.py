"""Say what the user may have meant by a command line that aoc does not understand."""

import os
import re
from argparse import ArgumentParser
from collections.abc import Collection, Mapping

from ..accounts import as_argument
from ..errors import closest
from ..model import Command
from .arguments import add_run_options

OWN_OPTIONS = ("--help", "--version")  # which need no command


def unknown_command(words: list[str], commands: Mapping[str, Command]) -> str:
    """Return the message for a command line whose first word is no command."""
    name, *rest = words
    if name.startswith("-"):
        return _option_first(words, commands)
    problem = f"aoc has no command {name!r}."
    if f"--{name}" in OWN_OPTIONS:
        return f"{problem} {_did_you_mean([f'--{name}'])}"
    if f"--{name}" in _options_of_run():
        return f"{problem} {_did_you_mean(['run', *rest, f'--{name}'])}"
    if name[:1].isdigit() or os.path.isfile(name):
        return f"{problem} {_did_you_mean(_with_command_first(words, commands))}"
    if command := _meant_command(name.lower(), commands):
        return f"{problem} {_did_you_mean([command, *rest])}"
    return f"{problem} The commands are {', '.join(commands)}. `aoc --help` says what each does."


def _meant_command(word: str, commands: Mapping[str, Command]) -> str | None:
    """Return the command that the word shortens or misspells, or else the only one whose summary has the word."""
    shortened = [name for name in commands if name.startswith(word)]
    misspelt = [name for name in commands if _is_one_slip(word, name)]
    described = [name for name, command in commands.items() if word in re.findall(r"\w{4,}", command.summary.lower())]
    return next((names[0] for names in (shortened, misspelt, described) if len(names) == 1), None)


def _is_one_slip(typed: str, meant: str) -> bool:
    """Return whether one letter is wrong, missing or extra, or two neighbours have changed places."""
    while typed and meant and typed[0] == meant[0]:
        typed, meant = typed[1:], meant[1:]
    while typed and meant and typed[-1] == meant[-1]:
        typed, meant = typed[:-1], meant[:-1]
    return max(len(typed), len(meant)) <= 1 or (len(typed) == 2 and typed == meant[::-1])


def _meant_option(word: str, options: Collection[str]) -> list[str]:
    """Return the closest option, if there is one, and then any number that was stuck to it, as in `--part1`."""
    name = word.rstrip("0123456789")
    if name != word and name.rstrip("-") in options:
        return [name.rstrip("-"), word.removeprefix(name)]
    option = closest(word, options)
    return [option] if option else []


def _option_first(words: list[str], commands: Collection[str]) -> str:
    option = words[0].partition("=")[0]
    has_command = any(word in commands for word in words)
    if not has_command and option not in _options_of_run():
        meant = _meant_option(option, [*OWN_OPTIONS, *_options_of_run()])
        if not meant:
            return f"aoc has no option {option}. Start with a command: `aoc --help` lists them."
        line = meant if meant[0] in OWN_OPTIONS else _with_command_first([*meant, *words[1:]], commands)
        return f"aoc has no option {option}. {_did_you_mean(line)}"
    return f"The command comes first, and options after it. {_did_you_mean(_with_command_first(words, commands))}"


def _with_command_first(words: list[str], commands: Collection[str]) -> list[str]:
    """Return the words with their command moved to the front. If they have none, it is `run`."""
    for index, word in enumerate(words):
        if word in commands:
            return [word, *words[index + 1 :], *words[:index]]
    return ["run", *words]


def _did_you_mean(words: list[str]) -> str:
    return f"Did you mean `aoc {' '.join(map(as_argument, words))}`?"


def unknown_arguments(parser: ArgumentParser, extra: list[str]) -> str:
    """Return the message for the words that a command's parser has left over."""
    word = next((word for word in extra if word.startswith("-")), extra[0])
    name = word.partition("=")[0]
    problem = f"{parser.prog} has no option {name}." if word.startswith("-") else f"{parser.prog} cannot use {word!r}."
    if meant := _meant_option(name, _options_of(parser)):
        return f"{problem} Did you mean `{' '.join(meant)}`?"
    return f"{problem} `{parser.prog} --help` lists what it takes."


def unknown_choice(name: str, value: object, choices: Collection[object]) -> str:
    """Return the message for a value that is not among the choices of the argument `name`."""
    *others, last = texts = [str(choice) for choice in choices]
    problem = f"{name} must be {', '.join(others)} or {last}" if others else f"{name} must be {last}"
    if choice := closest(str(value), texts):
        return f"{problem}, not {value}. Did you mean `{choice}`?"
    return f"{problem}, not {value}."


def _options_of(parser: ArgumentParser) -> list[str]:
    return [option for option in parser._option_string_actions if option.startswith("--")]


def _options_of_run() -> list[str]:
    parser = ArgumentParser(add_help=False)
    add_run_options(parser)
    return _options_of(parser)
