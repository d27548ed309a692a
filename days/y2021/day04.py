"""Giant Squid

Nobody needs to play the game. Replace each number on a board with the turn on which it is drawn: a line is done at
its *latest* turn, and a board wins at its *earliest* line. The first and last winners are then a `min` and a `max`.

All boards share one flat list, so that `zip` cuts it into rows and columns for every board at once.
"""

from collections.abc import Iterable, Iterator
from functools import cached_property


class Game:
    def __init__(self, draws: list[int], size: int, cells: list[int]) -> None:
        self.draws = draws
        self.size = size  # of a board's side
        self.cells = cells  # row by row, board after board

    def board(self, index: int) -> list[int]:
        area = self.size**2
        return self.cells[index * area : (index + 1) * area]

    @cached_property
    def wins(self) -> list[tuple[int, int]]:
        """The turn and the index of each board that wins."""
        size, never = self.size, len(self.draws)
        turn_of = {number: turn for turn, number in reversed(list(enumerate(self.draws)))}  # a repeat keeps its first
        turns = [turn_of.get(number, never) for number in self.cells]
        rows = groups(map(max, groups(turns, size)), size)
        columns = zip(*(map(max, groups(turns[column::size], size)) for column in range(size)))
        done = (min(across + down) for across, down in zip(rows, columns))
        wins = [(turn, board) for board, turn in enumerate(done) if turn < never]
        if not wins:
            raise ValueError("no board wins")
        return wins

    def score(self, turn: int, board: int) -> int:
        drawn = set(self.draws[: turn + 1])
        return self.draws[turn] * sum(number for number in self.board(board) if number not in drawn)


def groups(items: Iterable[int], size: int) -> Iterator[tuple[int, ...]]:
    """Consecutive runs of `size` items."""
    return zip(*[iter(items)] * size)


class Numbers(dict[str, int]):
    """Boards repeat the same few numbers, so each spelling is checked and converted once."""

    def __missing__(self, word: str) -> int:
        if not word.isdecimal():
            raise ValueError(f"{word[:20]!r} is not a number")
        self[word] = int(word)
        return self[word]


def odd_row(text: str) -> tuple[int, list[str], int]:
    """The first row that is not as wide as most: its line, its words, and that usual width."""
    _, *rows = ((at, line.split()) for at, line in enumerate(text.split("\n"), 1) if line.strip())
    widths = [len(row) for _, row in rows]
    usual = max(set(widths), key=lambda width: (widths.count(width), width))
    return next((at, row, usual) for at, row in rows if len(row) != usual)


def parse(text: str) -> Game:
    if not text.strip():
        raise ValueError("the input is empty")
    lines = enumerate(text.split("\n"), 1)
    number = Numbers().__getitem__
    size = rows = 0
    cells: list[int] = []
    try:
        at, line = next((at, line) for at, line in lines if line.strip())
        draws = [number(word.strip()) for word in line.split(",")]
        for at, line in lines:
            if row := line.split():
                size = size or len(row)
                if len(row) != size:
                    if rows == 1:  # either of the first two rows may be the odd one
                        at, row, size = odd_row(text)
                    raise ValueError(f"a row of {len(row)} numbers, but a board is {size} wide")
                cells += map(number, row)
                rows += 1
            elif size and rows % size:
                raise ValueError(f"a blank line after {rows % size} of a board's {size} rows")
        if not size:
            raise ValueError("no board follows the draws")
        if rows % size:
            raise ValueError(f"the last board ends after {rows % size} of its {size} rows")
    except ValueError as error:
        raise ValueError(f"line {at}: {error}") from None
    return Game(draws, size, cells)


def part1(game: Game) -> int:
    return game.score(*min(game.wins))


def part2(game: Game) -> int:
    return game.score(*max(game.wins))
