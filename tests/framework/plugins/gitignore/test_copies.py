"""The workspace's copy of an input reaches git only where it is safe, and is hidden at the least cost to the owner."""

import os
import shlex
import shutil
import sys
from unittest import mock

import pytest

from framework.plugins.gitignore import copies
from framework.plugins.layout.tables import DEFAULT_INPUTS
from framework.puzzle import Puzzle

# Stand-ins for a filter's `clean` command, so that the tests need only git.
FILTERS = {
    "cipher": r"b'\0GITCRYPT\0' + bytes(byte ^ 90 for byte in data)",
    "pointer": r"b'version lfs\noid sha256:' + hashlib.sha256(data).hexdigest().encode()",
    "compressor": "gzip.compress(data)",
    "label": r"b'\0GITCRYPT\0' + data",
    "failing": "1 / 0",
    "like transcrypt": "base64.b64encode(b'Salted__' + data[::-1]) if os.path.exists(sys.argv[1]) else b''",
}
SAID = "hidden from git by"


@pytest.fixture(autouse=True)
def account(aoc):
    for day in (1, 2):
        aoc.cached(2019, day, "1\n2\n3\n4\n")
        aoc.day(day=day, text=None)


def git(aoc, *words, cwd=None):
    done = aoc.run(["git", *words], cwd=cwd)
    assert done.code == 0, done
    return done.out


def copy(aoc, pattern="data/{day}.txt", **env):
    """Copy the inputs of two days, as a run does, and return what was said."""
    aoc.write("aoc.toml", f"year = 2019\ninputs = '{pattern}'")
    said = []
    with mock.patch.dict(os.environ, aoc.env | env, clear=True), mock.patch.object(copies, "note", said.append):
        for day in (1, 2):
            copies.keep_copy(aoc.folder, Puzzle(2019, day), "1\n2\n3\n4")
    return "\n".join(said)


def warning(aoc):
    with mock.patch.dict(os.environ, aoc.env, clear=True):
        return copies.plain_text_warning(aoc.folder, [DEFAULT_INPUTS]) or ""


def seen(aoc, top=None):
    """What `git add -A` would take, besides the days."""
    git(aoc, "init", "-q", cwd=top)
    names = git(aoc, "ls-files", "-z", "--others", "--exclude-standard", cwd=top).split("\0")
    return [name for name in names if "data/" in name or name.endswith(".gitignore")]


@pytest.mark.parametrize("repository", ["..", "../data", None])
@pytest.mark.parametrize("pattern", ["../data/{day}.txt", "link/{day}.txt"])
def test_a_folder_outside_the_workspace(aoc, pattern, repository):
    aoc.write("../data/01_example.txt")
    (aoc.folder / "link").symlink_to("../data")
    if repository:
        git(aoc, "init", "-q", cwd=repository)
    copy(aoc, pattern)
    assert (aoc.folder / "../data/02.txt").read_text() == "1\n2\n3\n4\n"
    git(aoc, "init", "-q", cwd="../data")
    assert git(aoc, "status", "--porcelain", cwd="../data") == "?? 01_example.txt\n"
    assert not (aoc.folder / ".gitignore").exists()


@pytest.mark.parametrize("setting", ["repository", "no repository", "no git"])
@pytest.mark.parametrize("pattern", ["data/{day}.txt", "data/{year}/{day}/in [put]!.txt"])
def test_the_owners_gitignore_is_left_alone(aoc, setting, pattern):
    own = aoc.write(".gitignore", "*.pyc\n!*.txt")
    if setting == "repository":
        git(aoc, "init", "-q")
    copy(aoc, pattern, **({"PATH": ""} if setting == "no git" else {}))
    assert len(list(aoc.folder.glob("data/**/*.txt"))) == 2
    assert (own.read_text(), seen(aoc)) == ("*.pyc\n!*.txt", [".gitignore"])


