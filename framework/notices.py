"""Remarks along the way. The command shows them; under a plain Session nobody listens."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Protocol

from .account.tokens import every_token

TOKEN_START = "53616c7465645f5f"


class Listener(Protocol):
    def note(self, text: str) -> None:
        """A remark that stays."""

    def status(self, text: str) -> None:
        """What is going on now, in place of the last. "" for nothing."""

    def output(self, data: bytes) -> None:
        """What a solver printed."""


listener: ContextVar[Listener | None] = ContextVar("listener", default=None)


@contextmanager
def unheard() -> Iterator[None]:
    token = listener.set(None)
    try:
        yield
    finally:
        listener.reset(token)


def note(text: str) -> None:
    if hearing := listener.get():
        hearing.note(redact(text))


def status(text: str = "") -> None:
    if hearing := listener.get():
        hearing.status(text)


def relay(output: bytes) -> None:
    if output and (hearing := listener.get()):
        hearing.output(output)


def count_down(until: float, what: str) -> None:
    if until > time.time():
        note(f"Waiting {clock(until - time.time())} for {what}.")
    while (left := until - time.time()) > 0:
        status(f"{clock(left)} to go")
        time.sleep(min(left, 0.25))
    status()


def clock(seconds: float) -> str:
    minutes, rest = divmod(int(seconds + 0.999), 60)
    hours, minutes = divmod(minutes, 60)
    amounts = [(hours, "h"), (minutes, "min"), (rest, "s")]
    return " ".join(f"{amount} {unit}" for amount, unit in amounts if amount) or "0 s"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def redact(text: str) -> str:
    """Hide each configured token, and any text that starts as the site's tokens do."""
    for token in every_token():
        text = text.replace(token, "<token>")
    return re.sub(f"(?i){TOKEN_START}[0-9a-f]*", "<token>", text)
