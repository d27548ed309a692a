"""Store a token where aocd looks, and lose no other account's."""

from contextlib import suppress

from ...console import as_argument, note
from ...errors import AocError
from ...files import config_dir, locked, replace, replace_json
from .accounts import Account, clean_token, file_token, named_tokens
from .client import SiteError
from .fetch import DeadTokenError, ask_owner, identify


def log_in(token: str, user: str | None) -> str:
    """Check the token, store it as `user` or else as the default, and return the name of its account."""
    with locked("login"):
        before = named_tokens()
        owner = ask_owner(Account("new", token, "pasted"))
        named = {name: token if _known_owner(old) == owner else old for name, old in before.items()}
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
        if not user or (main and _known_owner(main) == owner):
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


def _known_owner(text: str) -> str | None:
    return _account_of(text).id


def _keep_displaced(token: str, new_owner: str, named: dict[str, str]) -> None:
    """Add a token that is being replaced to `named`, unless the token is dead or belongs to the new owner."""
    try:
        name = identify(_account_of(token))
    except DeadTokenError:
        return
    except SiteError:
        name = "previous"
    if name != new_owner:
        name = _unused_name(name, named)
        named[name] = token
        note(
            f"The previous token belongs to another account, so it was kept. Use it with `--user {as_argument(name)}`."
        )


def _unused_name(wanted: str, named: dict[str, str]) -> str:
    name, number = wanted, 1
    while name in named:
        number += 1
        name = f"{wanted}-{number}"
    return name
