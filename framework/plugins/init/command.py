"""Find the solutions and inputs that you have in this folder, and write where they are to aoc.toml.

aoc init                     in the top folder of your solutions
aoc init --try               also run your days, to find out how each is called
aoc init --year 2021         if the paths of your files do not say their year

Run it again whenever you add solutions in a new place. It adds what aoc.toml lacks, and keeps what you wrote.
It changes no other file. Without --try, it runs none of your code.
"""

import os
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path

from ...commands import arguments
from ...console import can_ask, confirm, count, note, one_line, safe, say, unheard
from ...errors import UsageError
from ...files import create, replace, stored
from ...model import Day, Solvers
from ...puzzle import Puzzle, year_of
from ...session import Session
from ...workspace import find_workspace, shown
from ..aocd.player import Player, player_of
from ..gitignore.copies import plain_text_warning
from ..layout.tables import DEFAULT_INPUTS, InputPlace, input_place, layout_of, table_text
from ..scripts.kinds import is_unfinished
from . import updating
from .blanks import hiding_advice, written_solvers
from .code import read_code
from .drafting import EMPTY_DRAFT, first_draft
from .input_search import Inputs, InputSearch
from .survey import LeftOut, Survey, left_out, puzzle_of_path, survey, table_for_second_part
from .trial import Keys
from .trying import try_days

MOST_FILES_NAMED = 3


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("--year", type=int, help="the year of solutions whose paths do not say it")
    parser.add_argument("--inputs", metavar="PATTERN", help='where your inputs are, such as "{year}/data/{day}.txt"')
    parser.add_argument("--try", dest="trial", action="store_true", help="run the days whose answers are known")
    parser.add_argument("--python", metavar="PATH", help="with --try: the interpreter or environment for your code")
    parser.add_argument(
        "--timeout",
        type=arguments.seconds,
        default=10.0,
        metavar="S",
        help="with --try: seconds for a run (default 10)",
    )


def run(args: Namespace) -> int:
    if args.year is not None:
        year_of(args.year)  # raises for a year that has no puzzles
    session: Session = args.session
    root = Path.cwd()
    session.move_to(root)
    if args.trial:
        session.load_plugin_files()
    with unheard():
        player = player_of(session, lenient=True)
    found = survey(root, args.year or layout_of(root).year)
    inputs = _InputFinder(root, found, player, args.inputs)

    known_before = set(written_solvers(session.own_solvers()))
    is_new = _write_first_draft(root, found, inputs)
    changes = [] if is_new else _update_tables(session, root, found, args.year)
    solvers = written_solvers(session.own_solvers())
    changes += inputs.name_in_settings(solvers)
    if not is_new:
        _say_all(changes)
    if not (is_new or changes or args.trial):
        say("Nothing was added to aoc.toml.")

    preferred = [days[0] for days in solvers.values()]
    _show_years(preferred, root)
    inputs.show(solvers)
    own = session.own_solvers()
    reasons = _show_other_files(root, found, own)
    if warning := plain_text_warning(root, [*layout_of(root).input_places, *inputs.evidence]):
        say(safe(warning))
    _say_all([advice for days in own.values() if (advice := hiding_advice(days[0]))])

    if args.trial or ((is_new or changes) and _is_unsure(found, preferred) and _accepts_trial()):
        return try_days(session, found, known_before, inputs.name_in_settings, player, args.python, args.timeout)
    say(f"Next: {_next_step(found, preferred, reasons)}")
    return 0


def _say_all(lines: list[str]) -> None:
    for line in lines:
        say(safe(line))


def _taken_files(session: Session, root: Path) -> set[str]:
    return {shown(path, root) for days in session.solvers().values() for day in days for path in day.paths}


def _write_first_draft(root: Path, found: Survey, inputs: "_InputFinder") -> bool:
    """Write aoc.toml, and return True, unless there is one that says anything already."""
    path = root / "aoc.toml"
    was_empty = stored(path).strip() == EMPTY_DRAFT.strip()
    if os.path.lexists(path) and not was_empty:
        return False
    text = first_draft(found, inputs.usual())
    if create(path, text):
        say("Created aoc.toml.")
        if outer := find_workspace(root.parent):
            note(f"{outer} holds solutions too. To keep all together, delete this aoc.toml and run `aoc init` there.")
    elif was_empty and text != EMPTY_DRAFT:
        replace(path, text, path.stat().st_mode)
        say("Filled in aoc.toml.")
    else:
        return False
    return True


def _update_tables(session: Session, root: Path, found: Survey, year: int | None) -> list[str]:
    """Add the solutions that aoc.toml lacks. A `year` that is of no use for those corrects the year of the others."""
    solved = set(written_solvers(session.own_solvers()))
    changes = updating.add_missing_tables(root, found, _taken_files(session, root), solved)
    if year is None:
        return changes
    if not changes and all(puzzle.year != year for puzzle in solved):
        changes = updating.correct_year(root, year)
    for other, tables in updating.years_given_by_hand(root).items():
        if other != year:
            note(f"{tables[0].files} still counts as {other}. If that is wrong, change `year = {other}` in aoc.toml.")
    return changes


