import tomllib

import pexpect
import pytest

from framework.plugins.init.code import likely_calls

FUNCTIONS = "import math\ndef p1(x): return sum(map(int, {0}))\ndef p2(x): return math.prod(map(int, {0}))\n"
TEXT, PATH = FUNCTIONS.format("x.split()"), FUNCTIONS.format("open(x)")
VARIABLES = "a, b = map(int, open(0))\np1 = a + b\np2 = a * b\nprint('done')"
SCRIPT = "import math\nns = list(map(int, open(0)))\nprint({}sum(ns))\nprint({}math.prod(ns))\n"


def repository(aoc, *codes, year=2019):
    for day, code in enumerate(codes, 1):
        aoc.write(f"{year}/day{day:02}.py", code)
        aoc.cached(year, day, f"{day + 10}\n20\n", day + 30, (day + 10) * 20)


def settings(aoc):
    return tomllib.loads((aoc.folder / "aoc.toml").read_text())


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        (TEXT, {"part1": "p1(text)", "part2": "p2(text)"}),
        (FUNCTIONS.format("x[:]"), {"part1": "p1(lines)", "part2": "p2(lines)"}),
        (PATH, {"part1": "p1(path)", "part2": "p2(path)"}),
        (FUNCTIONS.format("x.read_text().split()"), {"part1": "p1(Path(path))", "part2": "p2(Path(path))"}),
        (FUNCTIONS.format("x.readlines()"), {"part1": "p1(file)", "part2": "p2(file)"}),
        (
            FUNCTIONS.format("x.values()") + "def load(name): return dict(enumerate(open(name)))",
            {"part1": "p1(load(path))", "part2": "p2(load(path))"},
        ),
        (
            "def parse(text): return map(int, text.split())\ndef solve(a, b): return a + b, a * b",
            {"solve": "solve(*parse(text))"},
        ),
        (
            "class Base:\n    def __init__(self, name): self.a, self.b = map(int, open(name))\n"
            "class Day(Base):\n    def one(self): return self.a + self.b\n    def two(self): return self.a * self.b",
            {"part1": "Day(path).one()", "part2": "Day(path).two()"},
        ),
        (
            "def solve(text, part):\n    a, b = map(int, text.split())\n    return a + b if part == 1 else a * b",
            {"part1": "solve(text, 1)", "part2": "solve(text, 2)"},
        ),
        (VARIABLES, {"part1": "p1", "part2": "p2"}),
    ],
)
def test_the_right_calls_are_among_the_likely_ones(tmp_path, code, calls):
    (tmp_path / "day01.py").write_text(code)
    assert calls in likely_calls([tmp_path / "day01.py"], 1)


@pytest.mark.parametrize(
    ("code", "calls"),
    [
        (FUNCTIONS.format("x.read_text().split()"), {"part1": "p1(Path(path))", "part2": "p2(Path(path))"}),
        (VARIABLES, {"part1": "p1", "part2": "p2"}),
    ],
    ids=["functions", "variables"],
)
def test_it_writes_the_table_that_gives_the_known_answers(aoc, site, code, calls):
    repository(aoc, code, code)
    aoc.write("2019/day03.py", code)
    done = aoc("init --try")
    assert (done.code, site.requests) == (0, []) and "Trying 2 days of 2019" in done.err
    assert "2 of 2 days" in done.out and "no known answer: 1 day" in done.out
    assert settings(aoc) == {"solvers": [{"files": "{year}/day{day}.py", **calls}]}
    assert aoc.json("run 2019 3 --input -", stdin="2\n5").answers == ["7", "10"]


def test_days_and_years_that_differ_get_tables_of_their_own(aoc):
    repository(aoc, TEXT, TEXT, PATH, TEXT, SCRIPT.format("", ""))
    repository(aoc, PATH, PATH, year=2020)
    assert "7 of 7 days" in aoc("init --try").out
    tables = settings(aoc)["solvers"]
    assert [(table["files"], table.get("day"), table.get("part1")) for table in tables[:4]] == [
        ("2019/day03.py", 3, "p1(path)"),
        ("2019/day05.py", 5, None),
        ("2019/day{day}.py", None, "p1(text)"),
        ("2020/day{day}.py", None, "p1(path)"),
    ]
    assert aoc.json("run --all").statuses == ["correct"] * 14


def test_a_form_of_output_that_days_share_is_declared(aoc):
    code = SCRIPT.format("'The sum:', ", "'The product:', ")
    repository(aoc, code, code)
    aoc("init --try")
    assert settings(aoc)["solvers"][0]["answers"] == ["The sum: {answer}", "The product: {answer}"]
    assert aoc.json("run 2019 1 --input -", stdin="2\n5").answers == ["7", "10"]


