class AocdError(Exception):
    pass


class PuzzleLockedError(AocdError):
    pass


class PuzzleUnsolvedError(AocdError):
    pass


class DeadTokenError(AocdError):
    pass


class UnknownUserError(AocdError):
    pass


class ExampleParserError(AocdError):
    pass


class CoercionError(AocdError):
    pass
