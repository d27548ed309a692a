"""The table that both commands print."""

import time

from rich.cells import cell_len

from ...console import paint, say
from ...puzzle import DAY_SECONDS


def print_table(title: str, fetched: float, head: list[str], body: list[list[str]]) -> None:
    """Print the rows with names aligned left and all else right, by their width on the screen."""
    say(f"{paint(title, 'bold')}  (as of {time.strftime('%d %b %H:%M', time.localtime(fetched))})")
    widths = [max(map(cell_len, column)) for column in zip(head, *body)]
    for row in (head, *body):
        cells = []
        for heading, cell, width in zip(head, row, widths):
            padding = " " * (width - cell_len(cell))
            cells.append(cell + padding if heading == "name" else padding + cell)
        line = "  ".join(cells)
        say(paint(line.rstrip(), "dim") if row is head else line)


def span(seconds: int | None) -> str:
    if seconds is None:
        return "-"
    days, rest = divmod(seconds, DAY_SECONDS)
    clock = time.strftime("%H:%M:%S", time.gmtime(rest))
    return f"{days}d {clock}" if days else clock
