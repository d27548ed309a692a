"""Send one answer, at most once, and only when nothing known rules it out. Nothing else in the product posts."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import NamedTuple

from bs4 import BeautifulSoup
from urllib3 import BaseHTTPResponse

from ...console import clock, count_down, note
from ...errors import AocError, RefusedError
from ...files import locked, replace, require_writable
from ...puzzle import Puzzle
from ..aocd import attempts, client
from ..aocd.accounts import Account
from ..aocd.attempts import Reply, understand
from ..aocd.cache import Cache
from ..aocd.client import SiteError
from ..aocd.fetch import DeadTokenError, fetch_page, identify
from ..aocd.pages import is_logged_out, read_standing

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


class Outcome(NamedTuple):
    right: bool
    message: str


def submit(
    account: Account,
    puzzle: Puzzle,
    part: int,
    answer: str,
    *,
    wait: bool,
    last_check: Callable[[], None] = lambda: None,
) -> Outcome:
    """Send the answer, and store and return the site's verdict.

    With `wait`, sit out any cooldown first. `last_check` runs under the lock when all waiting is over, and may raise
    RefusedError.
    """
    owner = identify(account)
    cache = Cache(owner, puzzle)
    if wait and (end := attempts.cooldown_end(owner)) > time.time():
        client.hang_up()
        count_down(end + 1, "the site's cooldown")  # the site rounds its seconds down
    with locked(f"submit-{owner}", lambda: note("Waiting for another submission from this account to finish.")):
        # Another terminal may have submitted since the caller looked.
        standing = read_standing(owner, puzzle)
        standing.part_to_send(part)
        standing.require_no_cooldown()
        standing.require_sendable(part, answer)
        _require_storable(cache, part)
        fields = {"level": str(part), "answer": answer}
        post = client.prepare_post(f"/{puzzle.year}/day/{puzzle.day}/answer", account.token, fields)
        last_check()
        try:
            with _signals_deferred("The answer is on its way, so aoc is waiting for the verdict.") as pending_signals:
                attempts.record_attempt(owner, puzzle, part, answer, "sent")
                message = _message_in(account, post())
                reply = understand(message)
                _store(cache, part, answer, reply, message)
                if pending_signals:  # the caller will not get to show the verdict
                    note(f"The site said: {message[:300]}")
        except DeadTokenError:
            attempts.record_attempt(owner, puzzle, part, answer, "logged out")
            raise
        except SiteError as error:
            return _verdict_from_page(account, cache, part, answer, f"The reply was lost. {error}")
        if reply.verdict == "right":
            return _right(account, puzzle, part)
        if reply.verdict == "wrong":
            return _wrong(answer, reply)
        if reply.verdict == "too soon":
            wait_for = f"Wait {clock(reply.wait)}, or use `aoc submit --wait`."
            return Outcome(False, f"Too soon: the site did not judge {answer}. {wait_for}")
        if reply.verdict == "wrong level":
            why = "The site says that this part is not open."
        else:
            why = f"The reply was not understood: {message[:300]!r}."
        return _verdict_from_page(account, cache, part, answer, why)


def _require_storable(cache: Cache, part: int) -> None:
    try:
        require_writable(cache.log_path)
        require_writable(cache.answer_path(part))
    except AocError as error:
        raise RefusedError(f"aoc has nowhere to store the site's verdict. {error}") from None


def _message_in(account: Account, response: BaseHTTPResponse) -> str:
    soup = BeautifulSoup(client.body(response, "</html>"), "html.parser")
    if is_logged_out(soup):
        raise DeadTokenError(account)
    return (soup.article or soup).text.strip()


def _store(cache: Cache, part: int, answer: str, reply: Reply, message: str) -> None:
    """Store the verdict. A write that fails is only noted, so that the other writes happen and the verdict is shown."""
    writes = [partial(attempts.record_attempt, cache.account, cache.puzzle, part, answer, reply.verdict, reply.wait)]
    if reply.verdict in ("right", "wrong"):
        writes.append(partial(attempts.record_verdict, cache.log_path, part, answer, message))
    if reply.verdict == "right":
        writes.append(partial(replace, cache.answer_path(part), answer))
    for write in writes:
        try:
            write()
        except AocError as error:
            note(f"The verdict was not fully stored. {error}")


def _right(account: Account, puzzle: Puzzle, part: int) -> Outcome:
    message = f"Right! Part {part} of {puzzle} is won."
    if puzzle.parts == (1,):
        last_star = "Once you have all the other stars, claim the year's last star with the link on the puzzle's page."
        return Outcome(True, f"{message} {last_star}")
    if part == 1:
        try:
            fetch_page(account, puzzle)
        except AocError as error:
            note(f"Part 2's text was not fetched. {error}")
    return Outcome(True, message)


def _wrong(answer: str, reply: Reply) -> Outcome:
    sentences = [f"Wrong: {answer} is {reply.hint or 'not the right answer'}."]
    if reply.foreign:
        sentences.append("It happens to be another player's answer, which is usually a coincidence.")
        sentences.append("If you are sure of your code, check that the input is this account's.")
    sentences.append(f"Wait {clock(reply.wait)} before you send another answer.")
    return Outcome(False, " ".join(sentences))


def _verdict_from_page(account: Account, cache: Cache, part: int, answer: str, why: str) -> Outcome:
    """Learn from the puzzle's page whether the answer counted, without a second POST."""
    later = f"{answer} can be submitted again."
    try:
        won = fetch_page(account, cache.puzzle).answers.get(part)
    except AocError as error:
        return Outcome(False, f"No verdict. {why} The puzzle's page could not be checked either. {error} {later}")
    if won == answer:
        attempts.record_attempt(cache.account, cache.puzzle, part, answer, "right")
        return Outcome(True, f"Right! The puzzle's page shows that part {part} is won with {answer}. {why}")
    if won:
        return Outcome(False, f"Part {part} was already won, with {won}.")
    return Outcome(False, f"No verdict. {why} The puzzle's page shows no new star. {later}")


@contextmanager
def _signals_deferred(why: str) -> Iterator[list[int]]:
    """Hold back the first stop signal until the block ends, and yield the list of signals caught so far.

    A second Ctrl-C acts at once.
    """
    caught: list[int] = []
    handlers = {}
    if threading.current_thread() is threading.main_thread():  # no other thread may set a handler, or is interrupted
        handlers = {number: signal.getsignal(number) for number in STOP_SIGNALS}
    before = {number: handler for number, handler in handlers.items() if handler not in (None, signal.SIG_IGN)}

    def restore() -> None:
        for number, handler in before.items():
            signal.signal(number, handler)

    def hold(number: int, frame: object) -> None:
        if number == signal.SIGINT and caught:
            caught.clear()
            restore()
            signal.raise_signal(number)
            return
        caught.append(number)
        if number == signal.SIGINT:
            with suppress(OSError):  # Ctrl-C also ends the reader of a pipe
                note(f"{why} Press Ctrl-C again to stop at once.")

    try:
        for number in before:
            signal.signal(number, hold)
        yield caught
    finally:
        restore()
        if caught:
            signal.raise_signal(caught[0])
