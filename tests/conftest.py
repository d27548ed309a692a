import json
import os
import shutil
import signal
import sys

import pytest
import trustme
from hypothesis import settings

from framework import cores
from tests.support.standin import StandIn
from tests.support.user import User, eventually

LONG_AGO = 1e9
PLUGIN_LIST = "aoc-framework/entry-points-*"

# A background job, or one under nohup, ignores these, and the commands that it starts would too.
signal.signal(signal.SIGINT, signal.default_int_handler)
if hasattr(signal, "SIGHUP"):
    signal.signal(signal.SIGHUP, signal.SIG_DFL)
settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=150)
settings.load_profile("seeded")


def pytest_xdist_auto_num_workers():
    """Run two tests on each core, since many tests spend their time waiting."""
    return 2 * cores()


def pytest_addoption(parser):
    parser.addoption("--days-in", metavar="VENV", help="run the days in this virtual environment, such as one of PyPy")


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture
def site(authority):
    server = StandIn(authority)
    yield server
    server.close()


@pytest.fixture(scope="session")
def earlier_user(tmp_path_factory):
    """A user for whom aoc has searched for installed plugins, and kept the list."""
    user = User(tmp_path_factory.mktemp("earlier").resolve(), proxy="")
    os.utime(user.packages, (LONG_AGO, LONG_AGO))
    eventually(lambda: user("--help") and list(user.aocd.glob(PLUGIN_LIST)))
    return user


def copy_plugin_list(source, user):
    """Spare a user's commands the search for plugins, which is a quarter of their time, until a test installs one."""
    os.utime(user.packages, (LONG_AGO, LONG_AGO))
    [path] = source.aocd.glob(PLUGIN_LIST)
    text = path.read_text().replace(json.dumps(str(source.packages)), json.dumps(str(user.packages)))
    user.write(user.aocd / path.relative_to(source.aocd), text)


@pytest.fixture
def aoc(tmp_path, site, authority, earlier_user, pytestconfig):
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    user = User(tmp_path.resolve(), site.url, tmp_path / "ca.pem")
    copy_plugin_list(earlier_user, user)
    if environment := pytestconfig.getoption("--days-in"):
        user.env["VIRTUAL_ENV"] = os.path.abspath(environment)
    # Each request refills the burst, so that only the throttle's own tests wait for it.
    site.on_request = lambda: (user.aocd / "aoc-framework/throttle.json").unlink(missing_ok=True)
    return user


@pytest.fixture
def player(aoc):
    aoc.log_in()
    aoc.day(text=None)
    return aoc


@pytest.fixture
def own_python(aoc):
    """Run the days in the runner's Python, whatever --days-in says. This is for what only a recent CPython does."""
    aoc.env.pop("VIRTUAL_ENV", None)


@pytest.fixture(params=["fork", "spawn"])
def either_start(request, aoc):
    """Run the test on both ways of starting a worker."""
    if request.param == "spawn":
        aoc.env["AOC_SPAWN"] = "1"


@pytest.fixture(params=["cpython", "pypy3"])
def python(request):
    """Run the test with each kind of Python for the day. This is the value for --python."""
    if request.param == "cpython":
        return sys.executable
    return shutil.which("pypy3") or pytest.skip("pypy3 is not installed")
