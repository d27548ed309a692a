import os
from pathlib import Path

from framework import Command, Day, Input, Result, hookimpl


@hookimpl
def aoc_days() -> list[Day]:
    return [Day(year=2019, day=1, module="aoc_fuel.day01")]


@hookimpl
def aoc_input(year: int, day: int) -> Input | None:
    """Take inputs from the folder that FUEL_SHELF names."""
    if shelf := os.environ.get("FUEL_SHELF"):
        path = Path(shelf, f"{year}-{day}.txt")
        if path.is_file():
            return Input(kind="shelf", name=path.name, text=path.read_text(encoding="utf-8"))
    return None


@hookimpl
def aoc_result(result: Result) -> None:
    """Add each time to the file that FUEL_LOG names."""
    if log := os.environ.get("FUEL_LOG"):
        with open(log, "a", encoding="utf-8") as file:
            print(f"{result.total_ns} ns  {result.year} day {result.day}", file=file)


@hookimpl
def aoc_commands() -> list[Command]:
    return [Command(name="slowest", summary="show the slowest logged runs", module="aoc_fuel.slowest")]
