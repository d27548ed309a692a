"""What a reader is told when a day fails, or is not expected to work."""

from playwright.sync_api import expect

from tests.browser.reader import error, run


def test_a_failure_starts_with_a_line_for_the_reader_and_folds_the_traceback(aoc, visit):
    aoc.day("def parse(text): return int(text)\ndef part1(n): return 1 // n\ndef part2(n): return 2 // n")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '00'")
    page = visit("2019/1/")
    run(page, status="Failed.")
    assert error(page)[0].startswith("This day fails here on its own example")

    run(page, "x", "Failed.")
    line, details = error(page)
    assert line.startswith("Your input may be the cause: this day could not read it. Check that the box holds all")
    assert "invalid literal" in details

    run(page, "0", "Failed.")
    line, details = error(page)
    assert line.startswith("Your input may be the cause: this day failed on it.") and "2019 day 1" in line
    assert details.count("ZeroDivisionError") == 2 and page.inner_text("#error").split() == [*line.split(), "Details"]
    page.get_by_text("Details").click()
    assert "Traceback" in page.inner_text("#error")


def test_a_day_that_cannot_be_imported_says_so_before_and_after_a_run(aoc, visit):
    aoc.day("1 / 0")
    page = visit("2019/1/")
    expect(page.get_by_role("note")).to_contain_text("may not work here")
    run(page, "1", "Failed.")
    assert error(page)[0].startswith("Your input is not the cause: this day fails before it reads any input.")


def test_the_warning_belongs_to_its_solver(aoc, visit):
    aoc.day("def part1(text): return 1\ndef part2(text): return 1 / 0")
    aoc.write("days/y2019/day01_plain.py", "def part1(text): return 1")
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = 'a'")
    page = visit("2019/1/")
    warning = page.get_by_text("This day may not work here")
    assert warning.bounding_box()["y"] < page.locator("#input").bounding_box()["y"]
    assert run(page, "b", "Part 2 failed.") == ["1", "failed"]
    page.select_option("#solver", label="plain")
    expect(warning).to_be_hidden()
