from typing import Any, Literal

AnswerValue = Any
PuzzlePart = Literal["a", "b"]
