"""A page gives the answers of `aoc run`, or says plainly why it cannot."""

from playwright.sync_api import expect

from tests.browser.reader import WARNED, error, run

LETTER = "#..#\n#..#\n####\n#..#\n#..#\n#..#"


def test_a_day_sees_64_bits_its_helpers_and_nothing_of_an_earlier_part(aoc, visit):
    aoc.write("letters.py", f"from sys import maxsize\nH = {LETTER!r}")
    aoc.write("days/shared.py", "seen = []")
    code = """
        import decimal, gzip, io, math, os, sys
        import letters
        from days.shared import seen

        def state():
            found = [len(seen), decimal.getcontext().prec, hasattr(math, "mark"), os.path.exists("mark")]
            seen.append(1)
            decimal.getcontext().prec = math.mark = 5
            if sys.platform == "emscripten":
                open("mark", "w").close()
            open(0).close()
            return found

        def part1(text):
            print("no newline", end="")
            unzipped = gzip.open(io.BytesIO(gzip.compress(b"a library's maxsize"))).read()
            return str([min(sys.maxsize, int(text)), letters.maxsize, unzipped, state()])

        def part2(text):
            return letters.H if state() == [0, 28, False, False] else "stale"
    """
    aoc.day(code, text=str(2**40))
    expected = aoc.json("run 2019 1").answers
    assert str(2**40) in expected[0] and expected[1] == "H"
    page = visit("2019/1/")
    for _ in range(2):
        assert run(page, str(2**40), WARNED) == expected
        assert page.text_content("#printed pre") == "no newline"
    expect(page.locator("#caveat p")).to_contain_text(["looked for the file mark"])


def test_recursion_goes_deep_and_its_end_spares_the_other_part(aoc, visit):
    code = """
        import sys
        from functools import cache, lru_cache
        sys.setrecursionlimit(20_000)

        @cache
        def ways(n):
            return 1 if n < 2 else sum(ways(n - step) for step in (1, 2)) % 1009

        @lru_cache(maxsize=8)
        def reaches(n):
            return n == 0 or any(reaches(n - 1) for _ in "a")

        def through_c(n):
            return n and 1 + next(map(through_c, [n - 1]))

        def part1(text):
            print("once")
            return through_c(5000) if text == "c" else f"{ways(3000)} {reaches(3000)} {reaches.cache_info()}"

        def part2(text):
            return 2
    """
    aoc.day(code)
    page = visit("2019/1/")
    ways = [1, 1]
    while len(ways) <= 3000:
        ways.append(sum(ways[-2:]) % 1009)
    assert run(page, "a") == [f"{ways[-1]} True CacheInfo(hits=0, misses=3001, maxsize=8, currsize=8)", "2"]
    assert page.text_content("#printed pre") == "once\n"
    assert run(page, "c", "Part 1 failed.") == ["failed", "2"]
    assert page.text_content("#printed pre") == "once\n"
    assert error(page)[0].startswith("Your input may be the cause: this day recurses deeper than the browser allows.")


def test_what_a_browser_lacks_is_said_plainly(aoc, visit):
    aoc.day("def part1(text): exec(text); return 1", day=25)
    page = visit("2019/25/")
    for code, message in [
        ("import numpy", "needs a module that this page does not have"),  # the npm package holds no wheels
        ("import multiprocessing; multiprocessing.Pool(2)", "needs several processes"),
        ("import threading; threading.Thread(target=print).start()", "needs threads"),
        ("open('table.txt')", "needs a file that is not published"),
        ("input()", "needs a keyboard"),
        ("open(0).read()", "reads stdin"),
        ("import os; os._exit(3)", "ended before the day did"),
    ]:
        assert run(page, code, "Failed.") == ["failed"]
        line, _ = error(page)
        assert message in line
        assert line.startswith("Your input may be" if "_exit" in code else "Your input is not the cause")
    run(page, "for _ in range(9000): print('ho ho ho')")
    printed = page.text_content("#printed pre")
    assert len(printed) < 20_100 and printed.endswith("[Cut here: only 20,000 characters are shown.]\n")


def test_an_examples_params_replace_constants_and_a_crash_shows_no_variables(aoc, visit):
    aoc.day("W, H = 101, 103\nAREA = W * H\ndef part1(text): return AREA\ndef part2(text): return W // int(text)")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'\npart1 = 77\npart2 = 11\nparams = { W = 11, H = 7 }")
    assert aoc.json("run 2019 1 --example").answers == ["77", "11"]
    page = visit("2019/1/")
    assert run(page) == ["77", "11"]
    page.fill("#params input[name=W]", "")
    page.fill("#params input[name=H]", "")
    assert run(page) == ["10403", "101"]
    run(page, "0", status="Part 2 failed.")
    assert "ZeroDivisionError" in page.text_content("#error") and "where " not in page.text_content("#error")
