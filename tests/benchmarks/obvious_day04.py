"""Giant Squid

The baseline: the turn-index method written the obvious way, with nested lists and no validation.
Like day04.py, it finds the winning turns once for each parse.
"""


def parse(text):
    head, *blocks = text.strip().split("\n\n")
    draws = list(map(int, head.split(",")))
    boards = [[list(map(int, row.split())) for row in block.split("\n")] for block in blocks]
    turn_of = {number: turn for turn, number in enumerate(draws)}
    wins = []
    for index, board in enumerate(boards):
        turns = [[turn_of[n] for n in row] for row in board]
        wins.append((min(map(max, [*turns, *zip(*turns)])), index))
    return draws, boards, wins


def score(draws, boards, turn, index):
    drawn = set(draws[: turn + 1])
    return draws[turn] * sum(n for row in boards[index] for n in row if n not in drawn)


def part1(game):
    draws, boards, wins = game
    return score(draws, boards, *min(wins))


def part2(game):
    draws, boards, wins = game
    return score(draws, boards, *max(wins))
