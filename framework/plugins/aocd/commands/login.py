"""Store your session token, so that aoc can fetch your inputs and submit your answers.

aoc login                    ask for the token, and hide it as you paste it
aoc login --user work        add a second account, named work

You can also pipe the token in, as in `cat token.txt | aoc login`.
The token is checked with the site, and then stored in aocd's folder, so aocd can use it too.
"""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from getpass import getpass

from ....console import note, safe, say
from ....errors import AocError, UsageError
from ....files import config_dir, read_stream
from ..accounts import clean_token, environment_token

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
    from ..login import log_in

    owner = log_in(token, user)
    say(safe(f"Logged in as {owner}. The token is in {config_dir() / ('tokens.json' if user else 'token')}."))
    if not user and _is_overridden(token):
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


def _is_overridden(token: str) -> bool:
    try:
        return environment_token() not in ("", token)
    except AocError:
        return True
