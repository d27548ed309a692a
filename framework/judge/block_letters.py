"""Read an answer that is a picture of block letters. The browser build uses this file as it is."""

LIT, DARK = "#█", ". "
HEIGHTS = (6, 10)  # of the site's two fonts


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
