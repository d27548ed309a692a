"""Session tokens, read from where aocd keeps them."""

import os
import re
from contextlib import suppress

from ...accounts import main_token_texts, owners
from ...console import as_argument
from ...errors import AocError, UsageError
from ...files import config_dir, read_json, read_text

NOT_LOGGED_IN = "You are not logged in, so aoc has no session token for the site. Run `aoc login` first."


class Account:
    """A token and the name that the user knows it by. Not a tuple, whose repr would show the token."""

    def __init__(self, label: str, token: str, source: str) -> None:
        self.label, self.token, self.source = label, token, source
        self.id = owners().get(token)  # aocd's name for the account, such as github.elf.7, once the site has told it

    @property
    def name(self) -> str:
        return self.id or self.label

    @property
    def fingerprint(self) -> str:
        """A name that tells tokens apart, and gives none away."""
        import hashlib

        return hashlib.sha256(self.token.encode()).hexdigest()[:16]


def find_account(user: str | None = None) -> Account | None:
    """Return the account that `--user` names, or else the default account. Return None if there is no token."""
    if user in (None, "default") and (main := _main_account()):
        return main
    named = named_tokens()
    if user is None:
        if len(named) > 1 and "default" not in named:
            names = " or ".join(map(as_argument, named))
            raise UsageError(f"None of your accounts is the default. Give --user {names}, or run `aoc login`.")
        user = "default" if "default" in named else next(iter(named), None)
        if user is None:
            return None
    if user not in named:
        advice = f"The names are {', '.join(named)}." if named else "Add one with `aoc login --user NAME`."
        raise UsageError(f"There is no account named {user}. {advice}")
    return _named_account(user, named[user])


def is_logged_in() -> bool:
    """Return whether any token is configured, even a damaged one."""
    try:
        return find_account() is not None
    except AocError:
        return True


def require_account(user: str | None = None) -> Account:
    if found := find_account(user):
        return found
    raise AocError(NOT_LOGGED_IN)


def all_accounts() -> list[Account]:
    """Return the default account and the accounts of tokens.json, each once."""
    main = _main_account()
    accounts = [main] if main else []
    accounts += [_named_account(name, text) for name, text in named_tokens().items()]
    found: dict[str, Account] = {}
    for account in accounts:
        found.setdefault(account.id or account.token, account)
    return list(found.values()) or [require_account()]


def _main_account() -> Account | None:
    if token := clean_token(os.environ.get("AOC_SESSION", ""), "AOC_SESSION"):
        return Account("default", token, "AOC_SESSION")
    if token := file_token():
        return Account("default", token, "token")
    return None


def _named_account(name: str, text: str) -> Account:
    return Account(name, clean_token(text, f"{name} in tokens.json"), "tokens.json")


def file_token() -> str:
    path = config_dir() / "token"
    return clean_token(read_text(path), str(path)) if os.path.exists(path) else ""


def named_tokens() -> dict[str, str]:
    path = config_dir() / "tokens.json"
    if not os.path.exists(path):
        return {}
    table = read_json(path)
    if not isinstance(table, dict) or not all(isinstance(token, str) for token in table.values()):
        raise AocError(f'{path} is damaged: it must look like {{"name": "token"}}. Fix it, or move it away.')
    return table


def clean_token(text: str, source: str) -> str:
    """Return the token within what was pasted, or "" if nothing was. Raise if the text cannot be a token."""
    cookie = re.search(r"""session["']?\s*[=:]\s*([^;]*)""", text, re.IGNORECASE)
    words = (cookie[1] if cookie else text).split()
    token = words[0].strip("\"';\ufeff") if words else ""
    if token and not re.fullmatch(r"[\w.~+/=-]+", token, re.ASCII):
        raise AocError(f"{source} does not hold a session token. `aoc login --help` says where to find one.")
    return token


def configured_tokens() -> set[str]:
    """Return each token that is configured or was used before, however short. Raise if tokens.json is damaged."""
    tokens = set(owners())
    for text in (*main_token_texts(), *named_tokens().values()):
        with suppress(AocError):
            tokens.add(clean_token(text, ""))
    return tokens - {""}
