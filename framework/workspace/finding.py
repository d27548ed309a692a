"""Which folder is the workspace. It is asked before anything slow has been imported."""

import os


def nearest(start: str) -> str | None:
    """The nearest folder, from this one upward, that holds days/y20NN/ or aoc.toml."""
    folder, name = os.path.split(start)
    if name not in ("site-packages", "dist-packages") and _is_workspace(start):
        return start
    return nearest(folder) if name else None


def _is_workspace(folder: str) -> bool:
    if os.path.isfile(os.path.join(folder, "aoc.toml")):
        return True
    try:
        with os.scandir(os.path.join(folder, "days")) as days:
            return any(len(d.name) == 5 and d.name[:3] == "y20" and d.name[3:].isdecimal() and d.is_dir() for d in days)
    except OSError:
        return False
