"""The account's own input: the last source that is asked, and the only one that may reach the site."""

from pathlib import Path
from typing import TYPE_CHECKING

from ..accounts import Account
from ..errors import AocError
from ..hookspecs import hookimpl
from ..model import Input
from ..puzzle import Puzzle
from ..remote.cache import Cache
from ..workspace import input_path, settings

if TYPE_CHECKING:
    from ..remote.fetch import Batch


class AccountError(AocError):
    """It is the account's input that cannot be had."""


class AccountInputs:
    """A plugin for the length of one plan, whose `puzzles` say how long the fetching may take."""

    def __init__(self, account: Account, puzzles: list[Puzzle], fetch: bool) -> None:
        self._account, self._puzzles, self._fetch = account, puzzles, fetch
        self._batch: Batch | None = None

    @hookimpl(trylast=True)
    def aoc_input(self, year: int, day: int, workspace: Path | None) -> Input:
        puzzle = Puzzle(year, day)
        given = self._cached(puzzle) or self._fetched(puzzle, workspace)
        if workspace and settings(workspace).inputs:
            from .copies import keep_copy

            keep_copy(workspace, puzzle, given.text)
        return given

    def _cached(self, puzzle: Puzzle) -> Input | None:
        return Cache(self._account.id, puzzle).input() if self._account.id else None

    def _fetched(self, puzzle: Puzzle, workspace: Path | None) -> Input:
        if self._fetch:
            from ..remote.fetch import Batch

            if self._batch is None:
                paths = {p: workspace and input_path(workspace, p) for p in self._puzzles if p >= puzzle}
                self._batch = Batch(self._account, [p for p, path in paths.items() if not (path and path.exists())])
            try:
                self._batch.fetch(puzzle)
            except AocError as error:
                raise AccountError(str(error)) from None
        if given := self._cached(puzzle):
            return given
        raise AccountError(f"The input is not cached yet: run `aoc fetch {puzzle.args}`.")
