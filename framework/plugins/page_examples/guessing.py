"""Guess a part's example from its text: the last emphasized value, and the block that is introduced as its input."""

import re
from collections import Counter
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

SAMPLE_LENGTH = 4000  # characters of a text that show what it is like
INTRODUCES = r"\b(example|suppose|consider|for instance|imagine)"
ANOTHER = (
    r"\b(larger|bigger|longer|smaller|another|second|third|new|different|more \w+|final|last) (\w+ )?example"
    r"|\b(this|here's an?|here is an?) (even |slightly )?(larger|bigger|longer)\b|\bgiven this example"
)
DERIVED = (
    r"\b(after|above|same|again|before|earlier|previous|becomes?|results?|resulting|produces?|marked|marking"
    r"|highlight\w*|shown|drawn?|rounds?|now|would|original|first example)\b"
)
LOOKS_BACK = (
    r"\b(original|same|first|second|larger?|previous|earlier) example|example (\w+ )?from (before|earlier|part)"
)


class Block(NamedTuple):
    text: str
    lead: str  # the paragraph before it
    marked: bool  # the block has emphasis, as illustrations do
    place: int  # the index among the article's paragraphs, list items and blocks


class Value(NamedTuple):
    text: str
    stressed: bool
    asks: bool  # the value is in the closing question, or later
    place: int
    subject: str  # the code that its list item opens with, as in "`abc` makes 3"
    context: str  # its paragraph


class Reading(NamedTuple):
    """Everything in a part's text that could be an example's input or its answer."""

    blocks: list[Block]
    values: list[Value]
    quoted: list[str]  # code in a sentence that introduces an example


def read(article: str) -> Reading:
    nodes = LexborHTMLParser(article).css("p, li, pre")
    asking = [place for place, node in enumerate(nodes) if any("?" in em.text() for em in node.css("em"))]
    question, lead = max(asking, default=len(nodes)), ""
    reading = Reading([], [], [])
    for place, node in enumerate(nodes):
        if node.tag == "pre":
            reading.blocks.append(Block(node.text().rstrip("\n"), lead, node.css_first("em") is not None, place))
            lead = ""
            continue
        lead = " ".join(node.text().lower().split())
        codes = node.css("code")
        subject = codes[0].text() if node.tag == "li" and len(codes) > 1 else ""
        for code in codes:
            text = _last_word(code)
            if text.isdecimal() or len(text) > 1:
                reading.values.append(Value(text, _is_stressed(code), place >= question, place, subject, lead))
            if len(code.text()) > 4 and re.search(INTRODUCES, lead):
                reading.quoted.append(code.text())
        for em in node.css("em"):
            if re.fullmatch(r"-?\d+", em.text()) and not em.css_first("code") and _parent_tag(em) != "code":
                reading.values.append(Value(em.text(), True, place >= question, place, subject, lead))
    return reading


def _parent_tag(node: LexborNode) -> str | None:
    return node.parent.tag if node.parent else None


def _is_stressed(code: LexborNode) -> bool:
    alone = code.parent is not None and _parent_tag(code) == "em" and code.parent.text().strip() == code.text().strip()
    return alone or code.css_first("em") is not None


def _last_word(code: LexborNode) -> str:
    """Return the last word of the code, or of its last emphasis. Of a sum such as `2 * 3 = 6`, that is the result."""
    emphasized = code.css("em")
    words = (emphasized[-1] if emphasized else code).text().split()
    return words[-1] if words else ""


def answers(reading: Reading) -> list[Value]:
    """Return the values that could be the answer, the likeliest first."""
    return sorted(reading.values, key=lambda v: (v.stressed and not v.asks, v.stressed, not v.asks, v.place))[::-1]


def guess(reading: Reading, real: str, earlier: str | None = None) -> tuple[str, str | None] | None:
    """Return an input and its answer. `real` is the account's input, and `earlier` is the previous part's example."""
    answer = next(iter(answers(reading)), None)
    if answer and not answer.stressed and (answer.asks or not answer.text.isdecimal()):
        answer = None
    blocks = [block for block in reading.blocks if block.text.strip()]
    if answer:
        blocks = [block for block in blocks if _may_be_input_of(block, answer)]

    # A candidate has a score for how the text presents it. Its similarity to the real input counts twice.
    candidates = [(block.text, _introduction_score(block, first_part=earlier is None)) for block in blocks]
    if earlier is not None:
        recalled = answer and re.search(LOOKS_BACK, answer.context) and not any(map(_is_another_example, blocks))
        candidates.append((earlier, 1.5 if recalled else 0.55))
    if answer and answer.subject and _is_like_a_line(answer.subject, real):
        candidates.append((answer.subject, 0.9 if "\n" in real else 1.2))
    if real and "\n" not in real and earlier is None:
        candidates += [(text, 0) for text in reading.quoted if _is_like_a_line(text, real)]
    if not candidates:
        return None
    best, _ = max(candidates, key=lambda candidate: 2 * _similarity(candidate[0], real) + candidate[1])
    return best, answer.text if answer else None


