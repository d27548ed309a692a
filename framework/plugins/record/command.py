"""Record your answers in answers.toml, so that `aoc run` can check them without a token, as in CI.

aoc record --all               record every day that you have a solver for
aoc record 2021 4 --replace    record one day, and overwrite its earlier answers

If you are logged in, the answers that the site has accepted are recorded. Otherwise your solvers
run, and their answers are recorded. The file holds only hashes, so you can commit it.
The exit status is 1 if a day fails, has no input, or has an answer that differs from the file's.
"""

from argparse import ArgumentParser, Namespace
from collections import Counter

from ...commands import arguments
from ...console import count, note, safe, say
from ...errors import UsageError
from ...model import Day, Request, Result, Task
from ...puzzle import Puzzle
from ...report.public_log import mute_solvers
from ...session import Session
from ...workspace import ANSWERS
from ..aocd.accounts import Account, all_accounts
from ..aocd.player import Player, player_of
from . import recording
from .answers_file import recorded_parts
from .recording import Change, Entry, Gap

DIFFERS = "the answer differs from the recorded one. To overwrite that, add --replace"


def configure(parser: ArgumentParser) -> None:
    arguments.add_selection(parser)
    parser.add_argument("--replace", action="store_true", help="overwrite a recorded answer if the new one differs")


def run(args: Namespace) -> int:
    session: Session = args.session
    if session.workspace is None:
        raise UsageError("There is nothing to record, because this folder has no aoc.toml and no days. See `aoc init`.")
    if args.example:
        raise UsageError("`aoc record` does not take --example. Write an example's answers in its .toml file.")
    mute_solvers()
    request = arguments.request(args)._replace(example_fallback=False)
    solvers = session.select(request)
    recorded_parts(session)  # a damaged file is refused before the long part
    found = _gather(session, solvers, request)
    entries = [each for each in found if isinstance(each, Entry)]
    changes = recording.store(session.workspace, entries, args.replace)
    gaps = [each for each in found if isinstance(each, Gap)]
    gaps += [Gap(entry.puzzle, entry.part, DIFFERS) for entry, change in changes.items() if change == "differs"]
    for gap in sorted(dict.fromkeys(gaps), key=lambda gap: (gap.puzzle, gap.part or 0)):
        which = f"{gap.puzzle}, part {gap.part}" if gap.part else gap.puzzle
        say(safe(f"Not recorded: {which}: {gap.why.removesuffix('.')}."))
    _summarize({entry: change for entry, change in changes.items() if change != "differs"})
    return 1 if any(gap.failed for gap in gaps) else 0


def _gather(session: Session, solvers: list[Day], request: Request) -> list[Entry | Gap]:
    """Return each answer that is earned or else computed, and why any other is missing."""
    if request.all_users:
        accounts = all_accounts()
    else:
        account = player_of(session).account
        accounts = [account] if account else []
    unknown = _look_for_stars(accounts, sorted({day.puzzle for day in solvers if not day.puzzle.locked}))
    found: list[Entry | Gap] = [Gap(puzzle, None, fault) for puzzle, fault in unknown.items()]
    solvers = [day for day in solvers if day.puzzle not in unknown and request.parts_of(day.puzzle)]
    tasks = session.plan(solvers, request)
    missing = {day.puzzle for day in solvers} - {task.solver.puzzle for task in tasks}
    found += [Gap(puzzle, None, "it has no input") for puzzle in missing]
    if missing:
        note(f"There is no input for {min(missing)} yet.\n{session.planner.how_to_supply(min(missing))}")
    possible_owners = all_accounts() if accounts else []  # any account may have this input
    to_run = []
    for task in tasks:
        known = recording.known(task, possible_owners)
        if known is None:
            to_run.append(task)
        else:
            found += known
    return [*found, *recording.computed(_solve(session, to_run, request))]


def _look_for_stars(accounts: list[Account], puzzles: list[Puzzle]) -> dict[Puzzle, str]:
    """Fetch the stars that were won in a browser. Return the fault of each puzzle of which nothing is known."""
    unknown: dict[Puzzle, str] = {}
    for player in map(Player, accounts):
        _, faults = player.fetch_all(puzzles, refresh=False, stars=True)
        cached = {puzzle for puzzle in faults if player.input(puzzle)}
        for fault in dict.fromkeys(faults[puzzle] for puzzle in sorted(cached)):
            note(f"{fault} Only the answers that were cached before are recorded.")
        unknown |= {puzzle: fault for puzzle, fault in faults.items() if puzzle not in cached}
    return unknown


def _solve(session: Session, tasks: list[Task], request: Request) -> list[Result]:
    results = session.execute(tasks, request) or []
    for result in results:
        for part in result.parts:
            doubts = [why for why in (part.note, part.printed and part.printed.doubt, *part.doubts) if why]
            if part.status == "unverified" and doubts:
                note(f"Check the answer to {result.puzzle}, part {part.part}: {doubts[0]}.")
    return results


def _summarize(changes: dict[Entry, Change]) -> None:
    tally = ", ".join(f"{number} {change}" for change, number in sorted(Counter(changes.values()).items()))
    say(f"{ANSWERS}: {count(len(changes), 'answer')} ({tally})." if changes else "Nothing was recorded.")
    if any(not entry.earned and change != "unchanged" for entry, change in changes.items()):
        say("The site has not confirmed the answers that came from your solvers, so they may be wrong.")
