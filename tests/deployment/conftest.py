"""These tests check what can be checked without a cloud account, a Kubernetes cluster or a Docker engine."""

import pytest


@pytest.fixture(scope="session")
def repository_root(pytestconfig):
    return pytestconfig.rootpath
