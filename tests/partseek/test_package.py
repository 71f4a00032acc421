"""The names that `import partseek` provides, and what importing it costs."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import partseek
from partseek_query.schemas import DuplicateMatch
from tests.support.helpers import create_sketch_file

# Each takes from 20 to 300 ms to import. numba imports `numba.np.linalg` when it starts its compiler.
SLOW_MODULES = {
    *("scipy.linalg", "scipy.sparse", "scipy.spatial", "scipy.special", "sklearn", "numba.np.linalg"),
    *("pyarrow.acero", "pyarrow.dataset", "pandas", "rapidfuzz", "pypdfium2", "trimesh", "torch"),
    *("ray", "fastapi", "httpx", "s3fs", "jinja2", "partseek_indexer"),
}


def run_python(code):
    return subprocess.check_output([sys.executable, "-c", code], text=True).splitlines()[-1]


@pytest.mark.parametrize("name", partseek.__all__)
def test_public_name_exists(name):
    assert getattr(partseek, name)


def test_stub_exports_the_same_names_to_type_checkers():
    stub = ast.parse(Path(partseek.__file__).with_suffix(".pyi").read_text())

    assert ast.literal_eval(stub.body[-1].value) == partseek.__all__


def test_twin_is_the_type_of_duplicate_matches():
    assert partseek.Twin is DuplicateMatch


def test_snapshots_module_is_available_after_importing_only_the_package():
    assert run_python("import partseek; print(partseek.snapshots.verify.__name__)") == "verify"


def test_help_imports_no_numerical_library_or_ray():
    code = """
import contextlib, sys
from partseek.cli import run_command
for arguments in (["--help"], ["index", "--help"], ["submit", "--help"]):
    with contextlib.suppress(SystemExit):
        run_command(arguments)
print(sorted({"numpy", "pyarrow", "ray", "fsspec", "jinja2"} & set(sys.modules)))
"""
    assert run_python(code) == "[]"


def test_search_by_sketch_imports_no_slow_module(small_vault_template, tmp_path):
    store = small_vault_template / "store"
    sketch_path = tmp_path / "sketch.png"
    sketch_path.write_bytes(create_sketch_file("nut")[1])
    partseek.open(store).search(sketch_path)  # writes the kernels to numba's cache
    code = f"""
import sys
from partseek.cli import run_command
try:
    run_command(["search", "{sketch_path}", "--store", "{store}"])
except SystemExit as error:
    print(error.code or 0, sorted({SLOW_MODULES} & set(sys.modules)))
"""
    assert run_python(code) == "0 []"
