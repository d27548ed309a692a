import shutil
import subprocess

import pytest


def installed_python(name):
    """Return the path of a Python on PATH, or skip the test. A shim of pyenv's may be there and yet not work."""
    path = shutil.which(name)
    if not path or subprocess.run([path, "-c", ""], capture_output=True).returncode:
        pytest.skip(f"{name} is not installed")
    return path
