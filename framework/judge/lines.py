"""What one line of a script's output is."""

import re
from enum import Enum, auto
from typing import NamedTuple

from .block_letters import DARK, LIT
from .values import plain


class Sort(Enum):
    LABELLED = auto()  # Part 1: 40
    DESCRIBED = auto()  # Part 1: there are 40 ways
    VARIABLE = auto()  # p1=40, which is also how debugging looks
    HEADING = auto()  # --- Part 1 ---
    ANSWER = auto()  # Answer: 40
    BARE = auto()  # 40
    ROW = auto()  # of a picture
    ASIDE = auto()  # a time, a title, a rule or a path
    TEST = auto()  # Part 1 [test]: 7
    TEST_HEADING = auto()  # Example:
    REAL_HEADING = auto()  # Input:
    OTHER = auto()


class Line(NamedTuple):
    sort: Sort
    text: str
    part: int = 0
    value: str = ""  # as it was printed


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.VERBOSE)


ANSWER = r"(?:answer|ans|solution|sol|result|res)"
PART = r"(?:part|pt\.?|p(?=\d)|star|puzzle|task|problem|question|challenge|level|exercise)"
REAL = r"(?:real|actual|full|final|submit|(?:puzzle\s|my\s)?input|puzzle)"
MARK = r"(?:\s+is\b:?|\s*(?:=+>|-+>|:=|[:=→])|\s+-\s|[.)](?=\s))"
TIME = r"\d+(?:\.\d+)?(?:e-\d+)?\s?(?:[nµμum]?s|(?:milli|micro|nano)?sec(?:ond)?s?)\b"
DAY = r"(?:(?:aoc|advent\sof\scode)[\s_]*)?(?:(?:20\d\d\W+)?day[\s_]*\d+(?:\W+20\d\d)?|20\d\d\W+\d\d?\b)"
LABEL = rf"""(?: (?:the\s+)? (?: (?:{ANSWER}[\s_]*(?:(?:to|for|of)\s+)?(?:{DAY}\W+)?)? {PART} | {ANSWER} )
                 [\s_\#-]* (?P<number>1|2|one|two|a|b|ii|i) (?![^\W_]) (?!\.\d)
               | (?:the\s+)? (?:{ANSWER}\s+(?:(?:to|for|of)\s+)?(?:the\s+)?)?
                 (?P<ordinal>first|second|1st|2nd) [\s_]+ (?:{PART}|{ANSWER}|half)\b
               | (?P<metal>silver|gold)(?:\s+star)?(?=\s*:) )"""
SECOND = ("2", "two", "b", "ii", "second", "2nd", "gold")

LABELLED = _pattern(
    rf"""\W* (?:{REAL}\W+)? (?:{DAY}[\W_]*)? {LABEL} (?:[\s_,-]+{ANSWER}\b)? (?:\s*[(\[]?{REAL}\b)? [\])]?
         (?P<mark>{MARK})? (?P<rest>.*)"""
)
NEXT_LABEL = _pattern(rf"(?:\s*[,;|/]\s*|\s+(?:and\s+)?) (?={re.sub(r'[?]P<[a-z]+>', '?:', LABEL)}{MARK})")
VARIABLE = _pattern(r"\w+=[^=\s]")
ENUMERATED = _pattern(r"\(?(?P<number>[12ab])\s?[:).=]\s+(?P<rest>\S+)")
PROSE = r"\s+ (?:is\s+)? (?-i:(?!None)[A-Z]?[a-z]+) \W*$"  # solution is missing
ANNOUNCED = _pattern(
    rf"\W* (?:{DAY}\W+)? (?:the\s+)? (?:{REAL}\s+)? {ANSWER} (?!{PROSE}) (?:{MARK}|\s) \s* (?P<rest>\S+)"
)
WORKED_OUT = _pattern(r"[\d\s()]+(?:[-+*x/][\d\s()]+)+==?\s*(?P<rest>-?\d+)")  # 4 * 10 = 40
TIMED = _pattern(rf"(?P<value>\S+?) (?: \s+(?:-\s)?{TIME} | [,;]?\s*[(\[]\D*{TIME}\D* | (?<=\d)[,;]?\s\D*{TIME}\D* )")
DURATION = _pattern(rf"\b(?:time|timing|took|elapsed|runtime|duration)\b\D*\d+[.:]\d|[^\W\d]{{2}}\W.*?(?<![\w.]){TIME}")
TEST = _pattern(r"(?<![a-z])(?:tests?|testing|examples?|samples?|demo)(?![a-z])")
REAL_HEADING = _pattern(rf"\W*{REAL}(?:\s+(?:data|input|run|{ANSWER}s?))?\W*[:=*\#-]\W*")
TITLE = _pattern(rf"\W*(?:advent\sof\scode(?:\W+20\d\d)?\W*)?(?:{DAY}(?:\W*|:\D*[^\W\d]\s\D*|\s*[:-]\D*[-=*]{{2}}))?")
PATH = _pattern(r"(?:\D*\s)?\W?(?:\S*[/\\])?[\w.-]+\.(?:txt|in|input|dat)\W*")
LONGEST = 1000  # a longer line is no label, and would be slow to match


