"""Read the answers in a script's output, or refuse to: they are never guessed."""

import re
from collections import deque
from itertools import takewhile

from ..errors import AocError
from ..worker.answers import DayError, answer_text
from .block_letters import DARK, LIT, pixels

WORD = r"(?:answer|ans|solution|result)"
LABEL = re.compile(
    rf"""[\s>*\#=\[(-]* (?:day[\s_]*\d+[\s,:_-]*)? (?:the\s+)?
    (?: (?:{WORD}[\s_]*(?:(?:to|for|of)\s+)?)? (?:part|pt\.?|p(?=\d)|star|puzzle|task) | {WORD} )
    [\s_\#-]* (?P<part>1|2|one|two|a|b|ii|i) (?![^\W_]) (?!\.\d)
    (?:[\s_]+{WORD})? [\])]? (?P<mark>\s+is\b:?|\s*(?:=>|->|[:=])|\s+-\s|\.(?=\s))? (?P<value>.*)""",
    re.IGNORECASE | re.VERBOSE,
)
SECOND = ("2", "two", "b", "ii")
TIME = r"\d+(?:\.\d+)?(?:e-\d+)?\s?(?:[nµμum]?s|secs?|seconds)"
TRAILING_TIME = re.compile(rf"\s(?:[(\[](?:took |in )?{TIME}[)\]]|(?:took |in )?{TIME})$")
COLOUR = re.compile(r"\x1b\[[\d;]*m")
LONGEST_LINE = 10_000
SHOWN_LINES = 20
KEPT_LINES = 10_000


class Printed:
    """Takes output as it comes, and holds only what can matter, however much there is."""

    def __init__(self) -> None:
        self._partial = b""
        self._other: deque[str] = deque(maxlen=KEPT_LINES)
        self._tail: deque[str] = deque(maxlen=SHOWN_LINES)
        self._claims: dict[int, list[list[str]]] = {}  # for each label: its value, or the lines beneath it
        self._beneath: list[str] | None = None
        self._unclear = False

    def add(self, data: bytes) -> None:
        *lines, rest = (self._partial + data).split(b"\n")
        self._partial = rest[: LONGEST_LINE + 1]
        for line in lines:
            self._line(line)

    def _line(self, raw: bytes) -> None:
        self._unclear |= len(raw) > LONGEST_LINE and not self._claims and len(self._other) < 2
        line = COLOUR.sub("", raw[:LONGEST_LINE].decode(errors="replace")).rstrip("\r").rpartition("\r")[2]
        if line.strip():
            self._tail.append(line)
        found = LABEL.fullmatch(line) if len(raw) <= LONGEST_LINE else None
        said = found["value"].strip() if found else ""
        value = TRAILING_TIME.sub("", f" {said}").strip()
        heading = not said.strip("-=*# ") and not (found and found["mark"] and said)
        if found and (heading or (value and (found["mark"] or _is_bare_answer(value)))):
            claims = self._claims.setdefault(2 if found["part"].lower() in SECOND else 1, [])
            claim = [] if heading else [value]
            if (heading or claim not in claims) and len(claims) < SHOWN_LINES:
                claims.append(claim)
            self._beneath = claim if heading or set(value) <= set(LIT + DARK) else None
        elif line.strip():
            if self._beneath is not None and len(self._beneath) < KEPT_LINES:
                self._beneath.append(line)
            self._other.append(line)

    def rest(self, finished: bool) -> bytes:
        """The lines that were no answer. A finished script without labels has its lines as answers, or in the error."""
        return "".join(f"{line}\n" for line in self._other if self._claims or not finished).encode()

    def answers(self, finished: bool) -> dict[int, str | None]:
        """Of a script that did not finish, only whole, labelled lines count."""
        if finished and self._partial:
            self.add(b"\n")
        if self._claims:
            claimed = {part: {_value(c) for c in claims if c} for part, claims in self._claims.items()}
            for part, values in claimed.items():
                if len(values) > 1 or "" in values:
                    raise self._refusal(f"its answer to part {part} is unclear")
            return {part: _answer(values.pop()) for part, values in claimed.items() if values}
        if not finished:
            return {}
        lines = [line.strip() for line in self._other]
        if len(lines) > 1 and pixels("\n".join(self._other)):
            raise self._refusal("it printed a picture with no label")
        if self._unclear or not 1 <= len(lines) <= 2 or not all(map(_is_one_word, lines)):
            raise self._refusal("its output holds no clear answer")
        return {part: _answer(line) for part, line in enumerate(lines, 1)}

    def _refusal(self, why: str) -> AocError:
        output = "\n".join(f"  {line[:200]}" for line in self._tail)
        return AocError(
            f"Cannot read the script's answers: {why}. Print each once, as in `Part 1: 123`.\n"
            + (f"Its output ends:\n{output}" if output else "It printed nothing.")
        )


def _is_one_word(text: str) -> bool:
    return bool(re.fullmatch(r"[^\s(\[{<]\S*(?<!:)", text)) and not re.fullmatch(rf"{TIME}|True|False|.*\.\.\.", text)


def _is_bare_answer(text: str) -> bool:
    """With nothing between label and value, `part 1 123` is an answer and `part 1 done` is not."""
    return bool(re.fullmatch(r"-?\d[\d,]*|[A-Z]{6,}", text))


def _value(lines: list[str]) -> str:
    """The one word or the picture in these lines, or "" for anything else."""
    picture = "\n".join(takewhile(lambda line: set(line) <= set(LIT + DARK), lines))
    if pixels(picture):
        return picture
    return lines[0].strip() if len(lines) == 1 and _is_one_word(lines[0].strip()) else ""


def _answer(text: str) -> str | None:
    if text == "None":
        return None
    try:
        return answer_text(float(text)) if re.fullmatch(r"-?\d+(\.\d+|(\.\d+)?e\+\d+)", text) else text
    except DayError as error:
        raise AocError(str(error)) from None
