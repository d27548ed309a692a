"""The `aoc` command: choose a subcommand, run it, and turn failures into messages and exit statuses."""

import argparse
import errno
import io
import os
import re
import signal
import sys
from contextlib import suppress
from importlib import import_module
from typing import NoReturn

from . import __version__
from .console import console, listener, note, one_line, width
from .errors import AocError, UsageError
from .execute.pool import Pool
from .model import Command
from .session import Session

if sys.platform == "win32":
    from .execute import windows

GUIDE = """\
Run, time and check Advent of Code solutions.

  aoc run 2021 4        try a solution that comes with aoc
  aoc new 2019 1        start a day in this folder; you need not log in
  aoc run --watch       run its examples and your input each time you save
  aoc init              set up a folder of solutions that you have already
  aoc login             let aoc fetch your inputs and send your answers
  aoc submit            send an answer to the site, which `aoc run` never does

A solver is one solution of one puzzle. A workspace is the folder that holds your solvers.

commands:
{commands}

`aoc COMMAND --help` explains a command. `aoc --version` shows the version."""


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{self.prog}: {message}. See `{self.prog} --help`.")

    def parse_command_line(self, words: list[str]) -> argparse.Namespace:
        """Return the arguments. For a word that the command does not take, raise UsageError with a suggestion."""
        args, extra = self.parse_known_args(words)
        if extra:  # such as `2021 --json 4`
            args, extra = self.parse_known_intermixed_args(words)
        if extra:
            from .commands.suggestions import unknown_arguments

            raise UsageError(unknown_arguments(self, extra))
        return args


def main(pool: Pool) -> int:
    """Run the command line, and return the exit status."""
    _prepare_process()
    listener.set(console)
    pool.pass_on_suspension()
    with Session(pool=pool) as session:
        try:
            return _run_and_explain(session)
        except OSError as error:
            return _explain_os_error(error)


def _run_and_explain(session: Session) -> int:
    try:
        return _dispatch(session, sys.argv[1:])
    except AocError as error:
        note(str(error))
        return error.exit_status
    except KeyboardInterrupt:
        note("Stopped.")
        return 130
    finally:
        console.fresh_line()
        sys.stdout.flush()


def _explain_os_error(error: OSError) -> int:
    closed_pipe = errno.EINVAL if sys.platform == "win32" and not error.filename else errno.EPIPE
    if error.errno == closed_pipe:  # as in `aoc list | head`
        status = 141
    else:
        status = 1
        with suppress(OSError):
            note(f"The system refused: {error}. Check that the folder still exists, and that the disk is not full.")
    for stream in (sys.stdout, sys.stderr):  # or Python's own last flush would fail too
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return status


def _dispatch(session: Session, words: list[str]) -> int:
    name, *rest = words or ["--help"]
    if name in ("--version", "-V"):
        print(f"aoc {__version__}")
        return 0
    session.loads_plugin_files = False  # until it is clear that this command may run the workspace's code
    if not words and "_ARGCOMPLETE" in os.environ:  # the shell asks what may follow
        name, rest = "completion", ["--reply"]
    command = session.plugins.commands.get(name)
    if command is None or command.loads_plugin_files:
        session.load_plugin_files()
    known = session.plugins.commands
    if name in ("--help", "-h", "help"):
        if not rest or rest[0].startswith("-"):
            print(GUIDE.format(commands="\n".join(one_line(f"  {c.name:<14}{c.summary}") for c in known.values())))
            return 0
        name, rest = rest[0], ["--help"]
    if name not in known:
        from .commands.suggestions import unknown_command

        raise UsageError(unknown_command([name, *rest], known))

    plugin = session.plugins.supplier_of(known[name])
    if plugin is None:
        return _run_command(session, known[name], rest)
    leaving = SystemExit(1)  # if the plugin turns out to be broken
    with plugin.guarding(AocError, has_stdout=True):
        try:
            return _run_command(session, known[name], rest)
        except SystemExit as asked:  # as after --help, which is no failure of the plugin's
            leaving = asked
    raise leaving


def _run_command(session: Session, command: Command, words: list[str]) -> int:
    argparse._ = str  # type: ignore[attr-defined]  # or it would search the disk for translations
    module = import_module(command.module)  # such as commands/run.py
    columns = min(width(sys.stdout), 100)
    parser = _Parser(
        prog=f"aoc {command.name}",
        description=re.sub(r"(?m)^(?=aoc )", "  ", module.__doc__ or ""),  # a formatter would undo an indent there
        allow_abbrev=False,
        formatter_class=lambda prog: argparse.RawDescriptionHelpFormatter(prog, width=columns),
    )
    parser.set_defaults(session=session)
    module.configure(parser)
    args = parser.parse_command_line(words)
    session.user = getattr(args, "user", None)
    return int(module.run(args) or 0)


def _prepare_process() -> None:
    if not hasattr(sys.modules.get("aocd.runner"), "__file__"):
        sys.modules.pop("aocd.runner", None)  # the stand-in from aoc_framework.pth
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # it is closed, and a pipe must not take its number
            setattr(sys, name, open(os.devnull, mode))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if sys.platform == "win32":
        windows.obey_escape_sequences()
    else:
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) is not signal.SIG_IGN:
                signal.signal(number, lambda number, _: sys.exit(128 + number))  # unwinding stops the workers
