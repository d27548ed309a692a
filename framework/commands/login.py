"""Check a session token with the site, and store it where aocd looks.

aoc login                    asks for the token, without showing it
aoc login --user work        adds a further account

It also reads the token from a pipe, as in `cat token.txt | aoc login`.
"""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from getpass import getpass

from ..accounts import clean_token, environment_token
from ..console import note, safe, say
from ..errors import AocError, UsageError
from ..files import config_dir, read_stream

WHERE_TO_FIND_TOKEN = """\
Log in at https://adventofcode.com, open the browser's developer tools (F12), and look under
Application (Chrome) or Storage (Firefox, Safari), then Cookies. The token is the value of `session`."""

CONTACT = """\
The site likes to know whom to contact about a tool's requests. Set the environment variable AOC_CONTACT to your
email address, and aoc sends it with each one."""


def configure(parser: ArgumentParser) -> None:
    parser.epilog = f"{WHERE_TO_FIND_TOKEN}\n\n{CONTACT}"
    parser.add_argument("--user", metavar="NAME", help="store it in tokens.json, under this name")
    parser.add_argument("misplaced", nargs="*", help=SUPPRESS)


def run(args: Namespace) -> int:
    if args.misplaced:
        raise UsageError("`aoc login` takes no token as an argument, which your shell would keep. It asks for it.")
    user = None if args.user == "default" else args.user
    note(WHERE_TO_FIND_TOKEN)
    try:
        pasted = getpass("Token (hidden): ") if sys.stdin.isatty() else read_stream(sys.stdin.buffer, "stdin")
    except EOFError:
        pasted = ""
    token = clean_token(pasted, "What you gave")
    if not token:
        raise AocError("No token was given, so nothing has changed.")
    from ..remote.login import log_in

    owner = log_in(token, user)
    say(safe(f"Logged in as {owner}. The token is in {config_dir() / ('tokens.json' if user else 'token')}."))
    if not user and _is_overridden(token):
        note("AOC_SESSION is set, and overrides this token. Unset it to use this login.")
    if not os.environ.get("AOC_CONTACT", "").strip():
        note(CONTACT)
    return 0


def _is_overridden(token: str) -> bool:
    try:
        return environment_token() not in ("", token)
    except AocError:
        return True
