"""Starts a worker in any Python, under a private name, so that `framework` need not be installed there.

The oldest Pythons must be able to parse this file.
"""

import os
import sys

if tuple(sys.version_info) < (3, 9):
    sys.exit(99)  # TOO_OLD in execute/work.py

here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(here)]
package = sys.modules["_aoc_worker"] = type(sys)("_aoc_worker")
package.__path__ = [here]
__import__("_aoc_worker.server").server.start(*map(int, sys.argv[1:]))
