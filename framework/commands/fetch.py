"""Cache your inputs, and the answers that you have earned, also in a browser.

aoc fetch 2021               every open day of the year
aoc fetch 2021 4 --refresh   one day again, whatever is cached
"""

from argparse import ArgumentParser, Namespace

from ..accounts import Account, all_accounts, require_account
from ..console import count, note, safe, say
from ..errors import UsageError
from ..inputs.copies import keep_copy
from ..remote.cache import Cache
from ..remote.fetch import Batch
from .arguments import add_user, parse_dates


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("dates", nargs="+", metavar="YEAR [DAY]", help="days and ranges, such as 2021 1-5 9")
    parser.add_argument("--refresh", action="store_true", help="fetch everything again")
    add_user(parser)
    parser.add_argument("--all-users", action="store_true", help="for every account")


def run(args: Namespace) -> int:
    named = parse_dates(args.dates)
    named[0].require_open()
    puzzles = [puzzle for puzzle in named if not puzzle.locked]
    root, failed = args.session.workspace, False
    for account in all_accounts() if args.all_users else [require_account(args.user)]:
        inputs, faults = Batch(account, puzzles, refresh=args.refresh, stars=True).fetch_all()
        caches = [Cache(account.id, puzzle) for puzzle in puzzles] if account.id else []
        texts = {cache.puzzle: text for cache in caches if (text := cache.text())}
        if root and not args.user and _is_default(account):
            for puzzle, text in texts.items():
                keep_copy(root, puzzle, text)
        stars = count(sum(cache.stars() for cache in caches), "star")
        say(safe(f"{account.name}: {len(texts)} of {count(len(puzzles), 'input')} cached ({inputs} fetched), {stars}."))
        for fault in dict.fromkeys(faults.values()):
            note(fault)
            failed = True
    return failed


def _is_default(account: Account) -> bool:
    """The workspace's own input files are the default account's."""
    try:
        return require_account().token == account.token
    except UsageError:  # there are several, and none is the default
        return False
