"""Read an answer that is a picture of block letters. The browser build uses this file as it is."""

from itertools import groupby

LIT, DARK = "#█", ". "
HEIGHTS = (6, 10)  # of the site's two fonts
LAST_LINES = 200  # of an output, among which pictures are looked for


def pixels(answer: str) -> list[str] | None:
    """The rows of a picture, in # and ., cropped to what is lit. None for any other answer."""
    if "\n" not in answer or not set(answer) <= set(LIT + DARK + "\n") or not set(answer) & set(LIT):
        return None
    rows = [row.rstrip(".") for row in answer.replace("█", "#").replace(" ", ".").split("\n")]
    rows = "\n".join(rows).strip("\n").split("\n")
    left, right = min(row.index("#") for row in rows if row), max(map(len, rows))
    return [row.ljust(right, ".")[left:] for row in rows]


def read(answer: str) -> str:
    """The letters of a picture, or the answer as it is when they do not account for every lit pixel."""
    rows = pixels(answer)
    if rows is None or len(rows) not in HEIGHTS:
        return answer
    from aococr import aococr
    from aococr.resources import read_resource

    font = (len(rows), 4 if len(rows) == 6 else 6)
    margin = "." * font[1]  # some glyphs have dark edges, which cropping has cut off
    text: str = aococr([list(margin + row + margin) for row in rows], fontsize=font)
    glyphs = dict(read_resource(fontsize=font))
    drawn = [column for letter in text for column in zip(*glyphs[letter]) if "#" in column]
    return text if drawn == [column for column in zip(*rows) if "#" in column] else answer


def closing_letters(lines: list[str]) -> str | None:
    """Return the picture that these lines end with, if it reads as letters. Any two characters may draw it."""
    for height in HEIGHTS:
        drawing = "\n".join(lines[-height:])
        chars = set(drawing) - {"\n"}
        if len(lines) >= height and len(chars - {" "}) <= 2 and not any(map(str.isdigit, chars - {"0", "1"})):
            for lit in sorted(chars):
                picture = drawing.translate({ord(char): "#" if char == lit else "." for char in chars})
                if read(picture) != picture:
                    return picture
    return None


def with_pictures_read(lines: list[str]) -> list[str]:
    """Return as many lines, in which the last row of each picture of letters has become those letters."""
    result = lines[:-LAST_LINES]
    for is_picture, group in groupby(lines[-LAST_LINES:], lambda line: set(line) <= set(LIT + DARK)):
        rows = list(group)
        if is_picture and "\n" not in (letters := read("\n".join(rows))):
            rows[-1] = letters
        result += rows
    return result
