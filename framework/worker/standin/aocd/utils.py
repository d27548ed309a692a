from datetime import timedelta, timezone

AOC_TZ = timezone(timedelta(hours=-5))  # New York in December


def blocker(*args: object, **kwargs: object) -> None:
    """The input is here already, so there is nothing to wait for."""
