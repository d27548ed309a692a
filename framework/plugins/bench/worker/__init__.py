"""The setup that passes between this feature's two halves."""

from ....worker.messages import Setup


class ImportsFrom(Setup):
    """What would be imported from the work tree comes from the copy, and no .pyc is used."""

    work_tree: str
    copy: str
