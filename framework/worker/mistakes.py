"""Find a beginner's mistake in a day, and say what to change. This is imported only once there is a sign of one."""

from __future__ import annotations

import os
import sys

from .answers import NAMES
from .names import is_like_parse, may_be_input, words
from .places import contents, shorten, stamp

TYPE_CHECKING = False
if TYPE_CHECKING:
    import ast
    from collections.abc import Collection, Iterator
    from types import CodeType, ModuleType

    from .messages import Job, Location

SPELLINGS = {"part1": ("part1", "partone", "parta"), "part2": ("part2", "parttwo", "partb")}
CLOSE = 0.75  # the least likeness of a misspelt name, by difflib
HOW_TO_WRITE = """\
aoc reads the input for you, calls part1 with it, and shows what part1 returns:
  def part1(text):
      lines = text.splitlines()
      return len(lines)"""
ARGUMENT = "aoc passes the input to parse, or to each part if there is no parse."


def why_absent(part: str, module: ModuleType, functions: Collection[str], job: Job) -> str | None:
    """Return what the module has in place of this part, or None if the part is only not written yet."""
    if found := _misnamed(part, module, functions):
        return f"Found {found}, but no {part}. Rename {found} to {part}."
    if any(name in functions or _misnamed(name, module, functions) for name in SPELLINGS):
        return None  # the day has one part, so its other functions are helpers
    tree = _tree(job.location)
    if tree and (message := _script_message(tree, job)):
        return message
    if others := _other_functions(module):
        both = "One function, solve(data), may return both answers instead."
        return f"Found {', '.join(others)}, but no part1 or part2.\n{HOW_TO_WRITE}\n{both}"
    return None


def advice_after(error: BaseException, job: Job, has_parsed_nothing: bool) -> str | None:
    """Return what to change, if the exception shows that the day is not written as aoc expects."""
    if message := script_without_parts(job):
        return message
    if isinstance(error, FileNotFoundError) and may_be_input(os.path.basename(str(error.filename)), job.year, job.day):
        return f"A day does not open its input. {ARGUMENT}\nRemove that code, and use the function's argument."
    if isinstance(error, EOFError) and _is_at_end_of_stdin(error):
        return f"The input is not on stdin. {ARGUMENT}\nRemove that code, and use the function's argument."
    if isinstance(error, TypeError) and _is_from_our_call(error):
        return "Each of a day's functions takes one argument, as in `def part1(data):`.\n" + ARGUMENT
    if has_parsed_nothing and isinstance(error, (TypeError, AttributeError)) and "NoneType" in str(error):
        return "parse returned nothing, so the part got None. End parse with `return` and the data that it has made."
    module = sys.modules.get(job.location.module)
    if module and not hasattr(module, "parse"):
        return unused_parser(module, NAMES, job.location)
    return None


def missing_return(name: str, location: Location) -> str | None:
    """Return what to change if the day's function of this name does some work, and has no `return`."""
    tree = _tree(location)
    if tree is None:
        return None
    import ast

    def returns(node: ast.AST) -> bool:
        children = [child for child in ast.iter_child_nodes(node) if not isinstance(child, ast.FunctionDef)]
        return isinstance(node, ast.Return) or any(map(returns, children))

    def is_placeholder(node: ast.stmt) -> bool:  # `pass`, `...` or a docstring
        return isinstance(node, ast.Pass) or (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant))

    function = {node.name: node for node in tree.body if isinstance(node, ast.FunctionDef)}.get(name)
    if function is None or returns(function) or all(map(is_placeholder, function.body)):
        return None
    return f"{name} has no `return`, so it gives no answer.\nEnd it with a line such as `return total`."


def _is_at_end_of_stdin(error: EOFError) -> bool:
    """Return whether `input()` raised the error. pickle and gzip raise the same class."""
    return str(error) in ("EOF when reading a line", "")


def _is_from_our_call(error: BaseException) -> bool:
    """Return whether the exception came before any of the day's code ran, as for a wrong number of arguments."""
    link = error.__traceback__
    while link and link.tb_next:
        link = link.tb_next
    return link is not None and link.tb_frame.f_code.co_name == "_parse_and_solve"  # in day.py


# A function under another name.


def unused_parser(module: ModuleType, functions: Collection[str], location: Location) -> str | None:
    """Return what to change in a day that has no `parse`, if it has an unused function that seems meant as that."""
    found = _misnamed("parse", module, functions)
    tree = _tree(location) if found else None
    if tree is None:
        return None
    import ast

    for statement in tree.body:
        names = {getattr(node, "id", None) or getattr(node, "attr", None) for node in ast.walk(statement)}
        is_definition = isinstance(statement, ast.FunctionDef) and statement.name == found
        if is_definition and names & {"open", "read_text", "stdin"}:  # it takes no text, so a new name would not do
            return None
        if found in names and not isinstance(statement, (ast.FunctionDef, ast.If)):  # a class or a constant uses it
            return None
    return f"Found {found}, but no parse, so the part got the input as one string. Rename {found} to parse."


