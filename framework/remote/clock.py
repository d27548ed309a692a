"""How far our clock is ahead of the site's, going by the Date of its last reply."""

import time
from email.utils import mktime_tz, parsedate_tz

MOST = 900  # seconds, beyond which the header is likelier to be wrong than our clock
_last: tuple[float, float] | None = None  # the least and the most that we may be ahead


def hear(date: str | None, asked: float) -> None:
    """The site wrote this Date after we `asked`, and left the fraction of a second out."""
    global _last
    try:
        said = mktime_tz(fields) if (fields := parsedate_tz(date or "")) else 0
    except (ValueError, OverflowError):
        said = 0
    _last = (asked - said - 1, time.time() - said) if abs(asked - said) < MOST else None


def lead(surely_fast: bool = False) -> float:
    """A wait that is long enough. It is 0 for a clock that may be right, which the header would make a second late."""
    least, most = _last or (0, 0)
    return max(most, 0) if surely_fast or least > 0 else 0