class _InputFinder:
    """Finds where each year keeps its inputs, writes that to aoc.toml, and shows it."""

    def __init__(self, root: Path, found: Survey, player: Player, named: str | None) -> None:
        """`named` is the pattern of --inputs, which outranks any evidence."""
        self._root, self._found = root, found
        self._is_logged_in = player.account is not None
        self._search = InputSearch(root, found, player.input)
        self.evidence: dict[InputPlace, str] = {}  # why each place that was found holds inputs
        self._named = None if named is None else _named_place(root, named, found.year)

    def usual(self) -> InputPlace | None:
        """Return the place for the `inputs` of a new aoc.toml."""
        has_modules = any(name.startswith("days/y20") for name in self._found.names)
        if has_modules and updating.files_in(self._root, DEFAULT_INPUTS):  # those days must keep their inputs
            return None
        if self._named and self._named.year in (None, self._found.year):
            return self._named
        solved = {file.puzzle for table in self._found.tables for file in table.files}
        return self._remember(self._search.best(solved))

    def _remember(self, inputs: Inputs | None) -> InputPlace | None:
        if inputs is None:
            return None
        self.evidence.setdefault(inputs.place, inputs.why)
        return inputs.place

    def name_in_settings(self, solvers: Solvers) -> list[str]:
        """Write `inputs` for each year whose inputs are not where aoc.toml says. Return a line for each change."""
        changes = []
        for year, puzzles in _by_year(solvers).items():
            place = None
            if self._named and updating.files_in(self._root, self._named, year):
                place = self._named
            elif not self._files_of(puzzles) and not self._has_own_line(puzzles):
                place = self._remember(self._search.best(set(puzzles), year))
            if place:
                changes += updating.name_inputs(self._root, puzzles, place)
        return changes

    def _has_own_line(self, puzzles: list[Puzzle]) -> bool:
        """Return whether tables say where all these inputs are. That stands, even while the files are missing."""
        own = [table.inputs for table in layout_of(self._root).tables]
        return all(any(updating.place_of(self._root, puzzle) is place for place in own) for puzzle in puzzles)

    def _files_of(self, puzzles: list[Puzzle]) -> dict[str, int]:
        """Return how many files of their year each place for these puzzles' inputs has, if it has any."""
        places = dict.fromkeys(updating.place_of(self._root, puzzle) for puzzle in puzzles)
        counts = {place.pattern: len(updating.files_in(self._root, place, puzzles[0].year)) for place in places}
        return {pattern: number for pattern, number in counts.items() if number}

    def show(self, solvers: Solvers) -> None:
        counts: Counter[str] = Counter()
        lacking = {}
        for year, puzzles in _by_year(solvers).items():
            files = self._files_of(puzzles)
            counts.update(files)
            if not files:
                lacking[year] = puzzles
        reasons = {place.pattern: f", found {why}" for place, why in self.evidence.items()}
        for pattern, number in counts.items():
            say(one_line(f"Inputs: {count(number, 'file')} at {pattern}{reasons.get(pattern, '')}."))
        if not lacking:
            return
        which = f" for {', '.join(map(str, lacking))}" if counts else ""
        when = "On the first run" if self._is_logged_in else "After `aoc login`"
        say(f"Inputs: none found{which}. {when}, aoc fetches them and gives them to your code.")
        possible = [each for year, puzzles in lacking.items() if (each := self._search.possible(set(puzzles), year))]
        for place, file in dict(reversed(possible)).items():
            say(one_line(f'If {file} is your input, run: aoc init --inputs "{place.pattern}"'))
        if not possible:
            say('If you keep them in this folder, say where, as in: aoc init --inputs "{year}/data/{day}.txt"')


def _named_place(root: Path, pattern: str, year: int | None) -> InputPlace:
    """Return the place that --inputs names, or raise AocError. `year` is for a pattern that does not say its own."""
    if "{year}" in pattern:
        year = None
    elif puzzle := puzzle_of_path(pattern.replace("{day}", "1"), year):
        year = puzzle.year
    elif year is None:
        raise UsageError(f"--inputs {pattern} does not say the year. Put {{year}} in it, or give --year.")
    place = input_place(pattern, "--inputs", year)
    if not updating.files_in(root, place):
        raise UsageError(f"No file fits --inputs {pattern}. Write the path from this folder, with {{day}} for the day.")
    return place


def _by_year(puzzles: Iterable[Puzzle]) -> dict[int, list[Puzzle]]:
    years: dict[int, list[Puzzle]] = {}
    for puzzle in puzzles:
        years.setdefault(puzzle.year, []).append(puzzle)
    return years


def _show_years(solvers: list[Day], root: Path) -> None:
    """Print a line for each year and pattern, with its days and its first file."""
    groups: dict[tuple[int, object], list[Day]] = {}
    for solver in solvers:
        groups.setdefault((solver.year, solver.settings.get("files")), []).append(solver)
    for (year, _), days in groups.items():
        when = f"{year} days {_ranges([day.day for day in days])}" if len(days) > 1 else str(days[0].puzzle)
        files = shown(days[0].path, root)
        if len(days) > 1 or len(days[0].paths) > 1:
            files += ", ..."
        say(one_line(f"  {when:<24}  {files}"))
    say(f"Found {count(len(solvers), 'day')}.")


