"""The rules of docs/internals/architecture.md, checked on every import, those within functions too."""

import ast
import graphlib
import re
import shutil
from importlib.util import resolve_name

import pytest

from tests.support.user import CHECKOUT

TOP = CHECKOUT / "framework"
FILES = {
    ".".join(path.relative_to(CHECKOUT).with_suffix("").parts).removesuffix(".__init__"): path
    for path in TOP.rglob("*.py")
}


def imports(module):
    """Yield each module of ours that this one imports, with the name that it takes from there, or None."""
    package = ".".join(FILES[module].parent.relative_to(CHECKOUT).parts)
    for node in ast.walk(ast.parse(FILES[module].read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from ((alias.name, None) for alias in node.names if alias.name in FILES)
        elif isinstance(node, ast.ImportFrom):
            source = resolve_name("." * node.level + (node.module or ""), package)
            for alias in node.names:
                if f"{source}.{alias.name}" in FILES:
                    yield f"{source}.{alias.name}", None
                elif source in FILES and alias.name != "__version__":
                    yield source, alias.name


def layer(module):
    return module.split(".")[1] if "." in module else "__init__"


def importers(wanted):
    return {module for module in FILES if any(source.startswith(wanted) for source, _ in imports(module))}


def manuals_layers():
    """Return the top entries of framework/, in the order of the manual's diagram."""
    diagram = re.search(r"(?s)```\nframework/\n(.*?)```", (CHECKOUT / "docs/internals/architecture.md").read_text())[1]
    return re.findall(r"(?m)^  (\w+)(?:\.py|/)", diagram)


def test_the_manual_lists_what_the_folder_holds():
    assert sorted(manuals_layers()) == sorted({layer(module) for module in FILES})


def test_each_package_imports_only_those_below_it():
    """So no two packages import each other, even through others."""
    order = manuals_layers()
    edges = {(layer(module), layer(source)) for module in FILES for source, _ in imports(module)}
    assert ("session", "execute") in edges
    assert [(upper, lower) for upper, lower in edges if order.index(upper) > order.index(lower)] == []


def test_no_two_files_or_extras_import_each_other():
    graph = {module: {source for source, _ in imports(module)} for module in FILES}
    assert "framework.session" in graph["framework.cli"]
    graphlib.TopologicalSorter(graph).prepare()  # which raises on a cycle

    extras = {}
    for module in FILES:
        if module.startswith("framework.extras."):
            used = {source.split(".")[2] for source in graph[module] if source.startswith("framework.extras.")}
            extras.setdefault(module.split(".")[2], set()).update(used - {module.split(".")[2]})
    assert "bench" in extras["readme"]
    graphlib.TopologicalSorter(extras).prepare()


def test_the_core_imports_no_extra():
    assert {layer(module) for module in importers("framework.extras")} == {"extras"}


def test_a_run_reaches_the_cache_and_the_site_only_through_the_plugin_aocd():
    outside = {module for module in importers("framework.remote") if layer(module) != "remote"}
    own_pages = {f"framework.commands.{name}" for name in ("login", "leaderboard", "stats")}
    assert outside == {"framework.inputs.aocd", *own_pages}


def test_a_cached_run_does_not_import_the_client(aoc):
    aoc.cached(2019, 1, "1\n2\n", 3, 2)
    aoc.day(text=None)
    done = aoc("run 2019 1", PYTHONPROFILEIMPORTTIME="1")
    assert done.out.count("✔") == 2 and "framework.remote.cache" in done.err
    assert not re.search(r"urllib3|aocd\.|bs4|selectolax|tomlkit", done.err)


@pytest.fixture
def without_extras(aoc):
    """Run a copy of the project that has no extras/."""
    for folder in ("framework", "days"):
        shutil.copytree(CHECKOUT / folder, aoc.home / "copy" / folder, ignore=shutil.ignore_patterns("extras"))
    return lambda *words, **env: aoc.python("-m", "framework", *words, PYTHONPATH=str(aoc.home / "copy"), **env)


def test_a_run_needs_no_extra(without_extras):
    done = without_extras("run", "2021", "4")
    assert (done.code, done.out.count("✔")) == (0, 2) and "broken" not in done.err
    assert "aoc has no command 'bench'" in without_extras("bench").err


def test_answers_stay_out_of_a_public_log_with_no_extra(aoc, without_extras):
    aoc.day("def part1(text): print(text); return 777001", text=None)
    aoc.cached(2019, 1, "tinsel\n", 777002)
    done = without_extras("run", "2019", "1", GITHUB_ACTIONS="true")
    assert done.code == 1 and "not the right answer" in done.out
    assert not re.search(r"tinsel|77700|elf\.7|::error", done.text)
