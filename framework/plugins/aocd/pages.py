"""Read a puzzle's page, and work out from the cache where an account stands with the puzzle."""

import re

from selectolax.lexbor import LexborHTMLParser

from ...files import stored
from ...judge.verdicts import objection
from ...puzzle import Puzzle
from . import attempts
from .cache import Cache, public_page_path
from .standing import Page, Standing


def is_logged_out(html: str) -> bool:
    tree = LexborHTMLParser(html)
    tree.strip_tags(["article"])  # which may quote anything
    return "[Log In]" in (tree.html or "")


def parse_page(html: str, puzzle: Puzzle) -> Page | None:
    """Return what the page says, or None if the HTML is not this puzzle's page."""
    tree = LexborHTMLParser(html)  # which closes tags as a browser does; the site leaves many open
    articles, h2 = tree.css("article"), tree.css_first("h2")
    heading = re.search(r"Day (\d+): (.*?)(?: ---)?\s*$", h2.text()) if h2 else None
    if not (articles and heading and int(heading[1]) == puzzle.day and "</article>" in html):
        return None
    texts = [article.html or "" for article in articles]
    tree.strip_tags(["article"])  # a puzzle may quote any of what follows
    answer_tags = [p.css_first("code") for p in tree.css("p") if p.text().startswith("Your puzzle answer was")]
    answers = {}
    for part, tag in zip(puzzle.parts, answer_tags):
        if tag and (answer := tag.text().strip()):
            answers[part] = answer
    # Part 2's text shows a star too, so that a change of wording cannot pass for a puzzle with no stars.
    has_star = len(articles) > 1 or bool(answer_tags)
    if not has_star:
        stars = 0
    elif "Both parts of this puzzle are complete" in html:
        stars = 2
    else:
        stars = max(len(answers), 1)
    return Page(html, heading[2], texts, answers, stars, logged_in=not is_logged_out(html))


def cached_page(account: str | None, puzzle: Puzzle) -> Page | None:
    """Return the fullest page stored for this account. Never use another account's page, which holds its answers."""
    paths = [Cache(account, puzzle).page_path(stars) for stars in (2, 1)] if account else []
    pages = (parse_page(stored(path), puzzle) for path in [*paths, public_page_path(puzzle)])
    return next(filter(None, pages), None)


def read_standing(account: str | None, puzzle: Puzzle) -> Standing:
    """Return what the cache knows of this account and puzzle."""
    page = cached_page(account, puzzle)
    if account is None:
        return Standing(puzzle, page, won={})
    cache = Cache(account, puzzle)
    accepted, refused, log_fault = attempts.read_log(cache.log_path)
    # An answer's file may be false, so it counts only where a page or a verdict says the same.
    on_record = accepted | (page.answers if page else {})
    won = {part: answer for part, answer in cache.answers().items() if on_record.get(part) == answer}
    last = attempts.last_refusal(account, puzzle)
    if last and not objection(refused, last.part, last.answer):  # the verdict could not be written to the log
        refused += (last,)
    unjudged = attempts.unjudged(account, puzzle)
    return Standing(puzzle, page, won, refused, unjudged, attempts.cooldown_end(account), log_fault)
