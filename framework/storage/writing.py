"""Write files whole or not at all, and hold locks."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import AocError
from .places import data_dir, state_dir


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        advice = " Set AOCD_DIR to a folder that you can write to." if path.is_relative_to(data_dir()) else ""
        raise AocError(f"Cannot write {path}: {error.strerror}.{advice}") from None


def replace(path: Path, text: str, mode: int = 0o600) -> None:
    """Write atomically, by default for the owner alone. A symbolic link stays a link."""
    import tempfile

    target = path.resolve()
    with writing(target):
        handle, temporary = tempfile.mkstemp(dir=target.parent, prefix=".new-")
        try:
            with open(handle, "w", encoding="utf-8", newline="") as file:
                file.write(text)
                file.flush()
                os.fsync(handle)
            os.chmod(temporary, mode)
            os.replace(temporary, target)
        finally:
            Path(temporary).unlink(missing_ok=True)


def replace_json(path: Path, value: object, mode: int = 0o600) -> None:
    replace(path, json.dumps(value, indent=2) + "\n", mode)


def create(path: Path, text: str) -> bool:
    """Write a file that does not exist yet, and say whether that was so."""
    with writing(path):
        try:
            with open(path, "x", encoding="utf-8", newline="") as file:
                file.write(text)
        except FileExistsError:
            return False
    return True


@contextmanager
def locked(name: str) -> Iterator[None]:
    """Hold a lock across processes. The system releases it when its holder dies."""
    from filelock import FileLock

    path = state_dir() / "locks" / f"{name}.lock"
    lock = FileLock(path)
    with writing(path):
        lock.acquire(poll_interval=0.02)
    try:
        yield
    finally:
        lock.release()
