import pytest

from tests.support.assemblies import Workspace


@pytest.fixture
def workspace(tmp_path):
    return Workspace(tmp_path)
