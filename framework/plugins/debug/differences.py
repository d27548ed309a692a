"""Say how the real input differs in kind from the examples. That it is bigger is no difference.

Each measure yields the traits of a text, each with a place that shows it. A difference is a trait of the real input
that no example has.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

MOST_CHARACTERS = 2**18  # of the input that are compared; the site's inputs are smaller
INSTANCE_WIDTH = 32
MOST_LISTED = 8  # characters or words in one difference
FEW = 3  # so many values or blocks may each have a meaning, and more are only a list
VOCABULARY = 16  # so many letters, words or shapes may each have a meaning, and more are only names
LONGEST_NUMBER = 20  # digits; a longer run is a row or a code
SIGN = r"(?<![\w)\]])-(?=[0-9])"  # the dash in `2-4` is none
NUMBER = rf"(?:{SIGN})?[0-9]+"
WORD = r"[^\W\d_]+"
CODE = rf"\b[0-9]*+(?:{WORD}+[0-9]++){{3}}\w*"  # letters and digits mixed, as in hexadecimal, which hold no numbers


class Trait(NamedTuple):
    kind: str  # such as "the characters {}"
    detail: str = ""  # such as the character
    context: str = ""  # such as a shape of line. The trait can be a difference only if the examples have this too.
    # A trait of the kind "any" has no place. It only records that a text has the context.


class Place(NamedTuple):
    line: int  # from 0
    column: int = 0
    remark: str = ""


# A trait with no place is never a difference, as where a bigger text is bound to have it.
Traits = Iterator[tuple[Trait, Place | None]]


class Text:
    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        runs = groupby(range(len(self.lines)), lambda index: bool(self.lines[index].strip()))
        self.blocks = [list(indexes) for has_text, indexes in runs if has_text]  # of lines that are not blank
        self.largest_block = max(self.blocks, key=len, default=[])
        rows = [self.lines[index] for index in self.largest_block]
        is_grid = len(rows) >= FEW and all(len(row) == len(rows[0]) > FEW + 1 and " " not in row for row in rows)
        self.grid = set(self.largest_block) if is_grid else set()  # the indexes of its rows
        self.without_codes = [re.sub(CODE, lambda code: "a" * len(code[0]), line) for line in self.lines]
        self.shapes = [_shape(line) for line in self.without_codes]


def differences(examples: Sequence[str], real: str) -> list[str]:
    """Return a line for each difference, with one instance of it. The most telling come first."""
    if len(real) > MOST_CHARACTERS:
        real = real[:MOST_CHARACTERS].rpartition("\n")[0] or real[:MOST_CHARACTERS]
    real_text, example_texts = Text(real), [Text(example) for example in examples]
    found = []
    for measure in (_characters, _kinds_of_number, _repeats, _words, _lengths_of_number, _shapes, _layout, _grid):
        known = {trait for example in example_texts for trait, _ in measure(example)}
        contexts = {"", *(trait.context for trait in known)}
        news: dict[str, dict[str, Place]] = {}
        for trait, place in measure(real_text):
            if place and trait not in known and trait.context in contexts:
                news.setdefault(trait.kind, {}).setdefault(trait.detail, place)
        found += [_described(kind, places, real_text.lines) for kind, places in news.items()]
    return found


def _described(kind: str, places: dict[str, Place], lines: list[str]) -> str:
    """Return a difference with its first instance, as in `negative numbers    line 318: -77,5`."""
    listed = " ".join(list(places)[:MOST_LISTED]) + (" ..." if len(places) > MOST_LISTED else "")
    place = next(iter(places.values()))
    line = lines[place.line]
    start = max(min(place.column - INSTANCE_WIDTH // 3, len(line) - INSTANCE_WIDTH), 0)
    end = start + INSTANCE_WIDTH
    instance = ("..." if start else "") + line[start:end] + ("..." if end < len(line) else "")
    return f"{kind.format(listed):<20}  line {place.line + 1}{place.remark}: {instance or '(blank)'}"


def _characters(text: Text) -> Traits:
    """Yield each character. Digits, and the letters of a large alphabet, count only as a class."""
    first: dict[str, Place] = {}
    for index, line in enumerate(text.lines):
        for found in re.finditer(rf"(?!{SIGN}).", line):
            if found[0] not in first:
                first[found[0]] = Place(index, found.start())
    class_sizes = Counter(map(_class_of, first))
    for char, place in first.items():
        is_symbol = class_sizes[_class_of(char)] <= VOCABULARY
        if char.isdigit():
            is_symbol = char == "0" and bool(text.grid)
        yield Trait("the characters {}", repr(char)), place if is_symbol else None
        yield Trait(_class_of(char)), None if is_symbol else place


def _class_of(char: str) -> str:
    if char.isalpha():
        return "capital letters" if char.isupper() else "small letters"
    return "digits" if char.isdigit() else repr(char)


def _numbers(text: Text) -> Iterator[tuple[str, Place]]:
    for index, line in enumerate(text.without_codes):
        for number in re.finditer(NUMBER, line):
            if len(number[0]) <= LONGEST_NUMBER:
                yield number[0], Place(index, number.start())


def _kinds_of_number(text: Text) -> Traits:
    for number, place in _numbers(text):
        if number.startswith("-"):
            yield Trait("negative numbers"), place
        elif number == "0":
            yield Trait("the number 0"), place
        elif number.startswith("0"):
            yield Trait("leading zeros"), place


def _lengths_of_number(text: Text) -> Traits:
    """Yield each length up to the longest number's. One that only counts the lines, as in `Game 100`, is no news."""
    longest_first = sorted(_numbers(text), key=lambda found: -len(found[0].lstrip("-")))
    for number, place in longest_first:
        is_count = number == str(place.line + 1)
        for digits in range(1, len(number.lstrip("-")) + 1):
            yield Trait("longer numbers", str(digits), context="numbers"), None if is_count else place
        if not is_count:
            break


