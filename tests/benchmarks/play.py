"""What `aoc play` adds to the site's own time. Run it as `python -m tests.benchmarks.play`."""

import statistics
import tempfile
import time
from pathlib import Path

import trustme

from framework.plugins.play.keyboard import HUSH
from tests.support.standin import StandIn
from tests.support.user import SUMS, User

ROUNDS, TARGET = 15, 0.050
# About as long as a real puzzle's text.
PARAGRAPH = "The <em>sleigh</em> holds <code>12</code> parcels, and each <a href='/'>elf</a> wants one more. " * 4


class TimedSite(StandIn):
    """Its page is as long as a real one, and it notes when an answer comes and when its verdict is ready."""

    def puzzle_text(self, player, puzzle):
        more = f"<p>{PARAGRAPH}</p>" * 8
        return super().puzzle_text(player, puzzle).replace("</h2>", f"</h2>{more}")

    def judge(self, player, puzzle, form):
        self.judged = time.perf_counter()
        return super().judge(player, puzzle, form)


def night(authority, root):
    """Seconds from the key to the POST, and from the verdict to the end of part 2's text. The stand-in's count too."""
    site = TimedSite(authority)
    authority.cert_pem.write_to_path(root / "ca.pem")
    user = User(root, site.url, root / "ca.pem")
    user.log_in()
    user.day(SUMS, text=None)
    terminal = user.terminal("play 2019 1")
    terminal.delaybeforesend = terminal.delayafterread = None
    try:
        terminal.expect_exact("s sends 10")
        time.sleep(HUSH)
        pressed = time.perf_counter()
        terminal.send("s")
        terminal.expect_exact("Now multiply")
        shown = time.perf_counter()
    finally:
        terminal.close(force=True)
        site.close()
    assert site.posts == [(1, "10")]
    return site.judged - pressed, shown - site.judged


def main():
    authority, samples = trustme.CA(), []
    for _ in range(ROUNDS):
        with tempfile.TemporaryDirectory() as root:
            samples.append(night(authority, Path(root).resolve()))
    for name, times in zip(("key to POST", "verdict to part 2", "both"), (*zip(*samples), list(map(sum, samples)))):
        median = statistics.median(times)
        verdict = "met" if median < TARGET else "MISSED"
        print(f"{name:<20}{median * 1000:6.1f} ms (at most {max(times) * 1000:.1f})  target 50 ms {verdict}")


if __name__ == "__main__":
    main()
