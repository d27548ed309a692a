"""A generated year with the shape of a real one: three slow scripts, five middling ones, and fifteen quick ones."""

import random

START = "import sys\nfrom collections import Counter\nnumbers = [int(word) for word in sys.stdin]\n"
END = "print(sum(numbers))\nprint(total)\n"
# Each kind of work takes time in proportion to the number of lines in its input.
WORK = {
    "walk": """
def walk(seed):
    row, column, step, seen = seed % 97, seed % 89, (0, 1), set()
    for turn in range(6000):
        seen.add((row, column, step))
        if (row * 31 + column * 17 + turn) % 11 == 0:
            step = (step[1], -step[0])
        row, column = (row + step[0]) % 130, (column + step[1]) % 130
    return len(seen)
total = sum(map(walk, numbers))
""",
    "search": """
def reaches(goal, values, value, at):
    if at == len(values):
        return value == goal
    nexts = (value + values[at], value * values[at], value * 10 + values[at])
    return any(reaches(goal, values, each, at + 1) for each in nexts)
total = sum(reaches(n, [int(digit) + 1 for digit in str(n)], 0, 0) for n in numbers)
""",
    "tally": """
def firsts(n):
    found, window = {}, ()
    for _ in range(1000):
        before, n = n % 10, (n * 48271) % 2147483647
        window = (*window[-3:], n % 10 - before)
        found.setdefault(window, n % 10)
    return Counter(found)
counts = Counter()
for n in numbers:
    counts += firsts(n)
total = max(counts.values())
""",
    "pairs": """
total = 0
for n in numbers:
    for rows in range(-40, 41):
        for columns in range(-40, 41):
            if (n + rows * 141 + columns) % 7 < abs(rows) + abs(columns) <= 40:
                total += 1
""",
    "quick": "total = max(numbers)\n",
}
# The kind and the lines of input of each day that is not quick.
DAYS = {
    5: ("pairs", 1500),
    6: ("tally", 1900),
    7: ("search", 1400),
    9: ("pairs", 700),
    14: ("pairs", 800),
    19: ("search", 230),
    20: ("walk", 600),
    22: ("tally", 2000),
}


def scripts():
    """Yield the number, the code and the input of each of 23 days."""
    for day in range(1, 24):
        kind, size = DAYS.get(day, ("quick", 1000))
        numbers = random.Random(day).choices(range(10**7, 10**8), k=size)
        yield day, START + WORK[kind] + END, "".join(f"{n}\n" for n in numbers)
