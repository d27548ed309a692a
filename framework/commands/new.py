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
from typing import TYPE_CHECKING

from ..account import tokens
from ..account.cache import Cache
from ..errors import AocError, UsageError
from ..inputs import examples
from ..inputs.copies import keep_copy
from ..notices import count_down, note
from ..puzzle import DAY_SECONDS, Puzzle, after, latest
from ..report.terminal import safe, say
from ..session import Session
from ..solvers.new import new_solver
from ..storage.reading import stored
from ..storage.writing import create, replace
from ..worker.answers import clean
from ..workspace import scaffold
from ..workspace.layout import shown
from ..workspace.settings import settings
from .arguments import add_puzzle, add_user, one_puzzle

if TYPE_CHECKING:
    from ..remote.puzzle_page import Page

LATE = 3600  # for so many seconds after a puzzle opens, --wait still means that one
FAST_CLOCK = 60  # for so many seconds, the site's "not yet" is put down to our clock


def configure(parser: ArgumentParser) -> None:
    add_puzzle(parser, "today's puzzle")
    parser.add_argument("--wait", action="store_true", help="wait until the puzzle opens")
    add_user(parser)


def run(args: Namespace) -> int:
    session: Session = args.session
    root = session.workspace or Path.cwd()
    puzzle = one_puzzle(args) if args.dates else _today(args.wait)
    scaffold.own_template(root)  # a bad template, table or name should show before any wait
    session.solvers([puzzle.year])
    if args.user:
        session.account()
    page = None
    try:
        page = _fetch(args, root, puzzle)
    except AocError as error:
        note(f"{error}\nThe files are written without the site's help.")
    _write(session, root, puzzle, page)
    say(f"Next: aoc run {puzzle.args} --watch")
    return 0


def _today(wait: bool) -> Puzzle:
    last = latest()
    age = time.time() - last.opens
    if age < (LATE if wait else DAY_SECONDS):
        return last
    if wait and after(last).opens - time.time() < DAY_SECONDS:
        return after(last)
    raise UsageError(f"There is no puzzle today, so name one, as in `aoc new 2019 1`. {after(last).opening}")


def _fetch(args: Namespace, root: Path, puzzle: Puzzle) -> "Page | None":
    account = args.session.account()
    if args.wait and puzzle.locked:
        if account:  # this also does the slow imports before midnight
            from ..remote.fetch import get_ready

            get_ready(account)
        else:
            note(f"There is no session token, so nothing will be fetched. {tokens.HOW_TO_LOG_IN}")
        count_down(puzzle.opens, str(puzzle))
    puzzle.require_open()
    if account is None:
        raise AocError(f"There is no session token. {tokens.HOW_TO_LOG_IN}")
    from ..remote.fetch import NoAnswersError, NotOpenError, fetch_one, fetch_page, identify
    from ..remote.puzzle_page import cached_page

    while True:
        try:
            fetched = fetch_one(account, puzzle)
            break
        except NoAnswersError as error:
            note(str(error))
            fetched = True
            break
        except NotOpenError:
            if not args.wait or time.time() > puzzle.opens + FAST_CLOCK:
                raise
            time.sleep(1)
    cache = Cache(identify(account), puzzle)
    if not args.user and (text := cache.text()):
        keep_copy(root, puzzle, text)
    say(safe(f"Input:   {cache.input_path}"))
    return cached_page(cache.account, puzzle) or (None if fetched else fetch_page(account, puzzle))


def _write(session: Session, root: Path, puzzle: Puzzle, page: "Page | None") -> None:
    def tell(path: Path, written: bool) -> None:
        say(safe(f"{'Created:' if written else 'Kept:   '} {shown(path, Path.cwd())}"))

    title, kinds = page.title if page else None, session.plugins.kinds
    solver = new_solver(root, puzzle, title, session.solvers(), kinds)
    for path in solver.paths:
        usual = kinds[solver.kind].template
        own = scaffold.own_template(root) if path.endswith(".py") else None
        template = own or (usual(solver._replace(path=path)) if usual else "")
        tell(Path(path), create(Path(path), scaffold.day_text(template, puzzle, title)))

    file = examples.path_of(solver)
    assert file
    # Our own blank file, untouched since before the puzzle opened, holds nothing of the user's.
    blank, text = stored(file) == clean(scaffold.BLANK_EXAMPLES), scaffold.BLANK_EXAMPLES
    if page and (blank or not file.exists()):
        from ..remote.client import guess_examples

        text = scaffold.examples_text(guess_examples(page.html))
    if fill := blank and text != scaffold.BLANK_EXAMPLES:
        replace(file, text, mode=file.stat().st_mode)
    tell(file, fill or create(file, text))

    if not settings(root).inputs and create(root / "inputs" / ".gitignore", scaffold.IGNORE_INPUTS):
        tell(root / "inputs" / ".gitignore", True)
