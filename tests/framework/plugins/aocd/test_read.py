import pexpect

from tests.support.standin import GNOME
from tests.support.user import screen


def test_markdown_in_a_pipe_and_part_2_once_it_is_won_in_a_browser(aoc, site):
    aoc.log_in()
    assert aoc("read 2019 1").out == (
        "## --- Day 1: Sleigh Sums ---\n\nAdd the *weights* up.\n\n```\n2\n5\n```\n\nThese make **`7`**.\n"
    )
    site.elf.stars[2019, 1] = 1
    assert aoc("read 2019 1 --part 2").out.startswith("## --- Part Two ---")
    assert "Part Two" in aoc("read 2019 1").out and len(site.requests) == 2
    assert "Part Two" not in aoc("read 2019 1", AOC_SESSION=GNOME).out


def test_the_cached_text_shows_without_a_network(aoc, site):
    aoc.log_in()
    aoc("read 2019 1")
    site.close()
    done = aoc("read 2019 1")
    assert done.code == 0 and "Sleigh Sums" in done.out and "cached text" in done.err


def test_a_terminal_gets_emphasis_and_nothing_else_that_acts(aoc, site):
    site.prose = "<em>Bold</em> [red]plain[/red] &#27;\x1b[2J\x9b<ul><li>one <code>a*b</code></li></ul>"
    output = aoc.terminal("read 2019 1").read()
    assert "\x1b[1mBold" in output and "\x1b[2J" not in output and "\x9b" not in output
    assert "[red]plain[/red]" in screen(output) and "  - one a*b" in screen(output) and "    2\n    5" in screen(output)
    piped = aoc("read 2019 1").out
    assert "Bold" in piped and "\x1b" not in piped


def test_a_long_text_is_paged(aoc, site):
    site.example = "\n".join(map(str, range(50)))
    aoc.terminal("read 2019 1", PAGER="cat > paged").expect(pexpect.EOF)
    assert "49" in (aoc.folder / "paged").read_text()


def test_lists_are_read_as_a_browser_reads_them(aoc, site):
    site.prose = "<ul><li>holly<li>ivy</li><p>mistletoe</p><ul><li>fir</ul></ul><p>after"
    shown = screen(aoc.terminal("read 2019 1").read())
    assert "  - holly\n  - ivy\n    mistletoe\n      - fir\n\nafter" in shown.replace("\n\n\n", "\n\n")
    assert "- holly\n- ivy\n" in aoc("read 2019 1").out


def test_markdown_keeps_the_spaces_of_an_example(aoc, site):
    site.example = "   \n  a  \n\n b ``` "
    assert f"````\n{site.example}\n````" in aoc("read 2019 1").out


def test_a_closed_part_2_is_an_error(aoc):
    done = aoc("read 2019 1 --part 2")
    assert done.code == 1 and "`aoc login`" in done.err and "part 1" in done.err
