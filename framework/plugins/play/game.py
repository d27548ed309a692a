"""The loop of `aoc play`: wait for a save, a key, a star or the end of a cooldown, and act on it."""

import signal
import sys
import time
import webbrowser
from collections.abc import Callable
from contextlib import suppress
from string import ascii_lowercase

from ...console import clock, count, fixed_status, note, one_line, paint, say, status, symbol, width
from ...errors import AocError, RefusedError
from ...model import WORKSPACE, Day, Report, Request
from ...puzzle import DAY_SECONDS, Puzzle
from ...report.puzzle_text import show_articles
from ...session import Session
from ..aocd.player import page_of, player_of
from ..aocd.standing import Page
from ..debug.why import show_why
from ..page_examples.page_file import PageExamples
from ..submit.submission import Proposal, propose
from .keyboard import ENTER, ESCAPE, SUSPEND, Keyboard
from .poll import StarPoll
from .runs import Runs
from .sender import Sender

KEYS = """\
  s       send the answer; if the site makes you wait, it is sent after the wait
  a       type an answer, which Enter sends
  Esc     cancel an answer that is waiting to be sent
  w       show why the examples may pass while the answer is wrong
  x       run only the examples; press again to bring the real input back
  m       mute what the day prints on the real input, or show it again
  r, o    read the puzzle here, or open it in the browser
  e       choose the example from the page, or confirm the guess
  i       show the input's size and first lines
  Enter   run again
  q       quit; during a run, Ctrl-C stops it first"""
KEY_PAUSE = 0.005  # seconds between looks at the keyboard
COMMAND_TIME = 3.0  # seconds; a small word that is typed sooner after `a` may have been meant for a shell
FIRST_LINES = 10
DIGITS, NONE = "123456789", "-"
GLIMPSE = 64  # characters of a block