@pytest.mark.parametrize("repository", [True, False])
@pytest.mark.parametrize("rule", ["data/", "/data/[0-9]*.txt"])
def test_what_git_ignores_already_needs_nothing(aoc, repository, rule):
    own = aoc.write(".gitignore", rule)
    if repository:
        git(aoc, "init", "-q")
    copy(aoc)
    assert (own.read_text(), sorted(path.name for path in aoc.folder.glob("data/*"))) == (rule, ["01.txt", "02.txt"])


def test_a_gitignore_in_the_same_folder_gets_one_line(aoc):
    own = aoc.write("data/.gitignore", "*.pyc")
    assert copy(aoc).count("/[0-9][0-9].txt") == 1
    assert (own.read_text(), seen(aoc)) == ("*.pyc\n/[0-9][0-9].txt\n", ["data/.gitignore"])


def test_a_gitignore_is_replaced_whole_with_its_bytes_mode_and_line_ends(aoc):
    before = b"# caf\xe9\r\n*.pyc"
    own = aoc.write("data/.gitignore", before)
    own.chmod(0o640)
    old = own.stat()
    copy(aoc)
    assert own.read_bytes() == before + b"\r\n/[0-9][0-9].txt\r\n" and seen(aoc) == ["data/.gitignore"]
    assert own.stat().st_mode == old.st_mode and own.stat().st_ino != old.st_ino


def test_a_tracked_file_is_not_written(aoc):
    path = aoc.write("data/01.txt")
    git(aoc, "init", "-q")
    git(aoc, "add", "data")
    path.unlink()
    assert "git tracks" in copy(aoc)
    assert not path.exists() and path.with_name("02.txt").exists()


@pytest.mark.parametrize("env", [{}, {"PATH": ""}])
def test_nor_is_one_that_a_later_rule_shows_to_git(aoc, env):
    own = aoc.write("data/.gitignore", rules := "/[0-9][0-9].txt\n!01.txt\n")
    assert "git would see it" in copy(aoc, **env)
    assert not own.with_name("01.txt").exists() and own.read_text() == rules


def test_a_hooks_variables_do_not_mislead_it(aoc):
    aoc.write(".gitignore", "/01.txt\n/02.txt")
    git(aoc, "init", "-q")
    copy(aoc, GIT_DIR=str(aoc.folder / ".git"), GIT_LITERAL_PATHSPECS="1")
    assert (aoc.folder / "data/02.txt").exists() and seen(aoc) == [".gitignore"]


def add_filter(aoc, kind="cipher", covers="data/**", required=True):
    """Make a repository whose filter is named git-crypt, whatever it does. With no kind, it has no driver."""
    aoc.write(".gitattributes", f"{covers} filter=git-crypt\n")
    git(aoc, "init", "-q")
    if kind:
        code = "import base64, gzip, hashlib, os, sys; data = sys.stdin.buffer.read(); "
        code += f"sys.stdout.buffer.write({FILTERS[kind]})"
        git(aoc, "config", "filter.git-crypt.clean", shlex.join([sys.executable, "-S", "-c", code, "%f"]))
        git(aoc, "config", "filter.git-crypt.required", str(required))


def add_repository(aoc, folder, files):
    """Make the workspace a repository, and give it a separate one that tracks these files."""
    for name, text in files.items():
        aoc.write(f"{folder}/{name}", text)
    git(aoc, "init", "-q")
    git(aoc, "init", "-q", cwd=folder)
    git(aoc, "add", ".", cwd=folder)


def untracked(aoc, top):
    return git(aoc, "ls-files", "--others", "--exclude-standard", cwd=top).split()


def test_an_input_that_git_encrypts_stays_visible(aoc):
    add_filter(aoc)
    assert "git" not in copy(aoc, "data/{year}/{day}.txt")
    assert seen(aoc) == ["data/2019/01.txt", "data/2019/02.txt"]
    assert git(aoc, "count-objects").startswith("0 objects")


@pytest.mark.parametrize("has_earlier_input", [True, False])
def test_a_filter_that_needs_the_file_is_judged_by_an_earlier_input(aoc, has_earlier_input):
    add_filter(aoc, "like transcrypt")
    if has_earlier_input:
        aoc.write("data/09.txt", "5\n")
        git(aoc, "add", "data")
    copy(aoc)
    assert seen(aoc) == (["data/01.txt", "data/02.txt"] if has_earlier_input else [])


