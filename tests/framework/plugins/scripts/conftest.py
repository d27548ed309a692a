from typing import NamedTuple

import pytest


class Outcome(NamedTuple):
    answers: list
    statuses: list
    error: str
    title: str


class Outcomes(dict):
    """Each case's Outcome. `done` is the whole command."""

    def all_give(self, *answers):
        assert {case: each.answers for case, each in self.items()} == {case: list(answers) for case in self}, self.done


@pytest.fixture
def run_each(aoc):
    """Run up to 25 cases in one command. Each is a day of 2019, such as 2019/01/main.py, with `text` as its input.

    A case is the code of that file, or what `code_of` turns into that. `beside` has the files for each day's folder.
    In all of these, `<day>` stands for the day's number.
    """

    def run(cases, options="", text="4\n6\n", code_of=str, beside=None, file="main.py", settings="", **env):
        cases = list(cases)
        aoc.write("aoc.toml", f'scripts = ["{{year}}/{{day}}/{file}"]\n{settings}')
        for day, case in enumerate(cases, 1):
            if text:
                aoc.write(f"inputs/2019/{day:02}.txt", text)
            for name, content in {file: code_of(case), **(beside or {})}.items():
                content = content.replace("<day>", str(day)) if isinstance(content, str) else content
                aoc.write(f"2019/{day:02}/{name}".replace("<day>", str(day)), content)
        outcomes = Outcomes()
        outcomes.done = aoc.json(f"run 2019 1-{len(cases)} {options}", **env)
        for case, result in zip(cases, outcomes.done.results, strict=True):
            answers, statuses, errors = (
                [part[key] for part in result["parts"]] for key in ("answer", "status", "error")
            )
            outcomes[case] = Outcome(answers, statuses, next(filter(None, errors), ""), result["title"])
        return outcomes

    return run
