"""`aoc` is ours, and not aocd's, however it is installed. These download packages, so they are a suite of their own."""

import os
import re
import shutil
import subprocess
import sys

import pytest

from framework import __version__
from tests.manual.reader import File, steps_of
from tests.support.user import CHECKOUT

UV, PIPX = [sys.executable, "-m", "uv"], [sys.executable, "-m", "pipx"]
AOCD = "advent-of-code-data"


def sh(*command, cwd=None, **env):
    inherited = {key: value for key, value in os.environ.items() if key != "VIRTUAL_ENV"}
    subprocess.run(list(map(str, command)), check=True, cwd=cwd, env=inherited | {k: str(v) for k, v in env.items()})


@pytest.fixture(scope="module")
def sources(tmp_path_factory):
    copy = tmp_path_factory.mktemp("sources") / "aoc"
    shutil.copytree(CHECKOUT, copy, ignore=shutil.ignore_patterns(".*", "__pycache__", "node_modules"))
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for step in (["init", "-q"], ["add", "."], ["commit", "-qm", "Test"]):
        sh(*git, *step, cwd=copy)
    sh(*UV, "build", "-q", "--out-dir", copy.parent, copy)  # the wheel is built from the sdist
    return {"checkout": copy, "wheel": next(copy.parent.glob("*.whl")), "git": f"git+{copy.as_uri()}"}


def with_pip(source, place):
    sh(sys.executable, "-m", "venv", place)
    sh(place / "bin/pip", "install", "-q", source)
    return place, place / "bin/aoc"


def with_pipx(source, place):
    folders = {"PIPX_HOME": place, "PIPX_BIN_DIR": place / "bin", "PIPX_MAN_DIR": place / "man"}
    sh(*PIPX, "install", "--python", sys.executable, source, **folders)
    return place / "venvs/aoc-framework", place / "bin/aoc"


def with_uv_pip(source, place):
    sh(*UV, "venv", "-q", "--python", sys.executable, place)
    sh(*UV, "pip", "install", "-q", "--python", place, source)
    return place, place / "bin/aoc"


def with_uv_tool(source, place):
    sh(
        *UV,
        "tool",
        "install",
        "-q",
        "--python",
        sys.executable,
        source,
        UV_TOOL_DIR=place,
        UV_TOOL_BIN_DIR=place / "bin",
    )
    return place / "aoc-framework", place / "bin/aoc"


def with_uv_sync(source, place):
    sh(*UV, "sync", "-q", "--python", sys.executable, cwd=source, UV_PROJECT_ENVIRONMENT=place)
    return place, place / "bin/aoc"


@pytest.mark.parametrize(
    ("install", "source"),
    [
        *((i, s) for i in (with_pip, with_pipx, with_uv_pip, with_uv_tool) for s in ("checkout", "wheel", "git")),
        (with_uv_sync, "checkout"),
    ],
)
def test_aoc_is_ours(aoc, site, sources, install, source):
    environment, command = install(sources[source], aoc.home / "installed")
    assert aoc.run([command, "--version"]).out == f"aoc {__version__}\n"

    sh(*UV, "pip", "install", "-q", "--python", environment, "--reinstall-package", AOCD, AOCD)
    assert "aocd.runner" in (environment / "bin/aoc").read_text()
    assert aoc.run([command, "run", "2021", "4", "--json"]).statuses == ["correct"] * 2

    aoc.log_in()
    aoc.new_environment(only_here="offset = 5")
    aoc.day("import only_here\ndef part1(text): return len(text.split()) + only_here.offset", text=None)
    assert aoc.run([command, "run", "2019", "1", "--json"]).answers == ["9", None]
    assert "GET /2019/day/1/input" in site.requests
    assert aoc.run([command, "site", "out"]).code == 0

    # Python skips the start-up files where macOS has marked them hidden.
    for name in ("aoc_framework.pth", "aoc_framework.start"):
        next(environment.glob(f"lib/*/site-packages/{name}")).unlink()
    assert aoc.run([command, "--version"]).out == f"aoc {__version__}\n"
    sh(*UV, "pip", "install", "-q", "--python", environment, "--reinstall-package", AOCD, AOCD)
    for each in (command.with_name("aoc-framework"), command):
        assert aoc.run([each, "--version"]).out == f"aoc {__version__}\n"


def manuals_command(page, start):
    """Return the words of the page's first command that starts so, after the name of the tool."""
    text = (CHECKOUT / "docs" / page).read_text(encoding="utf-8")
    return re.search(rf"(?m)(?:^|`)({start}[^`\n]*)", text)[1].split()[1:]


@pytest.mark.parametrize(
    ("tool", "install", "add", "upgrade"),
    [
        (UV, "uv tool install", "uv tool install", "uv tool upgrade"),
        (PIPX, "pipx install", "pipx inject", "pipx reinstall"),
    ],
    ids=["uv", "pipx"],
)
def test_the_manuals_commands(aoc, sources, tmp_path, tool, install, add, upgrade):
    clone, programs = shutil.copytree(sources["checkout"], tmp_path / "clone"), tmp_path / "bin"
    env = {"UV_TOOL_DIR": tmp_path / "uv", "UV_TOOL_BIN_DIR": programs, "UV_PYTHON": sys.executable}
    env |= {"PIPX_HOME": tmp_path / "pipx", "PIPX_BIN_DIR": programs, "PIPX_MAN_DIR": tmp_path / "man"}

    def type_command(page, start, folder):
        names = {"CLONE": clone, "PACKAGE": clone / "docs/example-plugin"}
        sh(*tool, *(names.get(word, word) for word in manuals_command(page, start)), cwd=folder, **env)

    type_command("getting-started/installing.md", install, clone)
    type_command("getting-started/installing.md", f"{add} (?:CLONE|aoc-framework)", aoc.folder)
    assert aoc.run([programs / "aoc", "run", "2019", "1", "--example", "--brief"]).out.startswith("2019 1 ")

    version_file = clone / "framework/__init__.py"
    version_file.write_text(version_file.read_text().replace(__version__, "99.0"))
    type_command("getting-started/installing.md", upgrade, clone)
    assert aoc.run([programs / "aoc", "--version"]).out == "aoc 99.0\n"

    guide = (CHECKOUT / "docs/guides/plugin.md").read_text(encoding="utf-8")
    first_plugin, _, second_plugin = [step for step in steps_of(guide) if isinstance(step, File)]
    aoc.write(first_plugin.name, first_plugin.text)
    aoc.write("pyproject.toml", re.search(r"(?s)```toml\n(.*?)```", guide)[1])
    type_command("guides/plugin.md", add, aoc.folder)
    assert "Well done" in aoc.run([programs / "aoc", "run", "2021", "4"]).err
    aoc.write(second_plugin.name, second_plugin.text)
    assert aoc.run([programs / "aoc", "answers", "2021", "4"]).out == "7095 1950\n"

    type_command("guides/pytest.md", add, aoc.folder)
    aoc.day()
    aoc.write("days/y2019/day01.toml", '[[example]]\ninput = "2"\npart1 = 2\npart2 = 2')
    assert "2 passed" in aoc.run([programs / "pytest"]).out
