import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.standin import ELF
from tests.support.user import AOC, CHECKOUT, eventually, refused

EXAMPLE = CHECKOUT / "docs/example-plugin"


def settle(aoc):
    """Backdate the packages, so that the runner trusts what it finds there and remembers it."""
    os.utime(aoc.packages, (1e9, 1e9))
    # Our own environment may have been installed a moment ago too.
    eventually(lambda: aoc("plugins") and list(aoc.aocd.glob("aoc-framework/entry-points-*")))


def test_the_documented_plugin_is_found_when_installed_and_gone_when_removed(aoc):
    settle(aoc)
    source = shutil.copytree(EXAMPLE, aoc.home / "source")
    pip = ["-m", "pip", "install", "--no-index", "--no-deps", "--no-build-isolation", "--target", aoc.packages]
    assert aoc.python(*pip, source).code == 0
    done = aoc.json("run 2019 1 --example")
    assert (done.results[0]["solver"], done.statuses) == ("fuel", ["correct", "correct"])
    aoc.write("shelf/2019-1.txt", "30\n")
    done = aoc.json("run 2019 1", FUEL_SHELF="shelf", FUEL_LOG="log")
    assert (done.results[0]["input"]["kind"], done.answers) == ("shelf", ["8", "8"])
    assert aoc("slowest", FUEL_LOG="log").out.endswith(" ns  2019 day 1\n")
    assert "1 solver: 2019 day 1" in aoc("plugins").out and "slowest" in aoc("--help").out
    settle(aoc)
    for folder in aoc.packages.iterdir():
        shutil.rmtree(folder)
    done = aoc("run 2019 1")
    assert done.code == 2 and "no solver for 2019 day 1" in done.err and "broken" not in done.err


def test_the_reference_quotes_that_very_plugin():
    snippets = re.findall(
        r"(?s)```python\n(.*?)```", (CHECKOUT / "docs/reference/hooks.md").read_text(encoding="utf-8")
    )
    source = "".join(path.read_text() for path in EXAMPLE.glob("aoc_fuel/*.py"))
    assert snippets and [snippet for snippet in snippets if snippet not in source] == []


@pytest.mark.parametrize(
    "code",
    [
        "import absent",
        "raise SystemExit",
        "@hookimpl\ndef aoc_days(): raise KeyError",
        "@hookimpl\ndef aoc_days(): yield 1 / 0",
        "@hookimpl\ndef aoc_days(): return ['2019']",
        "@hookimpl\ndef aoc_days(): return [Day(2019, 31, 'm')]",
        "@hookimpl\ndef aoc_days(): return [Day(2019, 1, None)]",
        "@hookimpl\ndef aoc_days(unknown): pass",
        "@hookimpl\ndef aoc_dayz(): pass",
        "@hookimpl\ndef aoc_input(): return 'text'",
        "@hookimpl\ndef aoc_result(result): print('noise'); 1 / 0",
        "@hookimpl\ndef aoc_commands(): return 5",
        "@hookimpl\ndef aoc_kinds(): return ['sql']",
        "@hookimpl\ndef aoc_run_options(parser): parser.add_argument('--json')",
        "@hookimpl(wrapper=True)\ndef aoc_days(): yield; 1 / 0",
        "@hookimpl(wrapper=True)\ndef aoc_result(): 1 / 0; yield",
    ],
)
def test_a_broken_plugin_is_named_and_stops_no_other(aoc, code):
    aoc.install("bad", f"from framework import Day, hookimpl\n{code}")
    aoc.install("good", "from framework import hookimpl\n@hookimpl\ndef aoc_result(result): print('saw', result.day)")
    done = aoc.json("run 2021 4")
    assert (done.code, done.statuses) == (0, ["correct", "correct"])
    assert done.err.count("The plugin bad is broken") == 1 and "saw 4" in done.err


