from __future__ import annotations

import json
import os
import subprocess
from functools import cache
from typing import Any, NamedTuple

from ._worker import current, left_out, places, private_input
from .exceptions import AocdError

__getattr__ = left_out(__name__)


class Example(NamedTuple):
    input_data: str
    answer_a: str | None = None
    answer_b: str | None = None
    extra: dict[str, Any] | None = None

    @property
    def answers(self) -> tuple[str | None, str | None]:
        return self.answer_a, self.answer_b


class _Examples(list[Example]):
    def __getitem__(self, index: Any) -> Any:
        if self or isinstance(index, slice):
            return super().__getitem__(index)
        puzzle = f"{current.job.year} {current.job.day}"
        advice = f"Run `aoc read {puzzle}` to fetch the page, or write an example in a .toml file beside the solver."
        raise IndexError(f"aoc has no example for this day. {advice}")


def of_running_day() -> list[Example]:
    examples = _Examples(Example(**fields) for fields in json.loads(_from_runner()))
    if examples:
        private_input.on_example()
    return examples


@cache
def _from_runner() -> bytes:
    """Have the runner's Python read the examples, and return them as JSON. This Python may have no TOML parser."""
    job, source = current.job, private_input.example_source
    if source is None:  # as on a published page
        return b"[]"
    solver = {"year": job.year, "day": job.day, "module": source.module, "root": job.location.root}
    environment = {name: value for name, value in os.environ.items() if name != "AOC_JOB"}  # it gets the real aocd
    done = subprocess.run(
        [source.python, "-m", "framework.plugins.scripts.for_aocd"],
        input=json.dumps({**solver, "paths": source.paths}).encode(),
        capture_output=True,
        cwd=os.path.dirname(os.path.dirname(places.HERE)),  # which holds `framework`, and none of the user's modules
        env=environment,
    )
    if done.returncode:
        raise AocdError(done.stderr.decode(errors="replace").strip())
    return done.stdout
