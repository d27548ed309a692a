"""A puzzle's text, as Markdown or styled for a terminal. Nothing in it can act on the terminal."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString

from .terminal import safe

if TYPE_CHECKING:
    from rich.console import RenderableType
    from rich.text import Text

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
    return safe(MarkdownConverter(heading_style="ATX", bullets="-").convert_soup(soup).strip())


def styled(articles: list[str], columns: int, colour: bool) -> str:
    from rich.console import Console

    console = Console(width=columns, force_terminal=colour, color_system="standard" if colour else None)
    with console.capture() as capture:
        for block, verbatim in _blocks(_soup(articles)):
            console.print(block, soft_wrap=verbatim)
            console.print()
    return capture.get().rstrip("\n")


def _blocks(parent: Tag) -> Iterator[tuple["RenderableType", bool]]:
    """Each block, and whether its lines must stay as they are."""
    from rich.console import Group
    from rich.table import Table
    from rich.text import Text

    loose = Text()
    for node in [*parent.children, None]:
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
            for number, item in enumerate(node.find_all("li", recursive=False), 1):
                items.add_row("  -" if node.name == "ul" else f"{number:2}.", Group(*(b for b, _ in _blocks(item))))
            yield items, False
        elif node.name == "h2":
            yield _inline(node), False
        else:
            yield from _blocks(node)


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
