"""Guess a part's example from its text: the last value that is stressed, and the block that is introduced for it."""

import re
from collections import Counter
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

SAMPLE = 4000  # characters of a text that show what it is like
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
    marked: bool  # it has emphasis, as illustrations do
    place: int


class Value(NamedTuple):
    text: str
    stressed: bool
    asks: bool  # it is in the closing question, or after it
    place: int
    subject: str  # the code that its list item opens with, as in "`abc` makes 3"
    context: str  # its paragraph


class Reading(NamedTuple):
    """All in a part's text that could be an example's input or its answer."""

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
        lead, codes = " ".join(node.text().lower().split()), node.css("code")
        subject = codes[0].text() if node.tag == "li" and len(codes) > 1 else ""
        for code in codes:
            if (text := _last_word(code)).isdecimal() or len(text) > 1:
                reading.values.append(Value(text, _is_stressed(code), place >= question, place, subject, lead))
            if len(code.text()) > 4 and re.search(INTRODUCES, lead):
                reading.quoted.append(code.text())
        for em in node.css("em"):
            if re.fullmatch(r"-?\d+", em.text()) and not em.css_first("code") and _parent(em) != "code":
                reading.values.append(Value(em.text(), True, place >= question, place, subject, lead))
    return reading


def _parent(node: LexborNode) -> str | None:
    return node.parent.tag if node.parent else None


def _is_stressed(code: LexborNode) -> bool:
    alone = code.parent is not None and _parent(code) == "em" and code.parent.text().strip() == code.text().strip()
    return alone or code.css_first("em") is not None


def _last_word(code: LexborNode) -> str:
    """Of a sum such as `2 * 3 = 6`, the result."""
    return "".join((code.css("em") or [code])[-1].text().split()[-1:])


def answers(reading: Reading) -> list[Value]:
    """The likeliest first."""
    return sorted(reading.values, key=lambda v: (v.stressed and not v.asks, v.stressed, not v.asks, v.place))[::-1]


def guess(reading: Reading, real: str, earlier: str | None = None) -> tuple[str, str | None] | None:
    """An input and its answer. `real` is the account's input, and `earlier` the example of the part before."""
    answer = next(iter(answers(reading)), None)
    if answer and not answer.stressed and (answer.asks or not answer.text.isdecimal()):
        answer = None
    blocks = [block for block in reading.blocks if block.text.strip() and (not answer or _may_give(block, answer))]
    scored = [(2 * _likeness(block.text, real) + _billing(block, earlier is None), block.text) for block in blocks]
    if earlier is not None:
        recalled = answer and re.search(LOOKS_BACK, answer.context) and not any(map(_is_another, blocks))
        scored.append((2 * _likeness(earlier, real) + (1.5 if recalled else 0.55), earlier))
    if answer and answer.subject and _is_like_a_line(answer.subject, real):
        scored.append((2 * _likeness(answer.subject, real) + (1.2 if "\n" not in real else 0.9), answer.subject))
    if real and "\n" not in real and earlier is None:
        scored += [(2 * _likeness(text, real), text) for text in reading.quoted if _is_like_a_line(text, real)]
    if not scored:
        return None
    return max(scored, key=lambda pair: pair[0])[1], answer.text if answer else None


def guess_second(first: Reading, second: Reading, real: str, earlier: str | None) -> tuple[str, str | None] | None:
    """Part 2's. It goes on with part 1's example, or with "the larger example" where it says so."""
    answer = next(iter(answers(second)), None)
    sizes = re.findall(r"\b(larger?|smaller|first|original) example", answer.context) if answer else []
    if sizes and sizes[-1].startswith("large"):
        inputs = [block.text for block in first.blocks if _billing(block, True) >= 0.7 and block.text.strip()]
        earlier = max((text for text in inputs if _likeness(text, real) > 0.6), key=len, default=earlier)
    if earlier is None:
        earlier, _ = guess(first, real) or (None, None)
    return guess(second, real, earlier)


def _may_give(block: Block, answer: Value) -> bool:
    """An input comes before its answer, unless one sentence has both: "this larger example makes 7:"."""
    closing = _last_sentence(block)
    with_answer = block.place == answer.place + 1 and answer.text.lower() in closing and not block.marked
    return block.place < answer.place or (with_answer and (_is_another(block) or closing.startswith("for example")))


def _last_sentence(block: Block) -> str:
    return re.split(r"(?<=[.!?]) ", block.lead)[-1]


def _is_another(block: Block) -> bool:
    closing = _last_sentence(block)
    return bool(re.search(ANOTHER, closing)) and not re.search(r"\b(above|after|earlier|before|again)\b", closing)


def _billing(block: Block, first_part: bool) -> float:
    """How plainly the text calls it an input. Of two that it calls so alike, the answer is the later one's."""
    closing, later = _last_sentence(block), block.place / 500
    if _is_another(block):
        return 1 + later
    if closing == "for example:":
        return 0.8 + later
    derived = 0.5 * bool(re.search(DERIVED, closing)) + 0.3 * block.marked
    if re.search(INTRODUCES, closing):
        return 0.7 + later - derived
    return 0.4 * bool(re.search(INTRODUCES, block.lead)) + 0.2 * first_part - later - derived


def _is_like_a_line(text: str, real: str) -> bool:
    return len(text) > 2 and any(_characters(text) == _characters(line) for line in _sample(real).split("\n"))


def _likeness(text: str, real: str) -> float:
    """From 0 to 1: whether the two are made of the same characters, in lines of the same forms."""
    if not real.strip():
        return 1
    ours, theirs = _characters(text), _characters(real)
    shared = len(ours & theirs) / len(ours | theirs)
    forms, real_forms = _forms(text), _forms(real)
    known = sum(count for form, count in forms.items() if form in real_forms) / forms.total()
    layout = ("\n\n" in text) == ("\n\n" in real) and ("\n" in text) == ("\n" in real)
    return (2 * shared + known + layout) / 4


def _sample(text: str) -> str:
    return text if len(text) <= SAMPLE else text[: SAMPLE // 2] + text[-SAMPLE // 2 :]


def _characters(text: str) -> set[str]:
    return {"0" if c.isdigit() else "a" if c.islower() else "A" if c.isupper() else c for c in set(text)} - {"\n"}


def _forms(text: str) -> Counter[str]:
    """The sorts of character in each line, with all numbers alike, and all words."""
    plain = re.sub(r"-?\d+", "0", re.sub(r"[A-Za-z]+", "a", _sample(text)))
    return Counter("".join(sorted(set(line))) for line in plain.split("\n"))
