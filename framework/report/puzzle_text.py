"""A puzzle's text, as Markdown or styled for a terminal. Nothing in it can act on the terminal."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from ..console import is_terminal, safe, say, width

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

WIDEST = 100
STYLES = {"em": "bold", "strong": "bold", "h2": "bold green", "code": "cyan", "a": "underline", "s": "strike"}
BLOCKS = ("article", "p", "pre", "ul", "ol", "h2", "div", "blockquote", "table")


def _soup(articles: list[str]) -> BeautifulSoup:
    soup = BeautifulSoup("".join(articles), "html.parser")
    for tag in soup(["script", "style"]):
        tag.decompose()
    return soup


def markdown(articles: list[str]) -> str:
    from markdownify import MarkdownConverter

    soup = _soup(articles)
    for link in soup.find_all("a", href=re.compile("^/")):
        link["href"] = f"https://adventofcode.com{link['href']}"
    for code in soup.find_all("code"):  # Markdown has no emphasis inside code, and the site marks answers so
        if code.em and code.em.text == code.text and not code.find_parent(["pre", "em"]):
            code.wrap(soup.new_tag("strong"))
    converter = MarkdownConverter(heading_style="ATX", bullets="-")
    vars(converter)["convert_pre"] = lambda pre, *_, **__: _fenced(pre.text)
    return safe(converter.convert_soup(soup).strip())


def _fenced(text: str) -> str:
    """With every space and blank line, which an example may depend on."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    lines = text.removesuffix("\n")
    return f"\n\n{fence}\n{lines}\n{fence}\n\n"


def show_articles(articles: list[str], paged: bool = True) -> None:
    """Styled on a terminal, and as Markdown in a pipe."""
    if not is_terminal(sys.stdout):
        say(markdown(articles))
        return
    text = styled(articles, min(width(sys.stdout), WIDEST), colour=not os.environ.get("NO_COLOR"))
    if not paged or text.count("\n") + 1 < (os.get_terminal_size().lines or 24):
        say(text)
        return
    from pydoc import pager

    before = dict(os.environ)
    os.environ["LESS"] = f"-R {os.environ.get('LESS', '-X')}"  # less must pass the styles through
    os.environ.pop("MANPAGER", None)  # pydoc prefers it, but this is no manual page
    try:
        pager(text + "\n")
    finally:
        del os.environ["LESS"]
        os.environ.update(before)


def styled(articles: list[str], columns: int, colour: bool) -> str:
    from rich.console import Console

    console = Console(width=columns, force_terminal=colour, color_system="standard" if colour else None)
    with console.capture() as capture:
        for block, verbatim in _blocks(_soup(articles).children):
            console.print(block, soft_wrap=verbatim)
            console.print()
    return capture.get().rstrip("\n")


def _blocks(nodes: Iterable[PageElement]) -> Iterator[tuple["RenderableType", bool]]:
    """Each block, and whether its lines must stay as they are."""
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    loose = Text()
    for node in [*nodes, None]:
        if node is not None and not (isinstance(node, Tag) and node.name in BLOCKS):
            loose += _inline(node)
            continue
        if loose.plain.strip():
            yield loose[len(loose.plain) - len(loose.plain.lstrip()) :], False
        loose = Text()
        if not isinstance(node, Tag):
            break
        if node.name == "pre":
            yield Text("\n").join(Text("    ") + line for line in _inline(node, verbatim=True).split("\n")), True
        elif node.name in ("ul", "ol"):
            items = Table.grid(padding=(0, 1))
            items.add_column(no_wrap=True)
            items.add_column(overflow="fold")
            numbers = count(1)
            for item in node.children:
                if isinstance(item, Tag) and item.name == "li":
                    bullet = "  -" if node.name == "ul" else f"{next(numbers):2}."
                    items.add_row(bullet, Group(*(block for block, _ in _blocks(item.children))))
                elif item.text.strip():  # a browser shows whatever else a list holds
                    items.add_row("", Group(*(block for block, _ in _blocks([item]))))
            yield items, False
        elif node.name == "h2":
            yield _inline(node), False
        else:
            yield from _blocks(node.children)


def _inline(node: object, verbatim: bool = False) -> "Text":
    from rich.text import Text

    if type(node) is NavigableString:
        return Text(safe(node if verbatim else re.sub(r"\s+", " ", node)))
    if not isinstance(node, Tag):
        return Text()
    text = Text("\n" if node.name in ("br", "tr") else " " if node.name == "td" else "")
    for child in node.children:
        text += _inline(child, verbatim)
    text.stylize("bold yellow" if "star" in node.get_attribute_list("class") else STYLES.get(node.name, ""))
    return text
