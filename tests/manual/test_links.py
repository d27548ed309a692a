"""Every link of the manual leads somewhere, and the manual names all that there is."""

import re
from itertools import pairwise

import pytest
from markdown_it import MarkdownIt

from tests.support.user import CHECKOUT

PAGES = sorted([*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md")])


def inline_tokens(page):
    """Yield each piece of running text, with whether it is a heading."""
    tokens = MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))
    for before, token in pairwise(tokens):
        if token.type == "inline":
            yield token, before.type == "heading_open"


def links(page):
    found = re.findall(r'<img src="([^"]+)"', page.read_text(encoding="utf-8"))
    for token, _ in inline_tokens(page):
        found += [child.attrs.get("href") or child.attrs.get("src") for child in token.children if child.attrs]
    return [link for link in found if not link.startswith("https://")]


def anchors(page):
    """Return the anchors that GitHub gives the page's headings."""
    headings = [token.content for token, is_heading in inline_tokens(page) if is_heading]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(CHECKOUT).as_posix())
def test_each_link_has_its_file_and_its_heading(page):
    broken = []
    for link in links(page):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_the_readme_links_to_every_page():
    linked = {CHECKOUT / link.partition("#")[0] for link in links(CHECKOUT / "README.md")}
    assert set(PAGES) - linked == {CHECKOUT / "README.md"}


def test_each_page_that_the_code_names_exists():
    sources = [*CHECKOUT.glob("framework/**/*.py"), *CHECKOUT.glob("tests/**/*.py")]
    named = {name for path in sources for name in re.findall(r"docs/[\w/-]+\.md", path.read_text(encoding="utf-8"))}
    assert named and [name for name in named if not (CHECKOUT / name).exists()] == []


def test_the_reference_has_every_command(aoc):
    commands = re.findall(r"(?m)^  ([a-z]+) {2,}", aoc("--help").out)
    reference = (CHECKOUT / "docs/reference/commands.md").read_text(encoding="utf-8")
    assert "run" in commands and [name for name in commands if f"[`{name}`](" not in reference] == []


def test_a_page_that_gives_a_command_of_pipx_gives_uvs_too():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        assert text.count("uv tool ") >= len(re.findall("pipx (?:install|inject|reinstall)", text)), page
