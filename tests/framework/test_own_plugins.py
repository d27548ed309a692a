"""`plugins` and `disable` in aoc.toml."""

import pytest

CHEER = """
    from framework import hookimpl
    from words import PRAISE

    @hookimpl
    def aoc_result(result):
        print(PRAISE, result.day)
"""
MARKER = "open('loaded', 'w').close()"


@pytest.fixture
def cheer(aoc):
    aoc.day()
    aoc.write("aoc.toml", 'plugins = ["tools/cheer.py"]')
    aoc.write("tools/words.py", "PRAISE = 'well done'")
    return aoc.write("tools/cheer.py", CHEER)


def test_a_file_is_a_plugin_from_any_folder_and_in_the_api(aoc, cheer):
    assert "well done 1" in aoc("run 2019 1", cwd="days").err
    assert "well done 1" in aoc("run", str(aoc.folder / "days/y2019/day01.py"), cwd="..").err
    assert "well done 1" in aoc.python("-c", "from framework import Session; Session().run(2019, 1)").err
    assert aoc("plugins").out.startswith("cheer  (tools/cheer.py)\n  receives results\n")


def test_a_file_may_add_a_command_a_day_and_a_kind(aoc, cheer):
    code = """
        from framework import Command, Day, Kind, Launch, hookimpl

        @hookimpl
        def aoc_commands(): return [Command("hello", "say hello", __name__)]
        @hookimpl
        def aoc_days(): return [Day(2019, 2, __name__)]
        @hookimpl
        def aoc_kinds(): return [Kind("sums", lambda solver, part: Launch.call("words:solve"), suffixes=[".sums"])]

        def configure(parser): pass
        def run(args): print("hello")
    """
    aoc.write(cheer, code.replace("Day(2019, 2, __name__)", "Day(2019, 2, 'words')"))
    aoc.write("tools/words.py", "def solve(text): return len(text), 5")
    aoc.write("aoc.toml", 'plugins = ["tools/cheer.py"]\nscripts = ["{year}/{day}.sums"]')
    aoc.write("2019/03.sums")
    assert aoc("hello").out == "hello\n" and "say hello" in aoc("--help").out
    for day in ("2", "3"):
        assert aoc.json("run 2019", day, "--input", "-", stdin="abc").answers == ["3", "5"]
    assert aoc("init").code == 0  # which does not load the kind


@pytest.mark.parametrize(
    ("name", "code", "fact"),
    [("absent.py", None, "no such file"), ("bad.py", "1 / 0", "ZeroDivisionError"), ("json.py", "", "json.py")],
)
def test_a_broken_file_is_named_and_stops_no_run(aoc, name, code, fact):
    aoc.day()
    aoc.write("aoc.toml", f'plugins = ["{name}"]')
    if code is not None:
        aoc.write(name, code)
    done = aoc.json("run 2019 1")
    assert (done.code, done.answers) == (0, ["10", "24"]) and f"plugin {name[:-3]} is broken" in done.err
    assert fact in done.err and aoc("plugins").code == 1


def test_completion_and_a_plain_init_run_none_of_the_workspaces_code(aoc, cheer):
    aoc.write(cheer, MARKER)
    aoc.write("2020/day01.py", "print(input())")
    shell = {"_ARGCOMPLETE": "1", "COMP_LINE": "aoc run 20", "COMP_POINT": "10", "_ARGCOMPLETE_STDOUT_FILENAME": "out"}
    assert aoc("completion bash").code == aoc("init").code == aoc("", **shell).code == 0
    assert "2019" in (aoc.folder / "out").read_text() and not (aoc.folder / "loaded").exists()
    aoc("init --try")
    assert (aoc.folder / "loaded").exists()


def test_disable_turns_off_a_feature_and_those_that_need_it(aoc):
    aoc.day()
    aoc.write("aoc.toml", 'disable = ["bench", "speed"]\npreload = ["z3"]')
    assert aoc.json("run 2019 1").answers == ["10", "24"]
    assert aoc("bench").code == aoc("readme").code == 2
    listed = aoc("plugins").out
    assert "bench  (off: aoc.toml disables it)" in listed and "readme  (off: it needs bench)" in listed


def test_disable_keeps_an_installed_plugin_from_being_imported(aoc):
    aoc.day()
    aoc.install("marker", MARKER)
    aoc.write("aoc.toml", 'disable = ["marker", "installed-on-another-computer"]')
    assert aoc("run 2019 1").code == 0 and "marker  (off" in aoc("plugins").out
    assert not (aoc.folder / "loaded").exists()


@pytest.mark.parametrize(
    ("line", "fact"),
    [
        ('disable = ["benhc"]', "`bench`"),
        ('disable = ["days"]', "core"),
        ('disable = "ci"', "list"),
        ('preload = "z3"', "list"),
        ("plugin = []", "`plugins`"),
    ],
)
def test_a_mistake_in_these_keys_is_named(aoc, line, fact):
    aoc.day()
    aoc.write("aoc.toml", line)
    done = aoc("run 2019 1")
    assert done.code == 1 and "aoc.toml" in done.err and fact in done.err
