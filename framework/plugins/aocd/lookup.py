"""Give a run the account's input, from the cache or else from the site, and compare input files with it."""

from pathlib import Path
from typing import TYPE_CHECKING

from ...errors import AocError
from ...model import Input, InputError, Lookup, Request
from ...puzzle import Puzzle
from ...session import Session
from ...worker.answers import trimmed
from ..layout.tables import layout_of
from .accounts import Account, all_accounts, find_account
from .cache import Cache
from .player import Player

if TYPE_CHECKING:
    from .fetch import Fetcher


def lookups_for(session: Session, request: Request) -> "list[AccountLookup]":
    """Return a lookup for each account that the request wants. A damaged token matters only where it is needed."""
    workspace = session.workspace
    if request.all_users:
        return [AccountLookup(account, account.label, request, workspace) for account in all_accounts()]
    try:
        account = find_account(session.user)
    except AocError as error:
        if session.user:
            raise
        return [AccountLookup(None, None, request, workspace, fault=str(error))]
    return [AccountLookup(account, session.user, request, workspace)]


class AccountLookup(Lookup):
    """One account's part in a run."""

    def __init__(
        self, account: Account | None, user: str | None, request: Request, workspace: Path | None, fault: str = ""
    ) -> None:
        """`fault` says why there is no account, though the user has a token."""
        self._player, self._request, self._fault = Player(account), request, fault
        self._workspace = None if user else workspace  # its files are the default account's
        self._fetcher: Fetcher | None = None
        self.user = user
        self.account_name = self._player.name

    def cached_or_fetched(self, year: int, day: int) -> Input | None:
        """Return the account's input, or None if the user is not logged in."""
        puzzle = Puzzle(year, day)
        if self._fault:
            raise self._lacking(self._fault)
        if self._player.account is None:
            return None
        given = self._own_input(puzzle, fetch=self._request.fetch)
        if given is None:
            raise self._lacking(f"Your input has not been fetched yet. Run `aoc fetch {puzzle.args}`.")
        if self._workspace and layout_of(self._workspace).inputs:
            from ..gitignore.copies import keep_copy  # only here, so that other runs start sooner

            keep_copy(self._workspace, puzzle, given.text)
        return given

    def _own_input(self, puzzle: Puzzle, fetch: bool) -> Input | None:
        """Return the cached input. Ask the site first under --refresh, or with `fetch` if the cache lacks it."""
        account, given = self._player.account, self._player.input(puzzle)
        refresh = self._request.refresh and not self._request.input
        if account is None or not (refresh or (fetch and given is None)):
            return given
        from .fetch import Fetcher  # only here, as it imports the HTTP client

        self._fetcher = self._fetcher or Fetcher(account, refresh=refresh)
        try:
            self._fetcher.fetch(puzzle)
        except AocError as error:
            raise self._lacking(str(error)) from None
        self.account_name = self._player.name  # which the first request may have shown
        return self._player.input(puzzle)

    def _lacking(self, message: str) -> InputError:
        account = self._player.account
        return InputError(message, Input("account", account.name if account else "default", ""))

    def open_part(self, puzzle: Puzzle, given: Input | None = None) -> int | None:
        if given and given.kind == "account":  # its answers have been read already
            return puzzle.first_open(given.expected)
        return Cache(self.account_name, puzzle).open_part() if self.account_name else None

    def with_known_answers(self, given: Input, puzzle: Puzzle) -> Input:
        """Give a copy of the account's input that input's text and answers. A workspace's file should be a copy."""
        own = self._own_input(puzzle, fetch=False)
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
