"""The Python that the browser loads, and Pyodide itself."""

import io
import json
import zipfile
from importlib import metadata
from pathlib import Path
from typing import Any

from ...errors import UsageError
from ...files import read_json

PYODIDE_VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip")
LOCK = "pyodide-lock.json"
FRAMEWORK = Path(__file__).parents[2]


def archive(days: dict[str, bytes]) -> bytes:
    """Return a zip file with the days under workspace/, and the worker and the letter reader under runner/."""
    files = {f"workspace/{name}": data for name, data in days.items()}
    for folder in ("worker", "plugins/site/worker", "plugins/scripts/worker", "plugins/params/worker"):
        for path in (FRAMEWORK / folder).rglob("*.py"):
            files[f"runner/_aoc_private/{path.relative_to(FRAMEWORK).as_posix()}"] = path.read_bytes()
    files["runner/_aoc_letters.py"] = (FRAMEWORK / "judge/block_letters.py").read_bytes()
    for file in metadata.files("aococr") or ():
        is_needed = file.suffix in (".py", ".txt") or file.name in ("METADATA", "LICENSE")
        if is_needed and file.parts[0].startswith("aococr"):
            files[f"runner/{file.as_posix()}"] = file.read_binary()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name in sorted(files):  # with no dates, so that the same days give the same bytes
            zipped.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def bundled(folder: Path) -> dict[str, bytes]:
    """Return the files of a local Pyodide: its core, any packages beside it, and a lock file that names only those."""
    advice = f"Run `npm install pyodide@{PYODIDE_VERSION}`, and then give `--pyodide node_modules/pyodide`."
    if missing := [name for name in (*CORE, LOCK) if not (folder / name).is_file()]:
        raise UsageError(f"{folder} has no {missing[0]}. {advice}")
    lock = read_json(folder / LOCK)
    try:
        packages = _usable(lock["packages"], {path.name for path in folder.iterdir()})
    except (AttributeError, LookupError, TypeError):
        raise UsageError(f"{folder / LOCK} is damaged. {advice}") from None
    names = [*CORE, *(package["file_name"] for package in packages.values())]
    files = {f"pyodide/{name}": (folder / name).read_bytes() for name in names}
    files[f"pyodide/{LOCK}"] = json.dumps(lock | {"packages": packages}).encode()
    return files


def _usable(packages: dict[str, Any], present: set[str]) -> dict[str, Any]:
    """Return the packages whose own file is present, along with the files of all their dependencies."""
    usable = {name: package for name, package in packages.items() if package["file_name"] in present}
    while True:
        complete = {name: each for name, each in usable.items() if set(map(_canonical, each["depends"])) <= set(usable)}
        if len(complete) == len(usable):
            return usable
        usable = complete


def _canonical(name: str) -> str:
    return name.lower().replace("_", "-").replace(".", "-")
