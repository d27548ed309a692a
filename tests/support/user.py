"""A user with a home, a folder and the installed `aoc`, cut off from any real account and from the network."""

import json
import os
import subprocess
import sys
import sysconfig
import textwrap
import time
from pathlib import Path

from .standin import DEAD, ELF, GNOME

CHECKOUT = Path(__file__).parents[2]
AOC = str(Path(sysconfig.get_path("scripts"), "aoc"))
COMMAND = [sys.executable, "-m", "framework"] if sys.platform == "win32" else [AOC]  # Wine cannot start an aoc.exe
SUMS = '''\
    """Sleigh Sums"""
    import math

    def parse(text):
        return [int(line) for line in text.split()]

    def part1(weights):
        return sum(weights)

    def part2(weights):
        return math.prod(weights)
'''
CLOCK = "import time\n_real = time.time\ntime.time = lambda: _real() + {}\n"


class Done:
    def __init__(self, process):
        self.code, self.out, self.err = process.returncode, process.stdout.decode(), process.stderr.decode()
        if sys.platform == "win32":
            self.out, self.err = self.out.replace("\r\n", "\n"), self.err.replace("\r\n", "\n")
        self.text = self.out + self.err

    def __repr__(self):
        return f"exit {self.code}\n{self.text}"

    @property
    def results(self):
        return json.loads(self.out)["results"]

    def each(self, key):
        return [part[key] for result in self.results for part in result["parts"]]

    answers = property(lambda self: self.each("answer"))
    statuses = property(lambda self: self.each("status"))
    error = property(lambda self: next(filter(None, self.each("error"))))


class User:
    def __init__(self, root, proxy, certificate=""):
        self.home, self.folder, self.packages = root / "home", root / "work", root / "packages"
        for folder in (self.home, self.folder, self.packages):
            folder.mkdir(parents=True)
        self.aocd = self.home / "aocd"
        self.cache = self.aocd / "github.elf.7"
        self.env = {
            "PATH": os.environ["PATH"],
            "HOME": str(self.home),
            "LANG": "C.UTF-8",
            "TERM": "xterm",
            "TZ": "UTC",
            "AOCD_DIR": str(self.aocd),
            "AOCD_CONFIG_DIR": str(self.aocd),
            "http_proxy": proxy,
            "https_proxy": proxy,
            "SSL_CERT_FILE": str(certificate),
            "PYTHONPATH": str(self.packages),
        }
        if sys.platform == "win32":
            kept = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
            self.env |= {**kept, "USERPROFILE": str(self.home), "PYTHONIOENCODING": "utf-8"}

    def __call__(self, line, *more, stdin=b"", cwd=None, **env):
        """Run `aoc` with these words."""
        return self.run([*COMMAND, *line.split(), *more], stdin=stdin, cwd=cwd, **env)

    def json(self, line, *more, **options):
        return self(line, *more, "--json", **options)

    def run(self, command, stdin=b"", cwd=None, **env):
        stdin = stdin.encode() if isinstance(stdin, str) else stdin
        where = {"cwd": self.folder / (cwd or ""), "env": self.env | env}
        done = Done(subprocess.run(list(map(str, command)), input=stdin, capture_output=True, timeout=120, **where))
        assert not any(token[:40] in done.text for token in (ELF, GNOME, DEAD)), "a token leaked"
        assert f'File "{CHECKOUT / "framework"}' not in done.text, done
        return done

    def python(self, *args, **options):
        return self.run([sys.executable, *args], **options)

    def start(self, line, **streams):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | streams
        return subprocess.Popen([*COMMAND, *line.split()], cwd=self.folder, env=self.env, text=True, **streams)

    def terminal(self, line, rows=24, **env):
        import pexpect

        options = {"cwd": self.folder, "env": self.env | env, "dimensions": (rows, 100)}
        return pexpect.spawn(AOC, line.split(), encoding="utf-8", timeout=30, **options)

    def write(self, name, text=""):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else textwrap.dedent(text).encode())
        return path

    def day(self, code=SUMS, day=1, year=2019, text="1\n2\n3\n4\n"):
        """A day, with an input in the workspace unless `text` is None."""
        if text is not None:
            self.write(f"inputs/{year}/{day:02}.txt", text)
        return self.write(f"days/y{year}/day{day:02}.py", code)

    def run_day(self, code, *more):
        """Write this code as 2019 day 1, and run it with --json."""
        self.day(code)
        return self.json("run 2019 1", *more)

    def script(self, code, name="2019/day01.py", settings='scripts = ["{year}/day{day}.py"]'):
        self.write("aoc.toml", settings)
        return self.write(name, code)

    def log_in(self, token=ELF, owner="github.elf.7"):
        self.write(self.aocd / "token", token)
        self.write(self.aocd / "token2id.json", json.dumps({token: owner}))

    def cached(self, year, day, text, *answers):
        self.log_in()
        self.write(self.cache / f"{year}_{day:02}_input.txt", text.encode())
        for part, answer in zip("ab", answers):
            self.write(self.cache / f"{year}_{day:02}{part}_answer.txt", str(answer))

    def install(self, name, code, group="aoc", target=None):
        """Lay a distribution down as an installer would."""
        self.write(self.packages / f"{name}.py", code)
        info = self.packages / f"{name}-1.0.dist-info"
        self.write(info / "METADATA", f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        self.write(info / "entry_points.txt", f"[{group}]\n{name} = {target or name}\n")

    def set_clock(self, now):
        self.write(self.packages / "sitecustomize.py", CLOCK.format(now - time.time()))
        self.env["PYTHONDONTWRITEBYTECODE"] = "1"

    def new_environment(self, name=".venv", **modules):
        """A bare virtual environment that holds only these modules. It takes the place of the active one."""
        active = self.env.pop("VIRTUAL_ENV", None)
        python = f"{active}/bin/python" if active else sys.executable
        subprocess.run([python, "-m", "venv", "--without-pip", self.folder / name], check=True)
        for module, code in modules.items():
            self.library(module, code, name)
        return self.folder / name

    def library(self, module, code, environment=".venv"):
        """Install a module there, such as `big` or `big/__init__`."""
        return self.write(next((self.folder / environment).glob("[Ll]ib/**/site-packages")) / f"{module}.py", code)


def eventually(condition, seconds=20):
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return value


def is_running(pid):
    if sys.platform == "win32":
        import _winapi

        try:
            return _winapi.WaitForSingleObject(_winapi.OpenProcess(_winapi.SYNCHRONIZE, False, int(pid)), 0) != 0
        except OSError:
            return False
    if sys.platform == "linux":  # where ps may not be installed
        try:
            return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
        except OSError:
            return False
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return bool(state) and not state.startswith("Z")


def screen(output, rows=24):
    """What a terminal shows after this output."""
    import pyte

    view = pyte.Screen(100, rows)
    pyte.Stream(view).feed(output)
    return "\n".join(line.rstrip() for line in view.display).rstrip()


def refused(done, site, why, posts=0):
    assert (done.code, len(site.posts)) == (1, posts), done
    assert "Nothing was sent" in done.err and why in done.err, done
