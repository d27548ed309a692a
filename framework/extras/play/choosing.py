"""Let the player say which of the page's blocks and values are the open part's example."""

from collections.abc import Callable
from string import ascii_lowercase

from ...console import count, note, one_line, paint, say
from ...inputs import examples, guessing, page_examples
from ...model import Day
from ...remote.pages import Page
from .keyboard import ENTER, ESCAPE

DIGITS, NONE = "123456789", "-"
GLIMPSE = 64  # characters of a block


def choose_example(solver: Day, page: Page, part: int, ask: Callable[[str], str]) -> None:
    """`ask` shows a line, and waits for a key."""
    now = [each.input for each in examples.load(solver) if each.from_page and part in each.input.expected][:1]
    readings = [guessing.read(article) for article in page.articles[:part]]
    texts = [given.text for given in now] + [block.text for each in reversed(readings) for block in each.blocks]
    texts += [text for each in reversed(readings) for text in (*(v.subject for v in each.values), *each.quoted)]
    values = [given.expected[part] for given in now] + [value.text for value in guessing.answers(readings[-1])]
    blocks = dict(zip(ascii_lowercase, dict.fromkeys(filter(None, texts))))
    answers = dict(zip(DIGITS, dict.fromkeys(values)))
    if not (blocks and answers):
        note("The page shows no example with an answer. You can write one in the day's examples file.")
        return
    _list(part, blocks, answers)
    block, answer = "a", "1"
    keys = f"Enter takes it, {NONE} for no example, Esc leaves"
    while (key := ask(f"Input {block}, answer {answers[answer]}: {keys}")) not in (ENTER, ESCAPE, NONE):
        block, answer = key if key in blocks else block, key if key in answers else answer
    if key == ENTER and now and (block, answer) == ("a", "1"):
        if not page_examples.confirm(solver, part, blocks[block]):
            note("That is the example already.")
    elif key != ESCAPE:
        page_examples.choose(solver, part, blocks[block], answers[answer] if key == ENTER else None)


def _list(part: int, blocks: dict[str, str], answers: dict[str, str]) -> None:
    say(paint(f"Part {part}'s example: a letter chooses its input, and a digit its answer.", "bold"))
    for letter, text in blocks.items():
        lines = text.split("\n")
        say(f"  {paint(letter, 'bold')}  {count(len(lines), 'line'):>9}  {one_line(' / '.join(lines))[:GLIMPSE]}")
    say("  " + "   ".join(f"{paint(digit, 'bold')}) {one_line(value)}" for digit, value in answers.items()))
