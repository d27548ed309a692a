"""Write answers.toml, by which runs are then judged with no token. It holds only hashes, so you can commit it.

aoc record --all               every day that you have a solver for
aoc record 2021 4 --replace    also where another answer is recorded

It takes the answers that your account has earned. With no account, it takes what your solvers give now.
The exit status is 1 if a day fails, has no input, or differs from its record.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from ..accounts import Account, all_accounts
from ..console import count, note, safe, say
from ..errors import UsageError
from ..inputs import answers_file
from ..inputs.plan import Wanted
from ..judge import recording
from ..judge.recording import Change, Entry, Gap
from ..model import Result, Task
from ..puzzle import Puzzle
from ..remote.cache import Cache
from ..report.public_log import mute_solvers
from ..session import Session
from ..solvers.selection import Selection
from ..workspace import ANSWERS
from . import arguments


def configure(parser: ArgumentParser) -> None:
    arguments.add_selection(parser)
    parser.add_argument("--replace", action="store_true", help="replace a recorded answer that differs")


def run(args: Namespace) -> int:
    session: Session = args.session
    if session.workspace is None:
        raise UsageError(f"{ANSWERS} belongs in a workspace. Make this folder one with `aoc init` or `aoc new`.")
    if args.example:
        raise UsageError("An example's answers are in its own file, so `aoc record` does not take --example.")
    mute_solvers()
    selection, wanted = arguments.selected(args)
    answers_file.load(session.workspace)  # refuse a bad one before the long part
    found = _gather(args, selection, wanted)
    changes = recording.store(session.workspace, [each for each in found if isinstance(each, Entry)], args.replace)
    gaps = [each for each in found if isinstance(each, Gap)]
    gaps += [_differing(entry) for entry, change in changes.items() if change == "differs"]
    for gap in sorted(dict.fromkeys(gaps), key=lambda gap: (gap.puzzle, gap.part or 0)):
        which = f"{gap.puzzle}, part {gap.part}" if gap.part else gap.puzzle
        say(safe(f"Not recorded: {which}: {gap.why.removesuffix('.')}."))
    _summarize({entry: change for entry, change in changes.items() if change != "differs"})
    return any(gap.failed for gap in gaps)


def _gather(args: Namespace, selection: Selection, wanted: Wanted) -> list[Entry | Gap]:
    session: Session = args.session
    account = None if args.all_users else session.account()
    asked = all_accounts() if args.all_users else [account] if account else []
    unknown = _look_for_stars(asked, sorted({day.puzzle for day in selection.solvers if not day.puzzle.locked}))
    found: list[Entry | Gap] = [Gap(puzzle, None, fault) for puzzle, fault in unknown.items()]
    solvers = [day for day in selection.solvers if day.puzzle not in unknown and wanted.parts_of(day)]
    tasks = session.planner().tasks(solvers, wanted._replace(fall_back=False))
    missing = {day.puzzle for day in solvers} - {task.solver.puzzle for task in tasks}
    found += [Gap(puzzle, None, "it has no input") for puzzle in missing]
    accounts, to_run = all_accounts() if asked else [], []
    for task in tasks:
        if (known := recording.known(task, accounts)) is None:
            to_run.append(task)
        else:
            found += known
    return [*found, *recording.computed(_solve(args, selection, to_run))]


def _look_for_stars(accounts: list[Account], puzzles: list[Puzzle]) -> dict[Puzzle, str]:
    """Some may have been won in a browser. Returns why, for each puzzle of which nothing could be learnt."""
    unknown: dict[Puzzle, str] = {}
    for account in accounts:
        from ..remote.fetch import Batch

        _, faults = Batch(account, puzzles, stars=True).fetch_all()
        cached = {puzzle for puzzle in faults if account.id and Cache(account.id, puzzle).text()}
        for fault in dict.fromkeys(faults[puzzle] for puzzle in sorted(cached)):
            note(f"{fault} Only the cached answers are known.")
        unknown |= {puzzle: fault for puzzle, fault in faults.items() if puzzle not in cached}
    return unknown


def _solve(args: Namespace, selection: Selection, tasks: list[Task]) -> list[Result]:
    if not tasks:
        return []
    results = args.session.execute(tasks, arguments.options(args, selection)._replace(interactive=False))
    for result in results:
        for part in result.parts:
            if part.status == "unverified":
                for why in filter(None, [part.note, *part.doubts]):
                    note(f"{result.puzzle}, part {part.part}: {why}.")
    return list(results)


def _differing(entry: Entry) -> Gap:
    whose = "the earned answer" if entry.earned else "the solver's answer"
    return Gap(entry.puzzle, entry.part, f"{whose} differs from the recorded one. To take it, add --replace")


def _summarize(changes: dict[Entry, Change]) -> None:
    tally = ", ".join(f"{number} {change}" for change, number in sorted(Counter(changes.values()).items()))
    say(f"{ANSWERS}: {count(len(changes), 'answer')} ({tally})." if changes else "Nothing was recorded.")
    if unconfirmed := sum(not entry.earned and change != "unchanged" for entry, change in changes.items()):
        say(f"No account confirms {unconfirmed} of them: that is what your solvers give now, right or wrong.")
