"""A loopback stand-in for the puzzle site, which unmodified aocd reaches through `https_proxy`.

Its puzzles and prose are made up. It never opens a connection of its own.
"""

import html
import json
import re
import socket
import ssl
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

from framework.puzzle import Puzzle

ELF, GNOME, DEAD = "e1f0" * 32, "a9b0" * 32, "dead" * 32
WRONG = "That's not the right answer{}.  Please wait one minute before trying again."
WRONG_LEVEL = "You don't seem to be solving the right level.  Did you already complete it?"


@dataclass
class Player:
    name: str
    number: int
    text: str  # the input of every puzzle, unless `inputs` has another
    answers: tuple
    inputs: dict = field(default_factory=dict)
    stars: dict = field(default_factory=dict)


@dataclass
class Raw:
    """A reply exactly as given. `length` may lie, or be False for none."""

    status: int = 200
    body: str = ""
    headers: dict = field(default_factory=dict)
    length: int | None = None


STALL, TRICKLE, DROP, DROP_AFTER = "stall", "trickle", "drop", "drop after handling"


class StandIn(ThreadingHTTPServer):
    def __init__(self, authority):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.issue_cert("adventofcode.com").configure_cert(self.tls)
        self.players = {
            ELF: Player("elf", 7, "1\n2\n3\n4\n", ("10", "24")),
            GNOME: Player("gnome", 8, "5\n6\n", ("11", "30")),
        }
        self.elf = self.players[ELF]
        self.requests, self.posts, self.agents = [], [], set()
        self.tunnels = []  # the Proxy-Authorization of each CONNECT
        self.proxy_login = None  # what that must be, if anything
        self.faults = {}  # by "METHOD path": a reply, or a list of them to give in turn
        self.title, self.example, self.prose = "Sleigh Sums", "2\n5", "Add the <em>weights</em> up."
        self.board = {"event": "2021", "owner_id": 7, "members": {}}
        self.view_key = "0ddba115"  # of the board's read-only link
        self.cookies = []  # of each request
        self.on_request = lambda: None
        self.ahead = 0.0  # seconds by which its clock is ahead of this computer's
        self.keeps_calendar = False  # it refuses a puzzle that is locked by its clock
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """Clients that are killed in mid-request are part of the tests."""

    def reply(self, method, path, player, form):
        if path == "/settings":
            if not player:
                return Raw(302, headers={"Location": "/"})
            proof = f"<code>ownerproof-{player.number}-1700000000-abc</code>"
            return Raw(
                body=document("Settings", player, f"{proof}<span>Link to https://github.com/{player.name}</span>")
            )
        if "/leaderboard/" in path:
            if key := path.partition("?view_key=")[2]:
                return Raw(body=json.dumps(self.board)) if key == self.view_key else Raw(400)
            return Raw(body=json.dumps(self.board)) if player else Raw(302, headers={"Location": "/"})
        year, day, rest = re.fullmatch(r"/(\d+)/day/(\d+)(.*)", path).groups()
        puzzle = int(year), int(day)
        if self.keeps_calendar and time.time() + self.ahead < Puzzle(*puzzle).opens:
            return Raw(404, "Not yet.")
        if rest == "/input":
            if not player:
                return Raw(400, "Please log in.")
            return Raw(body=player.inputs.get(puzzle, player.text), headers={"Content-Type": "text/plain"})
        if method == "POST":
            message = self.judge(player, puzzle, form) if player else "Identify yourself."
            return answer_page(message, player)
        return Raw(body=document(f"Day {day} - Advent of Code {year}", player, self.puzzle_text(player, puzzle)))

    def puzzle_text(self, player, puzzle):
        stars = player.stars.get(puzzle, 0) if player else 0
        text = (
            f'<article class="day-desc"><h2>--- Day {puzzle[1]}: {html.escape(self.title)} ---</h2>'
            f"<p>{self.prose}</p>\n<pre><code>{html.escape(self.example)}\n</code></pre>\n"
            "<p>These make <code><em>7</em></code>.</p></article>"
        )
        if stars:
            text += f"<p>Your puzzle answer was <code>{player.answers[0]}</code>.</p>"
            text += "<article><h2>--- Part Two ---</h2><p>Now multiply, for <code><em>10</em></code>.</p></article>"
        if stars == 2 and puzzle[1] != 25:
            text += f"<p>Your puzzle answer was <code>{player.answers[1]}</code>.</p>"
        done = ["", "The first half of this puzzle is complete!", "Both parts of this puzzle are complete!"]
        return f"{text}<p>{done[stars]}</p>"

    def judge(self, player, puzzle, form):
        level, answer = int(form["level"][0]), form["answer"][0]
        if level != player.stars.get(puzzle, 0) + 1:
            return WRONG_LEVEL
        right = player.answers[level - 1]
        if answer == right:
            player.stars[puzzle] = level
            return "That's the right answer!"
        if not answer.isdigit():
            return WRONG.format("")
        return WRONG.format(f"; your answer is too {'high' if int(answer) > int(right) else 'low'}")


def document(title, player, main):
    user = f'<div class="user">{player.name}</div>' if player else '<a href="/auth/login">[Log In]</a>'
    return f"<!DOCTYPE html><html><head><title>{title}</title></head><body>{user}<main>{main}</main></body></html>"


def answer_page(message, player=Player("elf", 7, "", ())):  # noqa: B008
    return Raw(body=document("Answer", player, f"<article><p>{message}</p></article>"))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        """A client that takes this for the site itself starts with a TLS handshake."""
        if not isinstance(self.connection, ssl.SSLSocket) and self.connection.recv(1, socket.MSG_PEEK) == b"\x16":
            self.handle_securely()
        else:
            super().handle()

    def do_CONNECT(self):
        self.server.tunnels.append(login := self.headers["Proxy-Authorization"])
        if self.server.proxy_login not in (None, login):
            self.send_error(407)
            return
        self.send_response(200)
        self.end_headers()
        self.handle_securely()

    def handle_securely(self):
        with suppress(OSError), self.server.tls.wrap_socket(self.connection, server_side=True) as tunnel:
            _Handler(tunnel, self.client_address, self.server)
        self.close_connection = True

    def do_GET(self):
        site, request = self.server, f"{self.command} {self.path}"
        form = parse_qs(self.rfile.read(int(self.headers.get("Content-Length", 0))).decode())
        site.on_request()
        site.requests.append(request)
        site.cookies.append(self.headers["Cookie"])
        site.agents.add(self.headers["User-Agent"])
        if self.command == "POST":
            site.posts.append((int(form["level"][0]), form["answer"][0]))
        player = site.players.get(self.headers.get("Cookie", "").removeprefix("session="))
        fault = site.faults.get(request)
        if isinstance(fault, list):
            fault = fault.pop(0) if fault else None
        reply = site.reply(self.command, self.path, player, form) if fault in (None, DROP_AFTER) else fault
        if fault == TRICKLE:
            self.wfile.write(b"HTTP/1.1 200 OK\r\nContent-Length: 1000\r\n\r\n")
            while not site.closing.wait(0.5):
                self.wfile.write(b"1")
        if fault == STALL:
            site.closing.wait(60)
        self.close_connection = isinstance(fault, str) or reply.length is not None
        if not isinstance(fault, str):
            self.send_response(reply.status)
            if reply.length is not False:
                self.send_header("Content-Length", reply.length or len(reply.body.encode()))
            for header in reply.headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(reply.body.encode())

    do_POST = do_GET

    def date_time_string(self, timestamp=None):
        return super().date_time_string(time.time() + self.server.ahead)

    def log_message(self, *args):
        """Tests read `requests` instead."""
