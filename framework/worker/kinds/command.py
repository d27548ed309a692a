"""Run a program, without a shell. It shares this process's streams, and its end."""

from __future__ import annotations

import os
import shutil
import subprocess

from .. import current
from ..answers import DayError
from ..imports import note_source

TYPE_CHECKING = False
if TYPE_CHECKING:
    from ..steps import Steps

INPUT = "{input}"


def run(steps: Steps) -> None:
    job = steps.job
    words = job["arguments"]["command"]
    program, *rest = (word.replace(INPUT, current.input_file()) for word in words)
    if job["path"]:
        note_source(job["path"])
    steps.emit(("read", 0))  # whether it did shows only at its end
    try:
        status, ns = steps.meter(lambda: subprocess.call([shutil.which(program) or program, *rest]))
    except OSError as error:
        raise DayError(f"Cannot start {program}: {error.strerror}.") from None
    # Which files a program opens shows only where it is Python, so the workspace's own input file is taken on trust.
    read = os.lseek(0, 0, os.SEEK_CUR) or current.child_has_read("input")
    trusted = job.get("kept") or any(INPUT in word for word in words)
    if not read and (current.child_has_read("example") or not trusted):
        why = f"{program} did not read the selected input ({job['input_name']})."
        steps.emit(("unread", f"{why}\nMake it read stdin, or pass it {INPUT}, which is the input's path."))
    ending = f"exited with status {status}" if status > 0 else f"was killed by signal {-status}"
    steps.emit(("printed", ns, f"{program} {ending}" if status else None))
