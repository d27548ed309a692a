"""A test in pytest for each example. pytest comes in through aoc_pytest.py, and not through a hook."""