def _repeats(text: Text) -> Traits:
    """Yield the repeated lines. After those come the values that a line has twice, and the lines that start alike."""
    kind = "repeated values"
    first_lines: dict[str, int] = {}
    for index, (line, shape) in enumerate(zip(text.lines, text.shapes)):
        yield Trait("any", context=shape), None
        if line and (first := first_lines.setdefault(line, index)) != index:
            yield Trait(kind, "a line", shape), Place(index, remark=f" repeats line {first + 1}")

    first_starts: dict[tuple[str, str], int] = {}
    for index, (line, shape) in enumerate(zip(text.without_codes, text.shapes)):
        values = list(re.finditer(f"{NUMBER}|{WORD}", line))
        is_plain = index not in text.grid and line == text.lines[index]
        seen = set()
        for value in values:
            if value[0] in seen:
                place = Place(index, value.start(), f" has {value[0]} twice")
                yield Trait(kind, "in a line", shape), place if is_plain else None
            seen.add(value[0])
        if values and (first := first_starts.setdefault((shape, values[0][0]), index)) != index:
            place = Place(index, remark=f" starts as line {first + 1} does")
            yield Trait(kind, "at the start", shape), place if is_plain else None


def _words(text: Text) -> Traits:
    """Yield each word. It is a keyword, and no name, if few others stand at its place in the lines of its shape."""
    columns: dict[tuple[str, int], list[tuple[str, Place]]] = {}
    for index, (line, shape) in enumerate(zip(text.lines, text.shapes)):
        for column, found in enumerate(re.finditer(rf"\b{WORD}\b", line)):
            columns.setdefault((shape, min(column, FEW)), []).append((found[0], Place(index, found.start())))
    for words in columns.values():
        different = len({word for word, _ in words})
        for word, place in words:
            is_keyword = different <= min(VOCABULARY, len(words) / FEW) and len(set(word)) > 1
            yield Trait("the words {}", word), place if is_keyword and place.line not in text.grid else None


def _shapes(text: Text) -> Traits:
    has_few_shapes = len(set(text.shapes)) <= VOCABULARY
    for index, shape in enumerate(text.shapes):
        is_telling = shape and has_few_shapes and index not in text.grid
        yield Trait("another shape of line", shape), Place(index) if is_telling else None


def _shape(line: str) -> str:
    """Return a line's form, such as `a 9,9` for `move -77,5`.

    The form of a long line is only which things stand side by side, so that a longer list has the same form.
    """
    form = re.sub(WORD, "a", re.sub(NUMBER, "9", " ".join(line.split())))
    if len(form) <= 4 * FEW and form.count("a") + form.count("9") <= FEW:
        return form
    return "".join(sorted({before + after for before, after in pairwise(form)}))


def _layout(text: Text) -> Traits:
    if len(text.lines) > 1:
        yield Trait("more than one line"), Place(1)
    for count, block in enumerate(text.blocks[1 : FEW + 1], 2):
        yield Trait("more blocks of lines", str(count)), Place(block[0], remark=f" begins block {count}")
    for index, line in enumerate(text.lines):
        if spaces := re.search(r"^ | $|  ", line):
            yield Trait("spaces as padding"), Place(index, spaces.start())

    numbers: dict[int, list[int]] = {}
    for number, place in _numbers(text):
        numbers.setdefault(place.line, []).append(int(number))
    keys = [tuple(numbers.get(index, ())) for index in text.largest_block]
    if len(set(keys)) > FEW + 1:  # fewer may be in order by chance
        yield Trait("any", context="order"), None
        for index, (before, after) in zip(text.largest_block[1:], pairwise(keys)):
            if after < before:
                yield Trait("lines out of order", context="order"), Place(index)


def _grid(text: Text) -> Traits:
    """Yield the proportions of the largest block, and what lies on its sides if it is a grid."""
    rows = {index: text.lines[index] for index in text.largest_block}
    if not text.grid:
        uneven = [index for index, row in rows.items() if len(row) != len(rows[text.largest_block[0]])]
        is_mostly_even = 0 < len(uneven) <= FEW < len(rows) / 2
        yield Trait("rows of different lengths", context="rows"), Place(uneven[0]) if is_mostly_even else None
        return
    yield Trait("any", context="rows"), None
    top = text.largest_block[0]
    height, width = len(rows), len(rows[top])
    if height != width:
        size = Place(top, remark=f" begins {height} rows of {width}")
        yield Trait("a grid that is not square", context="grid"), size
    for index, row in rows.items():
        yield Trait("{} at the start of a row", _class_of(row[0]), "grid"), Place(index)
        yield Trait("{} at the end of a row", _class_of(row[-1]), "grid"), Place(index, width)