def test_it_finishes_the_file_of_a_plain_init_and_keeps_the_users_lines(aoc):
    repository(aoc, TEXT, TEXT)
    assert "Next: aoc init --try" in aoc("init").out
    path, mine = (
        aoc.folder / "aoc.toml",
        '[[solvers]]\n# in Rust\nname = "rust"\nfiles = "{year}/{day}.rs"\ncommand = "x"',
    )
    path.write_text(f"# mine\nfinal_newline = false\n{path.read_text()}\n{mine}\n")
    said = aoc("init --try").out
    assert "2 of 2 days" in said and "Set in aoc.toml" in said and "Nothing was added" not in said
    text = path.read_text()
    assert text.startswith("# mine\nfinal_newline = false\n") and mine in text and "(...)" not in text
    assert "Set in aoc.toml" not in aoc("init --try").out and path.read_text() == text


def test_a_hand_written_file_loses_nothing_and_an_untried_script_stays_one(aoc):
    repository(aoc, TEXT, TEXT)
    aoc.write("2019/day03.py", SCRIPT.format("", ""))
    mine = ["# top", "scripts = [", '  "{year}/day{day}.py",  # mine', "]", "", "# Rust", "[[solvers]]  # fast"]
    mine += ['name = "rust"', 'files = "{year}/{day}.rs"', 'command = "x"']
    path = aoc.write("aoc.toml", "\r\n".join(mine).encode())
    assert "2 of 2 days" in aoc("init --try").out
    assert (
        set(mine) <= set(path.read_bytes().decode().split("\r\n")) and "# Rust\n[[solvers]]  # fast" in path.read_text()
    )
    assert aoc.json("run 2019 1-2").statuses == ["correct"] * 4
    assert aoc.json("run 2019 3 --input -", stdin="2\n5").answers == ["7", "10"]


@pytest.mark.parametrize(
    ("name", "untried", "days_with_tables"), [("", [3], [3]), ('name = "mine"', [3], [3]), ("", [3, 4, 5], [1, 2])]
)
def test_a_day_that_was_not_tried_keeps_its_answers(aoc, name, untried, days_with_tables):
    repository(aoc, TEXT, TEXT)
    for day in untried:
        aoc.write(f"2019/day{day:02}.py", "def p1(x): return len(x)\ndef p2(x): return x[-1] + x[1]")
    calls = 'part1 = "p1(lines)"\npart2 = "p2(lines)"'
    aoc.write("aoc.toml", f'[[solvers]]\n{name}\nfiles = "{{year}}/day{{day}}.py"\n{calls}')
    assert "2 of 2 days" in aoc("init --try").out
    assert aoc.json("run 2019 1-2").statuses == ["correct"] * 4
    assert aoc.json("run 2019 3 --input -", stdin="20\n50").answers == ["2", "5050"]
    assert [table["day"] for table in settings(aoc)["solvers"] if "day" in table] == days_with_tables


def test_it_leaves_no_bytecode_behind(aoc, either_start):
    repository(aoc, "import helper\n" + TEXT)
    aoc.write("2019/helper.py")
    assert "1 of 1 day" in aoc("init --try").out
    assert list(aoc.folder.rglob("__pycache__")) == []


def test_a_file_with_inline_tables_is_left_as_it_is(aoc):
    repository(aoc, TEXT, TEXT)
    path = aoc.write("aoc.toml", text := 'solvers = [{files = "{year}/day{day}.py"}]')
    done = aoc("init --try")
    assert (done.code, path.read_text()) == (1, text) and 'part1 = "p1(text)"' in done.err


def test_a_file_for_each_part_with_one_function_of_any_name(aoc):
    aoc.cached(2019, 1, "4\n6\n", 10, 24)
    aoc.write("2019/day1/part1.py", "def compute(s): return sum(map(int, s.split()))")
    aoc.write("2019/day1/part2.py", "import math\ndef compute(s): return math.prod(map(int, s.split()))")
    aoc("init --try")
    assert aoc.json("run 2019 1").statuses == ["correct", "correct"]


def test_a_day_that_does_not_run_is_explained(aoc):
    repository(aoc, "import absent\ndef solve(x): pass", "import time\ndef solve(x): time.sleep(60)")
    broken, slow = aoc("init --try --timeout 1").out.split("2019 day 2 ")
    assert "solve(text), part 1: ModuleNotFoundError: No module named 'absent'" in broken
    assert "solve(text), part 1: " in slow and "1 s" in slow and "0 of 2 days" in slow


def test_with_no_known_answer_it_runs_nothing_and_says_how_to_get_one(aoc):
    aoc.write("2019/day01.py", "open('ran', 'w')\n" + TEXT)
    done = aoc("init --try")
    assert done.code == 1 and "aoc fetch 2019" in done.out and not (aoc.folder / "2019/ran").exists()
    aoc.write("2019/day01.toml", "[[example]]\ninput = '2 5'\npart1 = 7\npart2 = 10")
    assert aoc("init --try").code == 0 and settings(aoc)["solvers"][0]["part1"] == "p1(text)"


@pytest.mark.parametrize(("reply", "call"), [("y", "p1(text)"), ("", "p1(...)")])
def test_in_a_terminal_a_plain_init_offers_it(aoc, reply, call):
    repository(aoc, TEXT)
    terminal = aoc.terminal("init")
    terminal.expect_exact("(aoc init --try)? [y/N]")
    terminal.sendline(reply)
    terminal.expect(pexpect.EOF)
    assert settings(aoc)["solvers"][0]["part1"] == call
