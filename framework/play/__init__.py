"""`aoc play`."""
