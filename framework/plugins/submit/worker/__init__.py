"""The setup that passes between this feature's two halves."""

from ....worker.messages import Setup


class CrashSetup(Setup):
    """Has the worker report each thread, task or child process that ends in an error."""
