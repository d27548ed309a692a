from __future__ import annotations

from ._worker import left_out

TYPE_CHECKING = False
if TYPE_CHECKING:
    from datetime import tzinfo


def __getattr__(name: str) -> object:
    if name == "AOC_TZ":
        return site_time_zone()
    return left_out(__name__)(name)


def site_time_zone() -> tzinfo:
    from datetime import timedelta, timezone  # slow, and seldom wanted

    return timezone(timedelta(hours=-5))  # New York in December


def blocker(*args: object, **kwargs: object) -> None:
    """The input is here already, so there is nothing to wait for."""
