"""`aoc run --watch`."""
