"""Failures that the user can put right. Each is shown as a short message, without a traceback."""

from collections.abc import Collection


class AocError(Exception):
    """Says what went wrong and what to do."""

    exit_status = 1


class UsageError(AocError):
    exit_status = 2


class RefusedError(AocError):
    """An answer was held back before it reached the site."""

    def __init__(self, why: str) -> None:
        super().__init__(f"Nothing was sent: {why}")


def closest(word: str, known: Collection[str], likeness: float = 0.6) -> str | None:
    """Return the only known word that starts with this one, or else the most similar. Dashes and case do not count."""
    from difflib import get_close_matches

    by_bare_word = {each.lstrip("-").lower(): each for each in known}
    bare = word.lstrip("-").lower()
    matches = [each for each in by_bare_word if each.startswith(bare)]
    if len(matches) != 1:
        matches = get_close_matches(bare, by_bare_word, n=1, cutoff=likeness)
    return by_bare_word[matches[0]] if matches else None
