"""Find what is private, or not the user's to publish, in the files that are about to be published."""

import html
import os
import re
import warnings
from ast import literal_eval
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from ...accounts import TOKEN_START
from ...errors import AocError
from ...files import data_dir
from ...model import Input
from ...puzzle import Puzzle
from ..aocd.private import PrivateData
from ..gitignore.rules import filters_in, ignored_in
from ..record import answers_file

SAMPLE_LENGTH = 120  # so many characters of an input or of the puzzle's prose, in a row, are no coincidence
DISTINCTIVE_LENGTH = 12  # anything shorter is looked for only in its own puzzle's files, as a whole word
SHORTEST_ANSWER = 4
LONG_ANSWER = 7  # from this length, an answer is looked for in other days' files too
STRING = "|".join(
    rf"{quote * 3}(?s:\\.|[^\\])*?{quote * 3}|{quote}(?:\\(?s:.)|[^\\\n{quote}])*+{quote}" for quote in "\"'"
)
LEXEME = re.compile(rf"(?P<comment>#.*)|(?P<prefix>\b[bfruBFRU]{{1,2}})?(?P<string>{STRING})")
BYTE = r"\b(?:0[xX][0-9a-fA-F]{1,2}|0[oO][0-7]{1,3}|0[bB][01]{1,8}|[1-9][0-9]{0,2})\b"

# The forms in which a text may hold an answer: a word, a list such as -1,2 or 1=-0, or all that is between quotes.
CANDIDATES = (r"\w+", r"\w+(?:,\w+)+", r"-?\w[\w,=-]*(?<!,)", r"""(?<=["'])[^"'\n]+(?=["'])""")


class Secret(NamedTuple):
    what: str
    text: str
    puzzle: Puzzle | None = None  # only this puzzle's files can give it away
    loose: bool = False  # compare without layout
    certain: bool = True  # otherwise it may be a coincidence, which the user can allow
    answer: bool = False  # tests and helpers can give it away too
    is_regex: bool = False  # it is known only by its form


def hidden_by_git(root: Path, names: Iterable[str], allowed: Collection[str]) -> dict[str, str]:
    """Return why, for each of these files that git ignores or may encrypt. `allowed` has the real paths to let pass."""
    files, places = {}, {}
    for name in names:
        real = Path(os.path.realpath(root / name))
        if str(real) not in allowed and real.is_file():
            # A link, or a repository within this one, may be ignored in itself. So each step of the name counts.
            steps = [root / step for step in (Path(name), *Path(name).parents[:-1])]
            places[name] = [real, *(step.parent.resolve() / step.name for step in steps)]
            files[name] = places[name][:2]
    by_folder = defaultdict(set)
    for paths in places.values():
        for path in paths:
            by_folder[path.parent].add(path.name)

    ignored: set[Path] = set()
    filters: dict[Path, str] = {}
    for folder, children in by_folder.items():
        its_ignored = ignored_in(folder, children, root.resolve())
        its_filters = filters_in(folder, children, root.resolve())
        if None in (its_ignored, its_filters) and any((top / ".git").exists() for top in (folder, *folder.parents)):
            raise AocError(f"Nothing was built: git could not be asked which files of {folder} it ignores or encrypts.")
        ignored.update(folder / child for child in its_ignored or ())
        filters.update({folder / child: value for child, value in (its_filters or {}).items()})

    reasons = {}
    for name in places:
        if ignored.intersection(places[name]):
            reasons[name] = "git ignores it"
        elif filtered := filters.keys() & files[name]:
            reasons[name] = f"git stores it through the filter {filters[min(filtered)]}"
    return reasons


def recorded_answers(private: PrivateData, root: Path, texts: Iterable[str]) -> Iterator[Secret]:
    """Yield the answers of answers.toml that the texts hold. They are hashed, so each word of the texts is tried."""
    recorded = answers_file.load(root)
    if not recorded:
        return
    readings = "\n".join(reading for text in texts for reading in _readings(text))
    words = {word for form in CANDIDATES for word in re.findall(form, readings) if len(word) >= SHORTEST_ANSWER}
    for puzzle, inputs in sorted(private.inputs.items()):
        for text in inputs:
            for fits in answers_file.with_record(Input("file", "", text), puzzle, recorded).recorded.values():
                for answer in filter(fits, words):
                    yield _secret_of_answer(answer, puzzle)


