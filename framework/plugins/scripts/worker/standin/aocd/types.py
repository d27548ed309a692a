from typing import Any, Literal

from ._worker import left_out

__getattr__ = left_out(__name__)

AnswerValue = Any
PuzzlePart = Literal["a", "b"]
