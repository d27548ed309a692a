"""The folder that a worker puts on PYTHONPATH: the stand-in for aocd, and the start of its child Pythons."""