class Game:
    def __init__(self, session: Session, puzzle: Puzzle, request: Request, new_report: Callable[[], Report]) -> None:
        self._session, self._puzzle, self._request = session, puzzle, request
        self._player = player_of(session)
        self._start = puzzle.opens if time.time() - puzzle.opens < DAY_SECONDS else time.time()
        self._keyboard = Keyboard()
        self._runs = Runs(session, request, new_report, self._keyboard)
        self._sender = Sender(self._player, puzzle)
        self._poll = StarPoll(self._player, puzzle)
        self._standing = self._player.standing(puzzle)
        self._input = self._player.input(puzzle)
        self._articles_shown = 0
        self._pressed: str | None = None
        self._last_answer: str | None = None
        self._actions: dict[str, Callable[[], None]] = {
            "s": self._send,
            "a": self._send_typed,
            "w": self._show_why,
            "x": self._switch_examples,
            "m": self._switch_muting,
            ESCAPE: lambda: self._sender.cancel("you cancelled it"),
            "r": self._read,
            "o": self._open_in_browser,
            "e": self._choose_example,
            "i": self._show_input,
            ENTER: self._run_again,
            "?": lambda: say(KEYS),
            SUSPEND: self._suspend,
        }

    def play(self) -> None:
        self._player.warm_up()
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
            self._poll.keep_awake()
        if key in self._actions:
            self._actions[key]()
        elif key:  # it is likely part of a word that was meant for a shell
            self._keyboard.hush()
        elif self._runs.was_switched:
            self._switch_examples()
        elif self._runs.watch.is_saved():
            self._sender.cancel("a file was saved")
            self._run()
        elif self._poll.has_news(is_open=self._standing.open_part is not None):
            self._catch_up()
        elif self._sender.is_due:
            self._deliver()
        else:
            status(self._status_line())
            self._session.idle(KEY_PAUSE)

    def _has_key(self) -> bool:
        self._pressed = self._pressed or self._keyboard.key()
        return self._pressed is not None

    def _take_key(self) -> str | None:
        self._has_key()
        key, self._pressed = self._pressed, None
        return key

    def _ask(self, question: str) -> str:
        """Show a question in the status line, and return the next key."""
        while (key := self._take_key()) is None:
            status(question)
            self._session.idle(KEY_PAUSE)
        status()
        return key

    def _status_line(self) -> str:
        """Return the status line. What matters most comes first, since a narrow terminal cuts the end off."""
        part = self._standing.open_part
        fields = [f"Part {part}" if part else f"{symbol('★')} All won", _timer(time.time() - self._start)]
        fields.append(self._runs.examples_status(part))
        if self._runs.only_examples:
            fields.append("examples only")
        if self._sender.queued:
            fields.append(f"{self._sender.queued.answer} is queued")
        elif self._runs.attempt and (answer := self._sendable()):
            fields.append(f"s offers {answer}" if self._runs.attempt.outcome.answer is None else f"s sends {answer}")
        if (wait := self._standing.cooldown_end - time.time()) > 0:
            fields.append(f"cooldown {clock(wait)}")
        if refused := [each for each in self._standing.refused if each.part == part]:
            fields.append(f"{refused[-1].answer} was {refused[-1].hint or 'wrong'}")
        if part and (bounds := self._standing.bounds(part)):
            fields.append(f"must be {bounds}")
        if self._runs.is_muted:
            fields.append("muted")
        return f" {symbol('·')} ".join(filter(None, [*fields, "? keys"]))

    def _sendable(self) -> str | None:
        """Return the answer that is shown, unless the site has ruled it out."""
        if self._runs.attempt is None:
            return None
        outcome = self._runs.attempt.outcome
        if not outcome.candidate or self._standing.objection(outcome.part, outcome.candidate):
            return None
        return outcome.candidate

    def _run(self) -> None:
        with self._keyboard.lent():
            self._runs.run(self._standing.open_part, self._input)
        answer = self._sendable()
        if answer and answer != self._last_answer:
            self._poll.speed_up()
        self._last_answer = answer
        self._poll.keep_awake()
        self._poll.ask_soon()
        with fixed_status(self._status_line):
            is_checked = self._runs.check_won_part(self._has_key)
        if not is_checked:
            with self._keyboard.lent():
                self._runs.check_won_part(self._has_key, has_terminal=True)

    def _run_again(self) -> None:
        self._sender.cancel("the day runs again")
        self._run()
        self._poll.ask_soon(unless_within=0)

    def _switch_examples(self) -> None:
        self._runs.only_examples = not self._runs.only_examples
        self._sender.cancel("the day runs again")
        self._run()

    def _switch_muting(self) -> None:
        self._runs.is_muted = not self._runs.is_muted

    def _show_why(self) -> None:
        with self._keyboard.lent(), suppress(KeyboardInterrupt):
            say()
            show_why(self._session, self._request)

    def _catch_up(self, was_our_answer: bool = False) -> None:
        """Read the cache again, which a verdict, the poll or another command has changed."""
        part_before, had_input = self._standing.open_part, self._input is not None
        self._standing, self._input = self._player.standing(self._puzzle), self._player.input(self._puzzle)
        part = self._standing.open_part
        if part != part_before:
            self._runs.attempt = None
            self._sender.cancel("the part is won")
            if not was_our_answer:
                say(f"Part {part_before} was won elsewhere.")
        has_new_text = self._show_new_text()
        has_new_input = self._input is not None and not had_input
        if has_new_text or has_new_input or (part is not None and part != part_before):
            self._run()

    def _solver(self) -> Day:
        return self._session.select(self._request)[0]

    def _show_new_text(self) -> bool:
        """Show any part of the page that is new, and add its example. Return whether there was one."""
        page = self._standing.page
        if page is None or len(page.articles) <= self._articles_shown:
            return False
        say()
        show_articles(page.articles[self._articles_shown :], paged=False)
        self._articles_shown = len(page.articles)
        with suppress(AocError):  # the run says what is wrong with the solver
            solver = self._solver()
            if solver.origin == WORKSPACE:
                PageExamples(solver).add(page, self._input.text if self._input else "")
        return True

    def _require_deliberate(self, key: str) -> None:
        """Refuse a key that may be stray text, or that has no account to send with."""
        if self._keyboard.hushed:
            self._keyboard.hush()  # the key may be held down
            raise RefusedError(f"that {key} came too soon after another key, so it may be a slip. Press it again.")
        if self._player.account is None:
            raise RefusedError("you are not logged in. Enter the answer on the site (o opens it), or run `aoc login`.")

    def _send(self) -> None:
        self._require_deliberate("s")
        if self._runs.attempt is None or self._runs.watch.is_saved():
            raise RefusedError("your code, as it is now, has not answered the open part on the real input.")
        with self._keyboard.lent():  # so that Ctrl-C works
            proposal = propose(self._session, self._request, self._runs.attempt, wait=True)
        self._confirm_and_send(proposal, may_be_slip=self._runs.has_prompted)  # `s` is a debugger's key too

    def _send_typed(self) -> None:
        self._require_deliberate("a")
        part, start = self._standing.open_part, time.monotonic()
        if part is None:
            raise RefusedError("every part is won.")
        answer = self._keyboard.read_line(f"Answer to part {part} (Enter sends, Esc leaves): ")
        if not answer:
            return
        may_be_command = answer.islower() and time.monotonic() - start < COMMAND_TIME  # such as `aoc` or `awk`
        with self._keyboard.lent():  # so that Ctrl-C works
            proposal = propose(self._session, self._request._replace(solver=None), answer, wait=True)
        if proposal.part != part:
            raise RefusedError(f"part {part} was won elsewhere, and this answer was typed for it.")
        self._confirm_and_send(proposal, may_be_slip=may_be_command)

    def _confirm_and_send(self, proposal: Proposal, may_be_slip: bool) -> None:
        if proposal.doubts:
            note(proposal.doubts_text)
        if (proposal.doubts or may_be_slip) and self._ask(f"Send {proposal.answer}? y/n") != "y":
            raise RefusedError("you did not answer y.")
        self._sender.take(proposal)
        self._deliver()

    def _deliver(self) -> None:
        with self._keyboard.lent():  # so that Ctrl-C works
            self._sender.send_or_wait()
        if not self._sender.queued:  # the site has judged the answer, so no browser will
            self._poll.slow_down()
        part_before = self._standing.open_part
        self._catch_up(was_our_answer=True)
        if self._standing.open_part != part_before:
            self._keyboard.hush()  # a second tap must not send the next part's answer unseen

    def _read(self) -> None:
        with self._keyboard.lent():
            show_articles(page_of(self._session, self._puzzle).articles)

    def _open_in_browser(self) -> None:
        address = self._puzzle.url + ("#part2" if self._standing.open_part == 2 else "")
        with self._keyboard.lent():  # the browser may be one for the terminal
            note(f"Opened {address}" if webbrowser.open(address) else f"No browser was found for {address}")

    def _choose_example(self) -> None:
        page, solver = self._standing.page, self._solver()
        if solver.origin != WORKSPACE:
            raise AocError(f"This solver is not your own. Start yours with `aoc new {self._puzzle.args}`.")
        if page is None:
            with self._keyboard.lent():  # so that Ctrl-C works
                page = page_of(self._session, self._puzzle)
        part = min(self._standing.open_part or self._puzzle.parts[-1], len(page.articles))
        choose_example(self._session, solver, page, part, self._ask)

    def _show_input(self) -> None:
        with self._keyboard.lent():
            given = self._input or self._session.input(*self._puzzle)
        lines = given.text.split("\n")
        sizes = f"{count(len(lines), 'line')}, {count(len(given.text), 'character')}"
        say(f"Input: {sizes}. The longest line has {count(max(map(len, lines)), 'character')}.")
        say("\n".join(f"  {one_line(line)}"[: width(sys.stdout) - 1] for line in lines[:FIRST_LINES]))

    def _suspend(self) -> None:
        if sys.platform != "win32":
            with self._keyboard.lent():
                signal.raise_signal(signal.SIGTSTP)


