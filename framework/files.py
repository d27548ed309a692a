"""Where our files are kept, reading what users save, and writing files whole or not at all."""

import json
import os
import re
import stat
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import webencodings

from .errors import AocError, closest
from .worker.answers import clean

MAX_BYTES = 64 * 2**20  # bytes
DRAFT = ".new-"  # the prefix of a file's name while the file is being written
GIT_CRYPT_SIGNATURE = b"\0GITCRYPT\0"  # the start of each file that git-crypt has encrypted
ENCRYPTED = "{} is encrypted by git-crypt. Run `git-crypt unlock` in its repository."
NOT_AN_INPUT = re.compile(  # what the site or a proxy sends in place of an input: nothing, a web page or a refusal
    r"\s*(\Z|<(!doctype|html|head|body|title|h1|\?xml)\b|Puzzle inputs differ|Please (log in|don't repeatedly))", re.I
)
NOTICEABLE = 0.5  # seconds of waiting, after which the user is told


def data_dir() -> Path:
    """Return the folder of aocd's cache."""
    return Path(os.environ.get("AOCD_DIR") or "~/.config/aocd").expanduser()


def config_dir() -> Path:
    """Return the folder of aocd's tokens."""
    return Path(os.environ.get("AOCD_CONFIG_DIR") or data_dir()).expanduser()


def state_dir() -> Path:
    """Return the folder for what we keep and aocd does not."""
    return data_dir() / "aoc-framework"


def read_text(path: Path, name: str | None = None) -> str:
    try:
        with open(path, "rb") as stream:
            return read_stream(stream, name or str(path))
    except OSError as error:
        raise AocError(f"Cannot read {name or path}: {error.strerror}.") from None


def read_stream(stream: BinaryIO, name: str) -> str:
    status = os.fstat(stream.fileno())
    size = status.st_size if stat.S_ISREG(status.st_mode) else 0
    if size <= MAX_BYTES:
        data = stream.read() if size else stream.read(MAX_BYTES + 1)  # a pipe has no size, and may never end
        if len(data) <= MAX_BYTES:
            return decode(data, name)
    raise AocError(f"{name} is over the limit of {MAX_BYTES // 2**20} MiB. Check that it is the right file.")


def decode(data: bytes, name: str) -> str:
    if data.startswith(GIT_CRYPT_SIGNATURE):
        raise AocError(ENCRYPTED.format(name))
    advice = f"{name} is not plain text: save it as UTF-8."
    try:
        text: str = webencodings.decode(data, "utf-8", errors="strict")[0]
    except UnicodeDecodeError:
        raise AocError(advice) from None
    if "\0" in text:
        raise AocError(advice)
    return clean(text)


def stored(path: Path) -> str:
    """Return the file's text, or "" if the file is missing or damaged."""
    try:
        return read_text(path)
    except AocError:
        return ""


def read_json(path: Path) -> Any:
    """Return the file's value, or None if the file is missing or damaged."""
    try:
        return json.loads(stored(path))
    except (ValueError, RecursionError):
        return None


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
        raise AocError(f"{name} is nested too deeply to be read. Check its brackets.") from None
    return table


def check_keys(table: dict[str, Any], types: dict[str, tuple[tuple[type, ...], str]], where: str) -> None:
    """Refuse a misspelt key or a value of the wrong type. `types` holds each key's types and their description."""
    for key, value in table.items():
        if key not in types:
            meant = closest(key, types, likeness=0.75)
            advice = f"Did you mean `{meant}`?" if meant else f"The keys are {', '.join(types)}."
            raise AocError(f"{where}: unknown key {key!r}. {advice}")
        allowed, description = types[key]
        if type(value) not in allowed:
            raise AocError(f"{where}: {key} must be {description}.")


def modified(path: str) -> int:
    """Return the file's modification time in ns, or 0 if the file is missing, as while an editor renames it."""
    try:
        return os.stat(path).st_mtime_ns
    except OSError:
        return 0


def replace(path: Path, text: str | bytes, mode: int = 0o600) -> None:
    """Write atomically, by default for the owner alone. A symbolic link stays a link."""
    target = path.resolve()
    with draft_of(target, text, 0o600) as draft:
        os.chmod(draft, mode)
        os.replace(draft, target)


def replace_json(path: Path, value: object, mode: int = 0o600) -> None:
    replace(path, json.dumps(value, indent=2) + "\n", mode)


def create(path: Path, text: str) -> bool:
    """Write a new file, whole or not at all. Return False if the file exists already."""
    if os.path.lexists(path):
        return False
    with draft_of(path, text, 0o666) as draft:
        try:
            os.link(draft, path)  # unlike a rename, it never replaces
        except OSError:  # the name has been taken since, or this file system has no links
            if os.path.lexists(path):
                return False
            os.rename(draft, path)
    return True


@contextmanager
def draft_of(path: Path, text: str | bytes, mode: int) -> Iterator[Path]:
    """Write the text to a temporary file beside `path`, and yield that file's path. Remove it after the block."""
    draft = path.with_name(DRAFT + os.urandom(8).hex())
    with writing(path):
        try:
            with open(draft, "xb", opener=partial(os.open, mode=mode)) as file:
                file.write(text.encode() if isinstance(text, str) else text)
                file.flush()
                os.fsync(file.fileno())
            yield draft
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Make the path's folder, and turn an OSError in the block into a message for the user."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield
    except OSError as error:
        advice = " Set AOCD_DIR to a folder that you can write to." if path.is_relative_to(data_dir()) else ""
        raise AocError(f"Cannot write {path}: {error.strerror}.{advice}") from None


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
    """Hold the lock if it can be made. A read-only home has no locks, but the workspace may still be writable."""
    with ExitStack() as stack:
        with suppress(AocError):
            stack.enter_context(locked(name))
        yield