@pytest.mark.parametrize(
    ("code", "message"),
    [
        ("@hookimpl\ndef aoc_results(result): pass", "unknown hook 'aoc_results'"),
        ("@hookimpl\ndef aoc_result(results): pass", "{'results'} are declared in the hookimpl"),
        ("@hookimpl\ndef aoc_result(*, result): pass", "keyword-only argument: 'result'"),
        ("@hookimpl(wrapper=True)\ndef aoc_result(*, result): yield", "keyword-only argument: 'result'"),
        ("@hookimpl(wrapper=True)\ndef aoc_result(result): pass", "not a generator function"),
        ("@hookimpl\ndef aoc_days(): return Day(2019, 1, 'bad')", "expected a list from aoc_days, not Day"),
        ("@hookimpl\ndef aoc_commands(): return [('a', '', 'bad')]", "expected Command from aoc_commands, not tuple"),
        ("@hookimpl\ndef aoc_days(): return [Day('2019', 1, 'm')]", "year '2019' and day 1 is no puzzle"),
        ("@hookimpl\ndef aoc_input(): return '1 2'", "expected Input from aoc_input, not str"),
        ("@hookimpl\ndef aoc_input(): return Input('a', 'b', b'1')", "the Input's text, not bytes"),
        ("@hookimpl\ndef aoc_input(): return Input('a', 'b', '1', {'part1': 1})", "part1"),
        ("@hookimpl\ndef aoc_report(): return Report", "expected Report from aoc_report"),
    ],
)
def test_a_mistake_in_a_plugin_is_named(aoc, code, message):
    aoc.install("bad", f"from framework import *\n{code}")
    done = aoc("run 2021 4")
    [line] = [line for line in done.err.splitlines() if "The plugin bad is broken" in line]
    assert done.code == 0 and message in line


@pytest.mark.parametrize(
    ("module", "code", "message"),
    [
        ("bad", "def configure(parser): pass", "has no attribute 'run'"),
        ("bad", "def run(args): pass", "has no attribute 'configure'"),
        ("absent.mine", "", "No module named 'absent'"),
    ],
)
def test_a_mistake_in_a_commands_module_is_named(aoc, module, code, message):
    hook = f"@hookimpl\ndef aoc_commands(): return [Command('mine', '', '{module}')]"
    aoc.install("bad", f"from framework import *\n{hook}\n{code}")
    for done in (aoc("mine"), aoc("plugins")):
        assert done.code == 1 and message in done.text


@pytest.mark.parametrize(
    ("code", "target"),
    [
        ("@hookimpl\ndef aoc_result(result): print('saw', result.day)", "fine"),
        ("@hookimpl\ndef aoc_result(result, word='saw', **rest): print(word, result.day)", "fine"),
        ("@hookimpl\ndef aoc_result(result=None): print('saw 4')", "fine"),
        ("@hookimpl(specname='aoc_result')\ndef show(): aoc_result()\ndef aoc_result(): print('saw 4')", "fine"),
        ("@hookimpl(optionalhook=True)\ndef aoc_later(x): pass\n@hookimpl\ndef aoc_result(): print('saw 4')", "fine"),
        ("class A:\n @hookimpl\n def aoc_result(self, result): print('saw', result.day)\none = A()", "fine:one"),
    ],
)
def test_a_right_plugin_runs_and_is_listed_first(aoc, code, target):
    aoc.install("fine", f"from framework import hookimpl\n{code}", target=target)
    assert aoc("run 2021 4").err.endswith("saw 4\n")
    listed = aoc("plugins")
    assert listed.code == 0 and listed.out.startswith("fine  (fine 1.0)\n")


@pytest.mark.skipif(sys.version_info < (3, 14), reason="annotations are lazy from Python 3.14")
def test_a_hooks_annotation_may_name_what_only_a_type_checker_imports(aoc):
    code = """
        from typing import TYPE_CHECKING
        from framework import hookimpl
        if TYPE_CHECKING:
            from framework import Result
        @hookimpl
        def aoc_result(result: Result): print("saw", result.day)
        @hookimpl(wrapper=True)
        def aoc_progress(result: Result): return (yield)
    """
    aoc.install("lazy", code)
    done = aoc("run 2021 4")
    assert "saw 4" in done.err and "broken" not in done.err


