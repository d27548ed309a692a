import re
import shutil
import sys
import textwrap
from pathlib import Path

import pytest

from tests.support.standin import ELF, GNOME
from tests.support.user import AOC, CHECKOUT

WORKFLOWS = CHECKOUT / "docs/workflows"
TELLING = """\
    import sys
    def part1(text):
        print(text); print(text, file=sys.stderr)
        return 777001
    def part2(text):
        return int(text)
"""
SECRETS = re.compile(r"tinsel|77700\d|elf\.7")
ON = {"GITHUB_ACTIONS": "true"}


def annotations(done):
    return [line for line in done.text.split("\n") if line.lstrip().startswith("::")]


@pytest.mark.parametrize("line", ["run 2019 1", "run --all --json", "bench --all", "bench --all --json", "pytest"])
def test_failures_are_annotated_and_no_secret_reaches_the_log(aoc, line):
    aoc.day(TELLING, text=None)
    aoc.cached(2019, 1, "tinsel\n", 777002, 777003)

    def log(**env):
        return aoc.python("-m", "pytest", "--aoc-inputs", **env) if line == "pytest" else aoc(line, **env)

    done = log(**ON, GITHUB_WORKSPACE=str(aoc.folder.parent))
    assert done.code == 1 and not SECRETS.search(done.text)
    [annotation] = annotations(done)
    assert annotation.startswith(
        "::error file=work/days/y2019/day01.py,line=1,title=2019 day 1::2019 day 1, part 1: not the right answer"
        "%0A2019 day 1, part 2: ValueError at days/y2019/day01.py:6"
    )
    assert {"tinsel", "777001"} <= set(SECRETS.findall(log(**ON, AOC_SHOW_ANSWERS="1").text))


@pytest.mark.parametrize(
    "code",
    [
        "print(open(0).read(), 'and so on'); print('for 777001 lines or 777002')",
        "import sys; sys.exit(open(0).read())",
        "raise type(open(0).read().strip() + 'Error', (Exception,), {})",
        "open(0).read(); print('Part 1: 777001.5')",
    ],
)
def test_a_scripts_output_stays_out_of_its_error(aoc, code):
    aoc.script(code)
    aoc.write("inputs/2019/01.txt", "tinsel\n")
    assert SECRETS.search(aoc("run --all").out)
    assert not SECRETS.search(aoc.json("run --all", **ON).text)
    done = aoc("run --all --strict", **ON)
    assert done.code == 1 and not SECRETS.search(done.text) and "file=2019/day01.py" in annotations(done)[0]


def test_a_title_or_a_file_name_is_no_command(aoc):
    aoc.script(
        '"""##[error]x"""\nopen(0).read(); print(1, 2)', "a,b%/day01.py", 'year=2019\nscripts=["a,b%/day{day}.py"]'
    )
    aoc.write("inputs/2019/01.txt", "1")
    done = aoc("run --all --strict", **ON)
    assert "##[" not in done.text and annotations(done)[0].startswith("::error file=a%2Cb%25/day01.py,line=1,")


def test_fetching_names_no_account(aoc):
    aoc.log_in()
    for day in (1, 2):
        aoc.day(day=day, text=None)
    done = aoc("run --all", **ON)
    assert len(list(aoc.cache.glob("*_input.txt"))) == 2 and not SECRETS.search(done.text)


def test_what_aoc_itself_says_is_kept(aoc):
    aoc.day(text="")
    aoc.day("import tinsel_maths", day=2)
    done = aoc("run --all", **ON)
    assert "01.txt is empty" in annotations(done)[0] and "No module named 'tinsel_maths'" in annotations(done)[1]


def test_no_workflow_uses_an_action_that_was_built_for_node_20():
    first_on_node_24 = {"checkout": 5, "setup-python": 6, "cache/restore": 5, "cache/save": 5}
    files = [*WORKFLOWS.glob("*.yml"), *CHECKOUT.glob(".github/workflows/*.yml")]
    used = {action for path in files for action in re.findall(r"uses: actions/(\S+)@v(\d+)", path.read_text())}
    assert sorted(name for name, _ in used) == sorted(first_on_node_24)  # so each has one version everywhere
    assert [name for name, version in used if int(version) < first_on_node_24[name]] == []


@pytest.mark.skipif(sys.platform == "win32" or not shutil.which("openssl"), reason="it is for a Linux runner")
def test_the_token_workflow_fetches_once_and_keeps_its_cache_unreadable(aoc, site):
    step = textwrap.dedent(re.search(r"(?s)run: \|\n(.*?)\n +env:", (WORKFLOWS / "token.yml").read_text())[1])
    path = f"{Path(AOC).parent}:{aoc.env['PATH']}"
    del aoc.env["AOCD_CONFIG_DIR"]

    def job(number, token=ELF):
        site.requests.clear()
        env = {"RUNNER_TEMP": str(aoc.home / str(number)), "AOC_SESSION": token, "PATH": path}
        return aoc.run(["bash", "-e", "-c", step], **env, **ON).code, len(site.requests)

    aoc.day(text=None)
    site.elf.stars[2019, 1] = 2
    assert [job(1), job(2)] == [(0, 3), (0, 0)]
    assert (aoc.folder / "inputs.enc").read_bytes().startswith(b"Salted__")
    assert [job(3, GNOME), job(4, GNOME)] == [(1, 3), (1, 0)]  # who has no star
