"""Every Python that a solver starts runs this, and gets the solver's view of the input and of the site.

The oldest Pythons must be able to parse this file.
"""

import os
import sys

here = os.path.dirname(os.path.abspath(__file__))
sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
if tuple(sys.version_info) >= (3, 9) and "AOC_JOB" in os.environ:
    package = sys.modules["_aoc_private"] = type(sys)("_aoc_private")
    package.__path__ = [os.path.dirname(os.path.dirname(here))]
    from _aoc_private.worker.running import join_parents_job

    join_parents_job()

ours = sys.modules.pop("sitecustomize")
try:
    import sitecustomize  # noqa: F401  # the one that this file has hidden
except ImportError:
    sys.modules["sitecustomize"] = ours