def _ranges(numbers: list[int]) -> str:
    """Return ascending numbers as in `1-3 5 7-8`."""
    firsts = [number for number in numbers if number - 1 not in numbers]
    lasts = [number for number in numbers if number + 1 not in numbers]
    return " ".join(str(first) if first == last else f"{first}-{last}" for first, last in zip(firsts, lasts))


def _show_other_files(root: Path, found: Survey, solvers: Solvers) -> dict[LeftOut, list[str]]:
    """Show the variants, and the files that were not added. Return the latter, by the reason."""
    every = [day for days in solvers.values() for day in days]
    variants = [shown(path, root) for day in every if day.variant_of for path in day.paths]
    if variants:
        say(one_line(f"Variants, which run with --all-solvers: {_some_files(variants)}"))
    reasons = left_out(root, found, {shown(path, root) for day in every for path in day.paths}, set(solvers))
    for why in [why for why in LeftOut if why in reasons]:
        names = reasons[why]
        say(one_line(f"Not added, as {why.value}: {_some_files(names)}"))
        _say_all([f"  {line}" for line in _how_to_add(why, names[0], found.year)])
    if any(table.submits for table in found.tables):
        say(
            "Some of this code submits answers by itself. Under aoc it cannot reach the site, and stops where it tries."
        )
    return reasons


def _how_to_add(why: LeftOut, name: str, year: int | None) -> list[str]:
    """Return the lines that say how to add this file, if its day may have no other solution."""
    if why is LeftOut.NO_YEAR:
        return ["To add such files, run: aoc init --year YEAR"]
    if why is LeftOut.SOLVED:
        return _advice_for_second_part(name, year)
    if why is LeftOut.NO_SOLUTION:
        return []
    puzzle = puzzle_of_path(name, year)
    fields: Keys = {"files": name, "year": "YEAR", "day": "DAY"}
    if puzzle:
        fields |= {"year": puzzle.year, "day": puzzle.day}
    if why is LeftOut.OTHER_LANGUAGE:
        fields["command"] = "YOUR_COMMAND {file}"
    return ["If that is a solution, add a table to aoc.toml:", *_table_to_write(fields)]


def _advice_for_second_part(name: str, year: int | None) -> list[str]:
    """Return the lines that say how to run this file as part 2 of a day, or none if its name does not suggest that."""
    fields = table_for_second_part(name, year)
    if fields is None:
        return []
    advice = f"If {name} solves part 2, put this in aoc.toml, ahead of any other [[solvers]] table:"
    return [advice, *_table_to_write(fields)]


def _table_to_write(fields: Mapping[str, object]) -> list[str]:
    """Return a table's indented lines, for a message. The user replaces YEAR and DAY, so they get no quotes."""
    text = table_text(fields).replace('"YEAR"', "YEAR").replace('"DAY"', "DAY")
    return [f"  {line}" for line in text.splitlines()]


def _some_files(names: list[str]) -> str:
    """Return the number of these files, and the first few names."""
    listed = names[:MOST_FILES_NAMED]
    if len(names) > MOST_FILES_NAMED:
        listed.append("...")
    return f"{count(len(names), 'file')} ({', '.join(listed)})"


def _is_unsure(found: Survey, solvers: list[Day]) -> bool:
    """Return whether some days have calls that were only guessed, or files that no table runs."""
    has_dated_files = any(candidate.puzzles for candidate in found.candidates)
    return any(table.calls for table in found.tables) or (has_dated_files and not solvers)


def _accepts_trial() -> bool:
    question = "aoc cannot tell how to call some of your code. Run it to find out (aoc init --try)?"
    return can_ask() and confirm(question)


def _next_step(found: Survey, solvers: list[Day], reasons: dict[LeftOut, list[str]]) -> str:
    if any(is_unfinished(solver.settings) for solver in solvers):
        return "aoc init --try, which runs your code to finish the calls in aoc.toml. Or finish them yourself."
    if _has_uncalled_functions(found, solvers):
        return "aoc init --try, which runs your code to find out how to call its functions."
    if solvers:
        return f"aoc run {solvers[0].puzzle.args}, or aoc run --all"
    if LeftOut.NO_YEAR in reasons:
        return "aoc init --year YEAR, with the year of your solutions."
    return "start a day with `aoc new YEAR DAY`. Or put your solutions in this folder, and run `aoc init` again."


def _has_uncalled_functions(found: Survey, solvers: list[Day]) -> bool:
    """Return whether aoc.toml runs a file as a script, though the file only defines functions for the parts."""
    with_calls = {file.puzzle for table in found.tables if table.calls for file in table.files}
    scripts = [solver for solver in solvers if solver.kind == "script" and solver.puzzle in with_calls]
    codes = (read_code(Path(solver.path), solver.day) for solver in scripts)
    return any(code.calls and not code.is_script for code in codes)
