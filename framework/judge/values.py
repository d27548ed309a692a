"""The values that a piece of text plainly stands for."""

import re

WRAPPED = r"""(?x)
    (?:(?:np|numpy)\.\w+ | Decimal | Fraction | mpz | array | tensor) \( (?P<argument>[^(),]+) (?:,\ 1)? \)
    | (?P<quote>['"`]|\*\*) (?P<quoted>.+) (?P=quote)
    | (?P<punctuated>.*[^.]) [.,;!]
    | \+? (?P<whole>-?\d+) \.0*
    | \+ (?P<signed>\d+)"""
NO_VALUE = r"(?i)[+-]?(?:inf(?:inity)?|nan|oo)|none|null|nil|undefined|true|false|todo|tbd|unsolved|notimplemented|\d+j"
WORD = r"(?:[\w,=+-]|(?<=\d)\.(?=\d))+"  # `4,6,3`, `2=-1` and `40.0` are one word each
MAX_EXACT_FLOAT = 2**53  # a float beyond this may have been rounded


def plain(text: str) -> str | None:
    """Return `40` for `40.`, `40.0`, `'40'` and `np.int64(40)`. Return None for text that cannot be an answer."""
    text = text.strip()
    if text.isascii() and text.isdecimal():
        return text
    if len(text) > 10_000 or re.fullmatch(NO_VALUE, text):
        return None
    if re.fullmatch(r"-?\d{1,3}(_\d{3})+", text):
        return text.replace("_", "")
    if re.fullmatch(r"-?\d+(\.\d+|(\.\d+)?e[+-]\d+)", text):
        number = float(text)
        is_written_whole = "e" not in text and text.rstrip("0").endswith(".")
        is_exact = abs(number) < MAX_EXACT_FLOAT and number.is_integer()
        return str(int(number)) if is_written_whole and is_exact else None
    if wrapped := re.fullmatch(WRAPPED, text):
        groups = wrapped.group("argument", "quoted", "punctuated", "whole", "signed")
        return plain(next(filter(None, groups)))
    return text if re.fullmatch(r"[\w,=-]*[^\W_][\w,=-]*", text) else None


def ungrouped(answer: str) -> str | None:
    """Return `1234567` for `1,234,567`, or None if the commas cannot be thousands separators, as in `4,6,3,5`."""
    if "," in answer and re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", answer):
        return answer.replace(",", "")
    return None


def is_whole(value: str) -> bool:
    return re.fullmatch(r"-?[0-9]+", value) is not None


def values_in(line: str) -> list[str]:
    """Return each value that the line holds as a whole word, in order. `x=1,234.` holds `1,234` and `1234`."""
    values = []
    for word in re.findall(WORD, line):
        for text in dict.fromkeys([word, word.partition("=")[2], word.rpartition("=")[2]]):
            if value := plain(text):
                values.append(value)
                if number := ungrouped(value):
                    values.append(number)
    return values
