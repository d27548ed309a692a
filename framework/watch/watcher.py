"""Prints a JSON list of paths whenever files in the folders on its stdin change.

This is a process of its own, because the thread that watches would make it unsafe for the runner to fork.
"""

import json
import os
import sys
import threading

import watchfiles

STEP_MS = 2  # a save is reported once a step has passed with no further change


def main() -> None:
    folders = json.loads(sys.stdin.readline())
    threading.Thread(target=_exit_with_runner, daemon=True).start()
    changes = watchfiles.watch(
        *filter(os.path.isdir, folders),
        watch_filter=None,
        debounce=200,
        step=STEP_MS,
        rust_timeout=STEP_MS * 25,
        yield_on_timeout=True,  # the first batch, though empty, says that the watch is in place
        recursive=False,
        ignore_permission_denied=True,
    )
    for index, batch in enumerate(changes):
        if batch or index == 0:
            print(json.dumps([path for _, path in batch]), flush=True)


def _exit_with_runner() -> None:
    sys.stdin.read()
    os._exit(0)


if __name__ == "__main__":
    main()
