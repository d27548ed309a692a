"""No run reaches the site. The stand-in is behind the proxy, so any request that got out would show there."""

import pytest

URL = "https://adventofcode.com/2019/day/1/input"
PROXY = "urllib.parse.urlsplit(os.environ['https_proxy'])"
TRIES = [
    f"urllib.request.urlopen('{URL}')",
    f"urllib.request.urlopen('{URL.replace('https', 'http')}')",
    f"__import__('urllib3').ProxyManager(os.environ['https_proxy']).request('GET', '{URL}')",
    f"socket.create_connection(('127.0.0.1', {PROXY}.port)).sendall(b'CONNECT adventofcode.com:443 HTTP/1.1')",
    f"ssl.create_default_context().wrap_socket(socket.socket(), server_hostname='{URL[8:24]}')",
    f"subprocess.run(['true', '{URL}'])",
]
IMPORTS = "import os, socket, ssl, subprocess, sys, urllib.parse, urllib.request"


@pytest.mark.parametrize("line", TRIES)
def test_the_error_names_the_line_and_labelled_answers_stand(aoc, site, either_start, line):
    aoc.script(f"{IMPORTS}\nprint('Part 1:', input())\ntry: {line}\nexcept Exception: print('Part 2: 0')")
    done = aoc.json("run 2019 1 --input -", stdin="4")
    assert (done.answers, site.requests) == (["4", None], [])
    assert "tried to reach adventofcode.com" in done.error and "2019/day01.py:3: try:" in done.error


def test_both_answers_stand_when_it_submits_after_them(aoc, site):
    aoc.script(f"{IMPORTS}\nprint('Part 1:', input())\nprint('Part 2: 5')\n{TRIES[0]}")
    done = aoc.json("run 2019 1 --input -", stdin="4")
    assert (done.answers, site.requests) == (["4", "5"], []) and "2019/day01.py:4" in done.err


def test_nor_does_a_day_a_library_or_a_child(aoc, site):
    aoc.new_environment(eager=f"{IMPORTS}\n{TRIES[0]}")
    aoc.write("child.py", f"{IMPORTS}\n{TRIES[0]}")
    aoc.day("import eager")
    aoc.day(f"{IMPORTS}\ndef part1(text): return subprocess.call([sys.executable, 'child.py'], stderr=-3)", day=2)
    done = aoc.json("run --all --part 1")
    assert (done.answers, site.requests) == ([None, "1"], []) and "tried to reach" in done.error


def test_other_connections_work_and_a_child_keeps_its_own_sitecustomize(aoc):
    aoc.write(aoc.packages / "sitecustomize.py", "import sys; sys.mine = 7")
    code = f"""
        {IMPORTS}
        def part1(text):
            one, other = socket.socketpair()
            one.sendall(subprocess.check_output([sys.executable, "-c", "import sys; print(sys.mine)"]))
            return int(other.recv(9))
    """
    aoc.day(code)
    assert aoc.json("run 2019 1").answers[0] == "7"
