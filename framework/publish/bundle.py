"""The Python that the browser loads, and Pyodide itself."""

import io
import zipfile
from importlib import metadata
from pathlib import Path

from ..errors import UsageError

PYODIDE_VERSION = "314.0.8"
CDN = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
CORE = ("pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip", "pyodide-lock.json")
FRAMEWORK = Path(__file__).parent.parent


def archive(days: dict[str, bytes]) -> bytes:
    """The days under workspace/, and under runner/ the calling code with the library that reads letters."""
    files = {f"workspace/{name}": data for name, data in days.items()}
    for path in (FRAMEWORK / "worker").rglob("*.py"):
        files[f"runner/_aoc_worker/{path.relative_to(FRAMEWORK / 'worker').as_posix()}"] = path.read_bytes()
    files["runner/letters.py"] = (FRAMEWORK / "judge/block_letters.py").read_bytes()
    for file in metadata.files("aococr") or ():
        if file.parts[0].startswith("aococr") and (
            file.suffix in (".py", ".txt") or file.name in ("METADATA", "LICENSE")
        ):
            files[f"runner/{file.as_posix()}"] = file.read_binary()
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as zipped:
        for name in sorted(files):  # with no dates, so that the same days give the same bytes
            zipped.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def pyodide(folder: Path) -> dict[str, bytes]:
    """Its core, and any packages beside that."""
    if missing := [name for name in CORE if not (folder / name).is_file()]:
        raise UsageError(
            f"{folder} has no {missing[0]}. `npm install pyodide@{PYODIDE_VERSION}` makes node_modules/pyodide."
        )
    return {
        f"pyodide/{path.name}": path.read_bytes() for path in [*(folder / name for name in CORE), *folder.glob("*.whl")]
    }
