import sys


def submit(answer: object, *args: object, **kwargs: object) -> None:
    print(f"aocd's submit sent nothing for {answer}: use `aoc submit`.", file=sys.stderr)