def secrets(private: PrivateData, root: Path) -> Iterator[Secret]:
    """Yield each text that must not be published."""
    for token in private.tokens:
        yield Secret("a session token", token)
    yield Secret("a session token", rf"(?i){TOKEN_START}[0-9a-f]{{64}}", is_regex=True)
    yield Secret("the key of a read-only leaderboard", r"[?&]view_key=\w", certain=False, is_regex=True)
    for puzzle, texts in sorted(private.inputs.items()):
        for text in texts:
            yield from _secrets_of_input(text, puzzle)
    for puzzle, answers in sorted(private.answers.items()):
        for answer in answers:
            if len(answer) >= SHORTEST_ANSWER:
                yield _secret_of_answer(answer, puzzle)
    for puzzle, pages in sorted(private.pages.items()):
        for paragraph in map(_skeleton, _texts_of("p", pages)):
            if len(paragraph) >= SAMPLE_LENGTH:
                yield Secret(f"the text of {puzzle}", paragraph[:SAMPLE_LENGTH], puzzle, loose=True, certain=False)
    for name in private.names:
        yield Secret("your account's name", name, certain=False)
    for folder in (root, Path.home(), data_dir()):
        if folder != folder.parent:
            for spelling in {f"{folder}{os.sep}", f"{folder.as_posix()}/", repr(f"{folder}{os.sep}")[1:-1]}:
                yield Secret(f"the local path {folder}", spelling, certain=False)


def check(texts: dict[str, str], known: list[Secret], allowed: set[str]) -> None:
    """Raise an error if any text holds a secret. An `allowed` file may hold a secret that could be a coincidence."""
    leaks = {}
    for name, text in texts.items():
        readings = "\n\0\n".join(_readings(text))
        skeleton, owner = _skeleton(readings), _puzzle_of(name)
        is_helper_or_test = owner is None or bool(re.search(r"(?i)(?<![a-z])test", name))
        for secret in known:
            if name in allowed and not secret.certain:
                continue
            counts_anywhere = secret.answer and (is_helper_or_test or len(secret.text) >= LONG_ANSWER)
            if (counts_anywhere or secret.puzzle in (None, owner)) and _holds(readings, skeleton, secret):
                leaks[f"  {name} holds {secret.what}"] = secret.certain
    if leaks:
        doubt = "" if all(leaks.values()) else " If it is a coincidence, or you mean to publish it, add --allow FILE."
        raise AocError("\n".join(["Nothing was built:", *leaks, f"Remove that text, and build again.{doubt}"]))


def is_on_page(example: str, pages: Iterable[str]) -> bool:
    """Return whether an example was pasted from the puzzle. Such an example is puzzle text, marked or not."""
    return any(block.split() == example.split() for block in _texts_of("pre", pages))


def _secret_of_answer(answer: str, puzzle: Puzzle) -> Secret:
    return Secret(f"your answer {answer} to {puzzle}", answer, puzzle, certain=False, answer=True)


def _secrets_of_input(text: str, puzzle: Puzzle) -> Iterator[Secret]:
    what, stripped = f"your input for {puzzle}", text.strip()
    if len(_skeleton(text)) >= DISTINCTIVE_LENGTH:
        for sample in _samples(text):
            yield Secret(what, sample, loose=True)
    elif len(stripped) >= SAMPLE_LENGTH:  # it is all brackets, and so has no skeleton
        yield Secret(what, stripped[:SAMPLE_LENGTH])
    elif stripped:
        yield Secret(what, stripped, puzzle, certain=len(stripped) > SHORTEST_ANSWER)


