"""What some printed text claims as an answer."""

import re
from typing import NamedTuple

from .block_letters import pixels, read
from .lines import Line
from .values import plain

NUMBER = r"(?<![\w.,-])-?\d+(?![\w-]|[.,]\d)"
HEIGHTS = (6, 10)  # of the site's two fonts
UNLABELLED = 0


class Unclear(NamedTuple):
    why: str = ""


Claim = str | Unclear | None  # None is unsolved
Answers = dict[int, Claim]  # by part, with a lone answer under UNLABELLED


def claim(text: str) -> Claim:
    if text == "None":
        return None
    return text if pixels(text) else plain(text) or Unclear(f"{text[:60]} is not a whole number or a word")


def in_order(claims: list[Claim]) -> Answers:
    return {UNLABELLED: claims[0]} if len(claims) == 1 else dict(enumerate(claims, 1))


def only_number(sentence: str) -> str | None:
    numbers = re.findall(NUMBER, sentence)
    return numbers[0] if len(numbers) == 1 == len(re.findall(r"\d+", sentence)) else None


def closing_letters(lines: list[Line]) -> str | None:
    """The picture that these lines end with, in any two characters, if it is letters. A grid may be only a view."""
    for height in HEIGHTS:
        drawing = "\n".join(line.text for line in lines[-height:])
        chars = set(drawing) - {"\n"}
        if len(lines) >= height and len(chars - {" "}) <= 2:
            for lit in sorted(chars):
                picture = drawing.translate({ord(char): "#" if char == lit else "." for char in chars})
                if read(picture) != picture:
                    return picture
    return None
