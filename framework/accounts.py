"""Keep session tokens out of every message. This is in the core, so that it holds whichever plugins are on."""

import os
import re

from .files import config_dir, read_json, stored

TOKEN_START = "53616c7465645f5f"
SHORTEST_TOKEN = 16  # a shorter token is a placeholder, and hiding it would garble messages


def redact(text: str) -> str:
    """Hide each configured token, any text that starts as the site's tokens do, and the key in a leaderboard's link."""
    text = re.sub(r"(?i)(view[_-]key\W+)\w[\w%-]*", r"\1<key>", text)
    for token in _tokens_to_redact():
        text = text.replace(token, "<token>")
    return re.sub(f"(?i){TOKEN_START}[0-9a-f]*", "<token>", text)


def _tokens_to_redact() -> list[str]:
    """Return each long word in any source of tokens, the longest first. A damaged source never raises."""
    texts = [*main_token_texts(), *owners()]
    if isinstance(named := read_json(config_dir() / "tokens.json"), dict):
        texts += map(str, named.values())
    tokens = {word for text in texts for word in re.findall(rf"[\w.~+/-]{{{SHORTEST_TOKEN},}}", text)}
    return sorted(tokens, key=len, reverse=True)


def main_token_texts() -> list[str]:
    """Return the unchecked text of AOC_SESSION and of the token file."""
    return [os.environ.get("AOC_SESSION", ""), stored(config_dir() / "token")]


def owners() -> dict[str, str]:
    """Return the account of each known token. A damaged file counts as empty, and is rebuilt from the site."""
    known = read_json(config_dir() / "token2id.json")
    if not isinstance(known, dict):
        return {}
    return {token: owner for token, owner in known.items() if owner and isinstance(owner, str)}
