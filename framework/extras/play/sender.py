"""Send the answer that is shown, at once or when the cooldown ends."""

import time

from ...console import note, one_line, paint, safe, say, status, symbol
from ...errors import AocError
from ...model import Refusal
from ...remote import attempts, client
from ...remote.cache import Cache
from ...session import Session
from ...submission import Proposal, Shown
from .standing import refusal_text


class Sender:
    def __init__(self, session: Session) -> None:
        self._session = session
        self.queued: Proposal | None = None
        self.verdict = ""  # the last, in a few words
        self._due = 0.0
        self._retried = False

    @property
    def is_due(self) -> bool:
        return self.queued is not None and time.time() >= self._due

    def propose(self, shown: Shown) -> Proposal:
        puzzle = shown.solver.puzzle
        try:
            return self._session.propose(puzzle, shown, part=None, wait=True)._replace(wait=False)
        except AocError as error:
            advice = f" (That is for `aoc submit {puzzle.args}`.)" if " --" in str(error) else ""
            raise AocError(f"{error}{advice}") from None

    def offer(self, proposal: Proposal) -> None:
        """Send or queue an answer whose doubts, if it has any, the player has overruled."""
        self._retried = False
        if not self._queue(proposal):
            self._send(proposal)

    def send_queued(self) -> None:
        proposal, self.queued = self.queued, None
        if proposal and not self._queue(proposal):  # another terminal may have earned a new cooldown
            self._send(proposal)

    def cancel(self, why: str) -> None:
        if self.queued:
            note(f"{one_line(self.queued.answer)} was not sent: {why}.")
        self.queued = None

    def _queue(self, proposal: Proposal) -> bool:
        end = attempts.cooldown_end(proposal.account.id or "")
        if end <= time.time():
            return False
        self.queued, self._due = proposal, end + 1  # the site rounds its seconds down
        client.hang_up()
        note(f"{one_line(proposal.answer)} will be sent when the cooldown ends. A save or Esc cancels that.")
        return True

    def _send(self, proposal: Proposal) -> None:
        status(f"Sending {proposal.answer}")
        verdict = proposal.send(confirmed=True)
        if verdict.right:
            self.verdict = f"{verdict.answer} was right"
            message = verdict.message.replace(f" `aoc read {proposal.puzzle.args}` shows part 2.", "")
            say(paint(f"{symbol('★')} {safe(message)}", "green"))
        elif refusal := _refusal(proposal):
            self.verdict = refusal_text(refusal)
            say(paint(safe(verdict.message), "red"))
        elif not self._retried and self._queue(proposal):  # the site did not judge it, for a cooldown from elsewhere
            self._retried = True
        else:
            self.verdict = f"no verdict on {verdict.answer}"
            say(paint(safe(verdict.message), "red"))


def _refusal(proposal: Proposal) -> Refusal | None:
    owner, puzzle = proposal.account.id or "", proposal.puzzle
    refused = attempts.known_refusals(Cache(owner, puzzle).log_path) + attempts.last_refusal(owner, puzzle)
    return next((each for each in refused if each[:2] == (proposal.part, proposal.answer)), None)
