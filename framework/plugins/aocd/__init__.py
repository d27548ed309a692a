"""Your account: its token, fetching and caching its inputs with aocd, and the site's pages.

Commands: login, fetch, input and read. Option of `aoc run`: --refresh. Only client.py imports aocd.
A run comes in at `aoc_input` below. lookup.py then reads the cache, and has fetch.py ask the site for what is missing.
"""

from argparse import ArgumentParser, Namespace
from collections.abc import Sequence

from ...hookspecs import hookimpl
from ...model import Command, Input, Lookup, Request
from ...session import Session
from .lookup import AccountLookup, lookups_for

REQUIRES = ("gitignore", "layout")


@hookimpl
def aoc_commands() -> list[Command]:
    return [
        Command("login", "let aoc use your account, by storing its session token", f"{__name__}.commands.login"),
        Command("fetch", "download your inputs, and the answers that you have earned", f"{__name__}.commands.fetch"),
        Command("input", "print a puzzle's input", f"{__name__}.commands.input"),
        Command("read", "show a puzzle's text", f"{__name__}.commands.read"),
    ]


@hookimpl
def aoc_session_methods() -> dict[str, str]:
    return {
        "player": f"{__name__}.player:player_of",
        "page": f"{__name__}.player:page_of",
        "private_data": f"{__name__}.private:private_data",
    }


@hookimpl
def aoc_own_run_options(parser: ArgumentParser) -> None:
    parser.add_argument("--refresh", action="store_true", help="first fetch your input and answers from the site again")


@hookimpl
def aoc_request_fields(args: Namespace) -> dict[str, object]:
    return {"refresh": args.refresh}


@hookimpl
def aoc_lookups(session: Session, request: Request) -> Sequence[Lookup]:
    return lookups_for(session, request)


@hookimpl(trylast=True)
def aoc_input(year: int, day: int, user: str | None, lookup: AccountLookup) -> Input | None:
    """Supply the account's input. This is the last source that is asked, and the only one that may reach the site."""
    return lookup.cached_or_fetched(year, day)


@hookimpl(trylast=True)
def aoc_input_advice() -> str:
    return "Or run `aoc login`, and aoc fetches it for you."
