"""Giant Squid

The baseline: the turn-index method written the obvious way, with nested lists and no validation.
"""


def parse(text):
    head, *blocks = text.strip().split("\n\n")
    draws = [int(n) for n in head.split(",")]
    return draws, [[[int(n) for n in row.split()] for row in block.split("\n")] for block in blocks]


def wins(draws, boards):
    turn_of = {number: turn for turn, number in enumerate(draws)}
    for index, board in enumerate(boards):
        turns = [[turn_of[n] for n in row] for row in board]
        yield min(max(line) for line in [*turns, *zip(*turns)]), index


def score(draws, boards, turn, index):
    drawn = set(draws[: turn + 1])
    return draws[turn] * sum(n for row in boards[index] for n in row if n not in drawn)


def part1(game):
    return score(*game, *min(wins(*game)))


def part2(game):
    return score(*game, *max(wins(*game)))
