def lines(data: str) -> list[str]:
    return data.splitlines()


def numbers(data: str) -> object:
    """As in aocd 1: the integers of each line, without any level of nesting that holds single items."""
    import re

    rows = [row for line in lines(data) if (row := [int(number) for number in re.findall(r"-?\d+", line)])]
    items = [row[0] for row in rows] if all(len(row) == 1 for row in rows) else rows
    return items[0] if len(items) == 1 else items
