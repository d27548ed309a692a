"""`aoc site`: gather what may be published, check it for leaks, render it and write it."""
