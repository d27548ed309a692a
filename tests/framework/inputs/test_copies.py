"""The workspace's copy of an input never reaches git, at the least cost to the owner's files."""

import pytest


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
    aoc.write("aoc.toml", f"year = 2019\ninputs = '{pattern}'")
    done = aoc.json("run 2019", **env)
    assert done.answers == ["10", "24"] * 2
    return done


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
    assert copy(aoc).err.count("Added") == 1
    assert (own.read_text(), seen(aoc)) == ("*.pyc\n/[0-9][0-9].txt\n", ["data/.gitignore"])


def test_a_tracked_file_is_not_written(aoc):
    path = aoc.write("data/01.txt")
    git(aoc, "init", "-q")
    git(aoc, "add", "data")
    path.unlink()
    assert "git tracks" in copy(aoc).err
    assert not path.exists() and path.with_name("02.txt").exists()


@pytest.mark.parametrize("env", [{}, {"PATH": ""}])
def test_nor_is_one_that_a_later_rule_shows_to_git(aoc, env):
    own = aoc.write("data/.gitignore", rules := "/[0-9][0-9].txt\n!01.txt\n")
    assert "git would see it" in copy(aoc, **env).err
    assert not own.with_name("01.txt").exists() and own.read_text() == rules


def test_a_hooks_variables_do_not_mislead_it(aoc):
    aoc.write(".gitignore", "/01.txt\n/02.txt")
    git(aoc, "init", "-q")
    copy(aoc, GIT_DIR=str(aoc.folder / ".git"), GIT_LITERAL_PATHSPECS="1")
    assert (aoc.folder / "data/02.txt").exists() and seen(aoc) == [".gitignore"]
