import pytest

SOLVES = "n = int(input())\nprint('Part 1:', n + {})\nprint('Part 2:', n + 2)"


@pytest.fixture
def scripts(aoc):
    aoc.cached(2019, 15, "40\n", 41, 42)
    aoc.script(SOLVES.format(1), "2019/15.py", 'scripts = ["{year}/{day}.py"]')
    return aoc


def solvers(done):
    return [result["solver"] for result in done.results]


def test_a_file_beside_a_script_is_a_variant(scripts):
    file, name = "15_fast.py", "fast"
    scripts.write("2019/15-with-numpy.py", SOLVES.format(1))
    scripts.write(f"2019/{file}", SOLVES.format(1))
    scripts.write("2019/15.toml", "[[example]]\ninput = '1'\npart1 = 2")
    assert solvers(scripts.json("run 2019")) == ["script"]
    assert solvers(scripts.json("run 2019 15 --all-solvers")) == ["script", "with-numpy", name]
    assert solvers(scripts.json("run", f"2019/{file}")) == solvers(scripts.json("run 2019 15 --solver", name)) == [name]
    assert scripts.json("run", f"2019/{file}", "--example", "--part", "1").statuses == ["correct"]
    assert sorted(solvers(scripts.json("bench 2019 15 --all-solvers --budget 0"))) == [name, "script", "with-numpy"]


def test_a_wrong_variant_fails_the_year(scripts):
    scripts.write("2019/15_fast.py", SOLVES.format(7))
    assert scripts("run 2019").code == 0 and scripts("run 2019 --all-solvers").code == 1


def test_a_picture_or_a_test_does_not_fail_the_year(scripts):
    files = {
        "15_test.py": "print(1)",
        "15_viz.py": "print(1)",
        "15_draw.py": "import no_such_graphics",
        "15_map.py": "input()\nprint('wrote map.png')",
        "15_check.py": "def test_it(): pass",
    }
    for file, code in files.items():
        scripts.write(f"2019/{file}", code)
    scripts.write("2019/15.toml", "[[example]]\ninput = '1'\npart1 = 2")
    for words in (["init", "-q"], ["add", "2019/15.py"], ["-c", "user.name=E", "-c", "user.email=", "commit", "-m."]):
        assert scripts.run(["git", *words]).code == 0
    bench = "bench 2019 --all-solvers --budget 0"
    for line in ("run 2019 --strict", "run 2019 --all-solvers --strict", bench, f"{bench} --against HEAD"):
        done = scripts(line)
        assert done.code == 0, done
    assert scripts.python("-m", "pytest", "-q", "2019/15.toml").code == 0
    scripts("readme")
    assert not any(file in (scripts.folder / "README.md").read_text() for file in files)


def test_a_variant_that_crashes_says_so_and_fails_when_it_is_asked_for(scripts):
    scripts.write("2019/15_fast.py", "1 / 0")
    assert "ZeroDivisionError" in scripts("run 2019 --all-solvers").out
    for line in ("run 2019/15_fast.py", "run 2019 15 --all-solvers", "run 2019 --solver fast"):
        assert scripts(line).code == 1


def test_a_variant_of_one_part_and_of_a_title(aoc):
    aoc.cached(2019, 15, "40\n", 41, 42)
    for name, step in (("part1", 1), ("part2", 2), ("part2_fast", 2)):
        aoc.script(f"print(int(input()) + {step})", f"2019/15/{name}.py", 'scripts = ["{year}/{day}/part{part}.py"]')
    assert aoc.json("run 2019 --all-solvers").statuses == ["correct", "correct", "unsolved", "correct"]
    for name in ("15_oxygen", "15_oxygen_fast"):
        aoc.script(SOLVES.format(1), f"2019/{name}.py", 'scripts = ["{year}/{day}_*.py"]')
    assert solvers(aoc.json("run 2019 --all-solvers")) == ["script", "fast"]


def test_a_picture_does_not_hide_a_script_that_has_a_title(aoc):
    for day, name in ((15, "oxygen"), (16, "garden_plot")):
        aoc.cached(2019, day, "40\n", 41, 42)
        aoc.script(SOLVES.format(1), f"2019/{day}_{name}.py", 'scripts = ["{year}/{day}_*.py"]')
    aoc.write("2019/15_viz.py", "print('#.#')")
    assert aoc.json("run 2019 --all-solvers").statuses == ["correct"] * 4


def test_a_file_of_another_table_is_no_variant(scripts):
    scripts.write("aoc.toml", 'scripts = ["{year}/{day}_{part}.py", "{year}/{day}.py"]')
    scripts.write("2019/15_2.py", "print(int(input()) + 2)")
    assert solvers(scripts.json("run 2019 --all-solvers")) == ["script"]
