"""`aoc bench`: sample, store and compare."""
