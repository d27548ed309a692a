"""Write files whole or not at all, and hold locks."""

import json
import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path

from ..errors import AocError
from .places import data_dir, state_dir

DRAFT = ".new-"  # how the name of a file starts until it is whole
NOTICEABLE = 0.5  # seconds of waiting


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        advice = " Set AOCD_DIR to a folder that you can write to." if path.is_relative_to(data_dir()) else ""
        raise AocError(f"Cannot write {path}: {error.strerror}.{advice}") from None


@contextmanager
def _draft(path: Path, text: str, mode: int) -> Iterator[Path]:
    """The whole text on the disk beside `path`, under a name that is gone after the block."""
    draft = path.with_name(DRAFT + os.urandom(8).hex())
    with writing(path):
        try:
            with open(draft, "x", encoding="utf-8", newline="", opener=partial(os.open, mode=mode)) as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            yield draft
        finally:
            draft.unlink(missing_ok=True)


def replace(path: Path, text: str, mode: int = 0o600) -> None:
    """Write atomically, by default for the owner alone. A symbolic link stays a link."""
    target = path.resolve()
    with _draft(target, text, 0o600) as draft:
        os.chmod(draft, mode)
        os.replace(draft, target)


def require_writable(path: Path) -> None:
    """Fail now as `replace` would later."""
    with _draft(path.resolve(), "\n", 0o600):
        pass


def replace_json(path: Path, value: object, mode: int = 0o600) -> None:
    replace(path, json.dumps(value, indent=2) + "\n", mode)


def create(path: Path, text: str) -> bool:
    """Write a file that does not exist yet, whole or not at all, and say whether that was so."""
    if os.path.lexists(path):
        return False
    with _draft(path, text, 0o666) as draft:
        try:
            os.link(draft, path)  # unlike a rename, it never replaces
        except OSError:  # the name has been taken since, or this file system has no links
            if os.path.lexists(path):
                return False
            os.rename(draft, path)
    return True


@contextmanager
def locked(name: str, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold a lock across processes. The system releases it when its holder dies."""
    from filelock import FileLock, Timeout

    path = state_dir() / "locks" / f"{name}.lock"
    lock = FileLock(path)
    with writing(path):
        try:
            lock.acquire(timeout=NOTICEABLE, poll_interval=0.02)
        except Timeout:
            on_wait()
            lock.acquire(poll_interval=0.02)
    try:
        yield
    finally:
        lock.release()


@contextmanager
def locked_if_possible(name: str) -> Iterator[None]:
    """For a file of the workspace's, which can still be written where a read-only home has no locks."""
    with ExitStack() as stack:
        with suppress(AocError):
            stack.enter_context(locked(name))
        yield
