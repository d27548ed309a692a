"""The rules of docs/internals/architecture.md, checked on every import, those within functions too."""

import ast
import graphlib
import re
import shutil
from importlib import import_module
from importlib.util import resolve_name

import pytest

import framework
from tests.support.standin import ELF
from tests.support.user import CHECKOUT

TOP = CHECKOUT / "framework"
MANUAL = CHECKOUT / "docs/internals/architecture.md"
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


def feature_of(module):
    """Return the feature that a module belongs to, or None for the core."""
    return module.split(".")[2] if module.startswith("framework.plugins.") else None


def requirements(feature):
    return set(getattr(import_module(f"framework.plugins.{feature}"), "REQUIRES", ()))


def with_dependents(feature):
    """Return the feature, and each one that needs it, directly or through others."""
    direct = [each for each in FEATURES if feature in requirements(each)]
    return {feature}.union(*map(with_dependents, direct))


FEATURES = sorted(set(map(feature_of, FILES)) - {None})
CORE = [module for module in FILES if feature_of(module) is None]


def lines(modules):
    return sum(FILES[module].read_bytes().count(b"\n") for module in modules)


def test_the_code_is_within_its_budget():
    assert 0 < lines(CORE) <= 7_500
    assert lines(FILES) <= 25_000


def test_the_manual_lists_what_the_folders_hold():
    text = MANUAL.read_text(encoding="utf-8")
    diagram = re.search(r"(?s)```\nframework/\n(.*?)```", text)[1]
    entries = {module.split(".")[1] if "." in module else "__init__" for module in FILES}
    assert sorted(re.findall(r"(?m)^  (\w+)(?:\.py|/)", diagram)) == sorted(entries)
    assert sorted(re.findall(r"(?m)^\| `(\w+)` \|", text)) == FEATURES


def test_the_tour_names_functions_that_exist():
    stops = re.findall(r"(?m)^\| \d+ \| `([\w/.]+)`, `(\w+)`", MANUAL.read_text(encoding="utf-8"))
    assert len(stops) >= 8
    assert [stop for stop in stops if f"def {stop[1]}(" not in (TOP / stop[0]).read_text(encoding="utf-8")] == []


def test_the_core_imports_no_feature():
    """Only the list of public names does, and only for a type checker."""
    importers = {module for module in CORE for source, _ in imports(module) if feature_of(source)}
    assert importers == {"framework"}


@pytest.mark.parametrize("feature", FEATURES)
def test_a_feature_names_the_features_that_it_imports(feature):
    own = [module for module in FILES if feature_of(module) == feature]
    imported = {feature_of(source) for module in own for source, _ in imports(module)} - {None, feature}
    assert imported == requirements(feature)


def test_no_two_files_or_features_import_each_other():
    graph = {module: {source for source, _ in imports(module)} for module in FILES}
    assert "framework.session" in graph["framework.cli"]
    graph["framework.feature_hooks"].clear()  # it imports the types of its arguments, for a type checker alone
    graphlib.TopologicalSorter(graph).prepare()  # which raises on a cycle
    graphlib.TopologicalSorter({feature: requirements(feature) for feature in FEATURES}).prepare()


def test_a_workers_code_imports_nothing_of_the_runner():
    workers = [module for module in FILES if "worker" in module.split(".")]
    assert "framework.plugins.debug.worker.extension" in workers
    assert [(module, source) for module in workers for source, _ in imports(module) if source not in workers] == []


def test_features_do_not_reach_each_other_through_the_session():
    """The methods that features add are for the public. Within the project, they would hide a dependency."""
    methods = [name for each in framework.Session(CHECKOUT).plugins.hook.aoc_session_methods() for name in each]
    call = re.compile(rf"session\.({'|'.join(methods)})\(")
    assert "submit" in methods
    assert [module for module, path in FILES.items() if call.search(path.read_text(encoding="utf-8"))] == []


def test_every_name_in_the_manual_is_where_it_says():
    text = (CHECKOUT / "docs/reference/api.md").read_text(encoding="utf-8")
    modules = re.findall(r"(?m)^\| `(framework[\w.]*)` \|(.*)", text)
    assert len(modules) >= 12
    for module, row in modules:
        assert [name for name in re.findall(r"`(\w+)`", row) if not hasattr(import_module(module), name)] == []
    assert all(getattr(framework, name) and f"`{name}" in text for name in framework.__all__)
    session = framework.Session(CHECKOUT)
    for method in ("submit", "attempt", "propose", "python_of", "page_examples", "fetch_new_day", "write_new_day"):
        assert f"`{method}(" in text and callable(getattr(session, method))
    for method in ("recorded_parts", "private_data", "page", "player"):
        assert f"`{method}(" in text and callable(getattr(session, method))


def test_a_cached_run_imports_only_what_it_uses(aoc):
    aoc.cached(2019, 1, "1\n2\n", 3, 2)
    aoc.day(text=None)
    done = aoc("run 2019 1", PYTHONPROFILEIMPORTTIME="1")
    assert done.out.count("✔") == 2 and "framework.plugins.aocd.cache" in done.err
    assert not re.search(r"urllib3|\| +aocd\b|bs4|selectolax|tomlkit", done.err)
    assert not re.search(r"framework\.plugins\.(bench|init|new|play|profile|readme|site|watch)\.\w", done.err)


@pytest.fixture
def without(aoc):
    """Return a function that runs a copy of the project, from which these features' folders are gone."""

    def run(features, *words, **env):
        copy = aoc.home / "copy"
        if not copy.exists():
            for folder in ("framework", "days"):
                shutil.copytree(CHECKOUT / folder, copy / folder)
            for feature in features:
                shutil.rmtree(copy / "framework/plugins" / feature)
        return aoc.python("-m", "framework", *words, PYTHONPATH=str(copy), **env)

    return run


def test_a_run_needs_no_feature(aoc, without):
    done = without(FEATURES, "run", "2021", "4")
    assert (done.code, done.out.count("✔")) == (0, 2) and "broken" not in done.err
    aoc.day()
    aoc.day("def part1(text): return 1 / 0", day=2)
    done = without(FEATURES, "run", "2019", "--json")
    assert done.answers == ["10", "24", None, None] and "ZeroDivisionError" in done.error
    assert "aoc has no command 'bench'" in without(FEATURES, "bench").err


@pytest.mark.parametrize("feature", FEATURES)
def test_a_run_needs_no_single_feature(without, feature):
    done = without(with_dependents(feature), "run", "2021", "4")
    assert (done.code, done.out.count("✔")) == (0, 2) and "broken" not in done.err


def test_secrets_stay_out_of_a_public_log_with_no_feature(aoc, without):
    aoc.log_in()
    aoc.day(f"def part1(text): print(text); return 777001\ndef part2(text): raise OSError('{ELF}')", text="tinsel")
    done = without(FEATURES, "run", "2019", "1", GITHUB_ACTIONS="true")
    assert done.code == 1 and "OSError" in done.out and not re.search(r"tinsel|77700|::error", done.text)
    assert "OSError: <token>" in without(FEATURES, "run", "2019", "1").out
