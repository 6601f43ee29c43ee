import shlex

import pytest


@pytest.fixture
def file(tmp_path):
    """Writes text or bytes to a file, and gives its path as it is typed in a command."""

    def write(content, name="class.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return shlex.quote(str(tmp_path / name))

    return write
