"""Starts a worker in any Python, under a private name, so that `framework` need not be installed there.

The oldest Pythons must be able to parse this file. multiprocessing also runs it in the children that a day spawns.
"""

import os
import sys

if tuple(sys.version_info) < (3, 9):
    sys.exit(99)  # TOO_OLD in execute/process.py

if __name__ in ("__main__", "__mp_main__"):
    from importlib import import_module

    here = os.path.dirname(os.path.abspath(__file__))
    sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(here)]
    package = sys.modules["_aoc_worker"] = type(sys)("_aoc_worker")
    package.__path__ = [here]
    main = import_module("_aoc_worker.main")
    if __name__ == "__main__":
        main.spawned(*map(int, sys.argv[1:]))
    else:
        main.grandchild()
