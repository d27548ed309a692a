"""Send the answer that is shown, at once or when the cooldown ends."""

import time

from ...console import note, one_line, paint, safe, say, status, symbol
from ...model import Refusal
from ...puzzle import Puzzle
from ..aocd.player import Player
from ..submit.submission import Proposal


class Sender:
    def __init__(self, player: Player, puzzle: Puzzle) -> None:
        self._player, self._puzzle = player, puzzle
        self.queued: Proposal | None = None
        self.verdict = ""  # the last, in a few words
        self._due = 0.0
        self._has_retried = False

    @property
    def is_due(self) -> bool:
        return self.queued is not None and time.time() >= self._due

    def send_or_queue(self, proposal: Proposal) -> None:
        """Send or queue an answer whose doubts, if it has any, the player has overruled."""
        self._has_retried = False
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
        """Queue the answer if a cooldown is running, and return whether one is."""
        end = self._player.standing(self._puzzle).cooldown_end
        if end <= time.time():
            return False
        self.queued, self._due = proposal, end + 1  # the site rounds its seconds down
        self._player.hang_up()
        note(f"{one_line(proposal.answer)} will be sent when the cooldown ends. A save or Esc cancels that.")
        return True

    def _send(self, proposal: Proposal) -> None:
        status(f"Sending {proposal.answer}")
        verdict = proposal.send(confirmed=True)
        if verdict.right:
            self.verdict = f"{verdict.answer} was right"
            say(paint(f"{symbol('★')} {safe(verdict.message)}", "green"))
        elif refusal := self._refusal_of(proposal):
            self.verdict = refusal_text(refusal)
            say(paint(safe(verdict.message), "red"))
            say("Press w for `aoc why`, which shows what your input has that the examples lack.")
        elif not self._has_retried and self._queue(proposal):  # the site told us of a cooldown from elsewhere
            self._has_retried = True
        else:
            self.verdict = f"no verdict on {verdict.answer}"
            say(paint(safe(verdict.message), "red"))

    def _refusal_of(self, proposal: Proposal) -> Refusal | None:
        refused = self._player.standing(self._puzzle).refused
        return next((each for each in refused if (each.part, each.answer) == (proposal.part, proposal.answer)), None)


def refusal_text(refusal: Refusal) -> str:
    return f"{refusal.answer} was {refusal.hint or 'wrong'}"
