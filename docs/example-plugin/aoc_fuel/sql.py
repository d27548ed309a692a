import sqlite3
from pathlib import Path


def solve(text: str, path: str, table: str) -> tuple[object, ...]:
    """The query gets a table of the input's lines, and gives one row with the two answers."""
    database = sqlite3.connect(":memory:")
    database.execute(f"CREATE TABLE [{table}] (line TEXT)")
    database.executemany(f"INSERT INTO [{table}] VALUES (?)", zip(text.splitlines()))
    return tuple(database.execute(Path(path).read_text(encoding="utf-8")).fetchone())
