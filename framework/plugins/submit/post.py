"""Send one answer, at most once, and only when nothing known rules it out. Nothing else in the product posts."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

from selectolax.lexbor import LexborHTMLParser

from ...console import clock, note
from ...errors import AocError, RefusedError
from ...files import draft_of, locked, replace
from ...puzzle import Puzzle
from ..aocd import attempts, client
from ..aocd.accounts import Account
from ..aocd.attempts import Reply, understand
from ..aocd.cache import Cache
from ..aocd.client import SiteError
from ..aocd.fetch import DeadTokenError, count_down, fetch_page, identify
from ..aocd.pages import is_logged_out, read_standing
from ..aocd.standing import Verdict

STOP_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


def submit(
    account: Account, puzzle: Puzzle, part: int, answer: str, *, wait: bool, last_check: Callable[[], None]
) -> Verdict:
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
            with _signals_deferred() as pending_signals:
                attempts.record_attempt(owner, puzzle, part, answer, "sent")
                message = _message_in(account, client.body(post(), "</html>"))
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
            return Verdict(True, _after_win(account, puzzle, part), part, answer)
        if reply.verdict == "wrong":
            said = f"Wrong: {answer} is {reply.hint or 'not the right answer'}."
            if "for someone else" in message:
                said += " The site says that it is right for someone else's input, which can be a coincidence."
        elif reply.verdict == "too soon":
            said = f"Too soon: the site did not judge {answer}."
        else:
            return _verdict_from_page(account, cache, part, answer, f"The site said: {message[:300]!r}.")
        return Verdict(False, f"{said} Wait {clock(reply.wait)} before you send another answer.", part, answer)


def _require_storable(cache: Cache, part: int) -> None:
    try:
        for path in (cache.log_path, cache.answer_path(part)):
            with draft_of(path.resolve(), "\n", 0o600):  # which fails now as `replace` would later
                pass
    except AocError as error:
        raise RefusedError(f"aoc has nowhere to store the site's verdict. {error}") from None


def _message_in(account: Account, html: str) -> str:
    if is_logged_out(html):
        raise DeadTokenError(account)
    tree = LexborHTMLParser(html)
    return (tree.css_first("article") or tree).text().strip()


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


def _after_win(account: Account, puzzle: Puzzle, part: int) -> str:
    """Fetch part 2's text if it has just opened, and return the message for the user."""
    message = f"Right! Part {part} of {puzzle} is won."
    if puzzle.parts == (1,):
        last_star = "Once you have all the other stars, claim the year's last star with the link on the puzzle's page."
        return f"{message} {last_star}"
    if part == 1:
        try:
            fetch_page(account, puzzle)
        except AocError as error:
            note(f"Part 2's text was not fetched. {error}")
    return message


def _verdict_from_page(account: Account, cache: Cache, part: int, answer: str, why: str) -> Verdict:
    """Learn from the puzzle's page whether the answer counted, without a second POST."""
    try:
        won = fetch_page(account, cache.puzzle).answers.get(part)
    except AocError as error:
        return Verdict(False, f"No verdict. {why} The puzzle's page could not be checked either. {error}", part, answer)
    if won == answer:
        attempts.record_attempt(cache.account, cache.puzzle, part, answer, "right")
        return Verdict(True, f"Right! The page shows that part {part} is won with {answer}. {why}", part, answer)
    shown = f"part {part} was already won, with {won}" if won else f"no star was won. {answer} can be sent again"
    return Verdict(False, f"No verdict. {why} The puzzle's page shows that {shown}.", part, answer)


@contextmanager
def _signals_deferred() -> Iterator[list[int]]:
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
                note("The answer is on its way, so aoc waits for the verdict. Press Ctrl-C again to stop at once.")

    try:
        for number in before:
            signal.signal(number, hold)
        yield caught
    finally:
        restore()
        if caught:
            signal.raise_signal(caught[0])