def _samples(text: str) -> list[str]:
    """Return pieces from the start, the middle and the end of the text's skeleton."""
    skeleton = _skeleton(text)
    starts = {max(start, 0) for start in (0, (len(skeleton) - SAMPLE_LENGTH) // 2, len(skeleton) - SAMPLE_LENGTH)}
    samples = [skeleton[start : start + SAMPLE_LENGTH] for start in starts]
    return [sample for sample in samples if len(set(sample)) > 1] or [skeleton]


def _skeleton(text: str) -> str:
    """Strip the layout and quoting from a text, so that a paste looks the same as a string, a list or a comment."""
    return re.sub(r"""(?m)^[ \t]*# |\\[nr]|[\s"',\\\[\]()]""", "", text)


def _texts_of(tag: str, pages: Iterable[str]) -> set[str]:
    """Return the text of each element with this tag in the pages' articles."""
    articles = "".join(re.findall(r"(?s)<article.*?</article>", "".join(pages)))
    blocks = re.findall(rf"(?s)<{tag}>(.*?)</{tag}>", articles)
    return {html.unescape(re.sub(r"<[^>]*>", "", block)) for block in blocks}


def _puzzle_of(name: str) -> Puzzle | None:
    date = re.search(r"(?<!\d)(20\d\d)(?!\d).*?day[_ -]?(\d+)", name, re.IGNORECASE)
    return Puzzle(int(date[1]), int(date[2])) if date else None


def _holds(text: str, skeleton: str, secret: Secret) -> bool:
    if secret.is_regex:
        return bool(re.search(secret.text, text))
    if secret.loose:
        return secret.text in skeleton
    if secret.puzzle:  # a short secret counts only as a whole word
        return secret.text in text and bool(re.search(rf"(?<![\w.]){re.escape(secret.text)}(?!\w)", text))
    bare = _skeleton(secret.text)
    return secret.text in text or (bare != "" and bare in skeleton)


def _readings(source: str) -> set[str]:
    """Return the source itself, and the decoded text of its comments, strings and numbers."""
    comments = "\n".join(found["comment"][1:] for found in LEXEME.finditer(source) if found["comment"])
    layers = {
        source,
        comments,
        re.sub(r"(?m)^[ \t]*#", "", source),  # within a string too
        re.sub(r"(?m)^[#:>|]", "", comments),  # a longer marker, before a text that may itself start with #
        re.sub(r"(?m)^[#:>|]+", "", comments),
    }
    for layer in (source, comments):
        layers |= {_string_values(layer), _decode_byte_lists(layer), _plain_numbers(layer)}
    return layers


def _string_values(source: str) -> str:
    """Return the values of the string literals, each on a new line unless the code joins it to the one before."""
    pieces, end = [], 0
    with warnings.catch_warnings(action="ignore"):  # of unknown escapes
        for found in LEXEME.finditer(source):
            if found["string"]:
                is_joined = re.fullmatch(r"[\s+\\()]*", source[end : found.start()])
                if not is_joined:
                    pieces.append("\n")
                pieces.append(_literal_value(found["string"], raw="r" in (found["prefix"] or "").lower()))
                end = found.end()
    return "".join(pieces)


def _literal_value(literal: str, raw: bool) -> str:
    try:
        return str(literal_eval(f"r{literal}" if raw else literal))
    except (SyntaxError, ValueError):
        return literal


def _decode_byte_lists(source: str) -> str:
    """Return each list of small numbers as the characters with those codes."""
    lists = re.findall(rf"{BYTE}(?:\s*+,\s*+{BYTE})++", re.sub("#.*", "", source))
    return "\n".join("".join(chr(int(code, 0)) for code in re.findall(BYTE, each)) for each in lists)


def _plain_numbers(source: str) -> str:
    """Return the source with 1_234_567, 1,234,567 and 0x12d687 written in plain digits."""
    source = re.sub(r"(?<=[0-9])_(?=[0-9])", "", source)
    source = re.sub(r"\b[0-9]{1,3}(?:,[0-9]{3}\b)++", lambda number: number[0].replace(",", ""), source)
    return re.sub(r"\b0[xX][0-9a-fA-F]{1,64}\b", lambda number: str(int(number[0], 16)), source)
