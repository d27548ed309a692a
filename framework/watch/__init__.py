"""Running again on each save, for `aoc run --watch` and `aoc play`."""
