import shutil
from pathlib import Path

import pytest


@pytest.fixture
def format1_directory(tmp_path):
    """A private copy of what `record_release.py` wrote with commit 31ce9ed: a vault, its store and queries."""
    shutil.unpack_archive(Path(__file__).parent / "format1/store.tar.xz", tmp_path)
    return tmp_path


@pytest.fixture
def format2_directory(tmp_path):
    """The same, written with commit 3149d88."""
    shutil.unpack_archive(Path(__file__).parent / "format2/store.tar.xz", tmp_path)
    return tmp_path
