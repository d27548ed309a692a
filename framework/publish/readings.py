"""The ways in which source code can spell a text. It is scanned and not parsed, so it may be broken, or huge."""

import re
import warnings
from ast import literal_eval
from collections.abc import Iterator

STRING = "|".join(
    rf"{quote * 3}(?s:\\.|[^\\])*?{quote * 3}|{quote}(?:\\(?s:.)|[^\\\n{quote}])*+{quote}" for quote in "\"'"
)
LEXEME = re.compile(rf"(?P<comment>#.*)|(?P<prefix>\b[bfruBFRU]{{1,2}})?(?P<string>{STRING})")
BYTE = r"\b(?:0[xX][0-9a-fA-F]{1,2}|0[oO][0-7]{1,3}|0[bB][01]{1,8}|[1-9][0-9]{0,2})\b"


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
    return layers | {read(layer) for layer in (source, comments) for read in (_strings, _bytes, _numbers)}


def _strings(source: str) -> str:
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
