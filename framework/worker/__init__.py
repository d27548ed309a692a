"""The code that runs beside a solver: in a forked worker, in the user's own Python, and in the browser.

It needs only the standard library of Python 3.9, and imports nothing from the runner. Each part of each day pays for
its imports, so it does without `typing`, `dataclasses` and `re`. The same holds for each feature's folder `worker`.
"""
