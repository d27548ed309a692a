"""Send the answer that is shown, at once or when the cooldown ends."""

import time

from ...console import note, one_line, paint, safe, say, status, symbol
from ...puzzle import Puzzle
from ..aocd.player import Player
from ..submit.submission import Proposal


class Sender:
    def __init__(self, player: Player, puzzle: Puzzle) -> None:
        self._player, self._puzzle = player, puzzle
        self.queued: Proposal | None = None
        self._due = 0.0
        self._has_retried = False

    @property
    def is_due(self) -> bool:
        return self.queued is not None and time.time() >= self._due

    def take(self, proposal: Proposal) -> None:
        """Make this answer the next to be sent. The player has overruled any doubts about it."""
        self.queued, self._has_retried = proposal, False

    def send_or_wait(self) -> None:
        """Send the queued answer, unless a cooldown is running."""
        proposal, self.queued = self.queued, None
        if proposal is None or self._queue(proposal):
            return
        status(f"Sending {proposal.answer}")
        verdict = proposal.send(confirmed=True)
        if verdict.right:
            say(paint(f"{symbol('★')} {safe(verdict.message)}", "green"))
        elif self._player.standing(self._puzzle).objection(verdict.part, verdict.answer):
            say(paint(safe(verdict.message), "red"))
            say("Press w for `aoc why`, which shows what your input has that the examples lack.")
        elif not self._has_retried and self._queue(proposal):  # the site told us of a cooldown from elsewhere
            self._has_retried = True
        else:
            say(paint(safe(verdict.message), "red"))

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
