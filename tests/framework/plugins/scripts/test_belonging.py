"""An answer is what the code meant, for the input that the report names and the part that it is shown under."""

import pytest

TEXT = "1\n2\n3\n4\n"
SAMPLE = "print('Part 1:', sum(map(int, open('sample.txt'))))\n"
REAL = "print('Part 1:', sum(map(int, open(0))))\n"


@pytest.fixture
def player(aoc):
    aoc.cached(2019, 1, "1\n2\n3\n4\n")
    aoc.write("2019/sample.txt", "1\n1\n")
    return aoc


def run(aoc, code, *more):
    aoc.script(code)
    return aoc.json("run 2019 1", *more)


def test_a_plain_value_is_read_and_sent(player, site):
    player.script("open(0).read()\nprint('Part 1: np.int64(10)')")
    assert (player("submit 2019 1").code, site.posts) == (0, [(1, "10")])


def test_a_known_answer_decides_what_commas_mean_and_with_none_it_is_not_sent(player, site):
    assert run(player, "open(0).read()\nprint('Part 1: 1,234,567')").answers[0] == "1,234,567"
    assert "may be a list or the number 1234567" in player("submit 2019 1").err and site.posts == []
    for known in ("1234567", "1,234,567"):
        player.cached(2019, 1, "1\n", known)
        done = player.json("run 2019 1")
        assert (done.answers[0], done.statuses[0]) == (known, "correct")


def test_one_answer_with_no_label(aoc, run_each):
    cases = {(): ["24", None], (24,): ["24", None], (10, 24): [None, "24"], (10,): [None, "24"]}
    for day, known in enumerate(cases, 1):
        aoc.cached(2019, day, "1\n", *known)
    outcomes = run_each(cases, text=None, code_of=lambda known: "input()\nprint(24)")
    assert {known: each.answers for known, each in outcomes.items()} == cases and outcomes.done.code == 0


def test_a_script_that_has_moved_on_to_part_2_is_checked_and_sent_as_that(player, site):
    site.elf.stars[2019, 1] = 1
    player.script("import math\nprint(math.prod(map(int, open(0))))")
    player.write("2019/day01.toml", "[[example]]\ninput = '''\n2\n5'''\npart1 = 7\npart2 = 11")
    assert "example 1 fails" in player("submit 2019 1").err
    assert (player("submit 2019 1 --skip-examples --yes").code, site.posts) == (0, [(2, "24")])


def test_what_was_not_worked_out_from_the_input_is_no_answer_and_is_not_sent(player, site, run_each):
    codes = [
        SAMPLE,
        SAMPLE + "input()",
        SAMPLE + "open(0).read()\n1 / 0",
        SAMPLE + "from aocd import data",
        SAMPLE + "open('input.txt').read()",
        "n = sum(map(int, open('sample.txt')))\nprint('Part 1:', n, end='')\nopen(0).read()",
        "import os\nos.write(1, b'Part 1: 2\\n')",
        "print(2)",
    ]
    for day in range(1, len(codes) + 1):
        player.cached(2019, day, TEXT)
    outcomes = run_each(codes, text=None, beside={"sample.txt": "1\n1\n"})
    outcomes.all_give(None, None)
    assert all("error" in each.statuses for each in outcomes.values())
    assert player("submit 2019 1").code == 1 and site.posts == []


def test_what_was(aoc, run_each):
    codes = [
        SAMPLE + REAL,
        "print('Part 1:')\nprint(sum(map(int, open(0))))",
        "print('Part 1:', end=' ')\nprint(sum(map(int, open('input.txt'))))",
        "open('sample.txt').read()\nprint(sum(int(input()) for _ in range(4)))",
        REAL + "open('sample.txt').read()",
        "real, test = open(0), open('sample.txt')\nprint('Part 1 (test):', 2)\nprint('Part 1:', sum(map(int, real)))",
        "import subprocess, sys\nsubprocess.run([sys.executable, '-c', 'print(sum(map(int, open(\"input.txt\"))))'])",
        "import multiprocessing as m\ndef f(): return sum(map(int, open('input.txt')))\n"
        "print(m.get_context('fork').Pool(1).apply(f))",
        "data = '''1\n2\n3\n4'''\nprint(sum(map(int, data.split())))",
    ]
    for day in range(1, len(codes) + 1):
        aoc.cached(2019, day, TEXT)
    run_each(codes, text=None, beside={"sample.txt": "1\n1\n"}).all_give("10", None)


def test_a_script_whose_input_is_typed_into_it_can_give_only_the_earned_answer(player):
    player.cached(2019, 1, "1\n2\n3\n4\n", 10)
    assert run(player, "print('Part 1:', sum(range(5)))").statuses[0] == "correct"
    for code in ("print('Part 1:', sum(range(6)))", "print('Part 1: 10')"):
        assert "never saw the selected input" in run(player, code).error
