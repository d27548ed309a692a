"""What a solution's source shows without being run: whether it is a script, and which functions are its parts."""

import ast
import re
import warnings
from pathlib import Path
from typing import NamedTuple

from ..storage.reading import stored

PAIRS = {"1": "2", "01": "02", "one": "two", "first": "second", "a": "b", "i": "ii", "silver": "gold"}
PART_WORDS = {"part", "p", "pt", "star", "puzzle", "task", "problem", "solve", "solution", "answer", "day", "q"}
FOR_BOTH = ("solve", "solution", "run", "main")
SETTING_UP = r"sys\.(?!exit|stdout)|(os|logging|warnings|unittest|pytest|doctest)\.|load_dotenv|.*\.(append|add)$"
Function = ast.FunctionDef | ast.AsyncFunctionDef


class Code(NamedTuple):
    is_script: bool  # it does something when it is run
    calls: dict[str, str]  # for part1 and part2, or solve, with ... for each argument that only the owner knows
    strings: set[str]  # with # for each number and each field


def read_code(path: Path, day: int = 0) -> Code:
    try:
        source = path.read_bytes()
    except OSError:
        return Code(False, {}, set())
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):  # perhaps for a newer Python than ours
        return Code(b"print" in source or b"__main__" in source, {}, set())
    script = path.suffix == ".ipynb" or any(map(_acts, tree.body))
    return Code(script, _calls(tree, day), _strings(tree))


def submits(path: Path) -> bool:
    """Through a helper of the owner's."""
    source = stored(path)
    return "aocd" not in source and bool(re.search(r"(?m)^[^#\n]*submit\w*\(", source))


def _acts(statement: ast.AST) -> bool:
    if isinstance(statement, Function | ast.ClassDef):
        return False
    if isinstance(statement, ast.Expr | ast.Raise):
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        return bool(calls) and not re.match(SETTING_UP, ast.unparse(calls[0].func))
    if isinstance(statement, ast.Attribute):
        return statement.attr in ("answer_a", "answer_b", "answers")
    return any(map(_acts, ast.iter_child_nodes(statement)))


def _calls(tree: ast.Module, day: int) -> dict[str, str]:
    found: dict[tuple[str, ...], str] = {}  # each call, by the words of the function's name

    def call(name: str, function: Function | None, skipped: int = 0) -> str:
        given = function.args.args[skipped : len(function.args.args) - len(function.args.defaults)] if function else []
        dated = _dated(name, day)
        return f"{dated}({', '.join(arg.arg if arg.arg in ('year', 'day') else '...' for arg in given)})"

    for node in tree.body:
        if isinstance(node, Function):
            found[_words(node.name)] = call(node.name, node)
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("Test"):
            methods = {each.name: each for each in node.body if isinstance(each, Function)}
            for name, method in methods.items():
                static = any(ast.unparse(decorator) == "staticmethod" for decorator in method.decorator_list)
                found[_words(name)] = f"{call(node.name, methods.get('__init__'), 1)}.{call(name, method, not static)}"
    choices = [_parts(found), *({"solve": found[name,]} for name in FOR_BOTH if (name,) in found)]
    return min(filter(None, choices), key=lambda calls: "..." in "".join(calls.values()), default={})


def _parts(found: dict[tuple[str, ...], str]) -> dict[str, str]:
    """Two whose names differ only as part 1's and part 2's do, or else the first alone."""
    firsts = [words for words in found if "test" not in words and (PART_WORDS & {*words} or len(words) == 1)]
    for words in sorted(firsts, key=len):
        for at, word in enumerate(words):
            if word in PAIRS and (second := (*words[:at], PAIRS[word], *words[at + 1 :])) in found:
                return {"part1": found[words], "part2": found[second]}
    alone = (words for words in firsts if words[-2:] in (("part", "1"), ("part", "one"), ("p", "1")))
    return next(({"part1": found[words]} for words in alone), {})


def _words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name))


def _dated(name: str, day: int) -> str:
    """Day04 as Day{day:02}."""
    return re.sub(rf"(?i)(day_?)(0?){day}(?!\d)", lambda at: at[1] + ("{day:02}" if at[2] else "{day}"), name)


def _strings(tree: ast.Module) -> set[str]:
    def text(node: ast.AST) -> str:
        if isinstance(node, ast.JoinedStr):
            return "".join(map(text, node.values))
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else "#"

    texts = (text(node) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.Constant))
    return {re.sub(r"(?:\d|#|\{[^}]*\}|%\d*d)+", "#", each) for each in texts if len(each) < 200}
