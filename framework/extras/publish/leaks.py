"""Find what is private, or not the user's to publish, in the text that a site would hold."""

import html
import os
import re
import warnings
from ast import literal_eval
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ... import AocError, PrivateData, Puzzle
from ...files import data_dir

SAMPLE = 120  # so many characters of an input or of the puzzle's prose, in a row, are no coincidence
DISTINCTIVE = 12  # anything shorter is looked for only in its own puzzle's files, as a whole word
SHORTEST_ANSWER = 4
LONG_ANSWER = 7  # from this length, it is looked for in other days' files too
STRING = "|".join(
    rf"{quote * 3}(?s:\\.|[^\\])*?{quote * 3}|{quote}(?:\\(?s:.)|[^\\\n{quote}])*+{quote}" for quote in "\"'"
)
LEXEME = re.compile(rf"(?P<comment>#.*)|(?P<prefix>\b[bfruBFRU]{{1,2}})?(?P<string>{STRING})")
BYTE = r"\b(?:0[xX][0-9a-fA-F]{1,2}|0[oO][0-7]{1,3}|0[bB][01]{1,8}|[1-9][0-9]{0,2})\b"


class Secret(NamedTuple):
    what: str
    text: str
    puzzle: Puzzle | None = None  # only this puzzle's files can give it away
    loose: bool = False  # compare without layout
    certain: bool = True  # otherwise it may be a coincidence, which the user can allow
    answer: bool = False  # tests and helpers can give it away too


def skeleton(text: str) -> str:
    """What is left of a paste, whether it became a string, a list or a comment."""
    return re.sub(r"""(?m)^[ \t]*# |\\[nr]|[\s"',\\\[\]()]""", "", text)