def guess_second(first: Reading, second: Reading, real: str, earlier: str | None) -> tuple[str, str | None] | None:
    """Return part 2's input and answer. Part 2 reuses part 1's example, or "the larger example" if it says so."""
    answer = next(iter(answers(second)), None)
    sizes = re.findall(r"\b(larger?|smaller|first|original) example", answer.context) if answer else []
    if sizes and sizes[-1].startswith("large"):
        introduced = [block for block in first.blocks if _introduction_score(block, first_part=True) >= 0.7]
        inputs = [block.text for block in introduced if block.text.strip()]
        earlier = max((text for text in inputs if _similarity(text, real) > 0.6), key=len, default=earlier)
    if earlier is None:
        earlier, _ = guess(first, real) or (None, None)
    return guess(second, real, earlier)


def _may_be_input_of(block: Block, answer: Value) -> bool:
    """Return whether the block precedes the answer, or follows it as in `this larger example makes 7:`."""
    closing = _last_sentence(block)
    with_answer = block.place == answer.place + 1 and answer.text.lower() in closing and not block.marked
    return block.place < answer.place or (
        with_answer and (_is_another_example(block) or closing.startswith("for example"))
    )


def _last_sentence(block: Block) -> str:
    return re.split(r"(?<=[.!?]) ", block.lead)[-1]


def _is_another_example(block: Block) -> bool:
    closing = _last_sentence(block)
    return bool(re.search(ANOTHER, closing)) and not re.search(r"\b(above|after|earlier|before|again)\b", closing)


def _introduction_score(block: Block, first_part: bool) -> float:
    """Score how plainly the text calls the block an input. Of two such blocks, the later one scores higher."""
    closing, later = _last_sentence(block), block.place / 500
    if _is_another_example(block):
        return 1 + later
    if closing == "for example:":
        return 0.8 + later
    derived = 0.5 if re.search(DERIVED, closing) else 0  # the block may show a later state of the example
    if block.marked:
        derived += 0.3
    if re.search(INTRODUCES, closing):
        return 0.7 + later - derived
    score = 0.4 if re.search(INTRODUCES, block.lead) else 0
    if first_part:
        score += 0.2
    return score - later - derived


def _is_like_a_line(text: str, real: str) -> bool:
    return len(text) > 2 and any(
        _character_classes(text) == _character_classes(line) for line in _sample(real).split("\n")
    )


def _similarity(text: str, real: str) -> float:
    """Return from 0 to 1 how far the two texts have the same characters, in lines of the same forms."""
    if not real.strip():
        return 1
    ours, theirs = _character_classes(text), _character_classes(real)
    shared = len(ours & theirs) / len(ours | theirs)
    forms, real_forms = _line_forms(text), _line_forms(real)
    known = sum(count for form, count in forms.items() if form in real_forms) / forms.total()
    layout = ("\n\n" in text) == ("\n\n" in real) and ("\n" in text) == ("\n" in real)
    return (2 * shared + known + layout) / 4


def _sample(text: str) -> str:
    return text if len(text) <= SAMPLE_LENGTH else text[: SAMPLE_LENGTH // 2] + text[-SAMPLE_LENGTH // 2 :]


def _character_classes(text: str) -> set[str]:
    return {_character_class(char) for char in set(text) if char != "\n"}


def _character_class(char: str) -> str:
    if char.isdigit():
        return "0"
    if char.islower():
        return "a"
    return "A" if char.isupper() else char


def _line_forms(text: str) -> Counter[str]:
    """Count the lines by the set of characters in each. All numbers count as alike, and so do all words."""
    plain = re.sub(r"-?\d+", "0", re.sub(r"[A-Za-z]+", "a", _sample(text)))
    return Counter("".join(sorted(set(line))) for line in plain.split("\n"))
