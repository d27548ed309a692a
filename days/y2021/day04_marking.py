"""Giant Squid

Play the game as the squid does, draw by draw. An index from each number to its places means that a draw visits only
the cells that it marks, and a count of marks on each row and column shows a win at once.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator

from .day04 import Game, parse

__all__ = ["parse", "part1", "part2"]


def scores(game: Game) -> Iterator[int]:
    """The score of each board as it wins."""
    places = defaultdict(list)
    for place, number in enumerate(game.cells):
        places[number].append(place)
    drawn, won = set(), set()
    marks: Counter[tuple[int, str, int]] = Counter()
    for number in game.draws:
        drawn.add(number)
        for place in places.pop(number, ()):  # in input order, and only the first time that it is drawn
            board, cell = divmod(place, game.size**2)
            for line in (board, "row", cell // game.size), (board, "column", cell % game.size):
                marks[line] += 1
                if marks[line] == game.size and board not in won:
                    won.add(board)
                    yield number * sum(other for other in game.board(board) if other not in drawn)
    if not won:
        raise ValueError("no board wins")


def part1(game: Game) -> int:
    return next(scores(game))


def part2(game: Game) -> int:
    return list(scores(game))[-1]