def _timer(elapsed: float) -> str:
    minutes, seconds = divmod(max(int(elapsed), 0), 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def choose_example(session: Session, solver: Day, page: Page, part: int, ask: Callable[[str], str]) -> None:
    """List the page's blocks and values, and store the player's choice. `ask` shows a line, and waits for a key."""
    page_examples = PageExamples(solver)
    texts, values = page_examples.candidates(page, part)
    current = next((each for each in session.examples(solver).load() if each.from_page and part in each.expected), None)
    if current:
        texts, values = [current.text, *texts], [current.expected[part], *values]
    blocks = dict(zip(ascii_lowercase, dict.fromkeys(filter(None, texts))))
    answers = dict(zip(DIGITS, dict.fromkeys(values)))
    if not (blocks and answers):
        note("The page shows no example with an answer. You can write one in the day's examples file.")
        return
    _list(part, blocks, answers)

    block, answer = "a", "1"
    keys = f"press Enter to use these, {NONE} to use no example, or Esc to cancel"
    while (key := ask(f"Input {block}, answer {answers[answer]}: {keys}")) not in (ENTER, ESCAPE, NONE):
        if key in blocks:
            block = key
        elif key in answers:
            answer = key
    if key == NONE:
        page_examples.choose(part, blocks[block], None)
    elif key == ENTER and current and (block, answer) == ("a", "1"):
        page_examples.confirm(part, blocks[block])
    elif key == ENTER:
        page_examples.choose(part, blocks[block], answers[answer])


def _list(part: int, blocks: dict[str, str], answers: dict[str, str]) -> None:
    say(paint(f"Part {part}'s example: a letter chooses its input, and a digit its answer.", "bold"))
    for letter, text in blocks.items():
        lines = text.split("\n")
        say(f"  {paint(letter, 'bold')}  {count(len(lines), 'line'):>9}  {one_line(' / '.join(lines))[:GLIMPSE]}")
    say("  " + "   ".join(f"{paint(digit, 'bold')}) {one_line(value)}" for digit, value in answers.items()))
