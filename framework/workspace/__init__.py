"""The user's folder of solutions: finding it, aoc.toml, surveying a repository, and new files."""
