"""Find the examples on a puzzle's page, and keep them beside the day."""

from ...hookspecs import hookimpl

REQUIRES = ("aocd", "gitignore")


@hookimpl
def aoc_session_methods() -> dict[str, str]:
    return {"page_examples": f"{__name__}.page_file:page_examples"}
