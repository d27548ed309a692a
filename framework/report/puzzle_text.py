"""A puzzle's text, as Markdown or styled for a terminal. Control characters in the text are made harmless."""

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

MAX_WIDTH = 100
STYLES = {"em": "bold", "strong": "bold", "h2": "bold green", "code": "cyan", "a": "underline", "s": "strike"}
SEPARATORS = {"br": "\n", "tr": "\n", "td": " "}  # what goes before the content of these tags
BLOCKS = ("article", "p", "pre", "ul", "ol", "h2", "div", "blockquote", "table")


def show_articles(articles: list[str], paged: bool = True) -> None:
    """Print the articles: styled on a terminal, and as Markdown in a pipe. A long text may go to the pager."""
    if not is_terminal(sys.stdout):
        say(_markdown(articles))
        return
    text = _styled(articles, min(width(sys.stdout), MAX_WIDTH), colour=not os.environ.get("NO_COLOR"))
    if not paged or text.count("\n") + 1 < (os.get_terminal_size().lines or 24):
        say(text)
    else:
        _page(text)


def _page(text: str) -> None:
    from pydoc import pager

    before = dict(os.environ)
    os.environ["LESS"] = f"-R {os.environ.get('LESS', '-X')}"  # less must pass the styles through
    os.environ.pop("MANPAGER", None)  # pydoc prefers MANPAGER, but this is no manual page
    try:
        pager(text + "\n")
    finally:
        del os.environ["LESS"]
        os.environ.update(before)


def _soup(articles: list[str]) -> BeautifulSoup:
    soup = BeautifulSoup("".join(articles), "html.parser")
    for tag in soup(["script", "style"]):
        tag.decompose()
    return soup


def _markdown(articles: list[str]) -> str:
    from markdownify import MarkdownConverter

    soup = _soup(articles)
    for link in soup.find_all("a", href=re.compile("^/")):
        link["href"] = f"https://adventofcode.com{link['href']}"
    for code in soup.find_all("code"):  # Markdown has no emphasis inside code, and the site marks answers so
        if code.em and code.em.text == code.text and not code.find_parent(["pre", "em"]):
            code.wrap(soup.new_tag("strong"))
    converter = MarkdownConverter(heading_style="ATX", bullets="-")
    converter.convert_pre = lambda pre, *_, **__: _fenced(pre.text)  # type: ignore[attr-defined]
    return safe(converter.convert_soup(soup).strip())


def _fenced(text: str) -> str:
    """Return a code block that keeps every space and blank line, since an example may depend on them."""
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    lines = text.removesuffix("\n")
    return f"\n\n{fence}\n{lines}\n{fence}\n\n"


def _styled(articles: list[str], columns: int, colour: bool) -> str:
    from rich.console import Console

    console = Console(width=columns, force_terminal=colour, color_system="standard" if colour else None)
    with console.capture() as capture:
        for block, verbatim in _blocks(_soup(articles).children):
            console.print(block, soft_wrap=verbatim)
            console.print()
    return capture.get().rstrip("\n")


def _blocks(nodes: Iterable[PageElement]) -> Iterator[tuple["RenderableType", bool]]:
    """Yield each block, and whether its lines must stay unwrapped."""
    from rich.text import Text

    loose = Text()  # inline content between blocks, which becomes a paragraph
    for node in [*nodes, None]:  # None ends the last such paragraph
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
            yield _list(node), False
        elif node.name == "h2":
            yield _inline(node), False
        else:
            yield from _blocks(node.children)


def _list(tag: Tag) -> "RenderableType":
    from rich.console import Group
    from rich.table import Table

    items = Table.grid(padding=(0, 1))
    items.add_column(no_wrap=True)
    items.add_column(overflow="fold")
    numbers = count(1)
    for item in tag.children:
        if isinstance(item, Tag) and item.name == "li":
            bullet = "  -" if tag.name == "ul" else f"{next(numbers):2}."
            items.add_row(bullet, Group(*(block for block, _ in _blocks(item.children))))
        elif item.text.strip():  # a browser shows whatever else a list holds
            items.add_row("", Group(*(block for block, _ in _blocks([item]))))
    return items


def _inline(node: object, verbatim: bool = False) -> "Text":
    from rich.text import Text

    if type(node) is NavigableString:
        return Text(safe(node if verbatim else re.sub(r"\s+", " ", node)))
    if not isinstance(node, Tag):
        return Text()
    text = Text(SEPARATORS.get(node.name, ""))
    for child in node.children:
        text += _inline(child, verbatim)
    text.stylize("bold yellow" if "star" in node.get_attribute_list("class") else STYLES.get(node.name, ""))
    return text