def _misnamed(wanted: str, module: ModuleType, functions: Collection[str]) -> str | None:
    """Return the function that seems to be meant as `wanted`. A function that the day uses is a helper."""
    others = _other_functions(module)
    used = _names_reached(module, functions) if others else set()
    for name in others:
        if name not in used and _meant_as(name) == wanted:
            return name
    return None


def _meant_as(name: str) -> str | None:
    """Return the one of NAMES that this name is another spelling of, if any."""
    plain = "".join(words(name))
    for part, spellings in SPELLINGS.items():
        if plain.endswith(spellings) or words(name)[-2:] == ["p", part[-1]]:
            return part
    if is_like_parse(name):
        return "parse"
    if abs(len(plain) - len("part1")) > 1:  # no slip of the fingers makes part2_old of part2
        return None
    try:
        from difflib import SequenceMatcher
    except ImportError:  # a helper of the user's may hide a module that it needs
        return None
    likeness = {known: SequenceMatcher(None, plain, known).ratio() for known in NAMES}
    closest = max(NAMES, key=likeness.__getitem__)
    return closest if likeness[closest] >= CLOSE else None


def _other_functions(module: ModuleType) -> list[str]:
    """Return the names of the public functions that the module defines, apart from those that we call."""
    defined = [
        name
        for name, value in vars(module).items()
        if callable(value) and getattr(value, "__module__", None) == module.__name__
    ]
    return [name for name in defined if not name.startswith("_") and name not in NAMES]


def _names_reached(module: ModuleType, functions: Collection[str]) -> set[str]:
    """Return the global names that these functions use, directly or through the module's other functions."""
    reached, waiting = set(functions), list(functions)
    while waiting:
        function = vars(module).get(waiting.pop())
        if not callable(function):
            continue
        code = getattr(getattr(function, "__wrapped__", function), "__code__", None)
        new = set(_names_in(code)) - reached if code else set()
        reached |= new
        waiting += new
    return reached


def _names_in(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, type(code)):
            yield from _names_in(constant)


# A script in the place of a day.


def script_without_parts(job: Job) -> str | None:
    """Return what to change if the day's source is a script that defines no part. This runs none of the code."""
    tree = _tree(job.location)
    if tree is None or _may_define_a_part(tree):
        return None
    return _script_message(tree, job)


def _tree(location: Location) -> ast.Module | None:
    try:
        import ast
        import warnings

        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # the import has shown them already
            return ast.parse(contents(location.path))
    except Exception:  # the file may be gone or broken, or a helper of the user's may be named ast.py
        return None


def _may_define_a_part(tree: ast.Module) -> bool:
    """Return whether the code may give a part's name to a function. `part1 = 0` starts a sum, and is no such case."""
    import ast

    names, counters = [], set()
    for node in ast.walk(tree):  # which yields a statement before the names within it
        if isinstance(node, ast.FunctionDef):
            names.append(node.name)
        elif isinstance(node, ast.alias):
            names.append(node.asname or node.name)
        elif isinstance(node, ast.Assign) and isinstance(node.value, ast.Constant):
            counters.update(node.targets)
        elif isinstance(node, ast.AugAssign):
            counters.add(node.target)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node not in counters:
            names.append(node.id)
    return not {"part1", "part2", "solve", "*"}.isdisjoint(names)


def _script_message(tree: ast.Module, job: Job) -> str | None:
    """Return what to change, if the top level of the file does more than import, define and assign."""
    import ast

    definitions = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Assign, ast.AnnAssign)
    statements = [statement for statement in tree.body if not isinstance(statement, definitions)]
    if not any(isinstance(node, ast.Call) for statement in statements for node in ast.walk(statement)):
        return None
    name = shorten(job.location.path, job.location)
    return f"{name} is a script: it has no function part1.\n{HOW_TO_WRITE}\n{_how_to_keep(job)}"


def _how_to_keep(job: Job) -> str:
    """Return where to move a script and its examples, so that `aoc init` finds them."""
    stem = os.path.splitext(job.location.path)[0]
    name = os.path.basename(stem)
    advice = f"To run the file as it is, move it to {job.year}/{name}.py, beside the folder days/."
    if stamp(f"{stem}.toml"):  # the .page.toml must stay, since a .gitignore in its folder hides that puzzle text
        advice += f"\nMove {name}.toml with it."
    return f"{advice} Then run `aoc init`."
