"""Start a day: write its module and its examples file, and fetch its input. Your own files are never overwritten.

aoc new 2019 1               in the workspace, or else in this folder
aoc new                      today's puzzle, during the event
aoc new --wait               count down to the next puzzle, and fetch it as it opens

It goes where your other days are. days/template.py, if you have one, is the model:
$title, $year and $day are filled in.
"""

import time
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from .. import accounts, scaffold
from ..console import count_down, note, safe, say
from ..errors import AocError, UsageError
from ..files import create
from ..inputs import examples
from ..inputs.copies import keep_copy
from ..puzzle import DAY_SECONDS, Puzzle, after, latest
from ..remote.cache import Cache
from ..scaffold import new_solver
from ..session import Session
from ..workspace import settings, shown
from .arguments import add_puzzle, add_user, one_puzzle

if TYPE_CHECKING:
    from ..remote.pages import Page

LATE = 3600  # for so many seconds after a puzzle opens, --wait still means that one


class Fetched(NamedTuple):
    page: "Page"
    input: str


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser, "today's puzzle")
    parser.add_argument("--wait", action="store_true", help="wait until the puzzle opens")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    puzzle = one_puzzle(args) if args.dates else _today(args.wait)
    write(session, puzzle, fetch(session, puzzle, args.wait))
    say(f"Next: aoc play {puzzle.args}, or aoc run {puzzle.args} --watch")
    return 0


def _today(wait: bool) -> Puzzle:
    last = latest()
    age = time.time() - last.opens
    if age < (LATE if wait else DAY_SECONDS):
        return last
    if wait and after(last).opens - time.time() < DAY_SECONDS:
        return after(last)
    raise UsageError(f"There is no puzzle today, so name one, as in `aoc new 2019 1`. {after(last).opening}")


def fetch(session: Session, puzzle: Puzzle, wait: bool) -> "Fetched | None":
    """The page and the input, or None if a day must start without them."""
    scaffold.own_template(_root(session))  # a bad template, table or name should show before any wait
    session.solvers([puzzle.year])
    if session.user:
        session.account()
    try:
        return _fetch(session, puzzle, wait)
    except AocError as error:
        note(f"{error}\nThe files are written without the site's help.")
        return None


def _root(session: Session) -> Path:
    return session.workspace or Path.cwd()


def _fetch(session: Session, puzzle: Puzzle, wait: bool) -> "Fetched | None":
    account = session.account()
    if account is None:
        if wait and puzzle.locked:
            note(f"There is no session token, so nothing will be fetched. {accounts.HOW_TO_LOG_IN}")
            count_down(puzzle.opens, str(puzzle))
        puzzle.require_open()
        raise AocError(f"There is no session token. {accounts.HOW_TO_LOG_IN}")
    from ..remote.fetch import NoAnswersError, fetch_as_it_opens, fetch_one, fetch_page, identify
    from ..remote.pages import cached_page

    if not wait:
        puzzle.require_open()
    try:
        fetched = (fetch_as_it_opens if wait else fetch_one)(account, puzzle)
    except NoAnswersError as error:
        note(str(error))
        fetched = True
    cache = Cache(identify(account), puzzle)
    if (text := cache.text()) and not session.user:
        keep_copy(_root(session), puzzle, text)
    say(safe(f"Input:   {cache.input_path}"))
    page = cached_page(cache.account, puzzle) or (None if fetched else fetch_page(account, puzzle))
    return Fetched(page, text or "") if page else None


def write(session: Session, puzzle: Puzzle, fetched: "Fetched | None") -> None:
    def tell(path: Path, written: bool) -> None:
        say(safe(f"{'Created:' if written else 'Kept:   '} {shown(path, Path.cwd())}"))

    root, title, kinds = _root(session), fetched.page.title if fetched else None, session.plugins.kinds
    solver = new_solver(root, puzzle, title, session.solvers(), kinds)
    for path in solver.paths:
        usual = kinds[solver.kind].template
        own = scaffold.own_template(root) if path.endswith(".py") else None
        template = own or (usual(solver._replace(path=path)) if usual else "")
        tell(Path(path), create(Path(path), scaffold.day_text(template, puzzle, title)))
    session.workspace = root  # which this may have made one

    file, page_file = examples.path_of(solver), examples.page_path_of(solver)
    assert file and page_file
    tell(file, create(file, scaffold.BLANK_EXAMPLES))
    if fetched:
        from ..inputs import page_examples

        existed = page_file.exists()
        if page_examples.add(solver, *fetched):
            say(safe(f"{'Updated:' if existed else 'Created:'} {shown(page_file, Path.cwd())}"))

    if not settings(root).inputs and create(root / "inputs" / ".gitignore", scaffold.IGNORE_INPUTS):
        tell(root / "inputs" / ".gitignore", True)