def _samples(text: str) -> list[str]:
    bones = skeleton(text)
    starts = {max(start, 0) for start in (0, (len(bones) - SAMPLE) // 2, len(bones) - SAMPLE)}
    samples = [bones[start : start + SAMPLE] for start in starts]
    return [sample for sample in samples if len(set(sample)) > 1] or [bones]


def _texts_of(tag: str, pages: Iterable[str]) -> set[str]:
    """Return the text of each element with this tag in the pages' articles."""
    articles = "".join(re.findall(r"(?s)<article.*?</article>", "".join(pages)))
    blocks = re.findall(rf"(?s)<{tag}>(.*?)</{tag}>", articles)
    return {html.unescape(re.sub(r"<[^>]*>", "", block)) for block in blocks}


def is_on_page(example: str, pages: Iterable[str]) -> bool:
    """Return whether an example was pasted from the puzzle. Then it is puzzle text, whether or not it says so."""
    return any(block.split() == example.split() for block in _texts_of("pre", pages))


def secrets(private: PrivateData, root: Path) -> Iterator[Secret]:
    """Yield each text that must not be published."""
    for token in private.tokens:
        yield Secret("a session token", token)
    for puzzle, texts in sorted(private.inputs.items()):
        for text in texts:
            yield from _secrets_of_input(text, puzzle)
    for puzzle, answers in sorted(private.answers.items()):
        for answer in answers:
            if len(answer) >= SHORTEST_ANSWER:
                yield Secret(f"your answer {answer} to {puzzle}", answer, puzzle, certain=False, answer=True)
    for puzzle, pages in sorted(private.pages.items()):
        for paragraph in map(skeleton, _texts_of("p", pages)):
            if len(paragraph) >= SAMPLE:
                yield Secret(f"the text of {puzzle}", paragraph[:SAMPLE], puzzle, loose=True, certain=False)
    for name in private.names:
        yield Secret("your account's name", name, certain=False)
    for folder in (root, Path.home(), data_dir()):
        if folder != folder.parent:
            for spelling in {f"{folder}{os.sep}", f"{folder.as_posix()}/", repr(f"{folder}{os.sep}")[1:-1]}:
                yield Secret(f"the local path {folder}", spelling, certain=False)


def _secrets_of_input(text: str, puzzle: Puzzle) -> Iterator[Secret]:
    what, stripped = f"your input for {puzzle}", text.strip()
    if len(skeleton(text)) >= DISTINCTIVE:
        for sample in _samples(text):
            yield Secret(what, sample, loose=True)
    elif len(stripped) >= SAMPLE:  # it is all brackets, and so has no skeleton
        yield Secret(what, stripped[:SAMPLE])
    elif stripped:
        yield Secret(what, stripped, puzzle, certain=len(stripped) > SHORTEST_ANSWER)


def check(texts: dict[str, str], known: list[Secret], allowed: set[str]) -> None:
    """Stop at any leak. `allowed` files are excused only what may be a coincidence."""
    leaks = {}
    for name, text in texts.items():
        said = "\n\0\n".join(readings(text))
        bones, owner = skeleton(said), _puzzle_of(name)
        shared = owner is None or bool(re.search(r"(?i)(?<![a-z])test", name))
        for secret in known:
            travels = secret.answer and (shared or len(secret.text) >= LONG_ANSWER)
            applies = (travels or secret.puzzle in (None, owner)) and (secret.certain or name not in allowed)
            if applies and _holds(said, bones, secret):
                leaks[f"  {name} holds {secret.what}"] = secret.certain
    if leaks:
        doubt = "" if all(leaks.values()) else " If it is a coincidence, or you mean to publish it, add --allow FILE."
        raise AocError("\n".join(["Nothing was built:", *leaks, f"Take that out, and build again.{doubt}"]))


def _puzzle_of(name: str) -> Puzzle | None:
    date = re.search(r"(?<!\d)(20\d\d)(?!\d).*?day[_ -]?(\d+)", name, re.IGNORECASE)
    return Puzzle(int(date[1]), int(date[2])) if date else None


def _holds(text: str, bones: str, secret: Secret) -> bool:
    if secret.puzzle and not secret.loose:
        return secret.text in text and bool(re.search(rf"(?<![\w.]){re.escape(secret.text)}(?!\w)", text))
    if secret.loose:
        return secret.text in bones
    return secret.text in text or bool((bare := skeleton(secret.text)) and bare in bones)


def readings(source: str) -> set[str]:
    """The source itself, and what its comments, strings and numbers say."""
    comments = "\n".join(found["comment"][1:] for found in LEXEME.finditer(source) if found["comment"])
    layers = {
        source,
        comments,
        re.sub(r"(?m)^[ \t]*#", "", source),  # within a string too
        re.sub(r"(?m)^[#:>|]", "", comments),  # a longer marker, before a text that may itself start with #
        re.sub(r"(?m)^[#:>|]+", "", comments),
    }
    return layers | {read(layer) for layer in (source, comments) for read in (_string_values, _bytes, _numbers)}


def _string_values(source: str) -> str:
    """Their values, a line each, or as one where they are joined."""

    def pieces() -> Iterator[str]:
        end = 0
        for found in LEXEME.finditer(source):
            if found["string"]:
                yield "" if re.fullmatch(r"[\s+\\()]*", source[end : found.start()]) else "\n"
                yield _value(found["string"], raw="r" in (found["prefix"] or "").lower())
                end = found.end()

    with warnings.catch_warnings(action="ignore"):  # of unknown escapes
        return "".join(pieces())


def _value(literal: str, raw: bool) -> str:
    try:
        return str(literal_eval("r" * raw + literal))
    except (SyntaxError, ValueError):
        return literal


def _bytes(source: str) -> str:
    """Each list of small numbers, as the characters with those codes."""
    lists = re.findall(rf"{BYTE}(?:\s*+,\s*+{BYTE})++", re.sub("#.*", "", source))
    return "\n".join("".join(chr(int(code, 0)) for code in re.findall(BYTE, each)) for each in lists)


def _numbers(source: str) -> str:
    """With 1_234_567, 1,234,567 and 0x12d687 in plain digits."""
    source = re.sub(r"(?<=[0-9])_(?=[0-9])", "", source)
    source = re.sub(r"\b[0-9]{1,3}(?:,[0-9]{3}\b)++", lambda number: number[0].replace(",", ""), source)
    return re.sub(r"\b0[xX][0-9a-fA-F]{1,64}\b", lambda number: str(int(number[0], 16)), source)
