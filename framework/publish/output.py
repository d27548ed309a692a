"""Write a site into its folder, and touch no file that an earlier build did not write."""

import os
from contextlib import suppress
from pathlib import Path

from ..errors import AocError
from ..storage.reading import read_json
from ..storage.writing import replace_json, writing

MANIFEST = ".aoc-site.json"


def earlier_files(folder: Path) -> set[str]:
    match read_json(folder / MANIFEST):
        case {"files": list(names)}:
            return {name for name in names if isinstance(name, str)}
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise AocError(f"{folder} is not empty, and `aoc site` did not make it. Name a new or empty folder.")
    return set()


def write(folder: Path, files: dict[str, bytes]) -> None:
    earlier, real = earlier_files(folder), folder.resolve()
    for name in files:
        if (real / name).resolve() != real / name or (name not in earlier and os.path.lexists(folder / name)):
            raise AocError(f"{folder / name} is in the way, and `aoc site` did not make it. Move it, and build again.")
    _record(folder, earlier | files.keys())  # first, so that a build which is cut short is still known as ours
    for name, data in files.items():
        with writing(folder / name):
            (folder / name).write_bytes(data)
    for name in earlier - files.keys():
        path = real / name
        if path.resolve() == path and path.is_relative_to(real) and path.is_file():
            with writing(path):
                path.unlink()
            with suppress(OSError):  # stops at the first folder that is not empty, the site's own at the latest
                os.removedirs(path.parent)
    _record(folder, set(files))


def _record(folder: Path, names: set[str]) -> None:
    replace_json(folder / MANIFEST, {"version": 1, "files": sorted(names)}, mode=0o644)
