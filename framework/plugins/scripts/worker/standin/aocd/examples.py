from __future__ import annotations

import json
import os
import subprocess
import sys
from functools import cache
from typing import Any, NamedTuple

from ._worker import current, places, private_input
from .exceptions import AocdError


class Example(NamedTuple):
    input_data: str
    answer_a: str | None = None
    answer_b: str | None = None
    extra: dict[str, Any] | None = None

    @property
    def answers(self) -> tuple[str | None, str | None]:
        return self.answer_a, self.answer_b


def of_running_day() -> list[Example]:
    examples = [Example(**fields) for fields in json.loads(_from_runner())]
    if examples:
        private_input.on_example()
    else:
        puzzle = f"{current.job.year} {current.job.day}"
        print(f"aoc has no example for this day. `aoc read {puzzle}` fetches the page.", file=sys.stderr)
    return examples


@cache
def _from_runner() -> bytes:
    """Have the runner's Python read the examples, and return them as JSON. This Python may have no TOML parser."""
    job, setup = current.job, private_input.setup
    if not setup.runners_python:  # as on a published page
        return b"[]"
    solver = {"year": job.year, "day": job.day, "module": setup.module, "root": job.location.root}
    environment = {name: value for name, value in os.environ.items() if name != "AOC_JOB"}  # it gets the real aocd
    done = subprocess.run(
        [setup.runners_python, "-m", "framework.plugins.scripts.for_aocd"],
        input=json.dumps({**solver, "paths": setup.paths}).encode(),
        capture_output=True,
        cwd=os.path.dirname(os.path.dirname(places.HERE)),  # which holds `framework`, and none of the user's modules
        env=environment,
    )
    if done.returncode:
        raise AocdError(done.stderr.decode(errors="replace").strip())
    return done.stdout
