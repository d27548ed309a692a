"""Find the other versions of a script: `15_fast.py` beside `15.py` is the solver `fast` of the same puzzle."""

import os
import re
from collections.abc import Container, Iterator, Sequence

from ...model import Day, Part
from ...workspace import UNNAMED
from ..layout.patterns import Match
from .worker.names import words

# Words in a name that mark a file as no solution. `aoc init` leaves such files out too.
NO_SOLUTION = r"(?:unit)?tests?|conftest|examples?|samples?|templates?|setup|utils?|utilities|helpers?|vi[sz]|visual\w*"
NO_SOLUTION += r"|animat\w*|anim|plot|render|bench\w*|generat\w*|gen"


def variants_of(solvers: Sequence[Day], taken: Container[str]) -> list[Day]:
    """Return the variants of these solvers of aoc.toml. The files that are `taken` belong to a table."""
    by_file = {path: solver for solver in reversed(solvers) for path in solver.paths}
    variants: dict[object, Day] = {}
    for folder in dict.fromkeys(map(os.path.dirname, by_file)):
        for path in sorted(entry.path for entry in os.scandir(folder) if entry.is_file()):
            if path in by_file or path in taken:
                continue
            original, name = next((each for each in readings(path) if each[0] in by_file), ("", ""))
            if original and _may_have_variant(by_file[original], name):
                variant = _variant(by_file[original], original, name, path)
                other_part = variants.setdefault((variant.puzzle, variant.name), variant)
                if other_part.files and variant.files:
                    files = dict(sorted({**variant.files, **other_part.files}.items()))
                    variants[variant.puzzle, variant.name] = variant._replace(files=files, path=files[min(files)])
    return list(variants.values())


def without_variants(matches: list[Match]) -> list[Match]:
    """Return the files that fit a pattern, less each variant, picture or helper of another file for the same part."""
    rivals: dict[object, list[Match]] = {}
    for match in matches:
        rivals.setdefault((match.puzzle, match.part_number), []).append(match)
    kept = []
    for group in rivals.values():
        names = {match.name for match in group}
        originals = [match for match in group if names.isdisjoint(file for file, _ in readings(match.name))]
        solutions = [match for match in originals if not has_word(match.wildcards[-1], NO_SOLUTION)]
        kept += solutions or originals  # a puzzle's own title may have such a word
    return kept


def readings(path: str) -> Iterator[tuple[str, str]]:
    """Yield each file that this may be a variant of, with the name that it would have. The longest file comes first."""
    stem, suffix = os.path.splitext(path)
    start = len(stem) - len(os.path.basename(stem))
    for index in range(len(stem) - 2, start, -1):
        if stem[index] in "_-":
            yield stem[:index] + suffix, stem[index + 1 :]


def _may_have_variant(solver: Day, name: str) -> bool:
    if "{file}" not in solver.settings.get("command", "{file}"):  # it would run the same code for any file
        return False
    return not has_word(name, NO_SOLUTION)


def has_word(path: str, regex: str) -> bool:
    """Return whether a whole word of the path matches the regex."""
    return any(re.fullmatch(regex, word) for word in words(path))


def _variant(solver: Day, original: str, name: str, path: str) -> Day:
    """Return the solver with `path` in place of its file `original`, and without any file for the other part."""
    part = solver.part_in(original)
    return solver._replace(
        name=name if solver.name == UNNAMED else f"{solver.name}-{name}",
        path=path,
        files={part: path} if part else {},
        fault=None,
        variant_of=tuple(solver.paths),
    )


def excused(parts: tuple[Part, ...]) -> tuple[Part, ...]:
    """Return the parts of a file that only its name made a solver. If it gave no answer at all, it has not failed."""
    if any(part.answer is not None for part in parts):
        return parts
    why = next((part.error_line for part in parts if part.error), "")
    note = f"skipped, as it gave no answer: {why}".removesuffix(": ")
    return tuple(Part(part.part, "unsolved", note=note) for part in parts)
