"""Run `aoc` in a fork of a process that has made its imports, which take most of the time of a command.

Each command still has a process, an environment and a folder of its own. Tests of start-up must not use this.
"""

import json
import subprocess
import sys

import pytest

from tests.support.standin import DEAD, ELF, GNOME
from tests.support.user import CHECKOUT, COMMAND, Done

SERVER = """
import gc, json, os, sys
import aocd_example_parser, filelock, framework.cli, framework.report.puzzle_text
import framework.plugins.leaderboard.stats, framework.plugins.submit.command
from framework.__main__ import main

gc.freeze()
while True:
    line = sys.stdin.readline() or sys.exit()
    if os.fork() == 0:
        break
    print(os.waitstatus_to_exitcode(os.wait()[1]), flush=True)

sys.argv, folder, env, streams = json.loads(line)
os.chdir(folder)
os.environ.clear()
os.environ.update(env)
for number, path in enumerate(streams):
    os.dup2(os.open(path, os.O_RDWR), number)
sys.path[0] = env["PYTHONPATH"]
if os.path.exists(clock := os.path.join(env["PYTHONPATH"], "sitecustomize.py")):
    exec(open(clock).read(), {})
main()
"""


@pytest.fixture(scope="session")
def warm_server(tmp_path_factory):
    home = tmp_path_factory.mktemp("warm")
    options = {"cwd": home, "env": {"HOME": str(home), "LANG": "C.UTF-8", "TZ": "UTC"}, "text": True}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", SERVER], **pipes, **options) as server:
        yield server


@pytest.fixture
def warm(aoc, request, tmp_path):
    """Have `aoc(...)` and `aoc.json(...)` use the warm process."""
    if sys.platform != "linux":  # where a fork is safe
        return
    server, run_afresh = request.getfixturevalue("warm_server"), aoc.run
    streams = [tmp_path / name for name in ("stdin", "stdout", "stderr")]

    def run(command, stdin=b"", cwd=None, **env):
        if command[:1] != COMMAND:
            return run_afresh(command, stdin, cwd, **env)
        for path, data in zip(streams, (stdin.encode() if isinstance(stdin, str) else stdin, b"", b"")):
            path.write_bytes(data)
        job = [command, aoc.folder / (cwd or ""), aoc.env | env, streams]
        print(json.dumps(job, default=str), file=server.stdin, flush=True)
        code = int(server.stdout.readline())
        done = Done(subprocess.CompletedProcess(command, code, streams[1].read_bytes(), streams[2].read_bytes()))
        assert not any(token[:40] in done.text for token in (ELF, GNOME, DEAD)), "a token leaked"
        assert f'File "{CHECKOUT / "framework"}' not in done.text, done
        return done

    aoc.run = run
