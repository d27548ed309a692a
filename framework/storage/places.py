"""Where aocd and we keep things."""

import os
from pathlib import Path


def data_dir() -> Path:
    """aocd's cache."""
    return Path(os.environ.get("AOCD_DIR") or "~/.config/aocd").expanduser()


def config_dir() -> Path:
    """aocd's tokens."""
    return Path(os.environ.get("AOCD_CONFIG_DIR") or data_dir()).expanduser()


def state_dir() -> Path:
    """What we keep that aocd does not."""
    return data_dir() / "aoc-framework"
