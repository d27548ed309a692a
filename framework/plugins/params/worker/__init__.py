"""The setup that passes between this feature's two halves."""

from ....worker.messages import Setup


class ParamsSetup(Setup):
    """Has the worker put the job's params in place of the solver's constants."""
