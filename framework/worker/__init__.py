"""The code that runs beside a day: in a forked worker, in another Python and in the browser.

It needs only the standard library of Python 3.9, and imports nothing from the rest of `framework`.
Every part pays for its imports, so even `typing` and `re` stay out.
"""
