"""The loop of `aoc play`: wait for a save, a key, a star or the end of a cooldown, and act on it."""

import signal
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress

from ...accounts import HOW_TO_LOG_IN
from ...console import console, count, listener, note, one_line, say, status, width
from ...errors import AocError, RefusedError
from ...inputs import page_examples
from ...model import WORKSPACE
from ...puzzle import DAY_SECONDS, Puzzle
from ...remote import client
from ...remote.attempts import objection
from ...report import puzzle_text
from ...session import Session
from . import standing
from .choosing import choose_example
from .keyboard import ENTER, ESCAPE, SUSPEND, Keyboard
from .lookout import Lookout
from .runs import Runs, Setup
from .sender import Sender

KEYS = """\
  s       send the open part's answer; in a cooldown, when that ends
  Esc     cancel an answer that is waiting
  r, o    read the puzzle here, or open it in the browser
  e       choose the example from the page, or confirm the guess
  i       show the input's size and first lines
  Enter   run again
  q       quit; during a run, Ctrl-C stops it first"""
LOOK = 0.005  # seconds between looks at the keyboard
FIRST_LINES = 10


class Game:
    def __init__(self, session: Session, puzzle: Puzzle, setup: Setup) -> None:
        self._session, self._puzzle, self._setup = session, puzzle, setup
        self._account = session.account()
        self._start = puzzle.opens if time.time() - puzzle.opens < DAY_SECONDS else time.time()
        self._keyboard, self._sender, self._lookout = Keyboard(), Sender(session), Lookout(self._account, puzzle)
        self._standing = self._read_standing()
        self._runs = Runs(session, setup, lambda: self._standing)
        self._articles = 0  # that have been shown
        self._pressed: str | None = None
        self._last_answer: str | None = None
        self._actions: dict[str, Callable[[], None]] = {
            "s": self._send,
            ESCAPE: lambda: self._sender.cancel("you cancelled it"),
            "r": self._read,
            "o": self._open,
            "e": self._choose_example,
            "i": self._show_input,
            ENTER: self._run_again,
            "?": lambda: say(KEYS),
            SUSPEND: self._suspend,
        }

    def play(self) -> None:
        client.warm_up()
        with self._keyboard:
            self._show_new_text()
            self._run()
            while (key := self._take_key()) != "q":
                try:
                    self._step(key)
                except AocError as error:
                    note(str(error))
            self._sender.cancel("you quit")

    def _step(self, key: str | None) -> None:
        if key:
            self._actions.get(key, self._keyboard.hush)()  # any other is likely part of a word meant for a shell
        elif self._runs.saves.any():
            self._sender.cancel("a file was saved")
            self._run()
        elif self._lookout.has_news(self._standing.part):
            self._catch_up()
        elif self._sender.is_due:
            self._deliver(self._sender.send_queued)
        else:
            status(self._status_line())
            self._session.pool.wait(LOOK)

    def _has_key(self) -> bool:
        self._pressed = self._pressed or self._keyboard.key()
        return self._pressed is not None

    def _take_key(self) -> str | None:
        self._has_key()
        key, self._pressed = self._pressed, None
        return key

    def _ask(self, question: str) -> str:
        while (key := self._take_key()) is None:
            status(question)
            self._session.pool.wait(LOOK)
        status()
        return key

    def _status_line(self) -> str:
        verb = "offers" if self._runs.has_no_answer else "sends"
        offer = f"s {verb} {answer}" if (answer := self._sendable()) else ""
        if queued := self._sender.queued:
            offer = f"{queued.answer} is queued"
        return standing.line(self._standing, time.time() - self._start, self._sender.verdict, offer)

    def _sendable(self) -> str | None:
        """The answer that is shown, unless the site has ruled it out."""
        answer, part = self._runs.answer, self._standing.part
        return answer if answer and part and not objection(self._standing.refused, part, answer) else None

    def _run(self) -> None:
        with self._keyboard.lent():
            self._runs.run()
        if (answer := self._sendable()) and answer != self._last_answer:
            self._lookout.expect()
        self._last_answer = answer
        self._lookout.ask_soon()
        usual = listener.set(_Steady(self._status_line))
        try:
            done = self._runs.check_won_part(self._has_key)
        finally:
            listener.reset(usual)
        if not done:
            with self._keyboard.lent():
                self._runs.check_won_part(self._has_key, interactive=True)
        self._session.pool.anticipate()

    def _run_again(self) -> None:
        self._sender.cancel("the day runs again")
        self._run()
        self._lookout.ask_soon(unless_within=0)

    def _read_standing(self) -> standing.Standing:
        return standing.read(self._puzzle, self._account.id if self._account else None)

    def _catch_up(self, ours: bool = False) -> None:
        """With the cache, which a verdict, the lookout or another command has changed."""
        before, now = self._standing, self._read_standing()
        self._standing = now
        if now.part != before.part:
            self._runs.shown = None
            self._sender.cancel("the part is won")
            if not ours:
                self._sender.verdict = f"part {before.part} was won elsewhere"
                say(f"Part {before.part} was won elsewhere.")
        has_input_now = now.input is not None and before.input is None
        if self._show_new_text() or has_input_now or now.part not in (before.part, None):
            self._run()

    def _show_new_text(self) -> bool:
        """And add its example. Says whether there was any."""
        page, given = self._standing.page, self._standing.input
        if page is None or len(page.articles) <= self._articles:
            return False
        say()
        puzzle_text.show(page.articles[self._articles :], paged=False)
        self._articles = len(page.articles)
        with suppress(AocError):  # the run says what is wrong with the solver
            [solver] = self._setup.select().solvers
            if solver.origin == WORKSPACE:
                page_examples.add(solver, page, given.text if given else "")
        return True

    def _send(self) -> None:
        if self._keyboard.hushed:
            self._keyboard.hush()  # the key may be held down
            raise RefusedError("that s came too soon to be meant. Press it again.")
        if self._account is None:
            raise RefusedError(f"there is no session token. {HOW_TO_LOG_IN}")
        if self._runs.saves.any():
            raise RefusedError("a file was saved after this run.")
        if (shown := self._runs.shown) is None:
            raise RefusedError("no answer to an open part is shown.")
        with self._keyboard.lent():  # so that Ctrl-C works
            proposal = self._sender.propose(shown)
        if proposal.doubts:
            note(proposal.doubts_text)
        if proposal.doubts or self._runs.prompted:  # the player may still be stepping in a debugger that has just ended
            why = "" if proposal.doubts else "The day has read the keyboard. "
            if self._ask(f"{why}Send {proposal.answer}? y/n") != "y":
                raise RefusedError("only y confirms it.")
        self._deliver(lambda: self._sender.offer(proposal))

    def _deliver(self, send: Callable[[], None]) -> None:
        with self._keyboard.lent():  # so that Ctrl-C works
            send()
        if not self._sender.queued:
            self._lookout.relax()
        part = self._standing.part
        self._catch_up(ours=True)
        if self._standing.part != part:
            self._keyboard.hush()  # a second tap must not send the next part's answer unseen

    def _read(self) -> None:
        with self._keyboard.lent():
            articles = self._session.page(self._puzzle).articles
            puzzle_text.show(articles)

    def _open(self) -> None:
        address = f"{client.SITE}/{self._puzzle.year}/day/{self._puzzle.day}{'#part2' * (self._standing.part == 2)}"
        with self._keyboard.lent():  # the browser may be one for the terminal
            note(f"Opened {address}" if webbrowser.open(address) else f"No browser was found for {address}")

    def _choose_example(self) -> None:
        page, [solver] = self._standing.page, self._setup.select().solvers
        if page is None or solver.origin != WORKSPACE:
            raise AocError("Choosing an example needs the puzzle's page, and a solver of your own.")
        choose_example(solver, page, min(self._standing.part or self._puzzle.parts[-1], len(page.articles)), self._ask)

    def _show_input(self) -> None:
        with self._keyboard.lent():
            given = self._standing.input or self._session.input(*self._puzzle)
        lines = given.text.split("\n")
        sizes = f"{count(len(lines), 'line')}, {count(len(given.text), 'character')}"
        say(f"Input: {sizes}, at most {max(map(len, lines))} in a line")
        say("\n".join(f"  {one_line(line)}"[: width(sys.stdout) - 1] for line in lines[:FIRST_LINES]))

    def _suspend(self) -> None:
        if sys.platform != "win32":
            with self._keyboard.lent():
                signal.raise_signal(signal.SIGTSTP)


class _Steady:
    """Keeps our status line in view during a run."""

    def __init__(self, line: Callable[[], str]) -> None:
        self._line = line

    def note(self, text: str) -> None:
        console.note(text)

    def status(self, text: str) -> None:
        console.status(self._line())

    def output(self, data: bytes) -> None:
        console.output(data)
