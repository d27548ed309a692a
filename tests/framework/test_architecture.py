import ast
import graphlib
import re

from tests.support.user import CHECKOUT

TOP = CHECKOUT / "framework"


def imported_by(file):
    """The files of ours that it imports, within functions too."""
    for node in ast.walk(ast.parse(file.read_text())):
        if isinstance(node, ast.ImportFrom) and node.level:
            base = file.parents[node.level - 1].joinpath(*(node.module or "").split("."))
            for path in (base, *(base / alias.name for alias in node.names)):
                if path.with_suffix(".py").is_file():
                    yield path.with_suffix(".py")


def test_there_is_no_import_cycle():
    graph = {file: set(imported_by(file)) for file in TOP.rglob("*.py")}
    assert TOP / "session.py" in graph[TOP / "cli.py"]
    graphlib.TopologicalSorter(graph).prepare()  # which raises on a cycle


def test_the_manual_lists_what_the_folder_holds():
    listing = re.search(r"(?s)```\nframework/\n(.*?)```", (CHECKOUT / "docs/architecture.md").read_text())[1]
    named = set(re.findall(r"(?m)^  (\S+)", listing))
    held = {path.name + "/" * path.is_dir() for path in TOP.iterdir() if path.name not in ("__pycache__", "py.typed")}
    assert named == held
