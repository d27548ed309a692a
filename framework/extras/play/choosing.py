"""Let the player say which of the page's blocks and values are the open part's example."""

from collections.abc import Callable
from string import ascii_lowercase

from ... import Day, Page, Session
from ...console import count, note, one_line, paint, say
from .keyboard import ENTER, ESCAPE

DIGITS, NONE = "123456789", "-"
GLIMPSE = 64  # characters of a block


def choose_example(session: Session, solver: Day, page: Page, part: int, ask: Callable[[str], str]) -> None:
    """List the page's blocks and values, and store the player's choice. `ask` shows a line, and waits for a key."""
    page_examples = session.page_examples(solver)
    texts, values = page_examples.candidates(page, part)
    current = next((each for each in session.examples(solver).load() if each.from_page and part in each.expected), None)
    if current:
        texts, values = [current.text, *texts], [current.expected[part], *values]
    blocks = dict(zip(ascii_lowercase, dict.fromkeys(filter(None, texts))))
    answers = dict(zip(DIGITS, dict.fromkeys(values)))
    if not (blocks and answers):
        note("The page shows no example with an answer. You can write one in the day's examples file.")
        return
    _list(part, blocks, answers)

    block, answer = "a", "1"
    keys = f"Enter takes it, {NONE} for no example, Esc leaves"
    while (key := ask(f"Input {block}, answer {answers[answer]}: {keys}")) not in (ENTER, ESCAPE, NONE):
        if key in blocks:
            block = key
        elif key in answers:
            answer = key
    if key == NONE:
        page_examples.choose(part, blocks[block], None)
    elif key == ENTER and current and (block, answer) == ("a", "1"):
        if not page_examples.confirm(part, blocks[block]):
            note("That is the example already.")
    elif key == ENTER:
        page_examples.choose(part, blocks[block], answers[answer])


def _list(part: int, blocks: dict[str, str], answers: dict[str, str]) -> None:
    say(paint(f"Part {part}'s example: a letter chooses its input, and a digit its answer.", "bold"))
    for letter, text in blocks.items():
        lines = text.split("\n")
        say(f"  {paint(letter, 'bold')}  {count(len(lines), 'line'):>9}  {one_line(' / '.join(lines))[:GLIMPSE]}")
    say("  " + "   ".join(f"{paint(digit, 'bold')}) {one_line(value)}" for digit, value in answers.items()))
