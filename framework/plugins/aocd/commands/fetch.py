"""Download your inputs and your accepted answers, so that later runs need no network.

aoc fetch 2021               fetch every day of 2021 that has opened
aoc fetch 2021 4 --refresh   fetch one day again, even if it is cached

Answers that you submitted in a browser are fetched too. Run `aoc login` first.
"""

from argparse import ArgumentParser, Namespace

from ....commands.arguments import add_user, parse_dates
from ....console import count, note, safe, say
from ....errors import UsageError
from ...gitignore.copies import keep_copy
from ..accounts import Account, all_accounts, require_account
from ..player import Player


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("dates", nargs="+", metavar="YEAR [DAY]", help="a year, or some of its days, as in 2021 1-5 9")
    parser.add_argument("--refresh", action="store_true", help="fetch the days again, even if they are cached")
    add_user(parser)
    parser.add_argument("--all-users", action="store_true", help="fetch for every account that you have logged in to")


def run(args: Namespace) -> int:
    named = parse_dates(args.dates)
    named[0].require_open()
    puzzles = [puzzle for puzzle in named if not puzzle.locked]
    workspace = args.session.workspace
    accounts = all_accounts() if args.all_users else [require_account(args.user)]
    has_failed = False
    for account in accounts:
        player = Player(account)
        fetched, faults = player.fetch_all(puzzles, refresh=args.refresh, stars=True)
        inputs = {puzzle: given for puzzle in puzzles if (given := player.input(puzzle))}
        if workspace and not args.user and _is_default(account):
            for puzzle, given in inputs.items():
                keep_copy(workspace, puzzle, given.text)
        cached = f"{len(inputs)} of {count(len(puzzles), 'input')} cached ({fetched} fetched)"
        stars = count(sum(map(player.stars, puzzles)), "star")
        say(safe(f"{account.name}: {cached}, {stars}."))
        for fault in dict.fromkeys(faults.values()):
            note(fault)
            has_failed = True
    return 1 if has_failed else 0


def _is_default(account: Account) -> bool:
    """Return whether this is the default account, whose inputs are the ones that the workspace keeps."""
    try:
        return require_account().token == account.token
    except UsageError:  # there are several, and none is the default
        return False