def classify(text: str) -> list[Line]:
    """Several for a line such as `Part 1: 40, Part 2: 60`."""
    if len(text) > LONGEST:
        return [Line(Sort.OTHER, text)]
    pieces = [_one(piece) for piece in NEXT_LABEL.split(text)]
    if len(pieces) > 1 and not all(piece.sort in (Sort.LABELLED, Sort.VARIABLE) for piece in pieces):
        return [_one(text)]
    return pieces


def _one(text: str) -> Line:
    words = text.strip()
    if set(text) <= set(LIT + DARK):
        return Line(Sort.ROW, text)
    if PATH.fullmatch(words):
        return Line(Sort.ASIDE, text)
    if TEST.search(words) and not re.fullmatch(r"[\w,]+", words):
        heading = re.search(r"(?::|[=*#-]{2})$", words)
        return Line(Sort.TEST_HEADING if heading else Sort.TEST, text)
    if found := LABELLED.fullmatch(text):
        return _labelled(found, text)
    if found := ENUMERATED.fullmatch(words):
        return Line(Sort.VARIABLE, text, _part(found["number"]), found["rest"])
    if found := ANNOUNCED.fullmatch(_untimed(words)):
        return Line(Sort.ANSWER, text, value=found["rest"])
    if REAL_HEADING.fullmatch(words):
        return Line(Sort.REAL_HEADING, text)
    if re.fullmatch(TIME, words):
        return Line(Sort.OTHER, text)
    if re.fullmatch(r"(\W)\1+|\W[-=─━]+\W", words) or (re.search("[A-Za-z]", words) and TITLE.fullmatch(words)):
        return Line(Sort.ASIDE, text)
    if plain(value := _untimed(words)) or value == "None":
        return Line(Sort.BARE, text, value=value)
    return Line(Sort.ASIDE if DURATION.search(words) else Sort.OTHER, text)


def _labelled(found: re.Match[str], text: str) -> Line:
    part, rest = _part(found["number"] or found["ordinal"] or found["metal"]), found["rest"].strip()
    if found["mark"] and rest and set(rest) <= set(LIT + DARK) and set(rest) & set(LIT):
        return Line(Sort.HEADING, text, part, found["rest"].removeprefix(" "))  # the first row of a picture
    if not re.search(r"\w", rest) and not (found["mark"] and rest.strip("-=*#:. ")):
        return Line(Sort.HEADING, text, part)
    if re.fullmatch(r"\D+:", rest):  # Part 1 - the short way:
        return Line(Sort.HEADING, text, part)
    value = _untimed(rest)
    if re.fullmatch(TIME, value) or (value == rest and DURATION.search(f"at {rest}")):
        return Line(Sort.ASIDE, text)
    if (announced := ANNOUNCED.fullmatch(value) or WORKED_OUT.fullmatch(value)) or re.fullmatch(
        r"-?\d[\d,]*|[A-Z]{6,}", value
    ):
        value = announced["rest"] if announced else value
    elif not found["mark"] or " " in value:
        return Line(Sort.DESCRIBED, text, part, value)
    return Line(Sort.VARIABLE if VARIABLE.match(text.strip()) else Sort.LABELLED, text, part, value)


def _part(word: str) -> int:
    return 2 if word.lower() in SECOND else 1


def _untimed(text: str) -> str:
    """Without a remark such as `(4 ms)` or `, took 0.1 s`."""
    found = TIMED.fullmatch(text)
    return found["value"] if found and not re.fullmatch(r"(?i)took|time:?|done|finished|in", found["value"]) else text
