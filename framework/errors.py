"""Failures that the user can put right. Each is shown as a short message, without a traceback."""


class AocError(Exception):
    """Says what went wrong and what to do."""

    exit_status = 1


class UsageError(AocError):
    exit_status = 2


class RefusedError(AocError):
    """An answer was held back before it reached the site."""

    def __init__(self, why: str) -> None:
        super().__init__(f"Nothing was sent: {why}")
