"""The public Launch, with which a plugin's kind of solver runs a program or calls a function."""

import os
from collections.abc import Sequence

from ... import model
from ...solvers.days import place_of
from ...worker.messages import Location
from .worker import CallFunction, RunCommand


class Launch(model.Launch):
    """How a worker runs a solver. A plugin makes one with `process` or `call`."""

    @classmethod
    def process(
        cls, command: Sequence[str | os.PathLike[str]], *, folder: str = "", part: int | None = None
    ) -> "Launch":
        """Run a program, which gets the input on stdin and its path in place of `{input}`, and prints the answers."""
        words = [os.fspath(word) for word in command]
        if isinstance(command, str) or not words:
            raise TypeError("a command is a list of words")
        return cls(RunCommand(words=words), Location(folder=os.fspath(folder)), part, python="usual")

    @classmethod
    def call(cls, target: str, /, *, part: int | None = None, **keywords: object) -> "Launch":
        """Call `module:function` in the runner's own Python. It gets the text, and returns or prints the answers."""
        module, _, function = target.partition(":")
        action = CallFunction(name=function, keywords=keywords, one_part=part is not None)
        return cls(action, Location(module=module, root=place_of(module)[0]), part, python="runner's")
