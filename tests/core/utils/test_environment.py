import os
import subprocess
import sys
import tempfile

import pytest

from partseek_core.utils import environment


def test_import_disables_onnxruntime_telemetry_before_it_loads():
    script = "import os, sys, partseek_core; print(os.environ['ORT_DISABLE_TELEMETRY'], 'onnxruntime' in sys.modules)"
    variables = {name: value for name, value in os.environ.items() if name != "ORT_DISABLE_TELEMETRY"}

    assert subprocess.check_output([sys.executable, "-c", script], env=variables, text=True) == "1 False\n"


@pytest.fixture
def read_only_installation(tmp_path, monkeypatch):
    """Neither cache directory can be created, because a file is in the way; permissions would not stop root."""
    (tmp_path / "file").touch()
    monkeypatch.setattr(environment, "_PACKAGE_DIRECTORY", tmp_path / "file")
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.setattr(os, "environ", {"XDG_CACHE_HOME": str(tmp_path / "file")})
    monkeypatch.delitem(sys.modules, "numba", raising=False)


def test_read_only_installation_gets_a_private_numba_cache(read_only_installation, tmp_path):
    environment.configure_libraries()

    assert os.environ["NUMBA_CACHE_DIR"] == str(tmp_path / f"partseek-numba-{os.getuid()}")


def test_numba_cache_avoids_a_directory_that_others_can_write(read_only_installation, tmp_path):
    shared_directory = tmp_path / f"partseek-numba-{os.getuid()}"
    shared_directory.mkdir()
    shared_directory.chmod(0o777)

    environment.configure_libraries()

    assert os.environ["NUMBA_CACHE_DIR"] != str(shared_directory)
