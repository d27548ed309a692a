def __getattr__(name: str) -> object:
    if name != "AOC_TZ":
        raise AttributeError(f"aocd.utils.{name} is not available under aoc")
    from datetime import timedelta, timezone  # slow, and seldom wanted

    return timezone(timedelta(hours=-5))  # New York in December


def blocker(*args: object, **kwargs: object) -> None:
    """The input is here already, so there is nothing to wait for."""
