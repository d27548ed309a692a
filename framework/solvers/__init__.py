"""Find the solvers without importing any of them, and select among them."""
