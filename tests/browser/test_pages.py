import json
import zipfile
from hashlib import sha256
from pathlib import Path

import pytest
from playwright.sync_api import expect

from framework.publish.bundle import CDN, PYODIDE_VERSION
from tests.support import bingo

PYODIDE = Path(__file__).parent / "node_modules/pyodide"
GAME = bingo.game(30, seed=7)


def run(page, text=None):
    if text is not None:
        page.fill("#input", text)
    page.click("#run")
    expect(page.locator("#status")).to_have_text("Done.")
    return page.locator("[id^=part] .answer").all_inner_texts()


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
    assert [url for _, url in requests if not url.startswith("blob:")] == []


def test_a_bad_input_shows_the_command_lines_message(aoc, visit):
    page, bad = visit("2021/4/"), "1,2\n\n1 2\n3 x"
    run(page, bad)
    message = aoc.json("run 2021 4 --input -", stdin=bad).error.replace("stdin", "your input")
    assert "line 4" in message and page.text_content("#error") == message


def test_the_replay_steps_by_keyboard(aoc, visit):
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


def test_helpers_params_fresh_state_and_letters(aoc, visit):
    aoc.write("days/shared.py", "seen = []")
    code = """
        from days.shared import seen
        def part1(text, n=1): seen.append(1); print("hello"); return len(seen) * n
        def part2(text): return "x" if seen else "#..#\\n#..#\\n####\\n#..#\\n#..#\\n#..#"
    """
    aoc.day(code)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = 'a'\nparams = { n = 7 }")
    page = visit("2019/1/")
    assert run(page) == ["7", "H"] and run(page, "b") == ["1", "H"]
    assert page.text_content("#printed pre") == "hello\n"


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


def test_what_pyodide_lacks_is_said_plainly(aoc, visit):
    aoc.day("def part1(text): exec(text); return 1")
    page = visit("2019/1/")
    for code, message in [
        ("import no_such_package", "The browser's Python does not have that"),
        ("import numpy", "The browser's Python does not have that"),  # the npm package holds no wheels
        ("import multiprocessing; multiprocessing.Pool(2)", "needs multiprocessing"),
        ("import threading; threading.Thread(target=print).start()", "needs threads"),
        ("input()", "needs a keyboard"),
    ]:
        run(page, code)
        assert message in page.text_content("#error")


def test_a_package_that_pyodide_ships_is_loaded_from_its_cdn(aoc, visit, tmp_path):
    """The CDN is played by the npm package, with one made-up wheel in its list."""
    with zipfile.ZipFile(wheel := tmp_path / "tinsel-1.0-py3-none-any.whl", "w") as archive:
        archive.writestr("tinsel.py", "length = 12")
        archive.writestr("tinsel-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: tinsel\nVersion: 1.0\n")
    lock = json.loads((PYODIDE / "pyodide-lock.json").read_text())
    fields = {"name": "tinsel", "file_name": wheel.name, "imports": ["tinsel"], "depends": []}
    lock["packages"]["tinsel"] = lock["packages"]["six"] | fields | {"sha256": sha256(wheel.read_bytes()).hexdigest()}
    (tmp_path / "pyodide-lock.json").write_text(json.dumps(lock))

    def cdn(route):
        name = route.request.url.removeprefix(CDN)
        path = tmp_path / name if (tmp_path / name).exists() else PYODIDE / name
        kind = "application/wasm" if name.endswith("wasm") else "text/javascript"
        route.fulfill(path=path, content_type=kind, headers={"Access-Control-Allow-Origin": "*"})

    aoc.day("def part1(text): return 1\ndef part2(text): import tinsel; return tinsel.length")
    page = visit("2019/1/", bundled=False)
    page.click("#run")
    expect(page.locator("#error")).to_contain_text("Python could not be loaded")
    page.context.route(f"{CDN}*", cdn)
    assert run(page) == ["1", "12"]


@pytest.mark.parametrize("path", ["", "2019/1/"])
def test_everything_stays_text_and_fits_a_phone(aoc, visit, path):
    evil = "</script></textarea><b id=evil>" + "x" * 80
    aoc.day(f'"""{evil}\n\n{evil} [a](javascript:alert(1))\n"""\npart1 = lambda t: t\ndef part2(t): raise KeyError(t)')
    aoc.write("days/y2019/day01.toml", f"[[example]]\ninput = '{evil}'")
    page = visit(path)
    page.set_viewport_size({"width": 360, "height": 700})
    if path:
        assert run(page)[0] == evil == page.inner_text("h1") and evil in page.inner_text("#error")
    assert evil in page.text_content("main") and page.locator("#evil, a[href^=javascript]").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
