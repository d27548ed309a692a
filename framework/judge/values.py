"""The values that a piece of text plainly stands for."""

import re

WRAPPED = r"""(?x)
    (?:(?:np|numpy)\.\w+ | Decimal | Fraction | mpz | array | tensor) \( (?P<a>[^(),]+) (?:,\ 1)? \)
    | (?P<quote>['"`]|\*\*) (?P<b>.+) (?P=quote)
    | (?P<c>.*[^.]) [.,;!]
    | \+? (?P<d>-?\d+) \.0*
    | \+ (?P<e>\d+)"""
NO_VALUE = r"(?i)[+-]?(?:inf(?:inity)?|nan|oo)|none|null|nil|undefined|true|false|todo|tbd|unsolved|notimplemented|\d+j"
WORD = r"(?:[\w,=+-]|(?<=\d)\.(?=\d))+"  # `4,6,3`, `2=-1` and `40.0` are one word each
EXACT = 2**53  # a float beyond this may have been rounded


def plain(text: str) -> str | None:
    """`40` for `40.`, `40.0`, `'40'` and `np.int64(40)`. None for what no puzzle has as its answer."""
    text = text.strip()
    if text.isascii() and text.isdecimal():
        return text
    if len(text) > 10_000 or re.fullmatch(NO_VALUE, text):
        return None
    if re.fullmatch(r"-?\d{1,3}(_\d{3})+", text):
        return text.replace("_", "")
    if re.fullmatch(r"-?\d+(\.\d+|(\.\d+)?e[+-]\d+)", text):
        number = float(text)
        exact = abs(number) < EXACT and number.is_integer() and ("e" not in text and not text.rstrip("0")[-1].isdigit())
        return str(int(number)) if exact else None
    if wrapped := re.fullmatch(WRAPPED, text):
        return plain(next(filter(None, wrapped.group("a", "b", "c", "d", "e"))))
    return text if re.fullmatch(r"[\w,=-]*[^\W_][\w,=-]*", text) else None


def ungrouped(answer: str) -> str | None:
    """The number that `1,234,567` may be. It may as well be a list, as `4,6,3,5` is."""
    return answer.replace(",", "") if "," in answer and re.fullmatch(r"-?[1-9]\d{0,2}(,\d{3})+", answer) else None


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
