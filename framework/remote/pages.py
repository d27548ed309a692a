"""What a puzzle's page says."""

import re
from typing import NamedTuple

from bs4 import BeautifulSoup
from selectolax.lexbor import LexborHTMLParser

from ..files import stored
from ..puzzle import Puzzle
from . import attempts
from .cache import Cache, public_page_path


class Page(NamedTuple):
    html: str
    title: str
    articles: list[str]  # one for each part that is shown
    answers: dict[int, str]
    stars: int
    logged_in: bool


def is_logged_out(soup: BeautifulSoup) -> bool:
    return any(not text.find_parent("article") for text in soup.find_all(string=re.compile(r"\[Log In\]")))


def parse_page(html: str, puzzle: Puzzle) -> Page | None:
    """None for anything but this puzzle's page."""
    tree = LexborHTMLParser(html)  # which closes tags as a browser does; the site leaves many open
    articles, h2 = tree.css("article"), tree.css_first("h2")
    heading = re.search(r"Day (\d+): (.*?)(?: ---)?\s*$", h2.text()) if h2 else None
    if not (articles and heading and int(heading[1]) == puzzle.day and "</article>" in html):
        return None
    texts = [article.html or "" for article in articles]
    tree.strip_tags(["article"])  # a puzzle may quote any of what follows
    said = [p.css_first("code") for p in tree.css("p") if p.text().startswith("Your puzzle answer was")]
    answers = {part: text for part, code in zip(puzzle.parts, said) if code and (text := code.text().strip())}
    # Part 2's text shows a star too, so that a change of wording cannot pass for a puzzle with none.
    one = len(articles) > 1 or bool(said)
    stars = 2 if one and "Both parts of this puzzle are complete" in html else max(len(answers), int(one))
    return Page(html, heading[2], texts, answers, stars, "[Log In]" not in (tree.html or ""))


def cached_page(account: str | None, puzzle: Puzzle) -> Page | None:
    """The fullest page that this account has stored. Never another account's, which holds that one's answers."""
    paths = [Cache(account, puzzle).page_path(stars) for stars in (2, 1)] if account else []
    pages = (parse_page(stored(path), puzzle) for path in [*paths, public_page_path(puzzle)])
    return next(filter(None, pages), None)


def confirmed_answers(cache: Cache) -> dict[int, str]:
    """The stored answers that the site is on record for, in a page or a verdict. Any other file may be false."""
    if not (answers := cache.answers()):
        return {}
    page = cached_page(cache.account, cache.puzzle)
    on_record = attempts.accepted(cache.log_path) | (page.answers if page else {})
    return {part: answer for part, answer in answers.items() if on_record.get(part) == answer}
