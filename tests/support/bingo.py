import random


def render(draws, boards):
    grids = ("\n".join(" ".join(f"{number:2}" for number in row) for row in board) for board in boards)
    return "\n\n".join([",".join(map(str, draws)), *grids]) + "\n"


def game(boards=100, seed=1, size=5, numbers=100):
    """The text of a generated game."""
    rng = random.Random(seed)
    cards = (rng.sample(range(numbers), size * size) for _ in range(boards))
    grids = [[card[at : at + size] for at in range(0, size * size, size)] for card in cards]
    return render(rng.sample(range(numbers), numbers), grids)
