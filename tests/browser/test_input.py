"""The box holds one input, with the params that are meant for it."""

import pytest
from playwright.sync_api import expect

from tests.browser.reader import PHONE, paste, run
from tests.support import bingo

GAME = bingo.game(30, seed=7)
FIRST, SECOND = "1\n2\n3\n", "10\n20\n"
SCALED = "def parse(text): return list(map(int, text.split()))\ndef part1(numbers, n=1): return sum(numbers) * n"


@pytest.fixture
def page(aoc, visit):
    """A page whose example has a param."""
    aoc.day(SCALED)
    aoc.write("days/y2019/day01.toml", '[[example]]\ninput = "4\\n5"\nparams = { n = 100 }\npart1 = 900')
    return visit("2019/1/")


def held(page):
    return page.input_value("#input"), page.input_value("#params input")


def test_a_paste_of_several_lines_replaces_whatever_the_box_holds(page):
    def after_paste():
        paste(page, FIRST)

    def after_file():
        page.set_input_files("#file", {"name": "input.txt", "mimeType": "text/plain", "buffer": FIRST.encode()})
        expect(page.locator("#input")).to_have_value(FIRST)

    def after_reload():
        paste(page, FIRST)
        page.reload()

    def after_one_key():
        page.press("#input", "7")

    def after_own_params():
        paste(page, FIRST)
        page.fill("#params input", "3")

    def after_link_to_a_line():
        paste(page, FIRST)
        page.evaluate("import('../../static/input.js').then(input => input.selectLine(2))")

    for prepare in (after_paste, after_file, after_reload, after_one_key, after_own_params, after_link_to_a_line):
        page.get_by_role("button", name="Example").click()
        prepare()
        paste(page, SECOND)
        assert held(page) == (SECOND, ""), prepare.__name__
    assert run(page)[0] == "30"


def test_inputs_of_one_line_do_not_mix_either(page):
    for text in ("123", "45", FIRST, "1 2 3 4", "6\n"):
        paste(page, text)
        assert held(page) == (text, "")


def test_a_phones_keyboard_and_dragged_text_replace_it_too(page):
    paste(page, FIRST)
    page.keyboard.insert_text(SECOND)
    assert held(page) == (SECOND, "")
    dragged = page.evaluate_handle("new DataTransfer()")
    dragged.evaluate("(data, text) => data.setData('text/plain', text)", FIRST)
    page.dispatch_event("#input", "drop", {"dataTransfer": dragged})
    assert held(page) == (FIRST, "")


def test_a_paste_replaces_only_the_selection(page):
    paste(page, FIRST)
    page.press("#input", "Shift+ArrowDown")
    paste(page, SECOND)
    assert held(page) == ("10\n20\n2\n3\n", "")


def select(page, start, end):
    page.locator("#input").evaluate("(box, range) => box.setSelectionRange(...range)", [start, end])


def test_a_whole_input_does_not_mix_with_the_old_one_for_a_selected_word(page):
    paste(page, FIRST)
    select(page, 2, 3)
    paste(page, SECOND)
    assert run(page)[0] == "30"
    expect(page.locator("#pasted p")).to_have_text("Your paste of 2 lines is now the whole input.")
    page.get_by_role("button", name="over the selection at line 2").click()
    assert held(page) == ("1\n10\n20\n\n3\n", "")


def test_the_missing_end_of_an_input_is_added_with_one_click(page):
    page.set_viewport_size(PHONE)
    paste(page, "1\n2\n3")
    page.fill("#params input", "2")
    select(page, 5, 5)
    paste(page, "0\r\n40\r\n")
    assert run(page)[0] == "40"
    page.get_by_role("button", name="at the end").click()
    assert held(page) == ("1\n2\n30\n40\n", "2") and page.inner_text("#part1 .answer") == ""
    assert run(page)[0] == "146"
    assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"]


def test_a_paste_that_mixes_says_so_until_the_next_edit(page):
    paste(page, FIRST)
    select(page, 0, 2)
    paste(page, SECOND)
    expect(page.locator("#pasted p")).to_contain_text("went into the earlier text")
    page.get_by_role("button", name="whole input").click()
    assert held(page) == (SECOND, "")
    page.press("#input", "7")
    expect(page.locator("#pasted")).to_be_hidden()
    page.press("#input", "ControlOrMeta+a")
    paste(page, FIRST)
    expect(page.locator("#pasted p")).to_contain_text("whole input")
    expect(page.locator("#pasted button")).to_be_hidden()


