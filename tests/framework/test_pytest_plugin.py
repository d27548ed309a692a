import re


def outcomes(aoc, *args):
    done = aoc.python("-m", "pytest", "-v", *args)
    return dict(re.findall(r"::(\S+) ([A-Z]+)", done.out.partition("=== FAILURES")[0])), done


def test_each_example_part_is_a_test(aoc, site):
    aoc.log_in()
    aoc.day("from days.maths import total\ndef part1(text): return total(text)\ndef part2(text): return 0", text=None)
    aoc.write("days/maths.py", "def total(text): return sum(map(int, text.split()))")
    aoc.write("days/y2019/day01_slow.py", "import os\ndef part1(text): os.abort()")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput='2 3'\npart1=5\n[[example]]\ninput='2'\npart2=9\nguess=true")
    found, done = outcomes(aoc)
    assert found == {
        "2019-01-example1-part1": "PASSED",
        "2019-01-example2-part2": "XFAIL",
        "2019-01-slow-example1-part1": "FAILED",
        "2019-01-slow-example2-part2": "SKIPPED",
    }
    assert "SIGABRT" in done.out and site.requests == []


def test_an_option_adds_cached_inputs_with_known_answers(aoc, site):
    for day in (1, 2, 3):
        aoc.day(day=day, text=None)
    aoc.cached(2019, 1, "2\n3\n", 5, 7)
    aoc.cached(2019, 2, "2\n3\n")
    assert outcomes(aoc)[0] == {}
    assert outcomes(aoc, "--aoc-inputs")[0] == {"2019-01-input-part1": "PASSED", "2019-01-input-part2": "FAILED"}
    assert site.requests == []


def test_a_bad_examples_file_fails(aoc):
    aoc.day()
    aoc.write("days/y2019/day01.toml", "[[example]]\ninptu=''")
    done = outcomes(aoc)[1]
    assert done.code == 1 and "inptu" in done.out


def test_other_projects_are_left_alone(aoc):
    aoc.write("day01.toml", "[[example]]\ninput=''")
    aoc.write("framework/__init__.py", "theirs = True")
    aoc.write("test_it.py", "import framework\ndef test_it(): assert framework.theirs")
    assert outcomes(aoc)[0] == {"test_it": "PASSED"}
