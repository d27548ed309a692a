"""Draw the manual's pictures from today's output: `python -m tests.manual.pictures`."""

import html
import shutil
import tempfile
import threading
from functools import partial
from http.server import ThreadingHTTPServer
from pathlib import Path

import trustme
from playwright.sync_api import sync_playwright

from framework.puzzle import Puzzle
from tests.browser import reader as browser_reader
from tests.browser.conftest import OFFLINE, Quiet
from tests.manual.reader import Terminal
from tests.support.standin import StandIn
from tests.support.user import CHECKOUT, SUMS, User

IMAGES = CHECKOUT / "docs/images"
COLOURS = {"default": "#dcdfe4", "red": "#ff6b68", "green": "#5fd787", "brown": "#e5c07b", "cyan": "#56c8d8"}
TERMINAL_STYLE = "display: inline-block; margin: 0; padding: 16px; background: #15171c; font: 15px/20px monospace"
PART_1 = SUMS.partition("    def part2")[0]


def play_a_night(aoc):
    """Return the screen after a wrong answer, the first star, and a run of part 2."""
    aoc.log_in()
    aoc.set_clock(Puzzle(2030, 1).opens + 40)
    aoc.day(PART_1.replace("sum(weights)", "sum(weights) + 9 * (len(weights) > 2)"), year=2030, text=None)
    terminal = Terminal(aoc, "aoc play", columns=80)
    terminal.wait_for("s sends 159")
    terminal.press("s")
    terminal.wait_for("too high")
    aoc.day(PART_1, year=2030, text=None)
    terminal.wait_for("s sends 150")
    terminal.press("s")
    terminal.wait_for("Part Two", r"\? keys")  # after the cooldown of a minute
    aoc.day(SUMS, year=2030, text=None)
    terminal.wait_for("s sends 254520", r"\? keys")
    screen = terminal.screen
    terminal.close()
    return screen


def as_html(screen, first_words):
    """Return the screen's rows in colour, from the first that starts with these words."""
    first = next(number for number, text in enumerate(screen.display) if text.startswith(first_words))
    rows = []
    for number in range(first, screen.cursor.y + 1):
        cells = [screen.buffer[number][column] for column in range(screen.columns)]
        rows.append("".join(map(_cell_as_html, cells)))
    return f'<pre style="{TERMINAL_STYLE}">' + "\n".join(rows) + "</pre>"


def _cell_as_html(cell):
    weight = "bold" if cell.bold else "normal"
    return f'<span style="color: {COLOURS[cell.fg]}; font-weight: {weight}">{html.escape(cell.data)}</span>'


def draw_play(aoc, page):
    page.set_content(as_html(play_a_night(aoc), "Wrong"))
    page.locator("pre").screenshot(path=IMAGES / "play.png")


def draw_site(aoc, page):
    assert aoc("site public --pyodide", browser_reader.PYODIDE).code == 0
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(Quiet, directory=aoc.folder / "public"))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    page.goto(f"http://127.0.0.1:{server.server_port}/2021/4/")
    page.get_by_role("button", name="Example").click()
    browser_reader.run(page)
    page.locator("input[type=range]").press("End")
    page.get_by_text("4 of 4 boards have won").wait_for()
    page.locator("input[type=range]").blur()
    page.screenshot(path=IMAGES / "site.png")
    server.shutdown()


def main():
    authority = trustme.CA()
    site = StandIn(authority)
    site.elf.text, site.elf.answers = "12\n7\n30\n101\n", ("150", "254520")
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        certificate = Path(folder, "ca.pem")
        authority.cert_pem.write_to_path(certificate)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        for draw in (draw_site, draw_play):
            page = browser.new_page(viewport={"width": 1060, "height": 1520})
            draw(User(Path(folder, draw.__name__), site.url, certificate), page)
    site.close()


if __name__ == "__main__":
    main()
