"""A reader who follows a page of the manual: saves its files, types its commands, and compares what the terminal shows.

docs/internals/developing.md says how a page's fenced blocks are read.
"""

import io
import os
import re
from dataclasses import dataclass
from pathlib import Path

import pexpect
import pyte
from markdown_it import MarkdownIt

from tests.support.standin import ELF
from tests.support.user import AOC, CHECKOUT

ROWS, COLUMNS = 100, 200  # so that nothing scrolls away or wraps
ANY_LINES = "..."
# What differs from one run to the next.
VOLATILE = [
    r"\d[\d.,]* ?(?:ns|µs|ms|s)\b",
    r"[-+]?\d[\d.]*[%x](?!\w)",
    r"\b\d+:\d\d(?::\d\d)?\b",
    r"\b(?:(?<=cpython )|(?<=pypy )|(?<=aoc ))\d+\.\d+\.\d+",
    r"\d+ samples",
]


@dataclass
class File:
    name: str
    text: str
    append: bool


@dataclass
class Command:
    line: str
    output: str = ""


def steps_of(markdown):
    """Return the files and the commands of a page, in order."""
    steps = []
    for block in MarkdownIt().parse(markdown):
        if block.type != "fence":
            continue
        if title := re.search(r'title="(.+)"', block.info):
            steps.append(File(title[1], block.content, block.info.endswith(" append")))
        elif block.info == "console":
            for text in re.split(r"(?m)^\$ ", block.content)[1:]:
                line, _, output = text.partition("\n")
                steps.append(Command(line, output))
        elif block.info == "text":
            last = [step for step in steps if isinstance(step, Command)][-1]
            last.output += f"{ANY_LINES}\n{block.content}{ANY_LINES}\n"
    return steps


def matches(expected, shown, volatile=VOLATILE):
    """Return whether the output is the expected one, apart from times, spacing and where its lines break."""

    def plain(text):
        text = re.sub(r"(?m)^ *[~^]+$", "", text)  # each version of Python underlines a traceback in its own way
        return " ".join(re.sub("|".join(volatile), "#", text).split())

    pieces = re.split(rf"(?m)^{re.escape(ANY_LINES)}$", expected)
    return bool(re.fullmatch(".*?".join(re.escape(plain(piece)) for piece in pieces), plain(shown)))


class Terminal:
    """One command in a pseudo-terminal."""

    def __init__(self, user, line, rows=ROWS, columns=COLUMNS):
        env = user.env | {"PATH": f"{Path(AOC).parent}{os.pathsep}{user.env['PATH']}"}
        options = {"cwd": user.folder, "env": env, "dimensions": (rows, columns), "timeout": 90}
        self._child = pexpect.spawn("sh", ["-c", f"exec {line}"], encoding="utf-8", **options)
        self._child.delaybeforesend = None
        self._child.logfile_read = self._log = io.StringIO()
        self._size = (columns, rows)
        self._earlier_screens = []

    @property
    def screen(self):
        screen = pyte.Screen(*self._size)
        pyte.Stream(screen).feed(self._log.getvalue())
        return screen

    def wait_for(self, *patterns):
        for pattern in patterns:
            self._child.expect(pattern)

    def press(self, keys):
        self._child.send(keys)

    def look(self):
        """Keep what is on the screen now, such as a status line that will be erased."""
        self._earlier_screens.append("\n".join(line.rstrip() for line in self.screen.display).rstrip())

    def finish(self):
        """Wait for the command to end, and return all that the reader saw."""
        self._child.expect(pexpect.EOF)
        self._child.wait()
        self._child.ptyproc.delayafterclose = 0  # a pause in which a command that still runs could end
        self.look()
        return "\n".join(self._earlier_screens)

    def close(self):
        self._child.close(force=True)


class Reader:
    def __init__(self, user, page):
        self.user = user
        self.steps = steps_of((CHECKOUT / page).read_text(encoding="utf-8"))
        self.volatile = list(VOLATILE)

    def follow(self, until=None):
        """Take the remaining steps, or those before the next command that starts with `until`."""
        while self.steps:
            step = self.steps[0]
            if until and isinstance(step, Command) and step.line.startswith(until):
                return
            self.step()
        assert until is None, f"the page has no command {until}"

    def step(self, operate=None):
        """Take one step. `operate` gets the Terminal of a command that waits for keys or saves."""
        step = self.steps.pop(0)
        if isinstance(step, File):
            path = self.user.folder / step.name
            self.user.write(step.name, (path.read_text() + "\n" if step.append else "") + step.text)
            return
        terminal = Terminal(self.user, step.line)
        try:
            if operate:
                operate(terminal)
            shown = terminal.finish()
        finally:
            terminal.close()
        self.check(step, self._with_the_manuals_paths(shown))

    def check(self, command, shown):
        assert ELF[:40] not in shown, "the token leaked"
        assert matches(command.output, shown, self.volatile), f"$ {command.line}\n{shown}"

    def _with_the_manuals_paths(self, text):
        text = text.replace(str(self.user.aocd), "/home/you/.config/aocd")
        return text.replace(str(self.user.folder), "/home/you/advent")
