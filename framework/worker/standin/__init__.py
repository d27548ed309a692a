"""The folder that a worker puts on the path, so that `import aocd` finds the stand-in."""
