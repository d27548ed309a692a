"""The marked section of a README. Every byte outside it stays as it is."""

import re
import stat
from pathlib import Path
from typing import NamedTuple

from markdown_it import MarkdownIt

from ...errors import AocError
from ...files import replace

START, END = "<!-- aoc readme: start -->", "<!-- aoc readme: end -->"
BOM = "\ufeff"


class Marked(NamedTuple):
    path: Path
    before: str  # up to the end of the first marker's line
    lines: list[str]  # between the markers
    after: str
    newline: str

    def write(self, lines: list[str]) -> None:
        mode = stat.S_IMODE(self.path.stat().st_mode) if self.path.exists() else 0o644
        replace(self.path, self.before + "".join(line + self.newline for line in lines) + self.after, mode)


def read(workspace: Path) -> Marked:
    """Read the README, and split it at the markers. A README with no markers gets an empty section at its end."""
    path = min(workspace.glob("[Rr][Ee][Aa][Dd][Mm][Ee].[Mm][Dd]"), default=workspace / "README.md")
    text = _read_exactly(path)
    newline = "\r\n" if text.count("\r\n") * 2 > text.count("\n") else "\n"
    if not _markers(text):
        if text.removeprefix(BOM):
            text += newline * (1 if text.endswith("\n") else 2)
        text += f"{START}{newline}{END}{newline}"
    markers, lines = _markers(text), _split_lines(text)
    if not markers:
        raise AocError(f"{path.name} ends within a code block. Close the block, so that the table can follow it.")
    if list(markers.values()) != [START, END]:
        raise AocError(f"{path.name} must have the line {START} once, and then the line {END} once.")
    first, last = markers
    before, after = "".join(lines[: first + 1]), "".join(lines[last:])
    if re.search(r"(?m)^(<{7}|>{7}) ", before + after):
        raise AocError(f"{path.name} has a merge conflict outside the marked section. Resolve the conflict first.")
    return Marked(path, before, [line.rstrip("\r\n") for line in lines[first + 1 : last]], after, newline)


def _read_exactly(path: Path) -> str:
    """Return the file's text with its line ends and BOM unchanged, or an empty text if there is no file."""
    try:
        text = path.read_bytes().decode()
    except FileNotFoundError:
        return ""
    except OSError as error:
        raise AocError(f"Cannot read {path.name}: {error.strerror}.") from None
    except UnicodeDecodeError:
        text = None
    if text is None or "\0" in text:
        raise AocError(f"{path.name} is in another encoding: save it as UTF-8.")
    return text


def _split_lines(text: str) -> list[str]:
    """Split at Markdown's line ends, and keep them. `splitlines` would also split at other characters."""
    return re.split(r"(?<=\n)|(?<=\r)(?!\n)", text)


def _markers(text: str) -> dict[int, str]:
    """Return the markers by line number, except those within a code block."""
    text = text.removeprefix(BOM)
    blocks = (token.map for token in MarkdownIt().parse(text) if token.type in ("fence", "code_block") and token.map)
    quoted = {number for block in blocks for number in range(*block)}
    lines = enumerate(line.strip() for line in _split_lines(text))
    return {number: line for number, line in lines if line in (START, END) and number not in quoted}
