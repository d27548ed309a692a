"""The site, and aocd's cache of it. Only client.py imports aocd, and only submit.py posts."""
