"""Call a plugin's function with the input's text."""

from __future__ import annotations

from importlib import import_module

from ..provenance import Provenance
from .call import conclude

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from ..steps import Steps


def run(steps: Steps) -> None:
    provenance = Provenance()
    function = load(steps)
    provenance.input_was_read()
    value, ns = steps.meter(lambda: function(steps.job["text"], **steps.job["arguments"]["keywords"]))
    conclude(steps, provenance, value, ns, both=not steps.job["arguments"]["one_part"])


def load(steps: Steps) -> Any:
    found: Any = import_module(steps.job["module"])
    for attribute in steps.job["arguments"]["function"].split("."):
        found = getattr(found, attribute)
    return found
