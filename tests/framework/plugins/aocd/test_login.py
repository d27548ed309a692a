import json
import re
from pathlib import Path

import pexpect
import pytest

from tests.support.standin import DEAD, ELF, GNOME, Raw
from tests.support.user import AOC, CHECKOUT


def stored(aoc):
    named = aoc.aocd / "tokens.json"
    return (aoc.aocd / "token").read_text().strip(), json.loads(named.read_text()) if named.exists() else {}


@pytest.mark.parametrize(
    "form", ["{}\n", "session={}", ' "{}" \r\n', "'session={}'", "Cookie: a=b; session={}; c=d", 'session:"{}"']
)
def test_login_takes_what_was_pasted(aoc, form):
    done = aoc("login", stdin=form.format(ELF))
    assert done.out.startswith("Logged in as github.elf.7") and "Cookies" not in done.err
    assert stored(aoc) == (ELF, {})


def test_the_token_is_not_shown_as_it_is_typed(aoc):
    terminal = aoc.terminal("login")
    terminal.expect_exact("(hidden): ")
    assert "Cookies" in terminal.before
    terminal.sendline(ELF)
    terminal.expect(pexpect.EOF)
    assert "github.elf.7" in terminal.before and ELF[:8] not in terminal.before


@pytest.mark.parametrize(
    ("line", "pasted", "why"),
    [
        ("login", DEAD, "refused the session token"),
        ("login", "", "`aoc login --help`"),
        ("login", "a\x1bb", "does not hold a session token"),
        (f"login {GNOME}", "", "takes no token as an argument"),
    ],
)
def test_a_failed_login_says_why_and_changes_nothing(aoc, line, pasted, why):
    aoc.log_in()
    done = aoc(line, stdin=pasted)
    assert done.code != 0 and why in done.err and stored(aoc) == (ELF, {})


def test_no_other_accounts_token_is_lost_and_all_are_private(aoc):
    aoc.write(aoc.aocd / "token", ELF)
    assert "--user github.elf.7" in aoc("login", stdin=GNOME).err
    assert stored(aoc) == (GNOME, {"github.elf.7": ELF})
    holders = [
        path for path in aoc.aocd.rglob("*") if path.is_file() and any(t in path.read_text() for t in (ELF, GNOME))
    ]
    assert len(holders) == 3 and {path.stat().st_mode & 0o777 for path in holders} == {0o600}


def test_a_token_that_cannot_be_checked_is_kept(aoc, site):
    aoc.write(aoc.aocd / "token", ELF)
    site.faults["GET /settings"] = [None, Raw(500)]
    aoc("login", stdin=GNOME)
    assert stored(aoc) == (GNOME, {"previous": ELF})


def test_named_accounts(aoc):
    aoc.log_in(DEAD)
    aoc("login --user work", stdin=GNOME)
    assert stored(aoc) == (DEAD, {"work": GNOME})
    aoc("login --user work", stdin=ELF)  # which also renews the default token, as it is the same account's
    assert stored(aoc) == (ELF, {"work": ELF, "github.gnome.8": GNOME})


def test_a_damaged_tokens_json_is_left_alone(aoc):
    path = aoc.write(aoc.aocd / "tokens.json", f'{{"work": "{GNOME}"')
    assert "is damaged" in aoc("login --user me", stdin=ELF).err and GNOME in path.read_text()


def test_login_says_when_the_environment_overrides_it(aoc):
    assert "AOC_SESSION" in aoc("login", stdin=ELF, AOC_SESSION=GNOME).err
    assert "AOC_SESSION" not in aoc("login", stdin=ELF, AOC_SESSION=ELF).err


def test_login_mentions_the_contact_until_it_is_set(aoc):
    assert "AOC_CONTACT" in aoc("login", stdin=ELF).err
    assert "AOC_CONTACT" not in aoc("login", stdin=ELF, AOC_CONTACT="elf@example.com").err


def in_a_shell(aoc, hint, **options):
    return aoc.run(["sh", "-c", hint], PATH=f"{Path(AOC).parent}:{aoc.env['PATH']}", **options)


@pytest.mark.parametrize("start", ["\ufeff", "\ufeff\ufeff"], ids=["a BOM", "two BOMs"])
def test_the_hint_for_a_file_takes_what_powershell_may_pipe(aoc, start):
    [hint] = re.findall(r"`(.*token\.txt.*)`", aoc("login --help").out)
    aoc.write("token.txt", f"{start}{ELF}\r\n".encode())
    assert in_a_shell(aoc, hint).code == 0 and stored(aoc) == (ELF, {})


def test_no_hint_for_logging_in_has_syntax_that_powershell_lacks():
    files = [*CHECKOUT.glob("*.md"), *CHECKOUT.glob("docs/**/*.md"), *CHECKOUT.glob("framework/**/*.py")]
    lines = [line for path in files if path.name != "CHANGELOG.md" for line in path.read_text("utf-8").splitlines()]
    only_in_sh = re.compile(r"aoc login[\w -]*<|\bAOC_(SESSION|CONTACT)=|\b(export|unset) AOC_")
    assert any("aoc login" in line for line in lines) and list(filter(only_in_sh.search, lines)) == []


@pytest.mark.parametrize(
    ("name", "typed"),
    [("work", "work"), ("google.An O'Elf.7", '"google.An O\'Elf.7"'), ("$(elf)", "'$(elf)'")],
)
def test_the_hint_to_renew_a_token_can_be_pasted(aoc, name, typed):
    aoc.write(aoc.aocd / "tokens.json", json.dumps({name: DEAD}))
    [hint] = re.findall("`(aoc login.*)`", aoc("fetch 2019 1").err)
    assert hint == f"aoc login --user {typed}" and in_a_shell(aoc, hint, stdin=ELF).code == 0
    assert json.loads((aoc.aocd / "tokens.json").read_text()) == {name: ELF}
