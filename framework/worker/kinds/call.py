"""Import a file, and evaluate the calls that aoc.toml gives for its parts."""

from __future__ import annotations

import os
import sys
from importlib import import_module
from importlib.machinery import SourceFileLoader
from importlib.util import module_from_spec, spec_from_loader

from .. import current
from ..answers import answer_text
from ..provenance import Provenance
from ..wire import flush

TYPE_CHECKING = False
if TYPE_CHECKING:
    from types import ModuleType
    from typing import Any

    from ..protocol import Job
    from ..steps import Steps


def run(steps: Steps) -> None:
    job, calls = steps.job, steps.job["arguments"]
    for part in [part for part in steps.open if not {"solve", f"part{part}"} & calls.keys()]:
        steps.answer(part, None, None)
    if not steps.open:
        return
    provenance = Provenance()
    stdout = os.dup(1)
    os.dup2(2, 1)  # what the import prints is no answer of the call's
    module = _import(job)
    flush(sys.stdout)
    os.dup2(stdout, 1)
    provenance.forget_output()
    steps.title(module.__doc__)
    key = "solve" if "solve" in calls else f"part{steps.first_part()}"
    code = compile(calls[key], f"<{key} in aoc.toml>", "eval")
    text = job["text"]
    used = set(code.co_names).union(*(getattr(inner, "co_names", ()) for inner in code.co_consts))
    names: dict[str, Any] = {"text": text, "year": job["year"], "day": job["day"], "path": current.input_file()}
    names.update(lines=text.split("\n") if "lines" in used else None, file=sys.stdin)
    if "Path" in used and "Path" not in vars(module):
        names["Path"] = import_module("pathlib").Path
    if used & {"text", "lines"}:
        provenance.input_was_read()
    value, ns = steps.meter(lambda: eval(code, {**vars(module), **names}))
    conclude(steps, provenance, value, ns, both=key == "solve")


def conclude(steps: Steps, provenance: Provenance, value: object, ns: int, both: bool) -> None:
    """Nothing, or one value where both parts were asked for, is read as a script's output."""
    if value is None or (both and not isinstance(value, (tuple, list)) and not hasattr(value, "__next__")):
        text = answer_text(value) if value != 0 else ""  # 0 is how a main() says that all went well
        provenance.report()
        steps.emit(("returned", text or ""))
        steps.emit(("printed", ns, None))
    elif both:
        steps.both(value, ns, provenance.report)
    else:
        provenance.report()
        steps.answer(steps.open[0], value, ns)


def _import(job: Job) -> ModuleType:
    """From its own file, whatever else has that name. A relative import loads its packages."""
    name = job["module"]
    spec = spec_from_loader(name, loader := SourceFileLoader(name, job["path"]))
    assert spec
    module = module_from_spec(spec)
    if name.partition(".")[0] not in sys.modules or "." in name:
        sys.modules[name] = module
    if spec.parent and b"from ." in loader.get_data(job["path"]):
        import_module(spec.parent)
    loader.exec_module(module)
    return module