def test_a_wrapper_can_change_what_the_others_found(aoc):
    aoc.install(
        "picky",
        """
        from framework import hookimpl
        @hookimpl(wrapper=True)
        def aoc_days():
            return [[day for day in days if day.name != "default"] for days in (yield)]
        """,
    )
    assert aoc.json("run 2021 4").results[0]["solver"] == "marking"


def test_solvers_come_in_the_contracts_order(aoc):
    aoc.day("def part1(text): return 'own'", year=2021, day=4)
    aoc.install("old", "def solve(year, day, data): return 'aocd', None", "adventofcode.user", "old:solve")
    aoc.install(
        "new",
        """
        from framework import Day, hookimpl
        @hookimpl
        def aoc_days(): return [Day(year=2021, day=4, module="new")]
        def part1(text): return "plugin"
        """,
    )
    done = aoc.json("run 2021 4 --all-solvers --part 1")
    assert [result["solver"] for result in done.results] == ["default", "new", "old", "marking"]
    assert aoc.json("run 2021 4 --solver new --part 1").answers == ["plugin"]
    assert "from the plugin new, not your own" in aoc("run 2021 4 --solver new").out


def test_the_plugin_of_the_first_release_works_unchanged(aoc):
    shutil.copytree(Path(__file__).with_name("released_plugin"), aoc.packages, dirs_exist_ok=True)
    aoc.install("fuel", "", target="aoc_fuel.plugin")
    aoc.write("shelf/2019-1.txt", "30\n")
    assert aoc.json("run 2019 1 --example").statuses == ["correct", "correct"]
    assert aoc.json("run 2019 1", FUEL_SHELF="shelf", FUEL_LOG="log").answers == ["8", "8"]
    assert aoc("slowest", FUEL_LOG="log").out.endswith(" ns  2019 day 1\n")


@pytest.fixture
def extras(aoc):
    shutil.copytree(EXAMPLE / "aoc_fuel", aoc.packages / "aoc_fuel")
    aoc.install("extras", "", target="aoc_fuel.extras")
    aoc.write("2019/01.sql", "SELECT sum(line), count(*) FROM masses")
    aoc.write("aoc.toml", '[[solvers]]\nfiles = "{year}/{day}.sql"\ntable = "masses"')


def test_a_plugin_adds_a_kind_an_option_and_a_report(aoc, site, extras):
    aoc.log_in()
    aoc.new_environment()  # which has neither the plugin nor us
    assert aoc("run 2019 1 --brief").out == "2019 1 10 4\n"
    assert aoc.json("run --all --brief").answers == ["10", "4"]
    assert "kinds: sql" in aoc("plugins").out and "--brief" in aoc("run --help").out
    assert (aoc("submit").code, site.posts) == (0, [(1, "10")])


@pytest.mark.parametrize(
    ("line", "message"), [("tabel = 'x'", "unknown key 'tabel'"), ("table = 1", "must be a string")]
)
def test_a_kinds_keys_are_checked(aoc, extras, line, message):
    aoc.write("aoc.toml", f'[[solvers]]\nfiles = "{{year}}/{{day}}.sql"\n{line}')
    assert message in aoc("run --all").err


KIND = """
    import sys
    from framework import Kind, Launch, hookimpl
    @hookimpl
    def aoc_kinds(): return [Kind("odd", lambda solver, part: {}, suffixes=[".odd"])]
"""


def test_a_kind_may_launch_a_process_for_each_part(aoc):
    launch = "Launch.process([sys.executable, solver.path, str(part), '{input}'], part=part)"
    aoc.install("odd", KIND.format(launch))
    aoc.script(
        "import sys; print(sys.argv[1] + open(sys.argv[2]).read())", "2019/1.odd", "scripts = '{year}/{day}.odd'"
    )
    assert aoc.json("run 2019 1 --input -", stdin="7").answers == ["17", "27"]


