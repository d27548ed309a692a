"""Supply Stacks

A crate's column says which stack it is on, so the input's leading spaces matter: read each stack upward from its
label. Both parts rearrange the stacks in place, which is safe because each part gets a fresh parse.
"""

import re

Stacks = dict[str, list[str]]
Move = tuple[int, str, str]


def parse(text: str) -> tuple[Stacks, list[Move]]:
    lines = text.split("\n")
    floor = next((at for at, line in enumerate(lines) if re.fullmatch(r"\s*1[\d\s]*", line)), None)
    if floor is None:
        raise ValueError("no line numbers the stacks")
    labels = {label.start(): label[0] for label in re.finditer(r"\d+", lines[floor])}
    # The puzzle pads its drawing to a rectangle. A copy of it easily loses the spaces at its very start.
    is_padded = lines[floor].endswith(" ") and all(len(line) == len(lines[floor]) for line in lines[1:floor])
    if is_padded and 0 < len(lines[0]) < len(lines[floor]):
        raise ValueError("line 1 is narrower than the rest of the drawing: its spaces are needed")
    stacks: Stacks = {label: [] for label in labels.values()}
    for at in reversed(range(floor)):
        for crate in re.finditer(r"[^\[\]\s]", lines[at]):
            if crate.start() not in labels:
                raise ValueError(f"line {at + 1}: the crate {crate[0]} is over no stack")
            stack = stacks[labels[crate.start()]]
            if len(stack) != floor - 1 - at:
                raise ValueError(f"line {at + 1}: the crate {crate[0]} has nothing under it")
            stack.append(crate[0])
    moves, heights = [], {label: len(stack) for label, stack in stacks.items()}
    for at, line in enumerate(lines[floor + 1 :], floor + 2):
        move = re.fullmatch(r"move (\d+) from (\d+) to (\d+)", line.strip())
        if move and move[2] in stacks and move[3] in stacks:
            count, source, target = int(move[1]), move[2], move[3]
            if count > heights[source]:
                raise ValueError(f"line {at} moves {count} from stack {source}, which holds {heights[source]}")
            heights[source] -= count
            heights[target] += count
            moves.append((count, source, target))
        elif line.strip():
            raise ValueError(f"line {at} is not a move between two stacks")
    return stacks, moves


def rearrange(stacks: Stacks, moves: list[Move], *, together: bool) -> str:
    for count, source, target in moves:
        lifted = [stacks[source].pop() for _ in range(count)]
        stacks[target] += reversed(lifted) if together else lifted
    return "".join(stack[-1] for stack in stacks.values() if stack)


def part1(ship: tuple[Stacks, list[Move]]) -> str:
    return rearrange(*ship, together=False)


def part2(ship: tuple[Stacks, list[Move]]) -> str:
    return rearrange(*ship, together=True)
