"""What a solution's source shows without being run: whether it is a script, and which functions are its parts."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..files import stored
from ..workspace import is_unfinished

PAIRS = {"1": "2", "01": "02", "one": "two", "first": "second", "a": "b", "i": "ii", "silver": "gold"}
PART_WORDS = {"part", "p", "pt", "star", "puzzle", "task", "problem", "solve", "solution", "answer", "day", "q"}
FOR_BOTH = ("solve", "solution", "run", "main")
SETTING_UP = r"sys\.(?!exit|stdout)|(os|logging|warnings|unittest|pytest|doctest)\.|load_dotenv|.*\.(append|add)$"
# What a function may take, the commonest first.
PLAIN_ARGUMENTS = ("text", "lines", "path", "file")
RARER_ARGUMENTS = ("Path(path)", "list(map(int, lines))", 'text.split("\\n\\n")', "file.readlines()")
READER = r"(?i)pars|read|load|input|data"  # in the name of a function that may turn the input into a part's argument
MOST_READERS = 2
Function = ast.FunctionDef | ast.AsyncFunctionDef


class Code(NamedTuple):
    is_script: bool  # it does something when it is run
    calls: dict[str, str]  # for part1 and part2, or solve, with ... for each argument that only the owner knows
    strings: set[str]  # with # for each number and each field


def read_code(path: Path, day: int = 0) -> Code:
    tree = _parse(path)
    if tree is None:  # perhaps it is for a newer Python than ours
        return Code(bool(re.search("print|__main__", stored(path))), {}, set())
    script = path.suffix == ".ipynb" or any(map(_acts, tree.body))
    return Code(script, min(_choices(tree, day), key=is_unfinished, default={}), _strings(tree))


def _parse(path: Path) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def likely_calls(paths: list[Path], day: int) -> Iterator[dict[str, str]]:
    """Yield the calls that may give the answers of a day, whose files these are, with each likely argument."""
    trees = [tree for path in paths if (tree := _parse(path))]
    if not trees:
        return
    whole = ast.Module([statement for tree in trees for statement in tree.body], [])
    choices = [*_choices(whole, day), *filter(None, [_parts(_variables(whole))])]
    # One function may take the part's number, or have a name of its own.
    for call in [calls["solve"] for calls in choices if calls.get("solve", "").endswith("(..., ...)")]:
        choices.append({f"part{part}": call.replace("(..., ...)", f"(..., {part})") for part in (1, 2)})
    if not choices:
        functions = [node for node in trees[0].body if isinstance(node, Function) and len(node.args.args) == 1]
        choices = [{"solve": f"{function.name}(...)"} for function in functions[-1:]]
    # A class that inherits its __init__ may take the input there.
    choices += [{key: call.replace("().", "(...).") for key, call in calls.items()} for calls in choices]
    read = _reader_calls(whole)
    for argument in [*PLAIN_ARGUMENTS, *read, *RARER_ARGUMENTS]:
        spread = f"(*{argument})" if argument in read else r"\g<0>"  # a reader may return several arguments
        for calls in choices:
            filled = {key: re.sub(r"\(\.\.\.(, \.\.\.)+\)", spread, call) for key, call in calls.items()}
            filled = {key: call.replace("(...", f"({argument}") for key, call in filled.items()}
            if not is_unfinished(filled):
                yield filled


def _reader_calls(tree: ast.Module) -> list[str]:
    """Return the ways to call the functions that seem to read or parse the input."""
    readers = [node for node in tree.body if isinstance(node, Function) and re.search(READER, node.name)]
    calls = []
    for reader in readers[:MOST_READERS]:
        if reader.args.args:
            calls += [f"{reader.name}({argument})" for argument in PLAIN_ARGUMENTS]
        if len(reader.args.args) == len(reader.args.defaults):
            calls.append(f"{reader.name}()")
    return calls


def _variables(tree: ast.Module) -> dict[tuple[str, ...], str]:
    """Return each variable that the module assigns, by the words of its name."""
    statements = [node for node in tree.body if not isinstance(node, Function | ast.ClassDef)]
    names = [node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {_words(name.id): name.id for name in names if isinstance(name.ctx, ast.Store) and len(name.id) > 1}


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


def _choices(tree: ast.Module, day: int) -> list[dict[str, str]]:
    """Return the calls that may give the answers: a function for each part, or one for both."""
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
    return list(filter(None, choices))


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
