"""What a reader does on a day's page."""

import re
from pathlib import Path

from playwright.sync_api import expect

PYODIDE = Path(__file__).parent / "node_modules/pyodide"
WARNED = "Done, with a warning."
PHONE = {"width": 360, "height": 640}


def run(page, text=None, status="Done."):
    """Press Run, and return what is shown for each part."""
    if text is not None:
        page.fill("#input", text)
    page.click("#run")
    expect(page.locator("#status")).to_have_text(re.compile(r"Done|[Ff]ailed\."))
    assert page.inner_text("#status") == status, (text, page.text_content("#results"))
    return page.locator("[id^=part] .answer").all_inner_texts()


def error(page):
    """Return the line for the reader, and the details that are folded beneath it."""
    return page.inner_text("#error p"), "".join(page.locator("#error details pre").all_text_contents())


def paste(page, text):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.press("#input", "ControlOrMeta+v")