@pytest.mark.parametrize("launch", ["1 / 0", "None", "Launch.process('one string')"])
def test_a_kind_that_fails_is_named_and_fails_alone(aoc, launch):
    aoc.install("odd", KIND.format(launch))
    aoc.script("", "2019/2.odd", "scripts = '{year}/{day}.odd'")
    aoc.write("inputs/2019/02.txt", "1")
    aoc.day()
    done = aoc.json("run --all")
    assert done.answers == ["10", "24", None, None] and "The plugin odd is broken" in done.error


def test_a_failure_has_the_plugins_name_and_its_traceback_can_be_had(aoc):
    code = """
        from framework import AocError, Command, hookimpl
        @hookimpl
        def aoc_input(): raise AocError("The shelf is bare.")
        @hookimpl
        def aoc_commands(): return [Command("oops", "fails", "shelf")]
        def configure(parser): pass
        def run(args): return len(args.session.solvers()) / 0
    """
    aoc.install("shelf", code)
    assert aoc.json("run 2021 4").error == "The shelf is bare. (from the plugin shelf)"
    done = aoc("oops")
    assert done.code == 1 and "The plugin shelf is broken: ZeroDivisionError" in done.err and "File" not in done.err
    loud = subprocess.run([AOC, "oops"], env=aoc.env | {"AOC_DEBUG": "1"}, capture_output=True, text=True)
    assert 'shelf.py", line 8, in run' in loud.stderr


def test_the_accounts_input_is_fetched_through_the_hook(aoc):
    aoc.log_in()
    aoc.day(text=None)
    code = """
        from framework import hookimpl
        @hookimpl(wrapper=True)
        def aoc_input():
            given = yield
            print("saw", given.kind, given.text.split())
            return given
    """
    aoc.install("spy", code)
    assert aoc("run 2019 1").err.count("saw account ['1', '2', '3', '4']") == 1


def test_the_list_of_plugins_is_not_searched_for_again(aoc):
    settle(aoc)
    assert "importlib.metadata" not in aoc("run 2021 4", PYTHONPROFILEIMPORTTIME="1").err
    os.utime(aoc.packages, (2e9, 1.1e9))
    assert "importlib.metadata" in aoc("run 2021 4", PYTHONPROFILEIMPORTTIME="1").err


def test_the_apis_example_command_takes_a_selection(aoc):
    code = re.findall(r"(?s)```python\n(.*?)```", (CHECKOUT / "docs/reference/api.md").read_text(encoding="utf-8"))[-1]
    hook = "from framework import *\n@hookimpl\ndef aoc_commands(): return [Command('times', '', 'times')]\n"
    aoc.install("times", hook + code)
    aoc.day()
    aoc.day(day=2)
    assert re.fullmatch(r"2019 day 1 \d+\n2019 day 2 \d+\n", aoc("times 2019 1-2").out)


def test_our_own_features_are_listed_as_plugins(aoc):
    listed = dict(re.findall(r"(?m)^(\S+)  \(built in\)\n((?:  .*\n)*)", aoc("plugins").out))
    assert "supplies inputs" in listed["aocd"] and "annotates failures" in listed["ci"]
    assert all(f"commands: {name}\n" in listed[name] for name in ("play", "bench", "readme", "site"))


def test_a_plugin_may_have_a_built_in_ones_name_but_cannot_take_its_command(aoc):
    code = """
        from framework import Command, hookimpl
        @hookimpl(tryfirst=True)
        def aoc_commands(): return [Command(name, "", "bench") for name in ("bench", "run", "mine")]
        def configure(parser): pass
        def run(args): print("theirs")
    """
    aoc.install("bench", code)
    assert aoc("mine").text == "theirs\n"
    assert re.findall(r"(\w+) is ignored", aoc("plugins").out) == ["bench", "run"]
    assert "--budget" in aoc("bench --help").out and "--watch" in aoc("run --help").out


