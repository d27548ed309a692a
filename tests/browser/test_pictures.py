from playwright.sync_api import expect

from tests.browser.reader import run

PICTURE = """
    from colours import GOLD

    def frames(weights):
        return 5

    def draw(weights, frame):
        while frame == 2:
            pass
        if frame == 3:
            raise KeyError("no such frame")
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="5" fill="{GOLD}"/></svg>'
        return f"Step {frame} of {sum(weights)}", svg if frame else "<svg"
"""


def test_a_picture_suits_a_variant_and_survives_its_own_failures(aoc, visit):
    aoc.day(day=3)
    aoc.write("days/y2019/day03_words.py", "def parse(text): return text.split()\ndef part1(words): return len(words)")
    aoc.write("days/y2019/pictures/day3.py", PICTURE)
    aoc.write("colours.py", "GOLD = 'gold'")
    page = visit("2019/3/")
    caption, image, error, back = map(page.locator, ["#caption", "#drawing", "#picture-error", "#back"])
    page.select_option("#solver", label="words")
    assert run(page, "4 5") == ["2", "not solved yet"]
    expect(caption).to_have_text("Step 4 of 9")
    expect(image).to_be_visible()

    back.click()
    expect(error).to_contain_text("no such frame")
    expect(image).to_be_hidden()
    expect(caption).to_be_empty()

    back.click()
    page.get_by_role("button", name="Stop drawing").click()
    expect(error).to_have_text("The drawing was stopped.")
    back.click()
    expect(caption).to_have_text("Step 1 of 9")
    expect(error).to_be_hidden()
    back.click()
    expect(error).to_contain_text("valid SVG")

    page.locator("#frame").fill("2")
    page.click("#stop")
    expect(error).to_have_text("The drawing was stopped.")
