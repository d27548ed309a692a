"""Store a token where aocd looks, and lose no other account's."""

from contextlib import suppress
from itertools import count

from ..accounts import Account, clean_token, file_token, named_tokens
from ..console import note
from ..errors import AocError
from ..files import config_dir, locked, replace, replace_json
from .client import SiteError
from .fetch import DeadTokenError, ask_owner, identify


def log_in(token: str, user: str | None) -> str:
    """Returns the account's name."""
    with locked("login"):
        before = named_tokens()
        owner = ask_owner(Account("new", token, "pasted"))
        named = {name: token if _owner(old) == owner else old for name, old in before.items()}
        main = ""
        with suppress(AocError):  # a file that holds no token has none to lose
            main = file_token()
        displaced = before.get(user, "") if user else main
        if user:
            named[user] = token
        if displaced not in ("", token, *named.values()):
            _keep(displaced, owner, named)
        if named != before:
            replace_json(config_dir() / "tokens.json", named)
        if not user or (main and _owner(main) == owner):
            replace(config_dir() / "token", token + "\n")
    for name in ("token", "tokens.json"):  # aocd leaves them readable by all
        with suppress(OSError):
            (config_dir() / name).chmod(0o600)
    return owner


def _stored(text: str) -> Account:
    try:
        return Account("stored", clean_token(text, "tokens.json"), "stored")
    except AocError:
        return Account("stored", "", "stored")


def _owner(text: str) -> str | None:
    return _stored(text).id


def _keep(token: str, new_owner: str, named: dict[str, str]) -> None:
    """Give a token that is being replaced a name of its own, unless it is dead or the same account's."""
    try:
        name = identify(_stored(token))
    except DeadTokenError:
        return
    except SiteError:
        name = "previous"
    if name != new_owner:
        name = next(n for i in count(1) if (n := name if i == 1 else f"{name}-{i}") not in named)
        named[name] = token
        note(f"The token that was there is another account's. It stays, as `--user {name}`.")
