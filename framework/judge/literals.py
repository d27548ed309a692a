"""Find out whether an answer is written in a solver's code. Printing such an answer proves nothing."""

from collections.abc import Iterable
from pathlib import Path

from ..storage.reading import code_cells, stored
from .values import values_in


def is_literal(answer: str, paths: Iterable[str]) -> bool:
    """Return whether a number or a string in these files holds the answer. Comments and docstrings do not count."""
    for path in paths:
        if path.endswith(".ipynb"):
            code, name = "\n".join(code_cells(Path(path)) or []), "cells.py"
        else:
            code, name = stored(Path(path)), path
        if _without_separators(answer) in _without_separators(code) and answer in _literals(code, name):
            return True
    return False


def _without_separators(text: str) -> str:
    return text.replace("_", "").replace(",", "")


def _literals(code: str, name: str) -> set[str]:
    from pygments.lexers import PythonLexer, get_lexer_for_filename  # slow, and seldom needed
    from pygments.token import Literal, String
    from pygments.util import ClassNotFound

    try:
        lexer = PythonLexer() if name.endswith(".py") else get_lexer_for_filename(name)
    except ClassNotFound:
        lexer = PythonLexer()
    texts = [text for token, text in lexer.get_tokens(code) if token in Literal and token not in String.Doc]
    return {value for text in texts for value in values_in(text)}
