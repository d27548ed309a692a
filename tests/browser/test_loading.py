"""Where Python and its packages come from, and what happens when they do not arrive."""

import json
import shutil
import zipfile
from hashlib import sha256

import pytest
from playwright.sync_api import expect

from framework.plugins.site.bundle import CDN, LOCK
from tests.browser.reader import PYODIDE, WARNED, error, run


@pytest.fixture
def with_numpy(tmp_path):
    """A copy of Pyodide with one made-up wheel, in NumPy's place."""
    folder = shutil.copytree(PYODIDE, tmp_path / "pyodide")
    with zipfile.ZipFile(wheel := folder / "numpy-1.0-py3-none-any.whl", "w") as archive:
        archive.writestr("numpy.py", "length = 12\nclass floating: pass\nbool_ = ndarray = floating")
        archive.writestr("numpy-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: numpy\nVersion: 1.0\n")
    lock = json.loads((folder / LOCK).read_text())
    lock["packages"]["numpy"] |= {"file_name": wheel.name, "sha256": sha256(wheel.read_bytes()).hexdigest()}
    (folder / LOCK).write_text(json.dumps(lock))
    return folder


def test_a_failed_download_is_named_and_can_be_tried_again(aoc, visit):
    aoc.day()
    page = visit("2019/1/")
    page.fill("#input", "2 3")
    for name, kept in [
        ("pyodide/pyodide.asm.wasm", None),
        ("pyodide/pyodide.asm.wasm", 100_000),
        ("pyodide/python_stdlib.zip", None),
        ("pyodide/python_stdlib.zip", 100_000),
        ("pyodide/pyodide.asm.mjs", 100_000),
        ("static/python.zip", 1000),
        ("static/worker.js", None),
    ]:
        path = aoc.folder / "sub/path" / name
        whole = path.read_bytes()
        path.write_bytes(whole[:kept]) if kept else path.unlink()
        run(page, status="Failed.")
        line, details = error(page)
        assert "Python could not be loaded" in line and path.name in details
        path.write_bytes(whole)
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[id^=part] .answer")).to_have_text(["5", "6"])


def test_a_package_comes_from_the_cdn_and_numpy_has_a_caveat(aoc, visit, with_numpy):
    """The CDN is played by a folder."""
    wheels_arrive = False

    def cdn(route):
        name = route.request.url.removeprefix(CDN)
        if name.endswith(".whl") and not wheels_arrive:
            return route.abort()
        return route.fulfill(path=with_numpy / name, headers={"Access-Control-Allow-Origin": "*"})

    aoc.day("def part1(text): return 1\ndef part2(text): import numpy; return numpy.length")
    page = visit("2019/1/", pyodide=None)
    page.context.route(f"{CDN}*", cdn)
    assert run(page, "a", "Failed.")[0] == "1"
    assert "could not be loaded" in page.inner_text("#error") and "numpy" in error(page)[1]
    wheels_arrive = True
    assert run(page, status=WARNED) == ["1", "12"]
    expect(page.locator("#caveat")).to_contain_text("NumPy, whose default integer has 32 bits")


def test_a_bundled_wheel_serves_a_picture_and_a_missing_one_is_named(aoc, visit, with_numpy):
    aoc.day()
    aoc.day("import networkx", day=2)
    picture = (
        """def draw(data, frame): import numpy; return numpy.length, '<svg xmlns="http://www.w3.org/2000/svg"/>'"""
    )
    aoc.write("days/y2019/pictures/day01.py", picture)
    aoc.write("days/y2019/day01.toml", "[[example]]\ninput = '1'")
    page = visit("2019/1/", with_numpy)
    run(page, "1")
    expect(page.locator("#caption")).to_have_text("12")
