"""From the words after `aoc` to the command that they name."""

import argparse
import gc
import os
import re
import sys
from contextlib import nullcontext
from importlib import import_module
from typing import NoReturn

from .. import __version__
from ..console import one_line, width
from ..errors import AocError, UsageError
from ..model import Command
from ..session import Session

GUIDE = """\
Run, time and check Advent of Code solutions.

  aoc run 2021 4        solve a day that ships with aoc
  aoc init              take a repository of solutions as it is
  aoc login             once, so that aoc can fetch your inputs
  aoc new 2019 1        start a day in this folder
  aoc run --watch       rerun the examples and your input on each save
  aoc submit            send the answer; a run never does
  aoc play              all of that in one terminal, with a key to send

commands:
{commands}

`aoc COMMAND --help` says more. `aoc --version` shows the version."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self.prog}: {message}. See `{self.prog} --help`.")


def dispatch(session: Session, argv: list[str]) -> int:
    if not argv and "_ARGCOMPLETE" in os.environ:
        from .completion import complete

        complete(session)
    name, *rest = argv or ["--help"]
    if name in ("--version", "-V"):
        print(f"aoc {__version__}")
        return 0
    known = session.plugins.commands
    if name in ("--help", "-h", "help"):
        if rest and rest[0] in known:
            return dispatch(session, [rest[0], "--help"])
        print(GUIDE.format(commands="\n".join(one_line(f"  {c.name:<14}{c.summary}") for c in known.values())))
        return 0
    if name not in known:
        hint = f"Did you mean `aoc run {' '.join(argv)}`?" if name.isdigit() else f"Choose from {', '.join(known)}."
        raise UsageError(f"aoc has no command {name!r}. {hint}")
    guard = session.plugins.guard_of(known[name])
    with guard.containing(AocError, prints=True) if guard else nullcontext():
        try:
            return _run(session, known[name], rest)
        except SystemExit as leaving:  # as after --help, which is no failure of a plugin's
            ending = leaving
        finally:
            sys.stdout.flush()
    if guard and guard.failure:
        return 1
    raise ending


def _run(session: Session, command: Command, words: list[str]) -> int:
    vars(argparse)["_"] = str  # it would search the disk for a translation of each message
    module = import_module(command.module)
    columns = min(width(sys.stdout), 100)  # given here, since argparse would import shutil for it
    parser = _Parser(
        prog=f"aoc {command.name}",
        description=re.sub(r"(?m)^(?=aoc )", "  ", module.__doc__ or ""),  # a formatter would undo an indent there
        allow_abbrev=False,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=columns),
    )
    parser.set_defaults(session=session)
    module.configure(parser)
    args, extra = parser.parse_known_args(words)
    if extra:  # such as `2021 --json 4`
        args = parser.parse_intermixed_args(words)
    session.user = getattr(args, "user", None)
    gc.freeze()
    gc.enable()
    return int(module.run(args) or 0)
