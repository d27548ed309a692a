"""Read the files that users save: inputs, examples, settings and tokens."""

import json
import os
import stat
from pathlib import Path
from typing import Any, BinaryIO

import webencodings

from ..errors import AocError
from ..worker.answers import clean

LIMIT = 64 * 2**20


def decode(data: bytes, name: str) -> str:
    advice = f"{name} is not plain text: save it as UTF-8."
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise AocError(advice) from None
    if "\0" in text:
        raise AocError(advice)
    return clean(text)


def read_stream(stream: BinaryIO, name: str) -> str:
    status = os.fstat(stream.fileno())
    size = status.st_size if stat.S_ISREG(status.st_mode) else 0
    if size > LIMIT or len(data := stream.read() if size else stream.read(LIMIT + 1)) > LIMIT:
        raise AocError(f"{name} is over the limit of {LIMIT // 2**20} MiB.")
    return decode(data, name)


def read_text(path: Path, name: str | None = None) -> str:
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, name or str(path))
    except OSError as error:
        raise AocError(f"Cannot read {name or path}: {error.strerror}.") from None


def stored(path: Path) -> str:
    """The file's text, or "" where it is missing or damaged."""
    try:
        return read_text(path)
    except AocError:
        return ""


def read_toml(path: Path, name: str) -> dict[str, Any]:
    import tomllib

    try:
        table = tomllib.loads(read_text(path, name))
        repr(table)  # an integer in hexadecimal is read at any length, and fails only when it is printed
    except tomllib.TOMLDecodeError as error:
        raise AocError(f"{name} is not valid TOML: {error}.") from None
    except ValueError:
        raise AocError(f"{name} has an integer with too many digits: put it in quotes.") from None
    except RecursionError:
        raise AocError(f"{name} is nested too deeply.") from None
    return table


def read_json(path: Path) -> Any:
    """The file's value, or None where it is missing or damaged."""
    try:
        return json.loads(stored(path))
    except (ValueError, RecursionError):
        return None


def code_cells(path: Path) -> list[str] | None:
    """Return the code cells of a Jupyter notebook, or None if the file is no notebook."""
    try:
        return ["".join(cell["source"]) for cell in read_json(path)["cells"] if cell["cell_type"] == "code"]
    except (LookupError, TypeError):
        return None


def check_keys(table: dict[str, Any], types: dict[str, tuple[tuple[type, ...], str]], where: str) -> None:
    """Refuse a misspelt key or a value of the wrong type. `types` holds each key's types, and those in words."""
    for key, value in table.items():
        if key not in types:
            raise AocError(f"{where}: unknown key {key!r}. The keys are {', '.join(types)}.")
        if type(value) not in types[key][0]:
            raise AocError(f"{where}: {key} must be {types[key][1]}.")


def modified(path: str) -> int:
    """When it last changed, in ns. 0 where it is missing, as while an editor renames it."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0
