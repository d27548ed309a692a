"""The Python API, in a program of the user's."""

import re
import textwrap

from tests.support.user import CHECKOUT, is_running


def program(aoc, code, **options):
    done = aoc.python("-c", f"from framework import *\nsession = Session()\n{textwrap.dedent(code)}", **options)
    assert (done.code, done.err) == (0, ""), done
    return done.out.splitlines()


def test_it_fetches_runs_and_submits_and_prints_nothing(aoc, site):
    aoc.log_in()
    aoc.day("def part1(text): print('noise'); return sum(map(int, text.split()))", text=None)
    aoc.write("in.txt", "5")
    code = """
        print(session.input(2019, 1).text.split())
        for given in (None, "in.txt", "6\\r\\n7\\n", Input("mine", "mine", "8")):
            print(session.run(2019, 1, part=1, input=given)[0].parts[0].answer)
        print(session.submit(2019, 1)[::2], session.submit(2019, 1, answer=24).right)
    """
    assert program(aoc, code) == ["['1', '2', '3', '4']", "10", "5", "13", "8", "(True, 1) True"]
    assert site.posts == [(1, "10"), (2, "24")]


def test_a_request_takes_the_keywords_too_and_an_expected_answer_may_be_a_number(aoc):
    aoc.day()
    code = """
        given = Input("mine", "mine", "2 3", expected={2: 6})
        [result] = session.run(Request([Puzzle(2019, 1)]), part=2, input=given)
        print([(part.part, part.status) for part in result.parts])
    """
    assert program(aoc, code) == ["[(2, 'correct')]"]


def test_it_raises_what_the_command_would_say(aoc, site):
    aoc.log_in()
    aoc.day("def part1(text): return 0", text=None)
    calls = "run(2019, 26)", "run(2019, 2)", "run(2019, 1, part=3)", "submit(2019, 1)", "submit(2019, 1, answer=1.5)"
    calls += "submit(2021, 4)", "submit(2019, 1, answer=5, part=3)", "input(2099, 1)"
    code = "".join(f"try: session.{call}\nexcept AocError as error: print(repr(error))\n" for call in calls)
    said = program(aoc, code)
    words = ["calendar", "no solver", "1 or 2", "it is zero", "whole number", "of your own", "1 or 2", "locked"]
    assert [word in line for word, line in zip(words, said)] == [True] * len(words) and site.posts == []


def test_another_workspace_and_a_thread_with_a_running_loop(aoc):
    aoc.day()
    code = f"""
        import asyncio
        async def cell(): return await asyncio.to_thread(Session(workspace={str(aoc.folder)!r}).run, 2019)
        print([part.answer for part in asyncio.run(cell())[0].parts])
    """
    assert program(aoc, code, cwd=aoc.home) == ["['10', '24']"]


def test_processes_last_for_one_call_or_one_with(aoc):
    aoc.day("import os\ndef part1(text): return f\"{os.environ.get('N')}-{os.getppid()}\"")
    code = """
        import os
        def run(): print(session.run(2019, 1)[0].parts[0].answer)
        run()
        with session:
            run(); run()
            os.environ["N"] = "5"
            run()
        try: os.waitpid(-1, os.WNOHANG)
        except ChildProcessError: print("no children")
    """
    *runs, last = program(aoc, code)
    values, parents = zip(*(line.split("-") for line in runs))
    assert (values, last) == (("None", "None", "None", "5"), "no children")
    assert parents[1] == parents[2] and not any(map(is_running, parents))


def test_the_manuals_example_runs(aoc, site):
    from tests.support import bingo

    aoc.cached(2021, 4, bingo.game())
    code = re.search(r"(?s)```python\n(.*?)```", (CHECKOUT / "docs/reference/api.md").read_text())[1]
    assert len(program(aoc, code)) == 3
