import pytest

DAY = "from days.helper import NAP\nimport time\ndef part1(text): time.sleep(NAP); return {}"


def git(aoc, *words, cwd=None):
    identity = ["-c", "user.name=Elf", "-c", "user.email=elf@example.invalid", "-c", "protocol.file.allow=always"]
    done = aoc.run(["git", *identity, *words], cwd=cwd)
    assert done.code == 0, done
    return done.out


def commit(aoc, cwd=None):
    for words in (["init", "-q"], ["add", "-A"], ["commit", "-qm", "work"]):
        git(aoc, *words, cwd=cwd)


def bench(aoc, *more, **options):
    return aoc.json("bench 2019 --budget 0 --against HEAD", *more, **options)


def verdict(done):
    return done.results[0]["changes"]["total"]["verdict"]


@pytest.fixture
def committed(aoc):
    aoc.day(DAY.format(1))
    aoc.write("days/helper.py", "NAP = 0.15")
    commit(aoc)
    return aoc


def test_a_gain_in_a_helper_is_proven_and_nothing_is_touched(committed):
    def files():
        return {path: path.read_bytes() for path in committed.folder.rglob("*") if path.is_file()}

    committed.write("days/helper.py", "NAP = 0.1")
    git(committed, "add", "-A")
    committed.write("days/helper.py", "NAP = 0")
    committed.day(DAY.format(1), day=2)
    before = files()
    done = committed("bench 2019 --budget 0 --against HEAD --part 1")
    rows = done.out.splitlines()
    assert done.code == 0 and "x faster" in rows[1] and rows[2].endswith("not in HEAD"), done
    assert files() == before
    heading, _, first, second, *_ = committed(
        "bench 2019 --budget 0 --against HEAD --markdown --part 1"
    ).out.splitlines()
    assert "| Against HEAD |" in heading and "x faster (was " in first and "| not in HEAD |" in second


def test_a_regression_fails(aoc):
    aoc.day(DAY.format(1))
    aoc.write("days/helper.py", "NAP = 0")
    commit(aoc)
    aoc.write("days/helper.py", "NAP = 0.15")
    done = bench(aoc, "--part", "1")
    assert (done.code, verdict(done)) == (1, "slower")


def test_a_changed_or_lost_answer_fails(aoc):
    for day in (1, 2):
        aoc.day("def part1(text): return 1", day)
    commit(aoc)
    aoc.day("def part1(text): return 2", day=1)
    aoc.day("def part1(text): return None", day=2)
    done = aoc("bench 2019 --budget 0 --against HEAD --part 1")
    assert done.code == 1 and done.out.count("HEAD gave 1") == 2
    public = aoc("bench 2019 --budget 0 --against HEAD --part 1", GITHUB_ACTIONS="true")
    assert public.code == 1 and "gave 1" not in public.text


def test_both_get_todays_input_and_a_new_part_or_a_mended_day_is_no_change(aoc):
    aoc.day("import time\ndef part1(text): time.sleep(0.05); return text", text="old")  # so it cannot get slower
    aoc.day("def part1(text): return 1 / 0", day=2)
    commit(aoc)
    aoc.day("def part1(text): return text\ndef part2(text): return 2", text="new")
    aoc.day(day=2)
    done = bench(aoc)
    first, second = done.results
    assert [part["answer"] for part in first["parts"]] == ["new", "2"] and list(first["changes"]) == ["part1"]
    assert done.code == 0 and "no answer in HEAD" in second["caveat"]


def test_a_helper_comes_from_the_commit_even_if_it_is_installed_from_the_work_tree(aoc):
    aoc.new_environment()
    aoc.write(next(aoc.folder.glob(".venv/lib/*/site-packages")) / "editable.pth", str(aoc.folder / "deep/lib"))
    aoc.write(".gitignore", ".venv")
    aoc.day("from tools.naps import NAP\nimport time\ndef part1(text): time.sleep(NAP); return 1")
    aoc.write("deep/lib/tools/naps.py", "NAP = 0.15")
    commit(aoc)
    aoc.write("deep/lib/tools/naps.py", "NAP = 0")
    assert verdict(bench(aoc, "--part", "1")) == "faster"


def test_scripts_in_a_subfolder_with_a_submodule_an_ignored_input_and_a_new_aoc_toml(aoc):
    aoc.write("../library/naps.py", "NAP = 0.15")
    commit(aoc, cwd="../library")
    git(aoc, "init", "-q")
    git(aoc, "submodule", "add", "-q", str(aoc.folder.parent / "library"), "python/library")
    code = "import time\nfrom library.naps import NAP\ntime.sleep(NAP)\nprint('Part 1:', open('odd.txt').read())"
    aoc.write("python/2019/day01.py", code)
    aoc.write(".gitignore", "*.txt")
    commit(aoc)
    aoc.cached(2019, 1, "12345\n", 12345)
    aoc.write("python/2019/odd.txt", "12345\n")
    aoc.write("python/aoc.toml", 'scripts = ["{year}/day{day}.py"]')
    aoc.write("python/library/naps.py", "NAP = 0")
    assert verdict(bench(aoc, cwd="python")) == "faster"


def test_what_cannot_be_compared(aoc):
    aoc.day()
    assert "needs a git repository" in bench(aoc).err
    commit(aoc)
    for words in (["--against", "nowhere"], ["--against=--all"]):
        done = aoc("bench 2019", *words)
        assert done.code == 2 and "git knows no commit" in done.err
    assert "one way at a time" in bench(aoc, "--compare", "x").err


def test_a_day_whose_solver_is_gone_fails(aoc):
    files = [aoc.day(day=day) for day in (1, 3)]
    commit(aoc)
    files[1].unlink()
    done = aoc("bench 2019 --budget 0 --against HEAD --part 1")
    assert "day 3" in done.out and "HEAD has a solver" in done.out and done.code == 1
    assert "day 3" not in aoc("bench 2019 1-2 --budget 0 --against HEAD --part 1").out


def test_a_link_into_the_work_tree_leads_to_the_commits_file(aoc):
    day = aoc.day()
    day.unlink()
    day.symlink_to(aoc.write("real.py", "def part1(text): return 1"))
    commit(aoc)
    aoc.write("real.py", "def part1(text): return 2")
    assert bench(aoc, "--part", "1").statuses[0] == "wrong"


def test_a_renamed_workspace_is_an_error(aoc):
    aoc.write("old/days/y2019/day01.py", "def part1(text): return 1")
    aoc.write("old/inputs/2019/01.txt", "1\n")
    commit(aoc)
    (aoc.folder / "old").rename(aoc.folder / "new")
    done = bench(aoc, cwd="new")
    assert (done.code, done.out) == (2, "") and "folder new/" in done.err


def test_comparing_nothing_is_an_error(committed):
    committed.day(day=2)
    done = committed("bench 2019 2 --budget 0 --against HEAD")
    assert done.code == 2 and "Nothing was compared" in done.err
    done = committed("bench 2021 4 --solver shipped --budget 0 --against HEAD")
    assert done.code == 2 and "Nothing was compared" in done.err
