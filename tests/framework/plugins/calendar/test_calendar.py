import re


def test_a_year_shows_its_solvers_inputs_and_stars(aoc, site):
    aoc.day(day=3, text=None)
    aoc.cached(2019, 3, "1\n", 1, 1)
    aoc.cached(2019, 4, "1\n", 1)
    shown = aoc("list 2019").out
    assert re.findall(r"\d+", shown.splitlines()[0]) == ["2019", "1", "2", "3"]
    marks = dict(re.findall(r"(?<!\d)(\d) +([Si★][Si★ ]*?) *(?=\d|\n)", shown))
    assert {day: text.replace(" ", "") for day, text in marks.items()} == {"3": "Si★★", "4": "i★"}
    assert site.requests == []
