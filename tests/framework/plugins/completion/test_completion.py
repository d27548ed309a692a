import pytest

from tests.support.user import AOC


@pytest.mark.parametrize(
    ("typed", "offered"),
    [("aoc pla", "play"), ("aoc run --wat", "--watch"), ("aoc run 2019 ", "7"), ("aoc run 2019", "2019")],
)
def test_completion_in_powershell(aoc, typed, offered):
    """Ask as the printed script does. PowerShell gives it the command without any space at the end."""
    aoc.day(day=7)
    reply = aoc.home / "completions"
    variables = {
        "COMP_LINE": typed.rstrip(),
        "COMP_POINT": str(len(typed)),
        "_ARGCOMPLETE": "1",
        "_ARGCOMPLETE_IFS": "\n",
        "_ARGCOMPLETE_SHELL": "powershell",
        "_ARGCOMPLETE_STDOUT_FILENAME": str(reply),
    }
    script = aoc("completion powershell").out
    assert "Register-ArgumentCompleter -Native -CommandName aoc" in script
    assert all(f"$env:{name} = " in script for name in variables)
    aoc("", **variables)
    assert reply.read_text().split() == [offered]


@pytest.mark.parametrize(
    ("line", "offered"),
    [("aoc pla", "play"), ("aoc run --wat", "--watch"), ("aoc run 2019 ", "7"), ("aoc run 2019", "2019")],
)
def test_completion_in_bash(aoc, line, offered):
    aoc.day(day=7)
    ask = f"COMP_LINE='{line}' COMP_POINT={len(line)} COMP_TYPE=9; _python_argcomplete {AOC}; echo ${{COMPREPLY[@]}}"
    assert aoc.run(["bash", "-c", aoc("completion bash").out + ask]).out.split() == [offered]
