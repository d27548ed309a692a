"""The `aoc` command: choose a subcommand, run it, and turn failures into messages and exit statuses."""

import argparse
import atexit
import gc
import io
import os
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from . import __version__
from .errors import AocError, UsageError
from .model import Command
from .notices import listener, note, status
from .plugins.entry_points import installed
from .plugins.loading import hook
from .report.terminal import console, one_line, width

GUIDE = """\
Run, time and check Advent of Code solutions.

  aoc run 2021 4        solve a day that ships with aoc
  aoc login             once, so that aoc can fetch your inputs
  aoc new 2019 1        start days/y2019/day01.py in this folder
  aoc run --watch       rerun the examples and your input on each save
  aoc submit            send the answer; nothing else ever does

commands:
{commands}

`aoc COMMAND --help` says more. `aoc --version` shows the version."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self.prog}: {message}. See `{self.prog} --help`.")


def main() -> NoReturn:
    _prepare_process()
    listener.set(console)
    code = _status()
    if not installed()["aoc"]:  # a plugin may count on a normal exit; we need none, and it takes a tenth of a run
        atexit._run_exitfuncs()
        with suppress(OSError):
            sys.stdout.flush()
            sys.stderr.flush()
        os._exit(code)
    sys.exit(code)


def _status() -> int:
    try:
        return _dispatch(sys.argv[1:])
    except AocError as error:
        note(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        note("Stopped.")
        return 130
    except BrokenPipeError:  # as in `aoc list | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 141
    except OSError as error:
        note(f"The system refused: {error}. Check that the folder still exists, and that the disk is not full.")
        return 1
    finally:
        status()


def _prepare_process() -> None:
    if not hasattr(sys.modules.get("aocd.runner"), "__file__"):
        sys.modules.pop("aocd.runner", None)  # the stand-in from aoc_framework.pth
    if sys.stdin is None:  # closed, and a pipe must not take its number
        sys.stdin = open(os.devnull)  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        os.system("")  # makes the console obey escape sequences
    else:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, lambda number, _: sys.exit(128 + number))  # unwinding stops the workers


def commands() -> dict[str, Command]:
    found: dict[str, Command] = {}
    for group in hook().aoc_commands():
        for command in group:
            found.setdefault(command.name, command)
    return found


def _dispatch(argv: list[str]) -> int:
    name, *rest = argv or ["--help"]
    if name in ("--version", "-V"):
        print(f"aoc {__version__}")
        return 0
    known = commands()
    if name in ("--help", "-h", "help"):
        if rest and rest[0] in known:
            return _dispatch([rest[0], "--help"])
        print(GUIDE.format(commands="\n".join(one_line(f"  {c.name:<14}{c.summary}") for c in known.values())))
        return 0
    if name not in known:
        hint = f"Did you mean `aoc run {' '.join(argv)}`?" if name.isdigit() else f"Choose from {', '.join(known)}."
        raise UsageError(f"aoc has no command {name!r}. {hint}")
    try:
        module = import_module(known[name].module)
        configure, run = module.configure, module.run
    except Exception as error:
        raise AocError(f"The command {name} is broken: {known[name].module}: {error!r}") from None
    columns = min(width(sys.stdout), 100)  # given here, since argparse would import shutil for it
    parser = _Parser(
        prog=f"aoc {name}",
        description=module.__doc__,
        allow_abbrev=False,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=columns),
    )
    configure(parser)
    args, extra = parser.parse_known_args(rest)
    if extra:  # such as `2021 --json 4`
        args = parser.parse_intermixed_args(rest)
    gc.freeze()
    gc.enable()
    return int(run(args) or 0)
