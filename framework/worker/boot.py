"""Start a worker in any Python, under a private name, so that `framework` need not be installed there.

The oldest Pythons must be able to parse this file.
"""

import os
import sys

if tuple(sys.version_info) < (3, 9):
    sys.exit(99)  # TOO_OLD in execute/pool.py

here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.realpath(folder) != os.path.realpath(here)]
package = sys.modules["_aoc_private"] = type(sys)("_aoc_private")
package.__path__ = [os.path.dirname(here)]

from _aoc_private.worker.server import serve  # noqa: E402

serve([int(word) for word in sys.argv[1:]])
