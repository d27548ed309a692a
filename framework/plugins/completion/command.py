"""Print the script that gives your shell tab completion for `aoc`.

To turn completion on, add one of these lines to your shell's start-up file:

  eval "$(aoc completion bash)"                                 in ~/.bashrc
  eval "$(aoc completion zsh)"                                  in ~/.zshrc, after compinit
aoc completion fish | source                                  in config.fish
aoc completion powershell | Out-String | Invoke-Expression    in $PROFILE
"""

import os
from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import suppress
from importlib import import_module

from argcomplete.finders import CompletionFinder
from argcomplete.shell_integration import shellcode

from ...console import unheard
from ...errors import AocError
from ...puzzle import Puzzle
from ...session import Session


def configure(parser: ArgumentParser) -> None:
    wanted = parser.add_mutually_exclusive_group(required=True)
    wanted.add_argument(
        "shell", nargs="?", choices=("bash", "zsh", "fish", "powershell"), help="the shell that you use"
    )
    wanted.add_argument("--reply", action="store_true", help=SUPPRESS)  # cli.py gives this when the shell is asking


def run(args: Namespace) -> int:
    if args.reply:
        _complete(args.session)
    else:
        print(shellcode(["aoc"], shell=args.shell))
    return 0


def _complete(session: Session) -> None:
    """Answer the shell, and exit. Only the command that is being typed is imported."""
    if os.environ.get("_ARGCOMPLETE_SHELL") == "powershell":  # it drops the space that says that a new word begins
        os.environ["COMP_LINE"] = os.environ["COMP_LINE"].ljust(int(os.environ["COMP_POINT"]))
    top = ArgumentParser(prog="aoc")
    commands = top.add_subparsers()
    typed = os.environ.get("COMP_LINE", "").split()
    for command in session.plugins.commands.values():
        parser = commands.add_parser(command.name, help=command.summary.replace("%", "%%"))
        if command.name in typed:
            parser.set_defaults(session=session)
            import_module(command.module).configure(parser)
            _offer_values(parser, session)
    CompletionFinder()(top, always_complete_options=False)


def _offer_values(parser: ArgumentParser, session: Session) -> None:
    def dates(parsed_args: Namespace, **_: object) -> list[str]:
        """Return the years that have a solver, or the days of a typed year. With no match, the shell offers files."""
        if not parsed_args.dates:
            return sorted({str(puzzle.year) for puzzle, _ in solvers()})
        year = parsed_args.dates[0]
        return sorted({str(puzzle.day) for puzzle, _ in solvers() if str(puzzle.year) == year})

    def solvers() -> list[tuple[Puzzle, str]]:
        with suppress(AocError), unheard():
            return [(puzzle, day.name) for puzzle, days in session.solvers().items() for day in days]
        return []

    offers = {"dates": dates, "solver": lambda **_: sorted({name for _, name in solvers()})}
    for action in parser._actions:
        if action.dest in offers:
            action.completer = offers[action.dest]  # type: ignore[attr-defined]  # argcomplete reads this
