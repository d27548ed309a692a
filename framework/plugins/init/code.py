"""What a solution's source shows without being run: whether it is a script, and which functions are its parts."""

import ast
import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ...files import stored
from ..scripts.kinds import is_unfinished

SECOND_PART = {"1": "2", "01": "02", "one": "two", "first": "second", "a": "b", "i": "ii", "silver": "gold"}
PART_WORDS = {"part", "p", "pt", "star", "puzzle", "task", "problem", "solve", "solution", "answer", "day", "q"}
NAMES_FOR_BOTH = ("solve", "solution", "run", "main")
SETTING_UP = r"sys\.(?!exit|stdout)|(os|logging|warnings|unittest|pytest|doctest)\.|load_dotenv|.*\.(append|add)$"
# What a function may take, the commonest first.
PLAIN_ARGUMENTS = ("text", "lines", "path", "file")
RARER_ARGUMENTS = ("Path(path)", "list(map(int, lines))", 'text.split("\\n\\n")', "file.readlines()")
READER = r"(?i)pars|read|load|input|data"  # in the name of a function that may turn the input into a part's argument
MOST_READERS = 2
Function = ast.FunctionDef | ast.AsyncFunctionDef
Calls = dict[str, str]  # for part1 and part2, or solve, with ... for each argument that only the owner knows
Words = tuple[str, ...]  # of a name, in lower case


class Code(NamedTuple):
    is_script: bool  # it does something when it is run
    calls: Calls
    strings: set[str]  # its string literals, with # for each number and each field


def read_code(path: Path, day: int) -> Code:
    tree = _parse(path)
    if tree is None:  # perhaps it is for a newer Python than ours
        return Code(bool(re.search("print|__main__", stored(path))), {}, set())
    is_script = path.suffix == ".ipynb" or any(map(_does_work, tree.body))
    calls = min(_function_calls(tree, day), key=is_unfinished, default={})  # finished calls are preferred
    return Code(is_script, calls, _strings(tree))


def likely_calls(paths: list[Path], day: int) -> Iterator[Calls]:
    """Yield the calls that may give the answers from a day's files, with each likely argument filled in."""
    trees = [tree for path in paths if (tree := _parse(path))]
    if not trees:
        return
    whole = ast.Module([statement for tree in trees for statement in tree.body], [])
    choices = _function_calls(whole, day)
    if variables := _pick_parts(_variables(whole)):
        choices.append(variables)
    # A function for both parts may take the part's number.
    for call in [calls["solve"] for calls in choices if calls.get("solve", "").endswith("(..., ...)")]:
        choices.append({f"part{part}": call.replace("(..., ...)", f"(..., {part})") for part in (1, 2)})
    if not choices:  # no name is a usual one, so try the last function that takes one argument
        functions = [node for node in trees[0].body if isinstance(node, Function) and len(node.args.args) == 1]
        if functions:
            choices.append({"solve": f"{functions[-1].name}(...)"})
    # A class that inherits its __init__ may take the input there.
    choices += [{key: call.replace("().", "(...).") for key, call in calls.items()} for calls in choices]
    readers = _reader_calls(whole)
    for argument in [*PLAIN_ARGUMENTS, *readers, *RARER_ARGUMENTS]:
        for calls in choices:
            if argument in readers:  # a reader may return several arguments
                calls = {key: re.sub(r"\(\.\.\.(, \.\.\.)+\)", f"(*{argument})", call) for key, call in calls.items()}
            filled = {key: call.replace("(...", f"({argument}") for key, call in calls.items()}
            if not is_unfinished(filled):
                yield filled


def _parse(path: Path) -> ast.Module | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(path.read_bytes())
    except (OSError, SyntaxError, ValueError, RecursionError, MemoryError):
        return None


def _does_work(statement: ast.AST) -> bool:
    """Return whether running a statement makes a call other than for set-up, or sets one of aocd's answers."""
    if isinstance(statement, Function | ast.ClassDef):
        return False
    if isinstance(statement, ast.Expr | ast.Raise):
        calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
        return bool(calls) and not re.match(SETTING_UP, ast.unparse(calls[0].func))
    if isinstance(statement, ast.Attribute):
        return statement.attr in ("answer_a", "answer_b", "answers")
    return any(map(_does_work, ast.iter_child_nodes(statement)))


def _function_calls(tree: ast.Module, day: int) -> list[Calls]:
    """Return the calls that may give the answers: a function for each part, or one for both."""
    found: dict[Words, str] = {}  # each call, by the function's name
    for node in tree.body:
        if isinstance(node, Function):
            found[_words(node.name)] = _call_text(node.name, node, day)
        elif isinstance(node, ast.ClassDef) and not node.name.startswith("Test"):
            methods = {each.name: each for each in node.body if isinstance(each, Function)}
            instance = _call_text(node.name, methods.get("__init__"), day, has_self=True)
            for name, method in methods.items():
                is_static = any(ast.unparse(decorator) == "staticmethod" for decorator in method.decorator_list)
                found[_words(name)] = f"{instance}.{_call_text(name, method, day, has_self=not is_static)}"
    for_both = [{"solve": found[(name,)]} for name in NAMES_FOR_BOTH if (name,) in found]
    parts = _pick_parts(found)
    return [parts, *for_both] if parts else for_both


def _call_text(name: str, function: Function | None, day: int, has_self: bool = False) -> str:
    """Return a call with ... for each required argument but `year` and `day`. Day04 becomes Day{day:02}."""
    required = []
    if function:
        required = function.args.args[: len(function.args.args) - len(function.args.defaults)]
    if has_self:
        required = required[1:]
    arguments = [each.arg if each.arg in ("year", "day") else "..." for each in required]
    name = re.sub(rf"(?i)(day_?)(0?){day}(?!\d)", lambda found: found[1] + ("{day:02}" if found[2] else "{day}"), name)
    return f"{name}({', '.join(arguments)})"


def _pick_parts(found: dict[Words, str]) -> Calls:
    """Return two entries whose names differ only as part 1's and part 2's do, or else part 1's alone."""
    names = [words for words in found if "test" not in words and (PART_WORDS & set(words) or len(words) == 1)]
    for words in sorted(names, key=len):
        for index, word in enumerate(words):
            if word in SECOND_PART:
                second = (*words[:index], SECOND_PART[word], *words[index + 1 :])
                if second in found:
                    return {"part1": found[words], "part2": found[second]}
    for words in names:
        if words[-2:] in (("part", "1"), ("part", "one"), ("p", "1")):
            return {"part1": found[words]}
    return {}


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


def _variables(tree: ast.Module) -> dict[Words, str]:
    """Return each variable that the module assigns, by the words of its name."""
    statements = [node for node in tree.body if not isinstance(node, Function | ast.ClassDef)]
    names = [node for statement in statements for node in ast.walk(statement) if isinstance(node, ast.Name)]
    return {_words(name.id): name.id for name in names if isinstance(name.ctx, ast.Store) and len(name.id) > 1}


def _words(name: str) -> Words:
    return tuple(word.lower() for word in re.findall(r"\d+|[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name))


def _strings(tree: ast.Module) -> set[str]:
    def text(node: ast.AST) -> str:
        if isinstance(node, ast.JoinedStr):
            return "".join(map(text, node.values))
        return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else "#"

    texts = (text(node) for node in ast.walk(tree) if isinstance(node, ast.JoinedStr | ast.Constant))
    return {re.sub(r"(?:\d|#|\{[^}]*\}|%\d*d)+", "#", each) for each in texts if len(each) < 200}
