"""Give a run the account's input, from the cache or else from the site, and compare input files with it."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import AocError
from ...model import Input, InputError, Lookup, Request
from ...puzzle import Puzzle
from ...session import Session
from ...worker.answers import trimmed
from ..layout.places import input_path
from ..layout.tables import layout_of
from .accounts import Account, all_accounts, find_account
from .player import Player

if TYPE_CHECKING:
    from .fetch import Batch


def lookups_for(session: Session, request: Request, puzzles: Sequence[Puzzle]) -> "list[AccountLookup]":
    """Return a lookup for each account that the request wants. A damaged token matters only where it is needed."""
    workspace = session.workspace
    if request.all_users:
        return [AccountLookup(account, account.label, request, puzzles, workspace) for account in all_accounts()]
    try:
        account = find_account(session.user)
    except AocError as error:
        if session.user:
            raise
        return [AccountLookup(None, None, request, puzzles, workspace, fault=str(error))]
    return [AccountLookup(account, session.user, request, puzzles, workspace)]


class AccountLookup(Lookup):
    def __init__(
        self,
        account: Account | None,
        user: str | None,
        request: Request,
        puzzles: Sequence[Puzzle],
        workspace: Path | None,
        fault: str | None = None,
    ) -> None:
        """`fault` says why there is no account, though the user has a token."""
        self._account, self._player, self._fault = account, Player(account), fault
        self._request, self._puzzles = request, puzzles
        self._workspace = None if user else workspace  # its files are the default account's
        self._batch: Batch | None = None
        self.user = user
        self.account_name = self._player.name

    def cached_or_fetched(self, year: int, day: int) -> Input | None:
        """Return the account's input, or None if the user is not logged in."""
        puzzle = Puzzle(year, day)
        if self._fault:
            raise self._lacking(self._fault)
        if self._account is None:
            return None
        given = self._cached(puzzle)
        if given is None and self._request.fetch:
            self._fetch(self._account, puzzle)
            given = self._cached(puzzle)
        if given is None:
            raise self._lacking(f"Your input has not been fetched yet. Run `aoc fetch {puzzle.args}`.")
        if self._workspace and layout_of(self._workspace).inputs:
            from ..gitignore.copies import keep_copy  # only here, so that other runs start sooner

            keep_copy(self._workspace, puzzle, given.text)
        return given

    def _fetch(self, account: Account, puzzle: Puzzle) -> None:
        """Fetch into the cache. The Batch says how long all the run's fetching will take, and stops at a failure."""
        from .fetch import Batch

        if self._batch is None:
            self._batch = Batch(
                account, [each for each in self._puzzles if each >= puzzle and not self._has_file(each)]
            )
        try:
            self._batch.fetch(puzzle)
        except AocError as error:
            raise self._lacking(str(error)) from None
        self.account_name = self._player.name  # which the first request may have shown

    def _has_file(self, puzzle: Puzzle) -> bool:
        path = input_path(self._workspace, puzzle) if self._workspace else None
        return path is not None and path.exists()

    def _cached(self, puzzle: Puzzle) -> Input | None:
        if puzzle in self._refresh_faults:
            raise self._lacking(self._refresh_faults[puzzle])
        return self._player.input(puzzle)

    @cached_property
    def _refresh_faults(self) -> dict[Puzzle, str]:
        """Under --refresh, fetch all the run's puzzles again, and return why any of them failed."""
        if not (self._account and self._request.refresh) or self._request.input:
            return {}
        _, faults = self._player.fetch_all(self._puzzles, refresh=True, stars=False)
        return faults

    def _lacking(self, message: str) -> InputError:
        return InputError(message, Input("account", self._account.name if self._account else "default", ""))

    def open_part(self, puzzle: Puzzle, given: Input | None = None) -> int | None:
        if given and given.kind == "account":  # its answers have been read already
            return puzzle.first_open(given.expected)
        return self._player.open_part(puzzle)

    def with_known_answers(self, given: Input, puzzle: Puzzle) -> Input:
        """Give a copy of the account's input that input's text and answers. A workspace's file should be a copy."""
        own = self._cached(puzzle)
        if own and is_copy_of(given, own):
            return given._replace(text=own.text, expected=own.expected, refused=own.refused, personal=True)
        if own is None or not given.personal:
            return given
        if trimmed(own.text).startswith(trimmed(given.text)):
            sizes = f"it has {len(given.text)} of the {len(own.text)} characters"
            advice = "Delete it, and aoc uses the whole input."
            raise AocError(f"{given.name} is the input of {own.name} cut short: {sizes}. {advice}")
        return given._replace(note=f"it is not the input of {own.name}; delete it to use your account's input")


def is_copy_of(given: Input, own: Input) -> bool:
    """Return whether the two have the same text. An editor may have trimmed the copy."""
    return own.text == given.text or trimmed(own.text) == trimmed(given.text)
