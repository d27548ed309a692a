import pytest

from framework.plugins.page_examples.guessing import guess, guess_second, read

REAL = "12 -> 40\n7 -> 311\n90 -> 2"
SMALL, LARGE = "1 -> 2\n3 -> 4", "5 -> 6\n7 -> 8\n9 -> 1"


def block(lead, text):
    return f"<p>{lead}</p><pre><code>{text}\n</code></pre>"


def result(words, value):
    return f"<p>{words} <code><em>{value}</em></code>.</p>"


FIRST = block("For example:", SMALL) + result("That takes", 3)
BOTH = FIRST + block("Here is a larger example:", LARGE) + result("It takes", 9)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (block("A reindeer looks like this:", "}o{") + FIRST, (SMALL, "3")),
        (FIRST + block("After one night, the example becomes:", LARGE) + result("In all,", 8), (SMALL, "8")),
        (BOTH, (LARGE, "9")),
        (FIRST + result("This larger example takes", 9)[:-5] + f":</p><pre>{LARGE}</pre>", (LARGE, "9")),
        (FIRST + "<p>Fly for <code><em>50</em></code> nights. <em>How many hops?</em></p>", (SMALL, "3")),
        (block("For example:", SMALL) + "<p>So <em><code>2 * 3 = 6</code></em>.</p>", (SMALL, "6")),
        ("<p>Count the hops.</p>", None),
    ],
)
def test_part_1(text, wanted):
    assert guess(read(text), REAL) == wanted


def test_an_input_of_one_line_may_stand_in_a_list():
    items = "<li><code>xyzzy</code> has <code><em>2</em></code><li><code>plugh</code> has <code><em>4</em></code>"
    assert guess(read(f"<ul>{items}</ul>"), "frobnicate") == ("plugh", "4")


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (block("The same example now gives:", "0 -> 0\n1 -> 1") + result("That is", 5), (SMALL, "5")),
        (block("Hops may repeat. For example:", "2 -> 2\n2 -> 2") + result("That is", 5), ("2 -> 2\n2 -> 2", "5")),
        (result("The larger example now takes", 5), (LARGE, "5")),
    ],
)
def test_part_2(text, wanted):
    assert guess_second(read(BOTH), read(text), REAL, SMALL) == wanted
