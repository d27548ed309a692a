"""`aoc readme`."""
