"""The Session, which every command, every plugin and the Python API work through. See docs/reference/api.md."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from . import report as reports
from .accounts import find_account, is_logged_in
from .console import note, relay, unheard
from .errors import AocError, UsageError
from .execute import history
from .execute.jobs import options_for
from .execute.pool import Pool
from .execute.pythons import Pythons
from .execute.runner import run_tasks
from .files import stored
from .inputs import answers_file
from .inputs import files as input_files
from .inputs.aocd import AocdPlugin, Player, PrivateData, private_data
from .inputs.examples import Examples
from .inputs.plan import Planner
from .judge.strict import Shortfall, failures
from .model import WORKSPACE, Day, Input, Lookup, Report, ReportWrapper, Request, Result, Stop, Task, Verdict
from .plugins import Plugins
from .puzzle import YEARS, Page, Puzzle, puzzle_of, year_of
from .report.public_log import public_failure
from .solvers import days, selection, tables
from .solvers.selection import Solvers
from .standing import objection
from .worker.places import stamp
from .workspace import find_workspace, input_paths

if TYPE_CHECKING:
    from .inputs.page_examples import PageExamples
    from .scaffold import Written
    from .submission import Attempt, Proposal


class Session:
    """A workspace, an account and the plugins. It prints nothing by itself, and raises AocError.

    Within `with`, the processes that have loaded libraries last from one run to the next.
    """

    def __init__(
        self, workspace: str | os.PathLike[str] | None = None, user: str | None = None, *, pool: Pool | None = None
    ) -> None:
        self._start = None if workspace is None else Path(workspace).expanduser().resolve()
        if self._start and not self._start.is_dir():
            raise UsageError(f"The workspace {workspace} is not a folder.")
        self.user = user
        self._pool = pool or Pool()
        self._depth = 0  # of `with` blocks

    def __enter__(self) -> Self:
        self._depth += 1
        return self

    def __exit__(self, *_: object) -> None:
        self._depth -= 1
        if self._depth == 0:
            self._pool.close()

    @cached_property
    def workspace(self) -> Path | None:
        return find_workspace(self._start) or self._start

    @cached_property
    def plugins(self) -> Plugins:
        core = {
            "tables": tables,
            "days": days,
            "input-files": input_files,
            "aocd": AocdPlugin(),
            "reports": reports,
        }
        return Plugins(core)

    # A run: select the solvers, get their inputs, and execute them.

    def run(
        self,
        year: int | Request,
        day: int | None = None,
        *,
        part: int | None = None,
        example: bool | int = False,
        solver: str | None = None,
        input: str | os.PathLike[str] | Input | None = None,
        python: str | None = None,
        timeout: float | None = None,
        report: Report | None = None,
    ) -> list[Result]:
        """Run a day or a year, and return the results. A command gives a whole Request in place of the date."""
        if isinstance(year, Request):
            request = year
        else:
            request = Request(year_of(year) if day is None else [puzzle_of(year, day)])
        request = _with_options(request, example, input, part=part, solver=solver, python=python, timeout=timeout)

        solvers = self.select(request)
        tasks = self.plan(solvers, request)
        return self.execute(tasks, request, report) or []

    def select(self, request: Request) -> list[Day]:
        """Return the solvers that the request asks for. Raise UsageError if it cannot be run."""
        found = self.solvers([request.puzzles[0].year] if request.puzzles else YEARS)
        solvers = selection.select(request, found, self.workspace)
        pythons = Pythons(request, solvers, self.workspace)  # raises now if that is wrong, before any input is fetched
        pythons.note_missing(solvers)
        return solvers

    def solvers(self, years: Sequence[int] = YEARS) -> Solvers:
        """Ask the plugins for every solver of each puzzle. The preferred one comes first."""
        kinds = list(self.plugins.kinds.values())
        lists = self.plugins.hook.aoc_days(workspace=self.workspace, years=years, kinds=kinds)
        return selection.by_puzzle(day for found in lists for day in found if day.year in years)

    def plan(self, solvers: Sequence[Day], request: Request) -> list[Task]:
        """Pair each solver with its input: that of --input or --example, or else the one that a plugin supplies."""
        tasks = self._planner().tasks(solvers, request)
        return [self._with_expected(task) for task in tasks]

    def _planner(self) -> Planner:
        return Planner(self._ask_for_input, self.workspace, self.user)

    def _ask_for_input(self, puzzle: Puzzle, lookup: Lookup, user: str | None) -> Input | None:
        """Ask the plugins for an input. The first that has one wins.

        First comes the workspace's file, such as inputs/2021/04.txt (inputs/files.py), and then any installed plugin.
        Last comes `aocd` (inputs/aocd.py), which reads the account's cache, or else fetches from the site.
        """
        hook = self.plugins.hook_taking("aoc_input", "user") if user else self.plugins.hook.aoc_input
        given: Input | None = hook(
            year=puzzle.year,
            day=puzzle.day,
            workspace=self.workspace,
            account=lookup.account.id if lookup.account else None,
            user=user,
            lookup=lookup,
        )
        return given

    def _with_expected(self, task: Task) -> Task:
        """Ask the plugins for each answer that is not known yet. What the site has said outranks them."""
        if task.fault or task.input.kind == "example":
            return task
        expected, (year, day) = dict(task.input.expected), task.solver.puzzle
        for part in task.solver.puzzle.parts:
            if part not in expected:
                answer = self.plugins.hook.aoc_expected(year=year, day=day, part=part, input=task.input)
                if answer is not None and not objection(task.input.refused, part, answer):
                    expected[part] = answer
        return task._replace(input=task.input._replace(expected=expected))

    def execute(
        self, tasks: Sequence[Task], request: Request, report: Report | None = None, stop: Stop | None = None
    ) -> list[Result] | None:
        """Run the tasks, and give each result to the report and the plugins. Return None if `stop` ends the run."""
        options = options_for(request, [task.solver for task in tasks], self.workspace)
        report = _ReportAndHooks(report or Report(), self.plugins)
        with self:
            results = run_tasks(tasks, self.plugins.kinds, options, self._pool, report, relay, stop)
        history.remember(results or [], options.timeout)
        return results

    def rehearse(
        self, tasks: Sequence[Task], request: Request, on_output: Callable[[bytes], None] = lambda data: None
    ) -> list[Result]:
        """Run the tasks, show nothing, and tell no plugin. What the solvers print goes to `on_output`."""
        request = request._replace(interactive=False, pdb=False)
        options = options_for(request, [task.solver for task in tasks], self.workspace)
        with self, unheard():
            return run_tasks(tasks, self.plugins.kinds, options, self._pool, Report(), on_output) or []

    def python_of(self, solver: Day, request: Request) -> str:
        """Return the path of the Python that the request would run this solver in."""
        return Pythons(request, [solver], self.workspace).of(solver).path

    def usual_python_of(self, solver: Day, request: Request) -> str:
        """Return the path of the Python that would run this solver if it had not chosen its own."""
        return Pythons(request, [solver], self.workspace).usual

    def idle(self, seconds: float) -> None:
        """Wait between two runs, and meanwhile get workers ready for the next."""
        self._pool.idle(seconds)

    def annotations(self, results: Iterable[Result], others: Iterable[Shortfall] = ()) -> list[str]:
        """Return the lines that the plugins want in the log about the failures."""
        found = [public_failure(shortfall, self.workspace) for shortfall in (*failures(results), *others)]
        return self.plugins.hook.aoc_annotate(failures=found, workspace=self.workspace) if found else []

    # Sending an answer.

    def submit(
        self,
        year: int,
        day: int,
        *,
        answer: int | str | None = None,
        part: int | None = None,
        solver: str | None = None,
        skip_examples: bool = False,
        wait: bool = False,
        yes: bool = False,
    ) -> Verdict:
        """Send the answer, or else the solver's, through the checks of `aoc submit`. `yes` overrules any doubt."""
        request = Request([puzzle_of(year, day)], solver=solver, part=part, skip_examples=skip_examples)
        return self.propose(request, answer, wait=wait).send(confirmed=yes, wait=wait)

    def propose(
        self,
        request: Request,
        answer: "int | str | Attempt | None" = None,
        *,
        wait: bool = False,
        report: Report | None = None,
    ) -> "Proposal":
        """Check an answer, and list any doubts about it. With no answer, the request's solver is run to get one."""
        from . import submission

        if answer is not None and not isinstance(answer, submission.Attempt):
            if request.solver:
                raise UsageError("Give either an answer or a solver, not both.")
            text = submission.sendable_text(answer)
            puzzle = request.puzzles[0] if request.puzzles else self.last_edited().puzzle
            return submission.Submission(puzzle, request, self.user, self.workspace, wait).propose_typed(text)

        solver = answer.result.solver if answer else self.select(request)[0]
        submission.require_own(solver, request)
        checks = submission.Submission(solver.puzzle, request, self.user, self.workspace, wait)
        if answer is None:
            part = checks.part_for(solver)
            examples = [] if request.skip_examples else submission.checks_of(solver, part)
            answer = self.attempt(solver, part, examples, request, report)
            assert answer  # nothing could stop it
        return checks.propose_attempt(answer)

    def attempt(
        self,
        solver: Day,
        part: int,
        examples: Iterable[Task],
        request: Request,
        report: Report | None = None,
        stop: Stop | None = None,
    ) -> "Attempt | None":
        """Run these examples, and then the part on the account's input. Return None if `stop` ends the run."""
        from . import submission

        sources: submission.Sources = [(path, stamp(path)) for path in solver.paths]
        tasks = submission.tasks_of_attempt(solver, part, examples, self.player().input(solver.puzzle))
        results = self.execute([self._with_expected(task) for task in tasks], request, report, stop)
        if results is None:
            return None
        for result in results:
            sources += result.sources.items()
        return submission.Attempt(results[:-1], results[-1], sources)

    # The account and the site.

    def player(self, lenient: bool = False) -> Player:
        """Return the account's cache. If `lenient`, trouble with the default account is noted, and there is none."""
        try:
            return Player(find_account(self.user))
        except AocError as error:
            if self.user or not lenient:
                raise
            note(str(error))
            return Player(None)

    def input(self, year: int, day: int, *, fetch: bool = True) -> Input:
        """Return the input that a run would take, and never an example."""
        puzzle = puzzle_of(year, day)
        puzzle.require_open()
        planner = self._planner()
        found = planner.inputs([puzzle], Request(fetch=fetch)).get(puzzle)
        if not found:
            raise AocError(f"There is no input for {puzzle} yet.\n{planner.how_to_supply(puzzle)}")
        if found[0].fault:
            raise AocError(found[0].fault)
        return found[0].input

    def page(self, puzzle: Puzzle, refresh: bool = False) -> Page:
        """Return the puzzle's page. Until part 2 is cached, the site is asked whether it has opened."""
        puzzle.require_open()
        player = self.player()
        cached = None if refresh else player.page(puzzle)
        if cached and (len(cached.articles) > 1 or player.account is None):
            return cached
        try:
            return player.fetch_page(puzzle)
        except AocError as error:
            if cached is None:
                raise
            note(f"{error} This is the cached text, which lacks part 2.")
            return cached

    def private_data(self) -> PrivateData:
        """Return every token, account name, input, answer and page that is cached or kept in the workspace."""
        found = private_data()
        if self.workspace:
            for puzzle in (puzzle for year in YEARS for puzzle in year_of(year)):
                for path in input_paths(self.workspace, puzzle):
                    if text := stored(path):
                        found.inputs.setdefault(puzzle, set()).add(text)
        return found

    # The workspace.

    def own_solvers(self, origin: str = WORKSPACE) -> Solvers:
        """Return the workspace's solvers, or those of another origin, without any that a namesake hides."""
        found = {puzzle: [day for day in days if day.origin == origin] for puzzle, days in self.solvers().items()}
        return {puzzle: selection.visible(days) for puzzle, days in found.items() if days}

    def last_edited(self) -> Day:
        return selection.last_edited(self.solvers(), self.workspace)

    def solver_at(self, file: Path) -> tuple[Day, str]:
        """Return the solver that has this file, and its own path for it. The file's workspace becomes the Session's."""
        self.workspace = find_workspace(Path(os.path.abspath(file)).parent) or self.workspace
        return selection.at_file(file, self.solvers())

    def recorded_parts(self) -> dict[Puzzle, set[int]]:
        """Return the parts that answers.toml has an answer for, with any input."""
        recorded = answers_file.load(self.workspace)
        return {puzzle: {part for seals in inputs.values() for part in seals} for puzzle, inputs in recorded.items()}

    def examples(self, solver: Day) -> Examples:
        return Examples(solver)

    def example_tasks(self, solver: Day, request: Request) -> list[Task]:
        """Return a task for each example of the solver that is filled in."""
        return self._planner().example_tasks(solver, request)

    def page_examples(self, solver: Day) -> "PageExamples":
        from .inputs.page_examples import PageExamples

        return PageExamples(solver)

    def fetch_new_day(self, puzzle: Puzzle, wait: bool = False) -> Path | None:
        """Fetch a new day's input and page, and return the input's file.

        Return None if the user is not logged in. A failure is noted, and gives None too.
        """
        from . import scaffold
        from .inputs.copies import keep_copy

        root = self.workspace or Path.cwd()
        scaffold.own_template(root)  # a bad template, table or --user should show before any countdown
        scaffold.check_for_unknown_solution(root, puzzle, self.solvers([puzzle.year]))
        player = self.player(lenient=True)
        try:
            path = player.fetch_to_start(puzzle, wait)
            if not self.user and (given := player.input(puzzle)):
                keep_copy(root, puzzle, given.text)
        except AocError as error:
            note(f"{error}\nYou can still start on the day, but its files will lack the puzzle's title and example.")
            note(f"To get your input later, run `aoc fetch {puzzle.args}`.")
            return None
        return path

    def write_new_day(self, puzzle: Puzzle, use_page: bool = True) -> "list[Written]":
        """Write the files of a new day, and keep any that exist. The cached page gives the title and the examples."""
        from . import scaffold
        from .inputs.copies import make_input_folder

        root = self.workspace or Path.cwd()
        player = self.player() if use_page else Player(None)
        page = player.page(puzzle) if use_page else None
        title = page.title if page else None
        solver = scaffold.new_solver(root, puzzle, title, self.solvers(), self.plugins.kinds)
        written = scaffold.write_files(solver, self.plugins.kinds[solver.kind], title)
        self.workspace = root  # which this may have made one
        if not is_logged_in():
            make_input_folder(root, puzzle)
        if page and (path := self.examples(solver).page_path):
            given, existed = player.input(puzzle), path.exists()
            if self.page_examples(solver).add(page, given.text if given else ""):
                written.append(scaffold.Written("Updated" if existed else "Created", path))
        return written


class _ReportAndHooks(ReportWrapper):
    """Gives each result to a report, and then to the plugins."""

    def __init__(self, report: Report, plugins: Plugins) -> None:
        super().__init__(report)
        self._hook = plugins.hook

    def progress(self, result: Result) -> None:
        self._report.progress(result)
        self._hook.aoc_progress(result=result)

    def result(self, result: Result) -> None:
        self._report.result(result)
        self._hook.aoc_result(result=result)


def _with_options(
    request: Request, example: bool | int, given: str | os.PathLike[str] | Input | None, **others: Any
) -> Request:
    """Return the request with those keywords of `Session.run` that were given."""
    if example:
        request = request._replace(example=True, example_number=None if example is True else example)
    if isinstance(given, str) and "\n" in given:  # it is the text itself, and not a file's name
        given = Input("text", "text", given)
    if given is not None:
        request = request._replace(input=given.normalized() if isinstance(given, Input) else os.fspath(given))
    return request._replace(**{name: value for name, value in others.items() if value is not None})