def test_the_filter_is_asked_about_each_input(aoc):
    add_filter(aoc, covers="data/01/*")
    copy(aoc, "data/{day}/input.txt")
    assert seen(aoc) == ["data/01/input.txt"]


@pytest.mark.parametrize(
    "options",
    [{"kind": kind} for kind in (None, "pointer", "compressor", "label", "failing")] + [{"required": False}],
    ids=str,
)
def test_any_other_filter_is_no_evidence(aoc, options):
    add_filter(aoc, **options)
    assert copy(aoc).count(SAID) == 1
    assert (aoc.folder / "data/02.txt").exists() and seen(aoc) == []


@pytest.mark.skipif(not shutil.which("git-crypt"), reason="git-crypt is not installed")
def test_the_real_git_crypt_unlocked_and_locked(aoc):
    add_filter(aoc, kind=None)
    git(aoc, "crypt", "init")
    copy(aoc)
    git(aoc, "add", ".")
    git(aoc, "-c", "user.name=elf", "-c", "user.email=elf@example.com", "commit", "-qm", "Start")
    assert git(aoc, "ls-files", "data").split() == ["data/01.txt", "data/02.txt"]
    assert "plain text" not in aoc("init").out

    git(aoc, "crypt", "lock")
    aoc.cached(2019, 3, "5\n")
    aoc.day(day=3, text=None)
    done = aoc.json("run 2019")
    assert "git-crypt unlock" in done.error and SAID in done.err
    assert (aoc.folder / "data/03.txt").exists() and seen(aoc) == []


@pytest.mark.parametrize("folder", ["data", "../data"])
def test_an_input_joins_the_others_in_a_repository_of_their_own(aoc, folder):
    add_repository(aoc, folder, {"2018/09.txt": "5\n"})
    assert "git" not in copy(aoc, folder + "/{year}/{day}.txt")
    assert untracked(aoc, folder) == ["2019/01.txt", "2019/02.txt"]


@pytest.mark.parametrize(
    "files",
    [
        {"README.md": "Inputs"},
        {"09.txt": "\n"},
        {"09.txt": b"\0GITCRYPT\0secret", "10.txt": "added by mistake"},
        {"09.txt": "an unknown cipher", ".gitattributes": "09.txt filter=other"},
        {"09.txt": "5\n", ".gitattributes": "01.txt filter=git-crypt\n02.txt filter=git-crypt"},
    ],
    ids=["no input", "a placeholder", "encrypted", "filtered", "locked"],
)
def test_a_separate_repository_is_no_evidence_without_plain_inputs(aoc, files):
    add_repository(aoc, "data", files)
    assert SAID in copy(aoc)
    assert (aoc.folder / "data/02.txt").exists() and untracked(aoc, "data") == []


def test_nor_is_one_that_holds_solvers(aoc):
    add_repository(aoc, "days", {"09.txt": "5\n"})
    copy(aoc, "days/{day}.txt")
    assert (aoc.folder / "days/02.txt").exists()
    assert not [name for name in untracked(aoc, "days") if name.endswith(".txt")]


def test_nor_are_inputs_in_the_workspaces_own_repository(aoc):
    aoc.write("data/09.txt", "5\n")
    git(aoc, "init", "-q")
    git(aoc, "add", "data")
    assert SAID in copy(aoc) and seen(aoc) == []


def test_nothing_is_written_into_a_submodule_that_is_not_checked_out(aoc):
    git(aoc, "init", "-q")
    git(aoc, "update-index", "--add", "--cacheinfo", f"160000,{'1' * 40},inputs")
    (aoc.folder / "inputs").mkdir()
    assert aoc("new 2019 1").code == 0
    assert "git submodule update --init" in copy(aoc, "inputs/{year}/{day}.txt")
    assert list((aoc.folder / "inputs").iterdir()) == []
    (aoc.aocd / "token").unlink()
    assert "git submodule update --init" in aoc("input 2019 1").err


