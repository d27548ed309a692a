"""Find the solvers without importing any of them, select among them, and work out their layout for `aoc init`."""
