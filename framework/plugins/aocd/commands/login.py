"""Store your session token, so that aoc can fetch your inputs and submit your answers.

aoc login                    ask for the token, and hide it as you paste it
aoc login --user work        add a second account, named work

You can also pipe the token in, as in `cat token.txt | aoc login`.
The token is checked with the site, and then stored in aocd's folder, so aocd can use it too.
"""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from contextlib import suppress
from getpass import getpass

from ....console import as_argument, note, safe, say
from ....errors import AocError, UsageError
from ....files import config_dir, locked, read_stream, replace, replace_json
from ..accounts import Account, clean_token, file_token, named_tokens
from ..client import SiteError
from ..fetch import DeadTokenError, ask_owner, identify

WHERE_TO_FIND_TOKEN = """\
To find your session token:
  1. Log in at https://adventofcode.com, and open the browser's developer tools (F12).
  2. Go to Application (Chrome) or Storage (Firefox, Safari), and then to Cookies.
  3. Copy the value of the cookie named `session`."""

CONTACT = """\
The site asks tools to say whom it can contact about their requests. To do so, set the environment
variable AOC_CONTACT to your email address. aoc then sends that address with each request."""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = f"{WHERE_TO_FIND_TOKEN}\n\n{CONTACT}"
    parser.add_argument(
        "--user", metavar="NAME", help="store the token under this name, to use with --user in other commands"
    )
    parser.add_argument("misplaced", nargs="*", help=SUPPRESS)


def run(args: Namespace) -> int:
    if args.misplaced:
        raise UsageError(
            "`aoc login` takes no token as an argument, because your shell's history would keep it. "
            "Run `aoc login` alone, and paste the token when it asks."
        )
    user = None if args.user == "default" else args.user
    token = clean_token(_read_token(), "What you gave")
    if not token:
        raise AocError("No token was given, so nothing has changed. `aoc login --help` says where to find yours.")
    owner = _log_in(token, user)
    say(safe(f"Logged in as {owner}. The token is in {config_dir() / ('tokens.json' if user else 'token')}."))
    override = os.environ.get("AOC_SESSION", "").strip()
    if not user and override and token not in override:
        note("The environment variable AOC_SESSION is set, and overrides this token. Unset it to use this login.")
    if not os.environ.get("AOC_CONTACT", "").strip():
        note(CONTACT)
    return 0


def _read_token() -> str:
    """Return what is piped in. In a terminal, say where the token is, and ask for it."""
    if not sys.stdin.isatty():
        return read_stream(sys.stdin.buffer, "stdin")
    note(WHERE_TO_FIND_TOKEN)
    try:
        return getpass("Token (hidden): ")
    except EOFError:
        return ""


def _log_in(token: str, user: str | None) -> str:
    """Check the token, store it as `user` or else as the default, and return its account's name. Keep the others."""
    with locked("login"):
        before = named_tokens()
        owner = ask_owner(Account("new", token, "pasted"))
        named = {name: token if _account_of(old).id == owner else old for name, old in before.items()}
        main = ""
        with suppress(AocError):  # a file that holds no token has none to lose
            main = file_token()
        displaced = before.get(user, "") if user else main
        if user:
            named[user] = token
        if displaced not in ("", token, *named.values()):
            _keep_displaced(displaced, owner, named)
        if named != before:
            replace_json(config_dir() / "tokens.json", named)
        if not user or (main and _account_of(main).id == owner):
            replace(config_dir() / "token", token + "\n")
    for name in ("token", "tokens.json"):  # aocd leaves them readable by all
        with suppress(OSError):
            (config_dir() / name).chmod(0o600)
    return owner


def _account_of(text: str) -> Account:
    try:
        return Account("stored", clean_token(text, "tokens.json"), "stored")
    except AocError:
        return Account("stored", "", "stored")


def _keep_displaced(token: str, new_owner: str, named: dict[str, str]) -> None:
    """Add a token that is being replaced to `named`, unless the token is dead or belongs to the new owner."""
    try:
        name = identify(_account_of(token))
    except DeadTokenError:
        return
    except SiteError:
        name = "previous"
    if name != new_owner:
        while name in named:
            name += "-2"
        named[name] = token
        note(f"The previous token is another account's, so it was kept. Use it with `--user {as_argument(name)}`.")