def test_a_run_copies_and_hides_its_inputs_and_says_so_once(aoc):
    aoc.write("aoc.toml", "year = 2019\ninputs = 'data/{day}.txt'")
    done = aoc.json("run 2019")
    assert done.answers == ["10", "24"] * 2 and done.err.count(SAID) == 1
    assert (aoc.folder / "data/02.txt").read_text() == "1\n2\n3\n4\n" and seen(aoc) == []


def test_an_older_rule_that_hides_safe_inputs_stays(aoc):
    add_filter(aoc)
    own = aoc.write("data/.gitignore", rules := "*.pyc\n/[0-9][0-9].txt\n")
    copy(aoc)
    assert (aoc.folder / "data/02.txt").exists() and own.read_text() == rules


@pytest.mark.parametrize("setting", ["filter", "repository", "neither"])
def test_new_hides_the_folder_of_inputs_by_the_same_rule(aoc, setting):
    if setting == "filter":
        add_filter(aoc, covers="inputs/**")
    else:
        add_repository(aoc, "inputs", {"2018/9.txt" if setting == "repository" else "README.md": "5\n"})
    said = aoc("new 2019 3").err
    expected = (True, 1) if setting == "neither" else (False, 0)
    assert ((aoc.folder / "inputs/.gitignore").exists(), said.count(SAID)) == expected


@pytest.mark.parametrize(
    ("name", "workspace"),
    [
        ("2019/day{}/input.txt", ""),
        ("inputs/2019/{:02}.txt", ""),
        ("2019/{:02}_title/input.txt", "python"),
        ("it's [$HOME]/2019/input{}.txt", ""),
    ],
)
def test_init_says_how_to_stop_tracking_inputs_and_that_works(aoc, name, workspace):
    inputs = [aoc.write(aoc.folder / workspace / name.format(day), "1\n2\n3\n4\n") for day in (1, 2, 12)]
    example = aoc.write(inputs[0].with_name("01_example.txt"), "1\n")
    git(aoc, "init", "-q")
    git(aoc, "add", ".")
    said = aoc("init", cwd=workspace).out
    assert "3 inputs" in said

    lines = [line.strip() for line in said.splitlines() if line.startswith(("  /", "  git "))]
    aoc.write(".gitignore", "\n".join(lines[:-1]))
    assert aoc.run(["sh", "-c", lines[-1]], cwd=workspace).code == 0
    git(aoc, "add", ".")
    tracked = [aoc.folder / name for name in git(aoc, "ls-files", "-z", "*.txt").split("\0")[:-1]]
    assert tracked == [example] and all(path.exists() for path in inputs)


@pytest.mark.parametrize(("setting", "is_said"), [("cipher", False), ("pointer", True), ("separate", False)])
def test_init_judges_what_git_has_stored(aoc, setting, is_said):
    if setting == "separate":
        add_repository(aoc, "inputs", {"2019/01.txt": "5\n"})
    else:
        add_filter(aoc, setting, covers="inputs/**")
        aoc.write("inputs/2019/01.txt", "5\n")
        git(aoc, "add", ".")
    assert ("1 input " in warning(aoc)) == is_said


def test_init_sees_an_input_that_was_added_before_its_filter(aoc):
    aoc.write("inputs/2019/01.txt", "5\n")
    git(aoc, "init", "-q")
    git(aoc, "add", ".")
    add_filter(aoc, covers="inputs/**")
    assert "1 input " in warning(aoc)


def test_a_new_gitignore_in_the_top_folder_does_not_hide_itself(aoc):
    copy(aoc, "{day}.txt")
    assert seen(aoc) == [".gitignore"] and "01.txt" not in git(aoc, "status", "--short")


def test_the_advised_rules_cover_later_days_too(aoc):
    aoc.write("aoc.toml", "year = 2019\ninputs = 'data/{day}.txt'")
    aoc.write("data/1.txt", "1\n2\n3\n4\n")
    git(aoc, "init", "-q")
    git(aoc, "add", "data")
    said = aoc("init").out
    assert "  /data/[0-9].txt\n  /data/[0-9][0-9].txt\n" in said