def test_several_lines_that_are_pasted_into_an_example_do_not_get_its_params(page):
    page.press("#input", "Shift+ArrowDown")
    paste(page, SECOND)
    assert held(page) == ("10\n20\n5", "")
    page.press("#input", "ControlOrMeta+z")
    assert held(page) == ("4\n5", "100")


def test_undo_and_redo_bring_back_each_text_with_its_params(page):
    page.press("#input", "7")
    paste(page, FIRST)
    paste(page, SECOND)
    for key, expected in [
        ("z", (FIRST, "")),
        ("z", ("74\n5", "100")),
        ("z", ("4\n5", "100")),
        ("Shift+z", ("74\n5", "100")),
        ("Shift+z", (FIRST, "")),
    ]:
        page.press("#input", f"ControlOrMeta+{key}")
        assert held(page) == expected
    assert run(page)[0] == "6"


def test_the_box_shows_the_start_of_a_paste_and_its_size(page):
    size = page.locator("#size")
    expect(size).to_have_text("2 lines")
    paste(page, "1\r\n" * 1000)
    expect(size).to_have_text("1,000 lines")
    expect(page.locator("#input")).to_have_js_property("scrollTop", 0)
    paste(page, "12345\n")
    expect(size).to_have_text("1 line, 5 characters")


def test_an_empty_box_does_not_run(aoc, visit):
    aoc.day()
    page = visit("2019/1/")
    for text in ("", " \n"):
        page.fill("#input", text)
        page.click("#run")
        expect(page.locator("#error")).to_have_text("The box is empty. Paste your input, and press Run.")
        assert (page.inner_text("#status"), page.inner_text("#size")) == ("Ready.", "Empty")


def test_a_paste_replaces_an_example_and_is_kept(aoc, visit):
    page = visit("2021/4/")
    box = page.locator("#input")
    example = box.input_value()
    paste(page, GAME)
    expect(box).to_have_value(GAME)
    paste(page, "7")  # into the reader's own text, it is an ordinary paste
    own = box.input_value()
    assert own.replace("7", "") == GAME.replace("7", "") and len(own) == len(GAME) + 1
    page.reload()
    expect(box).to_have_value(own)
    page.get_by_role("button", name="Example").click()
    page.reload()
    expect(box).to_have_value(example)
    box.press("9")
    page.get_by_role("button", name="Your input").click()
    expect(box).to_have_value(own)
    page.get_by_role("button", name="Example").click()
    box.focus()
    page.keyboard.insert_text(GAME)  # as a phone's keyboard pastes
    expect(box).to_have_value(GAME)
    page.get_by_role("button", name="Example").click()
    dragged = page.evaluate_handle("() => { const d = new DataTransfer(); d.setData('text/plain', '1,2'); return d }")
    box.dispatch_event("drop", {"dataTransfer": dragged})
    expect(box).to_have_value("1,2")


def test_params_are_shown_and_can_be_changed(aoc, visit):
    aoc.day("def part1(text, n=1): return len(text) * n")
    aoc.write("days/y2019/day01.toml", f"[[example]]\ninput = 'a'\nparams = {{ n = {2**60 + 1} }}\npart1 = {2**60 + 1}")
    page = visit("2019/1/")
    field = page.get_by_label("n", exact=True)
    assert run(page)[0] == field.input_value() == str(2**60 + 1)
    assert page.get_attribute("#part1 .answer", "data-verdict") == "✔"
    page.press("#input", "b")
    assert run(page)[0] == str(2**61 + 2)
    field.fill("seven")
    run(page, status="Failed.")
    assert "The value of n must be" in page.inner_text("#error")
    field.fill("7")
    assert run(page)[0] == "14"
    assert run(page, "a real input")[0] == "12" and field.input_value() == ""
    page.get_by_role("button", name="Example").click()
    paste(page, "another")
    assert field.input_value() == ""


def test_a_dropped_file_may_be_utf_16(aoc, visit):
    page = visit("2021/4/")
    drop = """bytes => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([new Uint8Array(bytes)], "input.txt"));
        document.querySelector("#input").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(drop, list(GAME.replace("\n", "\r\n").encode("utf-16")))
    expect(page.locator("#input")).to_have_value(GAME)
    page.evaluate(drop, [0xE9, 0x20])
    expect(page.locator("#error")).to_contain_text("UTF-8")
