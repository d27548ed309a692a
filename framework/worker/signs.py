"""Notice the signs of a mistake while a day runs. Every day pays for this, so the diagnosis is in mistakes.py."""

from __future__ import annotations

import sys

from .names import is_like_parse

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

    from .reporter import Reporter


class PrintWatch:
    """Notices the next write to stdout. It then takes itself away, so that a day's printing is not slowed."""

    def __init__(self) -> None:
        self.has_printed = False
        self._stream = sys.stdout
        self._attributes = getattr(self._stream, "__dict__", {})
        self._attributes.setdefault("write", self._write)

    def _write(self, text: str) -> int:
        self.has_printed = True
        self.stop()
        return self._stream.write(text)

    def stop(self) -> None:
        if self._attributes.get("write") == self._write:
            del self._attributes["write"]


class Signs:
    """Watches one call of a day's function. Make it just before the call."""

    def __init__(self, name: str, module: ModuleType, functions: dict[str, Any], has_import_printed: bool) -> None:
        self._name, self._module, self._functions = name, module, functions
        self._code = getattr(functions[name], "__code__", None)
        self._has_import_printed = has_import_printed
        self._watch = PrintWatch()

    def report(self, answer: object, reporter: Reporter) -> None:
        """Tell the runner of the likely mistake behind what the function has returned, if there is one."""
        location = reporter.job.location
        if answer is not None:
            if self._may_have_missed_its_parser():
                from .mistakes import unused_parser

                reporter.advise(unused_parser(self._module, self._functions, location))
        elif self._watch.has_printed:
            reporter.only_printed(self._name)
        elif self._has_import_printed and self._name == "part1":  # as when a script is pasted below the template
            reporter.only_printed(self._name, is_outside=True)
        elif not self._is_unwritten():
            from .mistakes import missing_return

            reporter.advise(missing_return(self._name, location))

    def _may_have_missed_its_parser(self) -> bool:
        """Return whether the day has no `parse`, but has a name like it that this function does not use."""
        if "parse" in self._functions:
            return False
        used = self._code.co_names if self._code else ()
        return any(is_like_parse(name) and name not in used for name in vars(self._module))

    def _is_unwritten(self) -> bool:
        return self._code is not None and len(self._code.co_code) <= len(_unwritten_part.__code__.co_code)


def _unwritten_part(data: object) -> None:
    return None