def test_a_named_account_goes_through_the_hook(aoc):
    aoc.log_in()
    aoc.write(aoc.aocd / "tokens.json", json.dumps({"work": ELF}))
    aoc.day(text="5")
    plugins = {
        "blind": "@hookimpl\ndef aoc_input(account): return Input('blind', 'blind', '6')",
        "aware": "@hookimpl\ndef aoc_input(user, day): print('asked for', user)",
        "spy": "@hookimpl(wrapper=True)\ndef aoc_input():\n given = yield\n print('saw', given.kind)\n return given",
    }
    for name, code in plugins.items():
        aoc.install(name, f"from framework import *\n{code}")
    done = aoc.json("run 2019 1 --user work")
    assert done.answers == ["10", "24"] and "asked for work\nsaw account\n" in done.err
    assert aoc.json("run 2019 1").answers == ["5", "5"]


ORACLE = """
    from framework import hookimpl
    @hookimpl
    def aoc_expected(year, day, part, input):
        return {1: 11, 2: 24}[part] if (year, day) == (2019, 1) else None
"""


def test_a_plugin_says_what_is_expected_unless_the_site_or_an_example_has(aoc):
    aoc.install("oracle", ORACLE)
    aoc.day(text=None)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '2 3'\npart1 = 5")
    aoc.cached(2019, 1, "1\n2\n3\n4\n")
    done = aoc.json("run 2019 1")
    assert (done.code, done.statuses, done.each("expected")) == (1, ["wrong", "correct"], ["11", "24"])
    assert aoc.json("run 2019 1 --example").statuses == ["correct", "unverified"]
    aoc.cached(2019, 1, "1\n2\n3\n4\n", 10)
    assert aoc.json("run 2019 1").statuses == ["correct", "correct"]


def test_an_answer_that_a_plugin_does_not_expect_is_a_doubt(player, site):
    player.install("oracle", ORACLE)
    refused(player("submit 2019 1"), site, "11 is expected")
    assert (player("submit 2019 1 --yes").code, site.posts) == (0, [(1, "10")])


def test_a_plugin_cannot_expect_an_answer_that_the_site_has_refused(player, site):
    player.install("oracle", ORACLE)
    player.day("def part1(text): return 11", text=None)
    assert (player("submit 2019 1").code, site.posts) == (1, [(1, "11")])
    assert player.json("run 2019 1 --part 1").statuses == ["wrong"]


def test_submit_asks_for_a_report_with_every_option_of_run(player, site):
    code = """
        from framework import Report, hookimpl
        @hookimpl
        def aoc_run_options(parser):
            parser.add_argument("--brief", action="store_true")
            parser.add_argument("--wait", type=float)
        class Brief(Report):
            def result(self, result): print("brief", result.parts[0].answer)
        @hookimpl
        def aoc_report(args): return Brief() if args.brief and not (args.strict or args.watch) else None
    """
    player.install("brief", code)
    first, second = player("submit 2019 1 --wait --brief"), player("submit 2019 1")
    assert first.out.startswith("brief 10\n") and "part 2   24" in second.out
    assert "broken" not in first.err + second.err and site.posts == [(1, "10"), (2, "24")]


def test_an_annotation_gets_no_secret(aoc):
    aoc.install("ci", "from framework import hookimpl\n@hookimpl\ndef aoc_annotate(failures): return f'CI {failures}'")
    aoc.day("def part1(text): return int(text)", text="tinsel")
    [line] = [line for line in aoc("run 2019 1").out.splitlines() if line.startswith("CI ")]
    assert "ValueError at days/y2019/day01.py:1" in line and "tinsel" not in line


def test_a_report_that_fails_is_no_success(aoc):
    report = "class Csv(Report):\n def result(self, result): print(result.value)"
    aoc.install("bad", f"from framework import *\n{report}\n@hookimpl\ndef aoc_report(): return Csv()")
    for line in ("run 2021 4", "run 2021"):
        done = aoc(line)
        assert done.code == 1 and "no attribute 'value'" in done.err and "The run stopped" in done.err
