"""Find the solvers of the selected puzzles, without importing any of them."""
