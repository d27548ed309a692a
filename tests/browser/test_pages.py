"""The shipped days' pages, and what a reader does on any page."""

import json
import re

import pytest
from playwright.sync_api import expect

from framework.plugins.site.bundle import PYODIDE_VERSION
from tests.browser.reader import PHONE, PYODIDE, error, run
from tests.support import bingo

GAME = bingo.game(30, seed=7)


def test_the_tests_use_the_pinned_pyodide():
    assert json.loads((PYODIDE / "package.json").read_text())["version"] == PYODIDE_VERSION


def test_a_pasted_game_gives_the_command_lines_answers_and_sends_nothing(aoc, visit):
    page = visit("")
    page.get_by_role("link", name="Giant Squid").click()
    requests = []
    page.context.on("request", lambda request: requests.append((request.method, request.url)))
    assert run(page) == aoc.json("run 2021 4 --example").answers
    assert requests and all(
        method == "GET" and url.startswith(("http://127.0.0.1:", "blob:")) for method, url in requests
    )
    requests.clear()
    expected = aoc.json("run 2021 4 --input -", stdin=GAME).answers
    assert run(page, GAME) == expected
    assert all(time.endswith("ms") for time in page.locator(".time").all_inner_texts())
    page.select_option("#solver", label="marking")
    expect(page.locator(".code:visible")).to_contain_text("def scores")
    assert run(page) == expected
    assert [url for _, url in requests if not re.fullmatch(r"blob:.*|.*/static/\w+\.js", url)] == []


def test_a_bad_input_shows_the_command_lines_message_and_leads_to_the_line(aoc, visit):
    page, bad = visit("2021/4/"), "1,2\n\n1 2\n3 x"
    run(page, bad, "Failed.")
    message = aoc.json("run 2021 4 --input -", stdin=bad).error.replace("stdin", "your input")
    assert "line 4" in message and error(page)[1] == message
    page.get_by_role("link", name="line 4").click()
    assert (
        page.evaluate("(box => box.value.slice(box.selectionStart, box.selectionEnd))(document.activeElement)") == "3 x"
    )
    page.get_by_role("link", name="days/y2021/day04.py:").click()
    expect(page.locator(".named")).to_contain_text("raise ValueError")
    expect(page.locator(".named")).to_be_in_viewport()


def test_the_replay_steps_by_keyboard_and_by_button(aoc, visit):
    page = visit("2021/4/")
    first, last = run(page, GAME)
    caption, slider = page.locator("#caption"), page.locator("#frame")
    expect(caption).to_contain_text(f"with score {first}. The last winner")
    expect(caption).to_contain_text(f"with score {last}.")
    full = page.locator("#drawing").screenshot()
    slider.press("Home")
    expect(caption).to_have_text("No number is drawn yet. 0 of 30 boards have won.")
    slider.press("ArrowRight")
    expect(caption).to_contain_text(f"Draw 1 is {GAME.split(',')[0]}.")
    page.get_by_label("Next step").click()
    expect(caption).to_contain_text("Draw 2 is")
    page.get_by_label("Previous step").click()
    expect(caption).to_contain_text("Draw 1 is")
    assert page.locator("#drawing").screenshot() != full
    assert page.locator("#drawing").evaluate("image => image.naturalWidth") > 0


def test_an_endless_day_can_be_stopped_and_run_again(aoc, visit):
    aoc.day("def part1(text): return 1\ndef part2(text):\n    while text == 'loop': pass\n    return 2")
    page = visit("2019/1/")
    page.fill("#input", "loop")
    page.press("#input", "Control+Enter")
    expect(page.locator("#part1 .answer")).to_have_text("1")
    page.click("#stop")
    expect(page.locator("#status")).to_have_text("Stopped.")
    assert run(page, "go") == ["1", "2"]


def test_a_phone_shows_the_results_and_can_be_read_and_tapped(aoc, visit):
    aoc.day(f'"""A Title\n\n{"Some words. " * 30}"""\ndef part1(text): return "#." * 20 + "\\n" + ".#" * 20')
    page = visit("")
    page.set_viewport_size(PHONE)
    title = page.get_by_text("A Title")
    assert title.evaluate("title => parseFloat(getComputedStyle(title).fontSize)") >= 12
    title.click()
    assert page.get_by_role("link", name="Calendar").bounding_box()["height"] >= 44
    expect(page.locator("#solver")).to_be_hidden()
    run(page, "a")
    expect(page.locator("#part2")).to_be_in_viewport(ratio=1)
    rows = "cell => cell.clientHeight - 16 < 3 * parseFloat(getComputedStyle(cell).lineHeight)"
    assert page.locator("#part1 .answer").evaluate(rows)
    assert page.locator("#part1 .answer").evaluate("cell => cell.scrollWidth <= cell.clientWidth")


@pytest.mark.parametrize("path", ["", "2019/1/"])
def test_everything_stays_text_and_fits_a_phone(aoc, visit, path):
    evil = "</script></textarea><b id=evil>" + "x" * 80
    aoc.day(f'"""{evil}\n\n{evil} [a](javascript:alert(1))\n"""\npart1 = lambda t: t\ndef part2(t): raise KeyError(t)')
    aoc.write("days/y2019/day01.toml", f"[[example]]\ninput = '{evil}'")
    page = visit(path)
    page.set_viewport_size(PHONE)
    if path:
        assert run(page, status="Part 2 failed.")[0] == evil == page.inner_text("h1")
        page.get_by_text("Details").click()
        assert evil in page.inner_text("#error")
    assert evil in page.text_content("main") and page.locator("#evil, a[href^=javascript]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
